package command

import (
	"embed"
	"regexp"
	"slices"
	"strings"

	"setpiece/diagnostic"
	"setpiece/internal/base/suggest"
	"setpiece/internal/knowledge"
	"setpiece/internal/language/lexicon"
	"setpiece/internal/language/syntax"
	"setpiece/scenegraph"
)

//go:embed words.toml
var files embed.FS

type sections struct {
	Commands map[string][]string
}

// phrases holds, by meaning, the phrases that have it. A user's file adds to the meanings that there are.
var phrases = knowledge.Define(files, func(files []knowledge.File[sections]) (map[string][]words, error) {
	all := map[string][]words{}
	var meanings []string
	for _, f := range files {
		for meaning, list := range knowledge.Sorted(f.Data.Commands) {
			if f.Own() && all[meaning] == nil {
				return nil, f.At("commands", meaning).Errorf("no such meaning; %s", suggest.Remedy(meaning, meanings))
			}
			meanings = append(meanings, meaning)
			for _, phrase := range list {
				w := split(phrase)
				if !strings.ContainsAny(phrase, "abcdefghijklmnopqrstuvwxyz") || strings.HasPrefix(phrase, ",") || phrase == "'s" { // Marks need a word before them.
					w = strings.Fields(phrase)
				}
				all[meaning] = append(all[meaning], w)
			}
		}
	}
	return all, nil
})

// words is what is left of a command, in lower case. Reading takes words off its front.
type words []string

// verbatim matches what only edits have: the id of a copy, a colour in figures, and a signed number.
var verbatim = regexp.MustCompile(`#[0-9a-f]{6}\b|[\pL\d_-]+ ?#\d{1,5}\b|\B-\d[\d.]*`)

var signs = strings.NewReplacer("%", " percent ", "\n", " . ", "->", " to ", "→", " to ", "=", " to ")

// numbering matches the numbers of a list that starts with "1." or "1)".
var numbering = regexp.MustCompile(`(^|\s)\d\d?[.)]\s`)

// Signs before a thing add and remove it: "+1 chair", "-2 books". Before a length, a plus says nothing.
var (
	plusThing  = regexp.MustCompile(`(^|[,;\n] *)\+ ?(\d* ?\pL{3})`)
	minusThing = regexp.MustCompile(`(^|[,;] *)-(\d+ \pL{3})`)
	plusLength = regexp.MustCompile(` \+(\d)`)
)

func split(text string) (all words) {
	if at := numbering.FindStringIndex(text); at != nil && at[0] == 0 {
		text = numbering.ReplaceAllString(text, " . ")
	}
	text = minusThing.ReplaceAllString(plusThing.ReplaceAllString(text, "$1 add $2"), "$1 remove $2")
	text = signs.Replace(strings.ToLower(plusLength.ReplaceAllString(text, " $1")))
	add := func(text string) { // A piece starts no line, and may start with a mark.
		all = append(all, syntax.Words("so " + text)[1:]...)
	}
	from := 0
	for _, at := range verbatim.FindAllStringIndex(text, -1) {
		add(text[from:at[0]])
		if found := text[at[0]:at[1]]; found[0] == '-' {
			all, from = append(all, "minus"), at[0]+1
		} else {
			all, from = append(all, strings.ReplaceAll(found, " ", "")), at[1]
		}
	}
	add(text[from:])
	return all
}

// unspoken tells of the symbols and the lettering in text, which split leaves out.
func unspoken(text string) (list diagnostic.List) {
	text = verbatim.ReplaceAllString(signs.Replace(strings.ToLower(text)), " ")
	for _, t := range syntax.Tokens(text) {
		if t.Source == syntax.Unread || t.Source == syntax.Lettering {
			said := string([]rune(text)[t.Span.Start:t.Span.End])
			list = append(list, diagnostic.New(diagnostic.NotUnderstood, "%.60q was left out", said).At(said, diagnostic.Span{}).Try("say it in plain words"))
		}
	}
	return list
}

func (w words) String() string {
	return strings.NewReplacer(" ,", ",", " 's", "'s").Replace(strings.Join(w, " "))
}

func (w words) startsWith(phrase ...string) bool {
	return len(phrase) > 0 && len(w) >= len(phrase) && slices.Equal(w[:len(phrase)], phrase)
}

func (w words) startsWithAny(choices ...string) bool {
	return len(w) > 0 && slices.Contains(choices, w[0])
}

func (w words) has(choices ...string) bool {
	return slices.ContainsFunc(w, func(word string) bool { return slices.Contains(choices, word) })
}

// drop takes the first word if it is one of some.
func (w *words) drop(choices ...string) bool {
	found := w.startsWithAny(choices...)
	if found {
		*w = (*w)[1:]
	}
	return found
}

