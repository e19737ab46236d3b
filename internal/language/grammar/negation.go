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

// deny reads a thing that is said not to be there. One that was named before is taken back, unless
// the text only says where it is not, or what does not have it.
func (r *reader) deny(n *syntax.Noun, host group) {
	r.heard[n], r.excepted = true, append(r.excepted, n.Span)
	switch {
	case n.Is(lexicon.Unnamed) && r.room != nil && len(host) == 0: // no furniture
		r.room.Bare = r.room.Bare || n.Head.Lemma == "furniture" || n.Head.Lemma == "furnishing"
		r.lacking = append(r.lacking, n.Name)
	case n.Is(lexicon.Annex) && isBuilding(host.first().thing):
		host[0].details = append(host[0].details, "without "+n.Name)
	case n.Is(lexicon.Room) && r.whole != nil, n.Is(lexicon.Setting) && r.land != nil:
		r.lacking = append(r.lacking, n.Name)
	case n.Head.Text == "" || !tangible(n):
	case r.likeliest(n) == nil:
		r.lacking = append(r.lacking, n.Name)
	case host.first().copy > 0 && r.likeliest(n).dealtTo(r.world, host[0].thing): // but the middle one has no lamp
		r.spare(host[0].thing, len(host), n.Span, r.likeliest(n))
	case len(host) > 0 && r.likeliest(n).apiece > 0 && (host.has(r.likeliest(n).per) || host.has(r.likeliest(n))):
		r.leave(unexcepted, n.Span)
	case len(host) == 0 && len(r.fronted) == 0 && !r.placesItself(r.at) && r.likeliest(n).name == n.Name && within(n.Words, r.likeliest(n).words) && r.retracts(n):
		r.withdraw(r.likeliest(n))
		r.lacking = append(r.lacking, n.Name)
	}
}

// retracts reports whether the phrase being read has no subject before it: "No lamp", "remove the lamp".
func (r *reader) retracts(n *syntax.Noun) bool {
	return !n.Another && (len(r.subjects) == 0 || len(r.subjects) == 1 && len(r.subjects[0]) == 0 || n.Definite() && r.before().Means() == lexicon.MeansLack)
}

// withdraw takes a thing out of the scene, with all that was said of it.
func (w *world) withdraw(t *thing) {
	w.things = slices.DeleteFunc(w.things, func(other *thing) bool { return other == t })
	w.mentions = slices.DeleteFunc(w.mentions, func(m mention) bool { return m.things.has(t) })
	for i, f := range w.facts {
		if f.subject.thing == t || f.target.thing == t || f.second.thing == t {
			w.facts[i].kind = ""
		}
	}
	t.withdrawn, w.gone = true, append(w.gone, t)
}

// except reads an exception among copies, and reports whether n is one: "each with a lamp except the last",
// "all red except one, which is blue".
func (r *reader) except(n *syntax.Noun) bool {
	if n == nil || n.Pronoun != "one" && (r.likeliest(n) == nil || r.likeliest(n).count < 2) {
		return false
	}
	next := r.sentence.At(r.at)
	if next.Kind == syntax.Separator && next.Word.Text == "" {
		next = r.sentence.At(r.at + 1)
	}
	dealt := r.recent(func(t *thing) bool { return t.apiece > 0 })
	switch exceptions := max(1, n.Count); {
	case n.Color != "" || n.Material != "" || next.Means() == "that" || next.Noun != nil && next.Noun.Pronoun == "which":
		if r.restart(); dealt != nil && dealt.per != nil && n.Color+n.Material == "" { // It is the hosts that differ.
			r.mention(group{{thing: dealt.per}}, asSubject, false)
		}
		r.subject(n)
	case dealt != nil && dealt.count > exceptions*dealt.apiece:
		r.heard[n] = true
		r.spare(dealt.per, exceptions, n.Span, dealt)
	default:
		r.leave(unread, r.here())
	}
	return true
}

// dealtTo reports whether each copy of a host has the same number of t.
func (t *thing) dealtTo(w *world, host *thing) bool {
	return (t.per == host || t.count%host.count == 0) && w.find(ref{thing: t}, func(f fact) bool { return f.target == ref{thing: host} }) != nil
}

// spare takes from some copies of a host the things that all of them were given.
func (w *world) spare(host *thing, copies int, said diagnostic.Span, things ...*thing) {
	uneven := false
	for _, t := range things {
		each := cmp.Or(t.apiece, t.count/max(1, host.count))
		w.some, w.excepted = append(w.some, copies, t.count), append(w.excepted, said)
		if t.count, t.apiece, uneven = t.count-copies*each, each, uneven || each > 1; t.count <= 0 {
			w.withdraw(t)
		}
	}
	if uneven && copies < host.count && host.Arrangement == "" { // Or what is left would be dealt to all.
		w.split(host, copies)
	}
}

// empty reads that of some copies, which then have nothing of what the rest have.
func (r *reader) empty(hosts group, said diagnostic.Span) {
	host := hosts[0].thing
	r.spare(host, len(hosts), said, list.Keep(r.things, func(t *thing) bool {
		return t != host && t.dealtTo(r.world, host) && r.carried(ref{thing: t}, hosts)
	})...)
}

// dissent reads a denial with nothing after it, "but the apple is not", which takes back what was assumed.
func (r *reader) dissent(things group) {
	for _, t := range things {
		t.surface = ref{}
		for _, i := range t.facts {
			if r.facts[i].assumed {
				r.facts[i].kind = ""
			}
		}
	}
}

// unrelate reads "not on the table", which ends the assumption that it is.
func (r *reader) unrelate(s ref, kind scenegraph.RelationType, targets group) {
	for _, i := range s.facts {
		if f := &r.facts[i]; f.assumed && f.kind == kind && targets.has(f.target.thing) {
			f.kind = ""
		}
	}
}

// leaveOut tells the room or the site what it is not to be furnished with.
func (w *world) leaveOut() {
	without := &[]string{}
	if w.land != nil {
		without = &w.land.Without
	} else if w.room != nil {
		without = &w.room.Without
	}
	for _, name := range w.lacking[:min(len(w.lacking), mostListed)] {
		named := slices.ContainsFunc(w.things, func(t *thing) bool { return t.name == name })
		if !named && !slices.Contains(*without, name) {
			*without = append(*without, name)
		}
	}
}
