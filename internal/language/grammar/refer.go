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

// someCopies is the count of a plural with no number.
const someCopies = 3

// A referent is what a noun phrase stands for: things, a place that needs no object, or nothing.
type referent struct {
	things group
	place  string
	part   string
	spaces []*space // of a floor, if the place is theirs
	fresh  bool     // the phrase brought the things into the scene
}

func (r referent) empty() bool { return len(r.things) == 0 && r.place == "" }

// A use is what a noun phrase does in its clause, which helps to tell what it refers to.
type use struct {
	target  bool
	kind    scenegraph.RelationType // of the relation that it is the target of
	subject group                   // of that relation
	host    group                   // what the subject came "with"
}

// refer returns what n stands for, and brings it into the scene if it is new.
func (r *reader) refer(n *syntax.Noun, u use) referent {
	r.heard[n] = true
	switch {
	case n != nil && r.otherSpace(n, u):
		return referent{place: scenegraph.TargetRoom, spaces: r.topic}
	case n == nil || n.Pronoun != "":
		return r.pronoun(n, u)
	case n.Negated || n.Head.Text == "":
		return referent{}
	case n.Of != nil && n.Is(lexicon.Inside) && r.dwelling(n, u) != nil:
	case n.Is(lexicon.Inside) && n.Is(lexicon.Region) && n.Of.Is(lexicon.Building) && !u.target && r.room == nil: // the inside of a barn
		r.enter(n.Of)
		return referent{place: scenegraph.TargetRoom}
	case n.Of != nil && r.frames(n), !u.target && n.Is(lexicon.Region) && n.Of.Is(lexicon.Room):
		r.askedFor(n)
		return r.refer(n.Of, u)
	}
	if owner, ok := r.jointOf(n, u); ok {
		return owner
	}
	if place, ok := r.scenery(n, u); ok {
		return place
	}
	if part, ok := r.partOf(n, u); ok {
		return part
	}
	if known := r.recall(n, u); known != nil {
		return referent{things: known}
	}
	if t := r.recent(func(t *thing) bool { return slices.Contains(t.features, n.Head.Lemma) }); t != nil && n.Definite() { // the sink, of a vanity with one
		return referent{things: group{{thing: t}}}
	}
	if shape := n.Head.Value(lexicon.Arrangement); shape != "" && n.Definite() && n.Of == nil { // the stack, of books
		if t := r.recent(func(t *thing) bool { return t.Arrangement == shape }); t != nil {
			return referent{things: group{{thing: t}}}
		}
	}
	switch {
	case n.Is(lexicon.Framing) && (n.Determiner == "this" || n.Determiner == "the" && (u.kind == scenegraph.In || !n.Is(lexicon.Picture) || len(r.things) == 0 && !r.standsAlone(n))),
		n.Is(lexicon.Viewer) && n.Definite() && u.kind == scenegraph.Facing:
		return referent{}
	case tangible(n), n.Is(lexicon.Part) && !n.Is(lexicon.Abstract) && (n.Determiner == "a" || n.Count > 0) && concept.Exact(n.Head.Lemma) != nil: // a wheel
		return r.introduce(n)
	case mentionsThing(n):
		return r.refer(n.Of, u)
	}
	if r.runnerUp == nil && !n.Is(lexicon.Abstract, lexicon.Region, lexicon.Group) && (n.Is(lexicon.Noun) || n.Determiner == "a") {
		r.runnerUp = n
	}
	r.passOver(n)
	return referent{}
}

// standsAlone reports whether "the painting" that opens a text is a thing in the scene, being
// described or placed, and not the picture of it.
func (r *reader) standsAlone(n *syntax.Noun) bool {
	verb := r.sentence.At(r.at)
	return n.Color != "" || verb.Kind == syntax.Verbal && verb.Word.Manner() && r.placesItself(r.at+1)
}

