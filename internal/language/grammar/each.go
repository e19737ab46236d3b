package grammar

import (
	"cmp"
	"slices"

	"setpiece/diagnostic"
	"setpiece/internal/base/list"
	"setpiece/internal/language/lexicon"
	"setpiece/internal/language/syntax"
	"setpiece/scenegraph"
)

// multiply makes the count of t that of each of the hosts.
func (t *thing) multiply(hosts group) {
	t.apiece, t.per, t.count, t.vague = t.count, hosts[0].thing, times(t.count, hosts.copies()), false
}

// recount gives t the number that the text had left open, and so too what each of them has.
func (w *world) recount(t *thing, count int) {
	t.count, t.vague = count, false
	for _, other := range w.things {
		if other.per == t {
			other.count = times(other.apiece, count)
		}
	}
}

// times multiplies counts without overflow; the graph's own limit is far lower.
func times(a, b int) int { return int(min(float64(a)*float64(b), 1<<31-1)) }

// each reports whether n speaks of several things one by one: "each desk", "both ends".
func each(n *syntax.Noun) bool { return n != nil && (n.Determiner == "each" || n.Both) }

// trailingEach reads the last word of "eight tables with four chairs each", and reports whether n is that.
func (r *reader) trailingEach(n *syntax.Noun) bool {
	if n.Pronoun != "them" || n.Determiner != "each" || r.before().Noun == nil {
		return false
	}
	if next := r.sentence.At(r.at); next.Kind == syntax.Verbal || next.Means() == lexicon.MeansHave || next.Kind == syntax.Nominal || next.Kind == syntax.Quality {
		return false
	}
	f := r.innermost()
	switch {
	case f.link != nil && f.link.where == nil && f.link.host.plural():
		r.dealOut(append(slices.Clip(f.list), f.things), f.link.host)
	case f.link == nil && len(f.list) > 0 && f.list[len(f.list)-1].plural() && r.sentence.At(r.at).Kind != syntax.Prepositional: // six tables, four chairs each
		r.dealOut([]group{f.things}, f.list[len(f.list)-1])
	default:
		return false
	}
	return true
}

// soManyEach reads the end of "lamps on three tables, two each", and reports whether n begins that.
func (r *reader) soManyEach(n *syntax.Noun) bool {
	next, after := r.sentence.At(r.at), r.sentence.At(r.at+1).Kind
	if n.Pronoun != "one" || n.Count == 0 || next.Kind != syntax.Nominal || next.Noun.Pronoun != "them" || !each(next.Noun) || after != syntax.Nothing && after != syntax.Separator {
		return false
	}
	if len(r.facts) == 0 || r.facts[len(r.facts)-1].target.thing == nil {
		return false
	}
	last := r.facts[len(r.facts)-1]
	r.at, last.subject.count = r.at+1, n.Count
	last.subject.multiply(group{last.target})
	return true
}

// soManyPer reads the end of "nine chairs, three per table", and reports whether n begins that.
func (r *reader) soManyPer(n *syntax.Noun) bool {
	per := r.sentence.At(r.at)
	if n.Pronoun != "one" || n.Count == 0 || per.Word.Text != "for" || !each(per.Noun) || per.Noun.Head.Concept() == nil || per.Noun.Is(lexicon.Group) {
		return false
	}
	t := r.recent(func(t *thing) bool {
		return t.count > n.Count && !t.vague && t.count%n.Count == 0 && fit(per.Noun, t) <= 0
	})
	if t == nil {
		return false
	}
	r.at++
	hosts := r.refer(per.Noun, use{target: true, subject: group{{thing: t}}}).things
	if len(hosts) != 1 || !hosts[0].vague && hosts[0].count*n.Count != t.count {
		r.leave(reason{code: diagnostic.Contradiction, text: "does not fit the number of things", remedy: "give either the number of all, or that for each"}, per.Span)
		return true
	}
	hosts[0].count, hosts[0].vague, t.count = t.count/n.Count, false, n.Count
	r.dealOut([]group{{{thing: t}}}, hosts)
	return true
}

