package edit

import (
	"context"
	"math"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/diagnostic"
	"setpiece/internal/spatial/measure"
	"setpiece/layout"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// solve lays the scene out again with some changes, and brings the graph into line with it. What
// was asked just now stays in the graph even if it is unmet. An older relation of the concerned
// copies gives way, with a warning, since its other end must not move.
func (e *Editor) solve(ctx context.Context, concerned []string, changes []layout.Change, asked []scenegraph.Relation) error {
	e.keepSubjects()
	e.openFor(asked)
	pinned := e.unpin(concerned)
	failedBefore := map[scenegraph.Relation]bool{}
	for _, u := range e.Scene.Unmet {
		failedBefore[u.Relation] = true
	}
	all, before := e.Graph.Relations, e.Scene
	shifted := slices.ContainsFunc(changes, func(c layout.Change) bool { return c != layout.Change{ID: c.ID} })
	e.Graph.Relations = slices.DeleteFunc(slices.Clone(all), func(r scenegraph.Relation) bool {
		tied := names(r.Target, concerned) || names(r.Second, concerned) || shifted && names(r.Subject, concerned)
		displaced := len(asked) > 0 || shifted
		needed := supports(r) && (r.Type != scenegraph.Above || holders(all, r.Subject) == 1) // A picture on a wall needs no sofa below it.
		return tied && displaced && !needed && !slices.Contains(asked, r)
	})
	if err := e.lay(ctx, changes); err != nil {
		return err
	}
	whole := *e.Graph
	whole.Relations = all
	report := measure.Check(&whole, e.Scene)
	// No review follows an edit, so what was placed where it would fall gets other choices here.
	const moreTries = 3
	tips := func(f measure.Fault) bool {
		return f.Kind == measure.Tipping && (before.Object(f.ID) == nil || slices.Contains(changes, layout.Change{ID: f.ID}))
	}
	for try := 0; try < moreTries && slices.ContainsFunc(report.Faults, tips); try++ {
		e.Scene, e.layout.Seed = before, e.layout.Seed+1
		if err := e.lay(ctx, changes); err != nil {
			return err
		}
		report = measure.Check(&whole, e.Scene)
	}
	if adrift := loose(report, all, failedBefore, concerned, before); len(adrift) > 0 {
		if err := e.lay(ctx, adrift); err != nil {
			return err
		}
		report = measure.Check(&whole, e.Scene)
	}

	failed := map[scenegraph.Relation]bool{}
	for _, u := range report.Unmet() {
		failed[u.Relation] = true
	}
	e.Graph.Relations = slices.DeleteFunc(slices.Clone(all), func(r scenegraph.Relation) bool {
		broken := failed[r] && !slices.Contains(asked, r) && !failedBefore[r]
		onlyHold := measure.Holding(r) && holders(all, r.Subject) <= 1
		ends := broken && !onlyHold
		if ends {
			e.note(diagnostic.New(diagnostic.RelationEnded, "%s no longer holds, and was taken out of the graph", measure.Say(r)))
		}
		return ends
	})
	e.repin(pinned)
	if e.dropLeftOut(before) || len(e.Graph.Relations) < len(all) {
		report = measure.Check(e.Graph, e.Scene)
	}
	report.Record(e.Scene)
	return e.Graph.Validate()
}

// loose returns changes for what a new layout has left in the air. What was above a thing that has moved
// must go with it, as nothing else would hold it up, and what was lifted for a rug may have missed that.
func loose(report *measure.Report, all []scenegraph.Relation, failedBefore map[scenegraph.Relation]bool, concerned []string, before *scene.Scene) []layout.Change {
	var hovering, lifted []string
	for _, f := range report.Relations {
		if f.Relation.Type == scenegraph.Above && !f.Met && !failedBefore[f.Relation] && holders(all, f.Subject) == 1 {
			hovering = append(hovering, f.Subject)
		}
	}
	for _, f := range report.Faults {
		if was := before.Object(f.ID); f.Kind == measure.Floating && was != nil && len(was.RestingOn) > 0 {
			lifted = append(lifted, f.ID)
		}
	}
	return append(afresh(without(hovering, concerned)), resettled(without(lifted, hovering))...)
}

// resettled asks for copies to come to rest as near as they can to where they are.
func resettled(copies []string) (changes []layout.Change) {
	for _, id := range copies {
		changes = append(changes, layout.Change{ID: id, Move: r3.Vector{X: 1e-9}})
	}
	return changes
}

func (e *Editor) lay(ctx context.Context, changes []layout.Change) (err error) {
	e.refigure(ctx)
	opts := e.layout
	opts.From, opts.Changes = e.Scene, changes
	if e.Scene, err = layout.Solve(ctx, e.Graph, e.Models, opts); err != nil {
		return err
	}
	for _, d := range e.Scene.Warnings { // A later layout would not tell of it again.
		if d.Code == diagnostic.Resized {
			e.note(d)
		}
	}
	return nil
}

// holders counts the relations that hold a copy in place.
func holders(relations []scenegraph.Relation, id string) (n int) {
	for _, r := range relations {
		if measure.Holding(r) && names(r.Subject, []string{id}) {
			n++
		}
	}
	return n
}

// unpin frees some copies, and all that rests on them, from the poses that the graph gives. It
// returns the objects that had one.
func (e *Editor) unpin(copies []string) (objects []string) {
	copies = slices.Clone(copies)
	for i := 0; i < len(copies); i++ {
		for _, o := range e.Scene.Objects {
			if slices.Contains(o.RestingOn, copies[i]) && !slices.Contains(copies, o.ID) {
				copies = append(copies, o.ID)
			}
		}
		if o := e.Graph.Object(copies[i]); o != nil && o.Pose != nil {
			o.Pose, objects = nil, append(objects, o.ID)
		}
	}
	return objects
}

// repin pins objects where they are now, if a pose can say how they stand.
func (e *Editor) repin(objects []string) {
	for _, id := range objects {
		var now *scene.Object
		if o := e.Graph.Object(id); o != nil {
			if now = e.Scene.Object(e.Graph.CopyIDs(*o)[0]); now.Rotation.Up().Z > 1-1e-9 {
				o.Pose = &scenegraph.Pose{Position: [3]float64{now.Position.X, now.Position.Y, now.Position.Z}, Yaw: now.Rotation.Heading() * 180 / math.Pi}
			}
		}
	}
}

// afresh asks for copies to be placed by their relations.
func afresh(copies []string) (changes []layout.Change) {
	for _, id := range copies {
		changes = append(changes, layout.Change{ID: id})
	}
	return changes
}

// supports reports whether a relation says what holds its subject up.
func supports(r scenegraph.Relation) bool {
	return measure.Holding(r) || r.Type == scenegraph.On || r.Type == scenegraph.In || r.Type == scenegraph.LeaningOn
}
