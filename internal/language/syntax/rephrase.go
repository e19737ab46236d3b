package syntax

import (
	"slices"

	"setpiece/internal/language/lexicon"
)

// A phrasing is a way of speaking that the chunker does not read. Given the tokens before a place and
// those from there on, it returns the former with plainer words, and how many of the latter those stand for.
type phrasing func(before, rest line) (line, int)

// A line is tokens that may be read past either end.
type line []token

func (l line) at(i int) token {
	if i < 0 || i >= len(l) {
		return token{}
	}
	return l[i]
}

func (l line) last() token { return l.at(len(l) - 1) }

// with returns l and then words that stand in the place of t.
func (l line) with(t token, words ...string) line {
	for _, word := range words {
		l = append(l, t.as(word))
	}
	return l
}

func (t token) among(words ...string) bool { return slices.Contains(words, t.Text) }

func (t token) counts() bool { return t.digits() || t.Is(lexicon.Number) && !t.Is(lexicon.Vague) }

// rephrase rewrites the ways of speaking that span several words.
func rephrase(tokens []token) []token {
	var out line
	for len(tokens) > 0 {
		length := 0
		for _, plainer := range []phrasing{within, openness, numbering, source, rating, heading, sharing, everyOne, columns, allSides, apartFrom, order, label, roomCounts, bedsAndBaths, signature, ranks, rowsApart, height, afterthought, earlyException, repeated, gift, ends, possession, particle, absence, lateDenial, company, someone, atPlace, ownDeed, bank, outdoors} {
			if out, length = plainer(out, tokens); length > 0 {
				break
			}
		}
		if length == 0 {
			out, length = append(out, tokens[0]), 1
		}
		tokens = tokens[length:]
	}
	return out
}

// order reads "throw in a lamp", and a word that is not known where only the verb of an order can stand.
func order(before, rest line) (line, int) {
	last, t := before.last(), rest[0]
	object := func(t token) bool { return t.among("a", "an", "the", "some") || t.counts() }
	opens := last.Text == "" || last.Text == stop || last.among("please", "just", "also", "then")
	switch {
	case t.Is(lexicon.Tosses) && rest.at(1).Text == "in" && object(rest.at(2)) && (opens || last.Text == "and" && !t.Is(lexicon.Noun)):
		return before.with(t, "add"), 2
	case opens && !t.Known() && !t.mark() && !t.digits() && !t.Plural && t.Form == lexicon.NoVerb && object(rest.at(1)) && rest.at(2).content() && !rest.at(2).Is(lexicon.Unit):
		return before.with(t, "put"), 1
	}
	return before, 0
}

// label reads a word that is not known, and only heads what follows its colon.
func label(before, rest line) (line, int) {
	if t := rest[0]; (len(before) == 0 || before.last().Text == stop) && !t.Known() && !t.mark() && !t.digits() && !t.Plural && rest.at(1).Text == colon && (!rest.at(2).counts() || !rest.at(3).mark()) {
		return before.with(t, "mood"), 1
	}
	if t := rest[0]; len(before) == 0 && t.Is(lexicon.Abstract) && !t.Is(lexicon.Group) && rest.at(1).digits() && rest.at(2).among(colon, comma, stop) { // Scene 3:
		t.span = join(t.span, rest[1].span)
		return before.with(t, "mood"), 2
	}
	return before, 0
}

// signature reads the names in a letter, which are no things: "Dear Sam", "my name is Jo", "regards, Jo".
func signature(before, rest line) (line, int) {
	length := 0
	switch t, comes := rest[0], map[bool]int{true: 2, false: 1}[rest.at(1).Text == comma]; {
	case t.Text == "my" && rest.at(1).Text == "name" && rest.at(2).Text == "is" && rest.at(3).content():
		length = 4
	case t.Text == "dear" && before.last().mark() && rest.at(1).content() && rest.at(2).mark():
		length = 2
	case t.among("regards", "sincerely", "faithfully", "thanks", "cheers", "wishes") && rest.at(comes).content() && !rest[comes].Known() && comes+2 >= len(rest) && rest.at(comes+1).mark():
		length = comes + 1
	default:
		return before, 0
	}
	if before.last().among("yours", "kind", "best", "warm") {
		before = before[:len(before)-1]
	}
	return before.with(rest[0], "hello"), length
}

