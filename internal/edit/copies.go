package edit

import (
	"cmp"
	"fmt"
	"slices"

	"setpiece/internal/spatial/measure"
	"setpiece/scenegraph"
)

// spellOut replaces each relation that is wanted by one for every copy, with the copy of the target
// that it holds with, so that one copy can change alone.
func (e *Editor) spellOut(wanted func(scenegraph.Relation) bool) {
	findings := measure.Check(e.Graph, e.Scene).Relations
	var relations []scenegraph.Relation
	for i, r := range e.Graph.Relations {
		if !wanted(r) {
			relations = append(relations, r)
			continue
		}
		for _, f := range findings {
			if f.Index == i && (f.Met || measure.Holding(r)) {
				one := r
				if one.Subject, one.Target = f.Subject, f.Target; one.Type == scenegraph.Between && one.Second == "" {
					one.Type = scenegraph.Near
				}
				relations = append(relations, one)
			}
		}
	}
	e.Graph.Relations = relations
}

// flatten makes the two halves of a duplicated scene plain copies, with the ids that they have.
func (e *Editor) flatten() {
	if e.Graph.Duplicate == "" {
		return
	}
	e.spellOut(func(scenegraph.Relation) bool { return true })
	for i := range e.Graph.Objects {
		o := &e.Graph.Objects[i]
		o.Count, o.Arrangement = 2*o.Copies(), ""
	}
	e.Graph.Duplicate = ""
	// Left and right no longer turn with the half that faces the other way.
	e.Graph.Relations = e.holding(e.Graph.Relations)
}

// holding returns those of some relations that hold in the scene.
func (e *Editor) holding(relations []scenegraph.Relation) []scenegraph.Relation {
	g := *e.Graph
	g.Relations = relations
	failed := map[scenegraph.Relation]bool{}
	for _, u := range measure.Check(&g, e.Scene).Unmet() {
		failed[u.Relation] = true
	}
	return slices.DeleteFunc(slices.Clone(relations), func(r scenegraph.Relation) bool { return failed[r] })
}

// byObject groups copies by their objects, in the graph's order.
func (e *Editor) byObject(copies []string) (groups [][]string) {
	for _, o := range e.Graph.Objects {
		if group := only(e.Graph.CopyIDs(o), func(id string) bool { return slices.Contains(copies, id) }); len(group) > 0 {
			groups = append(groups, group)
		}
	}
	return groups
}

// single spells out the relations of each object of which only some copies are meant.
func (e *Editor) single(copies []string) {
	for _, group := range e.byObject(copies) {
		if o := e.Graph.Object(group[0]); len(group) < o.Copies() {
			e.spellOut(func(r scenegraph.Relation) bool { return r.Subject == o.ID || r.Target == o.ID })
		}
	}
}

// detach returns the ids of objects that are just the given copies, making new ones where need be.
// Copies are numbered without gaps, so the last of those that stay behind fill the holes.
func (e *Editor) detach(copies []string) (objects []string) {
	e.single(copies)
	for _, group := range e.byObject(copies) {
		o := e.Graph.Object(group[0])
		if len(group) == o.Copies() {
			objects = append(objects, o.ID)
			continue
		}
		apart := *o
		apart.ID, apart.Count, apart.Pose = e.freeID(o.ID, nil), len(group), nil
		all := e.Graph.CopyIDs(*o)
		o.Count -= len(group)
		renames := map[string]string{}
		for i, id := range e.Graph.CopyIDs(apart) {
			renames[group[i]] = id
		}
		spare := without(all[o.Count:], group)
		for i, id := range e.Graph.CopyIDs(*o) {
			from := all[i]
			if slices.Contains(group, from) {
				from, spare = spare[0], spare[1:]
			}
			renames[from] = id
		}
		e.Models[apart.ID], e.Graph.Objects = e.Models[o.ID], append(e.Graph.Objects, apart)
		e.rename(renames)
		objects = append(objects, apart.ID)
	}
	return objects
}

