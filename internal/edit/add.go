package edit

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"setpiece/diagnostic"
	"setpiece/internal/base/fault"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/furnish"
	"setpiece/operation"
	"setpiece/scene"
	"setpiece/scenegraph"
)

func (e *Editor) add(ctx context.Context, op operation.Add) error {
	if len(op.Objects) == 0 {
		return fault.Inputf("objects: there are none; give those to add")
	}
	old, ids := e.Graph.Objects, []string{}
	for _, o := range op.Objects {
		if free := e.freeID(o.ID, nil); free != o.ID {
			return fault.Inputf("the id %.60q is in use; call the new object %.64q", o.ID, free)
		}
		e.Graph.Objects, ids = append(e.Graph.Objects, o), append(ids, o.ID)
	}
	if err := e.Graph.Validate(); err != nil {
		return err
	}
	relations, err := e.spelt(op.Relations, e.copiesOf(ids[:1]))
	if err != nil {
		return err
	}
	var unknown []string
	for _, o := range op.Objects {
		placed := slices.ContainsFunc(relations, func(r scenegraph.Relation) bool { return names(r.Subject, e.Graph.CopyIDs(o)) })
		like := e.namesake(o, old)
		if like == nil {
			if unknown = append(unknown, o.ID); !placed {
				relations = append(relations, e.usualPlace(o, old)...)
			}
			continue
		}
		if *e.Graph.Object(o.ID) = e.modelledOn(*like, o); !placed {
			relations = append(relations, e.inherited(e.Graph.CopyIDs(*like)[0], o.ID)...)
		}
	}
	if relations, err = e.house(relations); err != nil {
		return err
	}
	if err := e.settleIn(ids, relations); err != nil {
		return err
	}
	return e.admit(ctx, ids, unknown, e.dressWindows(relations))
}

// usualPlace puts a small newcomer that has no place on the furniture that bears its kind or, in a scene
// that is all on one table, on that.
func (e *Editor) usualPlace(o scenegraph.Object, old []scenegraph.Object) []scenegraph.Relation {
	const largest = 0.5 // metres
	on := func(id string) []scenegraph.Relation {
		return []scenegraph.Relation{{Subject: o.ID, Type: scenegraph.On, Target: id}}
	}
	for _, like := range old {
		if below := e.support(e.Graph.CopyIDs(like)[0]); like.Name == o.Name && o.Space == "" && below != scenegraph.TargetGround {
			return on(below)
		}
	}
	c, table := concept.For(o.Name), e.Scene.Object(e.base(e.Scene.Objects[0].ID))
	small := max(c.Size.X, c.Size.Y, c.Size.Z, o.Extent) < largest && !c.Has(concept.Floor|concept.Furniture|concept.Being|concept.Mounted)
	if small && e.Scene.Room == nil && e.Scene.Site == nil && conceptOf(table).Has(concept.Surface) &&
		!slices.ContainsFunc(e.Scene.Objects, func(other scene.Object) bool {
			return e.base(other.ID) != table.ID && !conceptOf(&other).Has(concept.Seat)
		}) {
		return on(table.ID)
	}
	return nil
}

// namesake returns one of the old objects that a new one is more of, or nil if that says how it differs.
func (e *Editor) namesake(o scenegraph.Object, old []scenegraph.Object) *scenegraph.Object {
	if o != (scenegraph.Object{ID: o.ID, Name: o.Name, Size: o.Size, Count: o.Count, Arrangement: o.Arrangement}) {
		return nil
	}
	if i := slices.IndexFunc(old, func(like scenegraph.Object) bool { return like.Name == o.Name }); i >= 0 {
		return &old[i]
	}
	return nil
}

// modelledOn returns like with the id and the count of o, which gets its model too.
func (e *Editor) modelledOn(like, o scenegraph.Object) scenegraph.Object {
	e.Models[o.ID] = e.Models[like.ID]
	like.ID, like.Count, like.Pose, like.Arrangement = o.ID, o.Count, nil, o.Arrangement
	like.Group, like.At, like.Optional = "", nil, false
	return like
}

