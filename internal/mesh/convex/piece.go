package convex

import (
	"cmp"
	"math"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/physics"
)

type triangle [3]r3.Vector

func (t triangle) normal() r3.Vector { return t[1].Sub(t[0]).Cross(t[2].Sub(t[0])) }

// A piece is a part of a mesh's surface, with its hull.
type piece struct {
	triangles []triangle
	box       geom.Box
	hull      Hull
	shape     *physics.Shape // of the hull
	// bulge is how far, in metres, the hull stands out from the mesh.
	bulge float64
}

// sheet is the thickness, in metres, that a flat piece is given behind its face.
const sheet = 0.001

var (
	unit  = r3.Vector{X: 1, Y: 1, Z: 1}
	axes  = [3]r3.Vector{{X: 1}, {Y: 1}, {Z: 1}}
	probe = physics.NewShape(&geom.Mesh{Parts: []geom.Part{{Positions: []geom.Vertex{{}, {1e-6}, {0, 1e-6}}, Triangles: [][3]uint32{{0, 1, 2}}}}}, unit)
)

// newPiece returns nil for a sliver that has no hull.
func (s *Solid) newPiece(triangles []triangle) *piece {
	p := &piece{triangles: triangles, box: geom.EmptyBox()}
	points := make([]r3.Vector, 0, 3*len(triangles))
	var facing, broadest r3.Vector
	for _, t := range triangles {
		points, p.box = append(points, t[:]...), p.box.Add(t[0]).Add(t[1]).Add(t[2])
		if facing = facing.Add(t.normal()); t.normal().Norm2() > broadest.Norm2() {
			broadest = t.normal()
		}
	}
	if broadest.Norm2() == 0 {
		return nil
	}
	var solid, ok bool
	if p.hull, solid = hullOf(points, sheet/4); !solid {
		back := broadest.Normalize().Mul(-math.Copysign(sheet, facing.Dot(broadest)))
		// A face that is wound the wrong way must not grow out of the body.
		if moved := p.box.Shift(back.Mul(0.4)); s.box.Grow(sheet/10).Union(moved) != s.box.Grow(sheet/10) {
			back = back.Mul(-1)
		}
		for _, point := range points {
			points = append(points, point.Add(back))
		}
		if p.hull, ok = hullOf(points, sheet/10); !ok {
			return nil
		}
	}
	p.shape = physics.NewShape(p.hull.Mesh(), unit)
	if p.bulge = s.bulgeOf(p.hull); !solid && p.bulge < 1.5*sheet {
		p.bulge = 0 // that is its own thickness, which no cut takes away
	}
	return p
}

// bulgeOf samples the broadest faces of a hull for the point that is farthest out in the air.
func (s *Solid) bulgeOf(h Hull) float64 {
	faces := make([]triangle, len(h.Faces))
	for i, f := range h.Faces {
		faces[i] = triangle{h.Vertices[f[0]], h.Vertices[f[1]], h.Vertices[f[2]]}
	}
	slices.SortStableFunc(faces, func(a, b triangle) int { return cmp.Compare(b.normal().Norm2(), a.normal().Norm2()) })
	bulge := 0.0
	for _, t := range faces[:min(len(faces), 24)] {
		middle := t[0].Add(t[1]).Add(t[2]).Mul(1.0 / 3)
		for i := range 4 {
			at := middle
			if i < 3 {
				at = t[i].Add(t[(i+1)%3]).Mul(0.45).Add(middle.Mul(0.1))
			}
			point := physics.Body{Shape: probe, Pose: geom.Pose{Position: at}}
			if near, _ := physics.Distance(point, s.body, bulge); near < bulge {
				continue
			}
			if gap, _ := physics.Distance(point, s.body, math.Inf(1)); gap < sheet || !s.encloses(at) {
				bulge = max(bulge, gap)
			}
		}
	}
	return bulge
}

// encloses reports whether a point is in the solid. Where the mesh's own parts abut or cut each
// other, front faces are seen from inside too, so a few back faces suffice.
func (s *Solid) encloses(point r3.Vector) bool {
	backs := 0
	for i := range 12 {
		sin, cos := math.Sincos(0.3 + float64(i)*math.Pi/3)
		dir := r3.Vector{X: cos, Y: sin, Z: 0.05 + 1.5*float64(i/6)}.Normalize()
		hit, ok := physics.Raycast(s.body, point, dir, math.Inf(1))
		if !ok {
			return false
		}
		if hit.Normal.Dot(dir) > 0 {
			backs++
		}
	}
	return backs >= 3
}

