package grammar

import (
	"cmp"
	"slices"

	"setpiece/internal/language/lexicon"
	"setpiece/scenegraph"
)

const stemsInBunch = 5

// untie turns a bouquet that stands in a vessel into its flowers, as the models of bouquets come
// with vases of their own.
func (w *world) untie(t *thing) {
	inVessel := func(i int) bool { return w.facts[i].kind == scenegraph.In && w.facts[i].target.is(lexicon.Container) }
	if !t.is(lexicon.Bunch) || !slices.ContainsFunc(t.facts, inVessel) {
		return
	}
	stem := "flower"
	for _, text := range t.words {
		if word := lexicon.Lookup(text); word.Is(lexicon.Color) {
			t.Color = cmp.Or(t.Color, text)
		} else if word.Is(lexicon.Plant, lexicon.Bloom) {
			stem = word.Lemma
		}
	}
	t.name, t.words, t.details, t.count = stem, []string{stem}, nil, times(stemsInBunch, t.count)
}
