package grammar

import (
	"cmp"
	"embed"
	"slices"
	"strconv"
	"strings"

	"setpiece/internal/knowledge"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/language/lexicon"
	"setpiece/internal/language/syntax"
	"setpiece/scenegraph"
)

//go:embed laid.toml
var laidData embed.FS

// A placeSetting is what each person has at a table.
type placeSetting struct {
	Seat   string
	Things []string
	Usual  int
	Litter []string
}

var laid = knowledge.Define(laidData, func(files []knowledge.File[struct{ Laid placeSetting }]) (s placeSetting, _ error) {
	for _, f := range files {
		if s.Seat, s.Usual = cmp.Or(f.Data.Laid.Seat, s.Seat), cmp.Or(f.Data.Laid.Usual, s.Usual); f.Data.Laid.Things != nil {
			s.Things = f.Data.Laid.Things
		}
		if f.Data.Laid.Litter != nil {
			s.Litter = f.Data.Laid.Litter
		}
		for _, name := range slices.Concat([]string{s.Seat}, s.Things, s.Litter) {
			if concept.Exact(name) == nil {
				return s, f.At("laid", "things").Errorf("no concept %q; name a known thing", name)
			}
		}
	}
	return s, nil
})

// purpose reads what follows "for", "as", "like" or "than". Most of it only says why a thing is there.
func (r *reader) purpose(l *link, p syntax.Phrase) {
	n, word, host := p.Noun, r.sentence.At(r.at-1).Word.Text, l.host.first()
	r.heard[n] = true
	people := n.Count > 0 && !n.Vague && (n.Pronoun == "one" || n.Is(lexicon.Person, lexicon.Unnamed) || n.Is(lexicon.Abstract) && n.Head.Concept() == nil && n.Plural)
	if n.Of != nil && n.Of.Pronoun == "one" && n.Is(lexicon.Group, lexicon.Abstract) { // a family of four
		n, people = n.Of, true
	}
	table := seated(host.thing)
	switch lays := r.before().Word.Is(lexicon.Lays) || host.thing != nil && host.manner.Is(lexicon.Lays); {
	case word == "for" && table && people:
		host.seats, host.laid = n.Count, lays
	case word == "for" && table && lays && n.Is(lexicon.Occasion):
		host.seats, host.laid = cmp.Or(host.seats, laid().Usual), true
	case word == "for" && people && r.room != nil && (host.thing == nil || r.before().Kind == syntax.Separator):
		r.room.Seats = n.Count
	case word == "like" && host.thing != nil && n.Pronoun == "one": // a table, like a big wooden one
		r.qualify(l.host, n)
	case word == "than", word == "as" && n.Pronoun == "" && tangible(n) && (n.Definite() && r.before().Kind != syntax.Verbal || n.Vague):
		r.leave(compared, r.here())
	case word != "for" && n.Count > 1 && n.Head.Concept() != nil:
		r.leave(unread, r.here())
	case word == "as" && n.Is(lexicon.Room) && r.housed() && host.thing == nil:
		r.convert(n)
	case n.Is(lexicon.Room) && r.room == nil:
		r.enter(n)
	case n.Is(lexicon.Occasion) && r.room != nil:
		r.celebrate(n)
	case word == "for" && host.thing == nil && r.retype(n):
	case n.Is(lexicon.Visible) && word != "for":
		r.leave(unshown, r.here())
	case word != "during" || !r.askedFor(n):
		r.leave(mood, r.here())
	}
}

// skipReason passes over the rest of a sentence, which says what people are to do: "so that the kids can count them".
func (r *reader) skipReason(from syntax.Phrase) {
	for ; r.at < len(r.sentence) && r.sentence[r.at].Kind != syntax.Separator; r.at++ {
		r.heard[r.sentence[r.at].Noun], from.Span.End = true, r.sentence[r.at].Span.End
	}
	r.leave(mood, from.Span)
}

// actsOnThing reports whether a verb that mostly gives a purpose has a thing for its object: someone "uses a laptop".
func (r *reader) actsOnThing(p syntax.Phrase) bool {
	next := r.sentence.At(r.at)
	if next.Kind != syntax.Nominal || next.Noun.Head.Concept() == nil || !tangible(next.Noun) {
		return false
	}
	return r.innermost().things.first().is(lexicon.Being) && !p.Passive
}

// orders reports whether a verb starts an order in the middle of a sentence: "a table, and add two chairs".
func (r *reader) orders(p syntax.Phrase) bool {
	next := r.sentence.At(r.at)
	bare := p.Word.Form == lexicon.Plain && p.Text == p.Word.Text
	return bare && r.before().Kind == syntax.Separator && next.Kind == syntax.Nominal && (p.Word.Manner() || p.Means() == lexicon.MeansPurpose) &&
		tangible(next.Noun) && (!r.verbed || !r.open[0].things.plural())
}

// seated reports whether people sit at t.
func seated(t *thing) bool {
	return t != nil && t.head.Concept() != nil && t.head.Concept().Has(concept.SatAt|concept.SatRound)
}

// seatsIn returns the number in a word such as "four-person" or "6-seater", or 0.
func seatsIn(words []string) int {
	for _, word := range words {
		if number, unit, _ := strings.Cut(word, "-"); unit == "person" || strings.HasPrefix(unit, "seat") {
			seats, _ := strconv.Atoi(cmp.Or(lexicon.Lookup(number).Value(lexicon.Number), number)) // Anything else is no number.
			return seats
		}
	}
	return 0
}

// seat gives a table for so many their chairs, and lays it, with whatever the text has not put there.
func (w *world) seat(table *thing) {
	if table.seats == 0 {
		return
	}
	add := func(name string, kind scenegraph.RelationType, same func(*thing) bool) {
		i := slices.IndexFunc(w.facts, func(f fact) bool { return f.kind != "" && f.target.thing == table && same(f.subject.thing) })
		count := times(table.seats, table.count)
		if i < 0 {
			t := &thing{name: name, head: lexicon.Lookup(name), words: []string{name}, count: count}
			w.things = append(w.things, t)
			w.state(fact{subject: ref{thing: t}, kind: kind, target: ref{thing: table}})
		} else if t := w.facts[i].subject; t.vague {
			t.count = count
		}
	}
	add(laid().Seat, scenegraph.Around, func(t *thing) bool { return t.is(lexicon.Seat) })
	for _, name := range laid().Things {
		if table.laid {
			add(name, scenegraph.On, func(t *thing) bool { return lexicon.Lookup(name).Covers(t.head) })
		}
	}
}
