package layout

import (
	"slices"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/relation"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/layout/internal/cost"
	"setpiece/scenegraph"
)

// A zone is space that a thing needs left free.
type zone struct {
	owner       *thing
	rect        plan.Rect
	bottom, top float64
	term        *cost.Term // of standing right in it
}

// The sizes of zones, in metres.
const (
	elbowRoom    = 0.6 // the floor that is comfortable on a thing's working side
	walkRound    = 0.4
	bodyHeight   = 1.3 // what is higher is in nobody's way
	swingMargin  = 0.1
	viewingDepth = 0.5 // before what is on a wall, with
	frameSide    = 0.08
	frameEnd     = 0.05
	// Shares: of a window's height that may be covered, and of the least depth of access that is kept.
	sillShare, accessShare = 0.3, 1.3
)

// zonesOf returns the space that a sketched or placed thing needs: to open, to be used, to be
// seen, and for what is still to come beside it.
func (p *pass) zonesOf(t *thing, zones []zone) []zone {
	add := func(rect plan.Rect, bottom, top float64, term *cost.Term) {
		zones = append(zones, zone{t, rect, bottom, top, term})
	}
	bottom, top := t.Box.Min.Z, t.Box.Max.Z
	for i, side := range t.Rect.Sides() {
		if t.reserve[i] > 0 && t.awaits() {
			add(t.Rect.Beyond(side, t.reserve[i]), bottom, top, cost.Reserved)
		}
	}
	if rect, bottom, top, ok := t.Sweep(); ok {
		add(rect, bottom, top, cost.Sweep)
	}
	switch floor := bottom - t.Clearance(); {
	case !p.Indoors() || t.host() != nil:
	case p.opens(t) && t.Has(concept.Passage):
		add(t.Swing().Grow(swingMargin), floor, top, cost.Swing)
	case p.opens(t):
		add(t.Swing(), bottom+sillShare*(top-bottom), top, cost.Daylight)
	case t.Fixed && t.heldBy(scenegraph.TargetWall):
		add(t.Rect.Beyond(t.Front, viewingDepth).Union(t.Rect.Grow(frameSide)), bottom-frameEnd, top+frameEnd, cost.Display)
	case t.Concept.Use == concept.FromFront:
		add(t.Rect.Beyond(t.Front, accessShare*measure.AccessDepth), floor, floor+bodyHeight, cost.Access)
		add(t.Rect.Beyond(t.Front, elbowRoom), floor, floor+bodyHeight, cost.Elbow)
	case t.Concept.Use == concept.FromSides:
		for _, side := range t.WorkingSides() {
			zone := t.Rect.Beyond(side, elbowRoom) // but for the last quarter, where something may stand at its head
			zone.Center, zone.Half.Y = zone.Center.Add(t.Front.Mul(zone.Half.Y/4)), 0.75*zone.Half.Y
			add(zone, floor, floor+bodyHeight, cost.Alongside)
		}
		add(t.Rect.Beyond(t.Front, elbowRoom), floor, floor+bodyHeight, cost.Alongside)
	case t.Concept.Use == concept.FromAny && !t.Has(concept.Wall|concept.Seat):
		add(t.Rect.Grow(walkRound), floor, floor+bodyHeight, cost.AllRound)
	}
	return zones
}

// awaits reports whether something is still to be placed beside a thing.
func (t *thing) awaits() bool {
	return slices.ContainsFunc(t.backlinks, func(l *link) bool { return l.Entry.Is(relation.Lateral) && !l.subject.Placed() && !l.subject.leftOut })
}

// findZones returns the zones of other things that the judged one should keep out of.
func (j *judge) findZones() []zone {
	var zones []zone
	for _, b := range j.bystanders {
		zones = j.zonesOf(b, zones)
	}
	return slices.DeleteFunc(zones, func(z zone) bool { return j.t.welcomeIn(z) })
}

// belongsAt reports whether t is welcome in any zone of b.
func (t *thing) belongsAt(b *thing) bool {
	return t.kind.Covering() || t.Has(concept.Drapery) || t.Serves(b.Item) || b.Serves(t.Item) || b.bears(t)
}

// welcomeIn reports whether t may stand in a zone: one that is only for comfort yields to what is meant to be by its owner.
func (t *thing) welcomeIn(z zone) bool {
	related := func(l *link) bool {
		if l.target == nil || l.target == z.owner {
			return l.target != nil
		}
		beside := l.target.findOf(relation.Lateral)
		return beside != nil && beside.target == z.owner
	}
	return t.belongsAt(z.owner) || z.term.Weight <= cost.Reserved.Weight && slices.ContainsFunc(t.links, related)
}

// intrusion returns from 0 to 1 how far a box stands in the zone.
func (z zone) intrusion(rect plan.Rect, bottom, top float64) float64 {
	const graze, atOnce = 0.005, 0.35 // metres that do not count, and the share that any more does
	if top <= z.bottom || bottom >= z.top {
		return 0
	}
	if gap := z.rect.Gap(rect); gap < -graze {
		return min(1, atOnce-gap/z.breadth())
	}
	return 0
}

func (z zone) breadth() float64 { return 2 * min(z.rect.Half.X, z.rect.Half.Y) }

// comfort returns the cost of a spot to the use of a scene: what it would be in the way of, what
// would be in its way, and whether it is where such a thing belongs in a room.
func (j *judge) comfort(s spot, rect plan.Rect) float64 {
	const lost = 1.5 // a zone is lost when the inverse of so much of it lies off its level
	t, sum := j.t, 0.0
	for _, z := range j.zones {
		sum += j.pay(z.term, z.intrusion(rect, s.z, s.z+t.height()), z.owner)
	}
	var own [8]zone
	for _, z := range j.zonesOf(t, own[:0]) {
		if lv := j.floor; lv.bounded() && !t.Fixed && (z.term != cost.Sweep || lv.host == nil) {
			sum += j.pay(z.term, min(1, lost*sticksOut(z.rect, lv.region)/min(elbowRoom, z.breadth())), nil)
		}
		for _, other := range j.zones {
			if other.term == cost.Swing && z.term == cost.Reserved { // what is to come could not stand there
				sum += j.pay(z.term, other.intrusion(z.rect, z.bottom, z.top), other.owner)
			}
		}
		for _, b := range j.bystanders {
			if in := z.intrusion(b.Rect, b.Box.Min.Z, b.Box.Max.Z); in > 0 && !b.welcomeIn(z) && !j.floor.restsOn(b) && !t.belongsAt(b) {
				sum += j.pay(z.term, in, b)
			}
		}
	}
	return sum + j.belonging(s, rect) + j.displacing()
}
