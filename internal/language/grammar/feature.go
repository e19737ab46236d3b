package grammar

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"setpiece/internal/knowledge/concept"
	places "setpiece/internal/knowledge/place"
	"setpiece/internal/language/lexicon"
	"setpiece/internal/language/syntax"
	"setpiece/scenegraph"
)

// A plot is what makes a thing a feature of the land. It is read as any thing is, and becomes no object.
type plot struct {
	feature *places.Feature
	ground  scenegraph.Ground // if the text gives one
	at      *[2]float64
	styles  []string // that change its form
	even    bool     // it is as wide as long
	taken   bool     // the text took it for granted: "the pavement"
}

// outlines has the words that are true of each form, or can be made so.
var outlines = map[places.Form][]string{places.Box: {"square", "rectangular"}, places.Blob: {"round", "circular", "oval"}, places.Round: {"round", "circular"}}

// lies reports whether t is a feature.
func (t *thing) lies() bool { return t != nil && t.feature != nil }

func (t *thing) afloat() bool { return t.lies() && t.feature.Ground == scenegraph.GroundWater }

// holds reports whether what has a name belongs on the feature.
func (p plot) holds(name string) bool {
	return p.feature != nil && places.Among(concept.For(name), p.feature.Holds)
}

// recallFeature returns the feature that n speaks of again: "the road" for a street, "the water" for a pond.
func (r *reader) recallFeature(n *syntax.Noun, u use) group {
	if r.land == nil || !n.Definite() && (!isBare(n) || !u.target) {
		return nil
	}
	if best := r.likeliest(n); best != nil {
		if !best.lies() {
			return nil
		}
		return r.recall(n, u)
	}
	kind, _ := ending(n, places.FindFeature)
	water := kind == nil && exactly(n.Name, findLand) == nil && !n.Is(lexicon.Unmade) && scenegraph.Ground(n.Head.Value(lexicon.Setting)) == scenegraph.GroundWater
	if t := r.recent(func(t *thing) bool {
		return t.lies() && n.Color == "" && !u.subject.has(t) && (kind != nil && t.feature.IsA(kind) || water && t.afloat())
	}); t != nil {
		return group{{thing: t}}
	}
	return nil
}

func (r *reader) introduceFeature(n *syntax.Noun, t terrain) referent {
	const someFeatures = 2
	f := &thing{Traits: n.Traits, name: t.name, head: n.Head, words: n.Words, count: n.Count, span: n.Span, plot: plot{feature: t.feature, taken: n.Definite()}}
	if f.Measures = slices.Clip(f.Measures); f.count == 0 || n.Vague {
		if f.count = 1; n.Plural && !t.feature.Linear() {
			f.count = someFeatures
		}
	}
	if r.things = append(r.things, f); n.Determiner == "each" {
		r.leave(undealt, n.Span)
	}
	for _, text := range r.qualities(n, t, ref{thing: f}) {
		switch style, _ := places.StyleOf(text); {
		case lexicon.Lookup(text).Is(lexicon.Color):
		case style != nil && (style.Size+style.Long+style.Across > 0 || style.Bend != nil && t.feature.Linear()):
			f.styles = append(f.styles, text)
		case slices.Contains(outlines[t.feature.Form], text):
			f.even = text == "round" || text == "circular" || text == "square"
		case lexicon.Lookup(text).Is(lexicon.Outline) || slices.Contains(outlines[places.Box], text):
			r.leave(cannot("that shape of a feature", `give it an "outline" in a graph`), n.Span)
		default:
			r.styleLand(text, n)
		}
	}
	return referent{things: group{{thing: f}}, fresh: true}
}

// belonging returns where a thing is, of which the text says only that a feature has it.
func belonging(host, t *thing) scenegraph.RelationType {
	c := concept.For(t.name)
	switch kind := host.feature; {
	case c.Has(concept.Enclosing) && !kind.Linear():
		return scenegraph.Around
	case host.holds(t.name), host.afloat() && floats(c):
		return scenegraph.In
	case c.Serves("bridge") && (kind.Linear() || host.afloat()):
		return scenegraph.Across
	case places.Among(c, kind.Lines), kind.Linear() && !t.is(lexicon.Being):
		return scenegraph.Along
	case host.afloat() || t.is(lexicon.Building):
		return scenegraph.Near
	}
	return scenegraph.In
}

