package edit

import (
	"cmp"
	"context"
	"slices"

	"setpiece/internal/base/fault"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/furnish"
	"setpiece/internal/mesh/paint"
	"setpiece/internal/spatial/measure"
	"setpiece/layout"
	"setpiece/scene"
	"setpiece/scenegraph"
)

func habitsOf(o *scene.Object) *concept.Concept { return concept.For(o.Name) }

func afresh(copies []string) (changes []layout.Change) {
	for _, id := range copies {
		changes = append(changes, layout.Change{ID: id})
	}
	return changes
}

// add brings in new objects. One that is only named, and is like an object of the scene, gets that
// one's model and its kind of place.
func (e *Editor) add(ctx context.Context, objects []scenegraph.Object, relations []scenegraph.Relation) error {
	var unknown []string
	for i, o := range objects {
		like := slices.IndexFunc(e.Graph.Objects, func(old scenegraph.Object) bool { return old.Name == o.Name })
		if plain := (scenegraph.Object{ID: o.ID, Name: o.Name, Size: o.Size, Count: o.Count}); like < 0 || o != plain {
			unknown = append(unknown, o.ID)
			continue
		}
		old := e.Graph.Objects[like]
		objects[i] = e.modelledOn(old, o)
		if !slices.ContainsFunc(relations, func(r scenegraph.Relation) bool { return names(r.Subject, e.Graph.CopyIDs(o)) }) {
			relations = append(relations, e.inherited(e.Graph.CopyIDs(old)[0], o.ID)...)
		}
	}
	return e.admit(ctx, objects, unknown, relations)
}

// modelledOn returns like with the id and the count of o, which gets its model too.
func (e *Editor) modelledOn(like, o scenegraph.Object) scenegraph.Object {
	e.Models[o.ID] = e.Models[like.ID]
	like.ID, like.Count, like.Pose, like.Arrangement = o.ID, o.Count, nil, ""
	return like
}

// admit puts new objects in the scene. Those that are unknown have no model yet.
func (e *Editor) admit(ctx context.Context, objects []scenegraph.Object, unknown []string, relations []scenegraph.Relation) error {
	var ids, moved []string
	for _, o := range objects {
		ids = append(ids, o.ID)
	}
	e.Graph.Objects = append(e.Graph.Objects, objects...)
	relations = e.slipUnder(relations)
	for _, r := range relations { // "A rug with the cat on it" moves the cat.
		if e.Scene.Object(r.Subject) != nil && !slices.Contains(moved, r.Subject) {
			moved = append(moved, r.Subject)
		}
	}
	e.release(moved)
	e.Graph.Relations = append(e.Graph.Relations, relations...)
	e.imply(ids)
	if err := e.find(ctx, unknown); err != nil {
		return err
	}
	e.last = e.copiesOf(ids)
	for _, id := range e.last {
		e.now[id] = id
	}
	return e.solve(ctx, moved, afresh(moved), relations)
}

// slipUnder rewrites "a coaster under the cup", where the cup stands on a table, as the coaster on
// the table and the cup on the coaster.
func (e *Editor) slipUnder(relations []scenegraph.Relation) (all []scenegraph.Relation) {
	for _, r := range relations {
		if r.Type == scenegraph.Under && e.Scene.Object(r.Target) != nil && !names(r.Subject, []string{e.support(r.Target)}) {
			if below := e.support(r.Target); below != scenegraph.TargetGround {
				all = append(all, scenegraph.Relation{Subject: r.Subject, Type: scenegraph.On, Target: below})
				r = scenegraph.Relation{Subject: r.Target, Type: scenegraph.On, Target: r.Subject}
			}
		}
		all = append(all, r)
	}
	return all
}

// inherited returns for a newcomer the relations that say what a copy like it is on, in or at.
func (e *Editor) inherited(like, id string) (relations []scenegraph.Relation) {
	shared := []scenegraph.RelationType{scenegraph.On, scenegraph.In, scenegraph.Near, scenegraph.Around, scenegraph.Facing, scenegraph.MountedOn, scenegraph.HangingFrom}
	for _, r := range e.Graph.Relations {
		if names(r.Subject, []string{like}) && !names(r.Target, []string{like}) && slices.Contains(shared, r.Type) {
			r.Subject = id
			relations = append(relations, r)
		}
	}
	if below := e.support(like); below != scenegraph.TargetGround && !slices.ContainsFunc(relations, supports) {
		return []scenegraph.Relation{{Subject: id, Type: scenegraph.On, Target: below}}
	}
	return relations
}

