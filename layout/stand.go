package layout

import (
	"math"
	"slices"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/internal/measure"
	"setpiece/internal/plan"
	"setpiece/physics"
	"setpiece/scenegraph"
)

// mostRock is how far, in radians, a thing that is set down may tip before it counts as fallen.
const mostRock = 20 * math.Pi / 180

// standing is the way of a thing that is set down on one of some levels.
func (p *pass) standing(t *thing, s stance, levels []*level) way {
	var j *judge
	aimed := func() []spot {
		j = p.newJudge(t, levels[0])
		var spots []spot
		for _, lv := range levels {
			if len(levels) == 1 || lv == t.preferredLevel(levels) {
				spots = append(spots, j.aimed(lv)...)
			}
		}
		if p.indoors() && levels[0].host == nil {
			spots = append(spots, j.alongWalls(levels[0])...)
		}
		return j.appraise(spots)
	}
	anywhere := func() []spot {
		var spots []spot
		for i, lv := range levels[:min(len(levels), 12)] {
			more := j.covering(lv)
			if lv != t.preferredLevel(levels) {
				more = append(more, j.aimed(lv)...)
				for k := range more {
					more[k].cost += 0.5 + 0.1*float64(i)
				}
			}
			spots = append(spots, more...)
		}
		return j.refined(j.appraise(spots))
	}
	reach := func(s spot) (measure.Footing, grip) { return p.setDown(t, s, mostRock) }
	if t.kind.covering() && levels[0].host == nil {
		reach = func(s spot) (measure.Footing, grip) { return p.unroll(t, s) }
	}
	return way{s, []func() []spot{aimed, anywhere}, reach}
}

// preferredLevel returns the level of a thing's home, or else that of its neighbour, or the first.
func (t *thing) preferredLevel(levels []*level) *level {
	if t.home != nil && slices.Contains(levels, t.home.level) {
		return t.home.level
	}
	for _, l := range t.links {
		if l.target != nil && l.target.Placed() && slices.Contains(levels, l.target.level) {
			return l.target.level
		}
	}
	if t.follows() && slices.Contains(levels, t.previous.level) {
		return t.previous.level
	}
	return levels[0]
}

