package edit

import (
	_ "embed"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"setpiece/internal/language/lexicon"
	"setpiece/scenegraph"
)

//go:embed words.txt
var wordsText string

// phrases holds, by meaning, the phrases that have it.
var phrases = sync.OnceValue(func() map[string][]words {
	all := map[string][]words{}
	for line := range strings.Lines(wordsText) {
		if meaning, list, ok := strings.Cut(strings.TrimSpace(line), ": "); ok && line[0] != '#' {
			for phrase := range strings.SplitSeq(list, ", ") {
				all[meaning] = append(all[meaning], split(strings.Trim(phrase, `"`)))
			}
		}
	}
	return all
})

// words is what is left of a command, in lower case. Reading takes words off its front.
type words []string

var token = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`#\d+|-?\d*\.?\d+|[\pL\pM']+|[,;.!%°\n]`) })

func split(text string) words {
	text = strings.NewReplacer("’", "'", "\n", ";").Replace(strings.ToLower(text))
	var all words
	for _, at := range token().FindAllStringIndex(text, -1) {
		if text[at[0]] == '-' && at[0] > 0 && text[at[0]-1] != ' ' { // as in the id "chair-2"
			at[0]++
		}
		all = append(all, text[at[0]:at[1]])
	}
	return all
}

func (w words) String() string {
	return strings.ReplaceAll(strings.ReplaceAll(strings.Join(w, " "), " #", "#"), " ,", ",")
}

func (w words) startsWith(phrase words) bool {
	return len(phrase) > 0 && len(w) >= len(phrase) && slices.Equal(w[:len(phrase)], phrase)
}

func (w words) startsWithAny(choices ...string) bool {
	return len(w) > 0 && slices.Contains(choices, w[0])
}

// startsWithID reports whether the first word is numbered, as in "chair#2" or "chair 2".
func (w words) startsWithID() bool {
	return len(w) > 1 && strings.ContainsAny(w[1][:1], "#0123456789")
}

func (w words) has(choices ...string) bool {
	return slices.ContainsFunc(w, func(word string) bool { return slices.Contains(choices, word) })
}

// take takes the longest phrase that has one of some meanings, and returns that meaning.
func (w *words) take(meanings ...string) string {
	found, length := "", 0
	for _, meaning := range meanings {
		for _, phrase := range phrases()[meaning] {
			if len(phrase) > length && w.startsWith(phrase) {
				found, length = meaning, len(phrase)
			}
		}
	}
	*w = (*w)[length:]
	return found
}

// peek is take, but leaves the words.
func (w words) peek(meanings ...string) string { return w.take(meanings...) }

// number takes a number in figures or words.
func (w *words) number() (float64, bool) {
	if w.take("half") != "" {
		return 0.5, true
	}
	if len(*w) == 0 {
		return 0, false
	}
	text := (*w)[0]
	if spelt := lexicon.Lookup(text).Value(lexicon.Number); spelt != "" {
		text = spelt
	}
	x, err := strconv.ParseFloat(text, 64)
	if err != nil || text[len(text)-1] > '9' { // "inf" and "nan" are words
		return 0, false
	}
	*w = (*w)[1:]
	return x, true
}

// length takes a number with its unit, and returns it in metres.
func (w *words) length() (float64, bool) {
	rest := *w
	x, ok := rest.number()
	if !ok && rest.take("any") != "" {
		x, ok = 1, true
	}
	if !ok || len(rest) == 0 {
		return 0, false
	}
	metres, err := strconv.ParseFloat(lexicon.Lookup(rest[0]).Value(lexicon.Unit), 64)
	if err != nil {
		return 0, false
	}
	*w = rest[1:]
	return x * metres, true
}

// count takes a whole number of things, with any "of the" after it, or returns zero.
func (w *words) count() int {
	rest := *w
	n, ok := rest.number()
	if !ok || n < 1 {
		return 0
	}
	if *w = rest; w.startsWithAny("of") {
		*w = rest[1:]
		w.take("the")
	}
	return int(min(n, scenegraph.MaxObjects))
}

// relation takes the longest preposition that the words start with, if it states a relation.
func (w *words) relation() scenegraph.RelationType {
	for length := min(len(*w), lexicon.LongestPhrase); length > 0; length-- {
		if t := scenegraph.RelationType(lexicon.Lookup((*w)[:length].String()).Value(lexicon.Preposition)); slices.Contains(scenegraph.RelationTypes(), t) {
			*w = (*w)[length:]
			return t
		}
	}
	return ""
}

// startsWithPlace tells "on the table" and "in the box" from "in red" and "into a dog".
func (w words) startsWithPlace() bool {
	t := w.relation()
	return t != "" && (t != scenegraph.In || w.peek("the") != "")
}

// asksForPlace reports whether w ends with a place, as "the cat sit on the table" does and "the cat on
// the table red" does not.
func (w words) asksForPlace() bool {
	return len(w) > 0 && slices.ContainsFunc(w, isPreposition) && (isNoun(w[len(w)-1]) || w[len(w)-1:].peek("it") != "") && !w.has("into", "face", "faces")
}

// commands cuts words where a joining word is followed by a verb.
func (w words) commands() []words {
	var all []words
	for len(w) > 0 {
		rest := w
		for rest.peek("then") != "" {
			rest.take("then")
		}
		// "A chair and stand" is rare, and a verb is followed by what it acts on.
		after := rest
		opens := after.take(verbs...) != "" && len(after) > 0 && after.peek("then") == ""
		switch joined := len(rest) < len(w); {
		case len(rest) == 0:
			return all
		case len(all) == 0 || joined && opens:
			all, w = append(all, words{rest[0]}), rest[1:]
		default:
			all[len(all)-1], w = append(all[len(all)-1], w[0]), w[1:]
		}
	}
	return all
}
