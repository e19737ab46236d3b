package syntax

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/runenames"

	"setpiece/diagnostic"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/language/lexicon"
)

// A Source says how a token came from the text.
type Source int

// The sources. No phrase holds a token of the last three.
const (
	Typed     Source = iota
	Corrected        // from a slip
	Pictured         // from an emoji
	Unread           // a symbol that stands for no known thing
	Adorning         // a smiley, or an option of an image generator
	Lettering        // what something is said to have written on it
)

// A Token is one word, listed phrase or symbol of a text.
type Token struct {
	lexicon.Word
	Span   diagnostic.Span
	Source Source
}

// Tokens returns all those of a text, for a reader that answers for the ones that no phrase shows.
func Tokens(text string) []Token {
	var all []Token
	tokens, asides := tokenize(text)
	for _, t := range append(tokens, asides...) {
		all = append(all, Token{t.Word, t.span, t.source})
	}
	return all
}

func (s *scanner) setAside(source Source) {
	s.asides = append(s.asides, token{span: s.span, source: source})
}

func isSymbol(r rune) bool {
	const firstEmoji = 0x1F000 // Newer ones than Go's tables are in no category.
	return r != '°' && (unicode.Is(unicode.So, r) || r >= firstEmoji && !unicode.Is(unicode.Sk, r) && !unicode.Is(unicode.Cf, r))
}

// symbol reads the emoji that runes start with, and its repeats, as the thing that it shows.
func (s *scanner) symbol(runes []rune) (length int) {
	for length < len(runes) && runes[length] == runes[0] {
		length++
	}
	s.span.End += length - 1
	name := strings.ToLower(runenames.Name(runes[0]))
	thing := lexicon.Expand(string(runes[0]))
	adorns := slices.ContainsFunc(strings.Fields(name), func(word string) bool { return lexicon.Lookup(word).Is(lexicon.Ornament) })
	if c := concept.Of(strings.TrimSuffix(name, " face")); thing == "" && c != nil && (!adorns || concept.Exact(strings.TrimSuffix(name, " face")) != nil && c.Has(concept.Being)) {
		thing = c.Name
	}
	switch {
	case thing == "" && adorns:
		s.setAside(Adorning)
	case thing == "":
		s.setAside(Unread)
	default:
		if last := s.last(); last.source == Pictured || last.Is(lexicon.Noun) && !last.Is(lexicon.Adjective) {
			s.add(comma)
		}
		from := len(s.tokens)
		if length > 1 {
			thing = strconv.Itoa(length) + " " + thing
		}
		for word := range strings.FieldsSeq(thing) {
			s.add(word)
		}
		for i := from; i < len(s.tokens); i++ {
			s.tokens[i].source = Pictured
		}
	}
	return length
}

// dropEchoes removes each emoji that only illustrates a word of the text.
func dropEchoes(tokens []token) []token {
	named := map[*concept.Concept]bool{}
	for _, t := range tokens {
		for c := t.Concept(); c != nil && t.source != Pictured; c = c.Parent() {
			named[c] = true
		}
	}
	echoes := map[diagnostic.Span]bool{}
	for _, t := range tokens {
		if t.source == Pictured && named[t.Concept()] {
			echoes[t.span] = true
		}
	}
	return slices.DeleteFunc(tokens, func(t token) bool { return echoes[t.span] })
}

// option reads the likes of "--ar 16:9", which speak to an image generator, and returns their length, or 0.
func (s *scanner) option(runes []rune) int {
	const longest = 40
	fields := strings.Fields(string(runes[:min(len(runes), longest)]))
	if len(fields) < 2 || len(fields[0]) < len("--v") || !strings.HasPrefix(fields[0], "--") || !unicode.IsDigit([]rune(fields[1])[0]) {
		return 0
	}
	length := len([]rune(fields[0] + " " + fields[1]))
	s.span.End += length - 1
	s.setAside(Adorning)
	return length
}

// lettering reads the quotation that runes start with, if it is what a thing "says", and returns its length, or 0.
func (s *scanner) lettering(runes []rune) int {
	end := slices.Index(runes[1:], runes[0])
	if last := s.last(); !last.Is(lexicon.Quotes) || end < 0 || last.span.End == s.span.Start {
		return 0
	}
	s.span.End += end + 1
	s.setAside(Lettering)
	for s.last().Is(lexicon.Quotes) || slices.Contains([]string{"that", "which", "the", "with"}, s.last().Text) {
		s.tokens = s.tokens[:len(s.tokens)-1]
	}
	return end + 2
}
