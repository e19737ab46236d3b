package furnish

import (
	"slices"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/measure"
	"setpiece/scenegraph"
)

// Enclose returns g, or a copy of it with a room if it speaks of a wall or a ceiling and has none.
func Enclose(g *scenegraph.Graph) *scenegraph.Graph {
	indoors := func(r scenegraph.Relation) bool {
		return r.Target == scenegraph.TargetWall || r.Target == scenegraph.TargetCeiling || r.Target == scenegraph.TargetRoom && r.Type == scenegraph.Corner
	}
	if g.Room != nil || g.Site != nil || g.Duplicate != "" || !slices.ContainsFunc(g.Relations, indoors) {
		return g
	}
	g = g.Clone()
	g.Room = &scenegraph.Room{}
	return g
}

// Imply returns a copy of g that says what holds up the pictures, ceiling lamps and other things of
// a room that never stand on anything. It adds no object.
func Imply(g *scenegraph.Graph) *scenegraph.Graph {
	g = Enclose(g).Clone()
	if !g.Indoors() {
		return g
	}
	relations := map[string][]scenegraph.Relation{}
	for _, r := range g.Relations {
		id, _ := scenegraph.SplitCopy(r.Subject)
		relations[id] = append(relations[id], r)
	}
	for _, o := range g.Objects { // A relation to a wall or the ceiling contradicts no other.
		if r, ok := holder(g, o, relations[o.ID]); ok {
			g.Relations = append(g.Relations, r)
		}
	}
	return g
}

// holder returns the relation that holds an object up, if its own relations leave that unsaid.
func holder(g *scenegraph.Graph, o scenegraph.Object, own []scenegraph.Relation) (scenegraph.Relation, bool) {
	h := concept.For(o.Name)
	var over *scenegraph.Object
	for _, r := range own {
		switch r.Type {
		case scenegraph.Above:
			over = g.Object(r.Target)
		case scenegraph.LeaningOn, scenegraph.On, scenegraph.In:
			if r.Target != scenegraph.TargetRoom {
				return r, false
			}
		default:
			if measure.Holding(r) {
				return r, false
			}
		}
	}
	onWall := scenegraph.Relation{Subject: o.ID, Type: scenegraph.MountedOn, Target: scenegraph.TargetWall}
	switch {
	case h.Has(concept.Opening), o.Pose != nil:
		return onWall, false
	case h.Has(concept.Ceiling), over != nil && h.Has(concept.Luminous) && concept.For(over.Name).Has(concept.Middle):
		return scenegraph.Relation{Subject: o.ID, Type: scenegraph.HangingFrom, Target: scenegraph.TargetCeiling}, true
	}
	return onWall, h.Has(concept.Mounted) || over != nil && (h.Height > 0 || !concept.For(over.Name).Has(concept.Middle) && !h.Has(concept.Animal))
}

// Omit takes out of g those of its optional objects that are unwanted, with all that only furnishes and is placed by them.
func Omit(g *scenegraph.Graph, unwanted func(scenegraph.Object) bool) {
	gone := map[string]bool{}
	lost := func(ref string) bool { id, _ := scenegraph.SplitCopy(ref); return gone[id] }
	for _, o := range g.Objects {
		gone[o.ID] = o.Optional && (unwanted(o) || o.At != nil && gone[o.At.From])
	}
	for more := true; more; {
		more = false
		for _, r := range g.Relations {
			if id, _ := scenegraph.SplitCopy(r.Subject); lost(r.Target) && !gone[id] && g.Object(id).Optional {
				gone[id], more = true, true
			}
		}
	}
	g.Remove(func(o scenegraph.Object) bool { return gone[o.ID] })
	g.Relations = slices.DeleteFunc(g.Relations, func(r scenegraph.Relation) bool { return lost(r.Subject) || lost(r.Target) || lost(r.Second) })
}