// ranks reads "four across and two deep" and "five abreast".
func ranks(before, rest line) (line, int) {
	wide := func(i int) bool { return rest.at(i).counts() && rest.at(i+1).among("wide", "across", "abreast") }
	deep := func(i int) bool { return rest.at(i).counts() && rest.at(i+1).among("deep", "back", "down", "long") }
	second := 2
	if rest.at(second).among("and", "by", "x", comma) {
		second++
	}
	columns, rows := rest[0], rest.at(second)
	switch {
	case wide(0) && rest[1].Text == "abreast" && rest.at(2).Text == "in" && rest.at(3).counts() && rest.at(4).Lemma == "row":
		rows, second = rest[3], 3
	case deep(0) && wide(second):
		columns, rows = rows, columns
	case !wide(0) || !deep(second):
		return before, 0
	}
	if !slices.ContainsFunc(before[max(0, len(before)-longestRun):], func(t token) bool { return t.Plural && t.Is(lexicon.Noun) }) {
		return append(append(before, columns).with(rest[1], "x"), rows), second + 2
	}
	return append(append(before.with(rest[0], "in"), rows).with(rest[1], "rows", "of"), columns), second + 2
}

// height reads "crates stacked three high", where nothing else counts them.
func height(before, rest line) (line, int) {
	if t := rest[0]; t.among("stack", "stacked", "piled") && rest.at(1).counts() && rest.at(2).among("high", "tall") && before.last().Concept() != nil && !counted(before) {
		return line(countBefore(before, rest[1])).with(t, "stacked"), 3
	}
	return before, 0
}

// afterthought reads "no wait, four" and "make that two tables", which change the last number.
func afterthought(before, rest line) (line, int) {
	at := 2
	if !slices.Contains([]string{"make that", "no wait", "i mean", "no make", "sorry ,", "actually ,"}, rest[0].Text+" "+rest.at(1).Text) {
		return before, 0
	}
	for rest.at(at).among(comma, "that", "it", "make") {
		at++
	}
	number, noun := rest.at(at), rest.at(at+1)
	length := at + 1
	if noun.Is(lexicon.Noun) && rest.at(at+2).mark() {
		length++
	} else if !noun.mark() {
		return before, 0
	}
	for i := len(before) - 2; i >= max(0, len(before)-longestRun) && number.counts(); i-- {
		end := i + 1
		for before.at(end + 1).content() {
			end++
		}
		if named := before[end]; noun.mark() && before[i].counts() || !noun.mark() && named.Lemma == noun.Lemma && (before[i].counts() || before[i].among("a", "an")) {
			if before[i] = before[i].as(number.Text); !noun.mark() {
				before[end] = named.as(noun.Text)
			}
			return before, length
		}
	}
	return before, 0
}

// earlyException puts an exception last: "all but one have a vase" is "each has a vase except one".
func earlyException(before, rest line) (line, int) {
	at := 1
	for rest.at(at).among("one", "of", "them") {
		at++
	}
	if !rest[0].among("all", "each", "every") || !rest.at(at).among("but", "except") {
		return before, 0
	}
	end := at + 1
	for rest.at(end).among("for", "the") || rest.at(end).counts() || rest.at(end).Is(lexicon.Ordinal) {
		end++
	}
	if last := rest[end-1]; !last.counts() && !last.Is(lexicon.Ordinal) || rest.at(end).Is(lexicon.Noun) && !rest.at(end).Is(lexicon.Verb) || rest.at(end).Text == "of" && rest.at(end+1).Text != "them" {
		return before, 0
	}
	exception := append(line{}.with(rest[at], "except"), rest[at+1:end]...)
	if rest.at(end).Text == "of" {
		end += 2
	}
	stops := end
	for !rest.at(stops).mark() {
		stops++
	}
	if !before.last().Is(lexicon.Preposition) && !rest.at(end).Is(lexicon.Inverse) && rest.at(end).Text != "with" {
		return before, 0
	}
	return slices.Concat(before.with(rest[0], "each"), rest[end:stops], exception), stops
}

// possession reads the "got" of "both got a lamp", and the "'s" that owns nothing.
func possession(before, rest line) (line, int) {
	last, t, next := before.last(), rest[0], rest.at(1)
	object := next.Is(lexicon.Determiner) || next.counts()
	switch {
	case t.Text == "got" && last.among("has", "have", "is", possessive) && object:
		return before[:len(before)-1].with(t, map[bool]string{true: "have", false: "has"}[last.Text == "have"]), 1
	case t.among("got", "get", "gets") && object && (last.among("both", "each", "all", "them", "one") || last.Concept() != nil && !last.Is(lexicon.Auxiliary)):
		return before.with(t, map[bool]string{true: "have", false: "has"}[t.Text != "gets" && (last.Plural || last.among("both", "all", "them"))]), 1
	case t.Text == possessive && last.Is(lexicon.Room) && (next.digits() && rest.at(2).among("x", "by", "m") || next.among("a", "an", "about")):
		return before.with(t, "is"), 1
	}
	return before, 0
}

