package layout

import (
	"math"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/form"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/physics"
)

// hollow reports whether things go down into a thing, as opposed to onto its shelves or seat.
func (t *thing) hollow() bool {
	return t.Upright() && !t.Has(concept.Seat|concept.Berth|concept.Canopied) && len(t.Form.Cavity()) > 0 && len(t.Form.Shelves()) == 0
}

// levelsInside returns the levels that "in" means for a thing with no hollow: its shelves, seen
// or shut, or else its seat.
func (p *pass) levelsInside(host *thing, part string) []*level {
	if !host.Has(concept.Seat|concept.Berth) && part == "" {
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
	if t.kind.Posture != "" || t.Has(concept.Animal|concept.Person) {
		return ways
	}
	if t.Form.Slender() {
		upright, threaded := func() []spot { return p.uprightSpots(t, inside) }, func() []spot { return p.threadedSpots(t, inside) }
		standing := way{stanceOf(t.Form, t.Form.OnEnd()), []round{upright}, func(s spot) (measure.Footing, grip) { return p.standIn(t, s) }}
		if t.Has(concept.Stemmed) { // one that is let down would land on the heads of the others
			standing.rounds = []round{threaded, threaded}
			return []way{standing}
		}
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
	for i := range 12 {
		bearing := p.fanned(t, t.rank+i%6)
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

// fanned returns the bearing of one of some long things that spread out evenly, however many follow.
func (p *pass) fanned(t *thing, rank int) float64 {
	const goldenAngle = 2.39996
	return math.Pi/2 + 0.5*(p.whim(t, 1)-0.5) + goldenAngle*float64(rank)
}

// threadedSpots proposes slants at which something long passes through the mouth of a hollow, and
// between what is there already. Its heavy side is down, as it would roll there anyway.
func (p *pass) threadedSpots(t *thing, inside *level) []spot {
	const samples = 2000
	t.Pose(t.pose(r2.Point{}, 0, 0))
	host, foot := inside.host, t.Foot()
	heavy := plan.YawToward(plan.Flat(t.Body.Center()).Sub(foot))
	cavity := host.Form.Cavity()
	anywhere := func() r3.Vector { return host.Body.Pose.Apply(cavity[p.rng.IntN(len(cavity))].At) }
	var spots []spot
	for i := 0; i < samples && len(spots) < 2*triesPerRound; i++ {
		floor := anywhere()
		slant := plan.Flat(anywhere().Sub(floor))
		s := spot{z: floor.Z, level: inside, toward: slant.Normalize(), tilt: math.Atan2(slant.Norm(), host.Box.Max.Z-floor.Z)}
		s.yaw = plan.YawToward(s.toward) - heavy
		s.at = plan.Flat(floor.Sub(geom.Yaw(s.yaw).Apply(plan.Lift(foot, 0))))
		if t.Pose(t.tipped(s, s.tilt)); s.tilt > 0 && s.z-inside.z < (host.Box.Max.Z-inside.z)/3 && p.free(t) {
			s.cost = plan.Turn(plan.YawToward(s.toward), p.fanned(t, t.rank)) + 8*(s.z-inside.z)/t.height()
			spots = append(spots, s)
		}
	}
	p.tries += samples / sketchesPerTry
	p.world.Remove(t.Item)
	return spots
}

// tipped returns the pose of a thing that stands at a spot and is tipped about its foot.
func (t *thing) tipped(s spot, angle float64) geom.Pose {
	upright := t.pose(s.at, s.z+min(t.depth(), t.height()/10)/2+physics.Slop, s.yaw)
	return upright.Pivot(plan.Lift(s.at, s.z), geom.AxisAngle(r3.Vector{Z: 1}.Cross(plan.Lift(s.toward, 0)), angle))
}

// standIn tips a thing about its foot until it meets the rim, and lets it rest.
func (p *pass) standIn(t *thing, s spot) (measure.Footing, grip) {
	angle := s.tilt
	for step := 0.08; step > 0.002 && angle < 1.2; {
		t.Pose(t.tipped(s, angle+step))
		if p.free(t) {
			angle += step
		} else {
			step /= 2
		}
	}
	t.Pose(t.tipped(s, angle))
	if !p.free(t) {
		return measure.Footing{}, none
	}
	p.drop(t)
	return p.rest(t, math.Pi/2)
}
