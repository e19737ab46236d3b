// Package lexicon knows the English words of scene descriptions and edits.
//
// Each entry of data/*.toml gives some words a sense: the tags that they have ("is") and those that
// carry a value ("with"). A word may have several senses. Nouns are listed in the singular and verbs
// in their plain form. The names of things come from the table of concepts, and the prepositions
// that state a relation from that relation's entry.
package lexicon

import (
	"embed"
	"maps"
	"slices"
	"strings"
	"sync"

	"setpiece/internal/knowledge"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/relation"
	"setpiece/scenegraph"
)

// LongestPhrase is the most words that one entry has.
const LongestPhrase = 6

//go:embed data/*.toml
var data embed.FS

type sections struct {
	Senses      []entry
	Participles map[string]string
	Spellings   map[string]string
}

type tables struct {
	senses      map[string][]*sense
	participles map[string]string // the plain form of each irregular one
	spellings   map[string]string // what shorthand stands for
	openers     map[string]bool   // the first words of phrases
	followers   map[string]bool   // their other words
}

var (
	table = knowledge.Define(data, build)
	// warmUp has the concepts load beside the words, as nothing can be read without both.
	warmUp = sync.OnceFunc(func() { go concept.Version() })
)

func load() *tables {
	warmUp()
	return table()
}

func build(files []knowledge.File[sections]) (*tables, error) {
	t := &tables{
		senses: make(map[string][]*sense, 9000), participles: map[string]string{}, spellings: map[string]string{},
		openers: make(map[string]bool, 1200), followers: make(map[string]bool, 1200),
	}
	for _, f := range files {
		maps.Copy(t.participles, f.Data.Participles)
		maps.Copy(t.spellings, f.Data.Spellings)
		for i, e := range f.Data.Senses {
			s, err := e.sense()
			if err != nil {
				return nil, f.At("senses", i).Errorf("%w", err)
			}
			t.add(s, e.Words...)
		}
	}
	t.addPrepositions()
	t.addThings()
	return t, nil
}

func (t *tables) add(s *sense, words ...string) {
	alone := []*sense{s} // Most words have no other, and share this.
	for _, word := range words {
		if known := t.senses[word]; known != nil {
			t.senses[word] = append(slices.Clip(known), s)
			continue
		}
		t.senses[word] = alone
		if first, rest, ok := strings.Cut(word, " "); ok {
			t.openers[first] = true
			for word := range strings.SplitSeq(rest, " ") {
				t.followers[word] = true
			}
		}
	}
}

func (t *tables) addPrepositions() {
	for _, r := range relation.All() {
		states := func(tags ...Tag) *sense {
			return &sense{tags: append(tags, Preposition), values: []value{{Preposition, r.Name}}}
		}
		repeats := states(Mutual, Duplication)
		repeats.values = append(repeats.values, value{Duplication, string(scenegraph.DuplicateFacing)})
		t.add(states(), r.Words.Plain...)
		t.add(states(Alone), r.Words.Alone...)
		t.add(states(Alone, Bare), r.Words.Bare...)
		t.add(states(Mutual), r.Words.Mutual...)
		t.add(states(Averted), r.Words.Averted...)
		t.add(repeats, r.Words.Duplicating...)
	}
}

// addThings makes a noun of each name of a concept.
func (t *tables) addThings() {
	noun := []Tag{Noun}
	for _, c := range concept.All() {
		s := &sense{tags: noun, concept: c}
		for i := -1; i < len(c.Synonyms); i++ {
			name := c.Name
			if i >= 0 {
				name = c.Synonyms[i]
			}
			if name = t.headword(name, c); name != "" {
				t.add(s, name)
			}
		}
	}
}

// headword returns the entry that a name of c is filed under, or "" if the name is better read
// otherwise: "seat" is a part, and "low table" is a table that is low.
func (t *tables) headword(name string, c *concept.Concept) string {
	name = strings.ToLower(strings.ReplaceAll(name, "-", " "))
	if singulars := concept.Singulars(name); singulars != nil && t.senses[name] == nil {
		name = singulars[0]
	}
	listed := t.listed(name)
	first, rest, compound := strings.Cut(name, " ")
	switch {
	case listed.Is(Thing):
	case listed.Is(Abstract, Part, Region, Place, Room, Setting, Stuff, Group, Preposition, Determiner, Pronoun, Joiner, Auxiliary, Number, Adverb),
		strings.Contains(name, " of "):
		return ""
	case compound:
		last := rest[strings.LastIndex(rest, " ")+1:]
		if t.listed(last).Is(Place, Room) || t.listed(c.Name).Is(Part) && t.listed(last).Is(Part) {
			return ""
		}
		if quality := t.listed(first); quality.Is(Adjective, Number) {
			if head := concept.Called(last); head != nil && (head.Akin(c) && (head == c || !c.Has(concept.Animal)) || quality.Is(Material)) {
				return ""
			}
		}
	}
	return name
}

func (t *tables) listed(word string) Word { return Word{senses: t.senses[word]} }

// OpensPhrase reports whether some entry of several words starts with a form of word.
func OpensPhrase(word string) bool {
	t := load()
	first, _, _ := strings.Cut(word, "-")
	_, stems := t.stems(first)
	return t.openers[first] || slices.ContainsFunc(stems, func(stem string) bool { return t.openers[stem] })
}

// InPhrase reports whether w may be a later word of an entry of several words.
func InPhrase(w Word) bool {
	return load().followers[w.Text] || w.Plural || strings.HasSuffix(w.Text, "s") || strings.Contains(w.Text, "-")
}