// setDown lifts a thing from a spot until it is free, lowers it until it touches, and lets it rest.
func (p *pass) setDown(t *thing, s spot, mostTurn float64) (measure.Footing, grip) {
	lifts := []float64{0, measure.CoveringThickness + 2*physics.Skin, 3*measure.CoveringThickness + physics.Slop}
	if s.level != nil && s.level.host != nil {
		room := min(s.level.headroom-t.height(), 0.05+t.height()/2)
		lifts = []float64{min(0.002, room/2), min(0.012, 0.8*room), 0.4 * room, 0.95 * room}
	}
	for _, lift := range lifts {
		if t.Pose(t.pose(s.at, s.z+lift, s.yaw)); p.free(t) {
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
	if fall < t.Box.Min.Z {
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
	if passes && (!t.Upright() || t.Box.Min.Z < 3*measure.CoveringThickness || first.Balanced(t.Item) || !t.Form.Stands()) {
		return first, firm
	}
	p.tries += settleTries + t.kind.triangles/trianglesPerTry
	around := append(measure.Bodies(p.world.Near(t.Box.Grow(t.Box.Extent()), t.Item)), physics.Ground())
	body := t.Body.Shift(r3.Vector{Z: max(0, physics.Skin-t.Box.Min.Z)})
	if settled, ok := physics.Settle(body, around, mostTurn); ok {
		t.Pose(settled)
		if footing := p.world.Footing(t.Item); footing.Clear() && footing.Stable(t.Item) {
			return footing, firm
		}
	}
	if t.Pose(pose); passes {
		return first, shaky
	}
	return first, none
}

// stacking is the way of a thing that goes squarely on another.
func (p *pass) stacking(t, below *thing) way {
	propose := func() []spot {
		top, yaw := topOf(below), plan.YawToward(below.Front)
		top.z = below.Box.Max.Z
		askew := 0.0
		if t.Habit.Shelved {
			askew = 0.25 * (p.rng.Float64() - 0.5)
		}
		return []spot{
			{at: below.Rect.Center, z: top.z, yaw: yaw + askew, level: top},
			{at: below.Rect.Center, z: top.z, yaw: yaw, level: top, cost: 0.1},
		}
	}
	return way{t.stance, []func() []spot{propose}, func(s spot) (measure.Footing, grip) { return p.setDown(t, s, mostRock/2) }}
}

// mayStackOn reports whether a person who ran out of room would put this copy on the last: flat
// things, and not into a tower.
func (t *thing) mayStackOn(below *thing) bool {
	base := below
	for base.level != nil && base.level.host != nil && base.level.host.kind == t.kind {
		base = base.level.host
	}
	return !t.support.wish && t.height() < 0.6*min(t.width(), t.depth()) && below.Box.Max.Z-base.Box.Min.Z < 1.5*t.unit()
}

// perches reports whether a link puts its subject among branches, where no surface is level.
func perches(l *link) bool { return l.Where.Level == "perch" || l.target.Habit.Is("tree") }

// perching is the way of a bird in a tree.
func (p *pass) perching(t, host *thing) way {
	propose := func() []spot {
		var spots []spot
		j, size := p.newJudge(t, p.ground), host.Box.Size()
		for _, local := range host.Form.Perches(150, "branch", "bough", "trunk", "bark", "wood") {
			at := host.Body.Pose.Apply(local)
			s := spot{at: plan.Flat(at), z: at.Z, level: &level{host: host, z: at.Z, headroom: t.height() + 0.03}}
			s.yaw = j.yawAt(s.at, math.NaN())
			// Its weight goes over the branch.
			s.at = s.at.Sub(plan.Flat(t.pose(r2.Point{}, 0, s.yaw).Apply(physics.Body{Shape: t.Form.Shape}.Center())))
			share := (at.Z - host.Box.Min.Z) / size.Z
			s.cost = math.Abs(share-max(0.4, t.support.Where.Z)) - 2*s.at.Sub(host.Rect.Center).Dot(towardViewer)/host.Span() + 0.1*p.rng.Float64()
			if _, hidden := physics.Raycast(host.Body, at.Add(r3.Vector{Z: t.height() / 2}), plan.Lift(towardViewer, viewSlope).Normalize(), math.Inf(1)); hidden {
				s.cost += 2
			}
			if t.Pose(t.pose(s.at, s.z+0.01, s.yaw)); share > 0.12 && p.free(t) {
				spots = append(spots, s)
			}
		}
		p.world.Remove(t.Item)
		return spots
	}
	return way{t.stance, []func() []spot{propose}, func(s spot) (measure.Footing, grip) {
		footing, grip := p.setDown(t, s, mostRock/2)
		if t.Box.Min.Z < s.z-t.height() {
			return footing, none
		}
		return footing, grip
	}}
}

// wouldCarry reports whether something that is under b is so by bearing it: there is no room
// beneath b, or it is what things are put on.
func (k *kind) wouldCarry(b *kind) bool {
	size, other := k.size(), b.size()
	if b.habit.Floor && k.span() < b.span() || k.habit.Is("animal", "person") && k.span() < 2*b.span() {
		return false
	}
	room := formOf(b).Beneath(min(size.Z, other.Z) / 2)
	return k.habit.Carrier && k.span() > b.span()/2 || len(room) < 200 || k.span() > b.span()
}

// tucked returns aims in the space beneath a thing, near enough to an edge to be seen.
func (j *judge) tucked(l *link, b *thing) []aim {
	t := j.t
	var room r2.Rect
	clearance := 0.0
	for _, share := range [...]float64{1, 0.55, 0.3} {
		spots := b.Form.Beneath(share * t.height())
		if room = r2.EmptyRect(); len(spots) >= 60 || share < 0.5 {
			for _, s := range spots {
				room, clearance = room.AddPoint(plan.Flat(s.At)), clearance+s.Headroom/float64(len(spots))
			}
			break
		}
	}
	region := b.Rect
	if !room.IsEmpty() && b.Upright() {
		region.Center, region.Half = plan.Flat(b.Body.Pose.Apply(plan.Lift(room.Center(), 0))), room.Size().Mul(0.5)
	}
	var aims []aim
	for i, side := range region.Sides() {
		yaws := []float64{j.yawAt(region.Center.Add(side.Mul(b.Span())), math.NaN()), plan.YawToward(side), plan.YawToward(side.Ortho())}
		for k, yaw := range yaws {
			if k > 0 && t.find(scenegraph.Facing, scenegraph.Rotation) != nil {
				break
			}
			reach, edge := t.reach(yaw, side), region.Reach(side)
			inset := min(edge, max(0.7*reach, 0.7*(clearance-0.7*t.height())/viewSlope))
			along := (float64(l.Rank) - float64(len(l.Peers)-1)/2) * 2.3 * t.reach(yaw, side.Ortho())
			bias := 0.3*(1-side.Dot(towardViewer)) + 0.15*float64(k) + 0.1*j.whim(t, 10+i)
			for _, shift := range [...]float64{0, 0.5, -0.5} { // past a central leg
				at := region.Center.Add(side.Mul(edge - inset)).Add(side.Ortho().Mul(along + shift*region.Reach(side.Ortho())))
				aims = append(aims, aim{at: at, yaw: yaw, bias: bias + 0.3*math.Abs(shift)})
			}
		}
	}
	return aims
}
