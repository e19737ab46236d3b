package building

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"setpiece/internal/knowledge"
	"setpiece/internal/knowledge/concept"
)

// A speech is the stems of a text's words, with a space before and after each.
type speech string

func spoken(text string) speech {
	stems := " "
	for _, word := range concept.Words(text) {
		stems += concept.Stem(word) + " "
	}
	return speech(stems)
}

var refusal = regexp.MustCompile(` (no|without|without an?|without any)$`)

// has reports whether s holds one of some phrases, and whether that follows "no" or "without".
func (s speech) has(phrases []string) (found, refused bool) {
	for _, phrase := range phrases {
		if before, _, ok := strings.Cut(string(s), string(spoken(phrase))); ok {
			return true, refusal.MatchString(before)
		}
	}
	return false, false
}

// styleIn returns the style that is named first, or "". After "with", one word names a style only if it is
// said of the walls: a house with a wooden door is no timber house.
func styleIn(s speech) (found string) {
	first := len(s)
	whole, _, _ := strings.Cut(string(s), " with ")
	for name, style := range knowledge.Sorted(table().Styles) {
		for _, phrase := range append([]string{name}, style.Also...) {
			at := strings.Index(string(s), string(spoken(phrase)))
			if at >= len(whole) && !strings.Contains(phrase, " ") {
				at = strings.Index(string(s), string(spoken(phrase+" walls")))
			}
			if at >= 0 && at < first {
				found, first = name, at
			}
		}
	}
	return found
}

var (
	storeyCount = regexp.MustCompile(`(?i)\b(?:(twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety)[ -]?)?(\w*?)[ -]?(?:stor(?:e?ys?|ies|eyed|ied)|floors?|levels?)\b`)
	units       = strings.Fields("one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen")
	tens        = strings.Fields("ten twenty thirty forty fifty sixty seventy eighty ninety")
	multiples   = strings.Fields("single double triple")
)

// storeysIn returns the number in "three-storey" or "with 12 floors", or 0.
func storeysIn(text string) int {
	for _, m := range storeyCount.FindAllStringSubmatch(strings.ToLower(text), -1) {
		digits, _ := strconv.Atoi(m[2]) // 0 for a word
		if n := 10*(slices.Index(tens, m[1])+1) + max(digits, slices.Index(units, m[2])+1, slices.Index(multiples, m[2])+1); n > 0 {
			return min(n, mostStoreys)
		}
	}
	return 0
}