// take takes the longest phrase that has one of some meanings, and returns that meaning.
func (w *words) take(meanings ...string) string {
	found, length, all := "", 0, phrases()
	for _, meaning := range meanings {
		if all[meaning] == nil {
			panic("command: words.toml has no meaning " + meaning)
		}
		for _, phrase := range all[meaning] {
			if len(phrase) > length && w.startsWith(phrase...) {
				found, length = meaning, len(phrase)
			}
		}
	}
	*w = (*w)[length:]
	return found
}

// peek is take, but leaves the words.
func (w words) peek(meanings ...string) string { return w.take(meanings...) }

// after returns the words after all the phrases at their start that have one of some meanings.
func (w words) after(meanings ...string) words {
	for w.take(meanings...) != "" {
		continue
	}
	return w
}

// is returns the one of some meanings that the words have as a whole, or "".
func (w words) is(meanings ...string) string {
	if meaning := w.take(meanings...); len(w) == 0 {
		return meaning
	}
	return ""
}

// before returns the words without a phrase at their end that has one of some meanings.
func (w words) before(meanings ...string) (words, bool) {
	const longest = 8 // words of such a phrase
	for i := max(0, len(w)-longest); i < len(w); i++ {
		if w[i:].is(meanings...) != "" {
			return w[:i], true
		}
	}
	return w, false
}

// cut returns the words on either side of the first phrase that has a meaning.
func (w words) cut(meaning string) (before, after words, found bool) {
	for i := range w {
		if after = w[i:]; after.take(meaning) != "" {
			return w[:i], after, true
		}
	}
	return w, nil, false
}

func join(parts ...words) words { return slices.Concat(parts...) }

// number takes a number in figures or words.
func (w *words) number() (float64, bool) {
	x, length := syntax.ReadNumber(*w)
	*w = (*w)[length:]
	return x, length > 0
}

// count takes a whole number of things, or returns zero.
func (w *words) count() int {
	rest := *w
	if n, ok := rest.number(); ok && n >= 1 && n == float64(int(n)) {
		*w = rest
		return int(min(n, scenegraph.MaxObjects+1))
	}
	return 0
}

// measure takes a length, several lengths, an area or an angle, or returns nil.
func (w *words) measure() *syntax.Measure {
	rest := *w
	if len(rest) > 1 && rest.startsWithAny("a", "an", "another") && lexicon.Lookup(rest[1]).Is(lexicon.Unit) { // In an edit, "a foot" is a length.
		rest = join(words{"1"}, rest[1:])
	}
	if rest.startsWith("a", "couple", "of") {
		rest = join(words{"2"}, rest[3:])
	}
	if after := rest; len(rest) > 2 && rest[1] == "in" && !rest[2:].startsWithAny("the", "a", "total", "all") && after.count() > 0 { // 6 in left
		rest = join(rest[:1], words{"inches"}, rest[2:])
	}
	m, length := syntax.ReadMeasure(rest)
	if m != nil {
		*w = rest[length:]
	}
	return m
}

// preposition takes the longest preposition that the words start with, and returns what it means.
func (w *words) preposition() string {
	for length := min(len(*w), lexicon.LongestPhrase); length > 0; length-- {
		if means := lexicon.Lookup((*w)[:length].String()).Value(lexicon.Preposition); means != "" {
			*w = (*w)[length:]
			return means
		}
	}
	return ""
}

// placeAt returns the index of the first word that starts a place, or the number of words.
func (w words) placeAt() int {
	for i := range w {
		rest := w[i:]
		if means := rest.preposition(); isRelation(means) || slices.Contains([]string{lexicon.MeansTo, lexicon.MeansAt, lexicon.MeansBy, lexicon.MeansAlong}, means) {
			return i
		}
	}
	return len(w)
}

func (w words) placed() bool { return w.placeAt() < len(w) }

func isRelation(means string) bool {
	return slices.Contains(scenegraph.RelationTypes(), scenegraph.RelationType(means))
}

// isNoun reports whether a word can only name a thing.
func isNoun(word string) bool {
	w := lexicon.Lookup(word)
	return w.Is(lexicon.Noun) && !w.Is(lexicon.Adjective, lexicon.Region, lexicon.Abstract, lexicon.Preposition, lexicon.Adverb, lexicon.Verb, lexicon.Unit) &&
		words{word}.is("color", "extent", "sort") == ""
}

func (w words) only(choices ...string) words {
	return slices.DeleteFunc(slices.Clone(w), func(word string) bool { return !slices.Contains(choices, word) })
}

func (w words) without(choices ...string) words {
	return slices.DeleteFunc(slices.Clone(w), func(word string) bool { return slices.Contains(choices, word) })
}
