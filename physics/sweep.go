package physics

import (
	"math"

	"github.com/golang/geo/r3"
)

// Sweep returns how far a can move along the unit vector dir before it touches b. It returns
// limit and false if a gets that far, and zero and true if they touch already.
func Sweep(a, b Body, dir r3.Vector, limit float64) (dist float64, hit bool) {
	p, ok := newPair(a, b)
	if !ok {
		return limit, false
	}
	s := sweepSearch{pair: p, dirInB: b.Pose.Rotation.Inverse().Apply(dir), best: limit}
	s.dirInA = s.toA.mul(s.dirInB)
	s.visit(nodePair{}, s.entry(nodePair{}))
	return s.best, s.best < limit
}

type sweepSearch struct {
	pair
	dirInA, dirInB r3.Vector
	best           float64
}

// A window is the stretch of a move during which two things may touch.
type window struct{ enter, leave float64 }

// narrow keeps the part of w during which something that moves at speed has gone between lo
// and hi. It reports whether any is left.
func (w *window) narrow(lo, hi, speed float64) bool {
	if speed == 0 {
		return lo <= 0 && hi >= 0
	}
	if speed < 0 {
		lo, hi = hi, lo
	}
	w.enter, w.leave = greater(w.enter, lo/speed), lesser(w.leave, hi/speed)
	return w.enter <= w.leave+tie // two flat faces touch for one instant only
}

// narrowToBox keeps the part of w during which a point that starts at d and moves along dir is
// in the box of the given half sizes about the origin.
func (w *window) narrowToBox(d, dir, half r3.Vector) bool {
	return w.narrow(-half.X-d.X-tie, half.X-d.X+tie, dir.X) &&
		w.narrow(-half.Y-d.Y-tie, half.Y-d.Y+tie, dir.Y) &&
		w.narrow(-half.Z-d.Z-tie, half.Z-d.Z+tie, dir.Z)
}

// entry returns a distance before which two nodes cannot touch.
func (s *sweepSearch) entry(at nodePair) float64 {
	na, nb := &s.a.nodes[at.a], &s.b.nodes[at.b]
	d := s.place(na.center).Sub(nb.center)
	w := window{0, s.best}
	if w.narrowToBox(d, s.dirInB, nb.half.Add(s.absToB.mul(na.half))) &&
		w.narrowToBox(s.toA.mul(d), s.dirInA, na.half.Add(s.absToA.mul(nb.half))) {
		return w.enter
	}
	return math.Inf(1)
}

func (s *sweepSearch) visit(at nodePair, entry float64) {
	if entry >= s.best-4*tie { // boxes are a tie larger than they need be
		return
	}
	first, second, ok := s.open(at)
	if !ok {
		s.eachFacePair(at, s.compare)
		return
	}
	near, far := s.entry(first), s.entry(second)
	if far < near {
		first, second, near, far = second, first, far, near
	}
	s.visit(first, near)
	s.visit(second, far)
}

// compare finds when two triangles first touch: the first moment that no axis parts them.
func (s *sweepSearch) compare(ta, tb triangle) bool {
	w := window{0, s.best}
	if eachAxis(&ta, &tb, func(axis r3.Vector) bool {
		aLo, aHi := ta.project(axis)
		bLo, bHi := tb.project(axis)
		return w.narrow(bLo-aHi, bHi-aLo, s.dirInB.Dot(axis))
	}) {
		s.best = lesser(s.best, w.enter)
	}
	return true
}
