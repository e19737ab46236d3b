package grammar

import (
	"slices"
	"strings"

	"setpiece/internal/knowledge/concept"
	places "setpiece/internal/knowledge/place"
	"setpiece/internal/language/lexicon"
	"setpiece/internal/language/syntax"
	"setpiece/scenegraph"
)

// scenery reads a noun that names the room, one of its surfaces, or a setting outdoors.
func (r *reader) scenery(n *syntax.Noun, u use) (referent, bool) {
	place := r.surfaceOf(n)
	if found, ok := r.inside(n, u); ok {
		return found, true
	}
	if found, ok := r.outside(n, u); ok {
		return found, true
	}
	var spaces []*space
	if topic, at := r.topic, r.at; place != "" {
		if spaces = r.turnToOwner(n); r.at > at {
			defer r.turnTo(topic...)
		}
	}
	switch {
	case n.Is(lexicon.Portion, lexicon.Group) && n.Of != nil, n.Toy && n.Is(lexicon.Room) && !strings.HasPrefix(placeName(n), n.Words[0]):
		return referent{}, false
	case n.Is(lexicon.About) && n.Definite() && r.about(n) != nil:
		return referent{things: group{{thing: r.about(n)}}}, true
	case n.Is(lexicon.Room) && r.room == nil && (r.land != nil && (r.tensed || len(r.subjects) > 0) || u.subject.first().is(lexicon.Building) && !u.target && outbuilding(n) != nil):
		return r.building(n, u), true
	case n.Is(lexicon.Room) && r.room == nil && (n.Determiner == "a" && beside(u.kind) || n.Has("outdoor")): // A bench in front of a shop is not in it.
		r.leave(unmade["site"], n.Span)
		r.outdoors = true
		return referent{place: scenegraph.TargetGround}, true
	case (n.Is(lexicon.Building, lexicon.Dwelling) || outbuilding(n) != nil) && !n.Is(lexicon.Nook, lexicon.Room) && r.housed() && r.before().Noun.Is(lexicon.Room) && u.kind == scenegraph.In && len(u.subject) == 0 && !n.Definite(): // a kitchen in a farmhouse
		if !r.retype(n) {
			r.describeRoom(n.AsQualities())
		}
		return referent{place: scenegraph.TargetRoom}, true
	case n.Is(lexicon.Room) && r.housed() && !n.Definite() && !u.target && lexicon.Lookup(lastWord(n.Name)).Is(lexicon.Zone) && r.room.Type != anyRoom && !places.Serves(r.room.Type, n.Name) && !r.before().Word.Manner(): // a lounge with a dining area
		if why := r.zone(n); why != (reason{}) {
			r.leave(why, n.Span)
		}
		return referent{}, true
	case n.Is(lexicon.Room), r.entersBuilding(n, u), r.namesPlace(n, u), n.Is(lexicon.Setting) && n.Has("indoor") && r.room == nil,
		len(r.things) == 0 && n.Is(lexicon.Abstract, lexicon.Region) && n.Of == nil && roomType(n) != anyRoom && !n.Has("outdoor"): // basement storage
		r.enter(n)
		return referent{place: scenegraph.TargetRoom}, true
	case place == scenegraph.TargetRoom: // An "area" is the room only if nothing else is.
		if r.housed() && n.Is(lexicon.Zone) && len(n.Words) > 1 && !n.Definite() && !u.target {
			r.passOver(n)
			return referent{}, true
		}
		if r.pave(n); r.land == nil && (len(r.things) == 0 && r.ground == "" && !n.Has("outdoor") || roomType(n) != anyRoom) {
			r.enter(n)
		} else if len(n.Words) > 1 {
			r.passOver(n)
			return referent{}, true
		}
	case place == scenegraph.TargetWall && r.outdoors && r.room == nil:
		wall := r.recall(n, use{target: true})
		if wall == nil {
			return r.introduce(n), true
		}
		return referent{things: wall}, true
	case place == scenegraph.TargetGround && r.whole != nil && (n.Count > 1 || n.Ordinal > 1):
		r.leave(storeyed, n.Span)
	case place == scenegraph.TargetGround:
		r.finish(place, n, true)
		if n.Measures != nil && !r.measureRoom(n.Measures) {
			r.leave(unmeasured, n.Span)
		}
	case place != "":
		r.enter(nil)
		r.finish(place, n, n.Plural || n.Is(lexicon.Facing))
		if place == scenegraph.TargetCeiling && len(n.Measures) == 1 && len(n.Measures[0].Metres) == 1 {
			r.room.Height = n.Measures[0].Metres[0]
		}
	case n.Is(lexicon.Setting):
		r.settle(n, u)
		place = scenegraph.TargetGround
	}
	return referent{place: place, spaces: spaces}, place != ""
}

