package syntax

import (
	"slices"
	"strings"

	"setpiece/internal/language/lexicon"
)

// head returns the last word of the noun phrase that starts at a token, after any article or number.
func (l line) head(from int) token {
	for l.at(from).Is(lexicon.Determiner) || l.at(from).counts() {
		from++
	}
	return l.at(from + max(1, l.phrase(from)) - 1)
}

// sharing reads "shared equally between three bowls" and "divide ten pens among five cups" as where the things are.
func sharing(before, rest line) (line, int) {
	if hosts := before.last(); rest[0].among("share", "sharing") && hosts.Plural && hosts.Is(lexicon.Container, lexicon.Surface, lexicon.Shelving) && !hosts.Is(lexicon.Seat) &&
		rest.head(1).Plural && !rest.head(1).Is(lexicon.Furniture, lexicon.Large) {
		return before.with(rest[0], "holding"), 1
	}
	if !rest[0].among("share", "shared", "split", "divide", "divided", "distribute", "distributed", "dealt", "sorted", "spread", "broken") {
		return before, 0
	}
	object := 1
	if rest.at(1).counts() && (before.last().mark() || before.last().among("and", "please", "then")) {
		object = 2 + rest.phrase(2)
	}
	at := object
	for rest.at(at).Modifies() && !rest.at(at).Is(lexicon.Preposition) {
		at++
	}
	hosts := rest.head(at + 1)
	if rest.at(at).among("into", "in", "across", "over") && hosts.Is(lexicon.Group) { // into three rows
		return append(before.with(rest[0], "arranged"), rest[1:object]...).with(rest[at], "in"), at + 1
	}
	if !rest.at(at).among("between", "among", "amongst", "across", "over", "into") || !hosts.Plural || hosts.Concept() == nil {
		return before, 0
	}
	where := "near"
	if hosts.Is(lexicon.Surface, lexicon.Shelving, lexicon.Seat) {
		where = "on"
	} else if hosts.Is(lexicon.Container) {
		where = "in"
	}
	return append(before.with(rest[0], "put"), rest[1:object]...).with(rest[at], where), at + 1
}

// everyOne reads "every one of six stools" as "each of the six stools" and "a piece" as "each", and drops
// the "each" that "two stacks of three plates" does not need.
func everyOne(before, rest line) (line, int) {
	if last := before.last(); last.Plural && rest[0].Text == "a" && rest.at(1).Text == "piece" && rest.at(2).Text != "of" {
		return before.with(rest[0], "each"), 2
	} else if n := len(before); last.Plural && rest[0].Text == "each" && before.at(n-2).counts() && before.at(n-3).Text == "of" && before.at(n-4).Plural && (rest.at(1).mark() || rest.at(1).among("on", "in")) {
		return before, 1
	}
	if rest[0].among("each", "every") && rest.at(1).Text == "one" && rest.at(2).Text == "of" && rest.at(3).counts() {
		return before.with(rest[0], "each", "of", "the"), 3
	}
	return before, 0
}

// columns reads "three columns of five" and "with 4 rows and 6 columns" as so many rows of so many.
func columns(before, rest line) (line, int) {
	if number, ok := strings.CutSuffix(rest[0].Text, "-row"); ok { // a 4-row, 5-column grid
		at := map[bool]int{true: 2, false: 1}[rest.at(1).among(comma, "by", "and", "x")]
		if other, ok := strings.CutSuffix(rest.at(at).Text, "-column"); ok {
			return before.with(rest[0], number, "x").with(rest[at], other), at + 1
		}
	}
	if rest[0].Text == "square" && before.last().Text == "a" && rest.at(1).among("formation", "pattern", "arrangement", "layout", "shape") && rest.at(2).Text != "of" {
		return append(before, rest[0]), 2
	}
	if !rest[0].counts() || !rest.at(1).among("rows", "columns") {
		return before, 0
	}
	second := 2
	if rest.at(second).among("and", "by", "x", "of", comma) {
		second++
	}
	rows, each, length := rest[0], rest.at(second), second+2
	switch other := rest.at(second + 1); {
	case !each.counts():
		return before, 0
	case rest[1].Text == "columns" && rest[2].Text == "of":
		return append(before, each).with(rest[1], "rows", "of").with(rest[0], rest[0].Text), second + 1
	case rest[1].Text == "rows" && rest[2].among("x", "by") && other.among("seats", "places"):
	case !other.among("rows", "columns") || other.Text == rest[1].Text:
		return before, 0
	case other.Text == "rows":
		rows, each = each, rows
	}
	if rest.at(length).Text == "of" {
		length++
	} else if last := before.last(); last.among("with", "having", "has", comma) && slices.ContainsFunc(before[max(0, len(before)-longestRun):], func(t token) bool { return t.Plural && t.Concept() != nil }) {
		before = before[:len(before)-1].with(last, "in")
	} else if last.Plural && last.Concept() != nil {
		before = before.with(last, "in")
	}
	return append(append(before, rows).with(rest[1], "rows", "of"), each), length
}

// allSides reads "4 m on each side" as a square.
func allSides(before, rest line) (line, int) {
	at := 0
	if rest[0].among("on", "to", "along", "for") {
		at++
	}
	if before.last().Is(lexicon.Unit) && rest.at(at).among("each", "a", "every") && rest.at(at+1).among("side", "way") && rest.at(at+2).Text != "of" {
		return before.with(rest[0], "square"), at + 2
	}
	return before, 0
}

// apartFrom tells "apart from the last", which excepts, from "2 m apart from the sofa".
func apartFrom(before, rest line) (line, int) {
	last := before.last()
	far := last.Is(lexicon.Unit) || last.Manner() || last.Modifies() || last.among("far", "and", "but")
	if rest[0].Text == "apart" && rest.at(1).Text == "from" && !far && last.Text != "" && last.Text != stop &&
		(rest.at(2).counts() || rest.at(3).Is(lexicon.Ordinal) || rest.at(4).Text == "one" || slices.ContainsFunc(before[max(0, len(before)-longestRun):], func(t token) bool {
			return t.among("anything", "everything", "whatever", "all", "each", "every", "usual")
		})) {
		return before.with(rest[0], "except"), 2
	}
	return before, 0
}

// source reads "picks a cup from a shelf" as where the cup is.
func source(before, rest line) (line, int) {
	host := rest.head(1)
	if !rest[0].among("from", "off") || before.last().Concept() == nil || !rest.at(1).Is(lexicon.Determiner) || !host.Is(lexicon.Surface, lexicon.Shelving, lexicon.Container) ||
		!slices.ContainsFunc(before[max(0, len(before)-longestRun/3):], func(t token) bool {
			return slices.ContainsFunc([]string{"pick", "grab", "fetch", "lift", "retriev"}, func(stem string) bool {
				return strings.HasPrefix(t.Text, stem) && t.Concept() == nil && !t.Is(lexicon.Inverse)
			})
		}) {
		return before, 0
	}
	return before.with(rest[0], map[bool]string{true: "on", false: "in"}[host.Is(lexicon.Surface, lexicon.Shelving)]), 1
}
