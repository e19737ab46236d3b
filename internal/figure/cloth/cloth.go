// Package cloth makes a sheet that lies over things and hangs down their sides.
package cloth

import (
	"math"
	"slices"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/figure/pose"
	"setpiece/physics"
)

// Gap is how far, in metres, a cloth lies over what bears it. What stands on the cloth still counts as touching that.
const Gap = 2 * physics.Skin

// A Sheet says where a cloth is to lie.
type Sheet struct {
	// Outline is convex and anticlockwise. Within it the cloth lies on what is Under it, and no lower than Level.
	Outline []r2.Point
	Level   float64
	Under   pose.Set
	// Hang returns how far it hangs from a point of the outline. It stops short of what is Around it.
	Hang   func(r2.Point) float64
	Around pose.Set
}

const (
	mesh      = 0.04 // metres between vertices
	hangRings = 6
	tallest   = 0.7 // metres over the level, of what it lies on
)

// A drape is rings of points about the middle of a sheet: first those that lie, and then those that hang.
type drape struct {
	Sheet
	edge, out []r2.Point
	lying     int // rings
	points    []r3.Vector
}

// Drape returns the cloth of a sheet, in the world, or false if it could not be kept out of what is under it.
func Drape(s Sheet) (geom.Part, bool) {
	d := &drape{Sheet: s}
	d.trace()
	if d.lay(); !d.lift() {
		return geom.Part{}, false
	}
	d.hang()
	part := geom.Part{Name: "cloth"}
	for _, p := range d.points {
		part.Positions = append(part.Positions, geom.VertexOf(p))
	}
	for ring := 1; ring < d.lying+hangRings; ring++ {
		for k := range d.edge {
			for _, t := range d.quad(ring, k) {
				if a, b, c := d.points[t[0]], d.points[t[1]], d.points[t[2]]; b.Sub(a).Cross(c.Sub(a)).Norm() > 1e-9 && (ring < d.lying || !d.cuts(d.Around, t)) {
					part.Triangles = append(part.Triangles, t)
				}
			}
		}
	}
	return part, true
}

// trace divides the outline, and finds the way out at each point.
func (d *drape) trace() {
	for i, a := range d.Outline {
		side := d.Outline[(i+1)%len(d.Outline)].Sub(a)
		for k, n := 0.0, math.Ceil(side.Norm()/mesh); k < n; k++ {
			d.edge = append(d.edge, a.Add(side.Mul(k/n)))
		}
	}
	n := len(d.edge)
	for k := range d.edge {
		d.out = append(d.out, d.edge[(k+n-1)%n].Sub(d.edge[k]).Normalize().Add(d.edge[k].Sub(d.edge[(k+1)%n]).Normalize()).Ortho().Normalize())
	}
	for k := range d.edge {
		d.edge[k] = d.edge[k].Add(d.out[k].Mul(10 * Gap))
	}
}

func (d *drape) quad(ring, k int) [2][3]uint32 {
	n := len(d.edge)
	a, b := uint32(ring*n+k), uint32(ring*n+(k+1)%n)
	return [2][3]uint32{{a - uint32(n), a, b}, {a - uint32(n), b, b - uint32(n)}}
}

func (d *drape) cuts(set pose.Set, t [3]uint32) bool {
	corners := [3]r3.Vector{d.points[t[0]], d.points[t[1]], d.points[t[2]]}
	box := geom.EmptyBox().Add(corners[0]).Add(corners[1]).Add(corners[2]).Grow(Gap)
	return slices.ContainsFunc(set.Solids, func(s pose.Solid) bool { return s.Box.Meets(box) && physics.Grazes(s.Body, corners, Gap/3) })
}

