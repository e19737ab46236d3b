package layout

import (
	"math"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/form"
	"setpiece/internal/measure"
	"setpiece/internal/plan"
	"setpiece/physics"
)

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
	bounds, bottom := form.Spread(cavity), cheapest(cavity, func(s form.Spot) float64 { return s.At.Z })
	region := host.inPlan(bounds, 0)
	inside := &level{host: host, z: host.Body.Pose.Apply(bottom.At).Z, headroom: math.Inf(1), region: region, middle: region.Center}

	ways := []way{p.heaping(t, t.stance, inside)}
	if t.kind.Posture != "" || t.Habit.Is("animal", "person") {
		return ways
	}
	onEnd := stanceOf(t.Form, t.Form.OnEnd())
	if slender := onEnd.height() > 2.2*onEnd.width(); slender {
		propose := func() []spot { return p.uprightSpots(t, inside) }
		standing := way{onEnd, []round{propose}, func(s spot) (measure.Footing, grip) { return p.standIn(t, s) }}
		if tooLong := t.unit() > 2*region.Half.Norm()*0.8; tooLong || !t.Form.Stands() && t.height() > t.unit() {
			return append([]way{standing}, ways...)
		}
		ways = append(ways, standing)
	}
	return append(ways, p.heaping(t, atRest(t.Form, t.Form.Lying()), inside))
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
		t.Pose(tipped(angle + step))
		if p.free(t) {
			angle += step
		} else {
			step /= 2
		}
	}
	t.Pose(tipped(angle))
	if !p.free(t) {
		return measure.Footing{}, none
	}
	p.drop(t)
	return p.rest(t, math.Pi/2)
}
