package grammar

import (
	"slices"
	"strings"

	"setpiece/diagnostic"
	"setpiece/internal/language/lexicon"
	"setpiece/internal/language/syntax"
	"setpiece/scenegraph"
)

// quality reads adjectives or a measurement that follow their thing.
func (r *reader) quality(p syntax.Phrase) {
	if verb := lexicon.Lookup(p.Text); len(r.open) == 0 && verb.Manner() { // Scattered over the desk are papers.
		r.manner = verb
		return
	}
	if last := len(r.fronted) - 1; len(r.open) == 0 && last >= 0 && r.fronted[last].found != nil && r.before().Finite { // On the desk, which is red, …
		r.qualify(r.fronted[last].found.things, p.Noun)
		return
	}
	if topic := r.recentGroup(mention.topic); len(r.open) == 0 && len(r.fronted) == 0 && p.Noun.Color != "" && p.Noun.Determiner == "" && len(topic) > 0 { // A sofa. Red.
		r.qualify(topic, p.Noun)
		return
	}
	i := len(r.open) - 1
	if r.before().Kind == syntax.Separator && i > 0 && !p.Bracketed {
		i = r.lastTopic()
	}
	if i < 0 || len(r.open[i].things) == 0 || r.sizesRoom(p.Noun.Measures, r.open[i].things.first()) {
		r.qualifyScene(p.Noun, p.Span)
		return
	}
	things := r.open[i].things
	if things[0].copy > 0 && !p.Noun.Negated && slices.ContainsFunc(p.Noun.Words, func(text string) bool { return lexicon.Lookup(text).Is(lexicon.Emptiness) }) {
		r.empty(things, p.Span)
		return
	}
	if (p.Noun.Determiner == "the" || strings.HasSuffix(p.Text, "est")) && things.plural() && things[0].copy == 0 { // three boxes, the biggest at the bottom
		r.leave(compared, p.Span)
		return
	}
	switch r.open[i].things = r.distinguish(things, p.Noun.Traits); {
	case !slices.Equal(r.open[i].things, things) || p.Noun.Negated:
	case things[0].copy > 0 && len(things) < things[0].count && p.Noun.Words != nil: // Copies are alike.
		r.leave(compared, p.Span)
	default:
		r.qualify(things, p.Noun)
	}
}

// qualifyScene reads qualities that no thing is there to have.
func (r *reader) qualifyScene(n *syntax.Noun, span diagnostic.Span) {
	if len(n.Measures) > 0 && (n.Measures[0].OfRoom || slices.ContainsFunc(r.sentence[r.at:], func(p syntax.Phrase) bool { return p.Noun.Is(lexicon.Room) })) {
		r.enter(nil)
	}
	if n.Measures != nil && r.whole != nil && r.before().Comma && !r.sentence[r.at-1].Bracketed {
		r.turnTo(r.whole)
	}
	switch {
	case n.Measures != nil:
		if !r.measureRoom(n.Measures) {
			r.leave(unmeasured, span)
		}
	case !n.Negated && r.refinish(n):
	case n.Determiner == "the" && len(r.things) > 0: // the biggest
		r.leave(unread, span)
	case n.Negated:
		r.leave(mood, span)
	case r.room != nil && r.site == nil:
		r.describeRoom(n)
	case r.land != nil:
		r.describeLand(n, terrain{})
	default:
		for _, text := range modifiers(n) {
			r.idle(text, n)
		}
	}
}

