package edit

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/golang/geo/r2"

	"setpiece/internal/base/fault"
	"setpiece/internal/base/suggest"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/layout"
	"setpiece/operation"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// shuffle finds other places for some copies in a draft, and then moves them there with their loads.
func (e *Editor) shuffle(ctx context.Context, op operation.Shuffle) error {
	const tries = 4
	roots, err := e.toShuffle(op)
	if err != nil {
		return err
	}
	faults := len(measure.Check(e.Graph, e.Scene).Faults)
	for try := range uint64(tries) {
		draft := e.clone()
		draft.layout.Seed = e.layout.Seed + (op.Seed+1)*tries + try
		clear(draft.now) // It is to follow the ids that the copies have now.
		for _, o := range e.Scene.Objects {
			draft.now[o.ID] = o.ID
		}
		redo := draft.scatter
		if len(op.Things) == 0 && e.Graph.Indoors() {
			redo = func(ctx context.Context, roots []string) (*scene.Scene, error) {
				return draft.refurnish(ctx, roots, op.Zone)
			}
		}
		found, err := redo(ctx, roots)
		if err != nil {
			return err
		}
		var changes []layout.Change
		for _, id := range roots {
			if was, is := e.Scene.Object(id), found.Object(draft.now[id]); is == nil {
				changes = append(changes, layout.Change{ID: id})
			} else {
				move := is.Bounds().Center().Sub(was.Bounds().Center())
				move.X += 1e-9 // so that what stays is not placed afresh
				changes = append(changes, layout.Change{ID: id, Move: move, Turn: math.Remainder(is.Rotation.Heading()-was.Rotation.Heading(), 2*math.Pi)})
			}
		}
		after := e.clone()
		after.single(roots)
		if err := after.solve(ctx, roots, changes, nil); err != nil {
			return err
		}
		changed := only(roots, func(id string) bool { return differs(e.Scene.Object(id), after.Scene.Object(id), false) })
		if len(changed) > 0 && len(measure.Check(after.Graph, after.Scene).Faults) <= faults {
			*e = *after
			e.Last = changed
			return nil
		}
	}
	return fault.Inputf("no other arrangement was found; shuffle more things, unpin some, or give another seed")
}

// toShuffle returns the copies that a shuffle sets down anew. The rest of what it concerns goes with those.
func (e *Editor) toShuffle(op operation.Shuffle) (copies []string, err error) {
	switch {
	case op.Zone != "" && !slices.Contains(scenegraph.Zones(), op.Zone):
		return nil, fault.Inputf("zone: no zone %.60q; %s", op.Zone, suggest.Remedy(string(op.Zone), scenegraph.Zones()))
	case op.Space != "" && !e.isRegion(op.Space):
		return nil, fault.Inputf("the scene has no space or feature %.60q; name one of its site, or leave it out", op.Space)
	case len(op.Things) > 0 && op.Space+string(op.Zone) != "", op.Zone != "" && !e.Graph.Indoors():
		return nil, fault.Inputf("give things, or else a space, a feature or a zone of a room")
	case len(op.Things) > 0:
		if copies, err = e.subjects(op.Things); err != nil {
			return nil, err
		}
	case op.Space == "" && e.Graph.Site != nil && (e.Graph.OnLand() || len(e.Graph.Site.Spaces) > 1):
		return nil, fault.Inputf("it does not say which part of the site; give a space or a feature")
	default:
		feature := e.Scene.Site.Feature(op.Space)
		for _, o := range e.Scene.Objects {
			if feature != nil && feature.Outline.Holds(plan.Flat(o.Position)) && !conceptOf(&o).Has(concept.Enclosing) ||
				feature == nil && (op.Space == "" || e.spaceOf(o.ID) == op.Space) && e.inZone(o.ID, op.Zone) {
				copies = append(copies, o.ID)
			}
		}
		copies = only(copies, func(id string) bool { return e.Scene.Object(id).Parent == "" })
	}
	copies = only(e.roots(copies), func(id string) bool {
		o := e.Scene.Object(id)
		return (!o.Fixed || !conceptOf(o).Has(concept.Opening|concept.Drapery)) &&
			!slices.ContainsFunc(append(e.load(id), id), func(id string) bool { return e.Graph.Object(id).Pose != nil })
	})
	if len(copies) == 0 {
		return nil, fault.Inputf("there is nothing to shuffle there, as doors, windows and what is pinned stay; unpin some things, or name others")
	}
	return copies, nil
}

// inZone reports whether a copy, or the middle of the set that it is laid out with, is in a zone of its room.
func (e *Editor) inZone(id string, zone scenegraph.Zone) bool {
	if zone == "" {
		return true
	}
	set := []string{id}
	if g := e.Graph.Group(e.Graph.Object(id).Group); g != nil && g.Copies() == 1 {
		set = nil
		for _, o := range e.Graph.Objects {
			if o.Group == g.ID {
				set = append(set, e.Graph.CopyIDs(o)...)
			}
		}
	}
	var offset r2.Point
	for _, member := range set {
		offset = offset.Add(plan.Flat(e.Scene.Object(member).Position).Sub(e.about(id).Floor().Center))
	}
	return !slices.ContainsFunc(strings.Fields(string(zone)), func(side string) bool { return offset.Dot(plan.Flat(scene.Wall(side).Inward())) > 0 })
}

