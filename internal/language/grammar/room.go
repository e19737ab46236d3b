package grammar

import (
	"cmp"
	"slices"
	"strings"

	"setpiece/internal/base/list"
	places "setpiece/internal/knowledge/place"
	"setpiece/internal/language/lexicon"
	"setpiece/internal/language/syntax"
	"setpiece/internal/mesh/paint"
	"setpiece/scenegraph"
)

// anyRoom is the type of a room that has no name.
const anyRoom = "room"

// enter makes the scene a room, of the type, size and style that n gives, if any.
func (w *world) enter(n *syntax.Noun) {
	if w.room == nil {
		w.room = &scenegraph.Room{}
		w.current()
	}
	if n == nil {
		return
	}
	if w.heard[n] = true; n.Of.Is(lexicon.Room, lexicon.Building) && !n.Is(lexicon.Room) { // the interior of a church
		w.enter(n.Of)
	}
	if n.Of != nil && n.Of.Name != "" && w.whole == nil && w.room.Type == "" { // the interior of a bus
		if inside := the(n.Of.Name + " interior"); placeName(inside) != "" {
			w.room.Type, w.heard[n.Of] = placeName(inside), true
		}
	}
	if w.whole == nil && (w.room.Type == "" || w.room.Type == anyRoom) {
		w.room.Type = roomType(n)
	}
	w.measureRoom(n.Measures)
	if others := *n; !n.Is(lexicon.Setting, lexicon.Abstract) { // A night club asks for no night, and a hospital is one ward.
		known := strings.Fields(placeName(n))
		others.Words = list.Keep(n.Words, func(text string) bool { return !slices.Contains(known, text) })
		w.askedFor(&others)
	}
	w.describeRoom(n)
	for owner := n.Owner; owner != nil; owner = owner.Owner { // Only some of what describes an owner is the room's: "a tidy child's room".
		described := *owner
		described.Words = list.Keep(owner.Words, func(text string) bool {
			return isStyle(text) || text == owner.Head.Lemma || lexicon.Lookup(text).Is(lexicon.Color, lexicon.Emptiness, lexicon.Gloomy, lexicon.Outline)
		})
		w.describeRoom(&described)
	}
}

// roomType returns the whole name of a room, without its qualities: "chemistry lab", "toddler's playroom".
func roomType(n *syntax.Noun) string {
	name := n.Name
	if !n.Is(lexicon.Room, lexicon.Building, lexicon.Setting) && (n.Head.Text != "interior" || len(n.Words) < 2 || name == n.Head.Lemma) {
		name = anyRoom
	}
	if n.Head.Value(lexicon.Unmade) == "aisle" && n.Name != n.Head.Lemma { // a warehouse aisle
		return n.Name
	}
	known := placeName(n)
	for _, text := range slices.Backward(n.Words) { // basement storage, the kitchen interior
		if word := lexicon.Lookup(text); !n.Is(lexicon.Room) && word.Is(lexicon.Room, lexicon.Building) && word.Lemma != anyRoom && text != n.Head.Lemma && known == "" {
			return word.Lemma
		}
	}
	if len(known) > len(name) || name == anyRoom && known != "" {
		name = known
	}
	if owner := n.Owner; owner != nil && owner.Head.Text != "" && (owner.Determiner != "" || owner.Head.Known()) && !owner.Is(lexicon.Room, lexicon.Building) && n.Is(lexicon.Room) {
		if whole := strings.Join(owner.Words[max(0, len(owner.Words)-2):], " ") + "'s " + name; exactly(whole, places.Find) != nil { // a teenage girl's room
			return whole
		}
		return owner.Head.Lemma + "'s " + name
	}
	return name
}

// describeRoom takes the qualities of the room from the words of n that are not of its name.
func (w *world) describeRoom(n *syntax.Noun) {
	names := []string{placeName(n)}
	if _, space := ending(n, places.FindSpace); space == w.room.Type {
		names = append(names, space)
	}
	kind, _ := places.Find(n.Name)
	if kind == nil || kind.Generic { // Furnishing says if it does not know a cheese shop.
		names = append(names, n.Name)
	}
	for _, text := range modifiers(n, names...) {
		switch word := lexicon.Lookup(text); {
		case text == "indoor", word.Is(lexicon.Unmade) && !word.Is(lexicon.Setting), word.Is(lexicon.Shade) && n.Color+n.Material != "":
		case kind != nil && word.Concept() != nil && !word.Is(lexicon.Adjective) && kind.Holds(word.Concept()): // a car repair shop
		case word.Is(lexicon.Emptiness):
			w.room.Bare = true
		case seatsIn([]string{text}) > 0:
			w.room.Seats = seatsIn([]string{text})
		case word.Is(lexicon.Lacking):
			w.lacking = append(w.lacking, word.Value(lexicon.Lacking))
		case strings.HasSuffix(text, "-free") && the(strings.TrimSuffix(text, "-free")).Head.Concept() != nil:
			w.lacking = append(w.lacking, the(strings.TrimSuffix(text, "-free")).Name)
		case word.Is(lexicon.Gloomy):
			w.directions.Light.Light.Setup = cmp.Or(w.directions.Light.Light.Setup, "dim")
		case word.Value(lexicon.Outline) != "":
			w.current().shape, w.current().span = scenegraph.Shape(word.Value(lexicon.Outline)), n.Span
		case word.Is(lexicon.Outline):
			w.leave(unshaped, n.Span)
		case word.Is(lexicon.Storeyed):
			w.leave(storeyed, n.Span)
		case n.Color != "" && (word.Is(lexicon.Color) || strings.Contains(text, lastWord(n.Color))):
			w.paintRoom(n)
		case (word.Is(lexicon.Material, lexicon.Floor) || word.Form == lexicon.Past) && paint.IsMaterial(text):
			w.room.WallMaterial = cmp.Or(w.room.WallMaterial, text)
		case groundIn(word) != "" && word.Is(lexicon.Floor) && w.pave(&syntax.Noun{Words: []string{text}}):
		default:
			w.room.Style = w.styled(w.room.Style, text, n)
		}
	}
}