// qualify applies what is said of things after they were named.
func (r *reader) qualify(things group, n *syntax.Noun) {
	if len(n.Measures) == 1 && n.Measures[0].Grid() && things.plural() && (things[0].vague || things[0].count == int(n.Measures[0].Metres[0]*n.Measures[0].Metres[1])) { // arranged 3 by 3
		r.arrange(things, n)
		return
	}
	for _, t := range things {
		for _, m := range n.Measures {
			if m.Area > 0 && !t.lies() {
				r.leave(unmeasured, r.here())
			}
			if m.Degrees != 0 {
				r.state(fact{subject: t, kind: scenegraph.Rotation, angle: m.Degrees})
			}
		}
		if colors := n.Colors(); colors != nil {
			t.colors = colors
		}
		if t.Add(n.Traits); n.Posture == "" && n.Arrangement == "" && len(t.words) < mostListed {
			t.words = slices.Concat(slices.DeleteFunc(slices.Clone(n.Words), func(word string) bool {
				return t.described(word) || !lexicon.Lookup(word).Describes()
			}), t.words)
		}
	}
}

// describe adds a feature or a substance to the description of things.
func (r *reader) describe(things group, n *syntax.Noun, text string) {
	switch r.heard[n] = true; {
	case len(things) == 0 && (n.Head.Text == "" || n.Measures != nil):
		r.qualifyScene(n, n.Span)
	case len(things) == 0 && r.refinish(n):
	case len(things) == 0 && tangible(n) && !n.Is(lexicon.Material):
		r.leave(unread, n.Span)
	case len(things) == 0, things[0].lies() && n.Head.Text != "":
		r.passOver(n)
	case !things[0].is(lexicon.Picture) && !tangible(n) && !n.Is(lexicon.Annex) && r.askedFor(n):
		return
	}
	for _, t := range things {
		if r.checkPart(t.thing, n); len(t.features) < mostListed {
			t.features = append(t.features, n.Head.Lemma)
		}
		switch {
		case n.Head.Text == "":
			r.qualify(group{t}, n)
		case n.Head.Value(lexicon.Place) == scenegraph.TargetWall && n.Color+n.Material != "": // a house with white walls
			t.Add(syntax.Traits{Material: n.Material, Color: n.Color})
		case n.Is(lexicon.Material) && r.manner.Value(lexicon.Verb) == lexicon.MeansMade:
			t.Add(syntax.Traits{Material: n.Head.Text, Color: n.Color})
			t.words = slices.Concat(n.Words, t.words[max(0, len(t.words)-mostListed):])
		case n.Is(lexicon.Abstract) && !n.Is(lexicon.Part, lexicon.Annex) || len(t.details) > 3:
			r.passOver(n)
		case len(t.details) > 0:
			t.details = append(t.details, "and "+text)
		default:
			t.details = append(t.details, "with "+text)
		}
	}
}

// dealColors gives each of "three balloons, red, yellow and blue" its own colour. One thing takes only one.
func (w *world) dealColors(t *thing) {
	if t.colors == nil {
		return
	}
	if t.count < len(t.colors) || t.count > len(t.colors) && len(t.colors) == 2 {
		w.leave(motley, t.span)
		return
	}
	rest := slices.DeleteFunc(slices.Clone(t.words), func(word string) bool { return word == "and" || slices.Contains(t.colors, word) })
	var previous *thing
	for i, color := range slices.Backward(t.colors) {
		own := t
		if i > 0 {
			own = w.split(t, t.count/(i+1))
		}
		if t.Arrangement == string(scenegraph.Row) && previous != nil {
			w.state(fact{subject: ref{thing: own}, kind: scenegraph.Left, target: ref{thing: previous}})
		}
		previous = own
		own.Color, own.words = color, append([]string{color}, rest...)
	}
}

// varies reports whether n is "different sizes" or "various colours".
func varies(n *syntax.Noun) bool {
	return n.Plural && n.Is(lexicon.Varying) && (n.Vague || n.Has("different") || n.Has("varying"))
}

// vary gives the copies of t a colour each, as far as there are plain ones, and reports whether it could.
func (t *thing) vary() bool {
	plain := []string{"red", "blue", "yellow", "green", "orange", "purple"}
	if t.Color == "" && t.count > 1 && !t.heaped() && t.Rows == 0 {
		t.colors = plain[:min(t.count, len(plain))]
	}
	return t.colors != nil
}
