package grammar

import (
	"cmp"
	"slices"
	"strings"

	"setpiece/diagnostic"
	"setpiece/internal/figure/dress"
	"setpiece/internal/knowledge/action"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/language/lexicon"
	"setpiece/internal/language/syntax"
	"setpiece/scenegraph"
)

// A deed is a verb that is said of a person or an animal.
type deed struct {
	verb syntax.Phrase
	// object is the noun that follows, or nil. It is direct if no preposition comes between.
	object *syntax.Noun
	direct bool
}

var unposed = reason{code: diagnostic.ActionNotShown, text: "is no action that a figure can be posed in", remedy: "say what they hold, or use an action that docs/people.md lists"}

func (t *thing) jointed() bool { return t.concept() != nil && t.concept().Has(concept.Jointed) }

// actionOf returns the action that a verb means with an object, which may be nil.
func actionOf(verb string, object *syntax.Noun) *action.Entry {
	var kind *concept.Concept
	if object != nil {
		kind = concept.Of(object.Name)
	}
	for _, plain := range lexicon.PlainForms(verb) {
		if e := action.Said(plain, kind); e != nil {
			return e
		}
	}
	switch word := lexicon.Lookup(verb); {
	case word.Is(lexicon.Sitting):
		return action.Named(action.Sit)
	case word.Is(lexicon.Reclining):
		return action.Named(action.Lie)
	}
	return nil
}

// heed notes a verb as a deed of whoever it is said of. It returns the verb as the rest of the grammar
// is to read it: one with which a person acts on a thing, such as "paint", says nothing else of that.
func (r *reader) heed(p syntax.Phrase) syntax.Phrase {
	next, after := r.sentence.At(r.at), r.sentence.At(r.at+1)
	if p.Negated || len(r.subjects) == 0 || p.Passive && next.Word.Text == "by" && !p.Word.Manner() {
		return p
	}
	d := deed{verb: p, direct: next.Kind == syntax.Nominal}
	if next.Kind == syntax.Aside || next.Kind == syntax.Prepositional && next.Noun == nil {
		next = after
	}
	if next.Kind == syntax.Nominal || next.Kind == syntax.Prepositional {
		d.object = next.Noun
	}
	// In "a man on a bench by a pond reading", the pond does not read.
	if doer := slices.IndexFunc(r.open, func(f frame) bool { return f.things.first().jointed() }); doer >= 0 && !r.innermost().things.first().is(lexicon.Being) &&
		p.Word.Form == lexicon.Ing && !p.Word.Manner() && !p.Word.Is(lexicon.Inverse) && p.Means() != string(scenegraph.Facing) && actionOf(p.Word.Text, d.object) != nil {
		r.open = r.open[:doer+1]
	}
	actor := r.innermost().things
	if len(r.open) == 1 && len(r.subjects) > 1 && r.before().Kind == syntax.Nominal { // a man and a woman dancing
		if last := r.subjects[len(r.subjects)-2]; last.first().jointed() && actor.first().jointed() && len(last[0].deeds)+len(last[0].facts) == 0 && (last.plural() || !actor.first().vague) {
			actor = slices.Concat(last, actor)
		}
	}
	for _, t := range actor {
		if t.is(lexicon.Being) {
			t.deeds = append(t.deeds, d)
		}
	}
	if !actor.first().jointed() || !d.direct || p.Word.Is(lexicon.Inverse) || p.Passive {
		return p
	}
	if e := actionOf(p.Word.Text, d.object); e != nil && (e.On == "" && e.Name != action.Look && e.Watches == nil || e.On == action.Ground && e.At != nil) {
		p.Word = lexicon.Lookup("examining")
	} else if e != nil && (e.On == action.Mount || e.On == action.Ladder || e.On == action.Board) {
		p.Word = lexicon.Lookup("riding")
	}
	return p
}

// enact gives each person and animal the action and the stance that its deeds amount to.
func (w *world) enact() {
	for _, t := range slices.Clone(w.things) {
		if !t.is(lexicon.Being) {
			continue
		}
		for _, word := range t.words { // a sleeping cat
			if word == "asleep" || word == "seated" || strings.HasSuffix(word, "ing") {
				t.deeds = append(t.deeds, deed{verb: syntax.Phrase{Word: lexicon.Lookup(word)}})
			}
		}
		if t.jointed() {
			w.clothe(t)
			w.occupy(t)
			w.enactPerson(t)
			w.burden(t)
		} else if len(t.deeds) > 0 && (t.is(lexicon.Person) || t.concept() != nil && action.Posed().Has(t.concept())) {
			w.enactRigid(t)
		}
	}
}