// floats reports whether a thing belongs on any water.
func floats(c *concept.Concept) bool {
	return slices.ContainsFunc(places.Features(), func(f *places.Feature) bool { return f.Ground == scenegraph.GroundWater && places.Among(c, f.Holds) })
}

// suitFeature returns the relation that a preposition means between a thing and a feature, or "".
func (r *reader) suitFeature(s ref, kind scenegraph.RelationType, t ref, w whereabouts) scenegraph.RelationType {
	usual, crosses := belonging(t.thing, s.thing), strings.HasPrefix(w.text, "across") || strings.HasPrefix(w.text, "span")
	switch upon := kind == scenegraph.On || kind == scenegraph.In; {
	case usual == scenegraph.Across && (upon || crosses || kind == scenegraph.Above || w.acts || w.means == lexicon.MeansPassing):
		return usual
	case w.means == lexicon.MeansAlong && (crosses || strings.HasPrefix(w.text, "all over")), w.means == lexicon.MeansPassing:
		return scenegraph.In
	case w.means == lexicon.MeansAlong, kind == scenegraph.Against,
		upon && w.found.part == "" && (s.is(lexicon.Building) && (t.afloat() || t.feature.Linear()) || usual == scenegraph.Along && t.feature.Linear() && !s.small() && s.head.Concept() != nil && !t.afloat() && places.Among(s.head.Concept(), t.feature.Lines)): // a house on a street
		return scenegraph.Along
	case kind == "" && w.means == lexicon.MeansTo:
		return scenegraph.Near
	}
	return kind
}

// placeByFeatures turns each fact about a feature into one that a graph can state, whose subject is an object.
func (w *world) placeByFeatures() {
	for i := 0; i < len(w.facts); i++ {
		f := w.facts[i]
		switch {
		case f.kind == "":
		case f.span.End == 0 && f.kind == scenegraph.Near && f.target.lies() && f.target.name == w.land.implied && !f.subject.lies() && exactly(w.land.implied, findLand).Holds(concept.For(f.subject.name)):
			w.facts[i].kind = "" // A lake knows where its jetty goes.
		case f.subject.lies():
			w.facts[i].kind = ""
			w.invert(f)
		case f.second.lies() || f.target.lies() && f.kind == scenegraph.Between:
			if f.second.thing == nil { // between two fields
				w.facts[i].target.copy, f.second = 1, ref{f.target.thing, 2}
			}
			w.facts[i].kind, w.facts[i].second = scenegraph.Near, ref{}
			w.state(fact{subject: f.subject, kind: scenegraph.Near, target: f.second, span: f.span})
		case f.target.lies():
			w.facts[i] = w.onFeature(f)
		case f.place == scenegraph.TargetRoom && f.kind == scenegraph.CenterAligned:
		case f.place != "" && f.place != scenegraph.TargetGround:
			w.facts[i].kind = ""
			w.leave(roofless, cmp.Or(f.span, f.subject.span))
		}
	}
	for i := 0; i < len(w.facts); i++ {
		w.dealOver(i)
	}
}

// invert states the other way round where a feature is: a paddock left of a barn has the barn to its right.
func (w *world) invert(f fact) {
	kind, known := map[scenegraph.RelationType]scenegraph.RelationType{
		scenegraph.Left: scenegraph.Right, scenegraph.Right: scenegraph.Left, scenegraph.Front: scenegraph.Behind, scenegraph.Behind: scenegraph.Front,
		scenegraph.Near: scenegraph.Near, scenegraph.Against: scenegraph.Along, scenegraph.Far: scenegraph.Far, scenegraph.Between: scenegraph.Near,
		scenegraph.Around: scenegraph.In, scenegraph.Under: scenegraph.Across,
	}[f.kind]
	switch span := cmp.Or(f.span, f.subject.span); {
	case f.target.thing == nil && f.kind == scenegraph.CenterAligned && f.subject.count == 1:
		f.subject.at = &[2]float64{}
	case f.target.thing == nil && f.kind == scenegraph.On && f.part == "":
	case f.target.lies() && slices.Contains(f.target.feature.Inner, f.subject.feature.Name) && f.kind != scenegraph.Far: // an island in a lake
	case f.target.lies() && f.kind == scenegraph.Near && !f.acts, f.target.lies() && f.span.End == 0 && f.kind != scenegraph.Between && !f.acts:
		w.leave(assumed("is wherever the land has room for it", `give the features their "at" in a graph`), f.subject.span)
	case !known || f.target.thing == nil || f.target.lies() || f.kind == scenegraph.Around && f.subject.feature.Linear():
		w.leave(unsited, span)
	default:
		if kind == scenegraph.Across && belonging(f.subject.thing, f.target.thing) != kind {
			kind = scenegraph.Near
		}
		for _, object := range []ref{f.target, f.second} {
			w.state(fact{subject: object, kind: kind, target: f.subject, distance: f.distance, span: span})
		}
	}
}

