package grammar

import (
	"cmp"
	"slices"
	"strings"

	"setpiece/diagnostic"
	"setpiece/internal/knowledge/relation"
	"setpiece/internal/language/lexicon"
	"setpiece/internal/language/syntax"
	"setpiece/scenegraph"
)

// The signs of a misreading.
var (
	uncounted  = misread("no count, row or size in the scene is that", `put the number right before its noun, as in "six chairs" or "4 rows of 6 desks"`)
	unsized    = misread("nothing in the scene has that size or distance", `put it before its noun, as in "a 4 x 5 m bedroom", or say "2 m from the sofa"`)
	outsized   = misread("it was taken for the size of one thing, which is far smaller as a rule", `give the room its size first, as in "a 4 x 5 m bedroom", or a unit`)
	undealt    = misread("nothing was given out one by one", `say it as in "four desks, each with two monitors"`)
	unexcepted = misread("nothing was left out for it", `name the two kinds apart, as in "three bowls with an apple each, and two more bowls"`)
	undenied   = misread("it seems to be denied, and is in the scene", "leave it out of the description")
	unborne    = misread("nothing is on it or in it", `name both things, as in "the lamp is on the desk"`)
	upended    = misread("they would stand on what they could hold", `say it as in "eight apples in two bowls"`)
	unlikely   = misread("an animal or a person would be hung up, or have it inside", `name both things plainly, as in "the cows are in a field"`)
	lost       = misread("it seems to name a thing that is not in the scene", `name it in a phrase of its own, as in "and a lamp on the desk"`)
)

func misread(sign, remedy string) reason {
	return reason{code: diagnostic.NotUnderstood, text: "may have been misread, as " + sign, remedy: remedy}
}

// A review holds a finished graph to the words of its text. It knows nothing of how they were read, so
// it also finds the misreadings that no rule of the reader foresaw.
type review struct {
	*world
	graph  *scenegraph.Graph
	tokens []syntax.Token
	// All that the graph has of either.
	numbers    []float64
	vocabulary []string
}

// doubt turns each sign of a misreading into a shortfall, unless its words fall short already.
func (w *world) doubt(g *scenegraph.Graph) {
	const longest = 2000 // tokens; some checks take time by the square
	v := review{world: w, graph: g, tokens: w.tokens[:min(len(w.tokens), longest)]}
	v.numbers, v.vocabulary = v.contents()
	v.quantities()
	v.sizes()
	v.nouns()
	v.supports()
	v.buildings()
	for i, t := range v.tokens {
		switch {
		case t.Value(lexicon.Determiner) == "each", t.Text == "both" && v.at(i+1).Is(lexicon.Region), t.Is(lexicon.Pronoun) && (strings.HasPrefix(t.Text, "each ") && t.Text != "each other" || strings.HasPrefix(t.Text, "every ")):
			v.dealing(i)
		case t.Is(lexicon.Except) && t.Text != "but" && t.Text != "besides":
			v.exception(i)
		case t.Value(lexicon.Joiner) == "not", t.Value(lexicon.Pronoun) == "none", t.Value(lexicon.Determiner) == "no", t.Value(lexicon.Preposition) == lexicon.MeansLack:
			v.denial(i)
		}
	}
}

func (v review) at(i int) syntax.Token {
	if i < 0 || i >= len(v.tokens) {
		return syntax.Token{}
	}
	return v.tokens[i]
}

func overlap(a, b diagnostic.Span) bool { return a.Start < b.End && b.Start < a.End }

// told reports whether the ledger has some of the words at span, for a reason that passes a test.
func (v review) told(span diagnostic.Span, test func(reason) bool) bool {
	return slices.ContainsFunc(v.entries, func(e entry) bool { return overlap(e.span, span) && test(e.reason) })
}

func anyReason(reason) bool { return true }

func (v review) suspect(why reason, span diagnostic.Span) {
	if !v.told(span, func(r reason) bool { return r.code.Shortfall() }) {
		v.leave(why, span)
	}
}

// sentenceAt returns the span of the sentence that has token i.
func (v review) sentenceAt(i int) (span diagnostic.Span) {
	span = v.tokens[i].Span
	for _, step := range []int{-1, 1} {
		for j := i; v.at(j).Text != "" && v.at(j).Text != "."; j += step {
			span = diagnostic.Span{Start: min(span.Start, v.at(j).Span.Start), End: max(span.End, v.at(j).Span.End)}
		}
	}
	return span
}

// headAfter returns the index of the last word of the noun phrase that goes on from token i.
func (v review) headAfter(i int) int {
	head := i
	for ; v.at(i).Text != "" && !v.at(i).Is(lexicon.Preposition, lexicon.Joiner, lexicon.Determiner, lexicon.Pronoun) && len(v.at(i).Text) > 1; i++ {
		if v.at(i).Is(lexicon.Noun) || !v.at(i).Known() && v.at(i).Form == lexicon.NoVerb {
			head = i
		}
		if v.at(i).Plural || i > head && v.at(head).Is(lexicon.Noun) && !v.at(head).Is(lexicon.Adjective) {
			break
		}
	}
	return head
}