// occupy reads "on the phone" and "on a laptop" as what someone is doing.
func (w *world) occupy(t *thing) {
	f := w.find(ref{thing: t}, func(f fact) bool { return f.kind == scenegraph.On && f.target.concept() != nil && f.target.small() })
	if f == nil || slices.ContainsFunc(t.deeds, func(d deed) bool { return d.object != nil && d.object.Span == f.target.span }) {
		return
	}
	for _, verb := range []string{"talk", "use"} {
		if e := action.Said(verb, f.target.concept()); e != nil && e.Uses(f.target.concept()) {
			object := the(f.target.name)
			f.kind, object.Span = scenegraph.Near, f.target.span
			if seat := w.find(f.target, func(g fact) bool { return g.kind == scenegraph.On && g.target.is(lexicon.Seat) }); seat != nil {
				w.state(fact{subject: ref{thing: t}, kind: scenegraph.On, target: seat.target})
			}
			t.deeds = append(t.deeds, deed{verb: syntax.Phrase{Word: lexicon.Lookup(verb)}, object: object, direct: true})
			return
		}
	}
}

// enactRigid gives what cannot be posed the stance by which its model is chosen.
func (w *world) enactRigid(t *thing) {
	for _, d := range t.deeds {
		if e := actionOf(d.verb.Word.Text, nil); e != nil && e.Tag != "" && (!t.is(lexicon.Person) || e.On != action.Ground) {
			t.action, t.Posture = e, ""
		}
	}
}

func (w *world) enactPerson(t *thing) {
	var stance *action.Entry
	for _, d := range t.deeds {
		e, object := actionOf(d.verb.Word.Text, d.object), w.called(d.object, t)
		if object != nil && e != nil && e.On == action.Ground && w.follows(d.object.Span, "up") { // going up a ladder
			e = cmp.Or(action.Ridden(concept.For(object.name)), e)
		}
		machine := object.is(lexicon.Large) && !object.is(lexicon.Being, lexicon.Plant) && !object.lies() && !isBuilding(object) // Who works under a car does not type.
		if e != nil && object != nil && (e.Strict && d.direct || machine && !d.direct && e.At != nil && e.Sets != nil) && !e.Uses(concept.For(object.name)) {
			e = nil
		}
		if e == nil {
			if acts := d.verb.Means() == lexicon.MeansAct || d.verb.Means() == lexicon.MeansMade || d.verb.Word.Manner(); acts && d.verb.Word.Form == lexicon.Ing && d.verb.Word.Text != "examining" {
				w.leave(unposed, d.verb.Span)
			}
			continue
		}
		w.entries = slices.DeleteFunc(w.entries, func(told entry) bool {
			return told.reason == mood && told.span == d.verb.Span || d.object != nil && object == nil && told.span == d.object.Span && (told.reason == mood || told.reason == shapeless && (e.Holds != nil || e.Sets != nil))
		})
		if object != nil && e.Holds.Has(concept.For(object.name)) { // In "drinking from a mug", that is held.
			w.entries = slices.DeleteFunc(w.entries, func(told entry) bool {
				return told.code == diagnostic.NotUnderstood && told.span.Start < d.object.Span.Start && told.span.End == d.object.Span.End
			})
		}
		if object != nil {
			w.involve(t, e, object, d.direct)
		}
		switch {
		case e.On != "" && (stance == nil || stance.Name == action.Stand):
			stance = e
		case e.On == "" && (t.action == nil || t.action.Idle() && !e.Idle()):
			t.action = e
		}
	}
	if stance == nil && t.action == nil {
		t.action = action.OfDoer(t.head.Lemma)
	}
	at := w.find(ref{thing: t}, func(f fact) bool {
		return f.kind == scenegraph.Near && f.target.concept() != nil && f.target.concept().Has(concept.SatAt|concept.SatRound|concept.WorkedAt) && strings.Contains(" "+w.words(f.span), " at ")
	})
	if at != nil && stance == nil && (t.action == nil || t.action.At == nil && t.action.Stance == "") {
		stance = action.Named(action.Sit)
	}
	if t.action == nil || t.action.Name == action.Look && stance != nil {
		t.action = stance
	} else if t.action.On == "" {
		t.stance = stance
	}
	if t.action != nil {
		t.Posture = ""
	}
}

// called returns the thing, other than one, that a noun phrase names, or nil.
func (w *world) called(n *syntax.Noun, other *thing) *thing {
	for n != nil && n.Of != nil && !slices.ContainsFunc(w.things, func(t *thing) bool { return t.name == n.Name }) {
		n = n.Of
	}
	var found *thing
	for _, t := range w.things {
		if n != nil && t != other && t.name == n.Name && (found == nil || t.span.Start <= n.Span.End) {
			found = t
		}
	}
	return found
}