// ungroup frees objects from the groups that the furnishing laid them out in, and makes them things that
// were asked for. What was measured from one stays where it is.
func (e *Editor) ungroup(objects ...string) {
	for i := range e.Graph.Objects {
		if o := &e.Graph.Objects[i]; slices.Contains(objects, o.ID) {
			o.Group, o.At, o.Optional = "", nil, false
		} else if o.At != nil && slices.Contains(objects, o.At.From) {
			o.At = nil
		}
	}
}

// rename changes ids, of copies or objects, wherever they are used but in the graph's list of objects.
func (e *Editor) rename(to map[string]string) {
	change := func(ids ...*string) {
		for _, id := range ids {
			*id = cmp.Or(to[*id], *id)
		}
	}
	for i := range e.Graph.Relations {
		r := &e.Graph.Relations[i]
		change(&r.Subject, &r.Target, &r.Second)
	}
	for i := range e.Graph.Cameras {
		change(&e.Graph.Cameras[i].Subject)
	}
	for i := range e.Scene.Objects {
		o := &e.Scene.Objects[i]
		change(&o.ID, &o.Parent)
		o.Object, _ = scenegraph.SplitCopy(o.ID)
		for k := range o.RestingOn {
			change(&o.RestingOn[k])
		}
	}
	if room := e.Scene.Room; room != nil {
		for i := range room.Openings {
			change(&room.Openings[i].ID)
		}
	}
	for i := 0; e.Scene.Site != nil && i < len(e.Scene.Site.Spaces); i++ {
		for k := range e.Scene.Site.Spaces[i].Openings {
			change(&e.Scene.Site.Spaces[i].Openings[k].ID)
		}
	}
	for first, id := range e.now {
		e.now[first] = cmp.Or(to[id], id)
	}
	for _, ids := range []*[]string{&e.Last, &e.previous, &e.Touched} {
		*ids = slices.Clone(*ids)
		for i := range *ids {
			change(&(*ids)[i])
		}
	}
}

// copiesOf returns the copies of some objects.
func (e *Editor) copiesOf(objects []string) (copies []string) {
	for _, id := range objects {
		copies = append(copies, e.Graph.CopyIDs(*e.Graph.Object(id))...)
	}
	return copies
}

// names reports whether a subject or target of a relation means any of some copies.
func names(ref string, copies []string) bool {
	return ref != "" && slices.ContainsFunc(copies, func(id string) bool {
		object, _ := scenegraph.SplitCopy(id)
		return ref == id || ref == object
	})
}

// refs returns the shortest way to name copies in a relation: by their object, if they are all of it.
func (e *Editor) refs(copies []string) []string {
	if o := e.Graph.Object(copies[0]); o != nil && len(copies) == o.Copies() && len(without(copies, e.Graph.CopyIDs(*o))) == 0 {
		return []string{o.ID}
	}
	return copies
}

// freeID returns id, or a numbered one if that is in use, or was earlier in this edit.
func (e *Editor) freeID(id string, others []scenegraph.Object) string {
	taken := func(id string) bool {
		_, lone := e.now[id]
		_, several := e.now[id+"#1"]
		return lone || several || e.isRegion(id) || e.Graph.Object(id) != nil || slices.ContainsFunc(others, func(o scenegraph.Object) bool { return o.ID == id })
	}
	free := id
	for n := 2; taken(free); n++ {
		free = fmt.Sprintf("%s-%d", id, n)
	}
	return free
}

// only returns those of some ids that pass a test.
func only(ids []string, test func(id string) bool) []string {
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return !test(id) })
}

func without(ids, others []string) []string {
	return only(ids, func(id string) bool { return !slices.Contains(others, id) })
}

func among(ids, others []string) []string {
	return only(ids, func(id string) bool { return slices.Contains(others, id) })
}
