package stage

import (
	"cmp"
	"math"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/base/list"
	"setpiece/internal/figure"
	"setpiece/internal/figure/pose"
	"setpiece/internal/knowledge/action"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/physics"
)

// apply brings the working end of a posed tool to its work, and swings the tool about that end until it is clear of the body.
// It returns that swing, or leaves the tool as it was and reports false if it has no work within reach.
func (t *try) apply(h *held, frames *pose.Frames) (geom.Rotation, bool) {
	const (
		farthest = 0.75  // metres from the shoulder to the tool, which bending makes up for
		gap      = 0.003 // that is left to the work
		snug     = 0.006 // by which it may press on the body
	)
	work, was := cmp.Or(t.focus, t.at), h.Body.Pose
	if h.grip.Works == "" || work == nil {
		return geom.Rotation{}, false
	}
	end, ahead := was.Apply(h.workingEnd()), flat(plan.Front(t.yaw))
	goal, toward, found := topOf(work, end), up(-1), true
	if h.grip.Works == action.OnFace {
		goal, found = faceOf(only(work), end, ahead)
		toward = ahead
	}
	hovers := h.grip.Hover != [2]float64{}
	if hovers {
		goal.Z = max(work.Box.Max.Z+h.grip.Hover[0]/100, min(work.Box.Max.Z+h.grip.Hover[1]/100, end.Z))
	}
	shoulder, run := t.Puppet.At(frames, figure.Right.Bone(figure.Arm)), h.Form.Box.Extent()/2
	for i := 0; found && i < len(swings); i++ {
		swing := geom.AxisAngle(up(1).Cross(ahead), swings[i].Y).Then(geom.Yaw(swings[i].X))
		h.Pose(was.Pivot(end, swing).Shift(goal.Sub(end)))
		if !hovers {
			h.Pose(h.Body.Pose.Shift(toward.Mul(-run)))
			free := 2 * run
			for _, other := range t.world.Near(h.Box.Grow(free), nil) {
				free, _ = physics.Sweep(h.Body, other.Body, toward, free)
			}
			h.Pose(h.Body.Pose.Shift(toward.Mul(free - gap)))
		}
		near, _ := physics.Distance(h.Body, work.Body, 1)
		grasped := h.Body.Pose.Apply(h.spine(cmp.Or(h.grip.Hands.Right, h.grip.Hands.Both).On))
		if (hovers || near < 4*gap) && grasped.Distance(shoulder) < farthest*t.Puppet.Scale && h.Clearance() >= 0 &&
			t.world.Footing(h.Item).Clear() && t.world.Outside(h.Item) <= 0 && t.Puppet.Strain(frames, only(h.Item), pose.Armless) <= snug {
			return swing, true
		}
	}
	h.Pose(was)
	return geom.Rotation{}, false
}

// swings are tried in order. Each turns a tool anticlockwise about its working end, and raises its handle, in radians.
var swings = []r2.Point{{}, {X: 0.5}, {Y: 0.4}, {X: 0.5, Y: 0.4}, {X: 1}, {X: -0.5}, {X: 1, Y: 0.4}, {Y: 0.8}, {X: 0.5, Y: 0.8}}

// cuts reports whether a role is played with a blade.
func (r *Role) cuts() bool {
	grip := action.GripNamed(r.Doing().Grip)
	return grip != nil && grip.Edged
}

// workingEnd returns the point of a tool, in its own frame, that does the work.
func (h *held) workingEnd() r3.Vector {
	if h.grip.Tip == 0 {
		return h.spine(h.grip.Anchor)
	}
	var points []r3.Vector
	for _, part := range h.object.Mesh.Parts {
		for _, v := range part.Positions {
			points = append(points, geom.Instance{Scale: h.object.Scale}.World(v))
		}
	}
	spout := h.face.Add(up(0.6))
	return list.Cheapest(points, func(p r3.Vector) float64 { return -p.Dot(spout) })
}

// topOf returns the point of a work's upper side that is nearest to another, and well within its edges.
func topOf(work *measure.Item, near r3.Vector) r3.Vector {
	const margin = 0.12 // metres
	outline, top := work.Rect, work.Box.Max.Z
	local := outline.Local(plan.Flat(near))
	within := func(x, half float64) float64 { return math.Copysign(min(math.Abs(x), max(0, half-margin)), x) }
	at := plan.Lift(outline.World(r2.Point{X: within(local.X, outline.Half.X), Y: within(local.Y, outline.Half.Y)}), top+physics.Slop)
	if hit, met := only(work).Cast(at, at.Sub(up(margin))); met {
		at.Z -= hit.Distance
	}
	return at
}

// faceOf returns the point of a work's near side that is nearest to another, where that side is broad: the canvas, and not the easel's mast.
func faceOf(work pose.Set, near, ahead r3.Vector) (r3.Vector, bool) {
	const step, steps, patch, depth = 0.06, 8, 0.08, 0.6 // metres, but for steps
	aside := ahead.Cross(up(1))
	cast := func(from r3.Vector) (r3.Vector, bool) {
		from = from.Sub(ahead.Mul(depth / 2))
		hit, met := work.Cast(from, from.Add(ahead.Mul(2*depth)))
		return from.Add(ahead.Mul(hit.Distance)), met
	}
	for i := range 2*steps + 1 {
		for k := range steps - 1 {
			from, broad := near.Add(up(step*outward(i))).Add(aside.Mul(step*outward(k))), true
			for _, off := range []r3.Vector{up(patch), up(-patch), aside.Mul(patch), aside.Mul(-patch)} {
				_, met := cast(from.Add(off))
				broad = broad && met
			}
			if at, met := cast(from); met && broad {
				return at, true
			}
		}
	}
	return near, false
}
