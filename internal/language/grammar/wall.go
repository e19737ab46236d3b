package grammar

import (
	"cmp"
	"slices"
	"strings"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/language/lexicon"
	"setpiece/internal/language/syntax"
	"setpiece/scenegraph"
)

// relateToPlace states a relation to the wall, the ceiling, the floor or the room.
func (r *reader) relateToPlace(s ref, kind scenegraph.RelationType, w whereabouts) {
	f := fact{subject: s, kind: kind, place: w.found.place, distance: w.distance, atMost: w.atMost, angle: w.angle, span: w.span}
	manner := r.manner.Value(lexicon.Verb)
	switch w.found.place {
	case scenegraph.TargetGround:
		if r.land != nil && kind == scenegraph.Around && !w.anchor().Is(lexicon.Place) { // trees around the campsite
			if !concept.For(s.name).Has(concept.Enclosing) {
				break
			}
			r.leave(unenclosed, w.span)
		}
		if kind == scenegraph.On && r.land != nil && floats(concept.For(s.name)) && !s.is(lexicon.Being) && w.anchor().Is(lexicon.Setting) && w.anchor().Head.Value(lexicon.Setting) != string(scenegraph.GroundWater) { // a boat on the beach
			r.leave(cannot("what floats to be on dry land", "give it a pose in a graph"), w.span)
		}
		if kind != scenegraph.On && w.means != lexicon.MeansAlong && (kind != scenegraph.Above || w.distance == nil) || !w.anchor().Is(lexicon.Place) {
			return
		}
		if kind != scenegraph.Above {
			f.kind = scenegraph.On
		}
	case scenegraph.TargetCeiling:
		reaches := kind == scenegraph.Under || s.is(lexicon.Furniture) // It only reaches up to the ceiling.
		if kind == scenegraph.Facing || kind == scenegraph.Far || reaches && manner != lexicon.MeansHang && manner != lexicon.MeansMount {
			return
		}
		f.kind = scenegraph.HangingFrom
	case scenegraph.TargetRoom:
		switch {
		case manner == lexicon.MeansCentre || kind == scenegraph.CenterAligned:
			f.kind = scenegraph.CenterAligned
		case kind == scenegraph.Around || w.means == lexicon.MeansAlong:
			s.Arrangement = cmp.Or(s.Arrangement, string(scenegraph.Scattered))
			return
		case kind != scenegraph.Facing:
			return
		}
	case scenegraph.TargetWall:
		side := r.wallOf(s, w.anchor())
		if f.kind, f.part, f.second = r.suitWall(s, kind, w), side.part, side.second; manner == lexicon.MeansCentre {
			r.state(fact{subject: s, kind: scenegraph.CenterAligned, place: f.place, part: f.part, second: f.second})
		}
		if n := w.anchor(); n.Plural && n.Side == "opposite" && s.copies() == 2 && f.kind != "" {
			r.state(fact{subject: ref{s.thing, 1}, kind: f.kind, place: f.place})
			f.subject, f.part, f.second = ref{s.thing, 2}, n.Side, ref{s.thing, 1}
		}
		if w.anchor().Determiner == "each" && (s.count == 1 || s.vague) {
			s.count, s.vague = 4, false
		}
	}
	if f.kind != "" {
		r.state(f)
	}
}

func (r *reader) suitWall(s ref, kind scenegraph.RelationType, w whereabouts) scenegraph.RelationType {
	manner := r.manner.Value(lexicon.Verb)
	fixed := manner == lexicon.MeansHang || manner == lexicon.MeansMount || s.FixedTo != ""
	either := slices.Contains([]string{"shelf", "rack", "cabinet"}, lastWord(s.name)) // These hang "on" a wall, unless they stand.
	hangable := !s.is(lexicon.Furniture, lexicon.Large) || either && !strings.HasPrefix(r.manner.Text, "stand")
	switch {
	case w.distance != nil && !fixed:
		return scenegraph.Near
	case kind == scenegraph.Facing || kind == scenegraph.Far || kind == scenegraph.Across:
		return kind
	case manner == lexicon.MeansLean && (!s.is(lexicon.Furniture) || s.is(lexicon.Upright) && !s.is(lexicon.Seat)):
		return scenegraph.LeaningOn
	case fixed, s.is(lexicon.Opening), kind == scenegraph.On && hangable,
		s.is(lexicon.Picture) && kind != scenegraph.Against && (kind != scenegraph.Near || w.means == lexicon.MeansAlong):
		return scenegraph.MountedOn
	case kind == scenegraph.Near && w.means != lexicon.MeansAlong && w.means != lexicon.MeansAt, kind == "" && w.means == lexicon.MeansTo:
		return scenegraph.Near
	case kind == "":
		return ""
	}
	return scenegraph.Against
}

// wallOf returns, as a fact's part and second, which wall n names.
func (r *reader) wallOf(s ref, n *syntax.Noun) (f fact) {
	if f.part = n.Side; f.part == "" && (n.Another || n.Determiner == "other") {
		f.part = "other"
	}
	if f.part == "" && n.Determiner == "this" {
		f.part = "same"
	}
	if !isComparison(f.part) {
		f.part, _, _ = strings.Cut(f.part, " ")
		return f
	}
	f.second = r.lastAt(s, func(f fact) bool { return f.place == scenegraph.TargetWall && f.kind != scenegraph.Facing })
	if f.second.thing != nil {
		return f
	}
	// With nothing at a wall yet, it is compared with the first piece that would stand at one.
	for _, t := range r.things {
		central := r.find(ref{thing: t}, func(f fact) bool { return f.kind == scenegraph.CenterAligned }) != nil
		if t != s.thing && t.count == 1 && t.is(lexicon.Furniture) && !t.is(lexicon.Upright) && !central && lastWord(t.name) != "table" {
			f.second.thing = t
			return f
		}
	}
	return fact{}
}

// lastAt returns the subject of the last fact that passes a test and is not about s.
func (w *world) lastAt(s ref, test func(fact) bool) ref {
	for _, f := range slices.Backward(w.facts) {
		if f.subject != s && test(f) {
			return f.subject
		}
	}
	return ref{}
}
