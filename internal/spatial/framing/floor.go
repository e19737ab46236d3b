package framing

import (
	"cmp"
	"math"
	"slices"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/picture/raster"
	"setpiece/internal/spatial/plan"
	"setpiece/scene"
)

// cutDown returns what hides the spaces of a floor from a viewer in a direction: the upper parts of all but
// the far outer walls, what is fixed to those, and what hangs from the ceiling.
func (st *Stage) cutDown(from r3.Vector) (ids []string) {
	stands := map[scene.Wall]bool{}
	for _, room := range st.spaces {
		for _, f := range room.Faces() {
			stands[f.Wall] = f.Outer && f.Inward.Dot(plan.Flat(from)) > -cutSlope*plan.Flat(from).Norm()
		}
	}
	for i, o := range st.Objects {
		w, high := st.walls[i], st.bounds[i].Max.Z > scene.CutHeight+0.01
		if high && !st.named[o.Object] && (w != "" && !stands[w] || w == "" && o.Fixed && i < st.count && st.bounds[i].Max.Z > st.spaces[0].Height-wallReach) {
			ids = append(ids, o.ID)
		}
	}
	return ids
}

// dollsHouse returns the whole floor from above and in front, with the walls cut down.
func (st *Stage) dollsHouse(aspect float64) Shot {
	elevation := 50.0
	if len(st.spaces) == 1 {
		elevation = 36
	}
	return st.cheapest(angles([]float64{22, -22}, 0.002, []float64{elevation}, 0), func(a angle) (Shot, float64) {
		from := raster.Direction(a.azimuth*degree, a.elevation*degree)
		shot, points := Shot{Hide: st.cutDown(from)}, []r3.Vector{}
		for k, o := range st.Objects {
			if !slices.Contains(shot.Hide, o.ID) {
				points = append(points, st.outlines[k]...)
			}
		}
		shot.Camera = raster.Fit{From: from, Field: cmp.Or(st.field, heroField), Aspect: aspect, Margin: 0.015}.Points(points)
		return shot, st.loss(shot, aspect)
	})
}

// Within returns what a person sees of one space of a floor, from the corner or the doorway that shows the most of it.
func (st *Stage) Within(space int, aspect float64) Shot {
	const field, inset, near, looming = 68 * degree, 0.22, 0.7, 14 // metres from the walls; metres; and the cost of a picture full of what is so near
	room := st.spaces[space]
	outline, height := room.Outline(), min(eyeHeight, 0.7*room.Height)
	inside := make([]bool, st.count)
	contents := r2.RectFromPoints(outline.Bounds().Center())
	for i, b := range st.bounds[:st.count] {
		if inside[i] = outline.Holds(plan.Flat(b.Center())); inside[i] {
			contents = contents.AddPoint(plan.Flat(b.Center()))
		}
	}
	drawing := st.drawing.Only(func(i int) bool { return i >= st.count || st.bounds[i].Meets(room.Inside()) })
	var best Shot
	most := math.Inf(-1)
	for _, f := range room.Faces() {
		for _, along := range []float64{max(0, f.Half-inset), 0} {
			eye := plan.Lift(f.Middle.Add(f.Along.Mul(along)).Add(f.Inward.Mul(inset)), height)
			ahead := contents.Center().Sub(plan.Flat(eye))
			shot := Shot{Camera: geom.Camera{Position: eye, Target: plan.Lift(contents.Center(), height-min(0.45, 0.25*ahead.Norm())), Field: cmp.Or(st.field, field)}}
			mask := drawing.Mask(smallView(shot, aspect))
			pixels, worth := float64(len(mask.IDs)), 0.0
			for i, n := range mask.Counts()[:st.count] {
				if inside[i] {
					worth += min(1, st.extents[i].Norm()) * min(1, math.Sqrt(float64(n)/pixels/0.02))
				}
			}
			for i, depth := range mask.Depth {
				if mask.IDs[i] != raster.None && depth < near {
					worth -= looming / pixels
				}
			}
			if worth > most {
				best, most = shot, worth
			}
		}
	}
	return best
}
