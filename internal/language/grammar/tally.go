package grammar

import (
	"bytes"
	"encoding/json"
	"math"
	"slices"
	"strings"

	"setpiece/diagnostic"
	"setpiece/internal/language/lexicon"
	"setpiece/internal/language/syntax"
)

// contents returns every number and every word that the graph has, in whatever field.
func (v review) contents() (numbers []float64, words []string) {
	g := *v.graph
	g.Prompt = ""
	data, _ := json.Marshal(g) // It is valid.
	for decoder := json.NewDecoder(bytes.NewReader(data)); ; {
		switch value, err := decoder.Token(); value := value.(type) {
		case float64:
			numbers = append(numbers, math.Abs(value))
		case string:
			words = append(words, strings.Fields(strings.ReplaceAll(value, "-", " "))...)
		default:
			if err != nil {
				return numbers, words
			}
		}
	}
}

// spells reports whether the graph has the last word of a phrase.
func (v review) spells(phrase string) bool { return slices.Contains(v.vocabulary, lastWord(phrase)) }

// counts returns the numbers that the text may have given of its things: of each, of each kind, and of all.
func (v review) counts() (counts, ranks []float64) {
	all, byWords := 0, map[diagnostic.Span]int{}
	for _, t := range slices.Concat(v.things, v.gone) {
		all, byWords[t.span] = all+t.count, byWords[t.span]+t.count
		counts = append(counts, float64(t.count), float64(t.apiece), float64(t.seats), float64(v.kin(t)))
		ranks = append(ranks, float64(t.Rows), float64(t.Columns))
		if t.Rows > 0 {
			counts = append(counts, float64(t.count/t.Rows))
		}
	}
	for _, n := range slices.Concat([]int{all}, v.some) {
		counts = append(counts, float64(n))
	}
	for _, n := range byWords {
		counts = append(counts, float64(n))
	}
	return counts, ranks
}

// named returns how many copies the words at span brought in.
func (v review) named(span diagnostic.Span) (copies int) {
	for _, t := range v.things {
		if overlap(t.span, span) {
			copies += t.count
		}
	}
	return copies
}

// quantities doubts each number and measurement that the graph does not have.
func (v review) quantities() {
	counts, ranks := v.counts()
	counts = slices.Concat(counts, ranks, v.numbers)
	inRows := slices.ContainsFunc(v.tokens, func(t syntax.Token) bool { return t.Lemma == "row" })
	for _, q := range syntax.Quantities(v.tokens) {
		first, before, at := v.at(q.From), v.at(q.From-1), v.headAfter(q.To)
		head, span := v.at(at), q.Span
		if head.Is(lexicon.Noun) {
			span.End = max(span.End, head.Span.End)
		}
		divides := func(count float64) bool { return count > 0 && math.Mod(count, q.Value) == 0 }
		switch {
		case q.Measure != nil:
			if !v.measures(q.Measure, ranks) && (!v.told(q.Span, anyReason) || v.at(q.To-1).Text != "mm") { // a 35 mm lens
				v.suspect(unsized, q.Span)
			}
		case v.at(at+1).Is(lexicon.Room) && v.at(at+1).Plural: // two kids rooms
		case q.Value <= 1 || first.Is(lexicon.Vague) || (before.Text == "or" || before.Text == "to") && v.at(q.From-2).Text != "" && !v.at(q.From-2).Is(lexicon.Noun):
		case head.Lemma == "row" || head.Lemma == "column" && inRows:
			if !slices.Contains(ranks, q.Value) {
				v.suspect(uncounted, span)
			}
		case head.Plural && !head.Is(lexicon.Group, lexicon.Set) && v.named(head.Span) > 0 && len(v.excepted)+len(v.gone) == 0 && !v.spells(first.Text):
			// The same number elsewhere does not make up for too few.
			if named := float64(v.named(head.Span)); named < q.Value || !slices.Contains(counts, q.Value) && !divides(named) {
				v.suspect(uncounted, span)
			}
		case slices.Contains(counts, q.Value) || v.spells(first.Text):
		case head.Is(lexicon.Group, lexicon.Region, lexicon.Place, lexicon.Part) && slices.ContainsFunc(counts, divides): // two pairs, on four sides
		case v.at(at+2).Value(lexicon.Determiner) == "each" && slices.ContainsFunc(counts, divides): // five chairs on each side
		case head.Is(lexicon.Room, lexicon.Setting):
		case v.told(q.Span, anyReason) && (head.Concept() == nil || head.Is(lexicon.Being)): // for my two sons, after 3 seconds
		default:
			v.suspect(uncounted, span)
		}
	}
}

// measures reports whether the graph has all of a measurement, or the rows and columns that it counts.
func (v review) measures(m *syntax.Measure, ranks []float64) bool {
	return !slices.ContainsFunc(append([]float64{m.Area, m.Degrees}, m.Metres...), func(x float64) bool {
		return x != 0 && !slices.Contains(v.numbers, x) && (!m.Grid() || !slices.Contains(ranks, x))
	})
}

// sizes doubts a size that suits a room or counts rows, and went to one thing.
func (v review) sizes() {
	const narrowestRoom, largestThing = 2.5, 2.5 // metres; times the usual size
	for _, t := range v.things {
		o := t.object(false)
		sides := len(t.Measures) > 0 && t.Measures[0].Grid() || v.room != nil && v.room.Width+v.room.Area == 0 && min(o.Width, o.Depth) >= narrowestRoom
		if c := t.head.Concept(); sides && c != nil && !t.is(lexicon.Covering) && min(o.Width, o.Depth) > largestThing*min(c.Size.X, c.Size.Y) && c.Size.X > 0 {
			v.suspect(outsized, t.span)
		}
	}
}
