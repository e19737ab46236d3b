package layout

import (
	"slices"

	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
)

// sitting is the way of a seated figure: as far back on a level as it can be with its legs over the edge.
func (p *pass) sitting(t *thing, lap float64, lv *level) way {
	const step, over = 0.02, 0.08 // metres
	propose := func() []spot {
		var spots []spot
		company := keep(lv.host.backlinks, func(l *link) bool { return l == l.subject.support && l.subject.host() == lv.host })
		place := fromMiddle(slices.Index(company, t.support), len(company))
		for i, side := range lv.region.Sides() {
			across, edge := side.Ortho(), lv.region.Reach(side)
			pitch := max(1.15*t.width(), 2*lv.region.Reach(across)/float64(len(company)+1))
			s := spot{level: lv, z: max(0, lv.z-lap) + over, yaw: plan.YawToward(side), cost: 1 - side.Dot(lv.host.Front) + 0.01*float64(i)}
			for out, found := edge-t.depth()/2, 0; out < edge+t.depth()/4 && found < 3; out += step {
				s.at = lv.region.Center.Add(side.Mul(out)).Add(across.Mul(pitch * place))
				if t.Pose(t.pose(s.at, s.z, s.yaw)); p.free(t) {
					spots, found = append(spots, s), found+1
				}
			}
		}
		p.world.Remove(t.Item)
		return spots
	}
	return way{t.stance, []round{propose}, func(s spot) (measure.Footing, grip) {
		t.Pose(t.pose(s.at, s.z, s.yaw))
		p.drop(t)
		if t.Box.Min.Z+lap > lv.z+over/2 { // its calves caught on the edge
			return measure.Footing{}, none
		}
		return p.rest(t, mostRock)
	}}
}

// seatOn makes a seated figure small enough for its feet to clear the ground from a low seat.
func (k *kind) seatOn(b *kind) {
	lap, sits := formOf(k).Lap()
	if seats := formOf(b).Proper(); sits && len(seats) > 0 {
		k.scale = k.scale.Mul(clamp(0.92*seats[0].Height/lap, k.leeway(), 1))
	}
}
