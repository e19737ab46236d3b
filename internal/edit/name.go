package edit

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/language/lexicon"
	"setpiece/scenegraph"
)

// named returns the copies that the first words name, and how many words those are: by id, by name,
// by what the thing is a kind of, or else by the first word of its name.
func (e *Editor) named(w words) (copies []string, length int) {
	const longestName = 4
	if id, length := e.byID(w); length > 0 {
		return []string{id}, length
	}
	for _, fits := range []func(o scenegraph.Object, said, after words) bool{isCalled, isKind, isShortFor} {
		for length = min(len(w), longestName); length > 0; length-- {
			for _, o := range e.Graph.Objects {
				if fits(o, w[:length], w[length:]) {
					copies = append(copies, e.Graph.CopyIDs(o)...)
				}
			}
			if n, ok := copyNumber(w[length:], len(copies)); ok { // chair 2
				return copies[n-1 : n], length + 1
			} else if len(copies) > 0 {
				return copies, length
			}
		}
	}
	return nil, 0
}

// byID returns the copy whose numbered id, such as "chair#2", the words start with. The ids are those
// that the user saw, which an earlier command may since have changed.
func (e *Editor) byID(w words) (id string, length int) {
	for _, first := range slices.Sorted(maps.Keys(e.now)) {
		if !strings.ContainsAny(first, "0123456789") || e.now[first] == "" {
			continue
		}
		if spelt := split(first); len(spelt) > length && w.startsWith(spelt) {
			id, length = e.now[first], len(spelt)
		}
	}
	return id, length
}

// isCalled reports whether said is the id of o, its name, or the end of that.
func isCalled(o scenegraph.Object, said, _ words) bool {
	name, key := split(o.Name), concept.Key(said)
	return key == concept.Key(name[max(0, len(name)-len(said)):]) || key == concept.Key(name) || key == concept.Key(split(o.ID))
}

// isKind reports whether said is a synonym of the name of o, or a broader word.
func isKind(o scenegraph.Object, said, _ words) bool {
	asked := concept.Named(said)
	return asked != nil && (concept.Of(o.Name).IsA(asked) || concept.For(o.Name).Serves(concept.Stem(said.String())))
}

// isShortFor accepts "the teddy" for a teddy bear, but not "the floor" for a floor lamp.
func isShortFor(o scenegraph.Object, said, after words) bool {
	if len(said) != 1 || !split(o.Name).startsWith(said) || len(after) > 0 && isNoun(after[0]) {
		return false
	}
	word := lexicon.Lookup(said[0])
	return !endsPhrase(said[0]) && !word.Describes() && !word.Is(lexicon.Place, lexicon.Room, lexicon.Region)
}

// copyNumber returns the number that w starts with, if it can be that of one of n copies and is no
// amount, as in "2 m" or "2 times".
func copyNumber(w words, n int) (int, bool) {
	if len(w) == 0 || len(w) > 1 && (lexicon.Lookup(w[1]).Is(lexicon.Unit) || w[1:].peek("times", "percent") != "") {
		return 0, false
	}
	number, err := strconv.Atoi(strings.TrimPrefix(w[0], "#"))
	return number, err == nil && number >= 1 && number <= n
}
