package export

import (
	"math"
	"slices"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/physics"
	"setpiece/scene"
)

const (
	// leastTipSlope is the tilt, as a slope, that a thing which stands should survive.
	leastTipSlope = 0.08
	// mostTilt, in radians, is how far a thing may be from upright and still stand on its feet: 15°.
	mostTilt = 0.26
	// footShare is the share of a thing's height above which a contact props it up.
	footShare = 0.25
)

// ballast sets each instance's centre of mass. That is the one of its shell, but for what stands on
// its feet and would topple as a shell. A desk lamp has a weight in its base and a tree has roots:
// the layout takes such things to stand as they were modelled, so here their weight goes low and
// over their feet.
func ballast(s *scene.Scene, instances []instance) {
	_, items, footings := measure.Load(s)
	for i := range instances {
		in := &instances[i]
		if in.center = in.solid.Center(); i >= len(items) || in.Fixed {
			continue
		}
		box, center := items[i].Box, in.Apply(in.center)
		propped := slices.ContainsFunc(footings[i].Contacts, func(c physics.Contact) bool { return c.Point.Z > box.Min.Z+footShare*box.Size().Z })
		if in.Rotation.Up().Z < math.Cos(mostTilt) || propped && !items[i].Upright() {
			continue
		}
		height := center.Z - box.Min.Z
		if depthIn(in.feet(box.Min.Z+2*physics.Slop), plan.Flat(center)) > leastTipSlope*height {
			continue
		}
		// Feet are seldom modelled quite level, so it may have to rock a little to find them.
		for reach := 2 * physics.Slop; reach < height/10; reach *= 1.5 {
			feet := in.feet(box.Min.Z + reach)
			middle := centroid(feet)
			if depth := depthIn(feet, middle); depth > height/50 {
				in.center = in.Pose.Inverse().Apply(plan.Lift(middle, box.Min.Z+min(height/2, 2*depth)))
				break
			}
		}
	}
}

// feet returns the outline of what an instance has below a height.
func (in *instance) feet(below float64) plan.Hull {
	var points []r2.Point
	for _, hull := range in.solid.Hulls() {
		for _, v := range hull.Vertices {
			if at := in.Apply(v); at.Z < below {
				points = append(points, plan.Flat(at))
			}
		}
	}
	return plan.HullOf(points)
}

// depthIn returns how far inside an outline a point is.
func depthIn(h plan.Hull, p r2.Point) float64 {
	if len(h) < 3 {
		return 0
	}
	depth := math.Inf(1)
	for i, a := range h {
		depth = min(depth, h[(i+1)%len(h)].Sub(a).Normalize().Cross(p.Sub(a)))
	}
	return depth
}

func centroid(h plan.Hull) r2.Point {
	var sum r3.Vector
	for i := 2; i < len(h); i++ {
		area := h[i-1].Sub(h[0]).Cross(h[i].Sub(h[0]))
		sum = sum.Add(plan.Lift(h[0].Add(h[i-1]).Add(h[i]).Mul(area/3), area))
	}
	return plan.Flat(sum).Mul(1 / max(sum.Z, 1e-18))
}
