package grammar

import (
	"cmp"
	"slices"

	"setpiece/internal/language/lexicon"
	"setpiece/internal/language/syntax"
	"setpiece/scenegraph"
)

// nominal reads a noun phrase that follows no preposition: an object, one more of a list, or a subject.
func (r *reader) nominal(p syntax.Phrase) {
	n := p.Noun
	if isBare(n) && n.Is(lexicon.Adjective) && r.before().Kind == syntax.Verbal && r.shell() != nil && r.refinish(n) { // The ground is plain.
		r.expected = nil
		return
	}
	if r.speaks && r.before().Kind == syntax.Verbal && n.Is(lexicon.Project) && r.before().Word.Form == lexicon.Ing { // I am making a game
		r.heard[n], r.expected = true, nil
		r.leave(mood, p.Span)
		return
	}
	if r.trailingEach(n) || r.soManyEach(n) || r.soManyPer(n) || r.rowLength(n) || r.figureOf(n) || r.alternative(n) {
		return
	}
	if isBare(n) && n.Is(lexicon.Side) && n.Is(lexicon.Region) && n.Of == nil && r.before().Kind == syntax.Nominal && r.sentence.At(r.at).Kind != syntax.Prepositional { // plant right
		r.place(whereabouts{means: lexicon.MeansTo, noun: n, text: p.Text, span: p.Span})
		return
	}
	if l := r.expected; l != nil {
		r.expected = nil
		r.attach(l, p, nil)
		return
	}
	if gap := r.before(); gap.Kind == syntax.Nominal && gap.Noun.Pronoun == "one" && n.Determiner == "a" && len(r.innermost().things) > 0 { // One holds a lamp, the other a clock.
		r.attach(&link{host: r.innermost().things, means: lexicon.MeansHold}, p, nil)
		return
	}
	if n.Pronoun == "them" && len(r.subjects) > 0 && r.sentence.At(r.at).Kind != syntax.Nominal && !r.sentence.At(r.at).Finite {
		r.resume(n)
		return
	}
	if len(r.subjects) == 0 && len(r.fronted) > 0 && plainAnd(r.before()) && n.Definite() { // Next to the bed and the desk is…
		also := r.fronted[len(r.fronted)-1]
		also.noun, also.found = n, nil
		r.front(also)
		return
	}
	if len(r.subjects) > 0 && r.startsClause() {
		r.restart()
	}
	if l := r.innermost().link; l != nil && l.means == lexicon.MeansLack && len(l.host) > 0 && n.Only { // with no vase, just a book
		r.attach(&link{host: l.host, means: lexicon.MeansHave}, p, nil)
		return
	}
	for i := len(r.open) - 1; i >= 0; i-- {
		if f := r.open[i]; f.link != nil && r.continues(i, n) {
			r.open = r.open[:i]
			r.attach(f.link, p, append(f.list[max(0, len(f.list)-mostListed):], f.things))
			return
		}
	}
	r.subject(n)
}

// alternative reports whether n is the stool of "a chair or a stool", which the chair will do for.
func (r *reader) alternative(n *syntax.Noun) bool {
	f := r.innermost()
	if r.before().Word.Text != "or" || len(f.things) == 0 || !f.fresh || n.Definite() || f.link != nil && f.link.means == lexicon.MeansLack {
		return false
	}
	r.heard[n] = true
	r.leave(assumed("was left out, as the first of the alternatives is there", "name only the one that you want"), n.Span)
	r.sentence, r.at = slices.Concat(r.sentence[:r.at-2], r.sentence[r.at:]), r.at-2
	return true
}

// resume reads "each", "both" or "all" after a list, which speaks of that list again.
func (r *reader) resume(n *syntax.Noun) {
	for _, f := range slices.Backward(r.open) {
		whole := slices.Concat(append(slices.Clip(f.list), f.things)...)
		if f.things.copies() > 1 && n.Determiner == "each" {
			whole = f.things
		}
		if whole.copies() > 1 && (f.link == nil || f.link.where == nil || n.Determiner == "each") {
			r.subjects, r.open = []group{whole}, []frame{{things: whole, fresh: true}}
			break
		}
	}
	r.each, r.pronominal, r.fronted = r.distributes(n), true, nil
}

