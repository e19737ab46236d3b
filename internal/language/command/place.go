package command

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/golang/geo/r3"

	"setpiece/diagnostic"
	"setpiece/internal/base/fault"
	"setpiece/internal/knowledge/concept"
	"setpiece/operation"
	"setpiece/scenegraph"
)

// manners gives, for the verbs that say how a thing is to be somewhere, the word that a description would use.
var manners = map[string]string{"lean": "leaning", "hang": "hanging"}

// put reads where or how things are to be, after a verb of placing.
func (r *reader) put(verb string, things referent, w words) (operation.List, error) {
	w = w.after("should")
	posture := w.after("back").is("upright", "lying", "upside-down")
	switch {
	case verb == "drop" && len(w) == 0, w.is("gone") != "" && w.has("room", "scene", "here"):
		return r.remove(things, nil)
	case verb == "stand" && len(w) == 0:
		posture = string(scenegraph.Upright)
	case verb == "lay" && len(w) == 0:
		posture = string(scenegraph.Lying)
	case verb == "put" && len(w) == 1 && (w[0] == "up" || w[0] == "down"):
		posture = ""
	case verb == "spread" && len(w.after("neatly")) == 0:
		w = append(w.after("up").only("a", "bit", "little"), "apart")
	case verb == "gather" && len(w) == 0:
		w = words{"together"}
	case len(things.source) > 0 && len(w) == 0:
		return r.takeOff(things, nil)
	case verb == "hang" && len(w) == 0:
		w = words{"on", "the", "wall"}
	}
	if len(w) > 1 && w.is("around") != "" { // Park the car the other way round.
		return r.turn(things, w)
	}
	if rest := w; rest.drop("up", "down") && rest.drop("to") && !things.all[0].Fixed && rest.measure() != nil { // Bring it down to a metre.
		return r.attribute("make", "height", things, w[1:])
	}
	if posture != "" {
		return one(operation.Tip{Things: things.ids(), Posture: scenegraph.Posture(posture)})
	}
	if ops, err := r.arrange(verb, things, w); ops != nil || err != nil {
		return ops, err
	}
	if rest := w.after("filler"); verb == "centre" && len(w) == 0 || len(w) > 0 && w.startsWithAny("in", "to", "at", "into") && w[1:].after("filler").is("middle") != "" || rest.is("middle") != "" {
		return centre(things), nil
	}
	if ops, err := r.anywhere(things, w); ops != nil || err != nil {
		return ops, err
	}
	if rest := w; rest.drop("in") && len(rest.after("bit", "more")) == 0 { // Push the chairs in.
		w = words{"much", "closer"}
	}
	return r.try(
		func() (operation.List, error) { return r.cross(things, w) },
		func() (operation.List, error) { return r.move(things, w) },
		func() (operation.List, error) {
			if w.peek("facing", "averted") == "" || w.startsWithAny("at", "away") {
				return nil, nil
			}
			return r.face(things, w)
		},
		func() (operation.List, error) { return r.place(verb, things, w) },
	)
}

// anywhere reads a place that is left open: "somewhere else", "out of the way", "out of the corner".
func (r *reader) anywhere(things referent, w words) (operation.List, error) {
	guess := func(where string) {
		r.note(diagnostic.New(diagnostic.Assumed, "%.60q was taken to mean %s", w, where).Try("name a place, if another is meant"))
	}
	switch open := w.is("elsewhere", "aside"); {
	case open == "aside" && r.scene.Indoors() && things.all[0].On == "" && !things.all[0].Fixed:
		guess("against a wall")
		return r.place("put", things, words{"against", "the", "wall"})
	case len(w) > 2 && w[len(w)-1] == corner && w[len(w)-2:].startsWithAny("other", "another", "opposite", "different") && r.scene.Indoors():
		return one(operation.Cross{Things: things.ids(), Target: operation.IDs(scenegraph.TargetRoom)})
	case open != "":
		guess("on the other side")
		return one(operation.Cross{Things: things.ids()})
	}
	return nil, nil
}

// centre puts things in the middle of what they stand on.
func centre(things referent) operation.List {
	relations := []operation.Relation{{Subject: things.ids(), Type: scenegraph.CenterAligned, Target: operation.IDs(cmp.Or(things.all[0].On, scenegraph.TargetRoom))}}
	if below := things.all[0].On; below != "" {
		relations = append(relations, operation.Relation{Subject: things.ids(), Type: scenegraph.On, Target: operation.IDs(below)})
	}
	return operation.List{operation.Relate{Relations: relations}}
}

