package stage

import (
	"math"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/figure/pose"
	"setpiece/internal/knowledge/action"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/plan"
	"setpiece/layout/internal/pattern"
)

// berths returns the marks of someone who lies along a thing, with the head at one end of it.
func (s *Stage) berths(r *Role) (marks []mark) {
	const trunk, lying = 0.84, 0.1 // metres from the hips to the crown, and from the mattress to the hips
	host, k := s.items[r.On], r.Puppet.Stride
	if host == nil {
		return nil
	}
	bed, height := host.Rect, host.Box.Max.Z
	if levels := host.Form.Proper(); len(levels) > 0 && host.Upright() {
		height = host.Body.Pose.Position.Z + levels[0].Height
		bounds := levels[0].Bounds
		for _, level := range levels { // the cushions of a sofa
			if math.Abs(level.Height-levels[0].Height) < lying {
				bounds = bounds.Union(level.Bounds)
			}
		}
		bed.Center, bed.Half = plan.Flat(host.Body.Pose.Apply(plan.Lift(bounds.Center(), 0))), bounds.Size().Mul(0.5)
	}
	if top := only(host).Below(plan.Lift(host.Rect.Center, host.Box.Max.Z+lying)); height < host.Box.Min.Z+3*lying && top > height+lying { // A hammock has no level place.
		bed, height = host.Rect, top
	}
	for _, ahead := range bed.Sides() {
		length, width := 2*bed.Reach(ahead), 2*bed.Reach(ahead.Ortho())
		cost := s.view(r, plan.YawToward(ahead)) + 3*max(0, 1.6*k-length)
		if host.Has(concept.Berth) {
			cost += 2 * (1 - ahead.Dot(host.Front))
		}
		wanted := pattern.FromMiddle(r.Place, max(1, r.Company)) * width / float64(max(1, r.Company))
		if r.Company <= 1 && width > 2*shoulders {
			wanted = width / 4.5
		}
		for i, shift := range []r2.Point{{}, {X: 0.08}, {X: -0.08}, {Y: 0.15}, {Y: -0.15}, {Y: -0.3}} {
			at := host.Rect.Center.Add(ahead.Ortho().Mul(bed.Center.Sub(host.Rect.Center).Dot(ahead.Ortho()) + wanted + shift.X))
			room := func(way r2.Point, over float64) float64 {
				hit, _ := only(host).Cast(plan.Lift(at, height+over), plan.Lift(at.Add(way.Mul(host.Rect.Reach(way))), height+over))
				return hit.Distance
			}
			down := min(trunk*k-room(ahead.Mul(-1), 3*lying), lying) + shift.Y
			legs := room(ahead, 1.5*lying) - down
			at = at.Add(ahead.Mul(down))
			marks = append(marks, mark{cost: cost + 0.1*float64(i), yaw: plan.YawToward(ahead), on: host, take: func(t *try) (pose.Pose, bool) {
				return t.lie(plan.Lift(at, height), legs), true
			}})
		}
	}
	return marks
}

// lie returns the pose on the back, over a point. With too little room for the legs, the knees are drawn up.
func (t *try) lie(at r3.Vector, room float64) pose.Pose {
	const over, back, leg = 0.42, 0.55, 0.92 // metres: above what may be lain on; from the hips to the neck; and to the soles
	k, ahead := t.Puppet.Stride, flat(plan.Front(t.yaw))
	t.set = t.around(at, 1.6*k)
	under := func(p r3.Vector) float64 { return max(at.Z-over/2, t.set.Below(plan.Lift(plan.Flat(p), at.Z+over))) }
	stance := *t.Stance
	if room < leg*k {
		for side, foot := range []**action.Foot{&stance.Feet.Left, &stance.Feet.Right} {
			drawn := *t.Stance.Feet.Of(side)
			drawn.At[1], drawn.Heel = max(30, min(drawn.At[1], 100*room/k-17-8*float64(side))), -25
			*foot = &drawn
		}
	}
	floor := plan.Lift(plan.Flat(at), under(at))
	body := t.Puppet.Stance(&stance, floor, t.yaw, under)
	slope := 0.0
	for _, far := range []float64{0.5, 1, 1.35} {
		slope = max(slope, math.Atan2(under(at.Sub(ahead.Mul(far*back*k)))-floor.Z, far*back*k))
	}
	body.Hips.Z += 0.02
	body.Pelvis, body.Bend = body.Pelvis.Then(geom.AxisAngle(up(1).Cross(ahead), 0.7*slope)), body.Bend+0.6*slope
	return body
}
