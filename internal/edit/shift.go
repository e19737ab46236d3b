package edit

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/golang/geo/r3"

	"setpiece/diagnostic"
	"setpiece/internal/base/fault"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/plan"
	"setpiece/layout"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// noticedTurn is by how much, in radians, a turn may miss without a word.
const noticedTurn = 3 * math.Pi / 180

// A shifting says how changes of pose are meant.
type shifting struct {
	// vague is set where no distance was stated, so that going half of the way is enough.
	vague bool
	// relations take the place of any that turned the copies.
	relations []scenegraph.Relation
}

// shift moves and turns copies from where they are.
func (e *Editor) shift(ctx context.Context, copies []string, how shifting, change func(id string) layout.Change) error {
	var changes []layout.Change
	for _, id := range copies {
		if e.carried(id, copies) {
			continue
		}
		c := change(id)
		if c.Move.Z != 0 && !e.Scene.Object(id).Fixed {
			return fault.Inputf("%s is not fixed to anything, so it would only fall; put it on or above something", id)
		}
		changes = append(changes, c)
	}
	return e.carry(ctx, copies, how, changes)
}

// carried reports whether a copy stands or leans on one of some others, and so goes where that goes.
func (e *Editor) carried(id string, others []string) bool {
	for _, r := range e.Graph.Relations {
		if r.Type == scenegraph.LeaningOn && names(r.Subject, []string{id}) && names(r.Target, without(others, []string{id})) {
			return true
		}
	}
	for range e.Scene.Objects { // Two things may lean on each other.
		if id = e.support(id); id == scenegraph.TargetGround || slices.Contains(others, id) {
			break
		}
	}
	return slices.Contains(others, id)
}

// carry makes changes of pose, and tells of those that could not be made in full.
func (e *Editor) carry(ctx context.Context, copies []string, how shifting, changes []layout.Change) error {
	if slices.ContainsFunc(changes, func(c layout.Change) bool { return !(c.Move.Norm() <= farthestMove) }) {
		return fault.Inputf("that is past the limit of %d m for one move; move it less far", farthestMove)
	}
	changes = slices.DeleteFunc(changes, func(c layout.Change) bool { return c == layout.Change{ID: c.ID} })
	if err := e.weed(ctx, changes); err != nil {
		return err
	}
	e.single(copies)
	if len(how.relations) > 0 {
		e.spellOut(func(r scenegraph.Relation) bool { return names(r.Subject, copies) && r.Type == scenegraph.Facing })
		e.Graph.Relations = append(slices.DeleteFunc(e.Graph.Relations, func(r scenegraph.Relation) bool {
			return names(r.Subject, copies) && (r.Type == scenegraph.Facing || r.Type == scenegraph.Rotation)
		}), how.relations...)
	}
	before := e.clone()
	if err := e.solve(ctx, copies, changes, how.relations); err != nil {
		return err
	}
	// What has no room to turn is first drawn out, as a chair is from under a desk.
	for _, metres := range []float64{0.15, 0.3, 0.5, 0.8} {
		drawn, stuck := slices.Clone(changes), false
		for i, c := range changes {
			if c.Move == (r3.Vector{}) && astray(before.Scene, e.Scene, c) > noticedTurn {
				drawn[i].Move, stuck = before.wayOut(c.ID).Mul(metres), true
			}
		}
		if !stuck {
			break
		}
		again := before.clone()
		if err := again.solve(ctx, copies, drawn, how.relations); err != nil {
			return err
		}
		if !slices.ContainsFunc(changes, func(c layout.Change) bool { return astray(before.Scene, again.Scene, c) > noticedTurn }) {
			*e = *again
		}
	}
	// What cannot face its target from where it is goes to where it can.
	if len(how.relations) > 0 && e.misses(how.relations) {
		again := before.clone()
		if err := again.put(ctx, copies, append(again.holds(copies), how.relations...)); err != nil {
			return err
		}
		if !again.misses(how.relations) {
			*e = *again
			e.note(diagnostic.New(diagnostic.Note, "%s had no room to turn where it stood, and was moved", strings.Join(copies, ", ")))
			return nil
		}
	}
	// A table that its chairs hem in takes them along, and a sofa pushes what stands in its way.
	together := slices.Clone(changes)
	for _, c := range changes {
		if _, missed := miss(before.Scene, e.Scene, c, how.vague); missed && c.Turn != 0 {
			for _, beside := range without(before.followers(c.ID), copies) {
				arm := before.Scene.Object(beside).Position.Sub(before.Scene.Object(c.ID).Position)
				sin, cos := math.Sincos(c.Turn)
				swung := r3.Vector{X: cos*arm.X - sin*arm.Y, Y: sin*arm.X + cos*arm.Y, Z: arm.Z}
				together = append(together, layout.Change{ID: beside, Move: swung.Sub(arm), Turn: c.Turn})
			}
		} else if missed {
			followers := without(before.followers(c.ID), copies)
			for _, beside := range append(followers, before.inTheWay(c, slices.Concat(copies, followers))...) {
				together = append(together, layout.Change{ID: beside, Move: c.Move})
			}
		}
	}
	err := e.makeWay(ctx, before, copies, together, how.relations, func(after *Editor) bool {
		return !slices.ContainsFunc(changes, func(c layout.Change) bool { _, missed := miss(before.Scene, after.Scene, c, how.vague); return missed })
	})
	for _, c := range changes {
		went := e.outline(c.ID, c.ID).Center.Sub(before.outline(c.ID, c.ID).Center).Sub(plan.Flat(c.Move))
		if e.Graph.OnLand() && went.Norm() > c.Move.Norm()+e.Scene.Object(c.ID).Bounds().Extent() && err == nil {
			return fault.Inputf("%s has no room there or anywhere near; name another place, or first remove what is in the way", c.ID)
		}
		if d, missed := miss(before.Scene, e.Scene, c, how.vague); missed {
			e.note(d.About(e.Scene.Object(c.ID).Object))
		}
	}
	return err
}