// arrange reads "stack the plates" and "put the cups in a row on the shelf", if the words are such.
func (r *reader) arrange(verb string, things referent, w words) (operation.List, error) {
	how := ""
	if slices.Contains([]string{"stack", "row", "pile", "scattered"}, verb) {
		how = verb
	} else if verb == "spread" && w.placeAt() < len(w) && w.peek("apart") == "" {
		how = string(scenegraph.Scattered)
	}
	for _, shape := range []string{"row-shape", "stack-shape", "pile-shape", "grid-shape"} {
		if before, after, found := w.cut(shape); found {
			how, w = strings.TrimSuffix(shape, "-shape"), join(before, after)
		}
	}
	if w = w.after("neatly"); how == "" || len(things.all) == 1 && len(w) > 0 { // Stack the cup on the plate.
		return nil, nil
	}
	op := operation.Arrange{Things: things.ids(), Arrangement: scenegraph.Arrangement(how)}
	if w.is("around") != "" || len(w) == 0 {
		return one(op)
	}
	if rest := w; rest.drop("across", "over", "around", "about") && how == string(scenegraph.Scattered) {
		w = join(words{"on"}, rest)
	}
	placed, err := r.place("put", things, w)
	if err != nil {
		return nil, err
	}
	op.Relations = placed[0].(operation.Relate).Relations
	return one(op)
}

// place reads where things are to be, such as "on the table".
func (r *reader) place(verb string, things referent, w words) (operation.List, error) {
	if things.is(scenegraph.TargetRoom, scenegraph.TargetCeiling) {
		return nil, fault.Inputf("of the room itself, only its size, its floor and the colour of its walls can be edited; name a thing in it")
	}
	for len(w) > 1 && w.startsWithAny("back", "over", "up", "down", "right", "out", "away", "just", "somewhere", "directly") && w[1:].placeAt() == 0 && w[1] != "of" && w[1] != "from" {
		w = w[1:]
	}
	w = draped(things.all[0], w)
	if i := slices.Index(w, "wall"); i > 1 && things.all[0].Fixed && verb == "put" {
		verb = "hang"
	}
	if i := slices.Index(w, "wall"); i > 0 && w[i-1:].startsWithAny("other", "another", "different", "opposite") && i+1 == len(w) {
		relation := operation.Relation{Subject: things.ids(), Type: scenegraph.Against, Target: operation.IDs(scenegraph.TargetWall), Part: "opposite"}
		if verb == "hang" {
			relation.Type = scenegraph.MountedOn
		}
		return one(operation.Relate{Relations: []operation.Relation{relation}})
	}
	if of := slices.Index(w, "of"); of > 2 && w.startsWithAny("to", "on", "at") && w[of-1:].startsWithAny("edge", "end", "side", corner) && r.bears(things.all[0], w[of+1:]) {
		const allTheWay = 100 // steps, which stop at the edge
		// What is moved to the left end of its table stays on that.
		part, way := w[1:of].without("the"), r3.Vector{}
		for i := range part {
			way = way.Add(directions[part[i:].peek("left", "right", "front", "back")])
		}
		if below, _ := r.scene.Select(operation.Selector{ID: things.all[0].On}); way == (r3.Vector{}) && part.has("end") && len(below) == 1 {
			way = endOf(below[0], things.all[0], part.has("other", "far", "opposite"))
		}
		if way != (r3.Vector{}) {
			return one(operation.Move{Things: things.ids(), Steps: array(snapped(way).Mul(allTheWay))})
		}
		return one(operation.Relate{Relations: []operation.Relation{{Subject: things.ids(), Type: scenegraph.On, Target: operation.IDs(things.all[0].On), Part: part.String()}}})
	}
	inner := *r
	inner.moving = things.all
	defer func() { r.notes, r.nextPlace = inner.notes, inner.nextPlace }()
	p := inner.newPassage(w)
	if p.moved = things.all; w.startsWithAny("to") && len(w) > 1 {
		w = join(inner.destination(things.all[0], w[1:]), w[1:])
	}
	if err := p.mark(things, false); err != nil {
		return nil, err
	}
	p.text = append(append(p.text, "is"), strings.Fields(manners[verb])...)
	objects, relations, err := p.read(w)
	switch {
	case err != nil:
		return nil, err
	case len(objects) > 0:
		return nil, fault.Inputf("the scene has no %s; add one first", objects[0].Name)
	case len(relations) == 0:
		return nil, fault.Inputf(`it does not say where; add a place, as in "on the table" or "20 cm to the left"`)
	}
	if verb == "centre" {
		relations = centred(relations)
	}
	ops := operation.List{operation.Relate{Relations: relations}}
	if verb == "lay" && concept.For(things.all[0].Name).Has(concept.Upright) {
		ops = append(ops, operation.Tip{Things: things.ids(), Posture: scenegraph.Lying})
	}
	return ops, nil
}

// snapped rounds away what a slight turn adds to a direction, which a long move would make much of.
func snapped(way r3.Vector) r3.Vector { return r3.Vector{X: math.Round(way.X), Y: math.Round(way.Y)} }

