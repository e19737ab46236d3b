package layout

import (
	"math"

	"setpiece/internal/plan"
	"setpiece/scenegraph"
)

// refined adds to some appraised spots, when none is free of faults, those that the best of them
// lead to by small steps and turns downhill. Many relations at once can leave a space that no
// aim or grid happens to hit.
func (j *judge) refined(spots []spot) []spot {
	const starts, mostSteps = 4, 30
	t, ranked := j.t, sortedBy(spots, func(s spot) float64 { return s.cost })
	if len(ranked) == 0 || ranked[0].misses == 0 || len(j.things) > fewThings {
		return spots
	}
	square := j.indoors() && t.Habit.Wall && j.floor.host == nil && j.number < patience // to the room, while there is hope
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
				near = append(near, spot{at: s.at, z: s.level.z, yaw: s.yaw + turn, level: s.level}, spot{at: s.at, z: s.level.z, yaw: s.yaw - turn, level: s.level})
			}
			if near = sortedBy(j.appraise(near), func(s spot) float64 { return s.cost }); len(near) > 0 && near[0].cost < s.cost {
				s = near[0]
			} else {
				step, turn = step/2, turn/2
			}
		}
		spots = append(spots, s)
	}
	return spots
}
