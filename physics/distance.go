package physics

import (
	"math"

	"github.com/golang/geo/r3"
)

// Distance returns the least distance between the surfaces of a and b, and the unit vector
// along it from b to a, which is zero when they overlap. Bodies farther apart than limit give
// limit and a zero vector, and cost less to ask about.
func Distance(a, b Body, limit float64) (dist float64, away r3.Vector) {
	p, ok := newPair(a, b)
	if !ok {
		return limit, r3.Vector{}
	}
	s := nearestSearch{pair: p, best: limit}
	s.visit(nodePair{}, 0)
	return s.best, b.Pose.Rotation.Apply(s.away)
}

// nearestContact returns the place where a is nearest to b, if that is within limit.
func nearestContact(a, b Body, limit float64) (Contact, bool) {
	p, ok := newPair(a, b)
	if !ok {
		return Contact{}, false
	}
	s := nearestSearch{pair: p, best: limit}
	s.visit(nodePair{}, 0)
	return Contact{b.Pose.Apply(s.onA), b.Pose.Rotation.Apply(s.away), s.best, grip(a, b)}, s.best < limit
}

type nearestSearch struct {
	pair
	best      float64
	away, onA r3.Vector
	// The line between the nearest points so far parts most other nodes too. These are its
	// absolute components in each frame.
	absInA, absInB r3.Vector
}

// visit searches two nodes that are known to be at least the square root of gap2 apart.
func (s *nearestSearch) visit(at nodePair, gap2 float64) {
	worth := s.best - tie
	if worth <= 0 || gap2 >= worth*worth || s.gapAlongBest(at) >= worth {
		return
	}
	first, second, ok := s.open(at)
	if !ok {
		s.eachFacePair(at, s.compare)
		return
	}
	near, far := s.gap2(first, worth*worth), s.gap2(second, worth*worth)
	if far < near {
		first, second, near, far = second, first, far, near
	}
	s.visit(first, near)
	s.visit(second, far)
}

func (s *nearestSearch) gapAlongBest(at nodePair) float64 {
	na, nb := &s.a.nodes[at.a], &s.b.nodes[at.b]
	return s.place(na.center).Sub(nb.center).Dot(s.away) - na.half.Dot(s.absInA) - nb.half.Dot(s.absInB)
}

func (s *nearestSearch) compare(ta, tb triangle) bool {
	if gapAlong(&ta, &tb, s.away) >= s.best-tie || ta.fartherThan(&tb, s.best*s.best) {
		return true
	}
	if ta.meets(&tb) {
		s.best, s.away = 0, r3.Vector{}
		return false
	}
	least, line, at := math.Inf(1), r3.Vector{}, r3.Vector{}
	eachFeature(&ta, &tb, func(onA, onB r3.Vector, _ bool) {
		if d := onA.Sub(onB); d.Norm2() < least {
			least, line, at = d.Norm2(), d, onA
		}
	})
	if least < s.best*s.best {
		s.best, s.away, s.onA = math.Sqrt(least), line.Normalize(), at
		s.absInA, s.absInB = s.toA.mul(s.away).Abs(), s.away.Abs()
	}
	return true
}
