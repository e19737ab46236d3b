package layout

import (
	"math"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/form"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/layout/internal/contact"
	"setpiece/physics"
)

// How long things stand in a hollow.
const (
	longest             = 0.8       // of its diagonal, that can lie in it
	bearings            = 6         // that are tried, at each of two places for the foot:
	footBack, footShift = 0.45, 0.4 // from the middle, as shares of the room that there is
	tryCost, depthCost  = 0.01, 8   // for each later try; and for a foot that is a length above the floor
	fanPlay             = 0.5       // radians by which a fan is turned by chance
	firstTip, finestTip = 0.08, 0.002
	mostTip             = 1.2 // radians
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

// entering returns the approaches into the hollow of a host: as the thing stands, lying, or on end
// against the rim.
func (p *pass) entering(t, host *thing) []approach {
	if !host.hollow() || len(measure.Compartments(host.Item, t.support.Part)) > 0 || p.without(Surfaces) {
		return nil
	}
	cavity := host.Form.Cavity()
	bounds, bottom := form.Spread(cavity), list.Cheapest(cavity, func(s form.Spot) float64 { return s.At.Z })
	region := host.inPlan(bounds, 0)
	inside := &level{host: host, z: host.Body.Pose.Apply(bottom.At).Z, headroom: math.Inf(1), region: region, middle: region.Center}

	approaches := []approach{p.heaping(t, t.stance, inside)}
	if t.kind.Posture != "" || t.Has(concept.Animal|concept.Person) {
		return approaches
	}
	if t.Form.Slender() {
		upright, threaded := func() []spot { return p.uprightSpots(t, inside) }, func() []spot { return p.threadedSpots(t, inside) }
		standing := approach{stance: stanceOf(t.Form, t.Form.OnEnd()), rounds: []round{upright}, reach: func(s spot) (measure.Footing, contact.Grip) { return p.standAgainstRim(t, s) }}
		if t.Has(concept.Stemmed) { // one that is let down would land on the heads of the others
			standing.rounds = []round{threaded, threaded}
			return []approach{standing}
		}
		if tooLong := t.unit() > 2*region.Half.Norm()*longest; tooLong || t.onTip() {
			return append([]approach{standing}, approaches...)
		}
		approaches = append(approaches, standing)
	}
	return append(approaches, p.heaping(t, atRest(t.Form, t.Form.Lying()), inside))
}

// onTip reports whether a tall thing would not stand by itself, or only by being balanced with care, as an umbrella would.
func (t *thing) onTip() bool {
	const sole, narrow = 0.02, 0.04 // of its height
	foot := t.Form.Section(0, sole*t.height()).Size()
	return t.height() > t.unit() && (!t.Form.Stands() || min(foot.X, foot.Y) < narrow*t.height())
}

// uprightSpots proposes places for the foot of something long, each with the side it leans to.
func (p *pass) uprightSpots(t *thing, inside *level) []spot {
	var spots []spot
	for i := range 2 * bearings {
		bearing := p.fanned(t, t.rank+i%bearings)
		s := spot{level: inside, toward: plan.Front(bearing), cost: tryCost * float64(i)}
		spare := inside.region.Reach(s.toward) - t.depth()
		s.at, s.yaw = inside.middle.Sub(s.toward.Mul(max(0, spare)*(footBack-footShift*float64(i/bearings)))), bearing+math.Pi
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
	return math.Pi/2 + fanPlay*(p.chance(t, chanceOfFan)-0.5) + goldenAngle*float64(rank)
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
		if t.Pose(t.tipped(s, s.tilt)); s.tilt > 0 && s.z-inside.z < (host.Box.Max.Z-inside.z)/3 && p.mover.Free(t.Item) {
			s.cost = plan.Turn(plan.YawToward(s.toward), p.fanned(t, t.rank)) + depthCost*(s.z-inside.z)/t.height()
			spots = append(spots, s)
		}
	}
	p.mover.Tries += samples / sketchesPerTry
	p.world.Remove(t.Item)
	return spots
}

// tipped returns the pose of a thing that stands at a spot and is tipped about its foot.
func (t *thing) tipped(s spot, angle float64) geom.Pose {
	upright := t.pose(s.at, s.z+min(t.depth(), t.height()/10)/2+physics.Slop, s.yaw)
	return upright.Pivot(plan.Lift(s.at, s.z), geom.AxisAngle(r3.Vector{Z: 1}.Cross(plan.Lift(s.toward, 0)), angle))
}

// standAgainstRim tips a thing about its foot until it meets the rim, and lets it rest.
func (p *pass) standAgainstRim(t *thing, s spot) (measure.Footing, contact.Grip) {
	angle := s.tilt
	for step := firstTip; step > finestTip && angle < mostTip; {
		t.Pose(t.tipped(s, angle+step))
		if p.mover.Free(t.Item) {
			angle += step
		} else {
			step /= 2
		}
	}
	t.Pose(t.tipped(s, angle))
	if !p.mover.Free(t.Item) {
		return measure.Footing{}, contact.Loose
	}
	p.mover.Drop(t.Item)
	return p.mover.Rest(t.Item, t.kind.Triangles, math.Pi/2)
}
