package edit

import (
	"cmp"
	"context"
	"math"
	"slices"

	"setpiece/diagnostic"
	"setpiece/geom"
	"setpiece/internal/base/fault"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/mesh/joints"
	"setpiece/internal/spatial/form"
	"setpiece/internal/spatial/measure"
	"setpiece/operation"
	"setpiece/scenegraph"
)

func (e *Editor) open(ctx context.Context, copies []string, op operation.Open) error {
	if !(op.Share >= 0 && op.Share <= 1) {
		return fault.Inputf("share: %v is out of range; give from 0 to 1, or leave it out to open fully", op.Share)
	}
	return e.swing(ctx, copies, cmp.Or(op.Part, scenegraph.OpenMain), cmp.Or(op.Share, 1))
}

func (e *Editor) shut(ctx context.Context, copies []string, op operation.Close) error {
	return e.swing(ctx, copies, cmp.Or(op.Part, scenegraph.OpenAll), 0)
}

// swing opens a part of some copies by a share, as far as there is room. Nothing else moves, but for what is in that part.
func (e *Editor) swing(ctx context.Context, copies []string, part string, share float64) error {
	for _, id := range e.detach(copies) {
		if err := e.articulate(ctx, id, part, share); err != nil {
			return err
		}
		first := e.Scene.Object(e.Graph.CopyIDs(*e.Graph.Object(id))[0])
		meant := joints.Called(first.Mesh, part, share == 0)
		if len(meant) == 0 && !measure.IsSo(first, part, share) {
			e.note(measure.NotOpened(first, part, share).About(""))
		}
		for _, j := range meant {
			e.travel(id, j.Name, share)
		}
	}
	return e.solve(ctx, nil, nil, nil)
}

// openFor opens what some relations put a thing in, unless a way in is open.
func (e *Editor) openFor(asked []scenegraph.Relation) {
	for _, r := range asked {
		host := e.Graph.Object(r.Target)
		if r.Type != scenegraph.In || host == nil || e.Scene.Object(e.Graph.CopyIDs(*host)[0]) == nil {
			continue
		}
		id, first := host.ID, e.Graph.CopyIDs(*host)[0]
		if kind := conceptOf(e.Scene.Object(first)); !kind.Opens && kind.Part(r.Part).Moves == "" {
			continue
		}
		for _, j := range joints.Into(e.Scene.Object(first).Mesh, r.Part) {
			if j.Share() < joints.Ajar {
				e.travel(id, j.Name, 1)
			}
		}
	}
}

// articulate gives an object whose model has no joint one of the same size that has, if there is such and the model is not the user's own.
func (e *Editor) articulate(ctx context.Context, id, part string, share float64) error {
	o, had := e.Graph.Object(id), e.Models[id]
	first := e.Scene.Object(e.Graph.CopyIDs(*o)[0])
	if len(had.Mesh.Joints()) > 0 || had.Source == "user" || !conceptOf(first).Opens {
		return nil
	}
	wanted := scenegraph.Object{ID: id, Name: o.Name, Color: o.Color, Material: o.Material, Open: &scenegraph.Shares{part: share}}
	found, err := e.resolve(ctx, &scenegraph.Graph{Objects: []scenegraph.Object{wanted}}, nil)
	if err != nil || len(joints.Called(found[id].Mesh, part, true)) == 0 {
		return ctx.Err() // it keeps its model, and falls short
	}
	if share == 0 && measure.IsSo(first, part, 0) {
		return nil // It is shut already.
	}
	size := sides(first)
	e.note(diagnostic.New(diagnostic.Assumed, "the model of %s has no joints, so %s took its place", first.ID, found[id].ID))
	e.Models[id], o.Asset = found[id], found[id].ID
	o.Extent, o.Width, o.Depth, o.Height = 0, size.X, size.Y, size.Z
	return e.refit(ctx, e.Graph.CopyIDs(*o))
}

// travel moves one joint of every copy of an object toward a share, and writes down in the graph how its joints then stand.
func (e *Editor) travel(id, name string, share float64) {
	o := e.Graph.Object(id)
	copies := e.Graph.CopyIDs(*o)
	world, items, _ := measure.Load(e.Scene)
	items = slices.DeleteFunc(items, func(it *measure.Item) bool { return !slices.Contains(copies, it.ID) })
	jointOf := func(it *measure.Item) form.Joint {
		return it.Form.Joints()[slices.IndexFunc(it.Form.Joints(), func(j form.Joint) bool { return j.Name == name })]
	}
	reached, travels := share, make([]measure.Travel, len(items))
	for i, it := range items {
		j := jointOf(it)
		if travels[i] = world.Travel(it, j, j.Opened(reached)); travels[i].Obstacle != nil {
			reached = (travels[i].To - j.Shut) / (j.Open - j.Shut)
			e.noteStopped(it, j, travels[i].Obstacle, reached, share)
		}
	}
	first := e.Scene.Object(copies[0])
	model, was := *e.Models[id], first.Scale
	mesh, scale := joints.Open(first.Mesh, was, map[string]float64{name: reached})
	for i, it := range items {
		j := jointOf(it)
		for _, rider := range travels[i].Riders {
			pinned := e.unpin([]string{rider.ID})
			e.Scene.Object(rider.ID).Pose = rider.Body.Pose.Then(it.Move(j, j.Opened(reached)))
			e.repin(pinned)
		}
		if placed := e.Scene.Object(it.ID); scale != was {
			placed.Scale = scale
		}
		e.Scene.Object(it.ID).Mesh = mesh
	}
	model.Mesh = mesh
	e.Models[id], o.Open = &model, &scenegraph.Shares{scenegraph.OpenAll: 0}
	for _, j := range mesh.Joints() {
		if now := math.Round(j.Share()*1e7) / 1e7; now > 0 {
			o.Opened()[j.Name] = min(now, 1)
		}
	}
}

// noteStopped tells of a joint that something stopped. A door that opens most of the way is open.
func (e *Editor) noteStopped(it *measure.Item, j form.Joint, obstacle *measure.Item, reached, share float64) {
	const enough = 0.7 // of what was asked
	if share < j.Share() || reached < enough*share {
		e.note(diagnostic.New(diagnostic.NotOpened, "the %s of %s stops at %.0f%% open, as %s is in the way", j.Name, it.ID, 100*reached, obstacle.ID).Try("move %s first", obstacle.ID))
	}
}

// Having returns the id of the thing that a joint's name alone most likely means: one that was just changed, one that has it
// open, or else the first that was asked for and has it. It is empty if nothing has.
func (v view) Having(part string) string {
	best, most := "", -1
	for _, o := range v.e.Scene.Objects {
		meant, merit := joints.Called(o.Mesh, part, true), 0
		for i, counts := range []bool{
			len(meant) > 0, !v.e.Graph.Object(o.ID).Optional, slices.Contains(v.e.Last, o.ID),
			slices.ContainsFunc(meant, func(j *geom.Joint) bool { return j.At != 0 }),
		} {
			if counts {
				merit += 1 << i
			}
		}
		if could := len(meant) > 0 || len(o.Mesh.Joints()) == 0 && conceptOf(&o).Opens && conceptOf(&o).Has(concept.Worktop); could && merit > most {
			best, most = v.first(o.ID), merit
		}
	}
	return best
}