// particle reads small words that say a place only among certain others.
func particle(before, rest line) (line, int) {
	switch last, t, next := before.last(), rest[0], rest.at(1); {
	case t.Text == "round" && (last.Plural || last.names() || last.Text == "one" || last.Manner()) && next.among("a", "an", "the", "it"):
		return before.with(t, "around"), 1
	case t.Text == "down" && next.Text == "the" && rest.at(2).among("middle", "centre", "center") && last.Is(lexicon.Noun):
		return before.with(t, "in"), 1
	case t.among("converted", "turned", "made") && next.among("into", "to") && rest.at(2).among("a", "an") && rest.head(2).Is(lexicon.Room):
		return before.with(t, "used").with(next, "as"), 2
	case t.Text == "nothing" && next.Text == "on" && rest.at(2).Text == "the" && rest.at(3).Text == "walls":
		return before.with(t, "no", "pictures"), 4
	case t.Text == "in" && last.Is(lexicon.Person) && next.Text == "a" && rest.at(2).Text == "meeting" && !rest.at(3).content():
		return before.with(t, "having"), 1
	case t.Text == "line" && before.at(len(before)-2).Text == "on" && next.Text != "of" && before.at(len(before)-3).Value(lexicon.Verb) == lexicon.MeansHang: // shirts hanging on a line
		return before.with(t, "clothesline"), 1
	case t.Text == "off" && last.Value(lexicon.Verb) == lexicon.MeansHang && next.Is(lexicon.Determiner):
		return before.with(t, "from"), 1
	case t.Text == "on" && last.digits() && next.digits() && rest.at(2).Is(lexicon.Unit): // 5 on 4 metres
		return before.with(t, "by"), 1
	case t.Text == "show" && last.Is(lexicon.Room) && before[0].Text == "in" && next.Is(lexicon.Determiner): // In a kitchen show my jug.
		return before.with(t, comma), 1
	case t.among("comes", "amounts", "adds") && next.Text == "to" && (rest.at(2).counts() || rest.at(3).counts()):
		return before.with(t, "measures"), 2
	case last.Concept() != nil && (t.Text == "the" && next.Is(lexicon.Noun) && rest.at(2).among("can", "could", "will") && rest.at(3).content() && rest.at(4).mark()): // a chest the player can open
		return before, 4
	case t.Text == "across" && last.Is(lexicon.Unit) && next.among("and", "by", comma) && rest.at(2).counts():
		return before.with(t, "wide"), 1
	case t.Text == "front" && last.Is(lexicon.Unit) && next.Text == "to" && rest.at(2).Text == "back":
		return before.with(t, "deep"), 3
	case t.Text == "all" && last.Is(lexicon.Preposition) && next.among("four", "4") && rest.at(2).Lemma == "corner":
		return before.with(t, "each").with(rest[2], "corner"), 3
	}
	return before, 0
}

// absence reads "chairs not included" and "hold the pillows".
func absence(before, rest line) (line, int) {
	opens := before.last().mark() || before.last().among("but", "and")
	switch t := rest[0]; {
	case opens && t.Concept() != nil && rest.at(1).Text == "not" && rest.at(2).among("included", "needed", "required", "wanted", "necessary"):
		return append(before.with(rest[1], "no"), t), 3
	case opens && t.Concept() != nil && isBe(rest.at(1)) && rest.at(2).Text == "not" && rest.at(3).among("included", "needed", "required", "wanted", "necessary"):
		return append(before.with(rest[1], "no"), t), 4
	case opens && t.Text == "the" && rest.at(1).Concept() != nil && rest.at(2).among("has", "have") && rest.at(3).Text == "been" && (rest.at(4).Text == "removed" || rest.at(5).among("away", "out")):
		return append(before.with(t, "no"), rest[1]), map[bool]int{true: 5, false: 6}[rest[4].Text == "removed"]
	case t.Text == "never" && rest.at(1).Text == "mind" && rest.at(2).Text == "the":
		return before.with(t, "no"), 3
	case t.Text == "the" && rest.at(1).Concept() != nil && isBe(rest.at(2)) && rest.at(3).among("missing", "gone", "absent") && rest.at(4).mark() && (opens || before.last().Text == "where"):
		if !opens {
			before = before[:len(before)-1].with(t, "with")
		}
		return append(before.with(t, "no"), rest[1]), 4
	case t.Text == "under" && rest.at(1).Text == "no" && rest.at(2).Text == "circumstances":
		return before.with(t, "not"), 3
	case t.Text == "do" && rest.at(1).Text == "not" && rest.at(2).among("bother", "worry") && rest.at(3).among("with", "about"):
		return before.with(t, "omit"), 4
	case t.among("leave", "take") && rest.at(1).Text == "the" && rest.at(2+rest.phrase(2)).among("out", "off", "away") && rest.at(3+rest.phrase(2)).mark():
		return append(before.with(t, "omit"), rest[1:2+rest.phrase(2)]...), 3 + rest.phrase(2)
	case opens && (t.among("lose", "forget", "scrap", "nix") || t.among("hold", "drop", "cut") && len(before) > 0 && before.last().among(comma, "but") && rest.at(3).mark()) && rest.at(1).Text == "the":
		return before.with(t, "no"), 2
	}
	return before, 0
}
