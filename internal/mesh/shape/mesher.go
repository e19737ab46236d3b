package shape

import (
	"fmt"
	"math"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/mesh/meshops"
)

// Edges that bend by less than these angles are shaded as part of a curve.
const curvedCrease, facetedCrease = 50 * degree, 10 * degree

// A mesher turns elements into faces, within the limits of one shape.
type mesher struct {
	extent          float64
	triangles, work int
	joints          []placedJoint
	within          *geom.Joint // that carries what is being meshed
}

// spend counts what a line costs, before the work is done wherever that is known.
func (m *mesher) spend(line, triangles, work int) {
	if m.triangles += triangles; m.triangles > maxTriangles {
		fail(line, "use fewer or plainer solids", "there are over %d triangles", maxTriangles)
	}
	if m.work += work; m.work > maxWork {
		fail(line, "blend, stain and stick fewer solids, with fewer points", "the shape takes too long to mesh")
	}
}

func (m *mesher) element(e element, outer frame) (faces []face) {
	f := e.frame.then(outer)
	switch {
	case e.joint != nil:
		return m.moving(e, outer)
	case e.solid != nil:
		return m.solid(e, f)
	case e.blended:
		return m.blend(e, outer)
	}
	ground := 0 // how many faces there were after the last element that did not stick
	for i := 0; i < len(e.children); i++ {
		switch child := e.children[i]; child.role {
		case stains:
			fields := child.fields(f)
			for ; i+1 < len(e.children) && e.children[i+1].role == stains; i++ {
				fields = append(fields, e.children[i+1].fields(f)...)
			}
			faces = m.mark(faces, fields, 0)
			ground = len(faces)
		case sticks:
			m.spend(child.line, 0, 3*ground)
			from := f.point(child.frame.origin)
			faces = append(faces, m.element(child, f.then(shifting(nearest(faces[:ground], from).Sub(from))))...)
		default:
			faces = append(faces, m.element(child, f)...)
			ground = len(faces)
		}
	}
	return faces
}

func (m *mesher) solid(e element, f frame) []face {
	_, most := f.stretch()
	s := e.solid.skin(m.extent / most)
	n := len(s.loops[0])
	m.spend(e.line, 2*n*len(s.loops), n*n*(1+n/100)) // closing a loop may take cubic time
	var part geom.Part
	for i, loop := range s.loops {
		for k, p := range loop {
			part.Positions = append(part.Positions, geom.VertexOf(f.point(p)))
			if a, b, back := uint32(i*n+k), uint32(i*n+(k+1)%n), uint32(n); i > 0 {
				part.Triangles = append(part.Triangles, [3]uint32{a - back, b - back, b}, [3]uint32{a - back, b, a})
			}
		}
	}
	if s.capped {
		first, last := make([]uint32, n), make([]uint32, n)
		for k := range n {
			first[k], last[k] = uint32(n-1-k), uint32(len(part.Positions)-n+k)
		}
		part.Triangles = meshops.Triangulate(meshops.Triangulate(part.Triangles, part.Positions, first), part.Positions, last)
	}
	part.Triangles = slices.DeleteFunc(part.Triangles, func(t [3]uint32) bool { return meshops.Area(&part, t).Norm2() == 0 })
	faceOutward(&part)
	crease := curvedCrease
	if s.faceted {
		crease = facetedCrease
	}
	return facesOf(meshops.Smooth(part, crease), &e.look, f.box(e.box))
}

// faceOutward turns a closed part inside out if its volume is negative.
func faceOutward(part *geom.Part) {
	volume := 0.0
	for _, t := range part.Triangles {
		volume += meshops.Area(part, t).Dot(part.Positions[t[0]].Vector().Sub(part.Positions[0].Vector()))
	}
	for i := 0; i < len(part.Triangles) && volume < 0; i++ {
		slices.Reverse(part.Triangles[i][:])
	}
}

// nearest returns the point of the faces that is nearest to p, or p if there are none.
func nearest(faces []face, p r3.Vector) r3.Vector {
	best, least := p, math.Inf(1)
	for i := range faces {
		v := &faces[i].corners
		normal := faces[i].area().Normalize()
		onPlane, within := p.Sub(normal.Mul(p.Sub(v[0].at).Dot(normal))), normal != r3.Vector{}
		for k := range v {
			a, edge := v[k].at, v[(k+1)%3].at.Sub(v[k].at)
			within = within && edge.Cross(p.Sub(a)).Dot(normal) >= 0
			q := a.Add(edge.Mul(min(max(p.Sub(a).Dot(edge)/edge.Norm2(), 0), 1)))
			if d := q.Sub(p).Norm2(); d < least {
				best, least = q, d
			}
		}
		if d := onPlane.Sub(p).Norm2(); within && d < least {
			best, least = onPlane, d
		}
	}
	return best
}

// flatten presses what lies under the ground onto it, which gives round things a base.
func flatten(faces []face) []face {
	low, high := 0.0, 0.0
	for _, f := range faces {
		for _, c := range f.corners {
			low, high = min(low, c.at.Z), max(high, c.at.Z)
		}
	}
	if -low > maxSunk*(high-low) {
		fail(0, fmt.Sprintf("raise it by %.3g, or place solids with on in place of at", -low), "much of the shape is under the ground at z = 0")
	}
	var out []face
	for _, f := range faces {
		out = f.split(out, func(a, b r3.Vector) (float64, bool) { return a.Z / (a.Z - b.Z), a.Z*b.Z < 0 })
	}
	for i := range out {
		f := &out[i]
		for k, sunk := 0, f.centre().Z < 0; k < 3; k++ {
			if f.corners[k].at.Z = max(f.corners[k].at.Z, 0); sunk {
				f.corners[k].at.Z, f.corners[k].normal = 0, r3.Vector{Z: -1}
			}
		}
	}
	return out
}
