package stage

import (
	"cmp"
	"math"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/figure"
	"setpiece/internal/figure/pose"
	"setpiece/internal/knowledge/action"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/scene"
)

// A held is a prop in a grip.
type held struct {
	*measure.Item
	object scene.Object
	grip   *action.Grip
	// long runs, in its own frame, from its light end to its heavy one, or up. face is out of its flat side.
	long, face r3.Vector
}

// takeUp returns a prop in the grip that the action or its own kind gives it.
func (t *try) takeUp(o scene.Object, first bool) *held {
	h := &held{Item: t.item(o), object: o}
	size := h.Form.Box.Size()
	axes := []r3.Vector{{Z: 1}, {X: 1}, {Y: -1}}
	length := func(axis r3.Vector) float64 { return axis.Abs().Dot(size) }
	slices.SortStableFunc(axes, func(a, b r3.Vector) int { return cmp.Compare(length(b), length(a)) })
	if first && t.Action != nil && h.Concept.Worn == "" {
		if h.grip = action.GripNamed(t.Action.Grip); t.Action.Sets.Has(h.Concept) {
			h.grip = action.GripNamed(action.OnLap)
		}
	}
	if !first && t.Action != nil && h.object.Name == t.Action.With {
		h.grip = action.GripNamed(t.Action.WithGrip)
	}
	if h.grip == nil {
		h.grip = action.GripFor(h.Concept, 100*length(axes[0]), 100*length(axes[1]))
	}
	h.long, h.face = up(1), r3.Vector{Y: -1}
	if h.grip.Long != (action.Vector{}) {
		if h.long, h.face = axes[0], axes[2]; h.Local(h.Body.Center()).Sub(h.Form.Box.Center()).Dot(h.long) < 0 {
			h.long = h.long.Mul(-1)
		}
		if thick := func(share float64) float64 { return h.face.Abs().Dot(h.section(share).Size()) }; h.grip.Edged && thick(0.85) > thick(0.15) {
			h.long = h.long.Mul(-1)
		}
	} else if h.grip.Tip != 0 { // The spout is at the light end.
		if size.X > size.Y {
			h.face = r3.Vector{X: 1}
		}
		h.face = h.face.Mul(math.Copysign(1, h.Form.Box.Center().Sub(h.Local(h.Body.Center())).Dot(h.face)))
	} else if h.grip.Face != (action.Vector{}) && size.X < size.Y {
		h.face = r3.Vector{X: 1}
	}
	return h
}

// spine returns, in the prop's frame, the middle of its section at a share of its length.
func (h *held) spine(share float64) r3.Vector {
	box, section := h.Form.Box, h.section(share)
	on := box.Center().Add(h.long.Mul((share - 0.5) * h.long.Abs().Dot(box.Size())))
	if section.IsEmpty() {
		return on
	}
	return section.Center().Add(h.long.Mul(on.Sub(section.Center()).Dot(h.long)))
}

// section returns, in the prop's frame, the bounds of a cut across it at a share of its length.
func (h *held) section(share float64) geom.Box {
	box := h.Form.Box
	level := box.Center().Dot(h.long) + (max(0.02, min(0.98, share))-0.5)*h.long.Abs().Dot(box.Size())
	section, in := geom.EmptyBox(), geom.Instance{Scale: h.object.Scale}
	for _, part := range h.object.Mesh.Parts {
		heights := make([]float64, len(part.Positions))
		for i, v := range part.Positions {
			heights[i] = in.World(v).Dot(h.long) - level
		}
		for _, tri := range part.Triangles {
			for k, a := range tri {
				if b := tri[(k+1)%3]; heights[a]*heights[b] < 0 {
					section = section.Add(figure.Lerp(in.World(part.Positions[a]), in.World(part.Positions[b]), heights[a]/(heights[a]-heights[b])))
				}
			}
		}
	}
	return section
}

// hold poses each prop, and the hands that hold it. A second prop goes in the other hand.
func (t *try) hold(p *pose.Pose, pinned *[2]bool) (props []*held, ok bool) {
	var busy [2]bool
	frames := t.Puppet.Solve(p)
	for i, o := range t.Props {
		h, own := t.takeUp(o, i == 0), figure.Right
		gestures := t.Action != nil && t.Action.Grip == "" && t.Action.Hands.Right != nil && t.Action.Hands.Left == nil
		if (busy[figure.Right] || gestures) && h.grip.Hands.Left == nil && h.grip.Hands.Both == nil && h.grip.Hands.Right != nil {
			own = figure.Left
		}
		frame := t.gripFrame(frames, h.grip, own)
		long, face := pose.Way(own, h.grip.Long), pose.Way(own, cmp.Or(h.grip.Face, action.Vector{0, 1, 0}))
		if h.grip.Long == (action.Vector{}) {
			long = geom.AxisAngle(r3.Vector{X: 1}, h.grip.Tip*pose.Degree).Up()
		}
		turn := pose.Match(h.long, h.face, frame.Rotation.Apply(long), frame.Rotation.Apply(face))
		h.Pose(geom.Pose{Position: frame.Position.Sub(turn.Apply(h.spine(h.grip.Anchor))), Rotation: turn})
		if swung, ok := t.apply(h, frames); ok {
			frame.Rotation = frame.Rotation.Then(swung)
		} else if !t.free(h, frames, frame.Rotation.Apply(pose.Way(own, cmp.Or(h.grip.Clear, action.Vector{0, 1, 0}))).Normalize(), props) {
			return nil, false
		}
		for _, side := range figure.Sides {
			if hand := h.grip.Hands.Of(int(side ^ own ^ figure.Right)); hand != nil && !busy[side] {
				p.Arms[side], busy[side], pinned[side] = t.grasp(h, frames, side, hand, frame.Rotation), true, true
			}
		}
		props = append(props, h)
	}
	return props, true
}

