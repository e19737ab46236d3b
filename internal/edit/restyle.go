package edit

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/diagnostic"
	"setpiece/internal/base/fault"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/mesh/paint"
	"setpiece/internal/spatial/plan"
	"setpiece/layout"
	"setpiece/operation"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// sides returns the width, depth and height of a copy in its own frame.
func sides(o *scene.Object) r3.Vector {
	size := o.Mesh.AsMade().Bounds().Size()
	return r3.Vector{X: size.X * o.Scale.X, Y: size.Y * o.Scale.Y, Z: size.Z * o.Scale.Z}
}

// restyle changes the objects that are just some copies, and lets those come to rest again.
func (e *Editor) restyle(ctx context.Context, copies []string, change func(*scenegraph.Object) error) error {
	objects := e.detach(copies)
	for _, id := range objects {
		if err := change(e.Graph.Object(id)); err != nil {
			return err
		}
	}
	return e.refit(ctx, e.copiesOf(objects))
}

// refit lets copies that have another shape come to rest where they are. If what is beside one leaves
// it no room there, that makes way.
func (e *Editor) refit(ctx context.Context, copies []string) error {
	const inPlace = 0.1 // metres by which a thing may step aside, beyond what it has grown
	before := e.clone()
	if err := e.solve(ctx, copies, afresh(copies), nil); err != nil {
		return err
	}
	growth := func(id string) float64 {
		more := sides(e.Scene.Object(id)).Sub(sides(before.Scene.Object(id)))
		return max(0, more.X, more.Y) / 2
	}
	displaced := func(after *Editor) []string {
		return only(copies, func(id string) bool {
			off := before.outline(id, id).Center.Sub(after.outline(id, id).Center).Norm()
			return off > inPlace+growth(id) || astray(before.Scene, after.Scene, layout.Change{ID: id}) > noticedTurn
		})
	}
	changes := afresh(copies)
	for _, id := range displaced(e) {
		for _, beside := range without(before.followers(id), copies) {
			out := before.outline(beside, id).Center.Sub(before.outline(id, id).Center).Normalize()
			changes = append(changes, layout.Change{ID: beside, Move: plan.Lift(out.Mul(growth(id)+inPlace), 0)})
		}
	}
	if err := e.makeWay(ctx, before, copies, changes, nil, func(after *Editor) bool { return len(displaced(after)) == 0 }); err != nil {
		return err
	}
	for _, id := range copies {
		if was := before.base(id); was != id && e.base(id) != was {
			e.note(diagnostic.New(diagnostic.NotMoved, "%s no longer fits on %s, and is on %s", id, before.support(id), e.support(id)).
				About(e.Scene.Object(id).Object).Try("make that larger too, or undo"))
		}
	}
	return nil
}

func (e *Editor) tip(ctx context.Context, copies []string, op operation.Tip) error {
	if op.Posture == "" {
		return fault.Inputf("posture: it is empty; give upright, lying or upside-down")
	}
	if op.Posture == scenegraph.Upright && !slices.ContainsFunc(copies, func(id string) bool { return e.Scene.Object(id).Rotation.Up().Z < math.Cos(noticedTurn) }) {
		e.note(diagnostic.New(diagnostic.Note, "%s is upright already", copies[0]))
		return nil
	}
	return e.restyle(ctx, copies, func(o *scenegraph.Object) error {
		if o.Posture = op.Posture; e.Models[o.ID].Figures != nil {
			o.Action, o.Stance = "", ""
		}
		return nil
	})
}

func (e *Editor) resize(ctx context.Context, copies []string, op operation.Resize) error {
	return e.restyle(ctx, copies, func(o *scenegraph.Object) error {
		now := e.Scene.Object(e.Graph.CopyIDs(*o)[0])
		was, stretches := sides(now), conceptOf(now).Has(concept.Furniture|concept.HumanScale|concept.Covering|concept.Opening)
		native := now.Mesh.AsMade().Bounds().Size()
		if now.Action != "" { // The size of a person is that at which they stand.
			native = e.Models[o.ID].Mesh.Bounds().Size()
			was = native.Mul(cmp.Or(o.Height, o.Extent, native.Z) / native.Z)
		}
		size, err := resized(was, op.Sizing, stretches)
		if err != nil {
			return err
		}
		spread := op.To.Extent > 0 && conceptOf(now).Has(concept.HumanScale) && was.Z < max(was.X, was.Y) // A table of 2 m is no higher.
		if (spread || conceptOf(now).Has(concept.Covering)) && op.To.Height+op.Times.Height+op.Plus.Height == 0 {
			size.Z = was.Z
		}
		o.Extent, o.Width, o.Depth, o.Height = 0, size.X, size.Y, size.Z
		if size.Normalize().Distance(native.Normalize()) < 1e-9 {
			o.Extent, o.Width, o.Depth, o.Height = max(size.X, size.Y, size.Z), 0, 0, 0
		}
		return nil
	})
}

