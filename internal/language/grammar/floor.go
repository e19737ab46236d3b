package grammar

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"setpiece/diagnostic"
	places "setpiece/internal/knowledge/place"
	"setpiece/internal/language/lexicon"
	"setpiece/internal/language/syntax"
	"setpiece/scenegraph"
)

// A floor is the rooms that the text has named. One rectangle alone is a room, and no site.
type floor struct {
	whole  *space       // what is said of all of it; nil while there is one room
	kind   *places.Site // of the whole, if that is known
	spaces []*space
	named  *space   // the last
	topic  []*space // those that the text is describing; the world's room is the first of them
}

// A space is one room, or the whole floor.
type space struct {
	*scenegraph.Room  // shared by those that were named together, until one is spoken of alone
	ground            scenegraph.Ground
	shape             scenegraph.Shape
	off, open, beside *space
	span              diagnostic.Span
	id                string
	counted           bool // by the name of the floor
}

// housed reports whether the text has named a room or a floor.
func (w *world) housed() bool { return w.whole != nil || w.room != nil && w.room.Type != "" }

// current returns the space that the text is describing.
func (w *world) current() *space {
	if len(w.topic) == 0 {
		w.enter(nil)
		w.topic = []*space{{Room: w.room}}
		w.spaces = slices.Clone(w.topic)
	}
	return w.topic[0]
}

// turnTo makes some spaces those that the text describes, apart from any others that they were named with.
func (w *world) turnTo(spaces ...*space) {
	w.current()
	for _, s := range w.topic {
		s.ground = w.ground
	}
	room := spaces[0].Room
	if slices.ContainsFunc(w.spaces, func(s *space) bool { return s.Room == room && !slices.Contains(spaces, s) }) {
		own := *room
		own.Style = slices.Clone(own.Style)
		for _, s := range spaces {
			if s.Room == room {
				s.Room = &own
			}
		}
	}
	w.topic, w.room, w.ground = spaces, spaces[0].Room, spaces[0].ground
}

// widen makes a floor of the scene. A room that was named first is a space of it, or the whole if that is a building.
func (w *world) widen() {
	if w.whole != nil {
		return
	}
	first := w.current()
	if kind := lexicon.Lookup(first.Type); first.Type == "" || kind.Is(lexicon.Building, lexicon.Dwelling) && !kind.Is(lexicon.Nook) {
		w.whole, w.spaces = first, nil
		return
	}
	w.whole = &space{Room: &scenegraph.Room{}}
}

// findFloor is [places.FindSite] for the floors.
func findFloor(name string) (*places.Site, []string) {
	if kind, rest := places.FindSite(name); kind != nil && len(kind.Spaces) > 0 {
		return kind, rest
	}
	return nil, nil
}

// dwelling returns the noun that names a whole floor in n, which may be "a house interior" or "the floor plan of a
// house", or nil. A building is one only if the text goes inside it.
func (r *reader) dwelling(n *syntax.Noun, u use) *syntax.Noun {
	inside := n.Is(lexicon.Inside)
	if last := len(n.Words) - 1; inside && n.Of != nil {
		n = n.Of
	} else if inside && last > 0 && lexicon.Lookup(n.Words[last-1]).Is(lexicon.Dwelling, lexicon.Building, lexicon.Room) {
		own := *n
		own.Words, own.Head = n.Words[:last], lexicon.Lookup(n.Words[last-1])
		own.Name, n = own.Head.Lemma, &own
	}
	kind, name := ending(n, findFloor)
	counted := slices.ContainsFunc(n.Words, func(text string) bool { count, _ := syntax.RoomCount(text); return count > 0 })
	switch {
	case n.Toy || n.Plural && !counted || r.whole == nil && r.housed() || r.outdoors && (len(r.things) > 0 || !inside && !counted && !r.roomsFollow()):
		return nil
	case r.whole != nil:
		if kind == nil && !inside && !n.Is(lexicon.Dwelling) && n.Name != r.whole.Type {
			return nil
		}
	case counted, (kind != nil || n.Is(lexicon.Building, lexicon.Dwelling) && !n.Is(lexicon.Nook)) && r.roomsFollow() && !u.target:
	case kind == nil || len(placeName(n)) > len(name) || n.Owner != nil && !n.Is(lexicon.Dwelling, lexicon.Building):
		return nil
	case n.Is(lexicon.Room, lexicon.Inside) && !n.Is(lexicon.Building), inside, n.Head.Concept() == nil && !n.Is(lexicon.Building):
	case !r.entersBuilding(n, u) || placeName(n) != "":
		return nil
	}
	return n
}

// roomsFollow reports whether the text goes on to name a room that is no building of its own, as a garage is.
func (r *reader) roomsFollow() bool {
	return slices.ContainsFunc(r.roomsAt, func(at int) bool { return at >= r.here().End })
}

