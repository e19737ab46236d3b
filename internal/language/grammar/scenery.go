package grammar

import (
	"cmp"
	"slices"

	"setpiece/internal/language/lexicon"
	"setpiece/internal/language/syntax"
	"setpiece/scenegraph"
)

// scenery reads a noun that names the room, one of its surfaces, or a setting outdoors.
func (r *reader) scenery(n *syntax.Noun, u use) (referent, bool) {
	place := n.Head.Value(lexicon.Place)
	switch {
	case n.Is(lexicon.Portion, lexicon.Group) && n.Of != nil, n.Toy && n.Is(lexicon.Room):
		return referent{}, false
	case n.Is(lexicon.About) && n.Definite() && r.about(n) != nil:
		return referent{things: group{{thing: r.about(n)}}}, true
	case n.Is(lexicon.Room) && r.room == nil && n.Determiner == "a" && beside(u.kind): // A bench in front of a shop is not in it.
		r.skip(n.Name)
		r.outdoors = true
		return referent{place: scenegraph.TargetGround}, true
	case n.Is(lexicon.Room), len(r.things) == 0 && n.Is(lexicon.Abstract, lexicon.Region) && n.Of == nil && roomType(n) != "room": // basement storage
		r.enter(n)
		return referent{place: scenegraph.TargetRoom}, true
	case place == scenegraph.TargetRoom: // An "area" is the room only if nothing else is.
		if r.pave(n); len(r.things) == 0 && r.ground == "" && !n.Has("outdoor") || roomType(n) != "room" {
			r.enter(n)
		} else if len(n.Words) > 1 {
			return referent{}, true
		}
	case place == scenegraph.TargetWall && r.outdoors && r.room == nil:
		wall := r.recall(n, use{target: true})
		if wall == nil {
			return r.introduce(n), true
		}
		return referent{things: wall}, true
	case place == scenegraph.TargetGround:
		r.pave(n)
	case place != "":
		if r.enter(nil); place == scenegraph.TargetCeiling && len(n.Measures) == 1 && len(n.Measures[0].Metres) == 1 {
			r.room.Height = n.Measures[0].Metres[0]
		}
	case n.Is(lexicon.Setting):
		if r.room == nil {
			if r.outdoors = true; !beside(u.kind) || n.Head.Value(lexicon.Setting) != string(scenegraph.GroundWater) { // What is by a lake is not afloat.
				r.pave(n)
			}
		}
		place = scenegraph.TargetGround
	}
	return referent{place: place}, place != ""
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

// enter makes the scene a room, of the type and size that n gives, if any.
func (w *world) enter(n *syntax.Noun) {
	if w.room == nil {
		w.room = &scenegraph.Room{}
	}
	if n == nil {
		return
	}
	if w.room.Type == "" || w.room.Type == "room" {
		w.room.Type = roomType(n)
	}
	w.measureRoom(n.Measures)
}

// roomType prefers the room's own name ("home office"), then a room named before it ("basement space").
func roomType(n *syntax.Noun) string {
	for _, text := range slices.Backward(n.Words) {
		if word := lexicon.Lookup(text); word.Is(lexicon.Room) && word.Lemma != "room" {
			return word.Lemma
		}
	}
	if n.Is(lexicon.Room) {
		return n.Name
	}
	return "room"
}

func (w *world) measureRoom(measures []syntax.Measure) {
	if w.room == nil {
		return
	}
	for _, m := range measures {
		size := sizeOf(m)
		if size.Width == 0 && size.Extent > 0 { // A room's length is its longer side, which runs along x unless a width is given.
			size.Depth = size.Extent
		}
		w.room.Width, w.room.Depth, w.room.Height = cmp.Or(size.Width, w.room.Width), cmp.Or(size.Depth, w.room.Depth), cmp.Or(size.Height, w.room.Height)
	}
}

// pave takes the ground from the first word of n that implies one: a snowy field is snow. A word
// that can describe is read so unless it is the thing named: a plain is grass, and a plain floor is not.
func (w *world) pave(n *syntax.Noun) {
	var plain scenegraph.Ground // which gives way, as in "a plain wooden floor"
	for i, word := range n.Words {
		known := lexicon.Lookup(word)
		implied := scenegraph.Ground(known.Value(lexicon.Floor))
		if named := i == len(n.Words)-1 && n.Is(lexicon.Setting); named || implied == "" && !known.Is(lexicon.Adjective) {
			implied = scenegraph.Ground(known.Value(lexicon.Setting))
		}
		if implied == scenegraph.GroundPlain {
			plain = implied
		} else {
			w.ground = cmp.Or(w.ground, implied)
		}
	}
	w.ground = cmp.Or(w.ground, plain)
}

// describeGround reads the end of "the ground is sandy", and reports whether that is what n is.
func (r *reader) describeGround(n *syntax.Noun) bool {
	subject := r.sentence.At(r.at - 3).Noun
	if subject == nil || subject.Head.Value(lexicon.Place) != scenegraph.TargetGround || r.before().Kind != syntax.Verbal {
		return false
	}
	was := r.ground
	r.pave(&syntax.Noun{Words: n.Words})
	return r.ground != was
}

// asksForCopy reports whether n is "a second copy", of all that has been described.
func (r *reader) asksForCopy(n *syntax.Noun) bool {
	whole := n != nil && (n.Of == nil || n.Of.Pronoun != "" || n.Of.Is(lexicon.Framing))
	return whole && n.Is(lexicon.Abstract) && n.Head.Value(lexicon.Verb) == lexicon.MeansCopy && n.Determiner == "a" && len(r.things) > 0
}

// copyAll reads the rest of a sentence that repeats the arrangement: "copied face to face".
func (r *reader) copyAll() {
	r.duplicate = scenegraph.DuplicateX
	for ; r.at < len(r.sentence); r.at++ {
		p := r.sentence[r.at]
		words := []lexicon.Word{p.Word}
		if p.Noun != nil {
			for _, text := range p.Noun.Words {
				words = append(words, lexicon.Lookup(text))
			}
		}
		for _, word := range words {
			switch axis := scenegraph.Duplication(word.Value(lexicon.Duplication)); {
			case word.Value(lexicon.Verb) == string(scenegraph.Facing), word.Value(lexicon.Preposition) == string(scenegraph.Across):
				r.duplicate = scenegraph.DuplicateFacing
			case word.Text == "y", word.Value(lexicon.Preposition) == string(scenegraph.Behind), word.Value(lexicon.Preposition) == string(scenegraph.Front):
				r.duplicate = scenegraph.DuplicateY
			case axis != "" && axis != scenegraph.DuplicateX:
				r.duplicate = axis
			}
		}
		if p.Kind == syntax.Separator && r.sentence.At(r.at+1).Kind == syntax.Nominal {
			return
		}
	}
}