// celebrate furnishes the room for each occasion that n names: "christmas dinner" is two.
func (w *world) celebrate(n *syntax.Noun) {
	for _, text := range list.Keep(n.Words, func(text string) bool { return lexicon.Lookup(text).Is(lexicon.Occasion) }) {
		w.room.Style = w.styled(w.room.Style, text, n)
	}
}

// paintRoom gives the walls the colour of "a pink bedroom", and the floor any second one.
func (w *world) paintRoom(n *syntax.Noun) {
	w.room.WallColor = n.Color
	if colors := n.Colors(); len(colors) == 2 {
		if colors[0] == "white" && colors[1] != "black" || colors[0] == "black" { // Walls bear a colour better than a floor does, but not black.
			slices.Reverse(colors)
		}
		w.room.WallColor, w.room.FloorColor = colors[0], colors[1]
	} else if colors != nil {
		w.leave(motley, n.Span)
	}
}

// anotherRoom reports whether n brings in a room beside the one that there is, and does not just name that again.
func (r *reader) anotherRoom(n *syntax.Noun, u use) bool {
	if n.Count > 1 || n.Plural && !r.housed() && n.Head.Text != "quarters" && r.roomsFollow() {
		return true
	}
	if r.room == nil || r.room.Type == "" || r.room.Type == anyRoom || n.Definite() && !plainAnd(r.before()) || u.kind == scenegraph.In || n.Name == anyRoom {
		return false
	}
	renamed := r.before().Kind == syntax.Verbal && (r.before().Word.Manner() || r.before().Means() == lexicon.MeansPurpose) && !beside(u.kind) || r.before().Kind == syntax.Nothing && n.Determiner == ""
	return !renamed && lastWord(n.Name) != lastWord(r.room.Type) && !lexicon.Lookup(lastWord(n.Name)).Is(lexicon.Zone, lexicon.Place) || n.Name != r.room.Type && lastWord(n.Name) == anyRoom && !renamed
}

// zone returns why "a reading corner" is left out: it is only a mood if the text goes on to say what it has.
// One that is known is a style, and no reason.
func (r *reader) zone(n *syntax.Noun) reason {
	next := r.sentence.At(r.at)
	if r.room == nil || next.Means() == lexicon.MeansHave || next.Kind == syntax.Verbal || next.Kind == syntax.Joiner {
		return mood
	}
	for _, name := range []string{n.Name, strings.Join(n.Words, " ")} {
		if isStyle(name) {
			r.room.Style = r.styled(r.room.Style, name, n)
			return reason{}
		}
	}
	return unzoned
}

// measureRoom gives the room its sizes, and reports whether there is one. Outdoors they are the site's.
func (w *world) measureRoom(measures []syntax.Measure) bool {
	switch {
	case w.land != nil && !w.housed():
		w.land.measure(measures)
	case w.room != nil:
		resize(w.room, measures)
	}
	return w.room != nil || w.land != nil
}

func resize(room *scenegraph.Room, measures []syntax.Measure) {
	for _, m := range measures {
		size := sizeOf(m)
		if size.Width == 0 && size.Extent > 0 { // A room's length is its longer side, which runs along x unless a width is given.
			size.Depth = size.Extent
		}
		room.Width, room.Depth, room.Height = cmp.Or(size.Width, room.Width), cmp.Or(size.Depth, room.Depth), cmp.Or(size.Height, room.Height)
		room.Area = cmp.Or(m.Area, room.Area)
	}
}

// sizesRoom reports whether a measurement that follows t is the room's: by its words, or as it is
// set off from t and far too large for it.
func (r *reader) sizesRoom(measures []syntax.Measure, t ref) bool {
	const narrowestRoom, largestThing = 2, 1.3 // metres; times the usual size
	if len(measures) == 0 || r.room == nil && (r.land == nil || t.lies()) && !measures[0].OfRoom {
		return false
	}
	m := measures[0]
	if m.OfRoom || m.Area > 0 && !t.is(lexicon.Covering) {
		return true
	}
	if c := t.concept(); r.pronominal && r.room != nil && c != nil && len(m.Metres) == 1 && m.Axis != "height" { // It is 5 m long.
		return m.Metres[0] > max(narrowestRoom, largestThing*largestThing*max(c.Size.X, c.Size.Y)) || r.room.Depth+r.room.Width > 0 && r.room.Depth*r.room.Width == 0
	}
	setOff := r.before().Kind == syntax.Separator || r.pronominal || r.room != nil && r.room.Width == 0 && r.before().Kind != syntax.Verbal
	if !setOff || len(m.Metres) < 2 || min(m.Metres[0], m.Metres[1]) < narrowestRoom || m.Grid() && t.thing != nil && t.count == int(m.Metres[0]*m.Metres[1]) {
		return false
	}
	if t.thing == nil || t.head.Concept() == nil {
		return true
	}
	usual := t.head.Concept().Size
	return min(m.Metres[0], m.Metres[1]) > largestThing*min(usual.X, usual.Y) && max(m.Metres[0], m.Metres[1]) > largestThing*max(usual.X, usual.Y)
}