// onFeature returns a fact about a feature in the relations and parts that one has.
func (w *world) onFeature(f fact) fact {
	side := sidesIn(f.part)
	switch edge := f.part != "" && side == ""; {
	case edge && (f.kind == scenegraph.Near || f.kind == scenegraph.On), f.kind == scenegraph.LeaningOn:
		f.kind = scenegraph.Along
	case f.kind == scenegraph.Corner:
		f.kind, side = scenegraph.In, cmp.Or(side, anyCorner)
	case f.kind == scenegraph.Under, supporting(f.kind) && f.kind != scenegraph.On && f.kind != scenegraph.In:
		f.kind = ""
		w.leave(unplaced, cmp.Or(f.span, f.subject.span))
	}
	f.part = side
	return f
}

// anyCorner is the part of some land that a corner is, unless the text says which.
const anyCorner = "back left"

// sidesIn returns those words of a part that name sides.
func sidesIn(part string) string {
	return strings.Join(slices.DeleteFunc(strings.Fields(part), func(word string) bool { return lexicon.Lookup(word).Value(lexicon.Side) != word || isComparison(word) }), " ")
}

// dealOver shares the copies of the subject of a fact among several like features, which a graph has one by one.
func (w *world) dealOver(i int) {
	f := w.facts[i]
	if f.kind == "" || !f.target.lies() || f.target.copy > 0 {
		return
	}
	w.facts[i].target.copy = 1
	for nth := min(f.target.count, f.subject.copies(), mostListed); nth > 1; nth-- {
		for _, j := range w.split(f.subject.thing, f.subject.count/nth).facts {
			if w.facts[j].target.thing == f.target.thing {
				w.facts[j].target.copy = nth
			}
		}
	}
}

// asFeatures returns each copy of a feature as a graph has it.
func (t *thing) asFeatures(id func(name string) string) (all []scenegraph.Feature) {
	f := scenegraph.Feature{Name: t.name, At: t.at, Ground: t.ground, Color: t.Color}
	for _, m := range t.Measures {
		size := sizeOf(m)
		switch {
		case m.Area > 0:
			f.Length = math.Round(10*math.Sqrt(m.Area*4/3)) / 10
			f.Width = math.Round(100*m.Area/max(f.Length, 0.1)) / 100
		case len(m.Metres) > 1:
			f.Length, f.Width = size.Width, size.Depth
		default:
			f.Length, f.Width = cmp.Or(size.Extent, f.Length), cmp.Or(size.Width, f.Width)
		}
	}
	form := places.ProportionsOf(t.styles)
	if f.Bend = form.Bend; f.Length+f.Width == 0 && (form.Long != 1 || form.Across != 1 || t.even) {
		sized := func(field any, factor float64) float64 {
			const bolder = 2.5 // as a power: features differ in size far more than rooms do
			least, _ := places.Range(field)
			return math.Round(10*least*math.Pow(factor, bolder)) / 10
		}
		f.Length, f.Width = sized(t.feature.Length, form.Long), sized(t.feature.Width, form.Across)
	}
	if t.even {
		f.Length = cmp.Or(f.Width, f.Length)
		f.Width = f.Length
	}
	for range min(t.count, scenegraph.MaxFeatures+1) {
		f.ID = id(t.name)
		all, t.copyIDs = append(all, f), append(t.copyIDs, f.ID)
	}
	return all
}