// kin returns how many copies there are of all the things that have t's name.
func (w *world) kin(t *thing) (copies int) {
	for _, other := range w.things {
		if other.name == t.name {
			copies += other.count
		}
	}
	return copies
}

// dealing doubts an "each" at token i that multiplied nothing, or left several things one thing to share.
func (v review) dealing(i int) {
	sentence, head := v.sentenceAt(i), v.headAfter(i+1)
	span := v.tokens[i].Span
	if v.at(head).Is(lexicon.Room) || v.at(i-2).Is(lexicon.Room) && v.at(i-2).Plural || v.at(i-1).Is(lexicon.Room) && v.at(i-1).Plural { // Each room has things of its own.
		return
	}
	had := v.object(v.subjectEnd(i))
	several, short := false, had != nil && had.apiece == 0 && !v.multiple(had)
	for _, f := range v.facts {
		if f.kind == "" {
			continue
		}
		several = several || v.kin(f.subject.thing) > 1 || f.target.copy > 0 || f.kind == scenegraph.Left || f.kind == scenegraph.Right
		shares := f.target.thing != nil && f.target.copies() > f.subject.copies() && f.subject.copy == 0 && f.subject.apiece == 0 && v.kin(f.subject.thing) == f.subject.count
		short = short || shares && f.supports() && !f.target.heaped() && overlap(f.subject.span, sentence) && overlap(f.target.span, sentence) && len(v.excepted) == 0
	}
	// With nothing to deal out, it only says what all are like: "three balls, each 10 cm across".
	alike := slices.ContainsFunc(v.things, func(t *thing) bool {
		return v.kin(t) > 1 && (len(t.details) > 0 || len(t.Measures) > 0 || t.Rows > 0 || t.Color != "" || len(v.things) == 1)
	})
	if v.at(head).Is(lexicon.Region) {
		alike, span.End = false, v.at(head).Span.End
	}
	if (short || !several && !alike) && !v.told(span, anyReason) {
		v.suspect(undealt, span)
	}
}

// exception doubts an "except" at token i after which nothing was left out or told apart.
func (v review) exception(i int) {
	span := diagnostic.Span{Start: v.tokens[i].Span.Start, End: v.sentenceAt(i).End}
	if t := v.object(i + 1); t != nil && i > 0 && v.at(i-1).Text != "." && !t.divided {
		v.suspect(undenied, t.span)
	} else if !slices.ContainsFunc(v.excepted, func(s diagnostic.Span) bool { return overlap(s, span) }) && !v.told(v.tokens[i].Span, anyReason) &&
		!slices.ContainsFunc(v.things, func(t *thing) bool { return t.divided || overlap(t.span, span) }) &&
		!slices.ContainsFunc(v.facts, func(f fact) bool { return f.kind != "" && f.subject.copy > 0 && overlap(f.span, span) }) {
		v.suspect(unexcepted, span)
	}
}

// denial doubts a thing that is in the scene, though the word at token i says that nothing has it.
func (v review) denial(i int) {
	if next := v.at(i + 1); next.Is(lexicon.Adjective, lexicon.Adverb) && v.at(i).Is(lexicon.Joiner) || next.Is(lexicon.Except) { // not too big, not only
		return
	}
	if t := v.object(i + 1); t != nil && t.span.Start >= v.tokens[i].Span.Start {
		v.suspect(undenied, t.span)
	}
}

// subjectEnd returns the index of the token after "each of them" or "every desk", which starts at token i,
// if a verb or "with" comes there, or else one past all the tokens.
func (v review) subjectEnd(i int) int {
	end := i + 1
	if head := v.headAfter(end); v.at(head).Concept() != nil && (head > end || v.at(i).Is(lexicon.Determiner) && v.at(head).Form != lexicon.Third) {
		end = head + 1
	}
	if t := v.at(end); t.Text != "with" && (t.Form == lexicon.NoVerb || t.Manner()) || v.at(i-1).Is(lexicon.Preposition) {
		return len(v.tokens)
	}
	return end
}

// multiple reports whether there are as many of t as of some other things, or several times as many.
func (v review) multiple(t *thing) bool {
	return len(v.excepted) > 0 || slices.ContainsFunc(v.things, func(other *thing) bool {
		return other.name != t.name && v.kin(other) > 1 && v.kin(t)%v.kin(other) == 0
	}) || v.kin(t) > t.count
}

// object returns the new thing that the words from token i say is had or acted on, or nil if they say anything else.
func (v review) object(i int) *thing {
	for j := i; v.at(j).Text != ""; j++ {
		t := v.at(j)
		places := t.Is(lexicon.Preposition) && t.Text != "with" && t.Text != "of" || !t.Is(lexicon.Noun, lexicon.Inverse) && relation.Of(t.Value(lexicon.Verb)).Name != "" || t.Value(lexicon.Verb) == lexicon.MeansOccupy
		if places || t.Is(lexicon.Joiner) || t.Value(lexicon.Determiner) == "the" || slices.Contains([]string{".", ",", ":", "just", "only"}, t.Text) {
			break
		}
		if !t.Is(lexicon.Noun) || t.Is(lexicon.Adjective) || t.Form != lexicon.NoVerb && j == i && v.at(j+1).Is(lexicon.Determiner, lexicon.Number) {
			continue
		}
		if k := slices.IndexFunc(v.things, func(named *thing) bool { return overlap(named.span, t.Span) }); k >= 0 {
			return v.things[k]
		}
		break
	}
	return nil
}

