package layout

import (
	"math"
	"slices"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/form"
	"setpiece/internal/measure"
	"setpiece/internal/plan"
	"setpiece/physics"
	"setpiece/scenegraph"
)

// A thing is one copy of an object, during one pass.
type thing struct {
	*measure.Item
	kind *kind
	rank int // among the copies of its kind
	// previous is the copy before it in the same arrangement, or nil.
	previous *thing
	// twin is set in the second half of a duplicated scene, to the same thing in the first.
	twin *thing

	links     []*link // that it is the subject of
	backlinks []*link // that it is the target or second of
	// support is the link that says what holds it up, and is nil for the ground.
	support *link

	stance
	// halo is the room, on each of its sides, that things placed after it will need.
	halo [4]float64
	// home is the place that was kept for it among its siblings, or where it was before.
	home *home
	// level is where it stands, once it does.
	level *level
	cost  float64 // of the spot that it took
	// kept is set for what a revision leaves as it was.
	kept bool
	// failures counts the copies in a row, ending with this one, that found no room on their support or in the room.
	failures int
	levels   map[string][]*level // that it offers, by part
	allotted bool                // its riders have their homes
}

// A link is a relation as it bears on one thing.
type link struct {
	*measure.Link
	subject, target, second *thing
	wish                    bool
	// side is the side of the target, as an index into its Sides, that a near link tries first.
	side int
}

func (l *link) is(types ...scenegraph.RelationType) bool { return slices.Contains(types, l.Type) }

// live reports whether all that the link speaks of, other than t, has been placed.
func (l *link) live(t *thing) bool {
	there := func(other *thing) bool { return other == nil || other == t || other.Placed() }
	return there(l.subject) && there(l.target) && there(l.second)
}

// find returns the thing's first link of one of the types. What the graph says comes before wishes.
func (t *thing) find(types ...scenegraph.RelationType) *link {
	if i := slices.IndexFunc(t.links, func(l *link) bool { return l.is(types...) }); i >= 0 {
		return t.links[i]
	}
	return nil
}

// host returns what the thing is meant to be on or in, or nil.
func (t *thing) host() *thing {
	if t.support != nil && t.support.is(scenegraph.On, scenegraph.In) {
		return t.support.target
	}
	return nil
}

// stacked reports whether the thing belongs on the copy before it.
func (t *thing) stacked() bool { return t.kind.Arrangement == scenegraph.Stack && t.follows() }

// piled reports whether the thing belongs in a heap with the copy before it.
func (t *thing) piled() bool { return t.kind.Arrangement == scenegraph.Pile && t.follows() }

func (t *thing) follows() bool { return t.previous != nil && t.previous.host() == t.host() }

// A stance is a way up for a thing, before it is turned about the vertical.
type stance struct {
	turn geom.Rotation
	box  geom.Box // around the form, so turned
}

func stanceOf(f *form.Form, turn geom.Rotation) stance { return stance{turn, f.Turned(turn)} }

func (s stance) half() r2.Point  { return plan.Flat(s.box.Size()).Mul(0.5) }
func (s stance) height() float64 { return s.box.Size().Z }
func (s stance) width() float64  { return s.box.Size().X }
func (s stance) depth() float64  { return s.box.Size().Y }

// unit is the length by which distances are judged for a thing.
func (s stance) unit() float64 { return max(s.width(), s.depth(), s.height()/3, 0.01) }

// rect returns the plan of the stance with its middle at a point.
func (s stance) rect(at r2.Point, yaw float64) plan.Rect {
	return plan.Rect{Center: at, Half: s.half(), Right: plan.Front(yaw).Ortho()}
}

// reach returns how far the stance extends from its middle along dir.
func (s stance) reach(yaw float64, dir r2.Point) float64 { return s.rect(r2.Point{}, yaw).Reach(dir) }

// pose returns the pose with the middle of the stance at a point and its lowest point at z.
func (s stance) pose(at r2.Point, z, yaw float64) geom.Pose {
	spin := geom.Yaw(yaw)
	foot := plan.Lift(plan.Flat(s.box.Center()), s.box.Min.Z)
	return geom.Pose{Position: plan.Lift(at, z).Sub(spin.Apply(foot)), Rotation: s.turn.Then(spin)}
}

// posture returns the way up that the graph asks of a thing, or that its place implies.
func (t *thing) posture() stance {
	f, posture := t.Form, t.kind.Posture
	if size := f.Box.Size(); posture == "" && t.kind.Arrangement == scenegraph.Stack && min(size.X, size.Y) < size.Z/2.5 && !t.Habit.Floor {
		posture = scenegraph.Lying
	}
	switch {
	case t.kind.covering():
		return stanceOf(f, geom.Rotation{W: 1})
	case posture == scenegraph.Lying:
		return atRest(f, f.Lying())
	case posture == scenegraph.UpsideDown:
		return atRest(f, form.UpsideDown())
	case t.Fixed || t.kind.Pose != nil || t.Habit.Floor && !t.Habit.Profile:
		return stanceOf(f, geom.Rotation{W: 1})
	}
	return stanceOf(f, f.Upright())
}

// atRest lets a turned form tip until it rests on the ground.
func atRest(f *form.Form, turn geom.Rotation) stance {
	body := physics.Body{Shape: f.Shape, Pose: geom.Pose{Rotation: turn}}
	body = body.Shift(r3.Vector{Z: body.Reach(r3.Vector{Z: -1}) + physics.Skin})
	pose, _ := physics.Settle(body, []physics.Body{physics.Ground()}, math.Pi/2)
	return stanceOf(f, pose.Rotation)
}
