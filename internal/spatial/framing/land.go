package framing

import (
	"math"
	"slices"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/picture/raster"
	"setpiece/internal/spatial/plan"
	"setpiece/internal/spatial/site"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// landField makes a picture of 4 by 3 about as wide as its subject is far. A turntable looks down by circling, and a side view by overHills.
const landField, circling, overHills = 42 * degree, 36 * degree, 14 * degree

// survey notes what the pictures of some land depend on. The graph may be nil.
func (st *Stage) survey(g *scenegraph.Graph, land *scene.Site) {
	st.land = site.OfLand(land)
	if g == nil || g.Site == nil {
		st.view = new(scenegraph.View).For(land.Depth)
		return
	}
	st.view = g.Site.View.For(land.Depth)
	for _, r := range g.Relations {
		if id, _ := scenegraph.SplitCopy(r.Subject); st.worths[id] == askedWorth && land.Feature(r.Target) != nil {
			st.related = append(st.related, r.Target)
		}
	}
}

func (st *Stage) asked(i int) bool {
	return st.worths == nil || st.worths[st.Objects[i].Object] == askedWorth
}

// landAlong returns a shot of some land along an axis: all of it from above, and from the side its middle, without what stands before that.
func (st *Stage) landAlong(fit raster.Fit) (shot Shot) {
	points := st.landSubject()
	if fit.From.Z > 0 {
		for _, corner := range r2.RectFromCenterSize(r2.Point{}, r2.Point{X: st.land.Land().Width, Y: st.land.Land().Depth}).Vertices() {
			points = append(points, plan.Lift(corner, st.land.Ground(corner)))
		}
	}
	area := plan.Of(boxOf(points))
	for i, o := range st.Objects[:st.count] {
		if at := plan.Flat(o.Position); area.Holds(at) {
			points = append(points, st.outlines[i]...)
		} else if toward := plan.Flat(fit.From); at.Sub(area.Center).Dot(toward) > area.Reach(toward) {
			shot.Hide = append(shot.Hide, o.ID)
		}
	}
	if fit.Field > 0 && fit.From.Z == 0 { // A long lens stands far back, where it must be over the hills.
		fit.From = plan.Lift(plan.Flat(fit.From), math.Tan(overHills)).Normalize()
	}
	shot.Camera = fit.Points(points)
	return shot
}

// askedPoints returns the outlines of what was asked for, with enough of the land to either side, in a direction, and of the
// features about it to tell where it is.
func (st *Stage) askedPoints(aside r2.Point) (points []r3.Vector) {
	const narrowest, lengths = 6, 2.6 // metres; and times the largest thing
	box, largest := geom.EmptyBox(), 0.0
	for i := range st.count {
		if st.asked(i) {
			points, box, largest = append(points, st.outlines[i]...), box.Union(st.bounds[i]), max(largest, st.bounds[i].Extent())
		}
	}
	if points == nil {
		return nil
	}
	reach := max(narrowest, min(lengths*largest, largest+2*narrowest)) / 2
	middle := plan.Flat(box.Center())
	for _, id := range st.related {
		if f := st.land.Land().Feature(id); f.Line == nil {
			toward := f.Outline.Bounds().Center().Sub(middle)
			points = append(points, plan.Lift(middle.Add(toward.Normalize().Mul(min(toward.Norm(), 1.5*reach))), box.Min.Z))
		}
	}
	return append(points, plan.Lift(middle.Add(aside.Mul(reach)), box.Min.Z), plan.Lift(middle.Sub(aside.Mul(reach)), box.Min.Z))
}

// landSubject returns the points that a turntable goes round: what was asked for, and what the site's view has in its middle.
func (st *Stage) landSubject() []r3.Vector {
	points := st.askedPoints(r2.Point{})
	for i := range 8 {
		at := plan.Front(math.Pi * float64(i) / 4).Mul(max(0.8*st.view.Back, 8))
		points = append(points, plan.Lift(at, st.land.Ground(at)))
	}
	return points
}

// pitchFor returns how far a camera looks up that has the horizon under a share of its picture.
func pitchFor(sky float64) float64 { return math.Atan((2*sky - 1) * math.Tan(landField/2)) }

// aimed returns the camera at a position that looks toward a point in plan, and up by a pitch.
func aimed(position r3.Vector, toward r2.Point, pitch float64) geom.Camera {
	ahead := toward.Sub(plan.Flat(position))
	return geom.Camera{Position: position, Target: position.Add(plan.Lift(ahead, ahead.Norm()*math.Tan(pitch))), Field: landField}
}

// landscape returns the site's own view, unless another from the viewer's side shows much more of what was asked for.
func (st *Stage) landscape(aspect float64) Shot {
	const ownWorth, tall = 0.1, 5 // of a place's view, for which all else was laid out; and the metres from which things are not looked down on
	stand := r2.Point{Y: -st.view.Back}
	eye := plan.Lift(stand, max(st.land.Ground(stand), st.land.Ground(r2.Point{}))+st.view.Eye)
	best, points := Shot{Camera: aimed(eye, r2.Point{}, pitchFor(st.view.Sky))}, st.askedPoints(r2.Point{})
	if points == nil {
		return best
	}
	most, triangles, box, elevations := st.worthOf(best, aspect), st.triangles(), boxOf(points), []float64{14, 22, 7, 33}
	if st.land.Land().Type != "" && !st.cutsAsked(best.Camera, aspect) {
		most += ownWorth
	}
	if box.Size().Z > tall || st.timed {
		elevations = []float64{4, 12, 22}
	}
	for i, a := range angles([]float64{6, -16, 28, -38, 52, -58}, 0.0012, elevations, 0.008) {
		if i > 1 && i*triangles > triangleBudget/2 || 1-a.cost <= most {
			break
		}
		shot := st.fitted(a, aspect)
		if worth := st.worthOf(shot, aspect) - a.cost; worth > most {
			best, most = shot, worth
		}
	}
	return best
}

// fitted returns a shot of what was asked for that has it low in the picture, so that what room is left goes to the sky and not to bare ground.
func (st *Stage) fitted(a angle, aspect float64) Shot {
	const lowestEye, below, mostSky = 1.5, 0.2, 0.42 // metres; and shares of the picture
	from := raster.Direction(a.azimuth*degree, a.elevation*degree)
	points := st.askedPoints(plan.Flat(from).Ortho().Normalize())
	c := raster.Fit{From: from, Field: landField, Aspect: aspect, Margin: 0.09}.Points(points)
	c.Position.Z = max(c.Position.Z, st.land.Ground(plan.Flat(c.Position))+lowestEye)
	ahead := plan.Flat(c.Target.Sub(c.Position)).Normalize()
	lowest, highest := math.Inf(1), math.Inf(-1)
	for _, p := range points {
		p = p.Sub(c.Position)
		rise := math.Atan2(p.Z, plan.Flat(p).Dot(ahead))
		lowest, highest = min(lowest, rise), max(highest, rise)
	}
	pitch := max((lowest+highest)/2, min(pitchFor(mostSky), lowest+pitchFor(1-below)))
	return Shot{Camera: aimed(c.Position, plan.Flat(c.Target), pitch)}
}

// outsideOf returns a test of whether a point is out of a camera's picture.
func outsideOf(c geom.Camera, aspect float64) func(r3.Vector) bool {
	right, up, forward := c.Axes()
	return func(p r3.Vector) bool {
		p = p.Sub(c.Position)
		return max(math.Abs(p.Dot(right))/aspect, math.Abs(p.Dot(up))) > p.Dot(forward)*math.Tan(c.Field/2)
	}
}

// cutsAsked reports whether any of what was asked for is out of a camera's picture.
func (st *Stage) cutsAsked(c geom.Camera, aspect float64) bool {
	for i := range st.count {
		if st.asked(i) && slices.ContainsFunc(st.outlines[i], outsideOf(c, aspect)) {
			return true
		}
	}
	return false
}

// worthOf returns, up to 1, how well a shot shows each copy of what was asked for, and some of all else.
func (st *Stage) worthOf(shot Shot, aspect float64) float64 {
	const large, justice = 0.025, 0.01             // shares of a picture: for a lone thing that was asked for, and for a kind of the others
	const askedShare, crowded, cut = 0.75, 2, 0.35 // of the worth; what a picture costs that is full of what is near; and a thing at its edge
	const storey, behind = 3, 0.7                  // metres; and what is left of a thing so high that is seen from behind
	mask := st.drawing.Mask(smallView(shot, aspect))
	pixels, counts := float64(len(mask.IDs)), mask.Counts()
	copies, shown, others := map[string]float64{}, 0.0, map[string]float64{}
	for i, o := range st.Objects[:st.count] {
		if st.asked(i) {
			copies[o.Name]++
		} else {
			others[o.Name] += float64(counts[i]) / pixels
		}
	}
	outside := outsideOf(shot.Camera, aspect)
	rest, kinds, nearest := 0.0, float64(len(others)), math.Inf(1)
	for i, o := range st.Objects[:st.count] {
		if share, first := others[o.Name]; !st.asked(i) && first {
			rest += min(1, math.Sqrt(share/justice)) / kinds
			delete(others, o.Name)
		} else if st.asked(i) {
			seen := min(1, math.Sqrt(float64(counts[i])/pixels*math.Sqrt(copies[o.Name])/large))
			if slices.ContainsFunc(st.outlines[i], outside) {
				seen *= cut
			}
			if back := o.Rotation.Apply(r3.Vector{Y: 1}); back.Dot(shot.Camera.Position.Sub(o.Position)) > 0 && st.extents[i].Z > storey {
				seen *= behind
			}
			shown, nearest = shown+seen/copies[o.Name]/float64(len(copies)), min(nearest, shot.Camera.Position.Distance(o.Position))
		}
	}
	for _, id := range st.related { // A pond shows where its ducks are, while an edge of a lake will do.
		const small = 30 // metres across
		if f := st.land.Land().Feature(id); f.Line == nil && f.Outline.Bounds().Size().Norm() < small && outside(plan.Lift(f.Outline.Bounds().Center(), 0)) {
			shown *= 1 - (1-cut)/float64(len(st.related))
		}
	}
	worth := askedShare*shown + (1-askedShare)*rest
	for k, depth := range mask.Depth {
		if id := mask.IDs[k]; id != raster.None && int(id) < st.count && !st.asked(int(id)) && float64(depth) < 0.6*nearest && st.extents[id].Z > 2 {
			worth -= crowded / pixels
		}
	}
	return worth
}
