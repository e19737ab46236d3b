// Package contact moves one posed item until it touches others on their own triangles, and lets it rest.
package contact

import (
	"math"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/internal/spatial/measure"
	"setpiece/physics"
)

// A Grip says how well an item is held where it was put.
type Grip int

// The grips.
const (
	Loose Grip = iota // it would not stay
	Shaky             // it passes as stable, but a rigid shell would rock
	Firm
)

// MostRock is how far, in radians, a thing that is set down may tip before it counts as fallen.
const MostRock = 20 * math.Pi / 180

// Letting a thing tip and slide costs settleTries, and one more for every so many triangles.
const settleTries, trianglesPerTry = 12, 200

// A Mover moves items in one world.
type Mover struct {
	World *measure.World
	// Tries counts the work done, in spots tried on the exact meshes. Budgets count these and never seconds.
	Tries int
}

// Free reports whether a posed item cuts nothing.
func (m *Mover) Free(it *measure.Item) bool {
	return !slices.ContainsFunc(m.World.Near(it.Box, it), func(other *measure.Item) bool { return physics.Overlaps(it.Body, other.Body) })
}

// Held returns the footing of a posed item that needs no support, which is firm if it cuts nothing.
func (m *Mover) Held(it *measure.Item) (measure.Footing, Grip) {
	if footing := m.World.Footing(it); footing.Clear() {
		return footing, Firm
	}
	return measure.Footing{}, Loose
}

// Drop lowers a posed item until it touches.
func (m *Mover) Drop(it *measure.Item) {
	fall := m.World.Fall(it)
	if fall < it.Clearance() {
		fall = max(0, fall-physics.Skin)
	}
	it.Pose(it.Body.Pose.Shift(r3.Vector{Z: -fall}))
}

// Push moves a posed item along dir until it touches, and reports whether it did within limit.
func (m *Mover) Push(it *measure.Item, dir r3.Vector, limit float64) bool {
	touched := false
	for _, other := range m.World.Near(it.Box.Union(it.Box.Shift(dir.Mul(limit))), it) {
		if other.Covers() && dir.Z == 0 {
			continue
		}
		if dist, hit := physics.Sweep(it.Body, other.Body, dir, limit); hit {
			limit, touched = dist, true
		}
	}
	if touched {
		it.Pose(it.Body.Pose.Shift(dir.Mul(max(0, limit-physics.Skin))))
	}
	return touched
}

// Rest lets an item of so many triangles that touches something tip, by mostTurn at most, and slide until it would stay.
func (m *Mover) Rest(it *measure.Item, triangles int, mostTurn float64) (measure.Footing, Grip) {
	if m.World.Site.Uneven() && it.Grounded() {
		it.Pose(it.Bedded())
		it.Pose(it.Body.Pose.Shift(r3.Vector{Z: -it.Clearance()}))
	}
	first, pose := m.World.Footing(it), it.Body.Pose
	if !first.Clear() {
		return first, Loose
	}
	passes := first.Stable(it)
	// What stands on the floor as it was modelled is taken to be meant so, as is anywhere what has no base to stand on.
	onFloor := it.Clearance() < 3*measure.CoveringThickness
	if passes && (!it.Upright() || onFloor || first.Balanced(it) || !it.Form.Stands()) {
		return first, Firm
	}
	tries := settleTries + triangles/trianglesPerTry
	m.Tries += tries
	around := append(measure.Bodies(m.World.Near(it.Box.Grow(it.Box.Extent()), it)), it.Ground())
	body := it.Body.Shift(r3.Vector{Z: max(0, physics.Skin-it.Clearance())})
	if settled, ok := physics.Settle(body, around, mostTurn); ok {
		it.Pose(settled)
		if footing := m.World.Footing(it); footing.Clear() && footing.Stable(it) {
			return footing, Firm
		}
	}
	it.Pose(pose)
	if passes {
		return first, Shaky
	}
	m.Tries += tries // a fall that finds no rest takes longest
	return first, Loose
}
