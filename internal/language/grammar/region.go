package grammar

import (
	"cmp"
	"slices"
	"strings"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/language/lexicon"
	"setpiece/internal/language/syntax"
	"setpiece/scenegraph"
)

// regionOwner returns what "the left", "the middle" or "the top" is a region of.
func (r *reader) regionOwner(w whereabouts, region scenegraph.RelationType, u use) referent {
	if u.kind == scenegraph.CenterAligned || u.kind == scenegraph.Corner {
		u.kind = scenegraph.On
	}
	whole := r.wholeOf(w.noun)
	atHost := len(u.host) > 0 && (u.kind != scenegraph.On || u.host[0].afloat() || u.subject.small() && u.host[0].bears())
	switch room := (referent{place: scenegraph.TargetRoom}); {
	case whole == nil && w.noun.Determiner == "a" && region == scenegraph.On: // on a flat surface
		return referent{}
	case whole == nil && region == scenegraph.Corner && w.means == string(scenegraph.On) && r.room == nil && u.subject.first().is(lexicon.Large): // of a street
		return referent{}
	case whole == nil && r.land != nil && !r.housed() && (region == scenegraph.Corner || w.kind() == scenegraph.Around) && !u.host.first().lies(): // a shed in the corner, stalls around the edge
		return referent{place: scenegraph.TargetGround}
	case whole != nil && whole.Pronoun == "it" && r.room != nil && region == scenegraph.CenterAligned && len(u.host) == 0 && !u.subject.small() && r.recent(isCovering) == nil:
		return room // a kitchen with an island at its heart
	case whole == nil && (w.noun.Head.Lemma == "end" || w.noun.Head.Lemma == "edge") && u.subject.small() && r.surfaceSince(r.firstFact).thing != nil:
		return referent{things: group{r.surfaceSince(r.firstFact)}}
	case (whole == nil || whole.Pronoun == "it") && otherSide(w.noun) && r.lastSided() != nil:
		return referent{things: group{r.lastSided().target}}
	case whole == nil && r.flanked(region) != nil:
		if f := r.lastSided(); f != nil && f.subject.copies() == f.target.copies() && u.subject.copies() == 1 && u.subject[0].copy == 0 && u.subject[0].facts == nil {
			u.subject[0].count = f.target.copies() // a fork to the left of each plate, and a knife to the right
		}
		return referent{things: r.flanked(region)}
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
		if surface := r.surfaceSince(r.firstFact); surface.thing != nil && u.subject.small() {
			return referent{things: group{surface}}
		}
		return room
	case w.noun.Head.Text == "background" || w.noun.Head.Text == "foreground":
		if i := slices.IndexFunc(r.things, func(t *thing) bool { return !u.subject.has(t) }); i >= 0 {
			return referent{things: group{{thing: r.things[i]}}}
		}
		return referent{}
	case r.room != nil && region != scenegraph.Near && !u.subject.small() && (w.means != lexicon.MeansTo || r.before().Noun.Is(lexicon.Place) || w.noun.Head.Text == "rear"):
		return room
	}
	found := r.refer(whole, u)
	r.mention(found.things, asTarget, (whole == nil || whole.Pronoun == "it") && beside(u.kind))
	return found
}

func isCovering(t *thing) bool { return t.is(lexicon.Covering) }

// flanked returns the bed of "a lamp to the left of the bed, and a chair to the right", or nil.
func (r *reader) flanked(side scenegraph.RelationType) group {
	if f := r.lastSided(); f != nil && (f.kind == scenegraph.Left && side == scenegraph.Right || f.kind == scenegraph.Right && side == scenegraph.Left) {
		return group{f.target}
	}
	return nil
}

// lastSided returns the latest fact that puts a thing to one side of another, if it is of this
// sentence or the one before.
func (r *reader) lastSided() *fact {
	for i := len(r.facts) - 1; i >= max(r.earlierFact, len(r.facts)-memory); i-- {
		if f := &r.facts[i]; f.target.thing != nil && (f.kind == scenegraph.Left || f.kind == scenegraph.Right || f.part == "side") {
			return f
		}
	}
	return nil
}

