package layout

import (
	"slices"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/layout/internal/contact"
	"setpiece/layout/internal/cost"
	"setpiece/physics"
)

// standing is the approach of a thing that is set down on one of some levels.
func (p *pass) standing(t *thing, s stance, levels []*level) approach {
	var j *judge
	aimed := func() []spot {
		j = p.newJudge(t, levels[0])
		spots := j.aimed(t.preferredLevel(levels))
		if p.Indoors() && levels[0].host == nil {
			spots = append(spots, j.appraise(j.alongWalls(levels[0]))...)
		}
		return spots
	}
	anywhere := func() []spot {
		const mostLevels = 12
		var spots []spot
		for i, lv := range levels[:min(len(levels), mostLevels)] {
			more := j.appraise(j.allOver(lv))
			if lv != t.preferredLevel(levels) {
				more = append(more, j.aimed(lv)...)
				for k := range more {
					more[k].cost += cost.OtherLevel.Weight + cost.LaterChoice.Of(float64(i))
				}
			}
			spots = append(spots, more...)
		}
		return j.refined(spots)
	}
	reach := func(s spot) (measure.Footing, contact.Grip) { return p.setDown(t, s, contact.MostRock) }
	onGround := levels[0].host == nil
	if t.kind.Covering() && onGround {
		reach = func(s spot) (measure.Footing, contact.Grip) { return p.unroll(t, s) }
	}
	return approach{stance: s, rounds: []round{aimed, anywhere}, reach: reach, onGround: onGround}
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

// stacking is the approach of a thing that goes squarely on another.
func (p *pass) stacking(t, below *thing) approach {
	propose := func() []spot {
		top, yaw := topOf(below), plan.YawToward(below.Front)
		top.z = below.Box.Max.Z
		askew := 0.0
		if t.Has(concept.Shelved) {
			const casual = 0.25 // radians
			askew = casual * (p.rng.Float64() - 0.5)
		}
		return []spot{
			{at: below.Rect.Center, z: top.z, yaw: yaw + askew, level: top},
			{at: below.Rect.Center, z: top.z, yaw: yaw, level: top, cost: cost.LaterChoice.Weight},
		}
	}
	return approach{stance: t.stance, rounds: []round{propose}, reach: func(s spot) (measure.Footing, contact.Grip) { return p.setDown(t, s, contact.MostRock/2) }}
}

// tower is the most height of a stack that nobody asked for, as a share of its width.
const tower = 1.5

// stackable reports whether a thing is flat enough for people to stack it.
func (t *thing) stackable() bool {
	const flat = 0.6 // its height as a share of its width
	return t.height() < flat*min(t.width(), t.depth())
}

// mayStack reports whether a person who ran out of room would put this copy on the last: flat
// things, and not into a tower.
func (t *thing) mayStack() bool {
	below := t.previous
	if !t.follows() || !below.Placed() || below.failures > 0 {
		return false
	}
	base := below
	for base.level != nil && base.level.host != nil && base.level.host.kind == t.kind {
		base = base.level.host
	}
	return !t.support.implied && t.stackable() && below.Box.Max.Z-base.Box.Min.Z < tower*t.unit()
}

// setDown lifts a thing from a spot until it is free, lowers it until it touches, and lets it rest.
func (p *pass) setDown(t *thing, s spot, mostTurn float64) (measure.Footing, contact.Grip) {
	const (
		hair, finger = 0.002, 0.012 // metres, which clear a rough and an uneven surface
		hand         = 0.05         // and with half its own height, anything that it could be meant to rest on
	)
	lifts := []float64{0, measure.CoveringThickness + 2*physics.Skin, 3*measure.CoveringThickness + physics.Slop}
	if s.level != nil && s.level.host != nil {
		room := min(s.level.headroom-t.height(), hand+t.height()/2)
		lifts = []float64{min(hair, room/2), min(finger, 0.8*room), 0.4 * room, 0.95 * room}
		if slices.ContainsFunc(t.backlinks, func(l *link) bool { return l.subject.host() == t && l.subject.pinned() }) {
			lifts = []float64{physics.Skin} // It slips in under that.
		}
	}
	for _, lift := range lifts {
		t.Pose(t.pose(s.at, s.z+lift, s.yaw))
		if p.mover.Free(t.Item) {
			if s.z+lift > p.world.Site.Ground(s.at) || p.world.Site.Uneven() {
				p.mover.Drop(t.Item)
			}
			return p.mover.Rest(t.Item, t.kind.Triangles, mostTurn)
		}
	}
	return measure.Footing{}, contact.Loose
}
