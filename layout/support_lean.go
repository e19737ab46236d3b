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
	"setpiece/layout/internal/contact"
	"setpiece/physics"
	"setpiece/scenegraph"
)

// Tilts from the vertical, in degrees, in the order that they are tried. All are well within the
// 45° at which a pole's foot slips with [physics.Friction].
var (
	poleTilts     = []float64{15, 22, 10}
	sidewaysTilts = []float64{10, 14, 7}
)

// Where a thing touches its prop, as shares of its own height and of the prop's.
const (
	wallTouch, ownTouch, propTouch = 0.95, 0.92, 0.94
	sidewaysTouch                  = 0.75 // of that, for what leans on its side
	trunkLevel, lowPart            = 0.07, 0.18
	leastTouch                     = 0.3         // for a thing to count as propped, while
	leastUpright                   = 0.8         // is the cosine of its tilt
	mostSettling                   = 0.5         // radians that it may turn as it comes to rest
	standOff, closestTouches       = 0.05, 0.012 // metres: where a scan starts, and between the places that it finds
)

// Biases among the places to lean.
const (
	otherTilt                 = 0.12
	farSideBias, chanceBias   = 0.5, 0.2
	slantUnseen               = 0.5 // a pole that leans toward or away from the viewer
	narrowEnd, unnamedSide    = 0.4, 3
	offMiddle, towardEye      = 0.25, 0.15
	obliqueFace, recessedFace = 0.4, 0.6
)

// leaning returns the approaches for a thing to stand on a level and lean on the target of a link.
func (p *pass) leaning(t *thing, l *link, lv *level) []approach {
	f := t.Form
	asModelled := stanceOf(f, f.Broadside(geom.Rotation{W: 1}))
	stances := []stance{stanceOf(f, f.OnEnd()), asModelled}
	// A picture or a bicycle leans as it is; what lay flat stands up first.
	onEdge := asModelled.depth() < asModelled.height()/thin
	if onEdge || t.Has(concept.Sideways) || t.Has(concept.Animal|concept.Person) || t.kind.Posture == scenegraph.Upright {
		slices.Reverse(stances)
	}
	if stances[0].turn == stances[1].turn {
		stances = stances[:1]
	}
	approaches := make([]approach, len(stances))
	for i, st := range stances {
		var all []spot
		first := func() []spot {
			all = byCost(p.leaningSpots(t, l, lv))
			return all[:min(len(all), triesPerRound)]
		}
		others := func() []spot { return all[min(len(all), triesPerRound):] }
		unlikely := func() []spot { return all[len(all)/2:] }
		approaches[i] = approach{stance: st, rounds: []round{first, others, unlikely}, reach: func(s spot) (measure.Footing, contact.Grip) { return p.lean(t, s) }}
	}
	return approaches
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
			s := spot{z: lv.z, yaw: plan.YawToward(side), level: lv, cost: bias + otherTilt*float64(i)}
			s.toward, s.tilt = side.Mul(-1), degrees*degree
			s.at = touch.Add(side.Mul(t.depth()/2 + height*math.Tan(s.tilt)))
			spots = append(spots, s)
		}
	}
	if l.target == nil {
		for _, s := range j.alongWalls(lv) {
			inward := plan.Flat(p.inward(s.wall))
			propose(s.at.Sub(inward.Mul(t.depth()/2)), wallTouch*t.height(), inward, s.cost)
		}
		return j.appraise(spots)
	}

	b := l.target
	height := min(ownTouch*t.height(), propTouch*(b.Box.Max.Z-lv.z))
	if t.Has(concept.Sideways) {
		height *= sidewaysTouch
	}
	girth, ok := b.Girth(lv.z, lv.z+height)
	if b.Has(concept.Canopied) || l.Where.Z > 0 && l.Where.Z < lowPart { // the trunk, whatever hangs round it
		girth, ok = b.Girth(lv.z+trunkLevel*b.Box.Size().Z, lv.z+trunkLevel*b.Box.Size().Z)
	}
	if !ok {
		girth = b.Rect
	}
	for k, side := range girth.Sides() {
		across, depth := side.Ortho(), girth.Reach(side)
		// A pole shows its slant from beside the target, and something broad its face from before it.
		bias := farSideBias*(1-side.Dot(towardViewer)) + chanceBias*p.chance(t, chanceToLean+k)
		if t.width() < t.height()/thin && girth.Reach(across) > depth/3 {
			bias += slantUnseen * math.Abs(side.Y)
		}
		bias += narrowEnd * max(0, depth/max(girth.Reach(across), t.width()/2)-1.5)
		if named := l.Sides(); named != nil && !among(named, side) {
			bias += unnamedSide
		}
		const rays = 41
		var last r2.Point
		for i := range rays {
			share := 2*(float64(i)+0.5)/rays - 1
			from := girth.Center.Add(side.Mul(depth + standOff)).Add(across.Mul(share * girth.Reach(across)))
			hit, ok := physics.Raycast(b.Body, plan.Lift(from, lv.z+height), plan.Lift(side.Mul(-1), 0), depth+standOff)
			touch := from.Sub(side.Mul(hit.Distance))
			if spacing := max(closestTouches, girth.Reach(across)/5); !ok || touch.Sub(last).Norm() < spacing && i != rays/2 {
				continue
			}
			last = touch
			// The best place is near the middle and the viewer, on a face that is square and not set back.
			offCenter := offMiddle*math.Abs(share) - towardEye*share*across.Dot(towardViewer)
			oblique, recessed := 1-math.Abs(plan.Flat(hit.Normal).Dot(side)), (hit.Distance-standOff)/depth
			propose(touch, height, side, bias+offCenter+obliqueFace*oblique+recessedFace*recessed)
		}
	}
	return j.appraise(spots)
}

// lean tilts a thing, slides it up to what it leans on, and checks that friction holds it there.
func (p *pass) lean(t *thing, s spot) (measure.Footing, contact.Grip) {
	tilted := stanceOf(t.Form, t.turn.Then(geom.AxisAngle(r3.Vector{X: 1}, -s.tilt)))
	const over = measure.CoveringThickness + 2*physics.Skin // clears a covering on the way
	for _, back := range [...]float64{0.03, 0.12, 0.4} {
		run := back * t.height()
		t.Pose(tilted.pose(s.at.Sub(s.toward.Mul(run)), s.z+over, s.yaw))
		if !p.mover.Free(t.Item) {
			continue
		}
		// It is set down before the last of the way, so that it arrives on its foot.
		p.mover.Drop(t.Item)
		t.Pose(t.Body.Pose.Shift(r3.Vector{Z: physics.Skin}))
		if !p.mover.Push(t.Item, plan.Lift(s.toward, 0), run+t.height()) {
			break
		}
		footing, grip := p.mover.Rest(t.Item, t.kind.Triangles, mostSettling)
		if grip == contact.Loose || !p.propped(t, footing) {
			break
		}
		return footing, grip
	}
	return measure.Footing{}, contact.Loose
}

// propped reports whether a thing touches its prop well above its foot, and is still on end.
func (p *pass) propped(t *thing, footing measure.Footing) bool {
	up := t.Body.Pose.Rotation.Apply(t.turn.Inverse().Apply(r3.Vector{Z: 1}))
	return up.Z > leastUpright && slices.ContainsFunc(footing.Contacts, func(c physics.Contact) bool { return c.Point.Z > t.Box.Min.Z+leastTouch*t.height() })
}
