package layout

import (
	"math"
	"slices"

	"github.com/golang/geo/r2"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/plan"
	"setpiece/layout/internal/cost"
	"setpiece/scenegraph"
)

// aimed appraises each aim, and spots close round the best of them. In a large scene those are
// proposed only where no aim is good as it is.
func (j *judge) aimed(lv *level) []spot {
	const (
		edge            = 0.02 // metres that are left to the edge of a level
		nudges          = 16   // in two circles
		nudge, nudgeFar = 0.12, 0.2
	)
	t := j.t
	var spots []spot
	propose := func(at r2.Point, yaw, cost float64) {
		if lv.bounded() { // an aim that misses the level slides onto it
			local, r := lv.region.Local(at), lv.region
			margin := min(edge, r.Half.Y/20)
			at = r.World(r2.Point{X: within(local.X, r.Half.X-t.reach(yaw, r.Right)-margin), Y: within(local.Y, r.Half.Y-t.reach(yaw, r.Front())-margin)})
		}
		spots = append(spots, spot{at: at, z: lv.z, yaw: yaw, level: lv, cost: cost})
	}
	direct := func(pl pull) {
		for _, a := range pl.aims {
			propose(a.at, a.yaw, 0)
		}
	}
	if len(j.things) > fewThings {
		for _, pl := range j.pulls {
			direct(pl)
		}
		if spots = j.appraise(spots); slices.ContainsFunc(spots, func(s spot) bool { return s.cost < cost.Unusual.Weight }) {
			return spots
		}
		spots = spots[:0]
	}
	for _, pl := range j.pulls {
		direct(pl)
		best := pl.best()
		for i := range nudges {
			at := best.at.Add(plan.Front(best.yaw + float64(i)*math.Pi/4).Mul(t.unit() * (nudge + nudgeFar*float64(i/8))))
			propose(at, j.yawAt(at, best.yaw), cost.Nudge.Weight)
		}
		if lv.host != nil {
			propose(lv.middle, best.yaw, cost.Fallback.Weight)
			if t.find(scenegraph.Facing, scenegraph.Rotation) == nil {
				propose(best.at, plan.YawToward(lv.region.Front()), cost.Crosswise.Weight)
				propose(best.at, plan.YawToward(lv.region.Right), cost.Crosswise.Weight+cost.LaterChoice.Weight)
			}
		}
	}
	return j.appraise(spots)
}

// allOver proposes spots all over a level, or on the open ground in rings round the aims.
func (j *judge) allOver(lv *level) []spot {
	const (
		vast                          = 900 // times the thing's area, past which a grid would be too coarse
		rings, perRing                = 14, 16
		firstRing, ringGrowth, ringAt = 0.3, 1.25, 0.1 // in the thing's units
		mostSteps, finest             = 30, 20         // of a grid to either side, and across a level
		oblong                        = 0.15           // of its unit, by which a thing's sides differ for a turn to matter
		hair                          = 0.002
	)
	t := j.t
	var spots []spot
	hint := anyYaw
	if len(j.pulls) > 0 {
		hint = j.pulls[0].aims[0].yaw
	}
	propose := func(at r2.Point, yaw, cost float64) {
		spots = append(spots, spot{at: at, z: lv.z, yaw: yaw, level: lv, cost: cost})
	}
	if !lv.bounded() || lv.region.Area() > vast*t.width()*t.depth() {
		var middle r2.Point
		if len(j.pulls) > 0 {
			middle = j.pulls[0].best().at
		}
		for ring, radius := 0, firstRing*t.unit(); ring < rings; ring, radius = ring+1, radius*ringGrowth+ringAt*t.unit() {
			for i := range perRing {
				at := middle.Add(plan.Front((float64(i) + float64(ring%2)/2) * math.Pi / (perRing / 2)).Mul(radius))
				propose(at, j.yawAt(at, hint), 0)
			}
		}
		if !lv.bounded() {
			return spots
		}
	}
	r := lv.region
	step := max(min(t.width(), t.depth())/3, math.Sqrt(r.Area())/finest)
	steps := func(spare float64) int { return min(mostSteps, int(math.Ceil(max(0, spare)/step))) }
	turns := []float64{hint}
	if t.find(scenegraph.Facing, scenegraph.Rotation) == nil && math.Abs(t.width()-t.depth()) > oblong*t.unit() {
		turns = []float64{hint, plan.YawToward(r.Front()), plan.YawToward(r.Right)}
	}
	for k, turn := range turns {
		if k > 0 && plan.Turn(turn, hint) < 0.01 {
			continue
		}
		yaw := j.yawAt(r.Center, turn)
		spare := r2.Point{X: r.Half.X - t.reach(yaw, r.Right) - hair, Y: r.Half.Y - t.reach(yaw, r.Front()) - hair}
		if lv.host != nil { // it may overhang a little
			spare = r2.Point{X: max(spare.X, r.Half.X/4), Y: max(spare.Y, r.Half.Y/4)}
		}
		nx, ny := steps(spare.X), steps(spare.Y)
		for x := -nx; x <= nx; x++ {
			for y := -ny; y <= ny; y++ {
				at := r.World(r2.Point{X: spare.X * float64(x) / float64(max(nx, 1)), Y: spare.Y * float64(y) / float64(max(ny, 1))})
				propose(at, j.yawAt(at, turn), cost.Crosswise.Of(float64(min(k, 1))))
			}
		}
	}
	return spots
}

// refined adds to some appraised spots, when none is free of faults, those that the best of them
// lead to by small steps and turns downhill. Many relations at once can leave a space that no
// aim or grid happens to hit.
func (j *judge) refined(spots []spot) []spot {
	const (
		starts, among, mostSteps = 4, 40, 30
		finest                   = 0.002 // metres
	)
	t, ranked := j.t, byCost(spots)
	if len(ranked) == 0 || ranked[0].misses == 0 || len(j.things) > fewThings && j.mover.Tries > len(j.things)+mostTries {
		return spots
	}
	square := j.Indoors() && t.Has(concept.Wall) && j.floor.host == nil && j.number < patience // to the room, while there is hope
	turnable := t.find(scenegraph.Rotation) == nil && !square
	var begun []spot
	for _, s := range ranked[:min(len(ranked), among)] {
		if len(begun) == starts || t.repeats(s, begun) {
			continue
		}
		begun = append(begun, s)
		step, turn := t.unit(), math.Pi/2
		for i := 0; i < mostSteps && step > finest && (s.misses > 0 || s.tight); i++ {
			var near []spot
			for k := range 8 {
				at := s.at.Add(plan.Front(float64(k) * math.Pi / 4).Mul(step))
				near = append(near, spot{at: at, z: s.level.z, yaw: j.yawAt(at, s.yaw), level: s.level})
			}
			if turnable {
				for _, yaw := range [...]float64{s.yaw + turn, s.yaw - turn} {
					near = append(near, spot{at: s.at, z: s.level.z, yaw: yaw, level: s.level})
				}
			}
			near = byCost(j.appraise(near))
			if len(near) > 0 && near[0].cost < s.cost {
				s = near[0]
			} else {
				step, turn = step/2, turn/2
			}
		}
		spots = append(spots, s)
	}
	return spots
}
