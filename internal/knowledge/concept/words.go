package concept

import (
	"embed"
	"maps"
	"slices"
	"strings"
	"unicode"

	"setpiece/internal/knowledge"
)

//go:embed words.toml
var wordData embed.FS

// wordLists are those of words.toml, which explains them.
type wordLists struct {
	Links, Fillers, Measures []string
	Compounds, Adjectives    map[string][]string
	Singulars                map[string]string

	sameAdjective map[string]string
}

var wording = knowledge.Define(wordData, func(files []knowledge.File[struct{ Wording wordLists }]) (*wordLists, error) {
	all := &wordLists{Compounds: map[string][]string{}, Singulars: map[string]string{}, sameAdjective: map[string]string{}}
	for _, f := range files {
		w := f.Data.Wording
		all.Links, all.Fillers, all.Measures = append(all.Links, w.Links...), append(all.Fillers, w.Fillers...), append(all.Measures, w.Measures...)
		maps.Copy(all.Compounds, w.Compounds)
		maps.Copy(all.Singulars, w.Singulars)
		for adjective, others := range knowledge.Sorted(w.Adjectives) {
			for _, other := range others {
				all.sameAdjective[other] = adjective
			}
		}
	}
	return all, nil
})

// Words splits a phrase or a file name into lower-case words. Capitals, digits and punctuation
// divide words, and digits are dropped: "loungeSofa_2" gives "lounge" and "sofa".
func Words(text string) []string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r != ' ' && (r < 'a' || r > 'z') }) {
		return strings.Fields(text) // most calls, and all of the data
	}
	var words []string
	runes := []rune(possessive.Replace(text))
	start := -1
	for i := 0; i <= len(runes); i++ {
		letter := i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsMark(runes[i]))
		if start >= 0 && (!letter || startsWord(runes, i)) {
			words, start = append(words, strings.ToLower(string(runes[start:i]))), -1
		}
		if letter && start < 0 {
			start = i
		}
	}
	return words
}

// startsWord finds the S in "loungeSofa" and in "TVStand", but not the V in "TVs".
func startsWord(runes []rune, i int) bool {
	return unicode.IsUpper(runes[i]) && (unicode.IsLower(runes[i-1]) ||
		i+2 < len(runes) && unicode.IsLower(runes[i+1]) && unicode.IsLower(runes[i+2]))
}

// Key returns words in a form that is the same for the singular and the plural, and whether or
// not a compound is written with a space. It is for comparing, not for showing.
func Key(words []string) string {
	if len(words) == 1 {
		return Stem(words[0])
	}
	var key strings.Builder
	for i, word := range words {
		if whole, ok := wording().Compounds[word]; ok && i > 0 && !slices.Contains(whole, words[i-1]) {
			key.WriteString(regularStem(word))
		} else {
			key.WriteString(Stem(word))
		}
	}
	return key.String()
}

// Stem returns the singular of a lower-case noun.
func Stem(word string) string {
	if stem, ok := wording().Singulars[word]; ok {
		return stem
	}
	return regularStem(word)
}

func regularStem(word string) string {
	ends := func(suffixes ...string) bool {
		return slices.ContainsFunc(suffixes, func(s string) bool { return strings.HasSuffix(word, s) })
	}
	switch n := len(word); {
	case n < 3 || word[n-1] != 's' || ends("ss", "us", "sis"):
		return word
	case ends("lves"):
		return word[:n-3] + "f"
	case n > 4 && ends("ies"):
		return word[:n-3] + "y"
	case ends("ches", "shes", "sses", "xes", "zzes"):
		return word[:n-2]
	default:
		return word[:n-1]
	}
}

// Singulars returns all that the last word of a lower-case phrase may be the plural of, each in its
// phrase and the likeliest first, for a caller that can tell which is a word. It is nil for a singular.
func Singulars(phrase string) []string {
	last := strings.LastIndexAny(phrase, " -") + 1
	stem, n := Stem(phrase[last:]), len(phrase)
	if _, ok := wording().Compounds[stem]; ok && last > 0 {
		stem = regularStem(stem)
	}
	switch {
	case stem == phrase[last:]:
		return nil
	case strings.HasSuffix(phrase, "es"):
		return []string{phrase[:last] + stem, phrase[:n-1], phrase[:n-2]}
	}
	return []string{phrase[:last] + stem}
}

// Readings returns what a phrase may be taken to name, from the whole phrase down to its head noun:
// "old floor lamp with shade" gives itself, "old floor lamp", "floor lamp" and "lamp".
func Readings(phrase string) [][]string {
	// Longer phrases than this name nothing, and would take quadratic time.
	const longest = 8
	words, links, measures := Words(phrase), wording().Links, wording().Measures
	var readings [][]string
	for len(words) > 0 {
		link := 1 + slices.IndexFunc(words[1:], func(w string) bool { return slices.Contains(links, w) })
		if link == 0 {
			break
		}
		for start := max(0, len(words)-longest); start < link; start++ { // "oak chest of drawers"
			readings = append(readings, words[start:])
		}
		if words[link] == "of" && link+1 < len(words) && slices.Contains(measures, Stem(words[link-1])) {
			words = words[link+1:]
		} else {
			words = words[:link]
		}
	}
	for start := max(0, len(words)-longest); start < len(words); start++ {
		readings = append(readings, words[start:])
	}
	if last := len(words) - 1; last > 0 && last < longest && slices.Contains(measures, Stem(words[last])) { // "pen set"
		readings = append(readings, Readings(strings.Join(words[:last], " "))...)
	}
	return readings
}

var possessive = strings.NewReplacer("'s", "", "’s", "")

// Adjective returns one form for a lower-case describing word and those that mean the same.
func Adjective(word string) string {
	if same, ok := wording().sameAdjective[word]; ok {
		return same
	}
	return Stem(word)
}

// IsFiller reports whether a lower-case word only joins others.
func IsFiller(word string) bool {
	return slices.Contains(wording().Links, word) || slices.Contains(wording().Fillers, word)
}
