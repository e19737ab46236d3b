package syntax

import (
	"slices"
	"strings"

	"setpiece/internal/language/lexicon"
)

// run reads the adjectives and nouns of a phrase. Its work is to find where they end, as most
// names of furniture and many verbs of place are both: "a TV stand stands", "two table lamps face".
func (c *chunker) run(n *Noun, determined bool) []token {
	var run []token
	for len(run) < longestRun {
		t, last := c.peek(0), token{}
		if len(run) > 0 {
			last = run[len(run)-1]
		}
		named := last.Text != "" && last.names()
		switch {
		case !named && c.measureWithin(n):
			continue
		case len(run) > 0 && c.joinsAdjectives(last):
			if joiner := c.take(); joiner.Text == "and" && last.Is(lexicon.Color, lexicon.Material) && c.peek(0).Is(lexicon.Color, lexicon.Material) {
				run = append(run, joiner)
			}
			continue
		case t.Modifies() && !t.Is(lexicon.Noun) && !named && (determined || len(run) > 0) && c.peek(1).content():
		case len(run) == 0 && (determined || c.inPlace) && (t.Is(lexicon.Number) || t.Is(lexicon.Adjective, lexicon.Region) && c.startsNoun(1) || t.Is(lexicon.Region) && c.peek(1).Text == "of"): // two single beds, the opposite wall
		case !named && len(run) > 0 && t.among("twin", "single", "dual") && c.startsNoun(1): // a pink twin bed
		case !t.content():
			return run
		case len(run) == 0:
			if !determined && !t.Is(lexicon.Noun) && !t.names() && !t.Describes() && !c.startsNoun(0) {
				return nil
			}
		case c.startsDeed():
			c.verbAt = c.at
			return run
		case !determined && c.listsThings(run):
			return run
		case c.endsRun(n, last):
			if t.Form == lexicon.Third && !t.startsLine && (!last.Plural || t.Is(lexicon.Verb)) && !isBe(c.peek(1)) {
				c.verbAt = c.at
			}
			return run
		}
		run = append(run, c.take())
	}
	return run
}

func (c *chunker) measureWithin(n *Noun) bool {
	m := c.measure()
	if m != nil {
		if n.Measures = append(n.Measures, *m); c.measuresOn(m) {
			c.take()
		}
	}
	return m != nil
}

// joinsAdjectives reports whether the next token is a comma or "and" between two adjectives.
func (c *chunker) joinsAdjectives(last token) bool {
	adjective := last.Describes() || last.Form == lexicon.Ing && !last.Is(lexicon.Noun)
	if last.Form == lexicon.Ing && c.peek(-2).among("my", "our", "your") { // for my listing, floor lamp
		return false
	}
	if !adjective || c.invertsAt(1) || !slices.Contains([]string{comma, "and", "&", "yet", "but"}, c.peek(0).Text) {
		return false
	}
	next := c.peek(1)
	if c.peek(0).Text == comma && (c.peek(-2).Text == comma && c.previous().Kind == Separator || c.peek(-2).Text == "in") && next.names() { // a bedroom, messy, posters everywhere
		return false
	}
	if next.Text == "and" || next.Modifies() && !next.Is(lexicon.Adverb) {
		next = c.peek(2)
	}
	if last.Is(lexicon.Noun) { // "an orange and white cat", but "an orange and apples"
		return next.Is(lexicon.Color, lexicon.Material) && !last.Is(lexicon.Region) || next.Describes() && last.Is(lexicon.Stuff) && c.startsNoun(1)
	}
	return next.content() && (next.Describes() || c.startsNoun(1) || c.startsNoun(2))
}