// frames reports whether n only presents the scene, as "a photo of" does at the start of a text.
func (r *reader) frames(n *syntax.Noun) bool {
	if !n.Is(lexicon.Framing) || !n.Is(lexicon.Picture) {
		return n.Is(lexicon.Framing) && n.Is(lexicon.Abstract)
	}
	return len(r.things) == 0 && r.room == nil && !n.Plural && !n.Has("framed") && !slices.ContainsFunc(r.sentence, func(p syntax.Phrase) bool {
		place := whereaboutsOf(p)
		onWall := place.anchor().Is(lexicon.Place) && place.anchor().Head.Value(lexicon.Place) == scenegraph.TargetWall
		hangs := p.Kind == syntax.Prepositional && !n.Is(lexicon.Snapshot) && (onWall || place.kind() == scenegraph.Above && place.anchor().Is(lexicon.Furniture))
		return hangs || p.Finite && (p.Means() == lexicon.MeansHang || p.Means() == lexicon.MeansMount || p.Means() == lexicon.MeansLean)
	})
}

// tangible reports whether n, by its words alone, names an object.
func tangible(n *syntax.Noun) bool {
	counted := n.Determiner == "a" || n.Count > 0 || n.Plural
	switch {
	case n.Pronoun != "":
		return true
	case n.Is(lexicon.Portion) && n.Of != nil && !n.Of.Is(lexicon.Abstract):
		return n.Of.Determiner == "" || !n.Is(lexicon.Abstract)
	case n.Of.Is(lexicon.Abstract) && (n.Head.Concept() == nil || n.Of.Determiner == "a" && n.Is(lexicon.Being) && !n.Is(lexicon.Person)): // a relic of the past, a whale of a time
		return false
	case n.Is(lexicon.Group) && n.Head.Value(lexicon.Group) != "1" && n.Head.Concept() == nil && len(n.Words) > 1 && n.Of == nil && n.Name != n.Head.Lemma: // a flower arrangement
		members := the(n.Words[len(n.Words)-2])
		return tangible(members) && namesSmall(members)
	case n.Head.Intangible() || n.Is(lexicon.Region, lexicon.Place, lexicon.Room, lexicon.Setting):
		return false
	case n.Is(lexicon.Part): // A steering wheel or a car seat may stand alone.
		return counted && n.Name != n.Head.Lemma
	case n.Is(lexicon.Stuff), n.Head.Text == "light":
		return counted && !n.Has("some") || n.Is(lexicon.Stuff) && !n.Is(lexicon.Material, lexicon.Color) && concept.Exact(n.Head.Lemma) != nil
	}
	return true
}

// mentionsThing reports whether n, though no object, is of one: "the scent of a rose".
func mentionsThing(n *syntax.Noun) bool {
	return n.Of != nil && (n.Of.Determiner != "" || n.Of.Count > 0 || n.Of.Plural || n.Is(lexicon.Group) && n.Of.Is(lexicon.Stuff)) && tangible(n.Of)
}

func (r *reader) introduce(n *syntax.Noun) referent {
	t := &thing{Traits: n.Traits, name: n.Name, head: n.Head, words: n.Words, count: n.Count, vague: n.Vague, span: n.Span}
	if r.whole == nil || r.current() != r.whole {
		t.spaces = r.topic
	}
	n.Plural = n.Plural || n.Is(lexicon.Invariant) && isBare(n) && r.at > 1 // a field with sheep
	if t.count == 0 {
		if t.count, t.vague = 1, n.Plural || n.Determiner == "each"; n.Plural && !n.Is(lexicon.Set) || n.Determiner == "each" {
			t.count = someCopies
		}
	}
	if t.vague && n.Plural && len(n.Measures) == 1 && n.Measures[0].Grid() && !n.Is(lexicon.Picture, lexicon.Covering) { // 3 by 4 crates
		t.Traits = n.Figure()
		r.countRows(t, n.Span)
	}
	if t.Measures = slices.Clip(t.Measures); n.Owner != nil && n.Owner.Pronoun == "" && !n.Owner.Is(lexicon.Room) {
		if owner := r.recall(n.Owner, use{}); owner == nil {
			t.words = slices.Concat(n.Owner.Words[:max(0, len(n.Owner.Words)-1)], []string{n.Owner.Head.Text + "'s"}, n.Words)
		}
	}
	if n.Owner.Is(lexicon.Room) {
		r.enter(n.Owner)
	}
	if slices.ContainsFunc(n.Measures, func(m syntax.Measure) bool { return m.Area > 0 }) {
		r.leave(unmeasured, n.Span)
	}
	if seated(t) {
		t.seats = seatsIn(n.Words)
	}
	r.things = append(r.things, t)
	if t.colors = n.Colors(); slices.ContainsFunc(n.Words, func(text string) bool { return lexicon.Lookup(text).Is(lexicon.Motley) }) {
		t.vary()
	}
	if n.Of != nil {
		r.complete(t, n.Of)
	}
	return referent{things: group{{thing: t}}, fresh: true}
}

