package building

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/golang/geo/r2"
)

type roof struct {
	overhang, parapet float64
	// run is the distance over which it rises, for walls of a width and a depth.
	run  func(w, d float64) float64
	draw func(*plan, block)
	// fronted has a gable over the door, and sloped a slope there.
	fronted, sloped bool
}

func across(share float64) func(w, d float64) float64 {
	return func(_, d float64) float64 { return share * d }
}

func along(share float64) func(w, d float64) float64 {
	return func(w, _ float64) float64 { return share * w }
}

// Profiles run from one wall at −1 to the other at 1, and up to a height of 1.
var (
	peaked  = []r2.Point{{X: -1}, {Y: 1}, {X: 1}}
	kneed   = []r2.Point{{X: -1}, {X: -0.62, Y: 0.66}, {Y: 1}, {X: 0.62, Y: 0.66}, {X: 1}}
	leaning = []r2.Point{{X: -1, Y: 1}, {X: 1}}
	arched  = []r2.Point{{X: -1}, {X: -0.78, Y: 0.45}, {X: -0.5, Y: 0.78}, {X: -0.18, Y: 1}, {X: 0.18, Y: 1}, {X: 0.5, Y: 0.78}, {X: 0.78, Y: 0.45}, {X: 1}}
)

var roofs = map[string]roof{
	"gable":    {overhang: 38, run: across(0.5), draw: func(p *plan, b block) { p.pitched(b, peaked) }, sloped: true},
	"front":    {overhang: 42, run: along(0.5), draw: func(p *plan, b block) { p.fronted(b, peaked) }, fronted: true},
	"gambrel":  {overhang: 30, run: along(0.6), draw: func(p *plan, b block) { p.fronted(b, kneed) }, fronted: true},
	"vault":    {overhang: 20, run: along(0.9), draw: func(p *plan, b block) { p.fronted(b, arched) }},
	"shed":     {overhang: 36, run: across(0.25), draw: func(p *plan, b block) { p.pitched(b, leaning) }},
	"hip":      {overhang: 44, run: func(w, d float64) float64 { return min(w, d) * 0.42 }, draw: (*plan).hipped, sloped: true},
	"flat":     {overhang: 14, parapet: 55, run: along(0), draw: (*plan).flat},
	"sawtooth": {overhang: 14, parapet: 220, run: along(0), draw: (*plan).sawtooth},
}

// covering is the thickness of a pitched roof.
const covering = 12

// outline writes the points of some paths, each raised by its own amount. The second is walked backwards.
func outline(path []r2.Point, lifts ...float64) string {
	var text strings.Builder
	path = slices.Clone(path)
	for _, lift := range lifts {
		for _, at := range path {
			fmt.Fprintf(&text, ", %.1f %.1f", at.X, at.Y+lift)
		}
		slices.Reverse(path)
	}
	return text.String()
}

// pitched draws a roof of some profile whose ridge runs along X, with the gables under it.
func (p *plan) pitched(b block, profile []r2.Point) {
	path := make([]r2.Point, len(profile))
	for i, at := range profile {
		path[i] = r2.Point{X: at.X * b.d / 2, Y: b.eave + at.Y*max(b.rise-covering, 2)}
	}
	gable := append(slices.Clone(path), r2.Point{X: b.d / 2, Y: b.eave - 1}, r2.Point{X: -b.d / 2, Y: b.eave - 1})
	p.put("slab x %v%v body", b.w-0.4, outline(gable, 0))
	last := len(path) - 1
	for end, inner := range map[int]int{0: 1, last: last - 1} {
		out := gable[end].Sub(gable[inner])
		path[end] = path[end].Add(out.Mul(b.overhang / math.Abs(out.X)))
		path[end].Y = min(path[end].Y, b.eave+b.rise-covering)
	}
	p.put("slab x %v%v roof", b.w+2*b.overhang, outline(path, covering, 1))
	p.put("slab x %v%v scale 1 .997 1 trim", b.w+2*b.overhang-4, outline(path, 3, -min(16, b.d/25)))
	if slices.Contains(profile, r2.Point{Y: 1}) {
		p.ridge(b.w+2*b.overhang+1, b)
	}
}

// ridge caps a roof along X. It is flat, so that a cat or a bird can rest on it.
func (p *plan) ridge(length float64, b block) {
	p.put("box %v %v 16 on 0 0 %v roof", length, min(28, b.d/6), b.eave+b.rise-15.5)
}

// fronted is pitched with the ridge along Y.
func (p *plan) fronted(b block, profile []r2.Point) {
	b.w, b.d = b.d, b.w
	p.group(func() { p.pitched(b, profile) }, "turn z 90")
}

// hipped is a prism between two pyramids.
func (p *plan) hipped(b block) {
	long, short, turn := max(b.w, b.d)+2*b.overhang, min(b.w, b.d)+2*b.overhang, 0
	if b.d > b.w {
		turn = 90
	}
	p.group(func() {
		p.put("box %v %v 16 on 0 0 %v trim", long-6, short-6, b.eave-15)
		p.put("slab x %v, %v 0, %v 0, 0 %v at 0 0 %v roof", max(long-short, 1), -short/2, short/2, b.rise, b.eave)
		p.put("box %v %v %v taper .002 on %v 0 %v mirror x roof", short-2, short-2, max(b.rise-1, 1), (long-short)/2+1, b.eave)
		p.ridge(long-short+40, b)
	}, "turn z %v", turn)
}

func (p *plan) flat(b block) {
	p.put("box %v %v 16 on 0 0 %v trim", b.w+2*b.overhang, b.d+2*b.overhang, b.eave-8)
	p.put("box %v %v %v wall 22 on 0 0 %v body", b.w-0.4, b.d-0.4, b.rise+14, b.eave-14)
	p.put("box %v %v 10 on 0 0 %v #74767a matte", b.w-40, b.d-40, b.eave+2)
}

// sawtooth is a row of slopes, each with a light in its upright face.
func (p *plan) sawtooth(b block) {
	const usual = 550
	n := min(max(1, math.Round(b.w/usual)), 24)
	tooth, rise := b.w/n, b.rise-covering
	p.put("box %v %v 16 on 0 0 %v trim", b.w+2*b.overhang, b.d+2*b.overhang, b.eave-8)
	p.group(func() {
		p.put("slab y %v, 0 0, %v 0, %v %v body", b.d, tooth, tooth, rise)
		p.put("slab y %v, 0 1, %v %v, %v %v, 0 %v roof", b.d+2*b.overhang, tooth+8, rise+1, tooth+8, b.rise, covering)
		p.put("box 6 %v %v at %v 0 %v window", b.d*0.9, rise*0.6, tooth, rise*0.55)
	}, "at %v 0 %v repeat %v %v 0 0", -b.w/2, b.eave, n, tooth)
}
