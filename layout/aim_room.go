package layout

import (
	"math"
	"slices"

	"github.com/golang/geo/r2"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/plan"
	"setpiece/layout/internal/cost"
	"setpiece/layout/internal/pattern"
	"setpiece/scenegraph"
)

// Gaps between copies in a room.
const (
	rowGap     = 1.2  // pitch, of a copy's width
	pictureGap = 0.15 // metres, on a wall
	cornerGap  = 3 * skirting
	companyGap = 0.8 // outdoors, from the others to the middle of a newcomer, in its units
)

// inPlace returns the aims of a link to the room or its walls.
func (j *judge) inPlace(l *link) []aim {
	t, room := j.t, j.ground.region
	if !j.Indoors() {
		return j.atFeature(l)
	}
	offset := l.fromMiddle() * rowGap * t.width()
	switch {
	case l.is(scenegraph.Corner):
		return j.corners()
	case l.is(scenegraph.CenterAligned) && l.Place == scenegraph.TargetWall:
		return j.wallMiddles(offset)
	case l.is(scenegraph.CenterAligned), l.is(scenegraph.Far) && l.Place == scenegraph.TargetWall:
		return j.at(room.World(r2.Point{X: offset}), j.lengthwise())
	case l.is(directions...) && l.Place == scenegraph.TargetRoom:
		axis := l.Axis()
		return j.at(room.Center.Add(axis.Mul(room.Reach(axis)-t.depth()/2)).Add(axis.Ortho().Mul(offset)), plan.YawToward(axis.Mul(-1)))
	}
	return nil
}

// wallMiddles aims at the lines that lead from the middle of each wall, or some way beside them.
func (j *judge) wallMiddles(offset float64) []aim {
	room := j.ground.region
	return []aim{{at: room.World(r2.Point{X: offset}), loose: room.Right.Ortho()}, {at: room.World(r2.Point{Y: offset}), loose: room.Right}}
}

// lengthwise returns the yaw that lays a thing along its room.
func (j *judge) lengthwise() float64 {
	if room := j.ground.region.Half; !j.t.Has(concept.Wall) && (room.X >= room.Y) != (j.t.width() >= j.t.depth()) {
		return math.Pi / 2
	}
	return 0
}

func (j *judge) corners() (aims []aim) {
	room := j.ground.region
	for _, corner := range room.Corners() {
		local := room.Local(corner)
		x, y := room.Right.Mul(-math.Copysign(1, local.X)), room.Right.Ortho().Mul(-math.Copysign(1, local.Y))
		for _, inward := range [...]r2.Point{x, y} {
			if !j.backed && j.t.Has(concept.Seat) { // it looks into the room
				inward = x.Add(y)
			}
			yaw := j.yawAt(corner, plan.YawToward(inward.Add(r2.Point{}))) // adding zero turns −0 into 0, and so −π into π
			aims = append(aims, aim{at: corner.Add(x.Mul(j.t.reach(yaw, x) + cornerGap)).Add(y.Mul(j.t.reach(yaw, y) + cornerGap)), yaw: yaw})
		}
	}
	return aims
}

// byHabit returns the pull on a thing that no relation places.
func (j *judge) byHabit(lv *level) (*cost.Term, []aim) {
	t, h := j.t, j.t.Concept
	onWall := t.Fixed && (t.support == nil || t.heldBy(scenegraph.TargetWall))
	switch {
	case lv.host != nil:
		return cost.Company, j.at(lv.middle, anyYaw)
	case !j.Indoors():
		box := plan.Of(j.bounds())
		if j.bounds().IsEmpty() {
			return cost.Company, j.at(r2.Point{}, anyYaw)
		}
		step := r2.Point{X: box.Half.X + companyGap*t.unit()}
		return cost.Company, slices.Concat(j.at(box.Center.Add(step), anyYaw), j.at(box.Center.Sub(step), anyYaw))
	case t.follows() && t.previous.Placed() && (onWall && !h.Has(concept.Opening) || j.backed && h.Use == concept.FromFront):
		gap := skirting
		if onWall {
			gap = pictureGap
		}
		step := t.previous.Front.Ortho().Mul(t.width() + gap)
		return cost.Sequence, slices.Concat(j.at(t.previous.Rect.Center.Add(step), anyYaw), j.at(t.previous.Rect.Center.Sub(step), anyYaw))
	case h.Has(concept.Corner) && !t.Fixed, h.Has(concept.Passage):
		return cost.Corner, j.corners()
	case h.Has(concept.Middle) && !j.backed, t.Fixed && !onWall:
		step := 2 * lv.region.Half.X / float64(t.kind.Copies()+1)
		return cost.Middle, j.at(lv.region.World(r2.Point{X: step * pattern.FromMiddle(t.rank, t.kind.Copies())}), j.lengthwise())
	case onWall, h.Has(concept.Focal):
		across := j.wallMiddles(0)
		return cost.Focal, []aim{across[1], across[0]}
	}
	return nil, nil
}
