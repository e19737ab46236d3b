package layout

import (
	"math"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/form"
	"setpiece/internal/measure"
	"setpiece/internal/plan"
	"setpiece/physics"
)

func formOf(k *kind) *form.Form { return form.Of(k.model.Mesh, k.scale) }

// hollow reports whether things go down into a thing, as opposed to onto its shelves or seat.
func (t *thing) hollow() bool {
	return t.Upright() && !t.Habit.Is("seat", "bed", "tree") && len(t.Form.Cavity()) > 0 && len(t.Form.Shelves()) == 0
}

// levelsInside returns the levels that "in" means for a thing with no hollow: its shelves, seen
// or shut, or else its seat.
func (p *pass) levelsInside(host *thing, part string) []*level {
	if !host.Habit.Is("seat", "bed") && part == "" {
		part = "inside"
	}
	return p.levelsOf(host, part)
}

// entering returns the ways into the hollow of a host: as the thing stands, lying, or on end
// against the rim.
func (p *pass) entering(t, host *thing) []way {
	if !host.hollow() || p.without(Surfaces) {
		return nil
	}
	cavity := host.Form.Cavity()
	bounds, bottom := form.Spread(cavity), sortedBy(cavity, func(s form.Spot) float64 { return s.At.Z })[0]
	region := plan.Rect{Center: plan.Flat(host.Body.Pose.Apply(plan.Lift(bounds.Center(), 0))), Half: bounds.Size().Mul(0.5), Right: host.Rect.Right}
	inside := &level{host: host, z: host.Body.Pose.Apply(bottom.At).Z, headroom: math.Inf(1), region: region, middle: region.Center}

	ways := []way{p.heaping(t, t.stance, inside)}
	if t.kind.Posture != "" || t.Habit.Is("animal", "person") {
		return ways
	}
	onEnd := stanceOf(t.Form, t.Form.OnEnd())
	if slender := onEnd.height() > 2.2*onEnd.width(); slender {
		standing := way{onEnd, []func() []spot{func() []spot { return p.uprightSpots(t, inside) }}, func(s spot) (measure.Footing, grip) { return p.standIn(t, s) }}
		if tooLong := t.unit() > 2*region.Half.Norm()*0.8; tooLong || !t.Form.Stands() && t.height() > t.unit() {
			return append([]way{standing}, ways...)
		}
		ways = append(ways, standing)
	}
	return append(ways, p.heaping(t, atRest(t.Form, t.Form.Lying()), inside))
}

// piling is the way of a copy that joins a heap, which is as steep as a person would make it.
func (p *pass) piling(t *thing) way {
	first, count := t.previous, 1.0
	for ; first.follows(); first = first.previous {
		count++
	}
	radius := t.unit() * (0.6 + 0.5*math.Cbrt(count*min(1, 2*t.height()/t.unit())))
	heap := &level{headroom: math.Inf(1), z: first.Box.Min.Z, middle: first.Rect.Center}
	heap.region = plan.Rect{Center: heap.middle, Half: r2.Point{X: 1, Y: 1}.Mul(radius + t.unit()/2), Right: first.Rect.Right}
	if first.level != nil {
		heap.host = first.level.host
	}
	return p.heaping(t, t.stance, heap)
}

