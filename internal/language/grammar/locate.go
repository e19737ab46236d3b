package grammar

import (
	"slices"
	"strings"

	"setpiece/diagnostic"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/relation"
	"setpiece/internal/language/lexicon"
	"setpiece/internal/language/syntax"
	"setpiece/scenegraph"
)

// The parts of a relation that put copies to either side of its target, and to all four.
const (
	bothSides = "both sides"
	allSides  = "all sides"
)

// A whereabouts is a phrase that says where something is: a preposition or a verb, and its object.
type whereabouts struct {
	means    string // a relation type or a meaning of the lexicon
	noun     *syntax.Noun
	part     string
	distance *float64
	atMost   bool // the distance is a limit
	angle    float64
	mutual   bool
	negated  bool
	text     string
	span     diagnostic.Span
	acts     bool      // it is the object of an action, which only puts the two near each other
	found    *referent // what noun refers to, once that is known
}

func whereaboutsOf(p syntax.Phrase) whereabouts {
	w := whereabouts{means: p.Means(), noun: p.Noun, negated: p.Negated, text: p.Text, span: p.Span, part: p.Word.Value(lexicon.Sides)}
	if w.mutual = p.Word.Is(lexicon.Mutual); p.Measure != nil {
		w.distance, w.atMost = &p.Measure.Metres[0], p.Word.Text == syntax.AtMost
	}
	if p.Word.Is(lexicon.Averted) {
		w.angle = 180
	}
	return w
}

// region returns the relation that a phrase such as "to the left of" implies, or "".
func (w whereabouts) region() scenegraph.RelationType {
	n := w.noun
	if !n.Is(lexicon.Region) || n.Is(lexicon.Portion) && n.Of != nil && n.Of.Determiner == "" {
		return ""
	}
	if side := lexicon.Lookup(n.Side); n.Head.Value(lexicon.Region) == string(scenegraph.Near) && side.Is(lexicon.Region) && !n.Has("far") { // the left end
		return scenegraph.RelationType(side.Value(lexicon.Region))
	}
	return scenegraph.RelationType(n.Head.Value(lexicon.Region))
}

// kind returns the relation that the words suggest before the target is known, or "" for none.
func (w whereabouts) kind() scenegraph.RelationType {
	if relation.Of(w.means).Name != "" && w.means != lexicon.MeansAlong { // Between things it is near; see suitFeature.
		return scenegraph.RelationType(w.means)
	}
	switch w.means {
	case lexicon.MeansAt, lexicon.MeansBy, lexicon.MeansAlong:
		return scenegraph.Near
	case lexicon.MeansOccupy:
		return scenegraph.In
	case lexicon.MeansFrom:
		if w.distance != nil {
			return scenegraph.Near
		}
	}
	return ""
}

// anchor returns the noun that the phrase hangs on: the sofa in "to the left of the sofa".
func (w whereabouts) anchor() *syntax.Noun {
	n := w.noun
	for n.Is(lexicon.Region, lexicon.Part) {
		switch {
		case n.Of != nil:
			n = n.Of
		case n.Owner != nil:
			n = n.Owner
		default:
			return n
		}
	}
	return n
}

// roomy reports whether the phrase places a thing in the room at large: by the door, in a corner.
func (w whereabouts) roomy() bool {
	anchor := w.anchor()
	return anchor.Is(lexicon.Opening, lexicon.Room) ||
		anchor.Is(lexicon.Place) && w.kind() != scenegraph.On ||
		anchor.Is(lexicon.Region) && w.region() == scenegraph.Corner
}

