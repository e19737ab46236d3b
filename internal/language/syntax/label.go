package syntax

import "setpiece/internal/language/lexicon"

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

// heading reads two words that name no thing or place, and only head a list: "bundle deal: four jars".
func heading(before, rest line) (line, int) {
	t, last := rest[0], rest.at(1)
	verbal := last.Is(lexicon.Verb) && !last.Is(lexicon.Noun) && last.Form == lexicon.Plain
	opens := rest.at(2).Text == colon && (verbal || !last.Known() && !last.Plural) || rest.at(2).Text == comma && verbal
	if len(before) > 0 || rest.phrase(0) != 2 || !opens || !rest.at(3).counts() || rest.at(4).mark() || t.Concept() != nil || t.Is(lexicon.Room, lexicon.Setting) {
		return before, 0
	}
	t.span = join(t.span, last.span)
	return before.with(t, "mood"), 2
}

// rating reads a number and a unit that is no length as one adjective: "two 350 ml mugs".
func rating(before, rest line) (line, int) {
	if t := rest[0]; t.digits() && rest.at(1).Is(lexicon.Rating) && rest.at(2).content() && (before.last().counts() || before.last().Is(lexicon.Determiner) || before.last().mark()) {
		t.span = join(t.span, rest[1].span)
		return before.with(t, t.Text+"-"+rest[1].Text), 2
	}
	return before, 0
}
