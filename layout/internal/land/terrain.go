package land

import (
	"math"
	"math/rand/v2"
	"slices"
	"sort"

	"github.com/golang/geo/r2"

	"setpiece/internal/spatial/plan"
	"setpiece/internal/spatial/site"
	"setpiece/scene"
)

// A noise is a smooth field of numbers from 0 to 1, with about one bump to each unit of length.
type noise uint64

func (n noise) at(p r2.Point) float64 {
	corner := func(x, y float64) float64 {
		var source rand.PCG
		source.Seed(uint64(n)+uint64(int64(x))*0x9e3779b97f4a7c15, uint64(int64(y))*0xc2b2ae3d27d4eb4f)
		source.Uint64() // seeds that are alike start alike
		return float64(source.Uint64()>>11) / (1 << 53)
	}
	x, y := math.Floor(p.X), math.Floor(p.Y)
	u, v := ease(p.X-x), ease(p.Y-y)
	return (corner(x, y)*(1-u)+corner(x+1, y)*u)*(1-v) + (corner(x, y+1)*(1-u)+corner(x+1, y+1)*u)*v
}

// ease rises smoothly from 0 to 1 as its argument does, and is level beyond.
func ease(x float64) float64 {
	x = max(0, min(1, x))
	return x * x * (3 - 2*x)
}

// Shaped returns the land with its terrain, which is at zero under all that must be level, rises gently
// away from that, and runs on in hills to the horizon.
func (l *Land) Shaped() *scene.Site {
	const (
		run         = 14.0 // metres over which the land rises by each metre of its relief, at the least
		hills, wide = 28, 420.0
		foothills   = 450.0 // metres from the site over which the hills reach their height
	)
	s, relief := l.Site(), l.asked.Relief
	if s.Terrain != nil || relief == 0 {
		return s
	}
	t := &scene.Terrain{X: gridLines(l.area.Half.X, l.area), Y: gridLines(l.area.Half.Y, l.area)}
	blend := run * max(1, relief)
	room := l.roomOnGrid(t, blend, foothills)
	swell, ripple, far := noise(l.seed), noise(l.seed+1), noise(l.seed+2)
	for j, y := range t.Y {
		row := make([]float64, len(t.X))
		for i, x := range t.X {
			at := r2.Point{X: x, Y: y}
			z := relief * (0.8*swell.at(at.Mul(0.6/blend)) + 0.2*ripple.at(at.Mul(1.7/blend))) * ease(room[j][i]/blend)
			away := min(room[j][i], at.Norm()-l.area.Half.Norm()-30)
			z += hills * math.Sqrt(relief) * ease(away/foothills) * (0.15 + far.at(at.Mul(1/wide)) + 0.4*ripple.at(at.Mul(2.7/wide)))
			row[i] = math.Round(1000*z) / 1000
		}
		t.Z = append(t.Z, row)
	}
	s.Terrain = t
	return s
}

// gridLines returns lines that are evenly apart over a site that reaches so far, and ever further beyond it.
func gridLines(half float64, area plan.Rect) []float64 {
	const finest, across, growth, widest = 1.5, 32, 1.3, 110.0 // metres; cells from the middle to the edge; a factor; metres
	step := max(finest, math.Ceil(max(area.Half.X, area.Half.Y)/across))
	lines := []float64{0}
	for at := 0.0; at < site.Horizon; lines = append(lines, -at, at) {
		if at > half {
			step = min(widest, math.Ceil(step*growth))
		}
		at = min(at+step, site.Horizon)
	}
	slices.Sort(lines)
	return lines
}

// roomOnGrid returns, for each point of a grid, how far the cells that meet there are from anything that must be level.
// That counts up to near for what is on the site, and up to far for what is beyond it.
func (l *Land) roomOnGrid(t *scene.Terrain, near, far float64) [][]float64 {
	gap := func(lines []float64, i int) float64 {
		return max(lines[min(i+1, len(lines)-1)]-lines[i], lines[i]-lines[max(i-1, 0)])
	}
	cells := func(i, j int) plan.Rect {
		return plan.Rect{Center: r2.Point{X: t.X[i], Y: t.Y[j]}, Half: r2.Point{X: gap(t.X, i), Y: gap(t.Y, j)}, Right: r2.Point{X: 1}}
	}
	room := make([][]float64, len(t.Y))
	for j := range room {
		room[j] = slices.Repeat([]float64{math.Inf(1)}, len(t.X))
		for i := range t.X {
			around := cells(i, j)
			for _, f := range l.features {
				if !f.kind.Draped {
					room[j][i] = min(room[j][i], f.Outline.Distance(around.Center)-around.Half.Norm())
				}
			}
		}
	}
	for _, pad := range l.pads {
		blend := near
		if !l.area.Grow(near).Holds(pad.Center) {
			blend = far
		}
		box := pad.Grow(blend).Box(0, 0)
		for j := max(0, sort.SearchFloat64s(t.Y, box.Min.Y)-2); j < min(len(t.Y), sort.SearchFloat64s(t.Y, box.Max.Y)+2); j++ {
			for i := max(0, sort.SearchFloat64s(t.X, box.Min.X)-2); i < min(len(t.X), sort.SearchFloat64s(t.X, box.Max.X)+2); i++ {
				if around := cells(i, j); around.Center.Sub(pad.Center).Norm()-around.Half.Norm()-pad.Half.Norm() >= room[j][i] {
					continue
				}
				if gap := pad.Gap(cells(i, j)); gap < blend {
					room[j][i] = min(room[j][i], gap)
				}
			}
		}
	}
	return room
}