// locate states where the subjects are, and returns what they were placed by.
func (r *reader) locate(subjects group, w *whereabouts) referent {
	defer r.house(subjects, w)
	if w.mutual || w.noun != nil && w.noun.Pronoun == "each other" || w.anchor() != nil && w.anchor().Pronoun == "each other" {
		r.relateMutually(subjects, *w)
		return referent{}
	}
	if n := w.noun; n != nil && n.Pronoun == "" && n.Head.Text == "" && n.Owner != nil { // on its felt
		w.noun = n.Owner
	}
	switch n := w.noun; {
	case n == nil || n.Pronoun != "":
	case w.means == string(scenegraph.On) && n.Determiner == "" && !n.Plural && n.Count == 0 && len(n.Words) > 0 && r.room == nil && r.land == nil && groundIn(lexicon.Lookup(n.Words[len(n.Words)-1])) != "" && !n.Is(lexicon.Setting): // on marble
		r.finish(scenegraph.TargetGround, n.AsQualities(), true)
		r.heard[n] = true
		return referent{}
	case n.Head.Text == "" && len(subjects) == 0:
		r.qualifyScene(n, n.Span)
		return referent{}
	case n.Head.Text == "": // in red
		if n.Determiner != "" && n.Color+n.Material+n.Posture+n.Arrangement+n.Side == "" && n.Measures == nil {
			r.fail(*w)
		}
		r.qualify(subjects, &syntax.Noun{Traits: n.Traits, Span: n.Span})
		return referent{}
	case w.means == string(scenegraph.In) && isBare(n) && n.Is(lexicon.Material, lexicon.Color) && !n.Is(lexicon.Container, lexicon.Setting) && len(subjects) > 0: // in green velvet
		r.heard[n] = true
		r.qualify(subjects, n.AsQualities())
		return referent{}
	case namesFigure(n) && (w.means == string(scenegraph.In) || !tangible(n)):
		if r.heard[n] = true; w.means == string(scenegraph.On) && len(subjects) == 1 && !subjects.plural() {
			r.fail(*w)
		}
		r.arrange(subjects, n)
		return referent{}
	}
	r.complement(w)
	if region := w.region(); len(subjects) == 0 && r.whole != nil && r.before().Noun.Is(lexicon.Room) && region != "" && !w.anchor().Is(lexicon.Furniture) && r.sentence.At(r.at).Kind != syntax.Nominal { // the bedrooms at the back
		r.leave(unplanned, w.span)
	}
	if strings.HasPrefix(w.text, "toward") && w.region() != "" && subjects.small() && r.hostOf(subjects) != nil { // a desk with a lamp toward the left
		w.means = string(scenegraph.On)
	}
	kind, part := w.kind(), w.part
	u := use{target: true, kind: kind, subject: subjects, host: r.hostOf(subjects)}
	if w.means == lexicon.MeansAlong && subjects.small() { // scattered across it
		u.kind = scenegraph.On
	}
	if region := w.region(); region != "" {
		// "At the back of" takes its meaning from the region, and "under the back of" does not.
		vague := kind == "" || kind == scenegraph.On || kind == scenegraph.In || kind == scenegraph.Near || kind == scenegraph.Against && region == scenegraph.Corner
		if vague {
			u.kind = region
		}
		if w.found == nil {
			w.found = new(r.regionOwner(*w, region, u))
		}
		if vague {
			r.relateToRegion(subjects, *w, region)
			return *w.found
		}
		if kind == scenegraph.Facing && len(w.found.things) == 0 && region != scenegraph.CenterAligned {
			r.face(subjects, w.noun.Head.Value(lexicon.Side))
			return referent{}
		}
		if part = sideOf(w.noun); region == scenegraph.CenterAligned && kind != scenegraph.Facing {
			defer r.relateToRegion(subjects, *w, region)
		}
	}
	if w.found == nil && w.noun == nil && len(subjects) == 0 { // It is said of the ground, or of a mood.
		return referent{}
	}
	if w.found == nil {
		w.found = new(r.refer(w.noun, u))
		r.mention(w.found.things, asTarget, w.noun == nil && !supporting(kind) || w.noun != nil && w.noun.Pronoun == "it" && beside(kind))
	}
	if part == "" {
		part = w.found.part
	}
	r.distribute(subjects, *w, part)
	if kind == scenegraph.Between {
		r.relateBetween(subjects, *w)
		return *w.found
	}
	for i, s := range subjects {
		dealt := *w
		if targets := w.found.things; len(targets) > 1 && supporting(kind) && s.copies() == 1 { // It can rest on only one.
			dealt.found = &referent{things: group{targets[i%len(targets)]}}
		}
		r.relate(s, kind, part, dealt)
	}
	return *w.found
}

// complement supplies a noun that w leaves unsaid: the wall of "along the left wall, and along the
// right", the end of "at one end, and at the other", and the middle of "placed centrally".
func (r *reader) complement(w *whereabouts) {
	n := w.noun
	if n == nil && w.kind() == scenegraph.CenterAligned {
		w.means, w.noun = string(scenegraph.In), the("middle")
	}
	if n == nil || w.found != nil || n.Of != nil || n.Owner != nil {
		return
	}
	other := n.Pronoun == "one" && n.Determiner == "other" && !n.Plural
	sided := n.Is(lexicon.Side) && (w.means == lexicon.MeansAlong || w.kind() == scenegraph.Against)
	for _, p := range slices.Backward(r.sentence[max(0, r.at-mostListed):max(0, r.at-1)]) {
		if model := p.Noun; other && model != nil && model.Count == 1 && model.Head.Text != "" && p.Kind == syntax.Prepositional && r.likeliest(model) != nil && r.likeliest(model).count == 1 && r.counterpart(use{}) == nil { // sheep in one field, and cows in another
			full := *model
			full.Count, full.Determiner, full.Another, full.Span = 0, "a", true, n.Span
			w.noun = &full
			return
		}
		if model := p.Noun; other && model.Is(lexicon.Region, lexicon.Place) && model.Count == 1 || sided && model.Is(lexicon.Place) && model.Side != "" {
			full := *model
			full.Count, full.Determiner, full.Side = 0, n.Determiner, n.Head.Value(lexicon.Side)
			w.noun = &full
			return
		}
	}
}

