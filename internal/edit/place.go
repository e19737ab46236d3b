package edit

import (
	"context"
	"slices"

	"setpiece/internal/base/fault"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/language/lexicon"
	"setpiece/scenegraph"
)

// manners gives, for the verbs of commands that say how a thing is to be somewhere, the word that a
// description would use.
var manners = map[string]string{"lean": "leaning", "hang": "hanging", "centre": "centred"}

// readPlace reads where copies are to be, such as "on the table", and puts them there.
func (e *Editor) readPlace(ctx context.Context, copies []string, verb string, w words) error {
	if w.startsWithAny("upright", "up") && len(w) == 1 {
		return e.restyle(ctx, copies, scenegraph.Object{Posture: scenegraph.Upright}, nil)
	}
	if len(w) == 3 && w.startsWithAny("in", "to", "at") && w[2:].peek("middle") != "" {
		return e.centre(ctx, copies)
	}
	p := e.newPassage(w)
	if p.moves = true; len(w) > 1 && w[0] == "to" {
		w = slices.Concat(e.destination(copies[0], w[1:]), w[1:])
	}
	if err := p.mark(copies, false); err != nil {
		return err
	}
	if p.text = append(p.text, "is"); manners[verb] != "" {
		p.text = append(p.text, manners[verb])
	}
	if err := p.append(w); err != nil {
		return err
	}
	objects, relations, err := p.read()
	switch {
	case err != nil:
		return err
	case len(objects) > 0:
		return fault.Inputf("the scene has no %s; add one first", objects[0].Name)
	case len(relations) == 0:
		return fault.Inputf(`it does not say where; add a place, as in "on the table" or "20 cm to the left"`)
	}
	if r, below := relations[0], e.support(copies[0]); len(relations) == 1 && r.Type == scenegraph.On && r.Target == scenegraph.TargetGround && below != r.Target {
		relations = append(relations, scenegraph.Relation{Type: scenegraph.Near, Target: e.base(below)}) // and not in some far corner
	}
	return e.put(ctx, copies, relations)
}

// destination returns the preposition that "to" stands for, when a copy is moved to what w names.
func (e *Editor) destination(id string, w words) words {
	rest := w
	target, found, err := e.reference(&rest, whichOrWhere)
	thing := found && err == nil && !rest.startsWithAny("of")
	switch {
	case thing && e.goesOn(id, target.copies[0]):
		return words{"on"}
	case thing:
		return words{"next", "to"}
	case w.has("floor", "ground", "shelf", "top", "ceiling"), w.has("wall") && e.Scene.Object(id).Fixed:
		return words{"on"}
	case w.has("wall"):
		return words{"against"}
	case w.has("corner", "middle", "centre", "center"):
		return words{"in"}
	}
	return words{"to"}
}

// goesOn reports whether a thing that is moved to another would go on it, and not beside it.
func (e *Editor) goesOn(id, target string) bool {
	const mostShare = 0.7 // of the target's extent
	a, b := e.Scene.Object(id), e.Scene.Object(target)
	return a.Bounds().Extent() < mostShare*b.Bounds().Extent() && !habitsOf(a).Has(concept.Floor) && habitsOf(b).Serves("surface", "seat", "bed", "rug")
}

// setDown puts copies beside the thing that they were on, in or under.
func (e *Editor) setDown(ctx context.Context, r referent) error {
	return e.put(ctx, r.copies, []scenegraph.Relation{{Type: scenegraph.On, Target: e.support(r.source)}, {Type: scenegraph.Near, Target: r.source}})
}

// support returns the piece of furniture, or other copy, that a copy stands on; or else the ground.
func (e *Editor) support(id string) string {
	for _, below := range e.Scene.Object(id).RestingOn {
		if o := e.Scene.Object(below); o != nil && !habitsOf(o).Has(concept.Covering) {
			return below
		}
	}
	return scenegraph.TargetGround
}

// base returns the copy at the bottom of the pile that a copy is in.
func (e *Editor) base(id string) string {
	for range e.Scene.Objects { // Two things may lean on each other.
		if below := e.support(id); below != scenegraph.TargetGround {
			id = below
		}
	}
	return id
}

// introduces reports whether a thing that is to be put somewhere is a new one: "put a cup on the table".
func (e *Editor) introduces(w words) bool {
	rest := w
	if _, counted := rest.number(); counted {
		return !rest.startsWithAny("of")
	}
	return w.peek("the", "all", "it") == "" && (w.peek("any", "more") != "" || !e.refers(w))
}

func (e *Editor) readAdd(ctx context.Context, verb string, w words) error {
	// "Add a lamp to the desk" puts it there, and "to the room" says nothing.
	if i := slices.Index(w, "to"); i > 0 && !lexicon.Lookup(w[i-1]+" to").Is(lexicon.Preposition) {
		if rest := w[i+1:]; e.refers(rest) && !rest.has("of") {
			w = slices.Concat(w[:i], words{"on"}, rest)
		} else if len(rest) == 2 && rest.has("scene", "room") {
			w = w[:i]
		}
	}
	if i := slices.IndexFunc(w, isPreposition); i > 0 && manners[verb] != "" {
		w = slices.Concat(w[:i], words{manners[verb]}, w[i:])
	}
	p := e.newPassage(w)
	if err := p.append(w); err != nil {
		return err
	}
	objects, relations, err := p.read()
	if err != nil {
		return err
	}
	if len(objects) == 0 {
		return fault.Inputf(`it names nothing new; say "add a lamp" or "add another chair"`)
	}
	return e.add(ctx, objects, e.dressWindows(objects, relations))
}

// dressWindows hangs from the scene's first window any new curtains that were given no place.
func (e *Editor) dressWindows(objects []scenegraph.Object, relations []scenegraph.Relation) []scenegraph.Relation {
	windows, _ := e.named(words{"window"})
	for i, r := range relations {
		at := slices.IndexFunc(objects, func(o scenegraph.Object) bool { return o.ID == r.Subject })
		if at >= 0 && len(windows) > 0 && r.Target == scenegraph.TargetWall && r.Part == "" && lexicon.Lookup(objects[at].Name).Is(lexicon.Drapery) {
			relations[i].Type, relations[i].Target = scenegraph.HangingFrom, windows[0]
		}
	}
	return relations
}