// imply adds what holds some objects up in a room, where nothing says it.
func (e *Editor) imply(objects []string) {
	if e.Graph.Room != nil {
		for _, r := range furnish.Imply(e.Graph).Relations[len(e.Graph.Relations):] {
			if slices.Contains(objects, r.Subject) {
				e.Graph.Relations = append(e.Graph.Relations, r)
			}
		}
	}
}

// find resolves the models of some objects.
func (e *Editor) find(ctx context.Context, objects []string) error {
	if err := e.Graph.Validate(); err != nil || len(objects) == 0 {
		return err
	}
	g := *e.Graph
	g.Objects = slices.DeleteFunc(slices.Clone(g.Objects), func(o scenegraph.Object) bool { return !slices.Contains(objects, o.ID) })
	models, err := e.resolve(ctx, &g)
	if err != nil {
		return err
	}
	for _, id := range objects {
		e.Models[id], e.Warnings = models[id], append(e.Warnings, models[id].Warnings...)
	}
	return nil
}

func (e *Editor) remove(ctx context.Context, copies []string) error {
	objects := e.detach(copies)
	gone := e.copiesOf(objects)
	if len(objects) == len(e.Graph.Objects) {
		return fault.Inputf("that would leave the scene empty; add something first, or make a new scene")
	}
	e.unpin(gone)
	e.Graph.Objects = slices.DeleteFunc(e.Graph.Objects, func(o scenegraph.Object) bool { return slices.Contains(objects, o.ID) })
	e.Graph.Relations = slices.DeleteFunc(e.Graph.Relations, func(r scenegraph.Relation) bool {
		return names(r.Subject, gone) || names(r.Target, gone) || names(r.Second, gone)
	})
	for first, id := range e.now {
		if slices.Contains(gone, id) {
			e.now[first] = ""
		}
	}
	e.last, e.earlier = without(e.last, gone), nil
	return e.solve(ctx, nil, nil, nil)
}

func (e *Editor) replace(ctx context.Context, copies []string, with scenegraph.Object) error {
	var ids []string
	for _, id := range e.detach(copies) {
		o, next := e.Graph.Object(id), with
		e.unpin(e.Graph.CopyIDs(*o))
		next.ID, next.Count, next.Arrangement = e.freeID(with.ID, nil), o.Count, o.Arrangement
		renames := map[string]string{id: next.ID}
		for i, old := range e.Graph.CopyIDs(*o) {
			renames[old] = e.Graph.CopyIDs(next)[i]
		}
		*o, ids = next, append(ids, next.ID)
		e.rename(renames)
	}
	e.imply(ids)
	if err := e.find(ctx, ids); err != nil {
		return err
	}
	e.last = e.copiesOf(ids)
	return e.solve(ctx, e.last, afresh(e.last), nil)
}

// release takes away what the graph says of where some copies are.
func (e *Editor) release(copies []string) {
	e.single(copies)
	e.Graph.Relations = slices.DeleteFunc(e.Graph.Relations, func(r scenegraph.Relation) bool { return names(r.Subject, copies) })
}

// stated gives each relation that has no subject to every copy.
func (e *Editor) stated(copies []string, relations []scenegraph.Relation) (all []scenegraph.Relation) {
	for _, r := range relations {
		subjects := []string{r.Subject}
		if r.Subject == "" {
			subjects = e.refs(copies)
		}
		for _, r.Subject = range subjects {
			all = append(all, r)
		}
	}
	return all
}

