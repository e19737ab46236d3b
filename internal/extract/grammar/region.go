package grammar

import (
	"cmp"
	"slices"
	"strings"

	"setpiece/internal/extract/lexicon"
	"setpiece/internal/extract/syntax"
	"setpiece/scenegraph"
)

// regionOwner returns what "the left", "the middle" or "the top" is a region of.
func (r *reader) regionOwner(w whereabouts, region scenegraph.Type, u use) referent {
	u.kind = region
	if region == scenegraph.CenterAligned || region == scenegraph.Corner {
		u.kind = scenegraph.On
	}
	whole := r.wholeOf(w.noun)
	atHost := len(u.host) > 0 && (u.kind != scenegraph.On || u.subject.small() && u.host[0].bears())
	switch room := (referent{place: scenegraph.TargetRoom}); {
	case whole != nil || atHost || region == scenegraph.On || region == scenegraph.In:
	case region == scenegraph.Corner:
		r.enter(nil)
		return room
	case region == scenegraph.CenterAligned:
		if f := r.find(u.subject.first(), fact.supports); f != nil && f.target.thing != nil {
			return referent{things: group{f.target}}
		}
		if len(r.stage) > 0 && u.subject.small() {
			return referent{things: r.stage}
		}
		return room
	case w.noun.Head.Text == "background" || w.noun.Head.Text == "foreground":
		return referent{}
	case r.room != nil && region != scenegraph.Near && w.means != lexicon.MeansTo && !u.subject.small():
		return room
	}
	found := r.refer(whole, u)
	r.mention(found.things, false, whole != nil && whole.Pronoun == "it")
	return found
}

// relateToRegion reads "to the left of", "in the corner of", "on each side of" and the like.
func (r *reader) relateToRegion(subjects group, w whereabouts, region scenegraph.Type) {
	n, part := w.noun, sideOf(w.noun)
	r.distribute(subjects, w, part)
	for _, s := range subjects {
		if n.Determiner == "each" && s.copy == 0 && !r.pronominal {
			r.multiply(s, region, part)
		}
		t := w.found.things.first()
		if t.thing == nil {
			r.relateToRegionOfPlace(s, w, region)
			continue
		}
		// "On the left side of the desk" is on it for a lamp, and beside it for a chair.
		upon := s.small() && !s.is(lexicon.Being) && t.is(lexicon.Surface, lexicon.Shelving) && (!t.is(lexicon.Seat) || w.means == string(scenegraph.On) && part != bothSides) && !t.small()
		switch {
		case region == scenegraph.CenterAligned && w.found.things.copies() > 1:
			r.relateBetween(group{s}, w)
		case region == scenegraph.CenterAligned || region == scenegraph.Corner:
			if t.bears() && (s.small() || t.is(lexicon.Covering)) || s.is(lexicon.Being) && t.is(lexicon.Seat) {
				r.relate(s, holding(t.thing, s.thing), w.found.part, w)
			}
			r.relate(s, region, "", w)
		case region == scenegraph.On:
			if n.Head.Text == "top" && t.is(lexicon.Shelving) {
				part = "top"
			}
			r.relate(s, region, cmp.Or(w.found.part, strings.TrimSuffix(part, "surface")), w)
		case n.Head.Text == "back" && w.means == string(scenegraph.On) && t.is(lexicon.Being, lexicon.Seat, lexicon.Large), n.Head.Text == "head" && t.is(lexicon.Being):
			r.relate(s, scenegraph.On, n.Head.Text, w)
		case w.means == string(scenegraph.In) && t.is(lexicon.Container):
			r.relate(s, scenegraph.In, "", w)
		case region != scenegraph.Near && upon && w.means != lexicon.MeansTo && n.Name != lexicon.Lookup(string(region)).Text && strings.Contains(strings.Join(n.Words, " "), " "):
			r.relate(s, scenegraph.On, strings.Replace(string(region), "behind", "back", 1), w)
		case region != scenegraph.Near:
			r.relate(s, region, "", w)
		case w.means == string(scenegraph.On) && n.Head.Lemma == "edge", upon && w.means != lexicon.MeansTo && w.means != lexicon.MeansBy && n.Head.Lemma != "base" && n.Head.Lemma != "foot":
			r.relate(s, scenegraph.On, part, w)
		case w.kind() == scenegraph.Against || w.kind() == scenegraph.Above || w.kind() == scenegraph.Under || w.kind() == scenegraph.Around:
			r.relate(s, w.kind(), "", w)
		case part == "side" && (n.Determiner == "other" || n.Side == "opposite"):
			r.opposeSides(s, t, w)
		default:
			r.relate(s, scenegraph.Near, part, w)
		}
	}
}

