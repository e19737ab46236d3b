package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"setpiece/diagnostic"
)

// A letter is one character of the plain form of a text, with the place of those that it stands for.
type letter struct {
	rune
	span diagnostic.Span
}

type letters []letter

func (ls letters) String() string {
	var b strings.Builder
	for _, l := range ls {
		b.WriteRune(l.rune)
	}
	return b.String()
}

func (ls letters) startWith(prefix string) bool {
	for _, r := range prefix {
		if len(ls) == 0 || ls[0].rune != r {
			return false
		}
		ls = ls[1:]
	}
	return true
}

func (ls letters) span() diagnostic.Span {
	return diagnostic.Span{Start: ls[0].span.Start, End: ls[len(ls)-1].span.End}
}

// with returns ls and then text, which stands for what is at span.
func (ls letters) with(text string, span diagnostic.Span) letters {
	for _, r := range text {
		ls = append(ls, letter{r, span})
	}
	return ls
}

// replace applies pairs of an old and a new text, the earlier pairs first.
func (ls letters) replace(pairs []string) letters {
	out := make(letters, 0, len(ls))
	for len(ls) > 0 {
		i := 0
		for i < len(pairs) && !ls.startWith(pairs[i]) {
			i += 2
		}
		if i == len(pairs) {
			out, ls = append(out, ls[0]), ls[1:]
			continue
		}
		n := utf8.RuneCountInString(pairs[i])
		out, ls = out.with(pairs[i+1], ls[:n].span()), ls[n:]
	}
	return out
}

var (
	marks = []string{
		"’", "'", "‘", "'", "`", "'", " \u0301", "'", "“", `"`, "”", `"`, "′′", `"`, "′", "'", "‐", "-", "_", " ", "×", " x ", "⁄", "/", "\r\n", "\n", "\r", "\n",
		"\u00ad", "", "\u200b", "", "\ufeff", "", "\ufe0f", "",
	}
	contractions = []string{
		"can't", "can not", "cannot", "can not", "won't", "will not", "n't", " not", "'re", " are", "'d ", " would ", "'ll", " will", "'ve", " have", "i'm", "i am",
		"^2", "2", "w/o", "without", "w/ ", "with ", "and/or", "or", "e.g.", "such as", "i.e.", "", "sq. m. ", "sqm ", "sq. ft. ", "sqft ", "sq.", "sq ", "a baker's dozen of", "13", "a baker's dozen", "13", "approx.", "about", "''", `"`,
		"bob's your uncle", "job done", "arm's reach", "reach", "a stone's throw from", "near", "a stone's throw away", "nearby", "bird's-eye", "birds eye", "bird's eye", "birds eye",
	}
)

// plain returns text in lower case, with one spelling for each mark, and contractions written out.
func plain(text string) letters {
	ls := make(letters, 0, len(text))
	for at := 0; text != ""; {
		n := max(1, norm.NFKC.NextBoundaryInString(text, true))
		span := diagnostic.Span{Start: at, End: at + utf8.RuneCountInString(text[:n])}
		piece := strings.ToLower(norm.NFKC.String(text[:n]))
		if strings.Contains(piece, "⁄") && len(ls) > 0 && unicode.IsDigit(ls[len(ls)-1].rune) && piece != "⁄" { // 1½
			piece = " " + piece
		}
		ls, text, at = ls.with(piece, span), text[n:], span.End
	}
	return ls.replace(marks).replace(contractions)
}

// join returns the span from the start of one to the end of another.
func join(first, last diagnostic.Span) diagnostic.Span {
	return diagnostic.Span{Start: min(first.Start, last.Start), End: max(first.End, last.End)}
}
