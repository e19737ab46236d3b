package edit

import (
	"context"
	"slices"

	"setpiece/internal/base/fault"
	"setpiece/operation"
)

// apply carries out one operation.
func (e *Editor) apply(ctx context.Context, op operation.Operation) error {
	e.flatten()
	e.refigure(ctx)
	e.previous = e.Last
	defer func() { e.Touched = append(e.Touched, without(e.Last, e.Touched)...) }()
	switch op := op.(type) {
	case operation.Add:
		return e.add(ctx, op)
	case operation.Remove:
		return on(ctx, e, op.Things, op, func(ctx context.Context, copies []string, _ operation.Remove) error { return e.remove(ctx, copies) })
	case operation.Replace:
		return on(ctx, e, op.Things, op, e.replace)
	case operation.Copy:
		return on(ctx, e, op.Things, op, e.duplicateEach)
	case operation.Relate:
		return e.relate(ctx, op)
	case operation.Move:
		return on(ctx, e, op.Things, op, e.move)
	case operation.Approach:
		return on(ctx, e, op.Things, op, e.approach)
	case operation.Cross:
		return on(ctx, e, op.Things, op, e.cross)
	case operation.Turn:
		return on(ctx, e, op.Things, op, e.turn)
	case operation.Face:
		return on(ctx, e, op.Things, op, e.face)
	case operation.Tip:
		return on(ctx, e, op.Things, op, e.tip)
	case operation.Open:
		return on(ctx, e, op.Things, op, e.open)
	case operation.Close:
		return on(ctx, e, op.Things, op, e.shut)
	case operation.Act:
		return on(ctx, e, op.Things, op, e.act)
	case operation.Resize:
		return on(ctx, e, op.Things, op, e.resize)
	case operation.Paint:
		return on(ctx, e, op.Things, op, e.paint)
	case operation.Remodel:
		return on(ctx, e, op.Things, op, e.remodel)
	case operation.Swap:
		return on(ctx, e, op.Things, op, e.swap)
	case operation.Arrange:
		return on(ctx, e, op.Things, op, e.arrange)
	case operation.SetPose:
		return e.setPose(ctx, op)
	case operation.Pin:
		return on(ctx, e, op.Things, op, e.pin)
	case operation.Shuffle:
		return e.shuffle(ctx, op)
	case operation.SetGround:
		return e.setGround(ctx, op)
	case operation.PaintRoom:
		return e.paintRoom(ctx, op)
	case operation.SetLight:
		return e.setLight(op)
	case operation.SetCamera:
		return e.setCamera(op)
	case operation.Switch:
		return e.switchOn(op)
	case operation.ResizeRoom:
		return e.resizeRoom(ctx, op)
	}
	return fault.Inputf("%T is no operation; give a value of one of the types of package operation", op)
}

// on carries out an operation on the copies that it selects, which are then the last that were
// changed, unless it says otherwise.
func on[O operation.Operation](ctx context.Context, e *Editor, things operation.Things, op O, do func(context.Context, []string, O) error) error {
	copies, err := e.subjects(things)
	if err != nil {
		return err
	}
	e.Last = copies
	return do(ctx, copies, op)
}

// subjects returns the copies that an operation is to change.
func (e *Editor) subjects(things operation.Things) ([]string, error) {
	copies, err := e.all(things)
	switch {
	case err != nil:
		return nil, err
	case len(copies) == 0:
		return nil, fault.Inputf("it does not say which things; name some")
	case slices.ContainsFunc(copies, e.isRegion):
		return nil, errFixedSite(only(copies, e.isRegion)[0])
	case slices.ContainsFunc(copies, isScenery):
		return nil, fault.Inputf("of the room itself, only its size, its floor and the colour of its walls can be edited; name a thing in it")
	}
	return copies, nil
}

// targets returns the copies or the scenery that an operation speaks of besides its subjects. For
// it, the last thing changed is still the one that the operation before left.
func (e *Editor) targets(things operation.Things) ([]string, error) {
	before := *e
	before.Last = e.previous
	return before.all(things)
}
