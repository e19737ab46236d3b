package layout

import (
	"math"

	"github.com/golang/geo/r2"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/plan"
	"setpiece/scenegraph"
)

// aimed proposes each aim, and spots close round the best of them.
func (j *judge) aimed(lv *level) []spot {
	t := j.t
	var spots []spot
	propose := func(at r2.Point, yaw, cost float64) {
		if lv.bounded() { // an aim that misses the level slides onto it
			local, r := lv.region.Local(at), lv.region
			margin := min(0.02, r.Half.Y/20)
			at = r.World(r2.Point{X: within(local.X, r.Half.X-t.reach(yaw, r.Right)-margin), Y: within(local.Y, r.Half.Y-t.reach(yaw, r.Front())-margin)})
		}
		spots = append(spots, spot{at: at, z: lv.z, yaw: yaw, level: lv, cost: cost})
	}
	for _, pull := range j.pulls {
		for _, a := range pull.aims {
			propose(a.at, a.yaw, 0)
		}
		if len(j.things) > fewThings {
			continue
		}
		best := cheapest(pull.aims, func(a aim) float64 { return a.bias })
		for i := range 16 {
			at := best.at.Add(plan.Front(best.yaw + float64(i)*math.Pi/4).Mul(t.unit() * (0.12 + 0.2*float64(i/8))))
			propose(at, j.yawAt(at, best.yaw), 0.02)
		}
		if lv.host != nil {
			propose(lv.middle, best.yaw, 0.05)
			if t.find(scenegraph.Facing, scenegraph.Rotation) == nil {
				propose(best.at, plan.YawToward(lv.region.Front()), 0.3)
				propose(best.at, plan.YawToward(lv.region.Right), 0.4)
			}
		}
	}
	return spots
}

// covering proposes spots all over a level, or on the open ground in rings round the aims.
func (j *judge) covering(lv *level) []spot {
	t := j.t
	var spots []spot
	hint := anyYaw
	if len(j.pulls) > 0 {
		hint = j.pulls[0].aims[0].yaw
	}
	propose := func(at r2.Point, yaw, cost float64) {
		spots = append(spots, spot{at: at, z: lv.z, yaw: yaw, level: lv, cost: cost})
	}
	if !lv.bounded() || lv.region.Area() > 900*t.width()*t.depth() {
		var middle r2.Point
		if len(j.pulls) > 0 {
			middle = cheapest(j.pulls[0].aims, func(a aim) float64 { return a.bias }).at
		}
		for ring, radius := 0, 0.3*t.unit(); ring < 14; ring, radius = ring+1, radius*1.25+0.1*t.unit() {
			for i := range 16 {
				at := middle.Add(plan.Front((float64(i) + float64(ring%2)/2) * math.Pi / 8).Mul(radius))
				propose(at, j.yawAt(at, hint), 0)
			}
		}
		if !lv.bounded() {
			return spots
		}
	}
	r := lv.region
	step := max(min(t.width(), t.depth())/3, math.Sqrt(r.Area())/20)
	steps := func(spare float64) int { return min(30, int(math.Ceil(max(0, spare)/step))) }
	turns := []float64{hint}
	if t.find(scenegraph.Facing, scenegraph.Rotation) == nil && math.Abs(t.width()-t.depth()) > 0.15*t.unit() {
		turns = []float64{hint, plan.YawToward(r.Front()), plan.YawToward(r.Right)}
	}
	for k, turn := range turns {
		if k > 0 && plan.Turn(turn, hint) < 0.01 {
			continue
		}
		yaw := j.yawAt(r.Center, turn)
		spare := r2.Point{X: r.Half.X - t.reach(yaw, r.Right) - 0.002, Y: r.Half.Y - t.reach(yaw, r.Front()) - 0.002}
		if lv.host != nil { // it may overhang a little
			spare = r2.Point{X: max(spare.X, r.Half.X/4), Y: max(spare.Y, r.Half.Y/4)}
		}
		nx, ny := steps(spare.X), steps(spare.Y)
		for x := -nx; x <= nx; x++ {
			for y := -ny; y <= ny; y++ {
				at := r.World(r2.Point{X: spare.X * float64(x) / float64(max(nx, 1)), Y: spare.Y * float64(y) / float64(max(ny, 1))})
				propose(at, j.yawAt(at, turn), 0.3*float64(min(k, 1)))
			}
		}
	}
	return spots
}

// refined adds to some appraised spots, when none is free of faults, those that the best of them
// lead to by small steps and turns downhill. Many relations at once can leave a space that no
// aim or grid happens to hit.
func (j *judge) refined(spots []spot) []spot {
	const starts, mostSteps = 4, 30
	t, ranked := j.t, byCost(spots)
	if len(ranked) == 0 || ranked[0].misses == 0 || len(j.things) > fewThings {
		return spots
	}
	square := j.indoors() && t.Has(concept.Wall) && j.floor.host == nil && j.number < patience // to the room, while there is hope
	turnable := t.find(scenegraph.Rotation) == nil && !square
	var begun []spot
	for _, s := range ranked[:min(len(ranked), 40)] {
		if len(begun) == starts || t.repeats(s, begun) {
			continue
		}
		begun = append(begun, s)
		step, turn := t.unit(), math.Pi/2
		for i := 0; i < mostSteps && step > 0.002 && (s.misses > 0 || s.tight); i++ {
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