// endsRun reports whether the next token, a word that could go on with the run, begins something else.
func (c *chunker) endsRun(n *Noun, last token) bool {
	t, next := c.peek(0), c.peek(1)
	onlyVerb := t.Is(lexicon.Verb) && !t.Is(lexicon.Noun, lexicon.Adjective)
	if last.Is(lexicon.Ordinal) && t.Form == lexicon.Third && (onlyVerb || t.Manner() && next.Is(lexicon.Preposition)) { // the first holds
		return true
	}
	if t.Is(lexicon.Room) && t.Form == lexicon.Plain && n.single && (next.mark() || next.Is(lexicon.Preposition)) { // an electronics store
		return false
	}
	if last.Is(lexicon.Shade) && t.Is(lexicon.Color) {
		return false
	}
	if !last.Is(lexicon.Noun) && !last.names() { // After an adjective comes a noun, unless nothing else can.
		return onlyVerb && (t.Form == lexicon.Third && last.Is(lexicon.Color) || !last.Known() && last.Form != lexicon.Ing && !c.startsNoun(1))
	}
	// A word such as "glass" or "left" may be an adjective, and so may one that is not listed.
	sure := last.names() && (last.Known() || !t.Is(lexicon.Noun) || t.Is(lexicon.Verb))
	object := next.Is(lexicon.Determiner, lexicon.Pronoun, lexicon.Number) && !next.Is(lexicon.Joiner) || next.digits()
	switch {
	case sure && last.Known() && (t.startsLine || t.Is(lexicon.Adverb) && !t.Is(lexicon.Large)):
		return true
	case t.Is(lexicon.Verb) && strings.Contains(t.Text, " "): // made of
		return true
	case t.Is(lexicon.Auxiliary) && last.Plural && next.Form == lexicon.Plain: // the kids can reach
		return true
	case n.single && sure && last.Known() && t.Plural && (next.Text == "are" || next.Text == "were"): // A stop is missing.
		return true
	case n.single && sure && c.pluralActs():
		c.verbAt = c.at
		return true
	case sure && last.Known() && last.Plural && !last.Is(lexicon.Abstract, lexicon.Person) && !n.single:
		return true // A plural is the head.
	case t.Form == lexicon.Ing && t.Is(lexicon.Verb) && sure && next.Is(lexicon.Determiner) && !next.Is(lexicon.Joiner) && !t.Is(lexicon.Picture): // lining the wall
		c.verbAt = c.at
		return true
	case t.Is(lexicon.Light) && next.mark(): // neon lighting
		return false
	case t.Form == lexicon.Ing && (!t.Is(lexicon.Noun) || t.Is(lexicon.Abstract)):
		takesObject := t.Is(lexicon.Verb) && !t.Manner() && t.Value(lexicon.Verb) != lexicon.MeansAct || last.Is(lexicon.Being) && !t.Is(lexicon.Adjective)
		return !c.startsNoun(1) && (sure || t.Is(lexicon.Verb)) || sure && (takesObject || next.Is(lexicon.Region) && !c.startsNoun(2))
	case sure && t.Is(lexicon.Scale, lexicon.Color) && !t.Is(lexicon.Noun) && last.Is(lexicon.Room, lexicon.Furniture): // bedroom big bed small desk
		return true
	case !t.Is(lexicon.Noun) && (t.Known() && t.Describes() || t.Form == lexicon.Past):
		return !c.startsNoun(1) && (sure || next.Text != comma && next.Text != "and") || sure && t.Manner() && next.Text == "back" && !c.startsNoun(2)
	case t.Form == lexicon.Third:
		return c.thirdIsVerb(n, sure, object)
	case t.Form == lexicon.Plain && !t.Is(lexicon.Noun):
		return object || !c.startsNoun(1) || last.Plural || sure && c.listed() && !t.Manner() && t.Value(lexicon.Verb) != lexicon.MeansAct
	case t.Form == lexicon.Plain:
		return c.plainIsVerb(last, object)
	}
	return t.Is(lexicon.Region) && t.Is(lexicon.Side) && sure && !c.startsNoun(1) && (next.Is(lexicon.Preposition) && next.Text != "of" || next.mark()) // right next to
}

