package syntax

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"setpiece/diagnostic"
	"setpiece/internal/language/lexicon"
)

// The tokens that stand for punctuation.
const (
	stop       = "."
	comma      = ","
	colon      = ":"
	possessive = "'s"
)

// A token is a word, a listed phrase, a number in digits or a mark.
type token struct {
	lexicon.Word
	span       diagnostic.Span
	source     Source
	bracketed  bool
	suspect    bool // it may be a slip
	startsLine bool
}

func (t token) mark() bool {
	return t.Text == "" || t.Text == stop || t.Text == comma || t.Text == colon || t.Text == possessive
}

func (t token) digits() bool {
	return t.Text != "" && strings.Trim(t.Text, "0123456789./") == "" && t.Text != stop
}

// as returns the token for other words that stand in the place of t.
func (t token) as(text string) token {
	t.Word = lexicon.Lookup(text)
	return t
}

// tokenize returns the words, listed phrases and marks of text. Asides are what belongs in no phrase.
func tokenize(text string) (tokens, asides []token) {
	s := scan(text)
	return excepting(dropEchoes(joinPhrases(mend(rephrase(correct(s.tokens)))))), s.asides
}

// scan lowers the case of text and splits it.
func scan(text string) scanner {
	s := scanner{}
	for rest := plain(text); len(rest) > 0; {
		end := slices.IndexFunc(rest, func(l letter) bool { return l.rune == '\n' })
		if end < 0 {
			end = len(rest)
		}
		s.line(rest[:end])
		rest = rest[min(end+1, len(rest)):]
	}
	return s
}

type scanner struct {
	tokens    []token
	asides    []token
	span      diagnostic.Span // of what is being read
	fresh     bool            // no word of this line has been read
	quoted    bool
	bracketed bool
}

func (s *scanner) add(text string) {
	if last := s.last(); text == last.Text && last.Is(lexicon.Preposition, lexicon.Determiner) || last.Text == "a" && text == "the" {
		return // a slip of the the pen
	}
	s.tokens = append(s.tokens, token{Word: lexicon.Lookup(text), span: s.span, startsLine: s.fresh, bracketed: s.bracketed})
	s.fresh = false
}

func (s *scanner) last() token {
	if len(s.tokens) == 0 {
		return token{}
	}
	return s.tokens[len(s.tokens)-1]
}

func (s *scanner) line(line letters) {
	for len(line) > 0 && unicode.IsSpace(line[0].rune) {
		line = line[1:]
	}
	if len(line) == 0 {
		s.add(stop)
	}
	if n := bulletLength(line.String()); n > 0 {
		if line = line[n:]; !s.last().mark() {
			s.add(comma)
		}
	}
	s.fresh = true
	for runes := []rune(line.String()); len(runes) > 0; {
		n := wordLength(runes)
		if s.span = line[:max(1, n)].span(); n > 0 {
			s.word(string(runes[:n]))
		} else {
			n = s.punctuation(runes)
		}
		runes, line = runes[n:], line[n:]
	}
}