// complete reads what follows "of": contents, substance or what is pictured.
func (r *reader) complete(t *thing, of *syntax.Noun) {
	spelt := slices.Clone(of.Words)
	if of.Head.Text != "" {
		spelt[len(spelt)-1] = of.Head.Text
	}
	switch text := strings.Join(spelt, " "); {
	case text == "":
	case varies(of):
		r.mention(group{{thing: t}}, asTarget, false)
		r.passOver(of)
	case of.Definite() && of.Head.Concept() != nil && !t.is(lexicon.Picture, lexicon.Likeness): // each shelf of the bookcase
		r.leave(unread, t.span)
	case t.bears() && tangible(of) && (of.Count > 0 && !of.Vague || showsContents(t, of)): // a bowl of apples
		for _, content := range r.introduce(of).things {
			if content.vague {
				content.count = times(content.count, t.count)
			} else if t.count > 1 && !t.vague {
				content.multiply(group{{thing: t}})
			}
			kind := holding(t, content.thing)
			if content.is(lexicon.Seat) { // a table of six chairs
				kind = having(t, content.thing)
			}
			r.state(fact{subject: content, kind: kind, target: ref{thing: t}})
		}
	case t.name == "vase" && of.Is(lexicon.Bloom, lexicon.Plant): // One model has both, and stems would not fit another's neck.
		t.name, t.details = "flower vase", append(t.details, "of "+text)
	case of.Determiner == "" && of.Head.Text != "" && (t.bears() && !of.Is(lexicon.Material) || t.is(lexicon.Portion)):
		t.name, t.words = t.name+" of "+of.Head.Text, slices.Concat(t.words, []string{"of"}, spelt)
		t.portioned = !t.is(lexicon.Container, lexicon.Seat) && namesSmall(of)
		if t.is(lexicon.Portion) && concept.Of(t.name) == nil && concept.Of(of.Name) != nil { // A head of garlic is a garlic.
			t.name = of.Name
		}
	case t.is(lexicon.Likeness) && of.Name != "":
		t.name, t.details = of.Name+" "+t.head.Lemma, append(t.details, "of "+article(of)+text)
	default:
		if t.details = append(t.details, "of "+article(of)+text); of.Is(lexicon.Material) {
			t.Material = cmp.Or(t.Material, of.Head.Text)
		}
	}
}

// showsContents reports whether the things that t is "of" lie in it for all to see, as apples do in
// a bowl and matches do not in a box.
func showsContents(t *thing, of *syntax.Noun) bool {
	return of.Plural && of.Head.Known() && !of.Definite() && t.small() && !t.is(lexicon.Closed, lexicon.Upright) && !of.Is(lexicon.Part, lexicon.Stuff)
}

func article(n *syntax.Noun) string {
	switch {
	case n.Determiner == "" || n.Plural || len(n.Words) == 0:
		return ""
	case n.Definite():
		return "the "
	case strings.ContainsAny(n.Words[0][:1], "aeiou"):
		return "an "
	}
	return "a "
}