// heaping drops a thing at points over a region, and prefers those where it gets lowest.
func (p *pass) heaping(t *thing, st stance, lv *level) way {
	tumbles := !t.Habit.Is("animal", "person") && t.kind.Copies() > 1 && t.kind.Posture == ""
	propose := func(samples int) func() []spot {
		return func() []spot {
			j, long := p.newJudge(t, lv), plan.YawToward(lv.region.Front())
			if (lv.region.Half.Y > lv.region.Half.X) != (t.depth() > t.width()) {
				long += math.Pi / 2
			}
			var spots []spot
			for i := range samples {
				s := spot{at: lv.middle, level: lv}
				switch s.yaw = j.yawAt(s.at, math.NaN()); {
				case tumbles:
					s.yaw = 2 * math.Pi * p.rng.Float64()
				case i%2 == 1:
					s.yaw, s.cost = long, 0.05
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
					s.cost += 0.8*(s.z-lv.z)/t.unit() + off
				} else {
					s.cost += (s.z-lv.z)/t.height() + 0.15*off
				}
				if lv.host == nil || t.piled() || s.z < lv.host.Box.Max.Z+lv.host.Span()/2 {
					spots = append(spots, s)
				}
			}
			p.world.Remove(t.Item)
			if spots = sortedBy(spots, func(s spot) float64 { return s.cost }); tumbles {
				return spots[:min(len(spots), 4)] // each may roll a long way
			}
			return spots
		}
	}
	turn := mostRock
	if tumbles {
		turn = math.Pi
	}
	return way{st, []func() []spot{propose(min(16, 6+t.kind.Copies())), propose(20)}, func(s spot) (measure.Footing, grip) {
		t.Pose(t.pose(s.at, s.z, s.yaw))
		return p.rest(t, turn)
	}}
}

// lower finds the height at which a thing that is let down over a spot first touches. It starts
// under a handle or lid if there is room.
func (p *pass) lower(t *thing, s *spot) bool {
	top := s.level.z
	for _, other := range p.world.Near(t.rect(s.at, s.yaw).Box(top, math.Inf(1)), t.Item) {
		if host := s.level.host; other.Wall == "" && !other.Fixed && (p.of[other].kind == t.kind || host != nil && (other == host.Item || p.of[other].host() == host)) {
			top = max(top, other.Box.Max.Z)
		}
	}
	for _, share := range [...]float64{0.1, 0.35, 0.7, 1} {
		if t.Pose(t.pose(s.at, s.level.z+share*(top-s.level.z)+2*physics.Slop, s.yaw)); p.free(t) && p.world.Footing(t.Item).Inside == nil {
			p.drop(t)
			s.z = t.Box.Min.Z
			return true
		}
	}
	return false
}

// uprightSpots proposes places for the foot of something long, each with the side it leans to.
func (p *pass) uprightSpots(t *thing, inside *level) []spot {
	var spots []spot
	const goldenAngle = 2.39996 // fans copies out evenly, however many follow
	for i := range 12 {
		bearing := math.Pi/2 + 0.5*(p.whim(t, 1)-0.5) + goldenAngle*float64(t.rank+i%6)
		s := spot{level: inside, toward: plan.Front(bearing), cost: 0.01 * float64(i)}
		spare := inside.region.Reach(s.toward) - t.depth()
		s.at, s.yaw = inside.middle.Sub(s.toward.Mul(max(0, spare)*(0.45-0.4*float64(i/6)))), bearing+math.Pi
		if p.lower(t, &s) {
			s.cost += (s.z - inside.z) / t.height()
			spots = append(spots, s)
		}
	}
	p.world.Remove(t.Item)
	return spots
}

// standIn tips a thing about its foot until it meets the rim, and lets it rest.
func (p *pass) standIn(t *thing, s spot) (measure.Footing, grip) {
	upright := t.pose(s.at, s.z+min(t.depth(), t.height()/10)/2+physics.Slop, s.yaw)
	tipped := func(angle float64) geom.Pose {
		return upright.Pivot(plan.Lift(s.at, s.z), geom.AxisAngle(r3.Vector{Z: 1}.Cross(plan.Lift(s.toward, 0)), angle))
	}
	angle := 0.0
	for step := 0.08; step > 0.002 && angle < 1.2; {
		if t.Pose(tipped(angle + step)); p.free(t) {
			angle += step
		} else {
			step /= 2
		}
	}
	if t.Pose(tipped(angle)); !p.free(t) {
		return measure.Footing{}, none
	}
	p.drop(t)
	return p.rest(t, math.Pi/2)
}