// roomsIn returns where some sentences name such rooms.
func roomsIn(sentences []syntax.Sentence) (starts []int) {
	for _, p := range slices.Concat(sentences...) {
		if n := p.Noun; n.Is(lexicon.Place) && n.Has("ground") && len(n.Words) > 1 { // a ground floor
			starts = append(starts, n.Span.Start)
		} else if n.Is(lexicon.Room) && !n.Is(lexicon.Dwelling) && outbuilding(n) == nil {
			if kind, _ := ending(n, places.FindSpace); kind != nil || n.Count > 1 || n.Determiner == "a" && strings.HasSuffix(n.Name, " "+anyRoom) {
				starts = append(starts[max(0, len(starts)-1):], n.Span.Start)
			}
		}
	}
	return starts
}

// inside reads a noun that names a floor, or a space of one, and reports whether n does.
func (r *reader) inside(n *syntax.Noun, u use) (referent, bool) {
	if home := r.dwelling(n, u); home != nil {
		r.enterFloor(home)
		return referent{place: scenegraph.TargetRoom}, true
	}
	kind, name := ending(n, places.FindSpace)
	listed := !u.target && r.before().Kind == syntax.Separator && r.sentence.At(r.at-3).Noun.Is(lexicon.Room) // a kitchen and a toilet
	spare := kind != nil && r.whole != nil && !n.Is(lexicon.Place) && (listed || n.Is(lexicon.Nook) && (r.kind != nil || strings.Contains(name, " ")) || n.Head.Concept() == nil && !n.Is(lexicon.Abstract))
	switch {
	case n.Toy || r.outdoors && r.whole == nil || !n.Is(lexicon.Room) && !spare:
		return referent{}, false
	case r.whole == nil && !r.anotherRoom(n, u) && (kind == nil || !r.housed() || n.Definite() || u.target || !r.roomsFollow()):
		return referent{}, false
	case n.Name == anyRoom && n.Definite() && len(n.Words) == 1 && !n.Plural && n.Determiner != "each":
		return referent{place: scenegraph.TargetRoom}, true
	}
	if r.widen(); n.Name == anyRoom && n.Determiner == "each" {
		r.addUsualSpaces(true)
	}
	previous, earlier := r.topic, cmp.Or(r.named, r.current())
	spaces := r.recallSpaces(n)
	if itself := u.target && len(u.subject) == 0 && beside(u.kind) && slices.Equal(spaces, []*space{earlier}) && n.Name != earlier.Type; spaces == nil || itself || r.ownedApiece(n) {
		spaces = r.addSpaces(n)
	}
	r.turnTo(spaces...)
	if n.Name != anyRoom {
		r.enter(n)
	}
	joined := earlier != r.whole && earlier != spaces[0] && len(u.subject) == 0
	r.named = spaces[0]
	switch {
	case joined && strings.HasSuffix(r.words(diagnostic.Span{Start: min(r.before().Span.End, n.Span.Start), End: n.Span.Start}), "off"): // a bathroom off the bedroom
		earlier.off = spaces[0]
		r.turnTo(r.whole)
	case joined && u.target && strings.HasPrefix(r.before().Text, "open"): // a kitchen that opens onto the lounge
		earlier.open = spaces[0]
		r.turnTo(r.whole)
	case joined && u.target && r.before().Kind == syntax.Verbal && r.sentence.At(r.at-1).Means() == lexicon.MeansTo: // a corridor leading to two offices
		for _, s := range spaces {
			s.off = earlier
		}
		r.turnTo(r.whole)
	case joined && u.target && (u.kind == scenegraph.Near || u.kind == scenegraph.Against) && len(spaces) == 1: // a laundry next to the kitchen
		earlier.beside = spaces[0]
		r.turnTo(r.whole)
	case u.target && len(u.subject) == 0 && (beside(u.kind) || u.kind == scenegraph.Across):
		r.leave(unplanned, r.here())
		r.turnTo(previous...)
	case u.target && len(u.subject) == 0 && len(r.subjects) == 0, !u.target && r.describesNext(): // In the kitchen, …
	case u.target || len(r.spaces) > 0 && previous[0] == r.spaces[0] && r.whole.Type == "" && r.tensed:
		r.turnTo(previous...)
	default:
		r.turnTo(r.whole)
	}
	return referent{place: scenegraph.TargetRoom, spaces: spaces}, true
}

// describesNext reports whether what follows a room says what it has or is.
func (r *reader) describesNext() bool {
	for _, p := range r.sentence[r.at:min(len(r.sentence), r.at+mostListed)] {
		switch {
		case p.Text == "all" && len(r.topic) == 1: // a lounge and a bedroom, all painted white
			return false
		case p.Kind == syntax.Verbal, p.Means() == lexicon.MeansHave, p.Means() == lexicon.MeansHold, p.Means() == lexicon.MeansLack, p.Word.Text == "for", p.Word.Text == ":":
			return true
		case p.Means() == string(scenegraph.In) && p.Noun != nil && isBare(p.Noun) && (p.Noun.Color != "" || p.Noun.Is(lexicon.Color)):
			return true
		case p.Kind == syntax.Quality && (p.Bracketed || r.sentence[r.at].Kind != syntax.Separator):
			return true
		case p.Kind == syntax.Separator && p.Word.Text == "", p.Kind == syntax.Nominal && p.Noun.Pronoun != "", p.Means() == "that", p.Kind == syntax.Aside:
		default:
			return false
		}
	}
	return false
}

