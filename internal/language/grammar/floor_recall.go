package grammar

import (
	"slices"
	"strings"

	"setpiece/internal/base/list"
	places "setpiece/internal/knowledge/place"
	"setpiece/internal/language/lexicon"
	"setpiece/internal/language/syntax"
	"setpiece/scenegraph"
)

// recallSpaces returns the spaces that n speaks of again, or nil.
func (r *reader) recallSpaces(n *syntax.Noun) []*space {
	wanted := spaceType(n)
	all := slices.DeleteFunc(slices.Clone(r.spaces), func(s *space) bool {
		unnamed := s.counted && s.Type == lastWord(s.Type) && places.Serves(wanted, s.Type) // one of those counted may be the kids' room
		return wanted != anyRoom && !places.Serves(s.Type, wanted) && !unnamed
	})
	own := slices.DeleteFunc(slices.Clone(all), func(s *space) bool { return s.Type != wanted })
	counted := len(all) > 0 && all[0].counted // by "a two-bedroom flat", which has no more
	switch last := len(all) - 1; {
	case last < 0 || n.Another || !n.Definite() && !counted && (!isBare(n) && n.Count != 1 || last == 0 && n.Count == 1):
		return nil
	case n.Plural || n.Determiner == "each":
		return all
	case n.Ordinal > len(all):
		return nil
	case n.Ordinal > 0:
		return all[n.Ordinal-1 : n.Ordinal]
	case len(own) > 0 && wanted != lastWord(wanted):
		return own[:1]
	case n.Ordinal < 0 || n.Determiner == "other" || n.Size == string(scenegraph.Small):
		return all[last:]
	case wanted != all[last].Type && wanted != anyRoom && counted && slices.ContainsFunc(all, func(s *space) bool { return s.Type == lastWord(s.Type) }): // Each that is told apart is the next: the master bedroom, the guest bedroom.
		next := all[max(0, slices.IndexFunc(all, func(s *space) bool { return s.Type == lastWord(s.Type) }))]
		r.turnTo(next)
		next.Type = wanted
		return []*space{next}
	case wanted != lastWord(wanted) && !places.Serves(wanted, all[0].Type) && !n.Definite():
		return nil
	}
	return all[:1]
}

// otherSpace reads "the other" after one of several like rooms, or "one" after them all, and reports whether n is that.
func (r *reader) otherSpace(n *syntax.Noun, u use) bool {
	if r.whole == nil || r.named == nil || n.Pronoun != "one" || n.Count > 1 || n.Plural || n.Color != "" || u.target && u.kind != scenegraph.In {
		return false
	}
	alike := list.Keep(r.spaces, func(s *space) bool { return s.Type == r.named.Type })
	next := 0
	if n.Ordinal > 0 {
		next = n.Ordinal - 1
	} else if n.Determiner == "other" || n.Size == string(scenegraph.Small) {
		next = slices.Index(alike, r.named) + 1
	}
	if several := r.recent(func(t *thing) bool { return t.count > 1 && t.singled > 0 }); len(alike) < 2 || next >= len(alike) || several != nil || next == 0 && len(r.things) > 0 {
		return false
	}
	r.named = alike[next]
	r.turnTo(r.named)
	return true
}

// convert reads "one of them used as an office". A lone room that only "doubles as" one is both.
func (r *reader) convert(n *syntax.Noun) {
	switch {
	case r.whole == nil && strings.HasPrefix(r.before().Word.Text, "doubl"):
		r.room.Type += " and " + spaceType(n)
	case len(r.topic) > 1 || r.topic[0] == r.whole:
		r.leave(unread, r.here())
	default:
		r.room.Type = r.homely(spaceType(n))
		r.describeRoom(n)
	}
}

// turnToOwner makes the room that a wall or a floor is said to be of the one that is described.
func (r *reader) turnToOwner(n *syntax.Noun) []*space {
	owner := r.wholeOf(n)
	if next := r.sentence.At(r.at); r.whole != nil && next.Means() == string(scenegraph.In) && next.Noun.Is(lexicon.Room) { // carpet in the bedrooms
		owner, r.at = next.Noun, r.at+1
	}
	if r.whole == nil || !owner.Is(lexicon.Room) {
		return nil
	}
	found, _ := r.inside(owner, use{target: true, kind: scenegraph.In})
	if found.spaces != nil {
		r.turnTo(found.spaces...)
	}
	return found.spaces
}

// house puts things in the spaces that they were placed by.
func (r *reader) house(subjects group, w *whereabouts) {
	if w.found == nil || w.found.spaces == nil || w.negated {
		return
	}
	for _, s := range subjects {
		if w.region() == "" && !w.anchor().Is(lexicon.Place) && (beside(w.kind()) && w.means != lexicon.MeansAlong && w.kind() != scenegraph.Around || w.kind() == scenegraph.Between) {
			r.leave(unplaced, w.span)
		} else if s.spaces, s.told = w.found.spaces, true; s.copy > 0 && s.count > 1 {
			s.told = false
			own := r.split(s.thing, 1)
			own.spaces, own.told = w.found.spaces, true
		}
	}
}