// lay drops each point on what is under it, and then lets the cloth span the hollows.
func (d *drape) lay() {
	const rounds, sag = 30, 0.0012 // metres by which a point may hang below its neighbours
	bounds := r2.RectFromPoints(d.edge...)
	n := len(d.edge)
	d.lying = 2 + int(max(bounds.Size().X, bounds.Size().Y)/2/mesh)
	for ring := range d.lying {
		for _, edge := range d.edge {
			at := bounds.Center().Add(edge.Sub(bounds.Center()).Mul(float64(ring) / float64(d.lying-1)))
			z := max(d.Level, d.Under.Below(r3.Vector{X: at.X, Y: at.Y, Z: d.Level + tallest}))
			d.points = append(d.points, r3.Vector{X: at.X, Y: at.Y, Z: z + Gap})
		}
	}
	for range rounds {
		for i := n; i < len(d.points); i++ {
			ring, k, p := i/n, i%n, &d.points[i]
			p.Z = max(p.Z, (d.points[ring*n+(k+1)%n].Z+d.points[ring*n+(k+n-1)%n].Z)/2-sag*float64(ring)/float64(d.lying))
			if ring+1 < d.lying {
				p.Z = max(p.Z, (d.points[i-n].Z+d.points[i+n].Z)/2-sag)
			}
		}
	}
}

// lift raises the corners of each triangle that an edge still cuts, and reports whether that was enough.
func (d *drape) lift() bool {
	const rounds, growth = 14, 1.5
	raised := make([]int, len(d.points)) // the last round in which each was
	for round, step := 0, Gap; round < rounds; round, step = round+1, step*growth {
		free := true
		for i := len(d.edge); i < len(d.points); i++ {
			for _, t := range d.quad(i/len(d.edge), i%len(d.edge)) {
				if max(raised[t[0]], raised[t[1]], raised[t[2]]) < round || !d.cuts(d.Under, t) {
					continue
				}
				for _, v := range t {
					if free = false; raised[v] <= round {
						d.points[v].Z, raised[v] = d.points[v].Z+step, round+1
					}
				}
			}
		}
		if free {
			return true
		}
	}
	return false
}

// hang adds the rings that hang, in folds, each as far as it is free to.
func (d *drape) hang() {
	const rounds, shorter, flare, fold, wave = 12, 0.75, 0.05, 0.07, 0.21 // shares of the drop; metres from fold to fold
	n, first := len(d.edge), len(d.points)
	drops, along := make([]float64, n), make([]float64, n+1)
	for k, edge := range d.edge {
		drops[k], along[k+1] = min(d.Hang(edge), d.points[first-n+k].Z-d.Around.Ground(edge)-mesh), along[k]+edge.Sub(d.edge[(k+1)%n]).Norm()
	}
	d.points = append(d.points, make([]r3.Vector, hangRings*n)...)
	for round, free := 0, false; !free && round < rounds; round++ {
		for k := range d.edge {
			phase := 2 * math.Pi * math.Round(along[n]/wave) * along[k] / along[n]
			for ring := range hangRings {
				down := max(0, drops[k]) * math.Pow(float64(ring+1)/hangRings, 1.5)
				out := d.out[k].Mul(min(0.008, down) + down*(flare+fold*(1+math.Sin(phase+math.Sin(0.4*phase)))))
				d.points[first+ring*n+k] = d.points[first-n+k].Add(r3.Vector{X: out.X, Y: out.Y, Z: -down})
			}
		}
		free = true
		for k := range d.edge {
			for ring := d.lying; ring < d.lying+hangRings; ring++ {
				if quad := d.quad(ring, k); d.cuts(d.Around, quad[0]) || d.cuts(d.Around, quad[1]) {
					drops[k], drops[(k+1)%n], free = shorter*drops[k], min(drops[(k+1)%n], shorter*drops[k]), false
					break
				}
			}
		}
		for i := range 2 * n { // A hem rises gently, either way round.
			k, back := i%n, (2*n-1-i)%n
			drops[(k+1)%n] = min(drops[(k+1)%n], drops[k]+mesh/2)
			drops[back] = min(drops[back], drops[(back+1)%n]+mesh/2)
		}
	}
}
