package layout

import (
	"math"

	"github.com/golang/geo/r2"

	"setpiece/internal/spatial/plan"
	"setpiece/scenegraph"
)

// tucked returns aims in the space beneath a thing, near enough to an edge to be seen.
func (j *judge) tucked(l *link) []aim {
	const (
		enough = 60  // spots with the headroom, or else less headroom will do
		shown  = 0.7 // of the thing that is to be covered, and also to be seen
		// Biases: of the side away from the viewer, of each turn after the first, by chance, and of a step aside.
		farSide, turned, byChance, aside = 0.3, 0.15, 0.1, 0.3
	)
	t, b := j.t, l.target
	var room r2.Rect
	clearance := 0.0
	for _, share := range [...]float64{1, 0.55, 0.3} {
		spots := b.Form.Beneath(share * t.height())
		room = r2.EmptyRect()
		if len(spots) >= enough || share < 0.5 {
			for _, s := range spots {
				room, clearance = room.AddPoint(plan.Flat(s.At)), clearance+s.Headroom/float64(len(spots))
			}
			break
		}
	}
	region := b.Rect
	if !room.IsEmpty() && b.Upright() {
		region = b.inPlan(room, 0)
	}
	var aims []aim
	for i, side := range region.Sides() {
		yaws := []float64{j.yawAt(region.Center.Add(side.Mul(b.Span())), anyYaw), plan.YawToward(side), plan.YawToward(side.Ortho())}
		for k, yaw := range yaws {
			if k > 0 && t.find(scenegraph.Facing, scenegraph.Rotation) != nil {
				break
			}
			reach, edge := t.reach(yaw, side), region.Reach(side)
			inset := min(edge, max(shown*reach, shown*(clearance-shown*t.height())/viewSlope))
			along := l.fromMiddle() * sidePitch * t.reach(yaw, side.Ortho())
			bias := farSide*(1-side.Dot(towardViewer)) + turned*float64(k) + byChance*j.chance(t, chanceBeneath+i)
			for _, shift := range [...]float64{0, 0.5, -0.5} { // past a central leg
				at := region.Center.Add(side.Mul(edge - inset)).Add(side.Ortho().Mul(along + shift*region.Reach(side.Ortho())))
				aims = append(aims, aim{at: at, yaw: yaw, bias: bias + aside*math.Abs(shift)})
			}
		}
	}
	return aims
}
