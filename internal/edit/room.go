package edit

import (
	"context"
	"math"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/internal/base/fault"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/operation"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// Gaps in a room, in metres.
const (
	atWall  = 0.15 // within which a thing stands against a wall
	besides = 0.7  // within which it is with what it habitually goes with
)

func (e *Editor) resizeRoom(ctx context.Context, op operation.ResizeRoom) error {
	if e.Scene.Site != nil {
		return errFixedSite("its size")
	}
	if e.Scene.Room == nil {
		return fault.Inputf("the scene is in no room; name a thing, or make a scene in a room")
	}
	old := *e.Scene.Room
	size, err := resized(old.Inside().Size(), op.Sizing, true)
	if err != nil {
		return err
	}
	if op.To.Extent != 0 || op.Times.Extent != 0 || op.Plus.Extent != 0 { // A bigger room is no higher.
		height := operation.Sizing{To: operation.Size{Width: 1, Height: op.To.Height}, Times: operation.Size{Height: op.Times.Height}, Plus: operation.Size{Height: op.Plus.Height}}
		alone, _ := resized(old.Inside().Size(), height, true)
		size.Z = alone.Z
	}
	millimetres := func(x float64) float64 { return math.Round(1000*x) / 1000 }
	room := old
	room.Width, room.Depth, room.Height = millimetres(size.X), millimetres(size.Y), millimetres(size.Z)
	e.Graph.Room.Width, e.Graph.Room.Depth, e.Graph.Room.Height = room.Width, room.Depth, room.Height
	if err := e.Graph.Validate(); err != nil {
		return err
	}
	faulty := e.faults()
	moved, pinned := e.followWalls(&room)
	if err := e.solve(ctx, moved, resettled(e.crowdedOut(faulty)), nil); err != nil {
		return err
	}
	e.repin(pinned)
	for _, f := range measure.Check(e.Graph, e.Scene).Faults {
		if !faulty[f.ID] {
			return fault.Inputf("not everything fits in a room of %g by %g m and %g m high: %s; ask for a larger one, or first remove some things", room.Width, room.Depth, room.Height, f.Words)
		}
	}
	e.Last = []string{scenegraph.TargetRoom}
	return nil
}

// faults returns the copies that have a physical fault.
func (e *Editor) faults() map[string]bool {
	faulty := map[string]bool{}
	for _, f := range measure.Check(e.Graph, e.Scene).Faults {
		faulty[f.ID] = true
	}
	return faulty
}

// crowdedOut returns the copies that must find another place: of two that newly collide, the smaller.
func (e *Editor) crowdedOut(before map[string]bool) (copies []string) {
	for _, f := range measure.Check(e.Graph, e.Scene).Faults {
		if before[f.ID] || e.Scene.Object(f.ID) == nil {
			continue
		}
		id := e.base(f.ID)
		if e.Scene.Object(f.Other) != nil {
			other := e.Scene.Object(e.base(f.Other))
			stays := concept.Opening | concept.Covering
			if o := e.Scene.Object(id); conceptOf(o).Has(stays) || sides(other).Norm() < sides(o).Norm() && !conceptOf(other).Has(stays) {
				id = other.ID
			}
		}
		copies = append(copies, without([]string{id}, copies)...)
	}
	return copies
}

// followWalls gives the scene another room, and shifts each thing with the wall or the thing that it
// belongs to. It returns the copies that moved, and the objects that were pinned.
func (e *Editor) followWalls(room *scene.Room) (moved, pinned []string) {
	shifts := map[string]r3.Vector{}
	var shiftOf func(id string) r3.Vector
	shiftOf = func(id string) r3.Vector {
		if shift, known := shifts[id]; known || id == "" {
			return shift
		}
		shifts[id] = r3.Vector{} // Two things may each be beside the other.
		if below := e.bearer(id); below != "" {
			shifts[id] = shiftOf(below)
			return shifts[id]
		}
		shifts[id] = e.withWalls(id, shiftOf(e.leader(id)), room)
		return shifts[id]
	}
	for _, o := range e.Scene.Objects {
		if shiftOf(o.ID) != (r3.Vector{}) {
			moved = append(moved, o.ID)
		}
	}
	pinned = e.unpin(moved)
	for _, id := range moved {
		o := e.Scene.Object(id)
		o.Pose = o.Shift(shifts[id])
	}
	for i, o := range room.Openings {
		room.Openings[i].Center += shifts[o.ID].Dot(r3.Vector{X: math.Abs(o.Wall.Inward().Y), Y: math.Abs(o.Wall.Inward().X)})
		room.Openings[i].Sill += shifts[o.ID].Z
	}
	e.Scene.Room = room
	return moved, pinned
}

// withWalls returns a copy's shift for another room: that of the walls and the ceiling that it is at,
// and otherwise the one given, as far as that keeps it inside.
func (e *Editor) withWalls(id string, shift r3.Vector, room *scene.Room) r3.Vector {
	o, old := e.Scene.Object(id), e.Scene.Room
	box, c, limit := o.Bounds(), conceptOf(o), room.Inside()
	if shift.Z = 0; o.Fixed && old.Height-box.Max.Z < noticed {
		shift.Z = room.Height - old.Height
	}
	inside := confined(box, shift, limit)
	if !o.Fixed || c.Has(concept.Passage) {
		inside.Z = 0
	}
	for _, wall := range scene.Walls() {
		in := wall.Inward()
		if gap := wallGap(old, wall, box); gap <= atWall && (o.Fixed || !c.Has(concept.DrawnUp|concept.Covering)) {
			inside = inside.Add(in.Mul(gap - wallGap(room, wall, box) - inside.Dot(in)))
		}
	}
	return inside
}

// bearer returns the copy that a copy stands on or is fixed to, or "".
func (e *Editor) bearer(id string) string {
	for _, r := range e.Graph.Relations {
		if measure.Holding(r) && r.Type != scenegraph.Above && names(r.Subject, []string{id}) && e.Graph.Object(r.Target) != nil {
			return e.nearest(id, e.copiesNamed(r.Target))
		}
	}
	if below := e.support(id); below != scenegraph.TargetGround {
		return below
	}
	return ""
}

// leader returns the copy that a copy belongs beside, by the graph or else by habit, or "".
func (e *Editor) leader(id string) string {
	if companion := e.companion(id); companion != "" {
		return companion
	}
	o := e.Scene.Object(id)
	h, own := conceptOf(o).Habits, plan.Of(o.Bounds())
	roles := slices.Concat(h.Beside, h.Before, h.Flanks, h.Under, h.Over, h.Faces)
	var near []string
	for i := range e.Scene.Objects {
		other := &e.Scene.Objects[i]
		if len(roles) > 0 && other.ID != id && own.Gap(plan.Of(other.Bounds())) <= besides && conceptOf(other).Serves(roles...) &&
			(sides(other).Norm() > sides(o).Norm() || conceptOf(o).Has(concept.Covering)) {
			near = append(near, other.ID)
		}
	}
	if len(near) == 0 {
		return ""
	}
	return e.nearest(id, near)
}
