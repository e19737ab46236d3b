package edit

import (
	"cmp"
	"context"
	"slices"

	"setpiece/internal/base/fault"
	"setpiece/internal/knowledge/action"
	"setpiece/internal/knowledge/cast"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/relation"
	"setpiece/operation"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// act gives people or animals something else to do.
func (e *Editor) act(ctx context.Context, copies []string, op operation.Act) error {
	if op.Action+op.Stance == "" {
		return fault.Inputf("action: it is empty; give one, such as sit, read or wave")
	}
	objects := e.detach(copies)
	copies = e.copiesOf(objects)
	var rigid, added []string
	for _, id := range objects {
		o := e.Graph.Object(id)
		if !concept.For(o.Name).Has(concept.Being) {
			return fault.Inputf("%s is no person or animal, and does nothing; name one that is", id)
		}
		if was := action.Named(o.Action); was != nil && was.On != "" { // One who sat and now reads still sits.
			o.Stance = o.Action
		}
		if is := action.Named(op.Action); is != nil && (is.On != "" || is.Stance != "" || len(op.Relations) > 0) {
			o.Stance = ""
		}
		if o.Action, o.Stance, o.Posture = cmp.Or(op.Action, o.Action), cmp.Or(op.Stance, o.Stance), ""; e.Models[id].Figures == nil {
			rigid = append(rigid, id)
		}
	}
	for _, o := range op.Objects {
		if free := e.freeID(o.ID, nil); free != o.ID {
			return fault.Inputf("the id %.60q is in use; call the new object %.64q", o.ID, free)
		}
		e.Graph.Objects, added = append(e.Graph.Objects, o), append(added, o.ID)
	}
	if err := e.Graph.Validate(); err != nil {
		return err
	}
	relations, err := e.spelt(op.Relations, copies)
	if err != nil {
		return err
	}
	var moved []string
	for _, r := range relations {
		moved = append(moved, without(only(e.copiesNamed(r.Subject), func(id string) bool { return e.Scene.Object(id) != nil }), moved)...)
	}
	e.release(moved)
	e.Graph.Relations = append(e.Graph.Relations, relations...)
	if len(relations) == 0 {
		moved = e.standUp(copies)
	}
	e.ungroup(objects...)
	e.Last = copies
	if err := e.supply(ctx, objects, slices.Concat(rigid, added)); err != nil {
		return err
	}
	return e.solve(ctx, copies, afresh(slices.Concat(moved, without(e.copiesOf(rigid), moved))), relations)
}

// standUp puts beside their seats those of some people whose stance is now one for the floor, and returns them.
func (e *Editor) standUp(copies []string) (risen []string) {
	for i, r := range e.Graph.Relations {
		o := e.Graph.Object(r.Subject)
		doing := action.Named(cmp.Or(o.Stance, o.Action))
		if doing != nil && doing.On == "" {
			doing = action.Named(doing.Stance)
		}
		if seat := e.Graph.Object(r.Target); doing != nil && doing.On == action.Ground && cast.IsPerson(*o) && names(r.Subject, copies) && seat != nil &&
			(r.Type == scenegraph.LeaningOn || relation.Of(r.Type).Is(relation.Riding) && (concept.For(seat.Name).Has(concept.Seat|concept.SatOn|concept.Berth) || action.Ridden(concept.For(seat.Name)) != nil)) {
			e.Graph.Relations[i].Type, e.Graph.Relations[i].Part, risen = scenegraph.Near, "", append(risen, e.copiesNamed(r.Subject)...)
		}
	}
	return risen
}

// supply adds what the actions of some objects need, and finds the models of that and of some others.
func (e *Editor) supply(ctx context.Context, objects, unknown []string) error {
	had := len(e.Graph.Objects)
	e.Graph = cast.Supply(e.Graph, objects...)
	for _, o := range e.Graph.Objects[had:] {
		unknown = append(slices.Clip(unknown), o.ID)
	}
	for _, id := range e.copiesOf(unknown) {
		if e.Scene.Object(id) == nil {
			e.now[id] = id
		}
	}
	return e.find(ctx, unknown, nil)
}

// unbend leaves it to their new places what stance some copies have.
func (e *Editor) unbend(relations []scenegraph.Relation) {
	for _, r := range relations {
		if o := e.Graph.Object(r.Subject); o != nil && cast.IsPerson(*o) && o.Copies() == 1 && (relation.Of(r.Type).Is(relation.Riding) || action.Named(cmp.Or(o.Stance, o.Action)).Borne()) {
			if o.Stance = ""; o.Action != "" && action.Named(o.Action).On != "" {
				o.Action = ""
			}
		}
	}
}

// refigure gives the objects that are posed in the scene models that can be posed again, as a scene keeps only meshes.
func (e *Editor) refigure(ctx context.Context) {
	g := *e.Graph
	g.Objects, g.Relations = nil, nil
	for _, o := range e.Graph.Objects {
		m := e.Models[o.ID]
		if m != nil && (m.Figures != nil || slices.ContainsFunc(e.Scene.Objects, func(placed scene.Object) bool { return placed.Asset == m.ID && placed.Action != "" })) {
			o.Asset, g.Objects = m.ID, append(g.Objects, o)
			g.Objects[len(g.Objects)-1] = o
		}
	}
	if len(g.Objects) == 0 {
		return
	}
	// If a file has gone, its figure stays as it is, as a rigid thing.
	if models, err := e.resolve(ctx, &g, nil); err == nil {
		for id, m := range models {
			e.Models[id] = m
		}
	}
}
