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

// numbering drops the number that only names something: "level 2", "room 101".
func numbering(before, rest line) (line, int) {
	last, next := before.last(), rest.at(1)
	named := last.among("level", "version", "room", "year", "grade", "chapter", "page", "act", "episode", "task", "test", "trial", "exercise", "question", "lesson", "shot", "take", "scene")
	ends := next.Text == colon || next.Text == "of" && last.Text != "take" || next.Is(lexicon.Singular) || next.Text == "has" || next.Text == comma && last.Text != "room"
	if !rest[0].digits() || !named || !ends {
		return before, 0
	}
	if last.Text != "room" {
		before = before[:len(before)-1].with(last, "mood")
	}
	return before, 1
}

// heading reads a few words that name nothing known, and only head a list: "loot drop, three chests".
func heading(before, rest line) (line, int) {
	length := rest.phrase(0)
	if len(before) > 0 || length != 2 || !rest.at(length).among(comma, colon) || !rest.at(length+1).counts() || !rest[1].Is(lexicon.Verb) || rest[1].Is(lexicon.Noun) || rest[1].Form != lexicon.Plain ||
		rest[0].Concept() != nil || rest[0].Is(lexicon.Room, lexicon.Setting) {
		return before, 0
	}
	t := rest[0]
	t.span = join(t.span, rest[1].span)
	return before.with(t, "mood"), length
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
	next := rest.at(2)
	if next.Text == "the" {
		next = rest.at(3)
	}
	if rest[0].Text == "apart" && rest.at(1).Text == "from" && !before.last().Is(lexicon.Unit) && (next.counts() || next.Is(lexicon.Ordinal) || rest.at(4).Text == "one") {
		return before.with(rest[0], "except"), 2
	}
	return before, 0
}
