// Package lexicon knows the English words of scene descriptions.
//
// The words live in data/*.txt. A line such as "[noun furniture surface]" or "[prep means=on]"
// gives the tags of the comma-separated words and phrases below it, and a word may stand under
// several such lines. Nouns are listed in the singular and verbs in their plain form.
package lexicon

import (
	"embed"
	"io/fs"
	"slices"
	"strings"
	"sync"
)

// LongestPhrase is the most words that one entry has.
const LongestPhrase = 6

//go:embed data/*.txt
var files embed.FS

// A sense is the tags of one section of a data file.
type sense struct {
	tags   []Tag
	values []string // by tag
}

func (s *sense) has(tag Tag) bool { return slices.Contains(s.tags, tag) }

type tables struct {
	senses map[string][]*sense
	// These map an irregular form, written "mice=mouse" or "sat=sit", to its plain form.
	plurals, pasts map[string]string
	followers      map[string]bool // the other words of phrases
	openers        map[string]bool // the first words of phrases
}

var load = sync.OnceValue(func() *tables {
	t := &tables{
		senses: make(map[string][]*sense, 5000), plurals: map[string]string{}, pasts: map[string]string{},
		openers: make(map[string]bool, 600), followers: make(map[string]bool, 600),
	}
	names, _ := fs.Glob(files, "data/*.txt") // The files are embedded, so neither call can fail.
	for _, name := range names {
		data, _ := files.ReadFile(name)
		t.read(string(data))
	}
	return t
})

func (t *tables) read(data string) {
	var current *sense
	for line := range strings.Lines(data) {
		switch line = strings.TrimSpace(line); {
		case line == "" || line[0] == '#':
		case line[0] == '[':
			current = &sense{}
			for field := range strings.FieldsSeq(strings.Trim(line, "[]")) {
				tag, value, _ := strings.Cut(field, "=")
				current.tags = append(current.tags, Tag(tag))
				current.values = append(current.values, strings.ReplaceAll(value, "_", " "))
			}
		default:
			for entry := range strings.SplitSeq(strings.TrimSuffix(line, ","), ", ") {
				t.add(entry, current)
			}
		}
	}
}

func (t *tables) add(entry string, s *sense) {
	if form, plain, ok := strings.Cut(entry, "="); ok {
		if s.has(Verb) {
			t.pasts[form] = plain
		} else {
			t.plurals[form] = plain
		}
		return
	}
	t.senses[entry] = append(t.senses[entry], s)
	if first, rest, ok := strings.Cut(entry, " "); ok {
		t.openers[first] = true
		for word := range strings.SplitSeq(rest, " ") {
			t.followers[word] = true
		}
	}
}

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
