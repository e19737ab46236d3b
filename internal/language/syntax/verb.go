package syntax

import (
	"slices"
	"strings"

	"setpiece/internal/language/lexicon"
)

// startsVerb reports whether the next token, which begins a phrase, is a verb.
func (c *chunker) startsVerb() bool {
	t, next := c.peek(0), c.peek(1)
	switch {
	case t.Is(lexicon.Auxiliary):
		return c.verbAfter(1) > 0
	case c.at > 0 && (c.at == c.verbAt || c.startsDeed()):
		return true
	case t.Form == lexicon.NoVerb || t.Is(lexicon.Preposition, lexicon.Determiner):
		return false
	case isBe(t) || t.Value(lexicon.Verb) == lexicon.MeansHave && !t.Is(lexicon.Noun) && t.Form != lexicon.Past:
		return true
	}
	if t.Value(lexicon.Verb) == lexicon.MeansLack && (!t.Is(lexicon.Noun) || next.Is(lexicon.Determiner)) && (t.Form == lexicon.Plain || t.Form == lexicon.Third) { // but avoid candles
		return true
	}
	previous := c.previous()
	measured := previous.Kind == Quality && previous.Noun.Measures != nil
	follows := previous.Kind == Nominal || previous.Kind == Prepositional || measured || previous.Means() == "that" || previous.Means() == "there"
	switch {
	case next.Is(lexicon.Determiner, lexicon.Pronoun, lexicon.Number) || next.digits():
		return t.Is(lexicon.Verb) && (follows || t.Form != lexicon.Third || previous.Kind == Separator) || follows && !t.Is(lexicon.Noun) || previous.Word.Text == "who" && t.Form == lexicon.Third
	case t.Is(lexicon.Verb) && strings.Contains(t.Text, " "): // made of
		return true
	case t.Form == lexicon.Ing || t.Form == lexicon.Past:
		if colours := follows && t.Value(lexicon.Verb) == lexicon.MeansMade && next.Is(lexicon.Shade); c.startsNoun(1) && !colours { // "holding books", but "folding chairs"
			relates := t.Form == lexicon.Ing && t.Is(lexicon.Verb) && !t.Manner() && t.Value(lexicon.Verb) != lexicon.MeansAct
			return !t.Is(lexicon.Adjective, lexicon.Noun) && (follows || relates && previous.Kind != Nothing)
		}
		if next.Text == comma && c.startsNoun(2) && !follows { // Polished, dark wood
			return false
		}
		return !t.Is(lexicon.Noun) || follows && t.Is(lexicon.Verb)
	case follows && t.Form == lexicon.Plain && t.Is(lexicon.Adjective) && previous.Noun != nil && !previous.Noun.Plural: // a laptop open on a desk
		return false
	case follows:
		return t.Is(lexicon.Verb) || !t.Known() && !c.tensed
	case previous.Comma && previous.Word.Text == "" && t.Manner() && next.Is(lexicon.Preposition) && c.awaitsVerb() && !t.Is(lexicon.Plant) && (t.Form == lexicon.Third || t.Concept() == nil): // The desk, topped with glass, stands by…
		return true
	case previous.Kind == Verbal:
		return false
	}
	return t.Is(lexicon.Verb) && (!t.Is(lexicon.Noun, lexicon.Adjective) && !c.startsNoun(1) || c.tensed && next.Is(lexicon.Preposition) && t.Manner())
}

// awaitsVerb reports whether the sentence has had no finite verb so far.
func (c *chunker) awaitsVerb() bool {
	return !slices.ContainsFunc(c.phrases[max(0, len(c.phrases)-longestRun):], func(p Phrase) bool { return p.Finite })
}

func isBe(t token) bool {
	switch t.Text {
	case "is", "are", "was", "were", "be", "been", "being", "am":
		return true
	}
	return false
}