// sideOf returns the part of a target that a region names.
func sideOf(n *syntax.Noun) string {
	if n.Head.Value(lexicon.Region) != string(scenegraph.Near) {
		return ""
	}
	part, several := n.Head.Lemma, n.Plural || n.Determiner == "each"
	switch {
	case n.Has("long") || n.Has("longer"):
		return "long side"
	case n.Has("short") || n.Has("shorter"):
		return "short side"
	case part == "side" && several && (n.Count > 2 || n.Count == 0 && n.Determiner == "the" && n.Head.Plural && n.Side == "" && n.Owner == nil && n.Of == nil):
		return "all sides"
	case part == "side" && several:
		return bothSides
	}
	return part
}

// multiply counts out "a lamp in each corner" and "a chair at each end".
func (r *reader) multiply(s ref, region scenegraph.Type, part string) {
	places := 2
	if region == scenegraph.Corner {
		places = 4
	}
	// "Two nightstands on each side" are two in all, as people write, but "two chairs" are four.
	switch {
	case s.vague:
		s.count, s.vague = places, false
	case r.find(s, func(f fact) bool { return !f.assumed && (f.part == part || f.kind == scenegraph.Around) && s.count > 1 }) != nil:
	case s.count != places || s.is(lexicon.Seat) && region != scenegraph.Corner:
		s.count = times(s.count, places)
	}
}

// opposeSides puts s on the other side of t from whatever was put on "one side" of it.
func (r *reader) opposeSides(s, t ref, w whereabouts) {
	for i := len(r.facts) - 1; i >= max(0, len(r.facts)-memory); i-- {
		if f := &r.facts[i]; f.target.thing == t.thing && f.subject != s && (f.part == "side" || f.kind == scenegraph.Left || f.kind == scenegraph.Right) {
			if f.kind == scenegraph.Right {
				r.relate(s, scenegraph.Left, "", w)
				return
			}
			f.kind, f.part = scenegraph.Left, ""
			r.relate(s, scenegraph.Right, "", w)
			return
		}
	}
	r.relate(s, scenegraph.Near, "", w)
}

func (r *reader) relateToRegionOfPlace(s ref, w whereabouts, region scenegraph.Type) {
	f := fact{subject: s, kind: region, place: scenegraph.TargetRoom}
	switch place := w.found.place; {
	case place == "" || w.negated:
		r.skip(w.text)
		return
	case place == scenegraph.TargetGround && r.room == nil:
		return
	case place == scenegraph.TargetWall && region != scenegraph.Corner, place == scenegraph.TargetCeiling:
		whole := w
		whole.noun = w.anchor()
		if r.relateToPlace(s, scenegraph.On, whole); region != scenegraph.CenterAligned {
			return
		}
		if place == scenegraph.TargetWall {
			f.place, f.part = place, r.wallOf(s, whole.noun).part
		}
	case region == scenegraph.Corner:
		r.enter(nil)
		f.part = strings.Join(slices.DeleteFunc(strings.Fields(w.noun.Side), isComparison), " ")
		if w.noun.Side == "opposite" {
			r.state(fact{subject: s, kind: scenegraph.Far, target: r.lastAt(s, func(f fact) bool { return f.kind == scenegraph.Corner })})
		}
	case region == scenegraph.Near && (w.noun.Side == "opposite" || w.noun.Determiner == "other"):
		f = fact{subject: s, kind: scenegraph.Across, target: r.antecedent(&syntax.Noun{}, use{target: true, kind: scenegraph.Across, subject: group{s}}).first()}
	case region == scenegraph.Near:
		f.place = scenegraph.TargetWall
	case region == scenegraph.On || region == scenegraph.In || region == scenegraph.Under:
		return
	}
	r.state(f)
}

func isComparison(side string) bool { return side == "opposite" || side == "other" || side == "same" }