// relate states one relation, in the type that suits the verb and the two things.
func (r *reader) relate(s ref, kind scenegraph.RelationType, part string, w whereabouts) {
	if w.negated {
		if kind != scenegraph.Near {
			r.unrelate(s, kind, w.found.things)
			return
		}
		kind = scenegraph.Far
	}
	if w.found.place != "" {
		r.relateToPlace(s, kind, w)
		return
	}
	if len(w.found.things) == 0 && (w.noun == nil || w.noun.Pronoun != "") && kind != "" && (w.noun == nil || w.noun.Pronoun != "speaker") && len(r.things) > 1 {
		r.fail(w)
	}
	for _, t := range w.found.things {
		f := fact{subject: s, kind: r.suit(s, kind, t, part, w), target: t, part: part, distance: w.distance, atMost: w.atMost, angle: w.angle, span: w.span, acts: w.acts}
		switch {
		case f.kind == "":
			if w.means != lexicon.MeansPassing {
				r.fail(w)
			}
			continue
		case w.means == lexicon.MeansLight:
			f.assumed = true
		case f.kind == scenegraph.On && part == "" && t.is(lexicon.Shelving) && (strings.HasPrefix(w.text, "on top") || strings.HasPrefix(w.text, "atop")):
			f.part = "top"
		case f.kind == scenegraph.Under && s.is(lexicon.Furniture) && s.bears() && t.small() && t.vague && !t.is(lexicon.Picture, lexicon.Luminous, lexicon.Plant): // a desk buried under papers
			f = fact{subject: t, kind: scenegraph.On, target: s}
		case f.kind == scenegraph.In && s.is(lexicon.Being) && t.is(lexicon.Wearable) && !t.is(lexicon.Container): // a man in a hat
			f = fact{subject: t, kind: scenegraph.AttachedTo, target: s}
		case w.means == lexicon.MeansAlong && s.copies() == 2 && r.before().Noun != nil && r.before().Noun.Pronoun == "each other": // facing across a table
			f = fact{subject: t, kind: scenegraph.Between, target: s}
		case r.manner.Value(lexicon.Verb) == lexicon.MeansCentre && kind != scenegraph.Near && kind != scenegraph.Around:
			r.state(fact{subject: s, kind: scenegraph.CenterAligned, target: t})
		}
		if f.supports() {
			f.distance = nil // "10 cm from the edge" is no gap beneath it.
		}
		stated := len(r.facts)
		if r.state(f); len(r.facts) == stated && f.subject.thing == f.target.thing && len(w.found.things) == 1 && w.noun != nil && w.noun.Pronoun != "" {
			r.fail(w)
		}
	}
}

