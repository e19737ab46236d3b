package syntax

import (
	"slices"
	"strings"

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
		case (t.Text == colon || t.Text == comma) && previous.Concept() != nil && next.digits() && (at(i+2).mark() || at(i+2).startsLine) && !counted(out): // chairs: 4
			out, i = countBefore(out, next), i+1
		case (t.Text == "either" || t.Text == "each" || t.Text == "both") && next.Lemma == "side" && (at(i+2).Text == "of" || at(i+2).mark()) && previous.Is(lexicon.Noun): // a lamp either side of
			out = append(out, t.as("on"), t)
		case (t.Text == "seats" || t.Text == "seating" || t.Text == "seat" && previous.Text == "to") && (next.digits() || next.Is(lexicon.Number)) && !previous.digits() && !previous.Is(lexicon.Number): // that seats six
			if previous.Text == "that" || previous.Text == "which" || previous.Text == "to" {
				out = out[:len(out)-1]
			}
			out = append(out, t.as("for"))
		case t.Text == "pcs" && (next.Text == "of" || next.content()):
			out = append(out, t.as("pieces"))
		case t.Text == "over" && previous.Form == lexicon.Ing && next.among("coffee", "tea", "breakfast", "lunch", "dinner") && !at(i+2).content(): // chatting over coffee
			out = append(out, t.as("and"), t.as("having"))
		case t.Text == "left" && previous.Is(lexicon.Noun) && next.Text == "out" && at(i+2).Is(lexicon.Preposition) && at(i+2).Text != "of":
			out, i = append(out, t.as("placed")), i+1
		case t.Text == "u" && previous.Text == "a" && !next.content():
			out = append(out, t, t.as("shape"))
		case t.Text == "too" && next.Plural && next.Concept() != nil && !previous.Is(lexicon.Noun), // too chairs
			t.Text == "couple" && (next.Plural && !next.Is(lexicon.Verb) || next.Is(lexicon.Number) || next.Text == "more"): // a couple chairs
			if previous.Text == "a" {
				out = out[:len(out)-1]
			}
			out = append(out, t.as("two"))
		case previous.Text == "a" && (t.digits() || t.Is(lexicon.Number)) && slices.Contains([]string{"person", "seat", "seater"}, next.Text): // a 4 person office
			out, i = append(out, t.as(t.Text+"-"+next.Text)), i+1
		case t.Text == "like" && ((next.digits() || next.Is(lexicon.Number)) && !previous.Is(lexicon.Noun, lexicon.Auxiliary) || previous.Text == "with" || previous.Text == "and"): // and like three chairs
		case t.Is(lexicon.Joiner) && t.Is(lexicon.Pronoun) && next.Value(lexicon.Pronoun) == "speaker" && at(i+2).Form == lexicon.Past && at(i+3).Is(lexicon.Preposition): // that someone put on
			i++
		case t.Text == "across" && previous.Is(lexicon.Unit) && next.Text != "from" && !next.Is(lexicon.Determiner): // 3 m across
			out = append(out, t.as("in diameter"))
		case t.Text == "right" && previous.Text == comma && next.Text == comma: // a desk, right, and
			i++
		case t.Text == "flat" && (strings.HasSuffix(previous.Text, "bedroom") || strings.HasSuffix(previous.Text, "-bed") || next.Text == "with" && (previous.Describes() || previous.Is(lexicon.Person)) || previous.Text == "a" && (next.mark() || next.Text == "with")):
			out = append(out, t.as("apartment"))
		case t.Text == "another" && next.counts() && next.Text != "one" && !at(i+2).Is(lexicon.Unit, lexicon.Number):
			out, i = append(out, next, t.as("more")), i+1
		case t.Text == "couple" && next.Text == "of" && at(i+2).among("dozen", "hundred"):
			if previous.Text == "a" {
				out = out[:len(out)-1]
			}
			out, i = append(out, t.as("two")), i+1
		case t.Text == "in" && previous.digits() && (next.mark() || next.Is(lexicon.Axis, lexicon.Preposition) || next.Text == "x" || at(i-2).Text == "a" || at(i-2).Is(lexicon.Unit)): // 6 ft 2 in
			out = append(out, t.as("inch"))
		case t.Text == "both" && next.Text == "of" && at(i+2).Text == "its":
			i++
		case t.Text == "half" && next.Form == lexicon.Past: // half buried
		case next.Text == "top" && (t.Text == "lap" || t.Text == "a" && at(i+2).Is(lexicon.Determiner)):
			out, i = append(out, t.as(t.Text+next.Text)), i+1
		case previous.Is(lexicon.Determiner) && t.Text == "left" && next.Text == "and" && at(i+2).Text == "right" && (!at(i+3).content() || at(i+3).Lemma == "side"):
			out, i = append(out[:len(out)-1], t.as("both"), at(i+2).as("sides")), i+2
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

// counted reports whether the noun phrase that tokens end with has a number or an article.
func counted(tokens []token) bool {
	for _, t := range slices.Backward(tokens[max(0, len(tokens)-longestRun):]) {
		if !t.content() {
			return t.digits() || t.Is(lexicon.Number, lexicon.Determiner)
		}
		if t.startsLine {
			break
		}
	}
	return false
}

// correct mends slips of the keyboard, in what may be English.
func correct(tokens []token) (out []token) {
	const most = 100 // Each takes some hundred look-ups.
	if foreign(tokens) {
		return tokens
	}
	tried := 0
	for _, t := range tokens {
		meant := ""
		if t.suspect && tried < most && !lexicon.OpensPhrase(t.Text) && !lexicon.InPhrase(lexicon.Word{Text: strings.TrimSuffix(t.Text, "s")}) {
			tried, meant = tried+1, lexicon.Correct(t.Text)
		}
		if meant == "" {
			out = append(out, t)
		}
		t.source = Corrected
		for word := range strings.FieldsSeq(meant) {
			out = append(out, t.as(word))
		}
	}
	return out
}

// excepting reads an exception to nothing as all that there is: "empty except for a bed" has only a bed.
func excepting(tokens []token) (out []token) {
	emptied := false
	for i, t := range tokens {
		switch {
		case t.Is(lexicon.Except) && i > 0 && tokens[i-1].among("everything", "anything"):
			out[len(out)-1] = t.as("neither")
			continue
		case t.Is(lexicon.Except) && emptied && (t.Text != "but" || i+1 < len(tokens) && tokens[i+1].Is(lexicon.Determiner, lexicon.Number) && !tokens[i-1].mark()):
			if out[len(out)-1].Text == "nothing" {
				out = out[:len(out)-1]
			} else {
				out = append(out, t.as("with"))
			}
			out, emptied = append(out, t.as("only")), false
			continue
		case t.Is(lexicon.Emptiness), t.Is(lexicon.Unnamed) && i > 0 && tokens[i-1].Text == "no":
			emptied = true
		case t.Text == stop, t.Concept() != nil && i > 0 && tokens[i-1].Is(lexicon.Adjective): // an empty glass
			emptied = false
		}
		out = append(out, t)
	}
	return out
}

// supplyNouns gives the first phrase of "a red and a blue ball" the noun of the second.
func supplyNouns(s Sentence) Sentence {
	for i := len(s) - 3; i >= 0; i-- {
		n, next := s[i].Noun, s[i+2].Noun
		if n == nil || s[i+1].Kind != Separator || s[i+2].Kind != Nominal || next.Head.Text == "" || len(next.Words) < 2 {
			continue
		}
		quality := lexicon.Lookup(next.Words[0])
		if n.Is(lexicon.Color, lexicon.Material) && len(n.Words) == 1 && n.Head.Concept() == nil { // "A cream" is no object.
			n = n.AsQualities()
		}
		alike := n.Determiner == "a" && next.Determiner == "a" || n.Count > 0 && (next.Count > 0 || next.Determiner == "a" && n.Count > 1)
		contrasts := n.Color != "" && next.Color != "" || n.Material != "" && next.Material != "" || n.Color == "" && quality.Describes() && s[i+1].Word.Text != ""
		if n.Head.Text != "" || len(n.Words) == 0 || !alike || !contrasts || s.At(i-1).Kind == Verbal && s.At(i-1).Word.Is(lexicon.Singular) && s.At(i-2).Kind == Nominal && s[i-1].Word.Manner() {
			continue
		}
		n.Head, n.Name, n.Pronoun, n.Plural, n.Words = next.Head, next.Name, "", n.Count > 1, append(n.Words, next.Name)
		if s[i].Noun = n; s[i].Kind == Quality {
			s[i].Kind = Nominal
		}
	}
	return s
}
