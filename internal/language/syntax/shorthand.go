package syntax

import (
	"slices"

	"setpiece/internal/language/lexicon"
)

// mend rewrites shorthand and common slips as the words that they stand for.
func mend(tokens []token) []token {
	at := func(i int) token {
		if i < 0 || i >= len(tokens) {
			return token{}
		}
		return tokens[i]
	}
	var out []token
	for i := 0; i < len(tokens); i++ {
		t, previous, next := tokens[i], at(i-1), at(i+1)
		switch {
		case t.Text == "x" && previous.digits() && next.content() && !next.Is(lexicon.Unit): // 3x chair
		case t.Text == "x" && next.digits() && !previous.digits() && !previous.Is(lexicon.Unit) && !at(i+2).Is(lexicon.Unit): // chair x3
			out, i = countBefore(out, next), i+1
		case t.Text == "in" && previous.digits() && (next.mark() || next.Is(lexicon.Axis, lexicon.Preposition) || next.Text == "x" || at(i-2).Text == "a" || at(i-2).Is(lexicon.Unit)): // 6 ft 2 in
			out = append(out, t.as("inch"))
		case t.Text == "both" && next.Text == "of" && at(i+2).Text == "its":
			i++
		case t.Text == "half" && next.Form == lexicon.Past: // half buried
		case next.Text == "top" && (t.Text == "lap" || t.Text == "a" && at(i+2).Is(lexicon.Determiner)):
			out, i = append(out, t.as(t.Text+next.Text)), i+1
		case previous.Is(lexicon.Determiner) && t.Text == "left" && next.Text == "and" && at(i+2).Text == "right" && (!at(i+3).content() || at(i+3).Lemma == "side"):
			out, i = append(out, t.as("two"), at(i+2).as("sides")), i+2
			if at(i+1).Lemma == "side" {
				i++
			}
		case t.Text == "while" && next.Form == lexicon.Ing && next.Is(lexicon.Verb) && !next.Is(lexicon.Noun, lexicon.Adjective) && !at(i+2).content():
			out = append(out, t.as("and")) // The subject stays the same.
		default:
			out = append(out, t)
		}
	}
	return out
}

// countBefore puts a number before the noun phrase that tokens end with.
func countBefore(tokens []token, number token) []token {
	if last := len(tokens) - 1; last >= 0 && tokens[last].Text == comma { // chair (x3)
		tokens = tokens[:last]
	}
	start := len(tokens)
	for start > 0 && len(tokens)-start < longestRun && tokens[start-1].content() {
		if start--; tokens[start].startsLine {
			break
		}
	}
	return slices.Insert(tokens, start, number)
}
