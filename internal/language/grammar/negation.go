package grammar

import (
	"slices"

	"setpiece/internal/language/lexicon"
	"setpiece/internal/language/syntax"
	"setpiece/scenegraph"
)

// deny reads a thing that is said not to be there. One that was named before is taken back, unless
// the text only says where it is not, or what does not have it.
func (r *reader) deny(n *syntax.Noun, host group) {
	r.heard[n] = true
	switch {
	case n.Is(lexicon.Unnamed) && r.room != nil && len(host) == 0: // no furniture
		r.room.Bare = r.room.Bare || n.Head.Lemma == "furniture" || n.Head.Lemma == "furnishing"
		r.lacking = append(r.lacking, n.Name)
	case n.Is(lexicon.Room) && r.whole != nil, n.Is(lexicon.Setting) && r.land != nil:
		r.lacking = append(r.lacking, n.Name)
	case n.Head.Text == "" || !tangible(n):
	case r.likeliest(n) == nil:
		r.lacking = append(r.lacking, n.Name)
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
	t.withdrawn = true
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
		r.restart()
		r.subject(n)
	case dealt != nil && dealt.count > exceptions*dealt.apiece:
		dealt.count, r.heard[n] = dealt.count-exceptions*dealt.apiece, true
	default:
		r.leave(unread, r.here())
	}
	return true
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
