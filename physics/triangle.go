package physics

import (
	"math"

	"github.com/golang/geo/r3"
)

type triangle [3]r3.Vector

// next steps round the corners of a triangle.
var next = [3]int{1, 2, 0}

// normal has the length of twice the area.
func (t *triangle) normal() r3.Vector { return t[1].Sub(t[0]).Cross(t[2].Sub(t[0])) }

func (t *triangle) edge(i int) r3.Vector { return t[next[i]].Sub(t[i]) }

// project returns the interval that t covers along an axis.
func (t *triangle) project(axis r3.Vector) (lo, hi float64) {
	a, b, c := t[0].Dot(axis), t[1].Dot(axis), t[2].Dot(axis)
	return lesser(a, lesser(b, c)), greater(a, greater(b, c))
}

// gapAlong returns the gap between s and t along an axis, in multiples of its length. It is
// negative where their shadows overlap.
func gapAlong(s, t *triangle, axis r3.Vector) float64 {
	sLo, sHi := s.project(axis)
	tLo, tHi := t.project(axis)
	return greater(sLo-tHi, tLo-sHi)
}

// eachAxis calls visit, until it returns false, with the axes of which one must part s and t
// if anything does. It reports whether visit never returned false. The six axes in the
// triangles' own planes are what part two that lie parallel.
func eachAxis(s, t *triangle, visit func(axis r3.Vector) bool) bool {
	ns, nt := s.normal(), t.normal()
	if !visit(ns) || !visit(nt) {
		return false
	}
	for i := range 3 {
		if !visit(ns.Cross(s.edge(i))) || !visit(nt.Cross(t.edge(i))) {
			return false
		}
	}
	for i := range 3 {
		for j := range 3 {
			if !visit(s.edge(i).Cross(t.edge(j))) {
				return false
			}
		}
	}
	return true
}

// meets reports whether two triangles share a point.
func (t *triangle) meets(o *triangle) bool {
	return eachAxis(t, o, func(axis r3.Vector) bool { return gapAlong(t, o, axis) <= 0 })
}

// fartherThan reports whether the plane of either triangle, or the line between them, shows
// them to be more than the square root of limit2 apart.
func (t *triangle) fartherThan(o *triangle, limit2 float64) bool {
	between := t[0].Add(t[1]).Add(t[2]).Sub(o[0]).Sub(o[1]).Sub(o[2])
	for _, axis := range [3]r3.Vector{between, t.normal(), o.normal()} {
		if gap := gapAlong(t, o, axis); gap > 0 && gap*gap > limit2*axis.Norm2() {
			return true
		}
	}
	return false
}

// foot returns the point of t straight below p, if there is one. n is the normal of t.
func (t *triangle) foot(p, n r3.Vector) (r3.Vector, bool) {
	for i := range 3 {
		if t.edge(i).Cross(p.Sub(t[i])).Dot(n) < 0 {
			return r3.Vector{}, false
		}
	}
	return p.Sub(n.Mul(p.Sub(t[0]).Dot(n) / n.Norm2())), true
}

// closestOnSegments returns the nearest points of the segments p + [0,1]·u and q + [0,1]·v,
// and whether both lie between the ends.
func closestOnSegments(p, u, q, v r3.Vector) (onP, onQ r3.Vector, inner bool) {
	w := p.Sub(q)
	uu, uv, vv, uw, vw := u.Norm2(), u.Dot(v), v.Norm2(), u.Dot(w), v.Dot(w)
	s := 0.0
	if det := uu*vv - uv*uv; det > 1e-12*uu*vv {
		s = clamp01((uv*vw - vv*uw) / det)
	}
	t := (uv*s + vw) / vv
	if t < 0 || t > 1 {
		t = clamp01(t)
		s = clamp01((uv*t - uw) / uu)
	}
	return p.Add(u.Mul(s)), q.Add(v.Mul(t)), s > 0 && s < 1 && t > 0 && t < 1
}

func clamp01(x float64) float64 { return greater(0, lesser(1, x)) }

// eachFeature calls visit with the nearest points of every corner and face, and every two
// edges, of triangles that do not meet. square is set where the line between the points is
// square to both features. The least of them is the distance between the triangles.
func eachFeature(s, t *triangle, visit func(onS, onT r3.Vector, square bool)) {
	ns, nt := s.normal(), t.normal()
	for i := range 3 {
		if below, ok := t.foot(s[i], nt); ok {
			visit(s[i], below, true)
		}
		if below, ok := s.foot(t[i], ns); ok {
			visit(below, t[i], true)
		}
		for j := range 3 {
			visit(closestOnSegments(s[i], s.edge(i), t[j], t.edge(j)))
		}
	}
}

// ray returns how far along dir the line through origin meets t.
func (t *triangle) ray(origin, dir r3.Vector) (float64, bool) {
	const crack = 1e-9 // lets no ray slip between two triangles that share an edge
	e1, e2 := t[1].Sub(t[0]), t[2].Sub(t[0])
	p := dir.Cross(e2)
	det := e1.Dot(p)
	if math.Abs(det) < 1e-30 {
		return 0, false
	}
	w := origin.Sub(t[0])
	q := w.Cross(e1)
	u, v := w.Dot(p)/det, dir.Dot(q)/det
	return e2.Dot(q) / det, u >= -crack && v >= -crack && u+v <= 1+crack
}
