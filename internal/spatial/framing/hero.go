package framing

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/picture/raster"
	"setpiece/internal/spatial/plan"
	"setpiece/scene"
)

const (
	// heroField is that of a short telephoto lens, which keeps proportions natural.
	heroField = 26 * degree
	// openField is wider, to hold some sky.
	openField = 37 * degree
	// wellSeen is the share of an object that must show for nothing to be gained by moving.
	// Less will do for one of many, or a bowl of apples would be seen from straight above.
	wellSeen, wellSeenInCrowd = 0.7, 0.35
	// maskHeight is the height in pixels of the masks that cameras are compared on.
	maskHeight = 150
	// maxWitnesses and triangleBudget bound the work of comparing cameras in large scenes.
	maxWitnesses   = 40
	triangleBudget = 20e6
)

// An angle is a side to look from, in degrees, and how much less it is liked than the best.
type angle struct{ azimuth, elevation, cost float64 }

// angles pairs every azimuth with every elevation, the best liked first. The first of each list
// is the ideal, and a degree away from it costs as given.
func angles(azimuths []float64, perAzimuth float64, elevations []float64, perElevation float64) []angle {
	var all []angle
	for _, a := range azimuths {
		for _, e := range elevations {
			turn := math.Abs(math.Remainder(a-azimuths[0], 360))
			all = append(all, angle{a, e, turn*perAzimuth + math.Abs(e-elevations[0])*perElevation})
		}
	}
	slices.SortStableFunc(all, func(a, b angle) int { return cmp.Compare(a.cost, b.cost) })
	return all
}

// Hero returns the shot that shows best what the scene is about. Outdoors it stays on the viewer's
// side, so that left and right read as the description has them. A furnished room is seen from within.
func (st *Stage) Hero(aspect float64) Shot {
	if shot, ok := st.portrait(aspect); ok {
		return shot
	}
	switch {
	case st.land != nil:
		shot := st.landscape(aspect)
		if c := &shot.Camera; st.field > 0 && st.field < c.Field && st.askedPoints(r2.Point{}) != nil { // A long lens stands back.
			c.Position = c.Target.Add(c.Position.Sub(c.Target).Mul(math.Tan(c.Field/2) / math.Tan(st.field/2)))
			c.Position.Z = max(c.Position.Z, st.land.Ground(plan.Flat(c.Position))+eyeHeight)
		}
		shot.Camera.Field = cmp.Or(st.field, shot.Camera.Field)
		return shot
	case st.spaces != nil:
		return st.Perspective(aspect)
	case st.worths != nil:
		if shot, ok := st.interior(aspect); ok {
			return shot
		}
	}
	return st.whole(aspect)
}

// whole returns the best shot that holds all of the subject.
func (st *Stage) whole(aspect float64) Shot {
	points, margin := st.subject()
	fit := raster.Fit{Field: heroField, Aspect: aspect, Margin: margin}
	if st.room != nil {
		candidates := angles(roomCorners, 0.0004, []float64{26, 40}, 0.012)
		for _, azimuth := range []float64{0, 90, -90, 180} { // Square on, three walls stay, with all that is on them.
			candidates = append(candidates, angle{azimuth, 30, 0.3})
		}
		return st.best(candidates, fit, points)
	}
	var elevations []float64
	elevations, fit.Field = st.stance(points)
	return st.best(angles([]float64{25, 42, 8, -25, -45, 58, -60}, 0.003, elevations, 0.005), fit, points)
}

// stance returns the elevations of a person who stands back to see it all, and so looks down on
// small things and across at tall ones, and a lens that outdoors brings in the horizon.
func (st *Stage) stance(points []r3.Vector) (elevations []float64, field float64) {
	box := boxOf(points)
	size := box.Size()
	switch {
	case size.Z < size.Y/3 && !st.timed: // spread over the ground
		return []float64{28, 18, 9, 38, 48, 58}, heroField
	case st.outdoors && size.Z > 3:
		return []float64{4, 11, 20, 32, 46, 58}, openField
	case st.outdoors && need(box) > 0.6, st.timed:
		return []float64{14, 7, 23, 34, 46, 58}, openField
	case size.Z > 1.6:
		return []float64{14, 7, 23, 34, 46, 58}, heroField
	}
	return []float64{22, 13, 7, 34, 46, 58}, heroField
}

// best returns the shot of the points from the angle whose cost and hidden objects weigh least.
func (st *Stage) best(candidates []angle, fit raster.Fit, points []r3.Vector) Shot {
	fit.Field = cmp.Or(st.field, fit.Field)
	return st.cheapest(candidates, func(a angle) (Shot, float64) {
		fit.From = raster.Direction(a.azimuth*degree, a.elevation*degree)
		shot := Shot{Camera: fit.Points(points), Hide: st.cutAway(fit.From)}
		return shot, st.loss(shot, fit.Aspect)
	})
}

