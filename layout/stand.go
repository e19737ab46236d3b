package layout

import (
	"slices"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
)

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
	return way{s, []round{aimed, anywhere}, reach}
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

// stacking is the way of a thing that goes squarely on another.
func (p *pass) stacking(t, below *thing) way {
	propose := func() []spot {
		top, yaw := topOf(below), plan.YawToward(below.Front)
		top.z = below.Box.Max.Z
		askew := 0.0
		if t.Has(concept.Shelved) {
			askew = 0.25 * (p.rng.Float64() - 0.5)
		}
		return []spot{
			{at: below.Rect.Center, z: top.z, yaw: yaw + askew, level: top},
			{at: below.Rect.Center, z: top.z, yaw: yaw, level: top, cost: 0.1},
		}
	}
	return way{t.stance, []round{propose}, func(s spot) (measure.Footing, grip) { return p.setDown(t, s, mostRock/2) }}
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
	return !t.support.wish && t.height() < 0.6*min(t.width(), t.depth()) && below.Box.Max.Z-base.Box.Min.Z < 1.5*t.unit()
}
