package user

import (
	"slices"
	"strings"

	"setpiece/internal/knowledge/concept"
)

// maxWords bounds the words of a file name that are looked at, as pairs of them are tried.
const maxWords = 10

// namesOf returns what the words of a file's name say that it is, and whether they hold a known noun.
//
// Artists put the noun last (loungeSofa) or first (tableCoffee, tree_oak_2). With headFirst, the
// first of several nouns counts; otherwise the last does, so an appleComputer is no apple.
func namesOf(words []string, headFirst bool) (names []string, known bool) {
	words = words[:min(len(words), maxWords)]
	whole := strings.Join(words, " ")
	if concept.ByKey(concept.Key(words)) != nil {
		return []string{whole}, true
	}
	if slices.ContainsFunc(words, concept.IsFiller) && concept.Of(whole) != nil { // "bowl of apples"
		return []string{whole}, true
	}
	from, to, noun := compoundIn(words)
	if noun == nil {
		for i, word := range words {
			if n := concept.ByKey(concept.Stem(word)); n != nil && (noun == nil || !headFirst) {
				from, to, noun = i, i, n
			}
		}
	}
	switch {
	case noun == nil && len(words) > 1: // it may be asked for by its first word too
		return []string{whole, words[0]}, false
	case noun == nil:
		return words, false
	}
	rest := slices.Concat(words[:from], words[from+1:max(to, from+1)], words[to+1:])
	rest = slices.DeleteFunc(rest, func(w string) bool { return len(w) < 2 || slices.Contains(concept.Words(noun.Name), w) })
	name := strings.Join(append(rest, noun.Name), " ")
	if concept.Of(name) != noun { // moving the words made another noun of them
		name = noun.Name
	}
	if last := len(words) - 1; to < last && concept.ByKey(concept.Stem(words[last])) == nil {
		return []string{name, whole}, true // the last word may be a noun that is not known
	}
	return []string{name}, true
}

// compoundIn finds a known noun of two words, in either order, and where its words lie.
func compoundIn(words []string) (from, to int, noun *concept.Concept) {
	for gap := 1; gap < len(words); gap++ {
		for i := len(words) - 1 - gap; i >= 0; i-- {
			a, b := concept.Stem(words[i]), concept.Stem(words[i+gap])
			for _, key := range []string{a + b, b + a} {
				if noun := concept.ByKey(key); noun != nil {
					return i, i + gap, noun
				}
			}
		}
	}
	return 0, 0, nil
}

// families returns the first words under which a folder's files are sorted noun first, as shown
// by a name such as bookcaseOpen, which ends in no noun.
func families(names [][]string) map[string]bool {
	found := map[string]bool{}
	for _, words := range names {
		if n := len(words); n > 1 && len(words[n-1]) > 2 && concept.ByKey(concept.Stem(words[0])) != nil && concept.ByKey(concept.Stem(words[n-1])) == nil {
			found[words[0]] = true
		}
	}
	return found
}
