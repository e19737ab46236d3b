package measure

import (
	"math"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/plan"
	"setpiece/physics"
)

// meetGround finds where a posed item would rest on uneven ground.
func (it *Item) meetGround() {
	it.up = it.site.Up(it.Rect)
	it.rest = it.Box.Min.Z - it.site.Clearance(it.Box, it.draught(), func(yield func(r3.Vector) bool) {
		for _, p := range it.Form.Points(it.Upright()) {
			if !yield(it.Body.Pose.Apply(p)) {
				return
			}
		}
	})
}

// draught returns how deep the item lies in water. What is hollow rides high enough to stay dry inside, and leaves lie on the surface.
func (it *Item) draught() float64 {
	const share, most, hull, leaf = 0.3, 0.35, 0.05, 0.003 // of its height; and metres
	if it.Has(concept.Container) {
		return min(share*it.Form.Box.Size().Z, hull)
	} else if it.Has(concept.Plant) {
		return leaf
	}
	return min(share*it.Form.Box.Size().Z, most)
}

// Ground returns the ground under a posed item, as a body that it touches.
func (it *Item) Ground() physics.Body {
	ground := physics.Ground()
	if it.site.Uneven() {
		foot := plan.Lift(it.Rect.Center, 0)
		foot = foot.Sub(it.up.Mul(foot.Dot(it.up) + it.Body.Reach(it.up.Mul(-1)) + it.Clearance()))
		ground.Pose = geom.Pose{Position: foot, Rotation: tilt(r3.Vector{Z: 1}, it.up)}
	}
	return ground
}

// Bedded returns the pose in which an item that stands on uneven ground has all its feet on it. What
// grows or is tall stays plumb.
func (it *Item) Bedded() geom.Pose {
	const tall = 1.5 // times its span
	pose := it.Body.Pose
	if it.Upright() && !it.Has(concept.Canopied|concept.Person) && it.Form.Box.Size().Z < tall*it.Span() {
		pose = pose.Pivot(plan.Lift(it.Rect.Center, it.Box.Min.Z), tilt(pose.Rotation.Up(), it.up))
	}
	return pose
}

// tilt returns the least turn from one unit vector to another.
func tilt(from, to r3.Vector) geom.Rotation {
	axis := from.Cross(to)
	if axis.Norm() < 1e-9 {
		return geom.Rotation{W: 1}
	}
	return geom.AxisAngle(axis.Normalize(), math.Atan2(axis.Norm(), from.Dot(to)))
}