// nouns doubts each new thing of the text that is no object, no detail of one, and neither denied nor told of.
func (v review) nouns() {
	r := &reader{world: v.world}
	for i, t := range v.tokens { // A mood that runs on past a comma has swallowed the next of a list.
		head := v.at(v.headAfter(i + 1))
		if t.Text == "," && head.Concept() != nil && !head.Is(lexicon.Adjective) && !v.spells(head.Lemma) &&
			slices.ContainsFunc(v.entries, func(e entry) bool {
				return e.reason == mood && e.span.Start < t.Span.Start && head.Span.End <= e.span.End
			}) {
			v.suspect(lost, head.Span)
		}
	}
	for _, p := range slices.Concat(v.sentences...) {
		// What a thing is "for" or "like" may be a mood, but not a known thing that something is done to.
		excuses := func(why reason) bool {
			return why != mood || p.Kind != syntax.Nominal || p.Noun.Is(lexicon.Being) || p.Noun.Count == 0 && p.Noun.Plural
		}
		for n := p.Noun; n != nil && !n.Negated && !v.told(n.Span, excuses) && !slices.Contains(v.excepted, n.Span); n = n.Of {
			headless := n.Determiner == "a" && n.Pronoun == "" && n.Head.Text == "" && len(n.Words) > 0 && lexicon.Lookup(n.Words[0]).Form == lexicon.Plain && !lexicon.Lookup(n.Words[0]).Describes()
			counted := (n.Determiner == "a" || n.Count > 0 || n.Plural && n.Determiner == "") && n.Head.Concept() != nil && tangible(n) && !n.Is(lexicon.Group, lexicon.Framing, lexicon.Building, lexicon.Nook)
			seated := n.Is(lexicon.Person) && slices.Contains(v.numbers, float64(n.Count))
			if headless || counted && !seated && !namesFigure(n) && r.likeliest(n) == nil && !v.absorbed(n) {
				v.suspect(lost, n.Span)
			}
		}
	}
}

// supports doubts a new thing that the text puts something on or in and the graph does not, and bowls that stand on apples.
func (v review) supports() {
	for _, f := range v.facts {
		if t := f.target; f.kind == scenegraph.On && t.thing != nil && t.small() && !t.bears() && t.copies() > f.subject.copies() && f.subject.bears() && !t.heaped() && f.subject.count > 1 {
			v.suspect(upended, f.subject.span)
		}
		hung := f.kind == scenegraph.HangingFrom && f.subject.is(lexicon.Being) && !f.subject.Toy && f.target.thing != nil && f.target.small()
		if hung || f.kind == scenegraph.In && f.target.is(lexicon.Being) && f.part == "" {
			v.suspect(unlikely, cmp.Or(f.span, f.subject.span))
		}
	}
	for _, sentence := range v.sentences {
		for i, p := range sentence {
			if p.Kind != syntax.Prepositional || p.Negated || p.Noun == nil || p.Noun.Determiner != "a" || p.Means() != string(scenegraph.On) && p.Means() != string(scenegraph.In) {
				continue
			}
			k := slices.IndexFunc(v.things, func(t *thing) bool { return t.span == p.Noun.Span })
			if before := sentence.At(i - 1).Noun; k < 0 || before == nil || before.Head.Concept() == nil || !tangible(before) || before.Is(lexicon.Opening) || v.told(before.Span, anyReason) {
				continue
			}
			if t := v.things[k]; len(t.details) == 0 && !t.is(lexicon.Wearable) && (!t.lies() || t.feature.Inner == nil) && !slices.ContainsFunc(v.facts, func(f fact) bool { return f.target.thing == t }) {
				v.suspect(unborne, p.Span)
			}
		}
	}
}

// buildings doubts a house that stands in a room which only a wall or a window had called for.
func (v review) buildings() {
	for _, t := range v.things {
		if room := v.graph.Room; room != nil && room.Type == anyRoom && isBuilding(t) && !t.Toy && v.find(ref{thing: t}, fact.supports) == nil && !slices.ContainsFunc(v.tokens, func(t syntax.Token) bool { return t.Is(lexicon.Room) }) {
			v.suspect(bothSidesOfADoor, t.span)
		}
	}
}

// absorbed reports whether n went into a thing, or into the name of the place.
func (v review) absorbed(n *syntax.Noun) bool {
	return slices.ContainsFunc(slices.Concat(v.things, v.gone), func(t *thing) bool {
		return overlap(t.span, n.Span) || slices.Contains(t.features, n.Head.Lemma)
	}) || v.whole != nil && v.whole.span == n.Span || v.spells(n.Head.Lemma) || v.spells(n.Head.Text)
}