// forEach reads "a chair for each desk", and reports whether n names several things so.
func (r *reader) forEach(n *syntax.Noun) bool {
	f := r.innermost()
	if each(n) && len(r.subjects) > 0 && r.before().Kind == syntax.Separator && r.sentence.At(r.at).Kind == syntax.Nominal { // and for every cat a bowl
		r.restart()
	}
	if each(n) && len(r.subjects) == 0 && n.Pronoun == "" && tangible(n) { // For each chair there is a cushion.
		r.front(whereabouts{means: lexicon.MeansAt, noun: n, span: r.here()})
		return true
	}
	if !each(n) || len(f.things) == 0 {
		return false
	}
	if n.Is(lexicon.Group) {
		r.leave(unread, r.here())
		return true
	}
	if n.Pronoun == "" && r.likeliest(n) == nil && (n.Count == 0 && (n.Head.Concept() == nil || n.Is(lexicon.Being)) || !tangible(n)) { // a plate for each guest
		if r.room == nil || r.room.Seats == 0 {
			r.leave(unread, r.here())
		} else if t := f.things[0]; t.apiece == 0 {
			t.apiece, t.count, t.vague, r.heard[n] = t.count, times(t.count, r.room.Seats), false, true
		}
		return true
	}
	hosts := r.refer(n, use{target: true, subject: f.things}).things
	if len(hosts) == 0 {
		r.leave(unread, r.here())
		return true
	}
	r.dealOut(append(r.listedSince(f, hosts), f.things), hosts)
	return true
}

// listedSince returns the phrases that are listed with f, and were named after its hosts with no place of their own.
func (r *reader) listedSince(f frame, hosts group) (list []group) {
	if !r.listedWithAnd() {
		return nil
	}
	for _, g := range slices.Backward(f.list) {
		if len(g) == 0 || hosts.has(g[0].thing) || r.placed(g[0]) {
			return list
		}
		list = append(list, g)
	}
	if f.link != nil && f.link.host.has(hosts[0].thing) || len(list) == 1 {
		return list
	}
	return nil // They are a list of all that the scene has.
}

// dealOut gives each of the hosts the things of a list, in the numbers that those were named in.
func (r *reader) dealOut(list []group, hosts group) {
	for _, t := range slices.Concat(list...) {
		if t.copy > 0 || t.apiece > 0 || hosts.has(t.thing) {
			continue
		}
		if t.multiply(hosts); len(t.facts) == 0 {
			r.state(fact{subject: t, kind: having(hosts[0].thing, t.thing), target: hosts[0], assumed: true})
		}
	}
}

// distribute multiplies for "each": a lamp on each nightstand is as many lamps as nightstands.
func (r *reader) distribute(subjects group, w whereabouts, part string) {
	hosts := w.found.things
	if hosts.first().lies() && !each(w.anchor()) {
		return
	}
	oneByOne := (each(w.anchor()) || w.noun != nil && w.noun.Determiner == "each") && len(hosts) == 1 && hosts.plural() && (supporting(w.kind()) || !w.anchor().Both)
	if w.noun != nil && w.noun.Pronoun == "them" && w.kind() == scenegraph.On && len(hosts) == 1 && hosts[0].Arrangement == "" && hosts[0].bears() && subjects.copies() == 1 && subjects.small() {
		oneByOne = hosts.plural() // two desks with a lamp on them
	}
	for _, s := range subjects {
		switch targets := hosts.copies(); {
		case s.copy > 0 && w.found.fresh && hosts[0].vague && supporting(w.kind()): // two of them on saucers
			hosts[0].count = subjects.copies()
		case s.copy > 0 || !slices.Contains(r.things[max(0, len(r.things)-memory):], s.thing):
		case part == bothSides && s.vague && !s.is(lexicon.Drapery) && !hosts.first().lies():
			s.count, s.vague = 2, false
		case oneByOne && s.vague:
			s.count = 1
			s.multiply(hosts)
		case oneByOne && !r.placed(s) && !r.pronominal && s.apiece == 0:
			s.multiply(hosts)
		case !w.found.fresh:
		case r.each && targets == 1 && w.noun != nil && (!w.noun.Definite() || w.noun.Owner != nil), // two lamps, each on a stool
			hosts[0].vague && s.count > 1 && !s.vague && supporting(w.kind()): // two cups on coasters
			hosts[0].count = s.count
		}
	}
	if f := r.innermost(); oneByOne && !r.pronominal && len(f.things) > 0 && subjects.has(f.things[0].thing) { // a monitor and a chair at each desk
		r.dealOut(list.Keep(r.listedSince(f, hosts), func(g group) bool { return g.small() || !supporting(w.kind()) }), hosts)
	}
}

// distributes reports whether what follows the subject n holds for each of its things: "both have a lamp".
func (r *reader) distributes(n *syntax.Noun) bool {
	next := r.sentence.At(r.at)
	has := next.Means() == lexicon.MeansHave || next.Kind == syntax.Verbal && next.Word.Is(lexicon.Inverse)
	if had := cmp.Or(next.Noun, r.sentence.At(r.at+1).Noun); had != nil && had.Plural && had.Count == 0 { // "Both hold lamps" is one each.
		has = false
	}
	return n.Determiner == "each" || has && (n.Both || n.Pronoun == "one" && (n.Count > 1 || n.Plural) || n.Pronoun == "them" && r.words(n.Span) == "all")
}