// listsThings reports whether the run so far ends one of three or more names of things that follow
// each other with no mark, as in "sofa tv rug". Two would be a compound.
func (c *chunker) listsThings(run []token) bool {
	thing := func(i int) bool {
		t := c.peek(i)
		return t.Concept() != nil && !t.Is(lexicon.Material, lexicon.Color) && (t.Form != lexicon.Third || c.peek(i+1).mark()) && !t.Is(lexicon.Part, lexicon.Auxiliary)
	}
	return len(run) > 0 && thing(-1) && thing(0) && (thing(-2) || thing(1))
}

// pluralActs reports whether the next word, listed only as a plural noun, stands where the verb of a
// singular subject would: "a telescope points at".
func (c *chunker) pluralActs() bool {
	t, next := c.peek(0), c.peek(1)
	follows := next.Is(lexicon.Preposition) && next.Text != "of" && next.Text != "with" || next.Is(lexicon.Determiner) && !next.Is(lexicon.Joiner)
	return t.Plural && t.Form == lexicon.NoVerb && !t.Is(lexicon.Paired) && !strings.Contains(t.Text, " ") && follows && !c.tensed && !c.inPlace
}

// thirdIsVerb decides a word that ends in -s and follows a noun.
func (c *chunker) thirdIsVerb(n *Noun, afterNoun, beforeObject bool) bool {
	t, next := c.peek(0), c.peek(1)
	switch {
	case t.Is(lexicon.Verb) && !t.Is(lexicon.Noun):
		return n.Count < 2 || beforeObject || next.Is(lexicon.Preposition) && t.Manner()
	case n.Count > 1 && !c.peek(-1).Plural:
		return false
	case c.peek(-1).Is(lexicon.Being) && !c.peek(-1).Plural && (!t.Known() && next.mark() || next.Is(lexicon.Preposition) && c.peek(2).among("his", "her")): // the dog begs
		return true
	case t.Is(lexicon.Paired) || !afterNoun && !t.Is(lexicon.Verb):
		return false
	case n.single:
		return t.Is(lexicon.Verb) || !next.mark() && (!c.startsNoun(1) || !t.Known())
	case !t.Is(lexicon.Verb):
		return beforeObject && !t.Is(lexicon.Noun)
	}
	placed := (next.Is(lexicon.Preposition) && next.Text != "of" || next.Modifies()) && (t.Manner() || t.Is(lexicon.Setting, lexicon.Abstract))
	if n.Determiner == "" {
		return beforeObject || placed && !c.tensed && (!c.inPlace || t.Text == "rests" || t.Text == "stands")
	}
	return beforeObject || placed || c.startsNoun(1) && !next.Is(lexicon.Verb)
}

// plainIsVerb decides a word such as "stand", "rest" or "face" after a noun.
func (c *chunker) plainIsVerb(last token, beforeObject bool) bool {
	t, next := c.peek(0), c.peek(1)
	placed := next.Is(lexicon.Preposition) && next.Text != "with" && next.Text != "of" || next.Modifies()
	switch {
	case last.Plural || last.Is(lexicon.Paired):
		return !last.Is(lexicon.Abstract, lexicon.Person) || !c.startsNoun(1)
	case t.Text == "set" || t.Text == "rest":
		return placed || beforeObject || t.Text == "rest" && next.mark() || next.Text == "with" && last.Is(lexicon.Furniture)
	case beforeObject: // A plural verb needs several subjects: before it, or after it.
		return c.listed() || c.inPlace && (t.Manner() || c.pluralSubject()) || t.Is(lexicon.Abstract, lexicon.Part) && !c.inPlace
	}
	return placed && t.Text == "stand" && c.listed()
}

// pluralSubject reports whether the sentence opened with a plural that still awaits its verb.
func (c *chunker) pluralSubject() bool {
	first := c.phrases.At(0)
	return first.Kind == Nominal && first.Noun.Plural && c.awaitsVerb()
}

// listed reports whether the noun phrase being read ends a list that still awaits its verb.
func (c *chunker) listed() bool {
	if previous := c.previous(); previous.Kind != Separator || previous.Word.Text == "" || c.tensed {
		return false
	}
	return !slices.ContainsFunc(c.phrases[max(0, len(c.phrases)-longestRun):], func(p Phrase) bool { return p.Means() == lexicon.MeansHave })
}
