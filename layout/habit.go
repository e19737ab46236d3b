package layout

import (
	"math"
	"slices"

	"github.com/golang/geo/r2"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/plan"
	"setpiece/scenegraph"
)

// inPlace returns the aims of a link to the room or its walls.
func (j *judge) inPlace(l *link) []aim {
	t, room := j.t, j.ground.region
	if !j.indoors() {
		return nil
	}
	offset := l.fromMiddle() * 1.2 * t.width()
	switch {
	case l.is(scenegraph.Corner):
		return j.corners()
	case l.is(scenegraph.CenterAligned) && l.Place == scenegraph.TargetWall:
		return []aim{{at: r2.Point{X: offset}, loose: r2.Point{Y: 1}}, {at: r2.Point{Y: offset}, loose: r2.Point{X: 1}}}
	case l.is(scenegraph.CenterAligned), l.is(scenegraph.Far) && l.Place == scenegraph.TargetWall:
		return j.at(r2.Point{X: offset}, j.lengthwise())
	case l.is(directions...) && l.Place == scenegraph.TargetRoom:
		axis := l.Axis()
		return j.at(axis.Mul(room.Reach(axis)-t.depth()/2).Add(axis.Ortho().Mul(offset)), plan.YawToward(axis.Mul(-1)))
	}
	return nil
}

// lengthwise returns the yaw that lays a thing along its room.
func (j *judge) lengthwise() float64 {
	if room := j.ground.region.Half; !j.t.Has(concept.Wall) && (room.X >= room.Y) != (j.t.width() >= j.t.depth()) {
		return math.Pi / 2
	}
	return 0
}

func (j *judge) corners() []aim {
	var aims []aim
	for _, corner := range j.ground.region.Corners() {
		for _, inward := range []r2.Point{{X: -math.Copysign(1, corner.X)}, {Y: -math.Copysign(1, corner.Y)}} {
			yaw := plan.YawToward(inward)
			if !j.backed && j.t.Has(concept.Seat) { // it looks into the room
				yaw = plan.YawToward(r2.Point{X: -math.Copysign(1, corner.X), Y: -math.Copysign(1, corner.Y)})
			}
			yaw = j.yawAt(corner, yaw)
			inset := r2.Point{X: j.t.reach(yaw, r2.Point{X: 1}) + 3*skirting, Y: j.t.reach(yaw, r2.Point{Y: 1}) + 3*skirting}
			aims = append(aims, aim{at: r2.Point{X: corner.X - math.Copysign(inset.X, corner.X), Y: corner.Y - math.Copysign(inset.Y, corner.Y)}, yaw: yaw})
		}
	}
	return aims
}

// byHabit returns the pull on a thing that no relation places.
func (j *judge) byHabit(lv *level) (float64, []aim) {
	t, h := j.t, j.t.Concept
	onWall := t.Fixed && (t.support == nil || t.heldBy(scenegraph.TargetWall))
	switch {
	case lv.host != nil:
		return 1, j.at(lv.middle, anyYaw)
	case !j.indoors():
		box := plan.Of(j.bounds())
		if j.bounds().IsEmpty() {
			return 1, j.at(r2.Point{}, anyYaw)
		}
		step := r2.Point{X: box.Half.X + 0.8*t.unit()}
		return 1, slices.Concat(j.at(box.Center.Add(step), anyYaw), j.at(box.Center.Sub(step), anyYaw))
	case t.follows() && t.previous.Placed() && (onWall && !h.Has(concept.Opening) || j.backed && h.Use == concept.FromFront):
		gap := skirting
		if onWall {
			gap = 0.15
		}
		step := t.previous.Front.Ortho().Mul(t.width() + gap)
		return 0.5, slices.Concat(j.at(t.previous.Rect.Center.Add(step), anyYaw), j.at(t.previous.Rect.Center.Sub(step), anyYaw))
	case h.Has(concept.Corner) && !t.Fixed, h.Has(concept.Passage):
		return 0.25, j.corners()
	case h.Has(concept.Middle) && !j.backed, t.Fixed && !onWall:
		step := 2 * lv.region.Half.X / float64(t.kind.Copies()+1)
		return 0.8, j.at(r2.Point{X: step * fromMiddle(t.rank, t.kind.Copies())}, j.lengthwise())
	case onWall, h.Has(concept.Focal):
		return 0.25, []aim{{loose: r2.Point{X: 1}}, {loose: r2.Point{Y: 1}}}
	}
	return 0, nil
}
