package grammar

import (
	"cmp"
	"slices"
	"strings"

	"setpiece/diagnostic"
	"setpiece/internal/knowledge/concept"
	places "setpiece/internal/knowledge/place"
	"setpiece/internal/language/lexicon"
	"setpiece/internal/language/syntax"
	"setpiece/scenegraph"
)

// A land is what the text has said of a site outdoors. Its features are among the things.
type land struct {
	scenegraph.Site
	kinds   []*places.Site
	names   []string          // of those, as the text has them
	implied string            // the site that its first feature is, which is the type if no other is named
	spans   []diagnostic.Span // of the words that name it and its features
}

// ending returns the kind that the last words of n name, and those words. They cover its head at least.
func ending[K any](n *syntax.Noun, find func(string) (*K, []string)) (*K, string) {
	words := concept.Words(strings.Join(n.Words, " "))
	for from := 0; from <= len(words)-len(concept.Words(n.Head.Lemma)) && from < len(words); from++ {
		name := strings.Join(words[from:], " ")
		if kind := exactly(name, find); kind != nil {
			return kind, name
		}
	}
	return nil, ""
}

// exactly returns the kind that all of a name means, or nil.
func exactly[K any](name string, find func(string) (*K, []string)) *K {
	if kind, rest := find(name); len(rest) == 0 {
		return kind
	}
	return nil
}

// findLand is [places.FindSite] for the sites outdoors.
func findLand(name string) (*places.Site, []string) {
	if kind, rest := places.FindSite(name); kind != nil && len(kind.Spaces) == 0 {
		return kind, rest
	}
	return nil, nil
}

// A terrain is what a noun names outdoors: a site, a feature, or a site that is mostly one feature, as a lake is.
type terrain struct {
	site    *places.Site
	feature *places.Feature
	name    string
	crop    *syntax.Noun // what it is "of", unless the name says that
}

// terrainOf returns what the words of n can name outdoors.
func (r *reader) terrainOf(n *syntax.Noun) terrain {
	t, whole := terrain{crop: n.Of}, *n
	if n.Of != nil && len(n.Of.Words) > 0 { // A field of corn is a corn field.
		turned := n.Of.Words[len(n.Of.Words)-1] + " " + n.Head.Lemma
		if exactly(turned, findLand) != nil || exactly(turned, places.FindFeature) != nil {
			t.crop, whole.Words = nil, []string{turned}
		}
	}
	var featureName string
	t.feature, featureName = ending(&whole, places.FindFeature)
	t.site, t.name = ending(&whole, findLand)
	if t.site == nil && t.feature == nil && r.outdoors && n.Is(lexicon.Setting) {
		if _, name := ending(&whole, places.Find); name != "" && exactly("outdoor "+name, findLand) != nil {
			t.site, t.name = exactly("outdoor "+name, findLand), "outdoor "+name
		}
	}
	switch alike := func(e places.FeatureEntry) bool { return akin(places.FeatureOf(e.Name), t.feature) }; {
	case t.feature == nil:
	case t.site == nil || len(featureName) > len(t.name): // A car park is no park.
		t.site, t.name = nil, featureName
	case len(featureName) < len(t.name) || !slices.ContainsFunc(t.site.Features, alike):
		if r.land == nil && (!n.Definite() || !t.feature.Open) && !r.liesWithin(t.feature) && !slices.ContainsFunc(n.Words, func(text string) bool { return lexicon.Lookup(text).Is(lexicon.Enclosed) }) {
			t.feature = nil
		}
	}
	return t
}

// liesWithin reports whether the sentence names a feature that has another in it, as a lake has an island.
func (r *reader) liesWithin(inner *places.Feature) bool {
	return slices.ContainsFunc(r.sentence, func(p syntax.Phrase) bool {
		return p.Noun != nil && slices.Contains(places.FeatureOf(p.Noun.Name).Inner, inner.Name)
	})
}

func akin(a, b *places.Feature) bool { return a.IsA(b) || b.IsA(a) }