// resized returns the sides that a sizing makes of some. Unless the thing stretches, one side that is
// given in metres takes the others with it.
func resized(size r3.Vector, s operation.Sizing, stretches bool) (r3.Vector, error) {
	if s == (operation.Sizing{}) {
		return size, fault.Inputf("it does not say how the size changes; give to, times or plus")
	}
	change := func(by operation.Size, evenly bool, next func(side, x float64) float64) {
		length := &size.X
		if size.Y > size.X {
			length = &size.Y
		}
		longest := max(size.X, size.Y, size.Z)
		if by.Extent != 0 {
			size = size.Mul(next(longest, by.Extent) / longest)
		}
		if area := size.X * size.Y; by.Area != 0 {
			factor := math.Sqrt(next(area, by.Area) / area)
			size.X, size.Y = factor*size.X, factor*size.Y
		}
		given := []float64{by.Length, by.Width, by.Depth, by.Height}
		alone := len(slices.DeleteFunc(slices.Clone(given), func(x float64) bool { return x == 0 })) == 1
		for i, side := range []*float64{length, &size.X, &size.Y, &size.Z} {
			if given[i] != 0 && evenly && alone {
				size = size.Mul(next(*side, given[i]) / *side)
			} else if given[i] != 0 {
				*side = next(*side, given[i])
			}
		}
	}
	change(s.To, !stretches, func(_, x float64) float64 { return x })
	change(s.Times, false, func(side, x float64) float64 { return side * x })
	change(s.Plus, !stretches, func(side, x float64) float64 { return side + x })
	if !(min(size.X, size.Y, size.Z) > 0) || math.IsInf(size.Norm(), 0) {
		return size, fault.Inputf("that would leave nothing of it; ask for less, or remove it instead")
	}
	return size, nil
}

func (e *Editor) paint(ctx context.Context, copies []string, op operation.Paint) error {
	like, err := e.targets(op.Like)
	switch {
	case err != nil:
		return err
	case len(like) > 0 && e.Scene.Object(like[0]) == nil:
		return fault.Inputf("the colour of the %s cannot be taken; name a thing, or the colour", like[0])
	case len(like) > 0:
		op.Color = cmp.Or(e.Graph.Object(like[0]).Color, paint.Color(e.Scene.Object(like[0]).Mesh, 0))
	case op.Color == "" && op.Material == "" && op.Lighten == 0, !(math.Abs(op.Lighten) <= 1):
		return fault.Inputf("it says no colour; give color, material or like, or lighten from -1 to 1")
	}
	for _, word := range []string{op.Color, op.Material} {
		if word != "" && !paint.Knows(word) {
			return fault.Inputf("%.60q is no colour or material that is known; use a common name, such as dark green or oak, or #rrggbb", word)
		}
	}
	for _, id := range e.detach(copies) {
		o, model, color := e.Graph.Object(id), *e.Models[id], op.Color
		var unshown diagnostic.List
		if model.Mesh, unshown = paint.Apply(model.Mesh, color, op.Material); op.Lighten != 0 {
			color = paint.Color(model.Mesh, op.Lighten)
			model.Mesh, unshown = paint.Apply(model.Mesh, color, "")
		}
		e.tell(id, unshown)
		for _, own := range e.Graph.CopyIDs(*o) {
			if posed := e.Scene.Object(own); posed.Action != "" { // Each has a mesh of its own.
				posed.Mesh, _ = paint.Apply(posed.Mesh, color, op.Material)
			}
		}
		o.Color, o.Material, e.Models[id] = cmp.Or(color, o.Color), cmp.Or(op.Material, o.Material), &model
	}
	return e.solve(ctx, nil, nil, nil)
}

// remodel takes the model that is asked for, or else the best that no edit has given up. When there
// is none, it starts on those again.
func (e *Editor) remodel(ctx context.Context, copies []string, op operation.Remodel) error {
	return e.restyle(ctx, copies, func(o *scenegraph.Object) error {
		had, told := e.Models[o.ID], len(e.Diagnostics)
		e.Rejected, o.Asset = append(without(e.Rejected, []string{had.ID}), had.ID), op.Asset
		for _, avoid := range [][]string{e.Rejected, {had.ID}} {
			e.Diagnostics = e.Diagnostics[:told]
			err := e.find(ctx, []string{o.ID}, map[string][]string{o.ID: avoid})
			if op.Asset != "" || ctx.Err() != nil {
				return err
			}
			if found := e.Models[o.ID]; err == nil && found.ID != had.ID && !standsIn(found.Source) {
				return nil
			}
		}
		return noOtherModel(o.Name)
	})
}

// standsIn reports whether the models of a source are not of the thing that was asked for.
func standsIn(source string) bool { return source == "similar" || source == "placeholder" }

func noOtherModel(name string) error {
	return fault.Inputf("there is no other model for %.60q; add one with `setpiece assets add`, or change its colour or size", name)
}
