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
	wedge     wedge
	// part is the hull, or a primitive in its place.
	part Part
	// shapes are that of the part, and the same less half the slop on every side. Each is made when first asked for.
	shapes [2]*physics.Shape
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
	if p.bulge = s.bulgeOf(p.hull); !solid && p.bulge < 1.5*sheet {
		p.bulge = 0 // that is its own thickness, which no cut takes away
	}
	if p.part, ok = primitive(p.hull, p.box, s.tolerance/2); !ok {
		p.plain()
	}
	return p
}

// plain makes the part the hull itself.
func (p *piece) plain() { p.part, p.shapes = Part{Hull: p.hull, Box: p.box}, [2]*physics.Shape{} }

// shape returns the part's own, or one that is smaller by what counts as touching.
func (p *piece) shape(exact bool) *physics.Shape {
	i := map[bool]int{true: 0, false: 1}[exact]
	if p.shapes[i] == nil {
		mesh := p.part.Mesh()
		if box := mesh.Bounds(); !exact {
			less := func(side float64) float64 { return max(0.1, 1-physics.Slop/side) }
			size, middle := box.Size(), box.Center()
			k := r3.Vector{X: less(size.X), Y: less(size.Y), Z: less(size.Z)}
			mesh = mesh.Transformed(k, geom.Pose{Position: middle.Sub(r3.Vector{X: k.X * middle.X, Y: k.Y * middle.Y, Z: k.Z * middle.Z})})
		}
		p.shapes[i] = physics.NewShape(mesh, unit)
	}
	return p.shapes[i]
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

// halves cuts a piece by a plane.
func (p *piece) halves(axis r3.Vector, at float64) (below, above []triangle) {
	var sides [2][]triangle
	for _, t := range p.triangles {
		cut(t, axis, at, func(side int, part triangle) { sides[side] = append(sides[side], part) })
	}
	return sides[0], sides[1]
}

// board returns the plane that takes the broadest board off the outside of a piece: the top of a table, or a side of a box.
func (p *piece) board() (axis r3.Vector, at float64, found bool) {
	const thin, broad = 0.25, 0.3 // shares of the piece, along the axis and across it
	size, broadest := p.box.Size(), 0.0
	for _, a := range axes {
		for _, face := range p.planes(a) {
			behind := face.at - p.box.Min.Dot(a)
			if face.side < 0 {
				behind = p.box.Max.Dot(a) - face.at
			}
			if behind < thin*size.Dot(a) && face.area > max(broadest, broad*size.X*size.Y*size.Z/size.Dot(a)) {
				axis, at, broadest = a, face.at+face.side*off, face.area
			}
		}
	}
	return axis, at, broadest > 0
}

// cheapestCut returns the plane that leaves the least empty space in the boxes of its two sides.
func (p *piece) cheapestCut() (r3.Vector, float64) {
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
	return bestAxis, bestAt
}

// evenCuts is how many evenly spaced cuts are tried along each axis.
const evenCuts = 5

// cuts returns where to try cutting along an axis: at even steps, and just off the broadest faces
// that are square to it, such as the underside of a table top.
func (p *piece) cuts(axis r3.Vector) []float64 {
	lo, hi := p.box.Min.Dot(axis), p.box.Max.Dot(axis)
	var cuts []float64
	for i := range evenCuts {
		cuts = append(cuts, lo+(hi-lo)*float64(i+1)/(evenCuts+1))
	}
	planes := p.planes(axis)
	for _, plane := range planes[:min(len(planes), 6)] {
		if size := p.box.Size(); plane.area > 0.05*size.X*size.Y*size.Z/size.Dot(axis) {
			cuts = append(cuts, plane.at+plane.side*off)
		}
	}
	return cuts
}

// off is how far before a face, in metres, a cut goes, so that the face stays with what is behind it.
const off = 5e-5

// A plane is the faces of a piece that lie at one place along an axis, and look to one side.
type plane struct{ at, side, area float64 }

// planes returns those within a piece, the broadest first.
func (p *piece) planes(axis r3.Vector) (planes []plane) {
	const level = 1e-4 // metres within which two faces are one
	lo, hi := p.box.Min.Dot(axis), p.box.Max.Dot(axis)
	index := map[[2]float64]int{}
	for _, t := range p.triangles {
		at, n := t[0].Dot(axis), t.normal()
		if area := n.Dot(axis); area*area > 0.99999*n.Norm2() && at > lo+level && at < hi-level {
			key := [2]float64{math.Round(at / level), math.Copysign(1, area)}
			if _, ok := index[key]; !ok {
				index[key], planes = len(planes), append(planes, plane{at: at, side: key[1]})
			}
			planes[index[key]].area += math.Abs(area) / 2
		}
	}
	slices.SortStableFunc(planes, func(a, b plane) int { return cmp.Compare(b.area, a.area) })
	return planes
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