// meansLand reports whether n means the terrain that it can name, and not a room, a thing or an idea.
func (r *reader) meansLand(n *syntax.Noun, t terrain, u use) bool {
	if t.name == "" || n.Toy || n.Has("indoor") || r.housed() {
		return false
	}
	open, several := r.outdoors || n.Has("outdoor") || t.feature != nil && r.wooded(), strings.Contains(t.name, " ")
	if inside := placeName(n); inside != "" && !open && len(r.things) == 0 && !u.target {
		if len(inside) > len(t.name) || len(inside) == len(t.name) && (t.site == nil || !n.Is(lexicon.Setting)) {
			return false
		}
	}
	object := concept.Exact(t.name)
	switch {
	case n.Is(lexicon.Setting):
		return true
	case n.Is(lexicon.Room) && !several && !n.Has("outdoor"), n.Is(lexicon.Place) && !several, n.Is(lexicon.Portion, lexicon.Group) && t.crop != nil:
		return false
	case !open && slices.ContainsFunc(r.sentence, func(p syntax.Phrase) bool { return p.Noun != n && housing(p.Noun) }):
		return false
	case object != nil && t.site != nil && (len(r.sentence) == 1 && len(r.things) == 0 || strings.HasPrefix(t.name, "outdoor ")) && (several || object.Has(concept.Large)):
		return true
	case object != nil && object.Has(concept.Large): // a flower bed
		return t.feature != nil && (open || u.subject.first().is(lexicon.Building))
	case object != nil && !several: // sheep in a pen
		host := u.subject.first()
		return t.feature != nil && (u.kind == scenegraph.In && host.is(lexicon.Being, lexicon.Large) || object.Extent() > 1 && (open || host.is(lexicon.Building)))
	case several:
		return n.Head.Concept() == nil || object == nil || open
	case t.site != nil:
		return n.Name == t.name && (!n.Is(lexicon.Abstract) || r.at <= 1) && (open || u.target || len(r.things) == 0 && !r.placesItself(r.at))
	}
	grounded := u.subject.first().is(lexicon.Being, lexicon.Large) && n.Name == t.name && !n.Is(lexicon.Abstract, lexicon.Part)
	return !n.Is(lexicon.Color, lexicon.Group) && (open && !n.Is(lexicon.Abstract) || grounded) ||
		n.Is(lexicon.Abstract) && (r.land != nil && n.Definite() && u.target || r.at == 1 && r.sentence.At(1).Means() == lexicon.MeansHave && r.sentence.At(1).Noun.Is(lexicon.Large)) // a square with a fountain
}

// wooded reports whether the sentence names a tree and no furniture, so that its island is not a kitchen's.
func (r *reader) wooded() bool {
	tree := func(p syntax.Phrase) bool {
		return p.Noun.Is(lexicon.Plant) && p.Noun.Head.Concept().Has(concept.Canopied)
	}
	return slices.ContainsFunc(r.sentence, tree) && !slices.ContainsFunc(r.sentence, func(p syntax.Phrase) bool { return p.Noun.Is(lexicon.Seat, lexicon.Opening) })
}

// housing reports whether n is a room, or what only a room has.
func housing(n *syntax.Noun) bool {
	return n.Is(lexicon.Room) && (outbuilding(n) == nil || n.Definite()) || n.Is(lexicon.Place) && n.Head.Value(lexicon.Place) == scenegraph.TargetCeiling
}

// outside reads a noun that names a site outdoors or a feature of one, and reports whether n does.
func (r *reader) outside(n *syntax.Noun, u use) (referent, bool) {
	if known := r.recallFeature(n, u); known != nil {
		return referent{things: known}, true
	}
	t := r.terrainOf(n)
	if n.Is(lexicon.Setting) && t.name == "" && n.Of != nil { // the shore of a lake
		whole, ok := r.outside(n.Of, u)
		if r.heard[n.Of] = ok; scenegraph.Ground(n.Head.Value(lexicon.Setting)) != scenegraph.GroundWater && whole.things.first().afloat() {
			whole.part = "edge"
		}
		return whole, ok
	}
	if last := len(n.Words) - 1; t.name == "" && last > 0 && n.Of == nil && n.Is(lexicon.Region, lexicon.Zone, lexicon.Framing) && !n.Is(lexicon.Picture) && lexicon.Lookup(n.Words[last-1]).Is(lexicon.Setting) && (!u.target || n.Is(lexicon.Zone, lexicon.Framing)) { // a street corner
		whole := *n
		whole.Words, whole.Head, whole.Name = n.Words[:last], lexicon.Lookup(n.Words[last-1]), n.Words[last-1]
		return r.outside(&whole, u)
	}
	if !r.meansLand(n, t, u) {
		return referent{}, false
	}
	first := r.land == nil
	r.land, r.outdoors = cmp.Or(r.land, &land{}), true
	r.land.spans = append(r.land.spans, n.Span)
	if t.feature == nil {
		if steep, _ := places.Range(t.site.Relief); steep >= hilly && u.kind == scenegraph.On && isBuilding(u.subject.first().thing) {
			r.leave(cannot("a building on a slope", `say that it is "in" such country`), n.Span)
		}
		r.nameSite(n, t, u.target)
		return referent{place: scenegraph.TargetGround}, true
	}
	if first && t.site != nil && !r.liesWithin(t.feature) && (t.feature.Form != places.Shore || !beside(u.kind)) {
		r.land.implied = t.name
	}
	return r.introduceFeature(n, t), true
}

