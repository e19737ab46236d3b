package edit

import (
	"context"
	"math"
	"slices"

	"setpiece/diagnostic"
	"setpiece/geom"
	"setpiece/internal/base/fault"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/internal/spatial/site"
	"setpiece/layout"
	"setpiece/operation"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// A Hold says where a hand can take a copy.
type Hold string

// The holds.
const (
	OnSurfaces Hold = "surface" // anywhere that it would stand
	OnFloor    Hold = "floor"   // furniture, and what else belongs there
	OnWalls    Hold = "wall"
	Level      Hold = "level" // at its height, as what hangs from the ceiling
)

// Holds returns the hold of every copy, by its id.
func (e *Editor) Holds() map[string]Hold {
	holds := make(map[string]Hold, len(e.Scene.Objects))
	for i := range e.Scene.Objects {
		holds[e.Scene.Objects[i].ID] = e.hold(&e.Scene.Objects[i])
	}
	return holds
}

func (e *Editor) hold(o *scene.Object) Hold {
	onWall := func(r scenegraph.Relation) bool {
		return r.Type == scenegraph.MountedOn && r.Target == scenegraph.TargetWall && names(r.Subject, []string{o.ID})
	}
	switch c := conceptOf(o); {
	case !o.Fixed && c.Has(concept.Furniture|concept.Covering):
		return OnFloor
	case !o.Fixed:
		return OnSurfaces
	case e.Graph.Indoors() && !c.Has(concept.Opening) && slices.ContainsFunc(e.Graph.Relations, onWall):
		return OnWalls
	}
	return Level
}

// load returns all that goes where a copy goes: what it bears or holds, and what leans on it.
func (e *Editor) load(id string) []string {
	all := []string{id}
	for i := 0; i < len(all); i++ {
		for _, o := range e.Scene.Objects {
			leans := o.Parent == "" && slices.Contains(o.RestingOn, all[i]) && o.Rotation.Up().Z < math.Cos(noticedTurn)
			if (o.Parent == all[i] || leans) && !slices.Contains(all, o.ID) {
				all = append(all, o.ID)
			}
		}
	}
	return all[1:]
}

// roots returns those of some copies that none of the others carries.
func (e *Editor) roots(copies []string) []string {
	var carried []string
	for _, id := range copies {
		if !slices.Contains(carried, id) {
			carried = append(carried, e.load(id)...)
		}
	}
	return without(copies, carried)
}

// A grab is a set-pose operation, made ready for the layout.
type grab struct {
	handfuls []layout.Handful
	changes  []layout.Change
	// builtIn is set if any is a door, a rug or the like, which changes what is about it and so takes a whole layout.
	builtIn bool
}

func (e *Editor) grab(op operation.SetPose) (g grab, err error) {
	copies, err := e.subjects(op.Things)
	if err != nil {
		return g, err
	} else if len(copies) != 1 {
		return g, fault.Inputf("%d things cannot have one pose; name one, and the others in with", len(copies))
	}
	lead := e.Scene.Object(copies[0])
	move, turn := vector(op.Pose.Position).Sub(lead.Position), math.Remainder(op.Pose.Yaw*math.Pi/180-lead.Rotation.Heading(), 2*math.Pi)
	if !(move.Norm() <= farthestMove) || math.IsNaN(turn) {
		return g, fault.Inputf("that is past the limit of %d m for one move; move it less far", farthestMove)
	}
	if len(op.With) > 0 {
		others, err := e.subjects(op.With)
		if err != nil {
			return g, err
		}
		copies = append(copies, without(others, copies)...)
	}
	for _, id := range e.roots(copies) {
		o := *e.Scene.Object(id)
		from := o.Bounds().Center()
		o.Pose = o.Pivot(lead.Position, geom.Yaw(turn)).Shift(move)
		g.handfuls = append(g.handfuls, layout.Handful{ID: id, Load: e.load(id), Pose: o.Pose, Walled: e.hold(&o) == OnWalls})
		g.changes = append(g.changes, layout.Change{ID: id, Move: lead.Position.Add(move).Add(geom.Pose{Rotation: geom.Yaw(turn)}.Apply(from.Sub(lead.Position))).Sub(from), Turn: turn})
		g.builtIn = g.builtIn || conceptOf(&o).Has(concept.Covering) || o.Fixed && conceptOf(&o).Has(concept.Opening) || o.Fixed && o.Parent != ""
	}
	return g, nil
}

// Landing returns the poses, by id, that an operation would give to what it moves. It changes nothing and is quick.
// For a door, a rug or the like it returns none, as only carrying the operation out can tell.
func (e *Editor) Landing(op operation.SetPose) (map[string]geom.Pose, error) {
	g, err := e.grab(op)
	if err != nil || g.builtIn {
		return nil, err
	}
	weeded, weeds := *e.Scene, e.weeds(g.changes)
	weeded.Objects = slices.DeleteFunc(slices.Clone(weeded.Objects), func(o scene.Object) bool { return slices.Contains(weeds, o.ID) })
	return layout.Drop(&weeded, g.handfuls)
}

// setPose moves a copy as a hand would: it is let go at the pose, and what held it before no longer does.
func (e *Editor) setPose(ctx context.Context, op operation.SetPose) error {
	g, err := e.grab(op)
	if err != nil {
		return err
	}
	if weeds := e.weeds(g.changes); len(weeds) > 0 {
		if err := e.weed(ctx, g.changes); err != nil {
			return err
		}
		if g, err = e.grab(op); err != nil { // Copies may have other numbers now.
			return err
		}
	}
	e.Last = nil
	for _, h := range g.handfuls {
		e.Last = append(e.Last, h.ID)
	}
	if g.builtIn {
		e.release(only(e.Last, func(id string) bool { return !e.Scene.Object(id).Fixed }))
		told := len(e.Diagnostics)
		if err = e.carry(ctx, e.Last, shifting{}, g.changes); op.Near {
			e.Diagnostics = append(e.Diagnostics[:told], e.Diagnostics[told:].Notes()...)
		}
	} else {
		err = e.letGo(ctx, g.handfuls, op.Near)
	}
	if err != nil || !op.Pin {
		return err
	}
	return e.pin(ctx, e.Last, operation.Pin{})
}

// letGo drops some handfuls, and brings the graph into line with where they land.
func (e *Editor) letGo(ctx context.Context, handfuls []layout.Handful, near bool) error {
	poses, err := layout.Drop(e.Scene, handfuls)
	if err != nil {
		return err
	}
	var moved, left []string
	for _, o := range e.Scene.Objects {
		if _, ok := poses[o.ID]; ok {
			moved = append(moved, o.ID)
		}
	}
	// What hangs keeps only the relation that holds it up, which no longer names a wall.
	e.single(moved)
	all := slices.Clone(e.Graph.Relations)
	e.Graph.Relations = slices.DeleteFunc(e.Graph.Relations, func(r scenegraph.Relation) bool {
		return slices.ContainsFunc(e.Last, func(id string) bool {
			return names(r.Subject, []string{id}) && (!e.Scene.Object(id).Fixed || !measure.Holding(r) || e.Graph.Object(r.Target) != nil && holders(all, id) > 1)
		})
	})
	for i, r := range e.Graph.Relations {
		if r.Target == scenegraph.TargetWall && names(r.Subject, e.Last) {
			e.Graph.Relations[i].Part, e.Graph.Relations[i].Second = "", ""
		}
	}
	for i, o := range e.Scene.Objects {
		if pose, ok := poses[o.ID]; ok {
			e.Scene.Objects[i].Pose = pose
		} else if len(among(o.RestingOn, moved)) > 0 {
			left = append(left, o.ID)
		}
	}
	for _, h := range handfuls {
		if off := plan.Flat(poses[h.ID].Position.Sub(h.Pose.Position)).Norm(); off > noticed && !near && !h.Walled {
			e.note(diagnostic.New(diagnostic.NotMoved, "%s could not stay where it was moved, and is %.2f m from there", h.ID, off).
				About(e.Scene.Object(h.ID).Object).Try("move it less far, or first move what is in the way"))
		}
	}
	moved, left = e.follow(moved, left)
	unmet := e.Scene.Unmet // What the move has broken is to end, and what was unmet before it is not.
	measure.Check(e.Graph, e.Scene).Record(e.Scene)
	e.Scene.Unmet = unmet
	for _, id := range e.Last {
		if !e.Scene.Object(id).Fixed {
			e.Graph.Relations = append(e.Graph.Relations, e.standing(id)...)
		}
	}
	if len(left) > 0 {
		return e.solve(ctx, slices.Concat(moved, left), resettled(left), nil)
	}
	return e.solve(ctx, moved, nil, nil)
}

// standing returns the relation that says what a copy is on or in, if one holds.
func (e *Editor) standing(id string) []scenegraph.Relation {
	on := scenegraph.Relation{Subject: id, Type: scenegraph.On, Target: e.support(id)}
	if on.Target == scenegraph.TargetGround {
		return nil
	}
	in := on
	in.Type = scenegraph.In
	held := e.holding([]scenegraph.Relation{on, in})
	return held[:min(1, len(held))]
}

// follow gives copies that have been carried into another space that space. It returns the ids that they and some others have then.
func (e *Editor) follow(moved, others []string) (_, _ []string) {
	if !e.onFloor() {
		return moved, others
	}
	v, floor := view{e}, site.OfScene(e.Scene)
	var firsts []string
	for _, id := range slices.Concat(moved, others) {
		firsts = append(firsts, v.first(id))
	}
	for _, first := range firsts[:len(moved)] {
		id := e.now[first]
		if space := floor.About(id, plan.Flat(e.Scene.Object(id).Bounds().Center())).Room().Space; space != e.spaceOf(id) {
			object := e.detach([]string{id})[0]
			e.ungroup(object)
			e.Graph.Object(object).Space = space
		}
	}
	e.Graph.Relations = slices.DeleteFunc(e.Graph.Relations, func(r scenegraph.Relation) bool {
		return slices.ContainsFunc([]string{r.Target, r.Second}, func(ref string) bool { return e.Graph.Object(ref) != nil && e.spaceOf(ref) != e.spaceOf(r.Subject) })
	})
	for i, first := range firsts {
		firsts[i] = e.now[first]
	}
	return firsts[:len(moved)], firsts[len(moved):]
}

// pin has the graph give copies the poses that they have, or no longer.
func (e *Editor) pin(_ context.Context, copies []string, op operation.Pin) error {
	if op.Off {
		for _, id := range copies {
			if e.onFloor() && conceptOf(e.Scene.Object(id)).Has(concept.Passage) {
				return errFixedSite(id)
			}
			e.Graph.Object(id).Pose = nil
		}
		return nil
	}
	for _, id := range copies {
		if e.Scene.Object(id).Rotation.Up().Z <= 1-1e-9 {
			return fault.Inputf("%s does not stand plumb, and a pin holds only a place and a heading; stand it upright first", id)
		}
	}
	for i := range e.Last { // whose ids change on the way
		object := e.detach(e.Last[i : i+1])
		e.ungroup(object...)
		e.repin(object)
	}
	return nil
}
