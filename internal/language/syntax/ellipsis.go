package syntax

import "setpiece/internal/language/lexicon"

// phrase returns how many tokens the words of a noun phrase with no determiner take, from one on.
func (l line) phrase(from int) (length int) {
	for length < longestRun && l.at(from+length).content() && (length == 0 || !l.at(from+length-1).Plural) {
		length++
	}
	return length
}

// repeated supplies the noun of "three jars on the shelf and two on the table", and of "one with two
// cakes and one with three".
func repeated(before, rest line) (line, int) {
	last, next := before.last(), rest.at(1)
	placed := last.Text == "and" && before.at(len(before)-2).Text != comma && next.Is(lexicon.Preposition) && next.Text != "of" && next.Text != "with" && !rest.at(2).among("each", "either", "every")
	had := last.Text == "with" && (next.mark() || next.Text == "and" && !rest.at(2).among("a", "half"))
	if !rest[0].counts() || !placed && !had {
		return before, 0
	}
	for i := len(before) - 2; i >= max(0, len(before)-longestRun) && before[i].Text != stop; i-- {
		length := before.phrase(i + 1)
		if !before[i].counts() || length == 0 || before[i+length].Concept() == nil {
			continue
		}
		if noun := before[i+length]; placed && noun.Plural && before.at(i+length+1).Is(lexicon.Preposition) && before.at(i+length+1).Text != "with" || had && before.at(i-1).Text == "with" {
			return append(before, rest[0]).with(rest[0], noun.Text), 1
		}
		break
	}
	return before, 0
}

// rowsApart reads "three rows, each of five chairs" and "five chairs per row, four rows".
func rowsApart(before, rest line) (line, int) {
	if at := map[bool]int{true: 2, false: 1}[rest.at(1).Text == comma]; rest[0].Text == "rows" && rest.at(at).Text == "each" && rest.at(at+1).among("of", "with") && rest.at(at+2).counts() {
		return append(before, rest[0]).with(rest[at+1], "of"), at + 2
	}
	if rest[0].Text == "rows" && before.last().counts() && rest.at(1).Text == "with" && rest.at(2).counts() && before.at(len(before)-2).Text != "in" && rest.at(3+rest.phrase(3)).Text == "each" {
		return append(append(before, rest[0]).with(rest[1], "of"), rest[2:3+rest.phrase(3)]...), 4 + rest.phrase(3)
	}
	if end := 3 + rest.phrase(3); rest[0].Text == "rows" && before.last().counts() && rest.at(1).Text == "with" && rest.at(2).counts() && rest.at(end).among("in", "for", "to") && (rest.at(end+1).Text == "each" || rest.at(end+2).Text == "row") {
		return append(append(before, rest[0]).with(rest[1], "of"), rest[2:end]...), end + map[bool]int{true: 3, false: 2}[rest.at(end+2).among("row", "one")]
	}
	at := 1 + rest.phrase(1)
	if !rest[0].counts() || at == 1 || !rest.at(at).among("for", "in") || rest.at(at+1).Text != "each" || rest.at(at+2).Text != "row" || !rest.at(at+3).among(comma, "and", "in") || !rest.at(at+4).counts() || rest.at(at+5).Text != "rows" {
		return before, 0
	}
	return append(append(before, rest[at+4], rest[at+5]).with(rest[at], "of"), rest[:at]...), at + 6
}

// gift reads "give each chair a cushion" as what the chairs have.
func gift(before, rest line) (line, int) {
	if rest[0].Text != "give" || !rest.at(1).among("each", "every", "both", "the") || !before.last().mark() && !before.last().among("and", "please", "then") {
		return before, 0
	}
	for i := 3; i < min(len(rest), longestRun) && !rest[i].mark(); i++ {
		if owner := rest[i-1]; (owner.Concept() != nil || owner.among("one", "them")) && (rest[i].among("a", "an", "its", "their", "some") || rest[i].counts()) {
			return append(before, rest[1:i]...).with(rest[0], map[bool]string{true: "have", false: "has"}[owner.Plural && !rest[1].among("each", "every")]), i
		}
	}
	return before, 0
}

// ends reads "both ends of the bench have a plant" as where the plants are.
func ends(before, rest line) (line, int) {
	opens := before.last().mark() || before.last().Text == "and"
	if !opens || !rest[0].among("both", "either", "each", "every") || !rest.at(1).among("end", "ends", "side", "sides", "corner") || rest.at(2).Text != "of" || !rest.at(3).Is(lexicon.Determiner) {
		return before, 0
	}
	if verb := 4 + rest.phrase(4); rest.at(verb).among("has", "have") {
		return append(before.with(rest[0], "at"), rest[:verb]...).with(rest[verb], "there", "is"), verb + 1
	}
	return before, 0
}

// lateDenial puts the middle of "a dog, not a cat, on a sofa" last.
func lateDenial(before, rest line) (line, int) {
	if rest[0].Text != comma || rest.at(1).Text != "not" || !rest.at(2).among("a", "an") {
		return before, 0
	}
	end := 3 + rest.phrase(3)
	stops := end + 1
	for !rest.at(stops).mark() {
		stops++
	}
	if rest.at(end).Text != comma || !rest.at(end+1).Is(lexicon.Preposition) {
		return before, 0
	}
	return append(append(before, rest[end+1:stops]...), rest[:end]...), stops
}