func (r *reader) subject(n *syntax.Noun) {
	var found referent
	if n.Negated {
		r.deny(n, nil)
	} else if n.Pronoun == "none" && r.at < len(r.sentence) { // None of them has a lid.
		found, r.sentence[r.at].Negated = r.refer(n.Of, use{}), true
		if r.sentence[r.at].Word.Text == "with" {
			r.sentence[r.at].Word = lexicon.Lookup("without")
		}
	} else if r.namesNook(n) {
		r.enter(n)
	} else {
		found = r.refer(n, use{})
	}
	r.mention(found.things, asSubject, n.Pronoun == "it")
	r.each, r.pronominal = r.distributes(n), n.Pronoun != ""
	r.speaks = n.Pronoun == "speaker"
	if n.Only && found.fresh && r.room != nil {
		r.room.Bare = true
	} else if n.Only && found.fresh && r.land != nil {
		r.land.Bare = true
	}
	if found.empty() && n.Pronoun == "one" && n.Count > 0 {
		r.leave(unread, n.Span)
	}
	if len(r.subjects) > 0 {
		r.manner = r.inverted()
	}
	earlier := r.subjects[max(0, len(r.subjects)-mostListed):]
	r.subjects, r.open = append(slices.Clip(earlier), found.things), []frame{{things: found.things, fresh: true, bare: isBare(n), list: earlier}}
	if n.Negated {
		r.open[0].link = &link{means: lexicon.MeansLack}
	}
	if len(found.things) == 0 {
		region := n.Is(lexicon.Region) && r.room != nil && (n.Definite() || n.Count == 1)
		if region || n.Is(lexicon.Place) && found.place != scenegraph.TargetRoom {
			r.site = n
		}
		return
	}
	manner := r.manner
	if r.manner.Text == "" {
		r.manner = r.sentence.At(r.at).Word
	}
	if means := manner.Value(lexicon.Verb); len(r.fronted) > 0 && (means == lexicon.MeansHang || means == lexicon.MeansMount) {
		found.things[0].hung = true
	}
	if t := found.things[0]; len(r.fronted) > 0 && found.fresh {
		t.Arrangement = cmp.Or(t.Arrangement, manner.Value(lexicon.Arrangement))
	}
	for i := range r.fronted {
		w := &r.fronted[i]
		if len(earlier) > 0 && w.found != nil && r.placesItself(r.at) {
			continue
		}
		if by := r.locate(found.things, w); by.things.first().bears() && r.carried(found.things[0], by.things) {
			r.stage = by.things
		}
	}
	r.manner = manner
	if found.fresh {
		r.placeByAdjective(found.things, n)
	}
	if verb, _ := r.verbAhead(r.at - 1); found.fresh && (verb.Word.Manner() || len(earlier) > 0 || plainAnd(r.sentence.At(r.at))) {
		found.things[0].surface = r.surface()
	}
	if found.fresh && found.things.small() && len(r.stage) > 0 && !found.things[0].is(lexicon.Picture) {
		r.state(fact{subject: found.things[0], kind: holding(r.stage[0].thing, found.things[0].thing), target: r.stage[0], assumed: true})
	}
}

// placeByAdjective reads "an adjacent desk" and "an overhead lamp".
func (r *reader) placeByAdjective(things group, n *syntax.Noun) {
	for _, text := range n.Words[:max(0, len(n.Words)-1)] {
		if word := lexicon.Lookup(text); word.Is(lexicon.Alone) && word.Is(lexicon.Adjective) && len(r.things) > 1 {
			r.locate(things, &whereabouts{means: word.Value(lexicon.Preposition), text: text})
			return
		}
	}
}

func isBare(n *syntax.Noun) bool {
	return n.Determiner == "" && n.Count == 0 && !n.Plural && n.Pronoun == ""
}

// inverted returns the verb of a clause whose subjects follow it, for the next of them.
func (r *reader) inverted() lexicon.Word {
	if len(r.fronted) > 0 {
		return r.manner
	}
	return lexicon.Word{}
}
