package layout

import (
	"math"
	"slices"

	"github.com/golang/geo/r2"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// A zone is space that a thing needs left free.
type zone struct {
	owner       *thing
	rect        plan.Rect
	bottom, top float64
	weight      float64 // the cost of standing right in it
}

// The weights of a door's swing, and of the room that is kept for things to come.
const (
	doorWeight = 14
	haloWeight = 3
)

// elbowRoom is the floor, in metres, that is comfortable on a thing's working side.
const elbowRoom = 0.6

// zonesOf returns the space that a sketched or placed thing needs: to open, to be used, to be
// seen, and for what is still to come beside it.
func (p *pass) zonesOf(t *thing, zones []zone) []zone {
	add := func(rect plan.Rect, bottom, top, weight float64) {
		zones = append(zones, zone{t, rect, bottom, top, weight})
	}
	bottom, top := t.Box.Min.Z, t.Box.Max.Z
	for i, side := range t.Rect.Sides() {
		if t.halo[i] > 0 && t.awaits() {
			add(t.Rect.Beyond(side, t.halo[i]), bottom, top, haloWeight)
		}
	}
	switch {
	case !p.indoors() || t.host() != nil:
	case p.opens(t) && t.Has(concept.Passage):
		add(t.Swing().Grow(0.1), 0, top, doorWeight)
	case p.opens(t):
		add(t.Swing(), bottom+0.3*(top-bottom), top, 7)
	case t.Fixed && t.heldBy(scenegraph.TargetWall):
		add(t.Rect.Beyond(t.Front, 0.5).Union(t.Rect.Grow(0.08)), bottom-0.05, top+0.05, 4)
	case t.Concept.Use == concept.FromFront:
		add(t.Rect.Beyond(t.Front, 1.3*measure.AccessDepth), 0, 1.3, 5)
		add(t.Rect.Beyond(t.Front, elbowRoom), 0, 1.3, 2)
	case t.Concept.Use == concept.FromSides:
		for _, side := range t.WorkingSides() {
			zone := t.Rect.Beyond(side, elbowRoom)
			zone.Center, zone.Half.Y = zone.Center.Add(t.Front.Mul(zone.Half.Y/4)), 0.75*zone.Half.Y
			add(zone, 0, 1.3, 1.2)
		}
		add(t.Rect.Beyond(t.Front, elbowRoom), 0, 1.3, 1.2)
	case t.Concept.Use == concept.FromAny && !t.Has(concept.Wall) && !t.Has(concept.Seat):
		add(t.Rect.Grow(0.4), 0, 1.3, 1)
	}
	return zones
}

// awaits reports whether something is still to be placed beside a thing.
func (t *thing) awaits() bool {
	return slices.ContainsFunc(t.backlinks, func(l *link) bool { return l.is(lateral...) && !l.subject.Placed() })
}

// findZones returns the zones of other things that the judged one should keep out of.
func (j *judge) findZones() []zone {
	var zones []zone
	for _, b := range j.bystanders {
		zones = j.zonesOf(b, zones)
	}
	return keep(zones, func(z zone) bool { return !j.t.belongsAt(z.owner, z.weight) })
}

// belongsAt reports whether t is welcome in a zone of b that has the given weight.
func (t *thing) belongsAt(b *thing, weight float64) bool {
	if t.kind.covering() || t.Has(concept.Drapery) || t.Serves(b.Item) || b.Serves(t.Item) || b.bears(t) {
		return true
	}
	related := func(l *link) bool {
		return l.target == b || l.target != nil && l.target.find(lateral...) != nil && l.target.find(lateral...).target == b
	}
	return weight <= haloWeight && slices.ContainsFunc(t.links, related)
}

// intrusion returns from 0 to 1 how far a box stands in the zone.
func (z zone) intrusion(rect plan.Rect, bottom, top float64) float64 {
	if top <= z.bottom || bottom >= z.top {
		return 0
	}
	if gap := z.rect.Gap(rect); gap < -0.005 {
		return min(1, 0.35-gap/(2*min(z.rect.Half.X, z.rect.Half.Y)))
	}
	return 0
}

// comfort returns the cost of a spot to the use of a scene: what it would be in the way of, what
// would be in its way, and whether it is where such a thing belongs in a room.
func (j *judge) comfort(s spot, rect plan.Rect) float64 {
	t, cost := j.t, 0.0
	if j.bystanders == nil && len(j.things) > fewThings {
		return j.belonging(s, rect)
	}
	for _, z := range j.zones {
		cost += z.weight * z.intrusion(rect, s.z, s.z+t.height())
	}
	var own [8]zone
	for _, z := range j.zonesOf(t, own[:0]) {
		if lv := j.floor; lv.bounded() && !t.Fixed {
			cost += z.weight * min(1, 1.5*sticksOut(z.rect, lv.region)/min(elbowRoom, 2*min(z.rect.Half.X, z.rect.Half.Y)))
		}
		for _, other := range j.zones {
			if other.weight == doorWeight && z.weight == haloWeight { // what is to come could not stand there
				cost += z.weight * other.intrusion(z.rect, z.bottom, z.top)
			}
		}
		for _, b := range j.bystanders {
			in := z.intrusion(b.Rect, b.Box.Min.Z, b.Box.Max.Z)
			if in > 0 && !b.belongsAt(t, z.weight) && !j.floor.restsOn(b) && !t.belongsAt(b, math.Inf(1)) {
				cost += z.weight * in
			}
		}
	}
	return cost + j.belonging(s, rect)
}

// wantsWall reports whether a thing on the floor of a room belongs with its back to a wall.
func (t *thing) wantsWall() bool {
	wants := t.Has(concept.Wall)
	for _, l := range t.links {
		switch {
		case l.is(scenegraph.Against) && l.target == nil, l.is(scenegraph.In) && l.Place == scenegraph.TargetWall:
			return !t.Has(concept.DrawnUp) || t.find(scenegraph.Facing) == nil
		case l.wish:
		case l.is(scenegraph.CenterAligned) && l.Place == scenegraph.TargetRoom,
			l.is(scenegraph.Far) && l.target == nil,
			l.is(scenegraph.Around, scenegraph.Rotation):
			wants = false
		case l.is(scenegraph.Front, scenegraph.Behind) && l.target != nil && !l.target.Fixed && !t.Has(concept.Viewing):
			wants = false
		case l.is(scenegraph.Under) && l.target != nil && l.target.Fixed && l.target.heldBy(scenegraph.TargetWall):
			return true
		}
	}
	return wants || slices.ContainsFunc(t.backlinks, func(l *link) bool {
		a := l.subject
		return !l.wish && l.is(scenegraph.Above) && a.Fixed && (a.support == nil || a.heldBy(scenegraph.TargetWall) || a.Has(concept.Opening))
	})
}

// wallCosts prefer the walls that the hero picture shows to those that it cuts away.
var wallCosts = map[scene.Wall]float64{scene.BackWall: 0, scene.LeftWall: 0.15, scene.RightWall: 0.6, scene.FrontWall: 0.9}

// belonging returns how unusual a place in a room is for the judged thing.
func (j *judge) belonging(s spot, rect plan.Rect) float64 {
	t := j.t
	if !j.indoors() || j.floor.host != nil {
		return 0
	}
	// Each pass has its own liking for each part of the room, which is what makes passes differ.
	fancy := 0.25 + 0.06*float64(min(j.number, 10))
	cost := fancy * (1 + math.Sin(1.3*s.at.Dot(plan.Front(2*math.Pi*j.whim(t, 5)))+2*math.Pi*j.whim(t, 6)))
	switch {
	case s.wall != "" && t.Fixed:
		cost += 2 * wallCosts[s.wall]
	case s.wall != "":
		cost += wallCosts[s.wall] * min(2.5, 0.6+1.3*t.height())
	case j.backed:
		cost += 4
	case !t.Fixed && !t.Has(concept.Middle) && len(j.pulls) == 0:
		cost += 2 // it would be left in the middle of the floor
	}
	if j.opens(t) { // furniture will want the wall between a door and a window
		for _, b := range keep(j.bystanders, j.opens) {
			cost += 3 * max(0, 1-rect.Gap(b.Rect)/1.2)
		}
	} else if !t.Fixed && !t.kind.covering() {
		cost += j.pinching(rect)
	}
	return cost
}

// pinching returns the cost of leaving a gap to a wall that wastes floor but is too narrow to walk through.
func (j *judge) pinching(rect plan.Rect) float64 {
	room, cost := j.ground.region, 0.0
	for _, side := range [...]r2.Point{{X: 1}, {Y: 1}} {
		if gap := room.Reach(side) - math.Abs(rect.Center.Dot(side)) - rect.Reach(side); gap > 0.06 && gap < 0.3 {
			cost += 0.4
		}
	}
	return cost
}
