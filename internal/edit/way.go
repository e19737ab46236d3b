package edit

import (
	"context"
	"math"
	"slices"
	"strings"

	"setpiece/diagnostic"
	"setpiece/geom"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/layout"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// misses reports whether the scene fails one of some relations.
func (e *Editor) misses(relations []scenegraph.Relation) bool {
	return slices.ContainsFunc(e.Scene.Unmet, func(u scene.Unmet) bool { return slices.Contains(relations, u.Relation) })
}

// movables returns the copies that stand on the floor or hang on a wall by themselves, and could make way for some others.
func (e *Editor) movables(others []string) (copies []string) {
	for i, o := range e.Scene.Objects {
		if !slices.Contains(others, o.ID) && (len(others) == 0 || e.spaceOf(o.ID) == e.spaceOf(others[0])) && e.bearer(o.ID) == "" && !conceptOf(&e.Scene.Objects[i]).Has(concept.Opening|concept.Covering|concept.Ceiling|concept.Rooted) {
			copies = append(copies, o.ID)
		}
	}
	return copies
}

// inTheWay returns the copies on the floor that a move would run into.
func (e *Editor) inTheWay(c layout.Change, spared []string) []string {
	if e.bearer(c.ID) != "" || e.Scene.Object(c.ID).Fixed {
		return nil
	}
	goal := *e.Scene.Object(c.ID)
	goal.Pose = goal.Shift(c.Move)
	return only(e.movables(spared), func(id string) bool {
		return !e.Scene.Object(id).Fixed && plan.Of(goal.Bounds()).Gap(plan.Of(e.Scene.Object(id).Bounds())) <= 0
	})
}

// weed removes the low plants of the scenery from where some changes take things on land.
func (e *Editor) weed(ctx context.Context, changes []layout.Change) error {
	weeds := e.weeds(changes)
	if len(weeds) == 0 {
		return nil
	}
	e.note(diagnostic.New(diagnostic.Note, "%s grew there, and made way", strings.Join(weeds, ", ")))
	return e.remove(ctx, weeds)
}

func (e *Editor) weeds(changes []layout.Change) (weeds []string) {
	const low, margin = 1.2, 0.1 // metres
	for i := 0; e.Graph.OnLand() && i < len(changes); i++ {
		goal := *e.Scene.Object(changes[i].ID)
		goal.Pose = goal.Pivot(goal.Bounds().Center(), geom.Yaw(changes[i].Turn)).Shift(changes[i].Move)
		spot := plan.Of(goal.Bounds())
		for _, o := range e.Scene.Objects {
			near := plan.Flat(o.Position).Sub(spot.Center).Norm() < spot.Half.Norm()+2*low // which spares most the measuring
			if near && o.Object != goal.Object && spot.Gap(plan.Of(o.Bounds())) < margin && sides(&o).Z < low &&
				e.Graph.Object(o.ID).Optional && conceptOf(&o).Has(concept.Plant) && !conceptOf(&o).Has(concept.Enclosing) {
				weeds = append(weeds, without([]string{o.ID}, weeds)...)
			}
		}
	}
	if slices.ContainsFunc(changes, func(c layout.Change) bool { return names(e.Scene.Object(c.ID).Object, weeds) }) {
		return nil
	}
	return weeds
}

// clearPlace finds where copies would stand by some relations in a room with nothing else, and has what
// is there now find another place. It starts from an earlier state, whose graph has the relations.
func (e *Editor) clearPlace(ctx context.Context, before *Editor, copies []string, relations []scenegraph.Relation) error {
	const elbowRoom = 0.05 // metres
	spared := slices.Clone(copies)
	for _, r := range relations {
		if before.Graph.Object(r.Subject) == nil || before.bearsOn(r) {
			return nil
		}
		for _, end := range []string{r.Target, r.Second} {
			if before.Graph.Object(end) != nil {
				for _, id := range before.copiesNamed(end) {
					spared = append(spared, id, before.base(id))
				}
			}
		}
	}
	others, bare := before.movables(spared), before.clone()
	gone := slices.Clone(others)
	for _, o := range before.Scene.Objects {
		if !slices.Contains(others, o.ID) && !slices.Contains(spared, o.ID) && before.carried(o.ID, others) {
			gone = append(gone, o.ID)
		}
	}
	if len(gone) == 0 {
		return nil
	}
	now := func(id string) string { return bare.Now(view{before}.first(id)) }
	bare.drop(gone)
	var left []string
	for _, id := range copies {
		left = append(left, now(id))
	}
	if err := bare.solve(ctx, left, afresh(left), relations); err != nil || bare.misses(relations) {
		return ctx.Err() // The plain attempt stands, and tells of what it missed.
	}
	blockers := only(others, func(id string) bool {
		box := before.Scene.Object(id).Bounds()
		return slices.ContainsFunc(left, func(own string) bool {
			goal := bare.Scene.Object(own).Bounds()
			return plan.Of(goal).Gap(plan.Of(box)) < elbowRoom && goal.Min.Z < box.Max.Z && box.Min.Z < goal.Max.Z
		})
	})
	freed := before.clone()
	freed.single(blockers)
	freed.Graph.Relations = slices.DeleteFunc(freed.Graph.Relations, func(r scenegraph.Relation) bool { return names(r.Subject, blockers) && !measure.Holding(r) })
	faults := len(measure.Check(e.Graph, e.Scene).Faults)
	changes := afresh(blockers)
	for i, id := range copies {
		from, to := before.Scene.Object(id), bare.Scene.Object(left[i])
		turn := math.Remainder(to.Rotation.Heading()-from.Rotation.Heading(), 2*math.Pi)
		changes = append(changes, layout.Change{ID: id, Move: to.Bounds().Center().Sub(from.Bounds().Center()), Turn: turn})
	}
	return e.makeWay(ctx, freed, copies, changes, relations, func(after *Editor) bool {
		return !after.misses(relations) && len(measure.Check(after.Graph, after.Scene).Faults) <= faults
	})
}

// bearsOn reports whether a relation puts its subject on or in a thing, where nothing on the floor is in its way.
func (e *Editor) bearsOn(r scenegraph.Relation) bool {
	return supports(r) && e.Graph.Object(r.Target) != nil
}

// dropLeftOut takes out of the graph the furnishing of an earlier scene that a layout has left out, and reports whether there was any.
func (e *Editor) dropLeftOut(before *scene.Scene) bool {
	var gone []string
	for _, o := range before.Objects {
		if own := e.Graph.Object(o.ID); own != nil && own.Optional && e.Scene.Object(o.ID) == nil && slices.Contains(e.Graph.CopyIDs(*own), o.ID) {
			o.RestingOn = slices.Clone(o.RestingOn)
			e.Scene.Objects, gone = append(e.Scene.Objects, o), append(gone, o.ID) // to be renumbered with its copies
		}
	}
	if len(gone) > 0 {
		e.drop(gone)
		e.Scene.Objects = e.Scene.Objects[:len(e.Scene.Objects)-len(gone)]
	}
	return len(gone) > 0
}
