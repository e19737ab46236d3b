package contact

import (
	"math"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/internal/spatial/measure"
	"setpiece/physics"
)

// A wall is a neighbour, taken as flat: a move may go so far against its normal.
type wall struct {
	normal r3.Vector
	room   float64
}

// Nestle slides a posed item that cuts nothing, without turning it, to the bottom of the pocket that is under it. It
// reports false if there is none. It is far quicker than letting the item roll there.
func (m *Mover) Nestle(it *measure.Item) bool {
	const mostSteps, halvings, reachShare = 10, 4, 0.4
	reach := reachShare * it.Box.Extent()
	for range mostSteps {
		var walls []wall
		for _, other := range m.World.Near(it.Box.Grow(reach), it) {
			if gap, away := physics.Distance(it.Body, other.Body, reach); gap < reach {
				walls = append(walls, wall{away, gap - physics.Skin})
			}
		}
		step, found := bottom(walls)
		if !found || step.Norm() < physics.Skin {
			return found
		}
		from, share := it.Body.Pose, min(1, reach/step.Norm())
		it.Pose(from.Shift(step.Mul(share)))
		for i := 0; !m.Free(it); i++ { // Only what is not convex, such as a leaf, is nearer than it seemed.
			if share /= 2; i == halvings {
				return false
			}
			it.Pose(from.Shift(step.Mul(share)))
		}
	}
	return false
}

// bottom returns the lowest move that some walls allow. It is at a corner of three that all push up.
func bottom(walls []wall) (r3.Vector, bool) {
	const flat, rounding = 1e-3, 1e-9 // the least volume that three normals span; and metres
	for i, a := range walls {
		for k, b := range walls[:i] {
			for _, c := range walls[:k] {
				volume := a.normal.Dot(b.normal.Cross(c.normal))
				if math.Abs(volume) < flat {
					continue
				}
				offA, offB, offC := b.normal.Cross(c.normal).Mul(1/volume), c.normal.Cross(a.normal).Mul(1/volume), a.normal.Cross(b.normal).Mul(1/volume)
				corner := offA.Mul(-a.room).Sub(offB.Mul(b.room)).Sub(offC.Mul(c.room))
				if min(offA.Z, offB.Z, offC.Z) >= 0 && !slices.ContainsFunc(walls, func(w wall) bool { return corner.Dot(w.normal)+w.room < -rounding }) {
					return corner, true
				}
			}
		}
	}
	return r3.Vector{}, false
}
