package syntax

import (
	"slices"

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

// everyOne reads "every one of six stools" as "each of the six stools".
func everyOne(before, rest line) (line, int) {
	if rest[0].among("each", "every") && rest.at(1).Text == "one" && rest.at(2).Text == "of" && rest.at(3).counts() {
		return before.with(rest[0], "each", "of", "the"), 3
	}
	return before, 0
}

// columns reads "three columns of five" and "with 4 rows and 6 columns" as so many rows of so many.
func columns(before, rest line) (line, int) {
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
	case !other.among("rows", "columns") || other.Text == rest[1].Text:
		return before, 0
	case other.Text == "rows":
		rows, each = each, rows
	}
	if rest.at(length).Text == "of" {
		length++
	} else if last := before.last(); last.among("with", "having", "has", comma) && slices.ContainsFunc(before[max(0, len(before)-longestRun):], func(t token) bool { return t.Plural && t.Concept() != nil }) {
		before = before[:len(before)-1].with(last, "in")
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
