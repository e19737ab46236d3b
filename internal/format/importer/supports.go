package importer

import (
	"math"
	"slices"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/measure"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// fixing is the widest gap, in metres, between a wall or ceiling and what is fixed to it.
const fixing = 0.03

// cutOpenings gives each door and window that is in a wall its hole, and fixes it there.
func cutOpenings(s *scene.Scene) {
	for i := range s.Objects {
		o := &s.Objects[i]
		habit := concept.For(o.Name)
		if !habit.Has(concept.Opening) {
			continue
		}
		box := o.Bounds()
		for _, w := range scene.Walls() {
			opening := scene.Opening{ID: o.ID, Kind: "window", Wall: w, Center: box.Center().X, Width: box.Size().X, Sill: max(0, box.Min.Z), Height: box.Size().Z}
			if w == scene.LeftWall || w == scene.RightWall {
				opening.Center, opening.Width = box.Center().Y, box.Size().Y
			}
			if habit.Has(concept.Passage) {
				opening.Kind = "door"
			}
			if s.Room.Slab(w).Grow(fixing).Meets(box) && opening.Width > math.Abs(box.Size().Dot(w.Inward())) {
				o.Fixed, s.Room.Openings = true, append(s.Room.Openings, opening)
				break
			}
		}
	}
}

// supports reads off what holds up each object. What nothing bears is fixed if it is at a wall or
// the ceiling, and is otherwise left to be reported as floating.
func supports(s *scene.Scene) (relations []scenegraph.Relation) {
	world, items, footings := measure.Load(s)
	for i, it := range items {
		o := &s.Objects[i]
		add := func(kind scenegraph.RelationType, target string) {
			relations = append(relations, scenegraph.Relation{Subject: o.ID, Type: kind, Target: target})
		}
		loose := len(it.On) == 0 && !it.Grounded() && !slices.ContainsFunc(footings[i].Cuts, func(c *measure.Item) bool { return c.Wall == "" })
		switch {
		case it.Fixed && it.Has(concept.Opening), it.Floored():
		case !loose && !it.Fixed:
			if kind, below := holder(world, it); below != nil {
				add(kind, below.ID)
			}
		case s.Room == nil:
		case it.Box.Max.Z > s.Room.Height-fixing:
			o.Fixed = true
			add(scenegraph.HangingFrom, scenegraph.TargetCeiling)
		case world.WallGap(it, world.WallOf(it)) < fixing:
			o.Fixed = true
			add(scenegraph.MountedOn, scenegraph.TargetWall)
		}
	}
	return relations
}

// holder returns a lower item that bears this one, and how, if the measures agree that it does.
func holder(world *measure.World, it *measure.Item) (scenegraph.RelationType, *measure.Item) {
	for _, below := range it.On {
		if below.Wall != "" || below.Box.Min.Z >= it.Box.Min.Z {
			continue
		}
		for _, kind := range []scenegraph.RelationType{scenegraph.On, scenegraph.In} {
			link := measure.NewLink(&scenegraph.Relation{Type: kind}, it, below)
			if world.Miss(link).Met() {
				return kind, below
			}
		}
	}
	return "", nil
}