// scatter returns a scene in which some copies, without their loads, are placed anew on or by what they were.
func (e *Editor) scatter(ctx context.Context, roots []string) (*scene.Scene, error) {
	e.single(roots)
	var loads []string
	for _, id := range roots {
		loads = append(loads, e.load(id)...)
		if told := slices.ContainsFunc(e.Graph.Relations, func(r scenegraph.Relation) bool { return names(r.Subject, []string{id}) }); !told {
			relations := e.inherited(id, id)
			if f := e.featureUnder(id); f != "" && len(relations) == 0 {
				relations = []scenegraph.Relation{{Subject: id, Type: scenegraph.In, Target: f}}
			}
			e.Graph.Relations = append(e.Graph.Relations, relations...)
		}
	}
	e.forget(loads)
	var lifted []string
	for _, id := range roots {
		lifted = append(lifted, e.now[id])
	}
	e.Scene.Objects = slices.DeleteFunc(e.Scene.Objects, func(o scene.Object) bool { return slices.Contains(lifted, o.ID) || e.Graph.Object(o.ID) == nil })
	for i := range e.Graph.Objects {
		o := &e.Graph.Objects[i]
		if o.At = nil; names(o.ID, lifted) && o.Copies() > 1 && o.Arrangement == "" {
			o.Arrangement = scenegraph.Scattered
		}
	}
	e.random().Shuffle(len(e.Graph.Objects), func(i, j int) { e.Graph.Objects[i], e.Graph.Objects[j] = e.Graph.Objects[j], e.Graph.Objects[i] })
	err := e.lay(ctx, nil)
	return e.Scene, err
}

func (e *Editor) random() *rand.Rand { return rand.New(rand.NewPCG(e.layout.Seed, 0)) }

// featureUnder returns the uppermost feature of the land that a copy stands in, or "".
func (e *Editor) featureUnder(id string) (feature string) {
	for _, r := range e.regions() {
		if f := e.Scene.Site.Feature(r.id); f != nil && f.Outline.Holds(plan.Flat(e.Scene.Object(id).Position)) {
			feature = f.ID
		}
	}
	return feature
}

// forget takes copies out of the graph, if there are any.
func (e *Editor) forget(copies []string) {
	if len(copies) > 0 {
		e.drop(copies)
	}
}

// refurnish returns a scene in which some copies of a room are laid out from the start, in their groups,
// among pinned stand-ins for what stays.
func (e *Editor) refurnish(ctx context.Context, roots []string, zone scenegraph.Zone) (*scene.Scene, error) {
	space, models := e.spaceOf(roots[0]), e.Models
	var others []string
	var standIns []scenegraph.Object
	for _, o := range e.Scene.Objects {
		if slices.Contains(roots, o.ID) {
			continue
		}
		if others = append(others, o.ID); (o.Parent != "" || e.spaceOf(o.ID) != space) && !conceptOf(&o).Has(concept.Opening|concept.Drapery) {
			continue
		}
		size, id := sides(&o), e.freeID(fmt.Sprint("kept-", len(standIns)), nil)
		pose := scenegraph.Pose{Position: [3]float64{o.Position.X, o.Position.Y, o.Position.Z}, Yaw: o.Rotation.Heading() * 180 / math.Pi}
		standIns = append(standIns, scenegraph.Object{ID: id, Name: o.Name, Width: size.X, Depth: size.Y, Height: size.Z, Pose: &pose, Space: e.spaceOf(o.ID)})
		models[id] = models[o.Object]
	}
	e.forget(others)
	g, random := e.Graph, e.random()
	for i := range g.Groups {
		group := &g.Groups[i]
		if group.Group == "" && zone != "" {
			group.Zone = zone
		}
		if first := slices.IndexFunc(g.Objects, func(o scenegraph.Object) bool { return o.Group == group.ID }); first >= 0 && group.Group == "" &&
			(len(group.Walls) > 0 || group.Pattern == scenegraph.AtWalls || group.Pattern == scenegraph.InARun || group.Pattern == "" && e.atWall(g.CopyIDs(g.Objects[first])[0])) {
			group.Walls = scenegraph.Sides()
			random.Shuffle(len(group.Walls), func(i, j int) { group.Walls[i], group.Walls[j] = group.Walls[j], group.Walls[i] })
		}
	}
	if g.Objects = append(g.Objects, standIns...); e.Scene.Room != nil {
		g.Room.Width, g.Room.Depth, g.Room.Height = e.Scene.Room.Width, e.Scene.Room.Depth, e.Scene.Room.Height
	}
	return layout.Solve(ctx, g, models, e.layout)
}

// atWall reports whether a copy stands or hangs at a wall.
func (e *Editor) atWall(id string) bool {
	const gap = 0.15 // metres
	box, about := e.Scene.Object(id).Bounds(), e.about(id)
	return slices.ContainsFunc(about.Walls(), func(w scene.Wall) bool { return about.WallGap(box, plan.Of(box), w) < gap })
}
