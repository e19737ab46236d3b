package physics

import (
	"math"

	"github.com/golang/geo/r3"
)

// A Hit is where a ray meets a body.
type Hit struct {
	Distance float64
	// Normal is the unit normal of the triangle as it is wound. It points along the ray when
	// the ray meets the triangle's back.
	Normal r3.Vector
}

// Raycast returns the first point within limit at which the ray from origin along the unit
// vector dir meets b.
func Raycast(b Body, origin, dir r3.Vector, limit float64) (Hit, bool) {
	if len(b.Shape.nodes) == 0 {
		return Hit{}, false
	}
	back := b.Pose.Inverse()
	s := raySearch{shape: b.Shape, origin: back.Apply(origin), dir: back.Rotation.Apply(dir), best: limit}
	s.visit(0, s.entry(0))
	if s.face == nil {
		return Hit{}, false
	}
	t := s.face.triangle()
	return Hit{s.best, b.Pose.Rotation.Apply(t.normal().Normalize())}, true
}

type raySearch struct {
	shape       *Shape
	origin, dir r3.Vector
	best        float64
	face        *face
}

func (s *raySearch) entry(i int32) float64 {
	n := &s.shape.nodes[i]
	if w := (window{0, s.best}); w.narrowToBox(s.origin.Sub(n.center), s.dir, n.half) {
		return w.enter
	}
	return math.Inf(1)
}

func (s *raySearch) visit(i int32, entry float64) {
	if entry >= s.best {
		return
	}
	n := &s.shape.nodes[i]
	if n.leaf() {
		faces := s.shape.leafFaces(n)
		for k := range faces {
			t := faces[k].triangle()
			if d, ok := t.ray(s.origin, s.dir); ok && d >= 0 && d < s.best {
				s.best, s.face = d, &faces[k]
			}
		}
		return
	}
	first, second := n.first, n.first+1
	near, far := s.entry(first), s.entry(second)
	if far < near {
		first, second, near, far = second, first, far, near
	}
	s.visit(first, near)
	s.visit(second, far)
}
