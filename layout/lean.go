package layout

import (
	"math"
	"slices"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/physics"
	"setpiece/scenegraph"
)

// Tilts from the vertical, in degrees, in the order that they are tried. All are well within the
// 45° at which a pole's foot slips with [physics.Friction].
var (
	poleTilts     = []float64{15, 22, 10}
	sidewaysTilts = []float64{10, 14, 7}
)

// leaning returns the ways for a thing to stand on a level and lean on the target of a link.
func (p *pass) leaning(t *thing, l *link, lv *level) []way {
	f := t.Form
	asModelled := stanceOf(f, f.Broadside(geom.Rotation{W: 1}))
	stances := []stance{stanceOf(f, f.OnEnd()), asModelled}
	// A picture or a bicycle leans as it is; what lay flat stands up first.
	thin := asModelled.depth() < asModelled.height()/2.5
	if thin || t.Has(concept.Sideways) || t.Has(concept.Animal|concept.Person) || t.kind.Posture == scenegraph.Upright {
		slices.Reverse(stances)
	}
	if stances[0].turn == stances[1].turn {
		stances = stances[:1]
	}
	ways := make([]way, len(stances))
	for i, st := range stances {
		var all []spot
		first := func() []spot {
			all = byCost(p.leaningSpots(t, l, lv))
			return all[:min(len(all), triesPerRound)]
		}
		others := func() []spot { return all[min(len(all), triesPerRound):] }
		unlikely := func() []spot { return all[len(all)/2:] }
		ways[i] = way{st, []round{first, others, unlikely}, func(s spot) (measure.Footing, grip) { return p.lean(t, s) }}
	}
	return ways
}

// leaningSpots scans each side of the target for something to lean on.
func (p *pass) leaningSpots(t *thing, l *link, lv *level) []spot {
	j, tilts := p.newJudge(t, lv), poleTilts
	if t.width() > t.height() {
		tilts = sidewaysTilts
	}
	var spots []spot
	propose := func(touch r2.Point, height float64, side r2.Point, bias float64) {
		for i, degrees := range tilts {
			s := spot{z: lv.z, yaw: plan.YawToward(side), level: lv, cost: bias + 0.12*float64(i)}
			s.toward, s.tilt = side.Mul(-1), degrees*degree
			s.at = touch.Add(side.Mul(t.depth()/2 + height*math.Tan(s.tilt)))
			spots = append(spots, s)
		}
	}
	if l.target == nil {
		for _, s := range j.alongWalls(lv) {
			inward := plan.Flat(s.wall.Inward())
			propose(s.at.Sub(inward.Mul(t.depth()/2)), 0.95*t.height(), inward, s.cost)
		}
		return j.appraise(spots)
	}

	b := l.target
	height := min(0.92*t.height(), 0.94*(b.Box.Max.Z-lv.z))
	if t.Has(concept.Sideways) {
		height *= 0.75
	}
	girth, ok := b.Girth(lv.z, lv.z+height)
	if b.Has(concept.Canopied) || l.Where.Z > 0 && l.Where.Z < 0.18 { // the trunk, whatever hangs round it
		girth, ok = b.Girth(lv.z+0.07*b.Box.Size().Z, lv.z+0.07*b.Box.Size().Z)
	}
	if !ok {
		girth = b.Rect
	}
	for k, side := range girth.Sides() {
		across, depth := side.Ortho(), girth.Reach(side)
		// A pole shows its slant from beside the target, and something broad its face from before it.
		bias := 0.5*(1-side.Dot(towardViewer)) + 0.2*p.whim(t, 20+k)
		if t.width() < t.height()/2.5 && girth.Reach(across) > depth/3 {
			bias += 0.5 * math.Abs(side.Y)
		}
		bias += 0.4 * max(0, depth/max(girth.Reach(across), t.width()/2)-1.5)
		if named := l.Sides(); named != nil && !among(named, side) {
			bias += 3
		}
		const rays = 41
		var last r2.Point
		for i := range rays {
			share := 2*(float64(i)+0.5)/rays - 1
			from := girth.Center.Add(side.Mul(depth + 0.05)).Add(across.Mul(share * girth.Reach(across)))
			hit, ok := physics.Raycast(b.Body, plan.Lift(from, lv.z+height), plan.Lift(side.Mul(-1), 0), depth+0.05)
			touch := from.Sub(side.Mul(hit.Distance))
			if spacing := max(0.012, girth.Reach(across)/5); !ok || touch.Sub(last).Norm() < spacing && i != rays/2 {
				continue
			}
			last = touch
			// The best place is near the middle and the viewer, on a face that is square and not set back.
			offCenter := 0.25*math.Abs(share) - 0.15*share*across.Dot(towardViewer)
			oblique, recessed := 1-math.Abs(plan.Flat(hit.Normal).Dot(side)), (hit.Distance-0.05)/depth
			propose(touch, height, side, bias+offCenter+0.4*oblique+0.6*recessed)
		}
	}
	return j.appraise(spots)
}

// lean tilts a thing, slides it up to what it leans on, and checks that friction holds it there.
func (p *pass) lean(t *thing, s spot) (measure.Footing, grip) {
	tilted := stanceOf(t.Form, t.turn.Then(geom.AxisAngle(r3.Vector{X: 1}, -s.tilt)))
	const over = measure.CoveringThickness + 2*physics.Skin // clears a rug on the way
	for _, back := range [...]float64{0.03, 0.12, 0.4} {
		run := back * t.height()
		t.Pose(tilted.pose(s.at.Sub(s.toward.Mul(run)), s.z+over, s.yaw))
		if !p.free(t) {
			continue
		}
		// It is set down before the last of the way, so that it arrives on its foot.
		p.drop(t)
		t.Pose(t.Body.Pose.Shift(r3.Vector{Z: physics.Skin}))
		if !p.push(t, plan.Lift(s.toward, 0), run+t.height()) {
			break
		}
		footing, grip := p.rest(t, 0.5)
		if grip == none || !p.propped(t, footing) {
			break
		}
		return footing, grip
	}
	return measure.Footing{}, none
}

// propped reports whether a thing touches its prop well above its foot, and is still on end.
func (p *pass) propped(t *thing, footing measure.Footing) bool {
	up := t.Body.Pose.Rotation.Apply(t.turn.Inverse().Apply(r3.Vector{Z: 1}))
	return up.Z > 0.8 && slices.ContainsFunc(footing.Contacts, func(c physics.Contact) bool { return c.Point.Z > t.Box.Min.Z+0.3*t.height() })
}