// hilly is the relief, in metres, from which a site is named for its slopes. Buildings stand only on level land.
const hilly = 5

// add makes the scene one more site: round those that it is, or else in their midst.
func (l *land) add(kind *places.Site, name string, wider bool) {
	if at := 0; !slices.Contains(l.kinds, kind) {
		if wider {
			at = len(l.kinds)
		}
		l.kinds, l.names = slices.Insert(l.kinds, at, kind), slices.Insert(l.names, at, name)
	}
}

// nameSite adds the site that n names to those that the scene is.
func (r *reader) nameSite(n *syntax.Noun, t terrain, wider bool) {
	l := r.land
	if !n.Definite() || !slices.ContainsFunc(l.names, func(known string) bool { return lastWord(known) == t.name }) {
		l.add(t.site, t.name, wider)
	}
	r.describeLand(n, t)
	r.land.measure(n.Measures)
	if n.Count > 1 {
		r.leave(cannot("more than one such place", "describe one at a time"), n.Span)
	}
}

// describeLand takes the qualities of the whole site from the words of n.
func (r *reader) describeLand(n *syntax.Noun, t terrain) {
	for _, text := range r.qualities(n, t, ref{}) {
		r.styleLand(text, n)
	}
}

// styleLand reads a word of n as one about the whole site, which may name the one that it is in: a forest campsite.
func (r *reader) styleLand(text string, n *syntax.Noun) {
	switch kind, l := exactly(text, findLand), r.land; {
	case kind != nil:
		l.add(kind, text, true)
	case text == "green": // It speaks of what grows there.
		r.leave(mood, r.spanOf(text, n.Span))
	case lexicon.Lookup(text).Is(lexicon.Color) && len(l.kinds) > 0 && !isStyle(text): // a white beach
		l.GroundColor = n.Color
	case !r.retype(&syntax.Noun{Words: []string{text}}):
		l.Style = r.styled(l.Style, text, n)
	}
}

func (l *land) measure(measures []syntax.Measure) {
	size := scenegraph.Room{Width: l.Width, Depth: l.Depth, Area: l.Area}
	resize(&size, measures)
	l.Width, l.Depth, l.Area = size.Width, size.Depth, size.Area
}

// qualities reads the words of n that are not the name of its terrain, and returns those that only describe it.
// What they bring in goes with a feature, or else is anywhere on the site.
func (r *reader) qualities(n *syntax.Noun, t terrain, feature ref) (rest []string) {
	const fieldful = 12
	grow := func(content *syntax.Noun) {
		for _, s := range r.introduce(content).things {
			if feature.thing != nil {
				r.state(fact{subject: s, kind: belonging(feature.thing, s.thing), target: feature})
			}
		}
	}
	for _, text := range modifiers(n, t.name) {
		word, lining := lexicon.Lookup(text), the(strings.TrimSuffix(text, "-lined"))
		switch {
		case text == "outdoor", word.Is(lexicon.Shade) && n.Color != "":
		case word.Is(lexicon.Emptiness) && t.feature == nil && t.site != nil && slices.ContainsFunc(t.site.Features, func(e places.FeatureEntry) bool { return places.FeatureOf(e.Name).Form == places.Shore }):
			r.land.Bare = true // A shore is one with nothing on it.
		case word.Is(lexicon.Emptiness): // An empty playground still has its swings.
			holds := cmp.Or(t.feature, &places.Feature{}).Holds
			r.land.Without = slices.Compact(slices.Sorted(slices.Values(slices.Concat(r.land.Without, holds, []string{"person"}))))
		case word.Is(lexicon.Enclosed):
			r.enclose(feature, t, word.Value(lexicon.Enclosed), n.Span)
		case exactly(text+" landscape", findLand) != nil && word.Is(lexicon.Visible): // a hilly meadow
			r.land.add(exactly(text+" landscape", findLand), text+" landscape", true)
		case word.Is(lexicon.Unmade) && !word.Is(lexicon.Adverb, lexicon.Adjective): // Those are audited as tokens.
			r.leave(unmade[word.Value(lexicon.Unmade)], n.Span)
		case word.Is(lexicon.Gloomy) && n.Color == "":
			r.directions.Light.Light.Setup = cmp.Or(r.directions.Light.Light.Setup, "dim")
		case lining.Is(lexicon.Plant, lexicon.Being) && !lining.Is(lexicon.Color, lexicon.Person) || lining.Head.Concept() != nil && feature.thing != nil && feature.feature.Rows: // a cactus garden
			lining.Determiner, lining.Plural, lining.Span = "", true, n.Span
			grow(lining)
		case groundIn(word) != "" && groundIn(word) != scenegraph.GroundSnow && feature.thing != nil && !feature.afloat():
			feature.ground = groundIn(word)
		case groundIn(word) == scenegraph.GroundSnow || groundIn(word) != "" && feature.thing == nil && word.Is(lexicon.Floor):
			r.ground = groundIn(word)
			if feature.thing != nil && feature.afloat() { // a frozen pond
				feature.ground = r.ground
			}
		default:
			rest = append(rest, text)
		}
	}
	switch {
	case t.crop == nil:
	case t.crop.Head.Text == "":
		r.leave(unread, t.crop.Span)
	case tangible(t.crop) || t.crop.Head.Concept() != nil:
		crop := *t.crop
		crop.Plural = crop.Plural || crop.Count == 0 && crop.Determiner == ""
		if feature.thing != nil && feature.feature.Rows && crop.Plural && crop.Count == 0 && !crop.Is(lexicon.Plant) { // a field of solar panels
			crop.Count, crop.Vague = fieldful, true
		}
		grow(&crop)
	case groundIn(t.crop.Head) != "" && feature.thing != nil: // a field of grass
		feature.ground = groundIn(t.crop.Head)
	default:
		r.refer(t.crop, use{target: true})
	}
	return rest
}

