package layout

import (
	"slices"

	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/relation"
	"setpiece/scenegraph"
)

// chooseSides gives each thing that is only near another a side of it to try first, so that
// several do not want the same one.
func (p *pass) chooseSides() {
	for _, b := range p.things {
		order := []int{rightSide, leftSide, frontSide, backSide}
		if p.chance(b, chanceOfSide) < 0.5 {
			order[0], order[1] = order[1], order[0]
		}
		var taken [4]int
		for _, l := range b.backlinks {
			if side := slices.Index(directions, l.Type); side >= 0 {
				l.side = side
				taken[side]++
			}
		}
		for _, l := range list.Keep(b.backlinks, func(l *link) bool {
			return l.is(scenegraph.Near, scenegraph.Against, scenegraph.Around, scenegraph.Facing)
		}) {
			l.side = list.Cheapest(order, func(side int) float64 { return float64(taken[side]) })
			if l.subject.drawnUpTo(b) && (b.Concept.Use == concept.FromFront || !l.subject.Has(concept.Surrounds) && p.Indoors()) || l.watches() {
				l.side = frontSide
			}
			if !l.is(scenegraph.Facing) {
				taken[l.side]++
			}
		}
	}
}

// watches reports whether the subject of a link is told to face a target that is used from the front.
func (l *link) watches() bool {
	facing := l.subject.find(scenegraph.Facing)
	return facing != nil && !facing.implied && facing.target == l.target && l.target.Concept.Use == concept.FromFront
}

// reserveRoom finds the room that each thing must leave for those that will stand beside it.
func (p *pass) reserveRoom(order []*thing) {
	const pushBack, mostGap = 0.2, 1 // metres: behind a seat, and the most that is kept for a gap
	for _, b := range slices.Backward(order) {
		for _, l := range b.backlinks {
			a := l.subject
			if l.target != b || !l.takesRoom() {
				continue
			}
			for _, side := range l.likelySides() {
				extent := a.width()
				if side >= frontSide || a.Serves(b.Item) {
					extent = a.depth()
				}
				gap := l.gap(side == frontSide, p.Indoors())
				if a.Serves(b.Item) {
					gap = pushBack
				}
				b.reserve[side] = max(b.reserve[side], min(gap, mostGap)+extent+a.reserve[side])
			}
		}
	}
}

// takesRoom reports whether the subject of a link will need room beside its target, on the same surface.
func (l *link) takesRoom() bool {
	a, b := l.subject, l.target
	switch {
	case a.Fixed, a.kind.Covering(), !l.Entry.Is(relation.Lateral):
		return false
	case l.incidental() && len(l.Peers) == 1: // it can as well go elsewhere
		return false
	case a.host() != nil:
		return a.host() == b.host()
	}
	return b.host() == nil || !a.Has(concept.Floor)
}

// likelySides returns the sides of its target that the subject of a link, or its copies, will take.
func (l *link) likelySides() []int {
	a, b := l.subject, l.target
	switch many := len(l.Peers) > 1 && l.is(scenegraph.Near, scenegraph.Around); {
	case l.is(scenegraph.Between) && l.second != nil && l.second.kind.Index < b.kind.Index:
		return []int{leftSide}
	case l.is(scenegraph.Between):
		return []int{rightSide}
	case l.Entry.Is(relation.Opposite):
		return []int{frontSide}
	case many && (l.Where.Sides == concept.BothSides || b.Has(concept.Wall)) && !a.Serves(b.Item):
		return []int{rightSide, leftSide}
	case many && !b.Has(concept.Wall):
		return []int{rightSide, leftSide, frontSide, backSide}
	}
	return []int{l.side}
}
