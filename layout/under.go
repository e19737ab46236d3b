package layout

import (
	"math"

	"github.com/golang/geo/r2"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/plan"
	"setpiece/scenegraph"
)

// wouldCarry reports whether something that is under b is so by bearing it: there is no room
// beneath b, or it is what things are put on.
func (k *kind) wouldCarry(b *kind) bool {
	size, other := k.size(), b.size()
	if b.concept.Has(concept.Floor) && k.span() < b.span() || k.concept.Has(concept.Animal|concept.Person) && k.span() < 2*b.span() {
		return false
	}
	room := formOf(b).Beneath(min(size.Z, other.Z) / 2)
	return k.concept.Has(concept.Carrier) && k.span() > b.span()/2 || len(room) < 200 || k.span() > b.span()
}

// tucked returns aims in the space beneath a thing, near enough to an edge to be seen.
func (j *judge) tucked(l *link, b *thing) []aim {
	t := j.t
	var room r2.Rect
	clearance := 0.0
	for _, share := range [...]float64{1, 0.55, 0.3} {
		spots := b.Form.Beneath(share * t.height())
		room = r2.EmptyRect()
		if len(spots) >= 60 || share < 0.5 {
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
			inset := min(edge, max(0.7*reach, 0.7*(clearance-0.7*t.height())/viewSlope))
			along := l.fromMiddle() * 2.3 * t.reach(yaw, side.Ortho())
			bias := 0.3*(1-side.Dot(towardViewer)) + 0.15*float64(k) + 0.1*j.whim(t, 10+i)
			for _, shift := range [...]float64{0, 0.5, -0.5} { // past a central leg
				at := region.Center.Add(side.Mul(edge - inset)).Add(side.Ortho().Mul(along + shift*region.Reach(side.Ortho())))
				aims = append(aims, aim{at: at, yaw: yaw, bias: bias + 0.3*math.Abs(shift)})
			}
		}
	}
	return aims
}
