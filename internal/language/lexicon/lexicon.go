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
	"setpiece/internal/knowledge/place"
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
	// warmUp has the concepts and the places load beside the words, as nothing can be read without them all.
	warmUp = sync.OnceFunc(func() { go concept.Version(); go place.Anywhere() })
)

func load() *tables {
	warmUp()
	return table()
}

func build(files []knowledge.File[sections]) (*tables, error) {
	t := &tables{
		senses: make(map[string][]*sense, 6000), participles: map[string]string{}, spellings: map[string]string{},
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
	for _, c := range concept.All() {
		t.addPhrase(spaced(c.Name))
		for _, name := range c.Synonyms {
			t.addPhrase(spaced(name))
		}
	}
	for _, room := range place.All() { // "Teachers lounge" is no sentence.
		for _, name := range append([]string{room.Name}, room.Also...) {
			if first, last, _ := strings.Cut(name, " "); concept.Singulars(first) != nil && t.listed(last).Is(Verb) && !t.listed(name).Known() {
				t.add(&sense{tags: []Tag{Noun, Room}}, name)
			}
		}
	}
	for _, site := range place.Sites() {
		t.addPlaces(append([]string{site.Name}, site.Also...))
	}
	for _, feature := range place.Features() {
		t.addPlaces(append([]string{feature.Name}, feature.Also...))
	}
	return t, nil
}

// addPlaces lists as nouns those names of a place that would not be read as one: "ski run", "zebra crossing", "heath".
func (t *tables) addPlaces(names []string) {
	for _, name := range names {
		name = spaced(name)
		words := strings.Fields(name)
		last := t.listed(words[len(words)-1])
		odd := last.Known() && !last.Is(Noun) || last.Is(Verb, Color) && !last.Is(Setting) || slices.ContainsFunc(words, func(word string) bool { return word == "and" || endsIn(word, "ing") })
		if !t.entry(name).Known() && words[0] != "outdoor" && (odd || len(words) == 1) {
			t.add(&sense{tags: noun}, name)
		}
	}
}

func (t *tables) add(s *sense, words ...string) {
	alone := []*sense{s} // Most words have no other, and share this.
	for _, word := range words {
		if known := t.senses[word]; known != nil {
			t.senses[word] = append(slices.Clip(known), s)
			continue
		}
		t.senses[word] = alone
		t.addPhrase(word)
	}
}

// addPhrase notes the words of an entry that has several.
func (t *tables) addPhrase(entry string) {
	if first, rest, ok := strings.Cut(entry, " "); ok {
		t.openers[first] = true
		for word := range strings.SplitSeq(rest, " ") {
			t.followers[word] = true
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

// listed returns a word with the senses that the data gives it, and none from a concept.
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
