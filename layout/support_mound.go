package layout

import (
	"math"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/layout/internal/contact"
	"setpiece/layout/internal/pattern"
	"setpiece/physics"
)

// girth returns the diameter of a thing that is much like a ball, as most fruit is. A stalk on top does not count.
func (t *thing) girth() (diameter float64, ball bool) {
	const oval, stalk = 1.3, 1.5 // times its least radius
	body := physics.Body{Shape: t.Form.Shape, Pose: t.pose(r2.Point{}, 0, 0)}
	radius := func(dir r3.Vector) float64 { return body.Reach(dir) - body.Center().Dot(dir) }
	least, most := radius(r3.Vector{Z: -1}), 0.0
	for i := range 8 {
		side := plan.Lift(plan.Front(float64(i)*math.Pi/4), 0)
		level, low := radius(side), radius(side.Sub(r3.Vector{Z: 1}).Normalize())
		diameter, least, most = max(diameter, 2*level), min(least, level, low), max(most, level, low)
	}
	return diameter, most < oval*least && radius(r3.Vector{Z: 1}) < stalk*least
}

// mounding is the approach of a ball to its place in a mound about the first: on the level, or in the pocket of three others.
// No ball has to roll, which is what makes other heaps slow.
func (p *pass) mounding(t, first *thing, rank int, diameter float64) approach {
	const (
		pitch, jitter = 1.05, 0.02 // of its diameter
		mostTilt      = 0.5        // radians
		turns         = 3          // that are tried
	)
	if first.mound == nil {
		first.mound = pattern.Mound(t.kind.Copies(), p.rng)
	}
	site, lv := first.mound[rank], first.level
	propose := func() (spots []spot) {
		for range turns {
			at := plan.Flat(site).Mul(pitch).Add(plan.Front(2 * math.Pi * p.rng.Float64()).Mul(jitter))
			s := spot{at: first.Rect.Center.Add(at.Mul(diameter)), z: first.Box.Min.Z, yaw: 2 * math.Pi * p.rng.Float64(), level: lv}
			s.toward, s.tilt = plan.Front(2*math.Pi*p.rng.Float64()), mostTilt*p.rng.Float64()
			spots = append(spots, s)
		}
		return spots
	}
	return approach{stance: t.stance, rounds: []round{propose}, reach: func(s spot) (measure.Footing, contact.Grip) {
		if site.Z == 0 {
			return p.setDown(t, s, contact.MostRock)
		}
		over := t.pose(s.at, s.z+(site.Z+1)*diameter, s.yaw)
		t.Pose(over.Pivot(over.Apply(t.Form.Weights.Center), geom.AxisAngle(plan.Lift(s.toward, 0), s.tilt)))
		if !p.mover.Free(t.Item) {
			return measure.Footing{}, contact.Loose
		}
		if p.mover.Drop(t.Item); !p.mover.Nestle(t.Item) {
			return measure.Footing{}, contact.Loose
		}
		return p.mover.Rest(t.Item, t.kind.Triangles, contact.MostRock)
	}}
}
