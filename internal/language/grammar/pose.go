package grammar

import (
	"slices"

	"setpiece/internal/language/lexicon"
	"setpiece/scenegraph"
)

// poseOf returns the word that asks for a model of a person who does not stand, or "". A sitting
// model needs something raised to sit on.
func (w *world) poseOf(t *thing) string {
	switch {
	case !t.is(lexicon.Person):
	case t.manner.Is(lexicon.Reclining):
		return "lying"
	case slices.ContainsFunc(t.facts, func(i int) bool { return w.facts[i].seats(t.manner) }):
		return "sitting"
	}
	return ""
}

// seats reports whether the fact, said with a verb or with none, sits its subject down.
func (f fact) seats(verb lexicon.Word) bool {
	if f.supports() && f.target.is(lexicon.Seat) {
		return verb.Is(lexicon.Sitting, lexicon.Singular) || verb.Text == "are" || verb.Text == ""
	}
	raised := f.target.thing != nil && !f.target.is(lexicon.Covering)
	return f.kind == scenegraph.On && raised && verb.Is(lexicon.Sitting)
}