// endOf returns the way along a surface to the end that a thing on it is nearer to, or to the other.
func endOf(surface, thing Thing, other bool) r3.Vector {
	way := surface.Front
	if surface.Size.X >= surface.Size.Y {
		way = way.Cross(r3.Vector{Z: 1})
	}
	if thing.At.Sub(surface.At).Dot(way) < 0 != other {
		return way.Mul(-1)
	}
	return way
}

// centred returns relations with one more, which puts the subject of the first at the middle of its target.
func centred(relations []operation.Relation) []operation.Relation {
	if len(relations) == 0 || len(relations[0].Target) != 1 || slices.Contains([]scenegraph.RelationType{scenegraph.CenterAligned, scenegraph.Between}, relations[0].Type) {
		return relations
	}
	target := relations[0].Target
	if target[0].ID == scenegraph.TargetWall || target[0].ID == scenegraph.TargetGround || target[0].ID == scenegraph.TargetCeiling {
		target = operation.IDs(scenegraph.TargetRoom)
	}
	return append(relations, operation.Relation{Subject: relations[0].Subject, Type: scenegraph.CenterAligned, Target: target})
}

// draped returns a place with "on" for "over", if the thing is flat and does not hang, as a blanket is.
func draped(thing Thing, w words) words {
	const flat = 0.4 // the greatest height of such a thing, as a share of its length
	c, at := concept.For(thing.Name), slices.Index(w, "over")
	if at < 0 || thing.Fixed || c.Height > 0 || c.Has(concept.Mounted|concept.Ceiling|concept.Luminous|concept.Shelving|concept.Being) || thing.Size.Z >= flat*thing.along("length") {
		return w
	}
	return join(w[:at], words{"on"}, w[at+1:])
}

// destination returns the preposition that "to" stands for, when a thing is taken to what w names.
func (r *reader) destination(thing Thing, w words) words {
	if found := r.references(w, 0); len(found) > 0 && !w[len(w)-found[0].left:].startsWithAny("of", "'s") {
		if all, _ := r.kindOf(found[0]); len(all) > 0 && all[0].ID != scenegraph.TargetCeiling {
			return suits(thing, all[0])
		}
	}
	switch {
	case w.has("floor", "ground", "shelf", "top", "ceiling"), w.has("wall") && (thing.Fixed || concept.For(thing.Name).Has(concept.Mounted|concept.Opening)):
		return words{"on"}
	case w.has("wall"):
		return words{"against"}
	case w.has(corner, "middle", "centre", "center"):
		return words{"in"}
	case w.has("foot", "end", "head", "edge"):
		return words{"at"}
	}
	return words{"to"}
}

// bears reports whether words name what a thing stands on.
func (r *reader) bears(thing Thing, w words) bool {
	found := r.references(w, 0)
	return len(found) > 0 && found[0].left == 0 && slices.Contains(idsOf(found[0].all), thing.On)
}

// kindOf returns the things of a referent or, if it could be several, all of those.
func (r *reader) kindOf(f referent) ([]Thing, error) {
	if f.err != nil && f.noun != nil {
		return r.scene.Select(operation.Selector{Name: f.noun.Name, All: true})
	}
	return f.all, f.err
}

// suits returns where a thing goes that is brought to another: on it, in it or beside it.
func suits(thing, target Thing) words {
	const mostShare = 0.7 // of the target's extent, for what goes on it
	a, b := concept.For(thing.Name), concept.For(target.Name)
	fits := thing.along("extent") < mostShare*target.along("extent") && !a.Has(concept.Floor|concept.Furniture)
	switch {
	case target.ID == scenegraph.TargetRoom, target.Space:
		return words{"in"}
	case target.Feature:
		return onto(thing, target)
	case a.Has(concept.Wearable) && b.Has(concept.Being), a.Has(concept.Drapery) && b.Has(concept.Glazed):
		return words{"on"}
	case b.Has(concept.Container) && !b.Has(concept.Surface|concept.Shelving|concept.Closed) && (fits || a.Has(concept.Stemmed) || !a.Has(concept.Floor|concept.Furniture)):
		return words{"in"}
	case fits && (b.Has(concept.Surface|concept.Shelving|concept.SatOn|concept.Berth|concept.Covering) || b.Serves("surface", "seat", "bed")):
		return words{"on"}
	case a.Has(concept.DrawnUp) && b.Has(concept.SatAt|concept.SatRound|concept.WorkedAt):
		return words{"at"}
	}
	return words{"next", "to"}
}

// unique reports whether a room has one of a thing as a rule, so that to want a green one is to want it green.
func unique(t Thing) bool { return concept.For(t.Name).Has(concept.Furniture | concept.Covering) }
