package syntax

import (
	"slices"
	"strconv"
	"strings"

	"setpiece/internal/knowledge/action"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/language/lexicon"
)

// startsDeed reports whether the next token is a verb of what a person does, whatever else it may be:
// "a woman at a table drinking tea", "two boys skateboard", "a farmer waters plants".
func (c *chunker) startsDeed() bool {
	t, before := c.peek(0), c.peek(-1)
	person := func(t token) bool { return t.Concept() != nil && t.Concept().Has(concept.Jointed) }
	forms := lexicon.PlainForms(t.Text)
	switch ing := len(t.Text) > 4 && t.Text[len(t.Text)-3:] == "ing" || t.Form == lexicon.Ing; {
	case ing && (person(before) || isBe(before) || before.among("and", "while") && c.previous().Kind == Separator && !c.startsNoun(1) || before.Is(lexicon.Noun) && (!t.Is(lexicon.Noun, lexicon.Adjective) || c.peek(1).among("a", "an", "the"))):
		if !slices.ContainsFunc(c.tokens[max(0, c.at-longestRun):c.at], person) {
			return false
		}
	case !person(before) || c.tensed || t.Is(lexicon.Preposition) || t.Concept() != nil && !before.Plural && (!t.Plural || !c.peek(-2).among("a", "an")) && !c.peek(1).Is(lexicon.Determiner, lexicon.Preposition):
		return false
	case before.Plural && t.Form != lexicon.Past:
		forms = forms[:1]
		if t.Is(lexicon.Noun) && !c.peek(1).Is(lexicon.Determiner, lexicon.Preposition) && c.peek(1).Text != "" { // a kids play area
			return false
		}
	default:
		forms = forms[1:]
	}
	return slices.ContainsFunc(forms, func(plain string) bool { return action.Said(plain, nil) != nil })
}

// company reads a word for several people where they do something or are somewhere: "a family of five at a table",
// "a couple dancing". In "a kitchen for a family" it only tells whom the place is for.
func company(before, rest line) (line, int) {
	last, t := before.last(), rest[0]
	does := func(i int) bool {
		verb := rest.at(i)
		return verb.Concept() == nil && (verb.Form != lexicon.NoVerb && !verb.Is(lexicon.Noun) || strings.HasSuffix(verb.Text, "ing") && rest.at(i+1).Lemma != "room")
	}
	at, kind := len(before)-1, action.CompanyCalled(t.Text)
	for before.at(at).Is(lexicon.Adjective) {
		at--
	}
	if kind == nil || !before.at(at).among("a", "an") || before.at(at-1).Is(lexicon.Preposition) && before.at(at-1).Text != "with" {
		return before, 0
	}
	count, length := last.as(strconv.Itoa(kind.Count)), 1
	if rest.at(1).Text == "of" && rest.at(2).counts() {
		count, length = rest[2], 3
	}
	if next := rest.at(length); !does(length) && !isBe(next) && (at > 0 || !next.mark()) && !next.among("on", "at", "in", "around", "by", "under", "beside", "near") {
		return before, 0
	}
	count.span = join(before[at].span, count.span)
	before[at] = count
	return before.with(t, strings.Fields(kind.Called)...), length
}

// atPlace reads "a woman at a cafe" and "a man sweeping a hall" as "in".
func atPlace(before, rest line) (line, int) {
	person := func(t token) bool { return t.Concept() != nil && t.Concept().Has(concept.Jointed) }
	t, head := rest[0], 2
	if rest.at(head + 1).Is(lexicon.Room) {
		head++
	}
	if !rest.at(1).among("a", "an", "the", "his", "her") || !rest.at(head).Is(lexicon.Room) || rest.at(head).Concept() != nil || rest.at(head+1).Concept() != nil ||
		!slices.ContainsFunc(before[max(0, len(before)-longestRun):], person) {
		return before, 0
	}
	handiwork := func(verb string) bool { e := action.Said(verb, nil); return e != nil && e.Holds != nil && e.At == nil }
	if t.Text == "at" {
		return before.with(t, "in"), 1
	} else if person(before.last()) && slices.ContainsFunc(lexicon.PlainForms(t.Text), handiwork) {
		return append(before, t).with(t, "in"), 1
	}
	return before, 0
}

// someone reads the subject of "someone sleeping on a couch" as a person. Who only "left a cup" is not there.
func someone(before, rest line) (line, int) {
	next := rest.at(1)
	present := next.Form == lexicon.Ing || next.Form == lexicon.Third && !isBe(next) && next.Text != "has" || isBe(next) && rest.at(2).Form == lexicon.Ing || next.Is(lexicon.Posture) || next.Text == "asleep" ||
		next.Is(lexicon.Preposition) && next.Text != "to" && next.Text != "with"
	if last := before.last(); rest[0].among("someone", "somebody") && present && (last.mark() || last.among("and", "with", "of", "is", "while")) {
		return before.with(rest[0], "a", "person"), 1
	}
	return before, 0
}

// ownDeed reads "doing her homework" as the listed "doing homework".
func ownDeed(before, rest line) (line, int) {
	if last := before.last(); rest[0].among("his", "her", "their", "some") && last.Text != "" && lexicon.Lookup(last.Text+" "+rest.at(1).Text).Is(lexicon.Verb) && rest.at(1).Concept() == nil {
		return before, 1
	}
	return before, 0
}