// bulletLength measures a list marker: "-", "*", "•", "1." or "2)".
func bulletLength(line string) int {
	if item := strings.TrimLeft(line, "-*•◦▪‣·–—+>#"); item != line {
		return utf8.RuneCountInString(line[:len(line)-len(item)])
	}
	if item := strings.TrimLeft(line, "0123456789"); item != line && (strings.HasPrefix(item, ". ") || strings.HasPrefix(item, ") ")) {
		return len(line) - len(item) + 2
	}
	return 0
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

// wordLength measures the word that runes start with, inner hyphens and the marks within a number included.
func wordLength(runes []rune) (n int) {
	for ; n < len(runes); n++ {
		inner := n > 0 && n+1 < len(runes) && inWord(runes[n+1])
		numeric := inner && unicode.IsDigit(runes[n-1]) && unicode.IsDigit(runes[n+1])
		if r := runes[n]; !inWord(r) && (r != '-' || !inner) && (!numeric || !strings.ContainsRune(".,/*", r)) {
			break
		}
	}
	return n
}

// punctuation reads the mark that runes start with, and returns its length.
func (s *scanner) punctuation(runes []rune) int {
	last := s.last()
	switch runes[0] {
	case '(', '[':
		s.bracketed = true
	case ')', ']':
		if !s.bracketed && last.digits() { // 1) desk 2) chair
			s.tokens = s.tokens[:len(s.tokens)-1]
			last = s.last()
		}
		s.bracketed = false
	case ':':
		if n := wordLength(runes[1:]); n > 0 && unicode.IsDigit(runes[1]) && strings.Contains(string(runes[:n+1]), ".") && n+1 < len(runes) && runes[n+1] == ')' {
			return n + 1 // the weight in "(sharp:1.2)"
		}
	case '/':
		if last.Text == "f" && wordLength(runes[1:]) > 0 { // f/1.8
			s.tokens[len(s.tokens)-1] = last.as("depth of field")
			return 1 + wordLength(runes[1:])
		}
	case '-':
		if n := s.option(runes); n > 0 {
			return n
		}
	case '"', '\'':
		if n := s.lettering(runes); n > 0 {
			return n
		}
	}
	switch r := runes[0]; {
	case isSymbol(r):
		return s.symbol(runes)
	case r == '.' && len(runes) > 1 && unicode.IsDigit(runes[1]) && last.span.End < s.span.Start: // .5 m
		n := 1 + wordLength(runes[1:])
		s.span.End += n - 1
		s.word("0" + string(runes[:n]))
		return n
	case r == '*' && last.digits():
		s.add("x")
	case r == '\'' && last.digits():
		s.add("ft")
	case r == '"' && last.digits() && !s.quoted:
		s.add("inch")
	case r == '"':
		s.quoted = !s.quoted
	case r == '\'' && wordLength(runes[1:]) == 1 && runes[1] == 's' && !last.mark():
		s.apostropheS(last)
		return 2
	case r == '\'' && last.Plural && last.Is(lexicon.Being, lexicon.Furniture):
		s.add(possessive)
	case r == '&' || r == '°':
		s.add(string(r))
	case r == '/' && last.Plural && line(s.tokens).at(len(s.tokens)-2).counts() && wordLength(runes[1:]) > 0 && !lexicon.Lookup(string(runes[1:1+wordLength(runes[1:])])).Plural: // 2 chairs/table
		s.word("per")
	case r == '+' || r == '/':
		s.add("and")
	case r == ':', (r == '—' || r == '–') && last.Plural && last.Is(lexicon.Generic):
		s.add(colon)
	case strings.ContainsRune(".!?;。", r):
		s.add(stop)
	case strings.ContainsRune(",()[]–—-|、", r) && !last.mark():
		s.add(comma)
	}
	return 1
}

// apostropheS reads the "'s" after a word.
func (s *scanner) apostropheS(word token) {
	switch word.Text {
	case "it": // It is "it is" or a misspelt "its".
		s.tokens[len(s.tokens)-1].Word = lexicon.Lookup("its")
	case "there", "here", "that":
		s.add("is")
	case "let":
		s.tokens = s.tokens[:len(s.tokens)-1]
	default:
		s.add(possessive)
	}
}

// word adds a word, or the pieces of a measurement such as "4x5m" or "two-meter-tall".
func (s *scanner) word(word string) {
	if long := lexicon.Expand(word); long != "" && (len(word) > 1 || s.last().Text != "a") {
		for word := range strings.FieldsSeq(long) {
			s.add(word)
		}
		return
	}
	if known := lexicon.Lookup(word).Known(); known || !strings.ContainsAny(word, "-0123456789") {
		s.add(word)
		s.tokens[len(s.tokens)-1].suspect = !known
		return
	}
	pieces := splitDigits(plainDigits(word))
	if slices.ContainsFunc(pieces, func(piece string) bool {
		t := token{Word: lexicon.Lookup(piece)}
		return !t.digits() && !t.Is(lexicon.Number, lexicon.Unit, lexicon.AreaUnit, lexicon.Axis) && !slices.Contains([]string{"x", "by", "in", "square", "sq"}, piece)
	}) {
		pieces = []string{word}
	}
	for i, piece := range pieces {
		switch {
		case i == 1 && strings.HasPrefix(word, pieces[0]+"-") && s.last().digits() && (token{Word: lexicon.Word{Text: piece}}).digits() && !strings.Contains(piece, "/"): // 3-4 books
			s.add("to")
			s.add(piece)
		case piece == "in" && i > 0:
			s.add("inch")
		case piece == "2" && i > 1 && i == len(pieces)-1 && lexicon.Lookup(pieces[i-1]+piece).Is(lexicon.AreaUnit): // 28m2
			s.tokens[len(s.tokens)-1] = s.last().as(pieces[i-1] + piece)
		default:
			s.add(piece)
		}
	}
}

// plainDigits drops the commas of "1,200", and reads that of "3,5" as a decimal point.
func plainDigits(word string) string {
	groups := strings.Split(strings.ReplaceAll(word, "*", "x"), ",")
	for i := 1; i < len(groups); i++ {
		if len(groups[i])-len(strings.TrimLeft(groups[i], "0123456789")) < len("000") {
			groups[i] = "." + groups[i]
		}
	}
	return strings.Join(groups, "")
}

// splitDigits splits a word at hyphens and where digits meet letters.
func splitDigits(word string) (pieces []string) {
	numeric := func(b byte) bool { return b >= '0' && b <= '9' || b == '.' || b == '/' }
	for part := range strings.SplitSeq(word, "-") {
		start := 0
		for i := 1; i <= len(part); i++ {
			if i == len(part) || numeric(part[i]) != numeric(part[i-1]) {
				pieces, start = append(pieces, part[start:i]), i
			}
		}
	}
	return pieces
}

// joinPhrases makes one token of each listed phrase, the longest first.
func joinPhrases(tokens []token) []token {
	var joined []token
	for len(tokens) > 0 {
		t, length := tokens[0], 1
		if lexicon.OpensPhrase(t.Text) {
			text := t.Text
			for n := 1; n < min(len(tokens), lexicon.LongestPhrase) && !tokens[n].mark(); n++ {
				if text += " " + tokens[n].Text; !lexicon.InPhrase(tokens[n].Word) {
					break
				}
				if phrase := lexicon.Lookup(text); phrase.Known() && holdsTogether(phrase, joined, tokens[n:]) {
					t.Word, length = phrase, n+1
				}
			}
		}
		if length == 1 && len(tokens) > 1 {
			if phrase, ok := lexicon.Compound(t.Word, tokens[1].Word); ok && holdsTogether(phrase, joined, tokens[1:]) {
				t.Word, length = phrase, 2
			}
		}
		t.span, t.source = join(t.span, tokens[length-1].span), max(t.source, tokens[length-1].source)
		joined, tokens = append(joined, t), tokens[length:]
	}
	return joined
}

// holdsTogether reports whether a listed phrase, which ends with the first of rest, is meant as one.
func holdsTogether(phrase lexicon.Word, before, rest []token) bool {
	end, next := rest[0], token{}
	if len(rest) > 1 {
		next = rest[1]
	}
	if phrase.Is(lexicon.Preposition) && end.Is(lexicon.Region) { // on top, but on top shelf
		return !next.Is(lexicon.Shelving, lexicon.Part, lexicon.Region, lexicon.Place) || next.Is(lexicon.Verb)
	}
	if phrase.Is(lexicon.Preposition) && len(before) > 0 && before[len(before)-1].Is(lexicon.Determiner) && !before[len(before)-1].Is(lexicon.Pronoun) {
		return false // to the left of
	}
	if phrase.Is(lexicon.Adverb) && strings.HasPrefix(phrase.Text, "from ") { // from behind, but from behind the sofa
		return next.Text != "of" && !next.Is(lexicon.Determiner, lexicon.Pronoun, lexicon.Noun)
	}
	if phrase.Is(lexicon.Adverb) && end.Text == "to" { // up to six, but up to the desk
		return next.digits() || next.Is(lexicon.Number)
	}
	if !phrase.Plural || end.Form != lexicon.Third || !end.Is(lexicon.Verb) {
		return true
	}
	// "A TV stands" is no "TV stands", but "two TV stands" is.
	for _, t := range slices.Backward(before[max(0, len(before)-5):]) {
		if t.Is(lexicon.Determiner, lexicon.Number) || t.digits() {
			return t.Value(lexicon.Determiner) != "a" && t.Text != "one" && (t.Text != "the" || !next.Is(lexicon.Preposition, lexicon.Determiner))
		}
	}
	return true
}
