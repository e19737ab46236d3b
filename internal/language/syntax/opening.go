package syntax

import (
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/language/lexicon"
)

// AtMost is the preposition that "within 2 m of" is given, after its measure.
const AtMost = "within reach of"

// within reads "within 2 m of", and "no more than 2 m from".
func within(before, rest line) (line, int) {
	start := 0
	switch t := rest[0]; {
	case t.Text == "within":
		start = 1
	case t.Text == "at" && rest.at(1).Text == "most", t.among("less", "closer", "nearer") && rest.at(1).Text == "than":
		start = 2
	case t.among("no", "not") && rest.at(1).among("more", "further", "farther") && rest.at(2).Text == "than":
		start = 3
	}
	const longestNumber = 4 // words: "one and a half"
	for unit := start + 1; start > 0 && unit <= start+longestNumber && (rest.at(unit-1).counts() || rest.at(unit-1).among("a", "an", "half", "and")); unit++ {
		end := unit + 1
		if rest.at(end).Text == "away" {
			end++
		}
		if rest.at(unit).Is(lexicon.Unit) && rest.at(end).among("of", "from", "to") {
			if unit == start+1 && rest[start].among("a", "an") {
				return append(before.with(rest[start], "one"), rest[unit]).with(rest[end], "within", "reach", "of"), end + 1
			}
			return append(before, rest[start:unit+1]...).with(rest[end], "within", "reach", "of"), end + 1
		}
	}
	return before, 0
}

// openness makes one word of "half open" or "pulled out", and puts it before the door or the drawer that it
// is said of: "its top drawer is wide open" becomes "its open top drawer".
func openness(before, rest line) (line, int) {
	state, length := stateAt(rest)
	if length == 0 {
		return before, 0
	}
	end := len(before)
	for before.at(end-1).among("is", "are", "stands", "stand", "hangs", "left", "pulled", "swung", "slid", "standing", "hanging", "propped") && len(before)-end < 2 {
		end--
	}
	if next := rest.at(length); !before.at(end-1).opens() || next.content() && next.names() {
		if length == 1 || rest[0].Text == "pulled" {
			return before, 0
		}
		return before.with(rest[0], state), length
	}
	start := end - 1
	for start > 0 && end-start < longestRun && before[start-1].content() && (before[start-1].Is(lexicon.Noun, lexicon.Adjective, lexicon.Ordinal) || before[start-1].Text == "left") {
		start--
	}
	if before[start].Is(lexicon.Opening) && before.at(start-1).Text == "the" && end < len(before) { // The door is a thing of its own.
		return before.with(rest[0], state), length
	}
	return append(before[:start:start].with(rest[0], state), before[start:end]...), length
}

func (t token) opens() bool { return t.Text != "" && concept.PartOfAnything(t.Lemma).Moves != "" }

// stateAt returns the one word for the words at the start of a line that say how far something is open, and how many those are.
func stateAt(l line) (state string, length int) {
	switch t, open := l[0], l.at(1).among("open", "opened"); {
	case t.Is(lexicon.Openness):
		return t.Text, 1
	case t.among("half", "halfway", "partly", "partially") && (open || l.at(1).among("closed", "shut")):
		return "half open", 2
	case t.among("slightly", "barely") && (open || l.at(1).Text == "ajar"):
		return "ajar", 2
	case t.among("wide", "fully", "completely") && open, t.Text == "pulled" && l.at(1).Text == "out":
		return "open", 2
	}
	return "", 0
}