// verbAfter returns the offset of a verb that comes at offset or after some adverbs, or 0.
func (c *chunker) verbAfter(offset int) int {
	for c.peek(offset).Modifies() || c.peek(offset).Value(lexicon.Joiner) == "not" || c.peek(offset).Text == "all" || c.peek(offset).Text == "both" {
		offset++
	}
	if t := c.peek(offset); t.Form == lexicon.NoVerb && !t.Is(lexicon.Auxiliary) || t.Is(lexicon.Preposition, lexicon.Arrangement, lexicon.Posture) {
		return 0
	}
	return offset
}

// verb reads a verb with its auxiliaries: "should not be placed".
func (c *chunker) verb() Phrase {
	t := c.take()
	p := Phrase{Kind: Verbal, Finite: t.Is(lexicon.Auxiliary) || t.Form == lexicon.Plain || t.Form == lexicon.Third, Plural: t.Form == lexicon.Plain}
	for t.Is(lexicon.Auxiliary) || isBe(t) || t.Text == "has" || t.Text == "have" {
		if c.peek(0).Text == "left" && (c.peek(1).Is(lexicon.Preposition) || c.peek(1).Form == lexicon.Past) {
			c.tokens[c.at].Word = lexicon.Lookup("placed")
		}
		offset := c.verbAfter(0)
		next := c.peek(offset)
		participle := (next.Form == lexicon.Ing || next.Form == lexicon.Past || next.unchanging()) && !next.Is(lexicon.Color) &&
			(!c.startsNoun(offset+1) || c.peek(offset+1).Is(lexicon.Shade, lexicon.Color) && next.Value(lexicon.Verb) == lexicon.MeansMade || strings.Contains(next.Text, " ") || next.Form == lexicon.Ing && next.Is(lexicon.Verb) && c.previous().Means() != "there")
		if next.Form == lexicon.NoVerb && !next.Is(lexicon.Auxiliary) || next.Is(lexicon.Arrangement, lexicon.Posture) || !t.Is(lexicon.Auxiliary) && !participle {
			break
		}
		for range offset + 1 {
			t = c.take()
			p.Negated = p.Negated || t.Value(lexicon.Joiner) == "not"
		}
	}
	p.Word, p.Passive = t.Word, t.Form == lexicon.Past || t.unchanging() && !c.startsNoun(0)
	switch before := c.peek(-2).Text; {
	case t.unchanging() && before != "" && strings.HasSuffix(c.previous().Text, before): // a table set with plates
		p.Finite = false
	case t.Text == "sat" || t.Text == "stood" || t.Text == "lay":
		p.Finite, p.Passive = true, false
	}
	return p
}

// unchanging reports whether t is a verb whose participle looks like its plain form.
func (t token) unchanging() bool { return t.Text == "set" || t.Text == "put" || t.Text == "spread" }

// infinitive reads the verb after "to". Most give a purpose, which is no fact about the scene.
func (c *chunker) infinitive() Phrase {
	t := c.take()
	if means := t.Value(lexicon.Verb); means == "facing" || t.Text == "reveal" || t.Manner() && !c.startsNoun(0) {
		return Phrase{Kind: Verbal, Word: t.Word}
	}
	if c.peek(-3).among("about", "ready", "poised", "preparing", "going", "reaching") && (c.peek(0).Is(lexicon.Determiner, lexicon.Number) || c.peek(0).Modifies()) { // about to pick up a sponge
		return Phrase{Kind: Verbal, Word: lexicon.Lookup("examining")}
	}
	if c.previous().Means() == lexicon.MeansAct && t.Value(lexicon.Verb) == lexicon.MeansAct { // trying to catch a ball
		return Phrase{Kind: Verbal, Word: t.Word}
	}
	return Phrase{Kind: Verbal, Word: lexicon.Lookup("provide")}
}

// startsInfinitive reports whether the word after "to" is a verb.
func (c *chunker) startsInfinitive() bool {
	t := c.peek(0)
	if !t.content() || t.Plural || t.Form == lexicon.Ing || t.Form == lexicon.Past {
		return false
	}
	return c.peek(1).Is(lexicon.Determiner, lexicon.Pronoun) ||
		t.Form == lexicon.Plain && !t.Is(lexicon.Noun, lexicon.Adjective) ||
		!t.Known() && !c.startsNoun(1) && c.previous().Kind != Verbal
}