// cheapest returns the shot whose loss and angle cost least, of as many as the size of the scene allows.
func (st *Stage) cheapest(candidates []angle, try func(angle) (Shot, float64)) (best Shot) {
	least, triangles := math.Inf(1), st.triangles()
	for i, a := range candidates {
		if a.cost >= least || i*triangles > triangleBudget {
			break
		}
		if shot, loss := try(a); a.cost+loss < least {
			best, least = shot, a.cost+loss
		}
	}
	return best
}

func smallView(shot Shot, aspect float64) raster.View {
	return raster.View{Camera: shot.Camera, Width: max(1, int(maskHeight*min(aspect, 8))), Height: maskHeight}
}

// loss is zero when every object is well seen, and grows as any is hidden.
func (st *Stage) loss(shot Shot, aspect float64) float64 {
	view := smallView(shot, aspect)
	seen := st.Drawing(shot).Mask(view).Counts()
	sum, witnesses := 0.0, 0.0
	for i := range st.count {
		if i%(1+st.count/maxWitnesses) != 0 && st.worths[st.Objects[i].Object] != askedWorth || witnesses > 2*maxWitnesses {
			continue
		}
		shown, alone := seen[i], 0
		if heap := st.heaps[st.Objects[i].Object]; heap == nil {
			alone = st.drawing.Only(func(j int) bool { return j == i }).Mask(view).Counts()[i]
		} else if heap[0] == i {
			whole := st.drawing.Only(func(j int) bool { return slices.Contains(heap, j) }).Mask(view).Counts()
			shown = 0
			for _, j := range heap {
				shown, alone = shown+seen[j], alone+whole[j]
			}
		}
		if alone == 0 {
			continue // too small for the mask to tell
		}
		share, enough := float64(shown)/float64(alone), wellSeen
		if st.copies[st.Objects[i].Object] > 2 {
			enough = wellSeenInCrowd
		}
		loss := math.Pow(max(0, 1-share/enough), 2) + max(0, 1-share/0.1) + 0.3*max(0, enough+0.2-share)
		if st.spaces != nil {
			loss += fromBehind(st.Objects[i], st.extents[i], shot.Camera)
		} else if st.room == nil {
			loss += endOn(st.Objects[i], st.extents[i], shot.Camera) + edgeOn(st.bounds[i], shot.Camera)
		} else if slices.ContainsFunc(st.room.Openings, func(o scene.Opening) bool { return o.ID == st.Objects[i].ID }) {
			loss *= 0.4 // a door or window is missed less than furniture
		} else {
			loss += fromBehind(st.Objects[i], st.extents[i], shot.Camera)
		}
		if st.worths[st.Objects[i].Object] == askedWorth {
			loss *= 4
		}
		if st.Objects[i].Object == st.lead {
			loss *= 1.5
		}
		sum, witnesses = sum+loss, witnesses+1
	}
	return sum / math.Sqrt(max(1, witnesses))
}

// heapsOf returns the copies of each object of which many lie on each other. They hide each other from any side, and are looked at as one.
func heapsOf(objects []scene.Object) map[string][]int {
	const many = 6
	copies, raised := map[string][]int{}, map[string]int{}
	for i, o := range objects {
		copies[o.Object] = append(copies[o.Object], i)
		if slices.ContainsFunc(o.RestingOn, func(id string) bool { return strings.HasPrefix(id, o.Object+"#") }) {
			raised[o.Object]++
		}
	}
	maps.DeleteFunc(copies, func(object string, _ []int) bool { return raised[object] < many })
	return copies
}

// edgeOn is the loss from seeing, at less than 6°, the seat or table that a thing stands on.
func edgeOn(b geom.Box, camera geom.Camera) float64 {
	if b.Min.Z < 0.3 || b.Min.Z > 1.2 {
		return 0
	}
	slope := (camera.Position.Z - b.Min.Z) / camera.Position.Distance(b.Center())
	return 0.15 * max(0, min(1, 1-slope/0.1))
}

// endOn is the loss from seeing a long thin thing, such as a bicycle, along its length.
func endOn(o scene.Object, size r3.Vector, camera geom.Camera) float64 {
	right, _, _ := camera.Axes()
	right = o.Rotation.Inverse().Apply(right)
	breadth := r3.Vector{X: right.X * size.X, Y: right.Y * size.Y, Z: right.Z * size.Z}.Norm()
	return 0.7 * max(0, 0.85*max(size.X, size.Y)-breadth) / max(size.X, size.Y, size.Z)
}