func otherSide(n *syntax.Noun) bool {
	return n.Head.Lemma == "side" && !n.Plural && (n.Determiner == "other" || n.Another || n.Side == "opposite")
}

// relateToRegion reads "to the left of", "in the corner of", "on each side of" and the like.
func (r *reader) relateToRegion(subjects group, w whereabouts, region scenegraph.RelationType) {
	part := sideOf(w.noun)
	if strings.Contains(w.text, "every side") {
		part = allSides
	}
	r.distribute(subjects, w, part)
	oneASide := len(subjects) == 2 && subjects.copies() == 2 && part == bothSides // a cup and a jug on either side
	for _, s := range subjects {
		if w.noun.Of == nil && w.noun.Owner == nil && part == bothSides && r.flanks(s) {
			continue // They flank the desk on the left and right.
		}
		if (w.noun.Determiner == "each" || (s.count == 1 || s.apiece == 1) && (w.noun.Both || w.noun.Plural && w.noun.Side == "opposite" && len(subjects) == 1)) && s.copy == 0 && !r.pronominal && !oneASide && (!s.vague || !w.found.things.first().lies()) && !s.is(lexicon.Drapery) {
			r.countPlaces(s, w, region, part)
		}
		if len(w.found.things) == 0 {
			r.relateToRegionOfPlace(s, w, region)
		} else {
			r.relateToRegionOfThing(s, w, region, part)
		}
	}
}

func (w *world) flanks(s ref) bool {
	return w.find(s, func(f fact) bool { return f.part == bothSides }) != nil
}

func (r *reader) relateToRegionOfThing(s ref, w whereabouts, region scenegraph.RelationType, part string) {
	n, t, on := w.noun, w.found.things[0], w.means == string(scenegraph.On)
	switch {
	case region == scenegraph.CenterAligned && w.found.things.plural():
		r.relateBetween(group{s}, w)
	case region == scenegraph.CenterAligned || region == scenegraph.Corner:
		fits := s.small() || t.is(lexicon.Covering) || s.is(lexicon.Being) && t.is(lexicon.Seat)
		if t.afloat() && region == scenegraph.CenterAligned {
			r.relate(s, scenegraph.In, "", w)
		} else if fits && t.bears() && w.kind() != scenegraph.Above && w.kind() != scenegraph.Under {
			r.relate(s, holding(t.thing, s.thing), w.found.part, w)
		}
		r.relate(s, region, "", w)
	case region == scenegraph.On && n.Head.Text == "top" && t.is(lexicon.Shelving):
		r.relate(s, region, cmp.Or(w.found.part, "top"), w)
	case region == scenegraph.On:
		r.relate(s, region, w.found.part, w)
	case n.Head.Text == "back" && on && t.is(lexicon.Opening): // That is the side which the room sees.
		r.relate(s, scenegraph.On, "", w)
	case n.Head.Text == "back" && on && t.is(lexicon.Being, lexicon.Seat, lexicon.Large), n.Head.Text == "head" && t.is(lexicon.Being):
		r.relate(s, scenegraph.On, n.Head.Text, w)
	case w.means == string(scenegraph.In) && t.is(lexicon.Container):
		r.relate(s, scenegraph.In, "", w)
	case r.upon(s, t, w) && region != scenegraph.Near:
		r.relate(s, scenegraph.On, strings.Replace(string(region), "behind", "back", 1), w)
	case region != scenegraph.Near:
		r.relate(s, region, "", w)
	case part == bothSides && r.pronominal && s.copies() == 4 && w.noun.Determiner == "each" && r.before().Noun != nil && r.before().Noun.Count == 1: // four chairs, one on each side
		r.relate(s, scenegraph.Around, "", w)
	case r.upon(s, t, w), on && n.Head.Lemma == "edge":
		r.relate(s, scenegraph.On, part, w)
	case part == "side" && otherSide(n):
		r.opposeSides(s, t, w)
	default:
		r.relate(s, scenegraph.Near, part, w)
	}
}