// relateToPlace states a relation to the wall, the ceiling, the floor or the room.
func (r *reader) relateToPlace(s ref, kind scenegraph.Type, w whereabouts) {
	f := fact{subject: s, kind: kind, place: w.found.place, distance: w.distance}
	manner := r.manner.Value(lexicon.Verb)
	switch w.found.place {
	case scenegraph.TargetGround:
		if kind != scenegraph.On && w.means != lexicon.MeansAlong && (kind != scenegraph.Above || w.distance == nil) || !w.anchor().Is(lexicon.Place) {
			return
		}
		if kind != scenegraph.Above {
			f.kind = scenegraph.On
		}
	case scenegraph.TargetCeiling:
		if kind == scenegraph.Facing || kind == scenegraph.Far || kind == scenegraph.Under && manner != lexicon.MeansHang || s.is(lexicon.Furniture) && manner != lexicon.MeansHang && manner != lexicon.MeansMount {
			return
		}
		f.kind = scenegraph.HangingFrom
	case scenegraph.TargetRoom:
		switch {
		case manner == lexicon.MeansCentre || kind == scenegraph.CenterAligned:
			f.kind = scenegraph.CenterAligned
		case kind == scenegraph.Around || w.means == lexicon.MeansAlong:
			s.Arrangement = cmp.Or(s.Arrangement, string(scenegraph.Scattered))
			return
		case kind != scenegraph.Facing:
			return
		}
	case scenegraph.TargetWall:
		side := r.wallOf(s, w.anchor())
		if f.kind, f.part, f.second = r.suitWall(s, kind, w), side.part, side.second; manner == lexicon.MeansCentre {
			r.state(fact{subject: s, kind: scenegraph.CenterAligned, place: f.place, part: f.part, second: f.second})
		}
		if w.anchor().Determiner == "each" && s.count == 1 {
			s.count = 4
		}
	}
	if f.kind != "" {
		r.state(f)
	}
}

func (r *reader) suitWall(s ref, kind scenegraph.Type, w whereabouts) scenegraph.Type {
	manner := r.manner.Value(lexicon.Verb)
	fixed := manner == lexicon.MeansHang || manner == lexicon.MeansMount || s.FixedTo != ""
	switch {
	case w.distance != nil && !fixed:
		return scenegraph.Near
	case kind == scenegraph.Facing || kind == scenegraph.Far || kind == scenegraph.Across:
		return kind
	case manner == lexicon.MeansLean && (!s.is(lexicon.Furniture) || s.is(lexicon.Upright) && !s.is(lexicon.Seat)):
		return scenegraph.LeaningOn
	case fixed, s.is(lexicon.Opening), kind == scenegraph.On && (!s.is(lexicon.Furniture, lexicon.Large) || s.is(lexicon.Shelving) || lastWord(s.name) == "cabinet" && manner != lexicon.MeansBe),
		s.is(lexicon.Picture) && kind != scenegraph.Against:
		return scenegraph.MountedOn
	case kind == scenegraph.Near && w.means != lexicon.MeansAlong && w.means != lexicon.MeansAt, kind == "" && w.means == lexicon.MeansTo:
		return scenegraph.Near
	case kind == "":
		return ""
	}
	return scenegraph.Against
}

// wallOf returns, as a fact's part and second, which wall n names.
func (r *reader) wallOf(s ref, n *syntax.Noun) (f fact) {
	if f.part = n.Side; f.part == "" && (n.Another || n.Determiner == "other") {
		f.part = "other"
	}
	if f.part == "" && n.Determiner == "this" {
		f.part = "same"
	}
	if !isComparison(f.part) {
		f.part, _, _ = strings.Cut(f.part, " ")
		return f
	}
	f.second = r.lastAt(s, func(f fact) bool { return f.place == scenegraph.TargetWall && f.kind != scenegraph.Facing })
	if f.second.thing == nil { // Opposite to what was last spoken of, then.
		f.second.thing = r.recent(func(t *thing) bool { return t != s.thing && t.is(lexicon.Furniture, lexicon.Opening) && t.count == 1 })
		if f.second.thing == nil || r.find(f.second, func(f fact) bool { return f.kind == scenegraph.CenterAligned }) != nil {
			return fact{}
		}
	}
	return f
}

// lastAt returns the subject of the last fact that passes a test and is not about s.
func (w *world) lastAt(s ref, test func(fact) bool) ref {
	for _, f := range slices.Backward(w.facts) {
		if f.subject != s && test(f) {
			return f.subject
		}
	}
	return ref{}
}
