package lexicon

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"setpiece/internal/base/suggest"
	"setpiece/internal/knowledge"
	"setpiece/internal/knowledge/concept"
	"setpiece/scenegraph"
)

// An entry gives some words a sense, as a file has it.
type entry struct {
	Is    []string
	With  map[string]string
	Words []string
}

// A sense is one thing that a word may be.
type sense struct {
	tags    []Tag
	values  []value
	concept *concept.Concept // for the name of a thing
}

type value struct {
	tag  Tag
	text string
}

func (s *sense) has(tag Tag) bool {
	if tag.traits != 0 {
		return s.concept != nil && s.concept.Has(tag.traits)
	}
	return slices.Contains(s.tags, tag)
}

func (e entry) sense() (*sense, error) {
	s := &sense{}
	for _, name := range slices.Concat(e.Is, slices.Sorted(maps.Keys(e.With))) {
		tag, ok := tagsByName[name]
		if !ok {
			return nil, fmt.Errorf("no tag %q; %s", name, suggest.Remedy(name, slices.Sorted(maps.Keys(tagsByName))))
		}
		if err := checkValue(tag, e.With[name]); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		s.tags = append(s.tags, tag)
	}
	for name, text := range knowledge.Sorted(e.With) {
		s.values = append(s.values, value{tagsByName[name], text})
	}
	for _, word := range e.Words {
		if word == "" || word != strings.TrimSpace(strings.ToLower(word)) || strings.ContainsAny(word, ",-") || strings.Count(word, " ") >= LongestPhrase {
			return nil, fmt.Errorf("%q can never be read; give up to %d lower-case words, with spaces for hyphens", word, LongestPhrase)
		}
	}
	return s, nil
}

func checkValue(tag Tag, text string) error {
	var allowed []string
	switch tag {
	case Verb, Preposition:
		allowed = append(spelt(scenegraph.RelationTypes()), meanings...)
	case Region, Order:
		allowed = spelt(scenegraph.RelationTypes())
	case Setting, Floor:
		allowed = spelt(scenegraph.Grounds())
	case Facing:
		allowed = []string{scenegraph.TargetWall, scenegraph.TargetGround}
	case Outline:
		allowed = append(spelt(scenegraph.Shapes()), "")
	case Unmade:
		allowed = []string{"time", "light", "weather", "camera", "site", "aisle", "effect", "lettering"}
	case Number, Ordinal, Group, Unit, AreaUnit, Scale:
		if _, err := strconv.ParseFloat(text, 64); err != nil && (tag != Unit || text != "degree") {
			return fmt.Errorf("%q is no number; give one in quotes", text)
		}
	}
	if allowed != nil && !slices.Contains(allowed, text) {
		return fmt.Errorf("no value %q; %s", text, suggest.Remedy(text, allowed))
	}
	return nil
}

func spelt[S ~string](values []S) []string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = string(v)
	}
	return texts
}
