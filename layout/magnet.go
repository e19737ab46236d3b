package layout

import (
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/internal/spatial/measure"
	"setpiece/physics"
)

// mostRock is how far, in radians, a thing that is set down may tip before it counts as fallen.
const mostRock = 20 * degree

// setDown lifts a thing from a spot until it is free, lowers it until it touches, and lets it rest.
func (p *pass) setDown(t *thing, s spot, mostTurn float64) (measure.Footing, grip) {
	lifts := []float64{0, measure.CoveringThickness + 2*physics.Skin, 3*measure.CoveringThickness + physics.Slop}
	if s.level != nil && s.level.host != nil {
		room := min(s.level.headroom-t.height(), 0.05+t.height()/2)
		lifts = []float64{min(0.002, room/2), min(0.012, 0.8*room), 0.4 * room, 0.95 * room}
	}
	for _, lift := range lifts {
		t.Pose(t.pose(s.at, s.z+lift, s.yaw))
		if p.free(t) {
			if s.z+lift > 0 {
				p.drop(t)
			}
			return p.rest(t, mostTurn)
		}
	}
	return measure.Footing{}, none
}

// free reports whether a posed thing cuts nothing.
func (p *pass) free(t *thing) bool {
	return !slices.ContainsFunc(p.world.Near(t.Box, t.Item), func(other *measure.Item) bool { return physics.Overlaps(t.Body, other.Body) })
}

// drop lowers a posed thing until it touches.
func (p *pass) drop(t *thing) {
	fall := p.world.Fall(t.Item)
	if fall < t.Clearance() {
		fall = max(0, fall-physics.Skin)
	}
	t.Pose(t.Body.Pose.Shift(r3.Vector{Z: -fall}))
}

// push moves a posed thing along dir until it touches, and reports whether it did within limit.
func (p *pass) push(t *thing, dir r3.Vector, limit float64) bool {
	touched := false
	for _, other := range p.world.Near(t.Box.Union(t.Box.Shift(dir.Mul(limit))), t.Item) {
		if other.Covers() && dir.Z == 0 {
			continue
		}
		if dist, hit := physics.Sweep(t.Body, other.Body, dir, limit); hit {
			limit, touched = dist, true
		}
	}
	if touched {
		t.Pose(t.Body.Pose.Shift(dir.Mul(max(0, limit-physics.Skin))))
	}
	return touched
}

// rest lets a thing that touches something tip and slide until it would stay.
func (p *pass) rest(t *thing, mostTurn float64) (measure.Footing, grip) {
	first, pose := p.world.Footing(t.Item), t.Body.Pose
	if !first.Clear() {
		return first, none
	}
	passes := first.Stable(t.Item)
	// What stands on the floor as it was modelled is taken to be meant so, as is a hen anywhere.
	onFloor := t.Clearance() < 3*measure.CoveringThickness
	if passes && (!t.Upright() || onFloor || first.Balanced(t.Item) || !t.Form.Stands()) {
		return first, firm
	}
	cost := settleTries + t.kind.triangles/trianglesPerTry
	p.tries += cost
	around := append(measure.Bodies(p.world.Near(t.Box.Grow(t.Box.Extent()), t.Item)), p.world.Site.GroundUnder(t.Box))
	body := t.Body.Shift(r3.Vector{Z: max(0, physics.Skin-t.Clearance())})
	if settled, ok := physics.Settle(body, around, mostTurn); ok {
		t.Pose(settled)
		if footing := p.world.Footing(t.Item); footing.Clear() && footing.Stable(t.Item) {
			return footing, firm
		}
	}
	t.Pose(pose)
	if passes {
		return first, shaky
	}
	p.tries += cost // a fall that finds no rest takes longest
	return first, none
}
