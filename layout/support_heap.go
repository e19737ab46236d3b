package layout

import (
	"math"

	"github.com/golang/geo/r2"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/layout/internal/contact"
	"setpiece/layout/internal/cost"
	"setpiece/physics"
)

// piling returns the approaches of a copy that joins a heap, which is as steep as a person would make it.
func (p *pass) piling(t *thing) []approach {
	const core, spread = 0.6, 0.5 // of its radius, in a copy's units, the latter by the cube root of their number
	first, count := t.previous, 1.0
	for ; first.follows(); first = first.previous {
		count++
	}
	radius := t.unit() * (core + spread*math.Cbrt(count*min(1, 2*t.height()/t.unit())))
	heap := &level{headroom: math.Inf(1), z: first.Box.Min.Z, middle: first.Rect.Center}
	heap.region = plan.Rect{Center: heap.middle, Half: r2.Point{X: 1, Y: 1}.Mul(radius + t.unit()/2), Right: first.Rect.Right}
	if first.level != nil {
		heap.host = first.level.host
	}
	if diameter, ball := t.girth(); ball && first.Placed() && first.level != nil {
		return []approach{p.mounding(t, first, int(count), diameter), p.heaping(t, t.stance, heap)}
	}
	return []approach{p.heaping(t, t.stance, heap)}
}

// heaping drops a thing at points over a region, and prefers those where it gets lowest.
func (p *pass) heaping(t *thing, st stance, lv *level) approach {
	const (
		// A heap in the open is kept close before it is kept low, and one in a hollow the other way round.
		pileHeight, hollowOff                  = 0.8, 0.15
		leastSamples, mostSamples, moreSamples = 6, 16, 20
		mostTumbles                            = 4 // that are tried, as each may roll a long way
	)
	tumbles := !t.Has(concept.Animal|concept.Person) && t.kind.Copies() > 1 && t.kind.Posture == ""
	propose := func(samples int) round {
		return func() []spot {
			j, long := p.newJudge(t, lv), plan.YawToward(lv.region.Front())
			if (lv.region.Half.Y > lv.region.Half.X) != (t.depth() > t.width()) {
				long += math.Pi / 2
			}
			var spots []spot
			for i := range samples {
				s := spot{at: lv.middle, level: lv}
				s.yaw = j.yawAt(s.at, anyYaw)
				switch {
				case tumbles:
					s.yaw = 2 * math.Pi * p.rng.Float64()
				case i%2 == 1:
					s.yaw, s.cost = long, cost.Fallback.Weight
				}
				if i >= 2 || tumbles && t.kind.Copies() > 2 {
					turn, far := 2*math.Pi*p.rng.Float64(), math.Sqrt(p.rng.Float64())
					spare := r2.Point{X: lv.region.Half.X - t.reach(s.yaw, lv.region.Right), Y: lv.region.Half.Y - t.reach(s.yaw, lv.region.Front())}
					s.at = lv.region.World(r2.Point{X: far * math.Cos(turn) * max(spare.X, t.unit()/8), Y: far * math.Sin(turn) * max(spare.Y, t.unit()/8)})
				}
				if !p.lower(t, &s) {
					continue
				}
				off := s.at.Sub(lv.middle).Norm() / t.unit()
				if t.piled() {
					s.cost += pileHeight*(s.z-lv.z)/t.unit() + off
				} else {
					s.cost += (s.z-lv.z)/t.height() + hollowOff*off
				}
				if lv.host == nil || t.piled() || s.z < lv.host.Box.Max.Z+lv.host.Span()/2 {
					spots = append(spots, s)
				}
			}
			p.world.Remove(t.Item)
			spots = byCost(spots)
			if tumbles {
				return spots[:min(len(spots), mostTumbles)]
			}
			return spots
		}
	}
	turn, rolls := contact.MostRock, false
	if tumbles {
		turn = math.Pi
		_, rolls = t.girth()
	}
	return approach{stance: st, rounds: []round{propose(min(mostSamples, leastSamples+t.kind.Copies())), propose(moreSamples)}, reach: func(s spot) (measure.Footing, contact.Grip) {
		t.Pose(t.pose(s.at, s.z, s.yaw))
		if rolls && s.z-lv.z > t.height()/4 { // on top of others it stays only in a pocket
			p.mover.Nestle(t.Item)
		}
		footing, grip := p.mover.Rest(t.Item, t.kind.Triangles, turn)
		if grip == contact.Firm && t.piled() && len(footing.On) > 0 && p.world.Upsets(t.Item, footing) { // nothing holds a pile in from the sides
			grip = contact.Shaky
		}
		return footing, grip
	}}
}

// lower finds the height at which a thing that is let down over a spot first touches. It starts
// under a handle or lid if there is room.
func (p *pass) lower(t *thing, s *spot) bool {
	top := s.level.z
	for _, other := range p.world.Near(t.rect(s.at, s.yaw).Box(top, math.Inf(1)), t.Item) {
		if other.Fixed { // as walls are
			continue
		}
		if b, host := p.of[other], s.level.host; b.kind == t.kind || host != nil && (b == host || b.host() == host) {
			top = max(top, other.Box.Max.Z)
		}
	}
	for _, share := range [...]float64{0.1, 0.35, 0.7, 1} {
		t.Pose(t.pose(s.at, s.level.z+share*(top-s.level.z)+2*physics.Slop, s.yaw))
		if p.mover.Free(t.Item) && p.world.Footing(t.Item).Inside == nil {
			p.mover.Drop(t.Item)
			s.z = t.Box.Min.Z
			return true
		}
	}
	return false
}