// admit puts in the scene objects that are new in the graph. Those that are unknown have no model yet.
func (e *Editor) admit(ctx context.Context, objects, unknown []string, relations []scenegraph.Relation) error {
	var moved []string
	relations = e.slipUnder(relations)
	for _, r := range relations { // "A rug with the cat on it" moves the cat.
		if !slices.Contains(objects, e.Graph.Object(r.Subject).ID) {
			moved = append(moved, without(e.copiesNamed(r.Subject), moved)...)
		}
	}
	e.release(moved)
	e.Graph.Relations = append(e.Graph.Relations, relations...)
	e.imply(objects)
	if err := e.supply(ctx, objects, unknown); err != nil {
		return err
	}
	e.Last = e.copiesOf(objects[:1])
	for _, id := range e.copiesOf(objects) {
		e.now[id] = id
	}
	return e.solve(ctx, moved, afresh(moved), relations)
}

// dressWindows hangs from the first window of their room any curtains that are on no wall in particular.
func (e *Editor) dressWindows(relations []scenegraph.Relation) []scenegraph.Relation {
	for i, r := range relations {
		window := slices.IndexFunc(e.Scene.Objects, func(o scene.Object) bool {
			return conceptOf(&o).Has(concept.Glazed) && e.spaceOf(o.ID) == e.spaceOf(r.Subject)
		})
		if window >= 0 && r.Target == scenegraph.TargetWall && r.Part == "" && concept.For(e.Graph.Object(r.Subject).Name).Has(concept.Drapery) {
			relations[i].Type, relations[i].Target = scenegraph.HangingFrom, e.Scene.Objects[window].ID
		}
	}
	return relations
}

// inherited returns for a newcomer the relations that say what a copy like it is on, in or at.
func (e *Editor) inherited(like, id string) (relations []scenegraph.Relation) {
	shared := []scenegraph.RelationType{scenegraph.On, scenegraph.In, scenegraph.Near, scenegraph.Around, scenegraph.Along, scenegraph.Facing, scenegraph.MountedOn, scenegraph.HangingFrom}
	for _, r := range e.Graph.Relations {
		if names(r.Subject, []string{like}) && !names(r.Target, []string{like}) && slices.Contains(shared, r.Type) {
			r.Subject = id
			relations = append(relations, r)
		}
	}
	if below := e.support(like); below != scenegraph.TargetGround && !slices.ContainsFunc(relations, supports) {
		return []scenegraph.Relation{{Subject: id, Type: scenegraph.On, Target: below}}
	}
	if table := e.leader(like); len(relations) == 0 && table != "" && conceptOf(e.Scene.Object(like)).Has(concept.DrawnUp) {
		return []scenegraph.Relation{{Subject: id, Type: scenegraph.Near, Target: table}}
	}
	return relations
}

// imply adds what holds some objects up in a room, where nothing says it.
func (e *Editor) imply(objects []string) {
	var rooms []*scenegraph.Graph
	if e.Graph.Room != nil {
		rooms = append(rooms, e.Graph)
	}
	for i := 0; e.onFloor() && i < len(e.Graph.Site.Spaces); i++ {
		rooms = append(rooms, e.Graph.Within(e.Graph.Site.Spaces[i]))
	}
	for _, room := range rooms {
		for _, r := range furnish.Imply(room).Relations[len(room.Relations):] {
			if slices.Contains(objects, r.Subject) {
				e.Graph.Relations = append(e.Graph.Relations, r)
			}
		}
	}
}

// find resolves the models of some objects.
func (e *Editor) find(ctx context.Context, objects []string, avoid map[string][]string) error {
	if err := e.Graph.Validate(); err != nil || len(objects) == 0 {
		return err
	}
	g := *e.Graph
	g.Objects = slices.DeleteFunc(slices.Clone(g.Objects), func(o scenegraph.Object) bool { return !slices.Contains(objects, o.ID) })
	models, err := e.resolve(ctx, &g, avoid)
	if err != nil {
		return err
	}
	for _, id := range objects {
		e.Models[id] = models[id]
		e.tell(id, models[id].Warnings)
	}
	return nil
}

func (e *Editor) tell(id string, warnings diagnostic.List) {
	for _, w := range warnings {
		e.note(w.About(id))
	}
}

