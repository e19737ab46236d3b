package layout

import (
	"slices"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/layout/internal/brief"
	"setpiece/scenegraph"
)

// A thing is one copy of an object, during one pass.
type thing struct {
	*measure.Item
	kind         *brief.Kind
	number, rank int // among all things, and among the copies of its kind
	// previous is the copy before it in the same arrangement, or nil.
	previous *thing
	// twin is set in the second half of a duplicated scene, to the same thing in the first.
	twin *thing

	links     []*link // that it is the subject of
	backlinks []*link // that it is the target or second of
	// support is the link that says what holds it up, and is nil for the ground.
	support *link

	stance
	// reserve is the room, on each of its sides, that things placed after it will need.
	reserve [4]float64
	// home is the place that was kept for it among its siblings, or where it was before.
	home *home
	// berth is its place on a level that is packed, and mound has those of all the copies that are piled round it.
	berth *berth
	mound []r3.Vector
	// level is where it stands, once it does.
	level *level
	cost  float64 // of the spot that it took
	// planned is set once its group has tried to give it a place, apart if that is not to, and leftOut for an optional thing that found none.
	planned, apart, leftOut bool
	// kept is set for what a revision leaves as it was, and displaced for what it would have, had that not been in the way.
	kept, displaced bool
	// failures counts the copies in a row, ending with this one, that found no room on their support or in the room.
	failures int
	levels   map[string][]*level // that it offers, by part
	allotted bool                // its riders have their homes
	// spacing is the gap that it was given to its neighbours in rows and columns, if any.
	spacing *float64
}

func (t *thing) String() string { return t.ID }

// host returns what the thing is meant to be on or in, or nil.
func (t *thing) host() *thing {
	if t.support != nil && t.support.is(scenegraph.On, scenegraph.In) {
		return t.support.target
	}
	return nil
}

// inPlan returns where a rectangle of a placed thing's form, at a height in it, is in the world.
func (t *thing) inPlan(r r2.Rect, z float64) plan.Rect {
	center := t.Body.Pose.Apply(plan.Lift(r.Center(), z))
	return plan.Rect{Center: plan.Flat(center), Half: r.Size().Mul(0.5), Right: t.Rect.Right}
}

// heldBy reports whether the thing is meant to be held up by the wall or the ceiling.
func (t *thing) heldBy(place string) bool { return t.support != nil && t.support.Place == place }

// stacked reports whether the thing belongs on the copy before it.
func (t *thing) stacked() bool { return t.kind.Arrangement == scenegraph.Stack && t.follows() }

// piled reports whether the thing belongs in a heap with the copy before it.
func (t *thing) piled() bool { return t.kind.Arrangement == scenegraph.Pile && t.follows() }

func (t *thing) follows() bool { return t.previous != nil && t.previous.host() == t.host() }

// bears reports whether other is meant to be held up by t, directly or not.
func (t *thing) bears(other *thing) bool {
	for other != nil && other != t && other.support != nil {
		other = other.support.target
	}
	return other == t
}

// base returns the thing that must have its place before this one can have any, or nil.
func (t *thing) base() *thing {
	if t.support == nil || t.kind.Pose != nil {
		return nil
	}
	return t.support.target
}

// needs reports whether a short chain of stated relations leads from t to other.
func (t *thing) needs(other *thing, depth int) bool {
	return t == other || depth > 0 && slices.ContainsFunc(t.links, func(l *link) bool {
		return (!l.implied || l == t.support) && l.target != nil && l.target.needs(other, depth-1)
	})
}

func items(things []*thing) []*measure.Item {
	all := make([]*measure.Item, len(things))
	for i, t := range things {
		all[i] = t.Item
	}
	return all
}

func (t *thing) pinned() bool { return t.kind.Pose != nil && t.rank == 0 }

// standsOn reports whether t is b or was set down on it, directly or not.
func (t *thing) standsOn(b *thing) bool {
	for t != b && t.level != nil && t.level.host != nil {
		t = t.level.host
	}
	return t == b
}

// footing returns the lowest of the things that a placed thing stands on, or itself.
func (t *thing) footing() *thing {
	for t.level != nil && t.level.host != nil {
		t = t.level.host
	}
	return t
}
