package direction

import (
	"embed"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"setpiece/internal/knowledge"
	"setpiece/internal/language/lexicon"
	"setpiece/internal/mesh/paint"
	"setpiece/scenegraph"
)

//go:embed cues.toml
var data embed.FS

// A cue is some phrases and what they ask for. Cues.toml explains the fields.
type cue struct {
	Words                              []string
	Light                              scenegraph.Light
	Camera                             scenegraph.Camera
	Takes, Brings, Reset, Switch       string
	Zoom, Orbit, Rise, Brighten        float64
	Quality, Bare, Keep, Subject, Edit bool
	// Alone ones count only as a clause of their own, Last ones only at the end of one, and Lamp ones only before a thing that gives light.
	Alone, Last, Lamp bool
	// Exposure ones could also be about a thing's colour.
	Exposure bool
}

// A slot is one word of a phrase.
type slot struct {
	choices  []string
	optional bool
}

type phrase struct {
	*cue
	slots []slot
}

type cueTable struct {
	sets    map[string][]string
	phrases []phrase
}

type sections struct {
	Sets map[string][]string `toml:"cue-words"`
	Cues []cue
}

var table = knowledge.Define(data, func(files []knowledge.File[sections]) (t cueTable, err error) {
	t.sets = map[string][]string{}
	for _, f := range files {
		for name, words := range f.Data.Sets {
			t.sets[name] = append(t.sets[name], words...)
		}
		for i := range f.Data.Cues {
			c := &f.Data.Cues[i]
			if err := (&scenegraph.Graph{Room: &scenegraph.Room{}, Light: c.Light, Cameras: []scenegraph.Camera{c.Camera}}).Validate(); err != nil {
				return t, f.At("cues", i).Errorf("%w", err)
			}
			for _, text := range c.Words {
				t.phrases = append(t.phrases, phrase{c, t.slots(text)})
			}
		}
	}
	return t, nil
})

func (t cueTable) slots(text string) (all []slot) {
	for field := range strings.FieldsSeq(text) {
		field, optional := strings.CutSuffix(field, "?")
		s := slot{strings.Split(field, "|"), optional}
		if name, isSet := strings.CutPrefix(field, "$"); isSet {
			s.choices = t.sets[name]
		}
		all = append(all, s)
	}
	return all
}

// A word is one word or number of a text, in lower case and without an apostrophe.
type word struct {
	text       string
	start, end int  // in characters
	opens      bool // it is the first of a clause
	quoted     bool
}

var wordPattern = regexp.MustCompile(`#[0-9a-fA-F]{6}\b|\d+(?:\.\d+)?(?::\d+)?|\p{L}+(?:['’]\p{L}+)?`)

func split(text string) (words []word) {
	from, at, quoted := 0, 0, false
	for _, found := range wordPattern.FindAllStringIndex(text, -1) {
		gap, own := text[from:found[0]], text[found[0]:found[1]]
		at += utf8.RuneCountInString(gap)
		if marks := strings.Count(gap, `"`) + strings.Count(gap, "“") + strings.Count(gap, "”"); marks%2 == 1 && from > 0 && (quoted || !strings.HasPrefix(gap, `"`)) {
			quoted = !quoted
		}
		w := word{strings.NewReplacer("'", "", "’", "").Replace(strings.ToLower(own)), at, at + utf8.RuneCountInString(own), from == 0 || strings.ContainsAny(gap, ",.;:!?()|—•") || strings.Count(gap, "\n") > 1, quoted}
		words, from, at = append(words, w), found[1], w.end
	}
	return words
}

// A match is a phrase where it stands in a text, with the number or the colour that it has there.
type match struct {
	*cue
	from, to int // words
	value    string
}

// fill returns the longest way for slots to take the words from to onwards, or false.
func fill(slots []slot, words []word, m match) (best match, ok bool) {
	if len(slots) == 0 {
		return m, m.to > m.from
	}
	if slots[0].optional {
		best, ok = fill(slots[1:], words, m)
	}
	for length := 1; length <= 2 && m.to+length <= len(words); length++ {
		last := words[m.to+length-1]
		if last.quoted || last.opens && m.to+length-1 > m.from && len(last.text) > 1 {
			break
		}
		next := m
		if next.to += length; !slots[0].takes(words[m.to:next.to], &next.value) {
			continue
		}
		if found, filled := fill(slots[1:], words, next); filled && (!ok || found.to > best.to) {
			best, ok = found, true
		}
	}
	return best, ok
}

// takes reports whether the slot takes one word or two, and sets value if that is a number or a colour.
func (s slot) takes(words []word, value *string) bool {
	last := words[len(words)-1].text
	switch kind := s.choices[0]; {
	case kind == "COLOR":
		_, known := paint.Linear(last)
		known = known && (last[0] == '#' || lexicon.Lookup(last).Is(lexicon.Color))
		if known && (len(words) == 1 || slices.Contains([]string{"dark", "deep", "light", "pale", "pastel", "baby"}, words[0].text)) {
			*value = textOf(words)
			return true
		}
		return false
	case len(words) > 1:
		return false
	case kind == "#" || kind == "#:#":
		if _, err := strconv.ParseFloat(strings.Replace(last, ":", "", 1), 64); err != nil || last[0] > '9' || kind == "#:#" && !strings.Contains(last, ":") {
			return false
		}
		*value = last
		return true
	}
	return slices.Contains(s.choices, last)
}

func textOf(words []word) string {
	texts := make([]string, len(words))
	for i, w := range words {
		texts[i] = w.text
	}
	return strings.Join(texts, " ")
}