// outbuilding returns what a room is when it is seen from outside, or nil: a shop, a garage.
func outbuilding(n *syntax.Noun) *concept.Concept {
	if c := concept.Exact(n.Head.Lemma); c != nil && c.Has(concept.Large) {
		return c
	}
	return nil
}

// building reads a room that is named on land.
func (r *reader) building(n *syntax.Noun, u use) referent {
	if outbuilding(n) == nil {
		r.leave(bothSidesOfADoor, n.Span)
		return referent{place: scenegraph.TargetGround}
	}
	if known := r.recall(n, u); known != nil {
		return referent{things: known}
	}
	return r.introduce(n)
}

// settle reads a setting outdoors that is no site, of which only the ground can be made.
func (r *reader) settle(n *syntax.Noun, u use) {
	own := scenegraph.Ground(n.Head.Value(lexicon.Setting))
	if t := r.terrainOf(n); t.name != "" && r.housed() {
		r.leave(bothSidesOfADoor, n.Span)
		return
	}
	paves := r.room == nil && (!beside(u.kind) && r.land == nil || own != scenegraph.GroundWater) // What is by the water is not afloat.
	if paves = paves && (r.land == nil || !n.Is(lexicon.Unmade)); !paves && r.land != nil && !n.Is(lexicon.Unmade) && n.Determiner != "a" {
		return
	}
	shown := paves && (r.ground == "" || r.ground == own)
	if r.outdoors = r.outdoors || r.room == nil; paves {
		r.pave(n)
	}
	if !r.askedFor(n) && (!shown || n.Measures != nil) {
		r.leave(unmade["site"], n.Span)
	}
}

// entersBuilding reports whether n, which may be an object, is the room: "inside a barn", "a bar".
func (r *reader) entersBuilding(n *syntax.Noun, u use) bool {
	if !n.Is(lexicon.Building) || n.Toy || n.Plural || r.outdoors || n.Has("outdoor") || r.room != nil && r.room.Type != n.Name {
		return false
	}
	next := r.sentence.At(r.at)
	furnished := next.Means() == lexicon.MeansHave && next.Noun.Is(lexicon.Furniture) && n.Is(lexicon.Large)
	known, _ := places.Find(n.Name)
	furnished = furnished || next.Means() == lexicon.MeansHave && next.Noun != nil && known != nil && !known.Generic && r.peopled(n, next.Noun)
	alone := len(r.things) == 0 && !u.target && (furnished || n.Is(lexicon.Nook) && r.onlyNames(n) || n.Head.Concept() == nil && n.Name == n.Head.Lemma)
	return r.room != nil || alone || n.Has("indoor") || u.kind == scenegraph.In && r.likeliest(n) == nil && (n.Is(lexicon.Large) || !u.subject.small())
}

// onlyNames reports whether n is all that the sentence says. With a sky, a building is seen from outside: "a barn at sunset".
func (r *reader) onlyNames(n *syntax.Noun) bool {
	light := r.directions.Light.Light
	return len(r.sentence) == 1 && (light.Time == "" && light.Weather == "" || !n.Is(lexicon.Large))
}

