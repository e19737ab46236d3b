package layout

import (
	"slices"

	"setpiece/internal/base/list"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/layout/internal/contact"
	"setpiece/layout/internal/pattern"
)

// sitting is the approach of a seated figure: as far back on a level as it can be with its legs over the edge.
func (p *pass) sitting(t *thing, lap float64, lv *level) approach {
	const (
		step, over   = 0.02, 0.08 // metres
		elbows       = 1.15       // of its width
		tie, perSide = 0.01, 3    // what orders the sides, and the places that are tried at each
	)
	propose := func() []spot {
		var spots []spot
		company := list.Keep(lv.host.backlinks, func(l *link) bool { return l == l.subject.support && l.subject.host() == lv.host })
		place := pattern.FromMiddle(slices.Index(company, t.support), len(company))
		for i, side := range lv.region.Sides() {
			across, edge := side.Ortho(), lv.region.Reach(side)
			pitch := max(elbows*t.width(), 2*lv.region.Reach(across)/float64(len(company)+1))
			s := spot{level: lv, z: max(0, lv.z-lap) + over, yaw: plan.YawToward(side), cost: 1 - side.Dot(lv.host.Front) + tie*float64(i)}
			for out, found := edge-t.depth()/2, 0; out < edge+t.depth()/4 && found < perSide; out += step {
				s.at = lv.region.Center.Add(side.Mul(out)).Add(across.Mul(pitch * place))
				if t.Pose(t.pose(s.at, s.z, s.yaw)); p.mover.Free(t.Item) {
					spots, found = append(spots, s), found+1
				}
			}
		}
		p.world.Remove(t.Item)
		return spots
	}
	return approach{stance: t.stance, rounds: []round{propose}, reach: func(s spot) (measure.Footing, contact.Grip) {
		t.Pose(t.pose(s.at, s.z, s.yaw))
		p.mover.Drop(t.Item)
		if t.Box.Min.Z+lap > lv.z+over/2 { // its calves caught on the edge
			return measure.Footing{}, contact.Loose
		}
		return p.mover.Rest(t.Item, t.kind.Triangles, contact.MostRock)
	}}
}