// groundIn returns the ground that a word makes of what it describes, if it makes one outdoors.
func groundIn(word lexicon.Word) scenegraph.Ground {
	if own := scenegraph.Ground(word.Text); slices.Contains(scenegraph.Grounds(), own) && own != scenegraph.GroundPlain && own != scenegraph.GroundWater {
		return own
	}
	if word.Is(lexicon.Setting) && scenegraph.Ground(word.Value(lexicon.Setting)) == scenegraph.GroundSnow {
		return scenegraph.GroundSnow
	}
	if ground := scenegraph.Ground(word.Value(lexicon.Floor)); ground != scenegraph.GroundPlain && word.Concept() == nil {
		return ground
	}
	return ""
}

// enclose puts a fence or the like round a feature, unless it comes with one.
func (r *reader) enclose(feature ref, t terrain, name string, span diagnostic.Span) {
	has := func(entries []places.Entry) bool {
		return slices.ContainsFunc(entries, func(e places.Entry) bool {
			return slices.ContainsFunc(places.Words(e.Name), func(own string) bool { return lastWord(own) == lastWord(name) })
		})
	}
	switch {
	case feature.thing != nil && !has(t.feature.Has):
		r.state(fact{subject: r.introduce(the(name)).things[0], kind: scenegraph.Around, target: feature, span: span})
	case feature.thing == nil && (t.site == nil || !has(t.site.Has) && !has(t.site.Surroundings())):
		r.leave(unenclosed, span)
	}
}

// concludeLand settles whether the scene has a site outdoors.
func (w *world) concludeLand() {
	switch l := w.land; {
	case l == nil:
	case w.housed():
		for _, span := range l.spans {
			w.leave(bothSidesOfADoor, span)
		}
		w.leaveLand()
	case len(l.kinds) == 0 && w.merelyGround():
		ground := w.things[slices.IndexFunc(w.things, (*thing).lies)]
		w.ground = cmp.Or(w.ground, ground.ground, scenegraph.Ground(ground.head.Value(lexicon.Setting)), ground.feature.Ground)
		w.leaveLand()
	default:
		if w.room != nil { // Only a corner or a ceiling had called for one.
			l.Bare, w.room, w.floor = l.Bare || w.room.Bare, nil, floor{}
		}
		if l.Type = strings.Join(l.names, " in "); l.Type == "" {
			l.Type = l.implied
		}
		w.placeByFeatures()
	}
}

func (w *world) leaveLand() {
	for _, t := range slices.Clone(w.things) {
		if t.lies() {
			w.withdraw(t)
		}
	}
	w.land = nil
}

// merelyGround reports whether the one feature is only what small things lie on: "a coin on the pavement".
func (w *world) merelyGround() bool {
	features := 0
	for _, t := range w.things {
		switch {
		case t.lies() && t.taken && t.Color == "" && t.count == 1 && !t.afloat() && len(t.feature.Has) == 0:
			features++
		case !t.small() || t.is(lexicon.Being):
			return false
		}
	}
	elsewhere := func(f fact) bool { return f.subject.lies() || f.target.lies() && f.kind != scenegraph.On }
	return features == 1 && len(w.things) > 1 && !slices.ContainsFunc(w.facts, elsewhere)
}
