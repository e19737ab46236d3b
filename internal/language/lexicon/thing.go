package lexicon

import (
	"slices"
	"strings"

	"setpiece/internal/knowledge/concept"
)

var noun = []Tag{Noun}

// entry returns a word as it is spelt, with its listed senses and that of the thing which it names.
func (t *tables) entry(text string) Word {
	w := t.listed(text)
	w.senses = slices.Clip(w.senses)
	if concept.Singulars(text) != nil && !w.Is(Noun) {
		return w
	}
	if c := concept.Called(strings.Fields(text)...); c != nil && t.names(text, c) {
		w.senses = append(w.senses, &sense{tags: noun, concept: c})
	}
	return w
}

// names reports whether text, which has the key of a name of c, is to be read as that name. Some are
// better read otherwise: "seat" is a part, "low table" is a table that is low, and "car pet" is no carpet.
func (t *tables) names(text string, c *concept.Concept) bool {
	first, rest, compound := strings.Cut(text, " ")
	last := rest[strings.LastIndex(rest, " ")+1:]
	switch listed := t.listed(text); {
	case listed.Is(Thing):
		return true
	case listed.Is(Abstract, Part, Region, Place, Room, Setting, Stuff, Group, Preposition, Determiner, Pronoun, Joiner, Auxiliary, Number, Adverb):
		return false
	case !compound:
		return !listed.Known() || listed.Is(Noun) || spells(text, c)
	case strings.Contains(text, " of "), !spells(text, c), t.listed(last).Is(Place, Room), t.listed(c.Name).Is(Part) && t.listed(last).Is(Part):
		return false
	}
	quality, head := t.listed(first), concept.Called(last)
	if !quality.Is(Adjective, Number) || head == nil {
		return true
	}
	return !quality.Is(Material) && (!head.Akin(c) || head != c && c.Has(concept.Animal))
}

// spells reports whether text is a name of c, or the singular of one, with the same spaces.
func spells(text string, c *concept.Concept) bool {
	same := func(name string) bool {
		return spaced(name) == text || slices.Contains(concept.Singulars(spaced(name)), text)
	}
	return same(c.Name) || slices.ContainsFunc(c.Synonyms, same)
}

func spaced(name string) string { return strings.ToLower(strings.ReplaceAll(name, "-", " ")) }

// Compound returns two nouns as the one that they spell, if a concept has it: "book shelf".
func Compound(first, second Word) (Word, bool) {
	if !first.Is(Noun) || first.Plural || first.Is(Region) || !second.Is(Noun) {
		return Word{}, false
	}
	w := Lookup(first.Text + second.Text)
	w.Text, w.Lemma = first.Text+" "+second.Text, first.Text+" "+second.Lemma
	return w, w.Concept() != nil && spells(first.Text+second.Lemma, w.Concept())
}