// put places copies by new relations.
func (e *Editor) put(ctx context.Context, copies []string, relations []scenegraph.Relation) error {
	relations = e.slipUnder(e.stated(copies, relations))
	for _, r := range relations {
		if e.Scene.Object(r.Subject) != nil && !slices.Contains(copies, r.Subject) {
			copies = append(slices.Clip(copies), r.Subject)
		}
	}
	e.release(copies)
	var objects []string
	for _, group := range e.byObject(copies) {
		if o := e.Graph.Object(group[0]); len(group) < o.Copies() {
			o.Arrangement = "" // it no longer describes them all
		} else {
			objects = append(objects, o.ID)
		}
	}
	// To be put on what it carries, a thing must first let that go.
	e.Graph.Relations = slices.DeleteFunc(e.Graph.Relations, func(old scenegraph.Relation) bool {
		return names(old.Target, copies) && slices.ContainsFunc(relations, func(r scenegraph.Relation) bool { return r.Target == old.Subject })
	})
	e.Graph.Relations = append(e.Graph.Relations, relations...)
	e.imply(objects)
	return e.solve(ctx, copies, afresh(copies), relations)
}

// shift moves and turns copies from where they are.
func (e *Editor) shift(ctx context.Context, copies []string, change func(id string) layout.Change, relations []scenegraph.Relation) error {
	const (
		farthestMove = 1000 // metres, which keeps a position within what a graph can pin
		noticed      = 0.02 // metres by which a move may miss without a warning
	)
	var changes []layout.Change
	for _, id := range copies {
		switch c := change(id); {
		case c.Move.Z != 0 && !e.Scene.Object(id).Fixed:
			return fault.Inputf("%s is not fixed to anything, so it would only fall; put it on or above something", id)
		case !(c.Move.Norm() <= farthestMove):
			return fault.Inputf("that is past the limit of %d m for one move; move it less far", farthestMove)
		case c != layout.Change{ID: id}:
			changes = append(changes, c)
		}
	}
	e.single(copies)
	relations = e.stated(copies, relations)
	if len(relations) > 0 {
		e.Graph.Relations = append(slices.DeleteFunc(e.Graph.Relations, func(r scenegraph.Relation) bool {
			return names(r.Subject, copies) && (r.Type == scenegraph.Facing || r.Type == scenegraph.Rotation)
		}), relations...)
	}
	before := e.Scene
	if err := e.solve(ctx, copies, changes, relations); err != nil {
		return err
	}
	for _, c := range changes {
		asked := before.Object(c.ID).Bounds().Center().Add(c.Move)
		if off := e.Scene.Object(c.ID).Bounds().Center().Sub(asked); c.Turn == 0 && max(off.Abs().X, off.Abs().Y) > noticed {
			e.warnf("%s could not stay where it was moved, and is %.2f m from there", c.ID, off.Norm())
		}
	}
	return nil
}

// restyle gives copies the colour, material, size or posture that traits has, and stretches each
// from its own size.
func (e *Editor) restyle(ctx context.Context, copies []string, traits scenegraph.Object, growth stretch) error {
	objects := e.detach(copies)
	resized := traits.Extent+traits.Width+traits.Depth+traits.Height > 0 || len(growth) > 0
	for _, id := range objects {
		o, model := e.Graph.Object(id), *e.Models[id]
		o.Color, o.Material, o.Posture = cmp.Or(traits.Color, o.Color), cmp.Or(traits.Material, o.Material), cmp.Or(traits.Posture, o.Posture)
		if resized {
			var size scenegraph.Object
			if len(growth) > 0 {
				size = growth.size(e.Scene.Object(e.Graph.CopyIDs(*o)[0]))
			}
			o.Extent, o.Width = cmp.Or(traits.Extent, size.Extent), cmp.Or(traits.Width, size.Width)
			o.Depth, o.Height = cmp.Or(traits.Depth, size.Depth), cmp.Or(traits.Height, size.Height)
		}
		var warnings []string
		model.Mesh, warnings = paint.Apply(model.Mesh, traits.Color, traits.Material)
		e.Models[id], e.Warnings = &model, append(e.Warnings, warnings...)
	}
	if copies = e.copiesOf(objects); !resized && traits.Posture == "" {
		copies = nil
	}
	return e.solve(ctx, copies, afresh(copies), nil)
}

// supports reports whether a relation says what holds its subject up.
func supports(r scenegraph.Relation) bool {
	return measure.Holding(r) || r.Type == scenegraph.On || r.Type == scenegraph.In || r.Type == scenegraph.LeaningOn
}