func (e *Editor) duplicateEach(ctx context.Context, copies []string, op operation.Copy) error {
	if op.Copies < 0 || op.Copies > scenegraph.MaxObjects {
		return fault.Inputf("%d copies cannot be made; ask for from 1 to %d", op.Copies, scenegraph.MaxObjects)
	}
	var made []string
	for _, id := range copies {
		if err := e.duplicate(ctx, id, cmp.Or(op.Copies, 1)); err != nil {
			return err
		}
		made = append(made, e.Last...)
	}
	e.Last = made
	return nil
}

// duplicate adds n things like a copy, in its kind of place.
func (e *Editor) duplicate(ctx context.Context, id string, n int) error {
	like := *e.Graph.Object(id)
	o := scenegraph.Object{ID: e.freeID(like.ID, nil)}
	if n > 1 {
		o.Count = n
	}
	relations := e.inherited(id, o.ID)
	if !slices.ContainsFunc(relations, func(r scenegraph.Relation) bool { return !supports(r) }) && n == 1 || len(relations) == 0 {
		relations = append(relations, scenegraph.Relation{Subject: o.ID, Type: scenegraph.Near, Target: id})
	}
	e.Graph.Objects = append(e.Graph.Objects, e.modelledOn(like, o))
	return e.admit(ctx, []string{o.ID}, nil, relations)
}

func (e *Editor) remove(ctx context.Context, copies []string) error {
	if len(copies) == len(e.Scene.Objects) {
		return fault.Inputf("that would leave the scene empty; add something first, or make a new scene")
	}
	e.drop(copies)
	return e.solve(ctx, nil, nil, nil)
}

// drop takes copies out of the graph, and leaves the scene to be laid out again.
func (e *Editor) drop(copies []string) {
	objects := e.detach(copies)
	gone := e.copiesOf(objects)
	e.unpin(gone)
	e.Graph.Remove(func(o scenegraph.Object) bool { return slices.Contains(objects, o.ID) })
	e.Graph.Relations = slices.DeleteFunc(e.Graph.Relations, func(r scenegraph.Relation) bool {
		return names(r.Subject, gone) || names(r.Target, gone) || names(r.Second, gone)
	})
	for first, id := range e.now {
		if slices.Contains(gone, id) {
			e.now[first] = ""
		}
	}
	e.Last, e.Touched = without(e.Last, gone), without(e.Touched, gone)
}

// replace gives each copy's place to a new thing, and then adds or removes as many as the count asks.
func (e *Editor) replace(ctx context.Context, copies []string, op operation.Replace) error {
	wanted := cmp.Or(op.With.Count, len(copies))
	if wanted < 0 || wanted > scenegraph.MaxObjects {
		return fault.Inputf("with.count: %d is not from 1 to %d", wanted, scenegraph.MaxObjects)
	}
	if wanted < len(copies) {
		if err := e.remove(ctx, copies[wanted:]); err != nil {
			return err
		}
		copies = e.Last
	}
	var ids []string
	had := map[string]string{} // the models of those that are only described otherwise
	for _, id := range e.detach(copies) {
		e.ungroup(id)
		o, next := e.Graph.Object(id), op.With
		e.unpin(e.Graph.CopyIDs(*o))
		if next.ID, next.Count, next.Arrangement, next.Space = id, o.Count, o.Arrangement, o.Space; next.Name != o.Name {
			next.ID = e.freeID(cmp.Or(op.With.ID, strings.ReplaceAll(next.Name, " ", "-")), nil)
		} else if next.Color+next.Material+next.Asset == "" && next.Extent+next.Width+next.Depth+next.Height == 0 {
			had[id], next.Color, next.Material = e.Models[id].ID, o.Color, o.Material
		}
		renames := map[string]string{id: next.ID}
		for i, old := range e.Graph.CopyIDs(*o) {
			renames[old] = e.Graph.CopyIDs(next)[i]
		}
		*o, ids = next, append(ids, next.ID)
		e.rename(renames)
	}
	e.imply(ids)
	if err := e.find(ctx, ids, nil); err != nil {
		return err
	}
	for _, id := range ids {
		if model, described := had[id]; described && model == e.Models[id].ID && wanted == len(copies) {
			return noOtherModel(cmp.Or(op.With.Description, op.With.Name))
		}
	}
	made := e.copiesOf(ids)
	err := e.refit(ctx, made)
	if e.Last = nil; err == nil && wanted > len(made) {
		err = e.duplicate(ctx, made[0], wanted-len(made))
	}
	e.Last = append(made, e.Last...)
	return err
}