// enterFloor makes the scene the floor that n names, with the rooms that it counts.
func (r *reader) enterFloor(n *syntax.Noun) {
	r.widen()
	r.turnTo(r.whole)
	kind, name := ending(n, findFloor)
	if r.whole.Type == "" {
		r.whole.Type, r.kind, r.whole.span = cmp.Or(name, n.Name), kind, n.Span
	}
	plain := *n
	plain.Words, plain.Of, plain.Head, plain.Name = nil, nil, lexicon.Word{}, ""
	for _, text := range n.Words {
		count, room := syntax.RoomCount(text)
		if count == 0 {
			if !within([]string{text}, strings.Fields(name)) && text != n.Head.Lemma {
				plain.Words = append(plain.Words, text)
			}
			continue
		}
		if r.kind == nil { // Whatever has bedrooms is a home.
			r.kind, _ = findFloor(anyHome)
			r.whole.Type = anyHome
		}
		if room == anyRoom { // The living room is one of them.
			count, room = max(1, count-1), anyBedroom
		}
		for _, s := range r.newSpaces(room, int(min(max(1, count), scenegraph.MaxSpaces+1)), n.Span) {
			s.counted = true
		}
		if count != math.Trunc(count) { // 2.5 bath
			r.newSpaces("half bath", 1, n.Span)
		}
	}
	r.heard[n] = true
	r.measureRoom(n.Measures)
	r.askedFor(&plain)
	r.describeRoom(&plain)
	if n.Plural {
		r.leave(cannot("more than one home", "describe one at a time"), n.Span)
	}
}

// The floor that a count of rooms makes of any building, and what such rooms are unless it says.
const anyHome, anyBedroom = "home", "bedroom"

func (w *world) newSpaces(roomType string, count int, span diagnostic.Span) (spaces []*space) {
	room := &scenegraph.Room{Type: roomType}
	for range min(count, scenegraph.MaxSpaces+1-len(w.spaces)) {
		spaces = append(spaces, &space{Room: room, span: span})
	}
	if w.spaces = append(w.spaces, spaces...); spaces == nil { // The graph will be refused for so many.
		return w.spaces[len(w.spaces)-1:]
	}
	return spaces
}

// addSpaces brings in the rooms that n names. One that is entered from another is off each that has it.
func (r *reader) addSpaces(n *syntax.Noun) []*space {
	roomType, count := r.homely(spaceType(n)), max(1, n.Count)
	if n.Plural && n.Count == 0 {
		count = 2
	}
	if r.kind != nil && n.Definite() { // The bedroom of a studio flat is its one room.
		if i := slices.IndexFunc(r.kind.Spaces, func(usual string) bool { return places.Serves(usual, roomType) }); i >= 0 && !places.Serves(roomType, r.kind.Spaces[i]) {
			roomType = r.kind.Spaces[i]
		}
	}
	kind, _ := places.SpaceOf(roomType)
	hosts := r.topic
	if !r.ownedApiece(n) && !slices.ContainsFunc(kind.Off, func(other string) bool { return places.Serves(hosts[0].Type, other) }) {
		return r.newSpaces(roomType, count, n.Span)
	}
	if n.Count == 0 {
		count = len(hosts)
	}
	spaces := r.newSpaces(roomType, count, n.Span)
	for i, s := range spaces {
		s.off = hosts[i%len(hosts)]
	}
	return spaces
}

// homely returns the type of a space as a home has it, if the floor is one: its office is a home office.
func (w *world) homely(roomType string) string {
	if w.kind != nil && slices.Contains(w.kind.Spaces, anyBedroom) && exactly(anyHome+" "+roomType, places.FindSpace) != nil {
		return anyHome + " " + roomType
	}
	return roomType
}

// ownedApiece reports whether n is the bathroom of "three bedrooms, each with a bathroom" or "a bedroom with its own bathroom".
func (r *reader) ownedApiece(n *syntax.Noun) bool {
	return r.topic[0] != r.whole && (r.each && len(r.topic) > 1 || n.Owner != nil && n.Owner.Pronoun != "")
}

// spaceType returns the type of the room that n names, with any word that a plan heeds: "open kitchen".
func spaceType(n *syntax.Noun) string {
	own := roomType(n)
	if _, name := ending(n, places.FindSpace); len(name) > len(own) || own == anyRoom && name != "" {
		return name
	}
	return own
}
