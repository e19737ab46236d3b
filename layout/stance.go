package layout

import (
	"math"
	"slices"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/form"
	"setpiece/internal/spatial/plan"
	"setpiece/physics"
	"setpiece/scenegraph"
)

const (
	leastUnit = 0.01 // metres
	thin      = 2.5  // times as high as it is deep is a thing that could stand on its edge
	slab      = 0.6  // of its other sides is the thickness of a case that is laid down
	sheet     = 4    // times as wide as it is high is one that was modelled lying
)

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
func (s stance) unit() float64 { return max(s.width(), s.depth(), s.height()/3, leastUnit) }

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
	if posture == "" && t.laidFlat() {
		posture = scenegraph.Lying
	}
	switch {
	case t.kind.Covering():
		return stanceOf(f, geom.Rotation{W: 1})
	case posture == scenegraph.Lying:
		return atRest(f, f.Lying())
	case posture == scenegraph.UpsideDown:
		return atRest(f, form.UpsideDown())
	case t.Fixed || t.kind.Pose != nil || t.Has(concept.Floor) && !t.Has(concept.Profile):
		return stanceOf(f, geom.Rotation{W: 1})
	}
	return stanceOf(f, f.Upright())
}

// laidFlat reports whether a person would lay a thin thing on its face: in a stack, a case on a bed, a garment
// on what is broad enough, and a book that carries something or is alone on an open top.
func (t *thing) laidFlat() bool {
	switch size, host := t.Form.Box.Size(), t.host(); {
	case t.Has(concept.Deep) && host != nil && host.Has(concept.Berth) && t.kind.Pose == nil:
		return min(size.X, size.Y) < slab*min(max(size.X, size.Y), size.Z)
	case min(size.X, size.Y) >= size.Z/thin || t.Has(concept.Floor):
		return false
	case t.kind.Arrangement == scenegraph.Stack:
		return true
	case t.Has(concept.Wearable) && host != nil && t.support.is(scenegraph.On) && t.kind.Pose == nil:
		return !host.Has(concept.Seat|concept.Being) && max(host.Form.Box.Size().X, host.Form.Box.Size().Y) > size.Z
	case !t.Has(concept.Shelved) || t.kind.Pose != nil || t.kind.Arrangement != "" || t.find(scenegraph.LeaningOn) != nil:
		return false
	case slices.ContainsFunc(t.backlinks, func(l *link) bool { return l.subject.host() == t }):
		return true
	default:
		return t.kind.Copies() == 1 && host != nil && t.support.is(scenegraph.On) && len(host.Form.Shelves()) == 0
	}
}

// atRest lets a turned form tip until it rests on the ground.
func atRest(f *form.Form, turn geom.Rotation) stance {
	body := physics.Body{Shape: f.Shape, Pose: geom.Pose{Rotation: turn}}
	body = body.Shift(r3.Vector{Z: body.Reach(r3.Vector{Z: -1}) + physics.Skin})
	pose, _ := physics.Settle(body, []physics.Body{physics.Ground()}, math.Pi/2)
	return stanceOf(f, pose.Rotation)
}