// peopled reports whether a building that has n must be a room: a stable with horses, or a bar with more than its stools.
func (r *reader) peopled(building, n *syntax.Noun) bool {
	if building.Is(lexicon.Nook) {
		return slices.ContainsFunc(r.sentence[r.at:], func(p syntax.Phrase) bool {
			return p.Noun.Is(lexicon.Furniture, lexicon.Large, lexicon.Place) && !p.Noun.Is(lexicon.Seat)
		})
	}
	return n.Is(lexicon.Being) && !r.placesItself(r.at+1) && !slices.ContainsFunc(r.sentence[r.at:], func(p syntax.Phrase) bool { return p.Noun.Is(lexicon.Setting) })
}

// namesPlace reports whether n opens the text with a place whose contents are known, where its words
// might be read otherwise: "a subway platform", "an indoor pool", "a sauna". A small thing or a building stays one.
func (r *reader) namesPlace(n *syntax.Noun, u use) bool {
	thing, next := n.Head.Concept(), r.sentence.At(r.at)
	alone := r.room == nil && !r.outdoors && !n.Toy && !n.Has("outdoor") && (len(r.things) == 0 && !u.target || u.kind == scenegraph.In && thing == nil)
	alone = alone && (!n.Is(lexicon.Building) || !slices.ContainsFunc(r.sentence, func(p syntax.Phrase) bool { return p.Noun.Is(lexicon.Setting) }))
	length := len(stems(strings.Join(n.Words, " ")))
	if !alone || thing != nil && length == 1 && !thing.Has(concept.Furniture|concept.Floor) || (thing != nil || len(n.Words) == 1) && next.Kind != syntax.Nothing && next.Means() != lexicon.MeansHave {
		return false
	}
	name := placeName(n)
	whole := thing != nil && (!strings.Contains(name, " ") || concept.Exact(name) != nil) // the name is also that of a thing
	return name != "" && (!whole || n.Has("indoor") || (thing.Has(concept.Furniture|concept.Floor) || strings.Contains(name, " ")) && r.onlyNames(n) && length == len(strings.Fields(name)))
}

// placeName returns the last words of n if they name a place of its own kind, or nothing.
func placeName(n *syntax.Noun) string {
	words := concept.Words(strings.Join(n.Words, " "))
	p, rest := places.Find(strings.Join(words, " "))
	if p == nil || p.Generic || !slices.Equal(rest, words[:len(rest)]) {
		return ""
	}
	return strings.Join(words[len(rest):], " ")
}

// namesNook reports whether n, which opens the text, is the room by what it is said to have: "a
// corner workstation includes a desk".
func (r *reader) namesNook(n *syntax.Noun) bool {
	next := r.sentence.At(r.at)
	if next.Kind == syntax.Verbal {
		next.Noun = r.sentence.At(r.at + 1).Noun
	}
	furnished := (next.Means() == lexicon.MeansHave || next.Word.Is(lexicon.Inverse) && next.Means() == string(scenegraph.In)) && next.Noun.Is(lexicon.Furniture)
	if next.Kind == syntax.Prepositional { // A bar with stools is no room.
		furnished = furnished && !next.Noun.Is(lexicon.Seat)
	}
	return len(r.things) == 0 && r.room == nil && n.Is(lexicon.Nook) && furnished
}

// setOutdoors reports whether the sentence is set outdoors, which makes a wall in it an object.
func (r *reader) setOutdoors() bool {
	setting := func(p syntax.Phrase) bool {
		return p.Kind == syntax.Prepositional && p.Noun.Is(lexicon.Setting) && !p.Noun.Is(lexicon.Stuff) && supporting(whereaboutsOf(p).kind())
	}
	return slices.ContainsFunc(r.sentence, setting) && !slices.ContainsFunc(r.sentence, func(p syntax.Phrase) bool { return p.Noun.Is(lexicon.Room) })
}

// about returns the furniture that "the setup" or "the seating area" stands for, or nil.
func (r *reader) about(n *syntax.Noun) *thing {
	seat := n.Head.Value(lexicon.About) == "seat"
	return r.recent(func(t *thing) bool {
		return t.is(lexicon.Furniture) && t.is(lexicon.Surface, lexicon.Seat) && t.is(lexicon.Seat) == seat
	})
}
