package grammar

import (
	"math"
	"slices"
	"strconv"

	"setpiece/diagnostic"
	"setpiece/internal/knowledge/concept"
	places "setpiece/internal/knowledge/place"
	"setpiece/internal/language/direction"
	"setpiece/internal/language/lexicon"
	"setpiece/internal/language/syntax"
	"setpiece/scenegraph"
)

// Most words about a thing only help to choose its model. These are the ones that no choice would show.

var undamaged = reason{code: diagnostic.NotSupported, text: "asks for damage, which no model has", remedy: "leave it out, or pin a model of your own that shows it"}

// factor returns how many times its usual size the words of t make it, which is 1 if none does.
func (t *thing) factor() float64 {
	for _, text := range t.words[:max(0, len(t.words)-1)] {
		if factor, err := strconv.ParseFloat(lexicon.Lookup(text).Value(lexicon.Scale), 64); err == nil {
			return factor
		}
	}
	return 1
}

// scale sizes "a giant teddy bear", and the two of "a big box and a small one". A big sofa is only one of the usual ones.
func (w *world) scale(t *thing) {
	const marked = 1.5 // times, either way
	factor, kind := t.factor(), concept.Of(t.name)
	if factor == 1 || kind == nil || kind.Extent() == 0 || t.Measures != nil || t.lies() || t.is(lexicon.Person, lexicon.Opening) || t.Toy && t.is(lexicon.Large) || t.is(lexicon.Furniture) && w.housed() {
		return
	}
	contrasted := slices.ContainsFunc(w.things, func(other *thing) bool { return other.name == t.name && other.factor() != factor })
	if contrasted || max(factor, 1/factor) >= marked && (!t.is(lexicon.Furniture) || factor != marked) {
		t.extent = math.Round(1000*factor*kind.Extent()) / 1000
	}
}

// checkDamage accounts for "a broken chair". A candle may burn, and a car may not.
func (w *world) checkDamage(t *thing) {
	for _, text := range t.words {
		if lexicon.Lookup(text).Is(lexicon.Damaged) && (text != "burning" || !direction.GivesLight(t.name) || concept.For(t.name).Has(concept.ToyScale)) && concept.Exact(text+" "+t.name) == nil {
			w.leave(undamaged, w.spanOf(text, t.span))
		}
	}
}

// litter strews "a messy desk" with things, unless the text puts some there.
func (w *world) litter(t *thing) {
	messy := func(text string) bool { style, _ := places.StyleOf(text); return style != nil && style.Clutter >= 2 }
	if !isTable(t) || !slices.ContainsFunc(t.words, messy) || slices.ContainsFunc(w.facts, func(f fact) bool { return f.supports() && f.target.thing == t }) {
		return
	}
	for _, name := range laid().Litter {
		own := &thing{name: name, head: lexicon.Lookup(name), words: []string{name}, count: times(2, t.count), spaces: t.spaces}
		own.Arrangement, w.things = string(scenegraph.Scattered), append(w.things, own)
		w.state(fact{subject: ref{thing: own}, kind: scenegraph.On, target: ref{thing: t}})
	}
}

func isBuilding(t *thing) bool { return t.concept() != nil && t.concept().Serves("edifice") }

// checkPart accounts for "a house with a red roof" or "with five windows". A building is made to measure, but not in these.
func (w *world) checkPart(host *thing, part *syntax.Noun) {
	if isBuilding(host) && (part.Is(lexicon.Opening) || part.Is(lexicon.Part) && !part.Is(lexicon.Annex)) && (part.Color != "" || part.Count > 1 && !part.Vague) {
		w.leave(reason{code: diagnostic.NotSupported, text: "asks for the colour or the number of a part of a building, which goes with its style", remedy: "choose a style from docs/buildings.md"}, part.Span)
	}
}