// upon reports whether a side or an end of t is one of its top. "On the left side of the desk" is
// on it for a lamp, and beside it for a chair; "to the left of the desk" is beside it for both.
func (r *reader) upon(s, t ref, w whereabouts) bool {
	n := w.noun
	switch {
	case (s.small() || s.is(lexicon.Being)) && t.is(lexicon.Seat) && n.Head.Lemma == "end" && n.Of == nil && n.Owner == nil: // a bed with a cat at one end
		return true
	case !s.small() || s.is(lexicon.Being) || t.small() || !t.is(lexicon.Surface, lexicon.Shelving) || r.onGround(s):
		return false
	case n.Head.Lemma == "foot" && s.concept() != nil && s.concept().Has(concept.Draped):
		return true
	case w.means == lexicon.MeansTo || w.means == lexicon.MeansBy || n.Head.Lemma == "base" || n.Head.Lemma == "foot":
		return false
	case t.is(lexicon.Seat) && (w.means != string(scenegraph.On) || sideOf(n) == bothSides || n.Of == nil && n.Owner == nil):
		return false
	case w.means == string(scenegraph.On) && n.Of == nil && n.Owner == nil && r.hostOf(group{s}).has(t.thing): // a table with a cup on the left
		return !s.is(lexicon.Plant)
	}
	return n.Head.Value(lexicon.Region) == string(scenegraph.Near) || lastWord(n.Name) == "side" || n.Head.Text == "back"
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
		return allSides
	case part == "side" && several:
		return bothSides
	}
	return part
}

// countPlaces counts out "a lamp in each corner" and "a chair at each end".
func (r *reader) countPlaces(s ref, w whereabouts, region scenegraph.RelationType, part string) {
	places := 2
	if region == scenegraph.Corner || part == allSides {
		places = 4
	}
	// "Two nightstands on each side" are two in all, as people write, but "two chairs" are four.
	switch {
	case s.vague:
		s.count, s.vague = places, false
	case r.find(s, func(f fact) bool { return !f.assumed && (f.part == part || f.kind == scenegraph.Around) && s.count > 1 }) != nil:
	case s.apiece > 0: // on both sides of each table
		s.count = times(s.count, places)
	case s.count != places || s.is(lexicon.Seat) && region != scenegraph.Corner && !strings.Contains(w.text, "either"):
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

func (r *reader) relateToRegionOfPlace(s ref, w whereabouts, region scenegraph.RelationType) {
	f := fact{subject: s, kind: region, place: scenegraph.TargetRoom}
	switch place := w.found.place; {
	case place == "" && !w.negated && len(r.things) == 1 && beside(region) && region != scenegraph.Near:
		r.sided = append(r.sided, fact{subject: s, kind: region, span: w.span})
		return
	case place == "" || w.negated:
		if place == "" && !w.negated && region != scenegraph.On && len(r.things) > 1 {
			r.fail(w)
		}
		return
	case place == scenegraph.TargetGround && r.land != nil && region == scenegraph.CenterAligned:
	case place == scenegraph.TargetGround && r.land != nil && (region == scenegraph.Corner || beside(region) && region != scenegraph.Near):
		f.kind, f.place, f.part = scenegraph.On, place, strings.Replace(string(region), "behind", "back", 1)
		if region == scenegraph.Corner {
			f.part = cmp.Or(sidesIn(w.noun.Side), anyCorner)
		}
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
	case s.is(lexicon.Opening) && beside(region) && region != scenegraph.Near: // a window on the left of the room
		f.kind, f.place, f.part = scenegraph.MountedOn, scenegraph.TargetWall, strings.Replace(string(region), "behind", "back", 1)
	case region == scenegraph.Corner:
		if r.enter(nil); s.vague && w.noun.Count > 1 {
			s.count, s.vague = w.noun.Count, false
		}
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
