package grammar

import (
	"slices"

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
	if len(r.open) == 0 {
		r.skip(p.Text)
		return
	}
	i := len(r.open) - 1
	if r.before().Kind == syntax.Separator {
		i = r.lastTopic()
	}
	things := r.open[i].things
	if len(things) == 0 {
		if r.measureRoom(p.Noun.Measures); !r.describeGround(p.Noun) && (p.Noun.Measures == nil || r.room == nil) {
			r.skip(p.Text)
		}
		return
	}
	r.open[i].things = r.distinguish(things, p.Noun.Traits)
	if slices.Equal(r.open[i].things, things) && !p.Noun.Negated {
		r.qualify(things, p.Noun)
	}
}

// qualify applies what is said of things after they were named.
func (r *reader) qualify(things group, n *syntax.Noun) {
	for _, t := range things {
		for _, m := range n.Measures {
			if m.Degrees != 0 {
				r.state(fact{subject: t, kind: scenegraph.Rotation, angle: m.Degrees})
			}
		}
		if t.Add(n.Traits); n.Posture == "" && n.Arrangement == "" && len(t.words) < mostListed {
			t.words = slices.Concat(slices.DeleteFunc(slices.Clone(n.Words), func(word string) bool {
				return t.described(word) || !lexicon.Lookup(word).Is(lexicon.Adjective)
			}), t.words)
		}
	}
}

// describe adds a feature or a substance to the description of things.
func (r *reader) describe(things group, n *syntax.Noun, text string) {
	if len(things) == 0 {
		r.measureRoom(n.Measures)
		r.skip(text)
	}
	for _, t := range things {
		if len(t.features) < mostListed {
			t.features = append(t.features, n.Head.Lemma)
		}
		switch {
		case n.Head.Text == "":
			r.qualify(group{t}, n)
		case n.Is(lexicon.Material) && r.manner.Value(lexicon.Verb) == lexicon.MeansMade:
			t.Add(syntax.Traits{Material: n.Head.Text, Color: n.Color})
			t.words = slices.Concat(n.Words, t.words[max(0, len(t.words)-mostListed):])
		case n.Is(lexicon.Abstract) && !n.Is(lexicon.Part) || len(t.details) > 3:
			r.skip(text)
		case len(t.details) > 0:
			t.details = append(t.details, "and "+text)
		default:
			t.details = append(t.details, "with "+text)
		}
	}
}