// suit returns the relation that a preposition means between two things, after the last verb.
func (r *reader) suit(s ref, kind scenegraph.RelationType, t ref, part string, w whereabouts) scenegraph.RelationType {
	on, in := kind == scenegraph.On, kind == scenegraph.In
	worn := s.is(lexicon.Wearable) && (on || kind == scenegraph.Around)
	held := in && part != "" && part != "lap"
	switch manner := r.manner.Value(lexicon.Verb); {
	case t.lies() && !s.lies():
		return r.suitFeature(s, kind, t, w)
	case w.means == lexicon.MeansLight:
		return lighting(s.thing, t.thing)
	case w.means == lexicon.MeansFrom && kind == "" && manner != lexicon.MeansHang && t.is(lexicon.Container) && s.small(): // Roses spill from a jug.
		return scenegraph.In
	case strings.HasPrefix(w.text, "across the ") && !s.small() && t.is(lexicon.Furniture) && manner == lexicon.MeansBe:
		return scenegraph.Across
	case manner == lexicon.MeansLean && on && s.small() && t.is(lexicon.Seat) && strings.HasPrefix(r.manner.Text, "prop"),
		strings.HasPrefix(w.text, "across ") && w.means == lexicon.MeansAlong && s.small() && r.manner.Manner():
		return scenegraph.On
	case w.means == lexicon.MeansAt && part == "seat" && s.small() && t.is(lexicon.Surface): // a plate at each seat
		return scenegraph.On
	case w.means == lexicon.MeansOccupy && s.is(lexicon.Furniture) && t.is(lexicon.Furniture): // Two chairs share a table.
		return scenegraph.Near
	case manner == lexicon.MeansLean && (on || kind == scenegraph.Against || kind == "" || kind == scenegraph.Near && w.means == string(scenegraph.On)),
		kind == scenegraph.Against && (s.small() || s.is(lexicon.Upright)) && strings.HasPrefix(r.manner.Text, "rest") && !s.is(lexicon.Being, lexicon.Container, lexicon.Seat):
		return scenegraph.LeaningOn
	case t.is(lexicon.Being) && (worn || held):
		return scenegraph.AttachedTo
	case manner == lexicon.MeansHang && (on || in && !t.is(lexicon.Container) || w.means == lexicon.MeansFrom):
		return scenegraph.HangingFrom
	case manner == lexicon.MeansMount && (on && !t.is(lexicon.Surface) || w.means == lexicon.MeansTo && (kind == "" || kind == scenegraph.Near)):
		return scenegraph.MountedOn
	case kind == scenegraph.Above && (r.manner.Is(lexicon.Draped) || t.is(lexicon.Seat) && s.concept() != nil && s.concept().Has(concept.Draped)),
		w.means == lexicon.MeansAlong && s.small() && t.is(lexicon.Surface, lexicon.Shelving),
		w.means == lexicon.MeansOccupy && kind != scenegraph.Corner && kind != scenegraph.CenterAligned && (t.is(lexicon.Surface, lexicon.Shelving) || t.small() && !t.is(lexicon.Container)),
		in && (t.is(lexicon.Seat, lexicon.Covering, lexicon.Plant) || t.is(lexicon.Surface) && t.small()):
		return scenegraph.On
	case kind == scenegraph.Above && r.manner.Is(lexicon.Looming),
		w.means == lexicon.MeansTo && manner == lexicon.MeansBe && kind == "",
		on && s.is(lexicon.Person) && r.manner.Form == lexicon.Ing && !r.manner.Manner() && t.small(), // drawing on a canvas
		t.is(lexicon.Opening) && (in || on && s.small()):                                              // on the window sill
		return scenegraph.Near
	case in && t.is(lexicon.Picture): // a cat in a mirror
		return ""
	}
	return kind
}

func (r *reader) relateBetween(subjects group, w whereabouts) {
	ends := w.found.things
	if next := r.sentence.At(r.at + 1); len(ends) == 1 && r.sentence.At(r.at).Word.Text == "and" && next.Kind == syntax.Nominal && ends.copies() == 1 {
		r.at += 2
		other := r.refer(next.Noun, use{target: true, subject: append(slices.Clip(subjects), ends...)})
		r.mention(other.things, asTarget, false)
		ends = append(slices.Clip(ends), other.things...)
		w.found.things = ends
	}
	if len(ends) == 1 && ends.copies() == 1 && w.noun == nil {
		ends = r.plural(use{subject: subjects})
	}
	for _, s := range subjects {
		switch {
		case len(ends) > 1 && !ends.has(s.thing):
			r.state(fact{subject: s, kind: scenegraph.Between, target: ends[0], second: ends[1]})
		case ends.copies() > 1:
			r.state(fact{subject: s, kind: scenegraph.Between, target: ends[0]})
		default:
			r.state(fact{subject: s, kind: scenegraph.Near, target: ends.first()})
		}
	}
}

// relateMutually reads "side by side" and "facing each other".
func (r *reader) relateMutually(subjects group, w whereabouts) {
	kind := w.kind()
	if region := w.region(); region != "" {
		kind = region
	}
	list := r.innermost().list
	abreast := kind == scenegraph.Near && w.distance == nil && r.listedWithAnd() && len(list) > 0 && r.unplacedAlike(list[len(list)-1], subjects)
	if len(subjects) == 1 && (abreast || !subjects.plural()) {
		subjects = r.fellows(subjects)
	}
	if kind == scenegraph.Far && w.distance != nil {
		kind = scenegraph.Near
	}
	for i, s := range subjects {
		f := fact{subject: s, kind: kind, target: s, distance: w.distance, atMost: w.atMost, angle: w.angle}
		switch {
		case kind == "" || w.negated:
			r.leave(mood, w.span)
			return
		case len(subjects) == 1 && kind == scenegraph.On:
			s.Arrangement = string(scenegraph.Stack)
			continue
		case len(subjects) == 1 && kind == scenegraph.Near && w.distance == nil:
			s.Arrangement = string(scenegraph.Row)
			continue
		case i > 0:
			f.target = subjects[i-1]
		case len(subjects) > 1 && kind == scenegraph.Facing:
			f.target = subjects[1]
		case len(subjects) > 1:
			continue
		}
		r.state(f)
	}
}