// gripFrame returns the point at which a grip has its prop, with the turn of what that is measured from.
func (t *try) gripFrame(frames *pose.Frames, grip *action.Grip, side figure.Side) geom.Pose {
	offset, frame := pose.Way(side, grip.At), t.Puppet.Frame(frames, grip.From)
	if at, ok := t.reachFor(frames, grip.From, offset); ok {
		return geom.Pose{Position: at, Rotation: geom.Yaw(t.yaw)}
	}
	if grip.From == "feet" {
		hip := t.Puppet.At(frames, figure.Pelvis)
		at := hip.Add(geom.Yaw(t.yaw).Apply(r3.Vector{X: offset.X, Y: offset.Y}.Mul(t.Puppet.Stride / 100)))
		at.Z = t.set.Below(plan.Lift(plan.Flat(at), hip.Z-0.5*t.Puppet.Stride)) + offset.Z/100
		return geom.Pose{Position: at, Rotation: geom.Yaw(t.yaw)}
	}
	frame.Position = frame.Apply(offset.Mul(t.Puppet.Scale / 100))
	if grip.Long == (action.Vector{}) && grip.Worn == nil && t.Stance.On != action.Berth { // A cup stays level.
		frame.Rotation = geom.Yaw(frame.Rotation.Heading())
	}
	return frame
}

// free moves a prop along a direction until it is out of the body, and then the least way out of all else.
func (t *try) free(h *held, frames *pose.Frames, out r3.Vector, others []*held) bool {
	const step, mostSteps, snug = 0.012, 40, 0.006 // metres
	inBody := func() bool { return t.Puppet.Strain(frames, only(h.Item), pose.Armless) > snug }
	for steps := 0; inBody(); steps++ {
		if h.Pose(h.Body.Pose.Shift(out.Mul(step))); steps == mostSteps {
			return false
		}
	}
	start := h.Body.Pose.Shift(up(max(0, 0.003-h.Clearance())))
	for far := 0.0; far < mostSteps*step; far = 1.5*far + step/2 {
		for _, way := range []r3.Vector{up(1), out, out.Mul(-1), flat(plan.Front(t.yaw).Ortho()), flat(plan.Front(t.yaw).Ortho()).Mul(-1)} {
			h.Pose(start.Shift(way.Mul(far)))
			meets := func(o *held) bool { return measure.Touches(h.Item, o.Item) }
			if f := t.world.Footing(h.Item); f.Clear() && len(f.Contacts) == 0 && t.world.Outside(h.Item) <= 0 && !slices.ContainsFunc(others, meets) && (far == 0 || !inBody()) {
				return true
			}
		}
	}
	return false
}

// grasp returns the arm whose hand is on a prop. Along a long one, the hand slides to where it can reach.
func (t *try) grasp(h *held, frames *pose.Frames, side figure.Side, hand *action.Hand, turn geom.Rotation) pose.Limb {
	const arm, long, slide = 0.53, 0.7, 0.04 // metres; a share of its length
	shoulder, share, size := t.Puppet.At(frames, side.Bone(figure.Arm)), hand.On, h.Form.Box.Size()
	from := h.Body.Pose.Apply(h.spine(share))
	if length := h.long.Abs().Dot(size); length > long {
		way := h.Body.Pose.Rotation.Apply(h.long).Mul(slide * length)
		for _, sign := range []float64{1, -1} {
			for to := from.Add(way.Mul(sign)); from.Distance(shoulder) > arm*t.Puppet.Scale && to.Distance(shoulder) < from.Distance(shoulder) && share+sign*slide > 0 && share+sign*slide < 1; to = from.Add(way.Mul(sign)) {
				from, share = to, share+sign*slide
			}
		}
		from = h.Body.Pose.Apply(h.spine(share))
	}
	l := pose.Hand(side, hand, from.Add(turn.Apply(pose.Way(side, hand.At).Mul(t.Puppet.Scale/100))), turn)
	down := l.Down.Normalize()
	outside := l.To.Sub(down.Mul(min(size.Norm(), 0.45)))
	if hit, met := only(h.Item).Cast(outside, l.To); met {
		l.To = outside.Add(down.Mul(hit.Distance))
	} else if h.Form.Box.Size().Norm() < long { // An open book or a ring has nothing on that line, so its box must do.
		l.To = l.To.Sub(down.Mul(0.9 * (h.Body.Reach(down.Mul(-1)) + l.To.Dot(down))))
	}
	l.To = l.To.Sub(down.Mul(palm*t.Puppet.Scale + t.slack))
	return l
}