// involve gives the object of a deed its part: it is held, or worked at, or faced.
func (w *world) involve(doer *thing, e *action.Entry, object *thing, direct bool) {
	kind, who, what := concept.For(object.name), ref{thing: doer}, ref{thing: object}
	if direct && object.jointed() {
		w.yield(who, what, e)
	}
	worked := e.At.Has(kind) || e.Sets.Has(kind)
	portable := object.small() && !object.is(lexicon.Being) && e.At == nil && e.Holds != nil && e.Grip != "at the eye" || e.Holds != nil && e.Grip == ""
	switch between := func(f fact) bool { return f.kind != "" && f.target.thing == object }; {
	case e.On != "" && e.At == nil, e.Name == action.Look, e.Watches != nil, object.lies():
	case e.Makes && direct && !e.Uses(kind):
		w.withdraw(object)
	case e.In.Has(kind):
		if f := w.find(who, between); f != nil {
			f.kind = scenegraph.In
		} else {
			w.state(fact{subject: who, kind: scenegraph.In, target: what})
		}
	case e.On != "" && e.On != action.Ground:
		if f := w.find(who, between); f != nil && worked {
			f.kind = scenegraph.On
		} else if worked && w.find(who, fact.supports) == nil {
			w.state(fact{subject: who, kind: scenegraph.On, target: what})
		}
	case !worked && (e.Holds.Has(kind) || direct && portable):
		w.handTo(who, what)
	case worked && w.find(who, between) != nil && w.find(who, between).supports() && e.Sets.Has(kind): // "On a laptop" is no seat.
		w.find(who, between).kind = scenegraph.Near
	case worked && w.find(who, between) == nil:
		w.state(fact{subject: who, kind: scenegraph.Near, target: what})
	case !worked && direct && !object.jointed() && !e.Idle() && w.find(what, fact.supports) == nil || !worked && direct && e.At != nil:
		w.state(fact{subject: who, kind: scenegraph.Facing, target: what})
	}
}

// yield gives to the person who is acted on the place that is named after them, if that is a bed or the doer works at it:
// in "a nurse pushing a man in a wheelchair", the nurse is on foot.
func (w *world) yield(who, what ref, e *action.Entry) {
	f := w.find(who, func(f fact) bool {
		return f.supports() && f.target.concept() != nil && f.target.span.Start > what.span.Start
	})
	if f != nil && (e.At.Has(f.target.concept()) || !e.Partner && f.target.concept().Has(concept.Berth)) {
		theirs := *f
		theirs.subject, f.kind = what, scenegraph.Near
		if w.find(what, fact.supports) == nil {
			w.state(theirs)
		}
	}
}

// handTo puts a thing in someone's hands. Where the text put the thing, it meant to put them.
func (w *world) handTo(who, what ref) {
	held := false
	for i, f := range w.facts {
		switch own := &w.facts[i]; {
		case f.kind == "":
		case f.subject.thing == what.thing && f.target.thing == who.thing && f.kind == scenegraph.AttachedTo:
			held = true
		case f.subject.thing == who.thing && f.target.thing == what.thing:
			own.kind = ""
		case f.subject.thing == what.thing:
			if own.kind = ""; f.target.thing != who.thing && w.find(who, func(g fact) bool { return g.kind != "" && g.target.thing == f.target.thing && g.place == f.place }) == nil {
				if f.subject, f.assumed = who, false; f.supports() && isTable(f.target.thing) {
					f.kind = scenegraph.Near
				}
				w.state(f)
			}
		}
	}
	if what.vague || what.count == 1 && !what.is(lexicon.Furniture) {
		what.count, what.vague = who.count, false
	}
	if !held {
		w.state(fact{subject: what, kind: scenegraph.AttachedTo, target: who})
	}
}

// burden hands someone who is on foot what they are only said to be with, if that is made to be carried: a bag, an umbrella.
func (w *world) burden(t *thing) {
	if e := cmp.Or(t.stance, t.action); e != nil && (e.On != action.Ground || t.stance != nil) || w.find(ref{thing: t}, fact.supports) != nil && t.action == nil {
		return
	}
	for _, f := range slices.Clone(w.facts) {
		if load := f.subject; f.kind == scenegraph.Near && f.target.thing == t && load.concept() != nil && load.count <= t.count && !load.is(lexicon.Being) && action.Carried(load.concept()) &&
			w.follows(load.span, "with") {
			w.handTo(ref{thing: t}, load)
		}
	}
}

// follows reports whether a phrase comes right after a word.
func (w *world) follows(phrase diagnostic.Span, word string) bool {
	return lastWord(w.words(diagnostic.Span{Start: max(0, phrase.Start-len(word)-2), End: phrase.Start})) == word
}

// clothe makes the garments that someone is said to wear a part of their description.
func (w *world) clothe(t *thing) {
	for _, f := range slices.Clone(w.facts) {
		garment := f.subject.thing
		if f.subject.thing == t {
			garment = f.target.thing
		}
		wears := f.kind == scenegraph.AttachedTo && f.target.thing == t || f.kind == scenegraph.In && f.subject.thing == t
		if wears && garment != nil && !garment.withdrawn && dress.IsGarment(lastWord(garment.name)) {
			t.details = append(t.details, "in "+strings.Join(garment.words, " "))
			for _, own := range slices.Clone(w.facts) { // a woman in a coat on a bench
				if own.kind != "" && own.subject.thing == garment && own.target.thing != t {
					own.subject = ref{thing: t}
					w.state(own)
				}
			}
			w.withdraw(garment)
		}
	}
}

func nameOf(e *action.Entry) string { return cmp.Or(e, &action.Entry{}).Name }