// holds returns the relations that say what holds some copies up.
func (e *Editor) holds(copies []string) []scenegraph.Relation {
	return slices.DeleteFunc(slices.Clone(e.Graph.Relations), func(r scenegraph.Relation) bool { return !supports(r) || !names(r.Subject, copies) })
}

// followers returns the copies on the floor that belong right beside a copy, as chairs do at a table.
func (e *Editor) followers(id string) (copies []string) {
	const reach = 0.4 // metres
	for _, o := range e.Scene.Objects {
		if o.ID != id && !o.Fixed && e.outline(id, id).Gap(plan.Of(o.Bounds())) < reach && !conceptOf(&o).Has(concept.Covering) &&
			e.support(o.ID) == scenegraph.TargetGround && e.leader(o.ID) == id {
			copies = append(copies, o.ID)
		}
	}
	return copies
}

// makeWay tries changes that move others besides some copies, from an earlier state, and keeps what
// comes of them if that is better.
func (e *Editor) makeWay(ctx context.Context, before *Editor, copies []string, changes []layout.Change, asked []scenegraph.Relation, better func(*Editor) bool) error {
	var others []string
	for _, c := range changes {
		others = append(others, without([]string{c.ID}, copies)...)
	}
	if len(others) == 0 {
		return nil
	}
	again := before.clone()
	if err := again.solve(ctx, slices.Concat(copies, others), changes, asked); err != nil || !better(again) {
		return err
	}
	*e = *again
	e.note(diagnostic.New(diagnostic.Note, "%s had to move too, to make way", strings.Join(others, ", ")))
	return nil
}

// wayOut returns the direction away from what a copy is drawn up to, or else toward the middle of its room.
func (e *Editor) wayOut(id string) r3.Vector {
	at := e.outline(id, id).Center
	if beside := e.leader(id); beside != "" && conceptOf(e.Scene.Object(id)).Has(concept.DrawnUp) {
		return plan.Lift(at.Sub(e.outline(beside, id).Center).Normalize(), 0)
	}
	return plan.Lift(e.about(id).Floor().Center.Sub(at).Normalize(), 0)
}

// astray returns by how much, in radians, a copy's heading is not the one that a change asked for.
func astray(before, after *scene.Scene, c layout.Change) float64 {
	return math.Abs(math.Remainder(after.Object(c.ID).Rotation.Heading()-before.Object(c.ID).Rotation.Heading()-c.Turn, 2*math.Pi))
}

// miss tells how a change was not made, if it was not.
func miss(before, after *scene.Scene, c layout.Change, vague bool) (_ diagnostic.Diagnostic, missed bool) {
	const step = 0.1 // metres by which furniture may rise, as on to a rug
	if was, is := before.Object(c.ID), after.Object(c.ID); !is.Fixed && conceptOf(is).Has(concept.Furniture) && is.Position.Z > was.Position.Z+step && !slices.Contains(is.RestingOn, scenegraph.TargetGround) {
		return diagnostic.New(diagnostic.NotMoved, "%s has no room there, and lies on %s", c.ID, strings.Join(is.RestingOn, " and ")).Try("first move what is in the way"), true
	}
	if c.Move == (r3.Vector{}) {
		off := astray(before, after, c)
		return diagnostic.New(diagnostic.NotMoved, "%s has no room to turn as asked, and is %.0f degrees from that", c.ID, off*180/math.Pi).
			Try("first move it to where there is room"), off > noticedTurn
	}
	is, leeway := after.Object(c.ID), noticed
	off := is.Bounds().Center().Sub(before.Object(c.ID).Bounds().Center().Add(c.Move))
	if !is.Fixed {
		off.Z = 0
	}
	if vague {
		leeway += c.Move.Norm() / 2
	}
	return diagnostic.New(diagnostic.NotMoved, "%s could not stay where it was moved, and is %.2f m from there", c.ID, off.Norm()).
		Try("move it less far, or first move what is in the way"), off.Norm() > leeway
}