// halves cuts a piece by the plane that leaves the least empty space in the boxes of its two sides.
func (p *piece) halves() (below, above []triangle) {
	sample := p.triangles
	if step := len(sample) / 400; step > 1 {
		sample = nil
		for i := 0; i < len(p.triangles); i += step {
			sample = append(sample, p.triangles[i])
		}
	}
	size := p.box.Size()
	padding := unit.Mul(0.01 * p.box.Extent())
	volume := func(b geom.Box) float64 {
		if b.IsEmpty() {
			return math.Inf(1)
		}
		size := b.Size().Add(padding)
		return size.X * size.Y * size.Z
	}
	bestAxis, bestAt, least := axes[size.LargestComponent()], p.box.Center().Dot(axes[size.LargestComponent()]), 0.9*volume(p.box)
	for _, axis := range axes {
		for k, at := range p.cuts(axis) {
			boxes := [2]geom.Box{geom.EmptyBox(), geom.EmptyBox()}
			for _, t := range sample {
				cut(t, axis, at, func(side int, part triangle) { boxes[side] = boxes[side].Add(part[0]).Add(part[1]).Add(part[2]) })
			}
			cost := volume(boxes[0]) + volume(boxes[1])
			if k >= evenCuts { // a cut along a face pays later, even where it saves nothing yet
				cost *= 0.8
			}
			if cost < least {
				bestAxis, bestAt, least = axis, at, cost
			}
		}
	}
	var sides [2][]triangle
	for _, t := range p.triangles {
		cut(t, bestAxis, bestAt, func(side int, part triangle) { sides[side] = append(sides[side], part) })
	}
	return sides[0], sides[1]
}

// evenCuts is how many evenly spaced cuts are tried along each axis.
const evenCuts = 5

// cuts returns where to try cutting along an axis: at even steps, and just off the broadest faces
// that are square to it, such as the underside of a table top.
func (p *piece) cuts(axis r3.Vector) []float64 {
	const off, level = 1e-5, 1e-4 // metres: how far off a face, and within which two faces are one
	lo, hi := p.box.Min.Dot(axis), p.box.Max.Dot(axis)
	var cuts []float64
	for i := range evenCuts {
		cuts = append(cuts, lo+(hi-lo)*float64(i+1)/(evenCuts+1))
	}
	type plane struct{ at, area float64 }
	var planes []plane
	index := map[float64]int{}
	for _, t := range p.triangles {
		at, n := t[0].Dot(axis), t.normal()
		if area := math.Abs(n.Dot(axis)); area*area > 0.99999*n.Norm2() && at > lo+level && at < hi-level {
			key := math.Round(at / level)
			if _, ok := index[key]; !ok {
				index[key], planes = len(planes), append(planes, plane{at: at})
			}
			planes[index[key]].area += area
		}
	}
	slices.SortStableFunc(planes, func(a, b plane) int { return cmp.Compare(b.area, a.area) })
	for _, plane := range planes[:min(len(planes), 4)] {
		if size := p.box.Size(); plane.area > 0.1*size.X*size.Y*size.Z/size.Dot(axis) {
			cuts = append(cuts, plane.at-off, plane.at+off)
		}
	}
	return cuts
}

// cut hands on the parts of a triangle that lie below (side 0) and above a plane.
func cut(t triangle, axis r3.Vector, at float64, emit func(side int, part triangle)) {
	d := [3]float64{t[0].Dot(axis) - at, t[1].Dot(axis) - at, t[2].Dot(axis) - at}
	side := func(i int) int {
		if d[i] < 0 {
			return 0
		}
		return 1
	}
	for lone := range 3 {
		if j, k := (lone+1)%3, (lone+2)%3; side(j) == side(k) && side(lone) != side(j) {
			crossing := func(to int) r3.Vector { return t[lone].Add(t[to].Sub(t[lone]).Mul(d[lone] / (d[lone] - d[to]))) }
			a, b := crossing(j), crossing(k)
			emit(side(lone), triangle{t[lone], a, b})
			emit(side(j), triangle{a, t[j], t[k]})
			emit(side(j), triangle{a, t[k], b})
			return
		}
	}
	emit(side(0), t)
}
