package layout

import (
	"slices"

	"setpiece/internal/measure"
	"setpiece/scenegraph"
)

// order returns the things as they are to be placed. A thing always follows what holds it up. Where
// relations do not run in a circle it also follows their targets, and soon, while there is room.
func (p *pass) order() []*thing {
	const waiting, entered, done = 0, 1, 2
	state := make(map[*thing]int, len(p.things))
	var order []*thing
	// blocked reports whether t must wait for a thing that is itself waiting for t.
	blocked := func(t *thing) bool {
		for t != nil && state[t] == waiting {
			t = t.base()
		}
		return t != nil && state[t] == entered
	}
	var visit func(t *thing)
	visit = func(t *thing) {
		if t == nil || state[t] != waiting || blocked(t) {
			return
		}
		state[t] = entered
		if t.kind.Pose == nil {
			visit(t.base())
			visit(t.previous)
			for _, l := range t.links {
				if !l.wish || l.target == nil || !l.target.needs(t, 6) {
					visit(l.target)
					visit(l.second)
				}
			}
			if t.host() != nil && t.Habit.Carrier { // a place is laid for each chair
				for _, l := range keep(t.host().backlinks, func(l *link) bool { return l.subject.Serves(t.host().Item) }) {
					visit(l.subject)
				}
			}
		}
		state[t], order = done, append(order, t)
	}
	followed := 0
	for _, t := range sortedBy(p.things, p.urgency) {
		for visit(t); followed < len(order); followed++ {
			if p.opens(order[followed]) || order[followed].kind.Pose != nil {
				continue // those go first, all together
			}
			followers := keep(order[followed].backlinks, func(l *link) bool {
				incidental := l.wish && l.is(scenegraph.Near) && l.subject.unit() < 0.5 && l.Where.Sides == "" && !l.subject.Serves(l.Target)
				return l.subject.host() == nil && !l.subject.Fixed && !l.is(scenegraph.Far) && !incidental
			})
			for _, l := range sortedBy(followers, func(l *link) float64 {
				if l.wish {
					return p.urgency(l.subject) + 1
				}
				return p.urgency(l.subject)
			}) {
				visit(l.subject)
			}
		}
	}
	return order
}

// base returns the thing that must have its place before this one can have any, or nil.
func (t *thing) base() *thing {
	if t.support == nil || t.kind.Pose != nil {
		return nil
	}
	return t.support.target
}

// needs reports whether a short chain of stated relations leads from t to other.
func (t *thing) needs(other *thing, depth int) bool {
	return t == other || depth > 0 && slices.ContainsFunc(t.links, func(l *link) bool {
		return (!l.wish || l == t.support) && l.target != nil && l.target.needs(other, depth-1)
	})
}

// urgency sorts the things that no relation orders. Later passes shuffle those of a like size.
func (p *pass) urgency(t *thing) float64 {
	size := t.width() * t.depth()
	if p.number > 0 {
		size *= 0.4 + 1.2*p.whim(t, 0)
	}
	tier := 3.0
	switch {
	case t.kind.Pose != nil:
		tier = 0
	case p.opens(t):
		tier = 1
	case t.kind.covering():
		tier = 2
	case t.Fixed:
		tier = 6
	case t.host() != nil:
		tier = 5
	case t.find(scenegraph.LeaningOn) != nil:
		tier = 4
	}
	choosy := func(l *link) bool {
		return !l.wish && (l.is(scenegraph.Corner, scenegraph.CenterAligned) || l.target != nil && p.opens(l.target) && !l.is(scenegraph.Far))
	}
	if slices.ContainsFunc(t.links, choosy) {
		size *= 5 // few places will do for it
	}
	return tier + 1/(1+size)
}

func items(things []*thing) []*measure.Item {
	all := make([]*measure.Item, len(things))
	for i, t := range things {
		all[i] = t.Item
	}
	return all
}
