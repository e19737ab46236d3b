package stage

import (
	"cmp"
	"math"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/figure"
	"setpiece/internal/figure/pose"
	"setpiece/internal/knowledge/action"
	"setpiece/internal/spatial/plan"
)

// palm is half the thickness of a hand, in metres.
const palm = 0.016

// perform poses the arms and the props, bending the back as far as it takes to reach. It returns the
// props, and the set with them in it.
func (t *try) perform(p *pose.Pose) (props []*held, set pose.Set, ok bool) {
	const step, mostSteps, near = 0.1, 8, 0.025 // radians; metres
	var pinned [2]bool
	for steps := 0; ; steps++ {
		pinned = t.gesture(p)
		if props, ok = t.hold(p, &pinned); !ok {
			return nil, set, false
		}
		bent, frames, short := *p, t.Puppet.Solve(p), 0.0
		for _, side := range figure.Sides {
			if pinned[side] {
				short = max(short, t.Puppet.Palm(frames, side).Distance(p.Arms[side].To))
			}
		}
		bent.Bend, bent.Nod = p.Bend+0.6*step, p.Nod-0.5*step
		bent.Pelvis = p.Pelvis.Then(geom.AxisAngle(up(1).Cross(flat(plan.Front(t.yaw))), 0.4*step))
		if short < near || steps == mostSteps || t.at == nil && t.grips == nil && !t.reachesDown() || t.Puppet.Strain(t.Puppet.Solve(&bent), t.set, pose.Trunk) > mostStrain/2 {
			break
		}
		*p = bent
	}
	set = t.set
	for _, prop := range props {
		set = set.With(solid(prop.Item))
	}
	frames := t.Puppet.Solve(p)
	for _, side := range figure.Sides {
		hand, give := func(p *pose.Pose) *r3.Vector { return &p.Arms[side].To }, supple
		if pinned[side] {
			give = 3 * firm
		}
		knobs := []pose.Knob{
			pose.Swivel(func(p *pose.Pose) *pose.Limb { return &p.Arms[side] }, t.Puppet.At(frames, side.Bone(figure.Arm)), supple),
			pose.Shift(hand, up(1), give, 0.35), pose.Shift(hand, flat(plan.Front(t.yaw)), give, 0.35), pose.Shift(hand, flat(plan.Front(t.yaw).Ortho()), give, 0.3),
		}
		if t.Puppet.Fit(p, set, pose.Arm(side), knobs...); !t.Puppet.Grasp(p, set, side) {
			t.Puppet.Fit(p, set, pose.Fingered(side), knobs...)
			t.Puppet.Grasp(p, set, side)
		}
	}
	return props, set, true
}

// reachesDown reports whether the action holds a tool whose far end is on the floor.
func (t *try) reachesDown() bool {
	grip := action.GripNamed(t.Doing().Grip)
	return grip != nil && grip.From == "feet"
}

// gesture puts the hands where the stance and the action have them, and reports which are on a thing.
func (t *try) gesture(p *pose.Pose) (pinned [2]bool) {
	hands := []action.Pair[action.Hand]{t.Stance.Hands}
	if t.Stance.On == action.Seat && t.at != nil {
		hands = append(hands, action.Named(action.AtTable).Hands)
	}
	if t.Action != nil {
		hands = append(hands, t.Action.Hands)
	}
	turn := geom.Yaw(t.yaw)
	for _, pair := range hands {
		t.Puppet.Gesture(p, pair)
		frames := t.Puppet.Solve(p)
		for _, side := range figure.Sides {
			h := pair.Of(int(side))
			if h == nil {
				continue
			}
			at, ok := t.reachFor(frames, h.From, pose.Way(side, h.At))
			if t.grips != nil && h.From == "thing" {
				at, ok = t.grips[side], true
			}
			if pinned[side] = ok; ok {
				p.Arms[side] = pose.Hand(side, h, at.Add(up(palm+t.slack)), turn)
			}
		}
	}
	return pinned
}

// reachFor returns a point of the data that is measured from the thing at hand or from the surface before
// the figure, with its height from whatever lies there. It reports false if there is neither.
func (t *try) reachFor(frames *pose.Frames, from string, offset r3.Vector) (r3.Vector, bool) {
	const edge, farthest, lowest = 0.05, 0.5, 0.75 // metres within a table's edge; before the shoulders; and below them
	shoulders, ahead, k := t.Puppet.Shoulders(frames).Position, plan.Front(t.yaw), t.Puppet.Scale
	origin, top := plan.Flat(shoulders), shoulders.Z
	switch thing := cmp.Or(t.focus, t.at); {
	case from == "thing" && thing != nil:
		hip := plan.Flat(t.Puppet.At(frames, figure.Pelvis))
		out := thing.Rect.Center.Sub(hip).Dot(ahead) - thing.Rect.Reach(ahead) + edge
		if origin = hip.Add(ahead.Mul(min(out, farthest*k+0.15))); t.focus != nil {
			origin = origin.Add(ahead.Ortho().Mul(max(-0.2, min(0.2, thing.Rect.Center.Sub(hip).Dot(ahead.Ortho())))))
		}
	case from == "thing":
		origin = origin.Add(ahead.Mul(0.3 * k))
	case from != "surface":
		return r3.Vector{}, false
	}
	at := plan.Lift(origin, top).Add(geom.Yaw(t.yaw).Apply(r3.Vector{X: offset.X, Y: offset.Y}.Mul(k / 100)))
	below := math.Inf(-1)
	for _, along := range []float64{0, 0.04, 0.08} { // under the fingers too
		below = max(below, t.set.Below(at.Add(flat(ahead).Mul(along*k))))
	}
	if below < top-lowest*k && from == "surface" {
		return at, false
	} else if below < top-lowest*k && t.Stance.Hips[2] > 60 || below < top-lowest*k && t.Stance.On == action.Seat {
		below = top - 0.35*k
	}
	at.Z = below + offset.Z*k/100
	return at, true
}
