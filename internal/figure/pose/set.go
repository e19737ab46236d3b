package pose

import (
	"math"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/physics"
)

// A Set is what is around a figure.
type Set struct {
	Solids []Solid
	// Ground returns its height at a point. It is nil for a set with none.
	Ground func(r2.Point) float64
}

// A Solid is a body with its box.
type Solid struct {
	physics.Body
	Box geom.Box
}

// SolidOf returns a body with its box.
func SolidOf(b physics.Body) Solid { return Solid{b, b.Bounds()} }

// With returns the set with one more solid.
func (s Set) With(solid Solid) Set {
	s.Solids = append(s.Solids[:len(s.Solids):len(s.Solids)], solid)
	return s
}

func (s *Solid) within(at r3.Vector, reach float64) bool {
	b := &s.Box
	return at.X+reach >= b.Min.X && at.X-reach <= b.Max.X && at.Y+reach >= b.Min.Y && at.Y-reach <= b.Max.Y && at.Z+reach >= b.Min.Z && at.Z-reach <= b.Max.Z
}

func (s Set) groundAt(p r3.Vector) float64 {
	if s.Ground == nil {
		return math.Inf(-1)
	}
	return s.Ground(r2.Point{X: p.X, Y: p.Y})
}

// Nearness returns the distance from a point to the nearest solid, or limit if it is no less.
func (s Set) Nearness(at r3.Vector, limit float64) float64 {
	for i := range s.Solids {
		if s.Solids[i].within(at, limit) {
			limit = physics.Nearness(s.Solids[i].Body, at, limit)
		}
	}
	return limit
}

// Cast returns where the way from one point to another first meets a solid.
func (s Set) Cast(from, to r3.Vector) (first physics.Hit, met bool) {
	way := to.Sub(from)
	first.Distance = way.Norm()
	if first.Distance == 0 {
		return first, false
	}
	dir, middle, half := way.Mul(1/first.Distance), from.Add(way.Mul(0.5)), first.Distance/2
	for i := range s.Solids {
		if s.Solids[i].within(middle, half) {
			if hit, ok := physics.Raycast(s.Solids[i].Body, from, dir, first.Distance); ok {
				first, met = hit, true
			}
		}
	}
	return first, met
}

// Below returns the height of what is straight under a point.
func (s Set) Below(from r3.Vector) float64 {
	const deepest = 3 // metres
	hit, _ := s.Cast(from, from.Sub(r3.Vector{Z: deepest}))
	return max(from.Z-hit.Distance, s.groundAt(from))
}
