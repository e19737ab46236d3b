package layout

import (
	"slices"

	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/scenegraph"
)

// order returns the things as they are to be placed. A thing always follows what holds it up. Where
// relations do not run in a circle it also follows their targets, and soon, while there is room.
func (p *pass) order() []*thing {
	const waiting, entered, done = 0, 1, 2
	const longestRing = 6 // of relations that is looked for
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
				if !l.implied || l.target == nil || !l.target.needs(t, longestRing) {
					visit(l.target)
					visit(l.second)
				}
			}
			if t.host() != nil && t.Has(concept.Carrier) { // a place is laid for each seat
				for _, l := range list.Keep(t.host().backlinks, func(l *link) bool { return l.subject.Serves(t.host().Item) }) {
					visit(l.subject)
				}
			}
		}
		state[t], order = done, append(order, t)
	}
	followed := 0
	for _, t := range list.SortedBy(p.things, p.urgency) {
		for visit(t); followed < len(order); followed++ {
			if p.opens(order[followed]) || order[followed].kind.Pose != nil {
				continue // those go first, all together
			}
			for _, follower := range p.followers(order[followed]) {
				visit(follower)
			}
		}
	}
	return order
}

// followers returns what is to stand on the ground by a thing, the most urgent first.
func (p *pass) followers(t *thing) []*thing {
	const bulky = 0.5 // metres; what is smaller finds room later
	links := list.Keep(t.backlinks, func(l *link) bool {
		a := l.subject
		return a.host() == nil && !a.Fixed && !l.is(scenegraph.Far) && (!l.incidental() || a.unit() >= bulky)
	})
	var followers []*thing
	for _, l := range list.SortedBy(links, func(l *link) float64 {
		if l.implied {
			return p.urgency(l.subject) + 1
		}
		return p.urgency(l.subject)
	}) {
		followers = append(followers, l.subject)
	}
	return followers
}

// urgency sorts the things that no relation orders. Later passes shuffle those of a like size.
func (p *pass) urgency(t *thing) float64 {
	const (
		pinned = iota
		opening
		covering
		standing
		leaning
		carried
		held
		least, shuffle = 0.4, 1.2 // factors by which a size is misjudged
		fewPlaces      = 5        // and by which it counts for more when few places will do
	)
	size := t.width() * t.depth()
	if p.number > 0 {
		size *= least + shuffle*p.chance(t, chanceOfOrder)
	}
	tier := standing
	switch {
	case t.kind.Pose != nil:
		tier = pinned
	case p.opens(t):
		tier = opening
	case t.kind.Covering():
		tier = covering
	case t.Fixed:
		tier = held
	case t.host() != nil:
		tier = carried
	case t.find(scenegraph.LeaningOn) != nil:
		tier = leaning
	}
	choosy := func(l *link) bool {
		byOpening := l.target != nil && p.opens(l.target) && !l.is(scenegraph.Far)
		return !l.implied && (byOpening || l.is(scenegraph.Corner, scenegraph.CenterAligned))
	}
	if slices.ContainsFunc(t.links, choosy) {
		size *= fewPlaces
	}
	return float64(tier) + 1/(1+size)
}
