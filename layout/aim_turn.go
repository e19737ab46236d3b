package layout

import (
	"math"

	"github.com/golang/geo/r2"

	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/relation"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// anyYaw stands for a yaw that is left to [judge.yawAt]. Test for it with [math.IsNaN].
var anyYaw = math.NaN()

// yawAt returns which way the judged thing would face at a point: as its relations say, or else
// as the hint does, or if that is anyYaw toward its user or the viewer.
func (j *judge) yawAt(at r2.Point, hint float64) float64 {
	t := j.t
	if l := t.find(scenegraph.Rotation); l != nil && l.live(t) {
		return l.Heading()
	}
	l := t.find(scenegraph.Facing)
	switch {
	case l == nil:
	case l.target != nil && l.target.Placed() && (!l.implied || t.host() == nil):
		return j.facing(at, l.target) + l.Angle*degree
	case l.target == nil && j.Indoors() && l.Place == scenegraph.TargetWall:
		walls := list.SortedBy(j.world.Walls(l.Link), func(w scene.Wall) float64 { return at.Sub(j.ground.middle).Dot(plan.Flat(w.Inward())) })
		return plan.YawToward(plan.Flat(j.inward(walls[0])).Mul(-1))
	case l.target == nil && j.world.Site.Land().Feature(l.Place) != nil:
		return plan.YawToward(j.world.Site.Land().Feature(l.Place).Outline.Nearest(at).Sub(at))
	case l.target == nil && j.Indoors():
		return plan.YawToward(measure.SideOf(j.ground.region, at).Mul(-1))
	case l.target != nil && !l.implied && !j.Indoors() && math.IsNaN(hint):
		// What it faces will be put before it, and both are seen from the side.
		return math.Copysign(math.Pi/2, j.chance(t, chanceOfProfile)-0.5)
	}
	if !math.IsNaN(hint) {
		return hint
	}
	return j.usualYaw(at)
}

// facing returns the yaw toward b: square to its side where the thing is before one.
func (j *judge) facing(at r2.Point, b *thing) float64 {
	side, d := measure.SideOf(b.Rect, at), b.Rect.Center.Sub(at)
	if j.Indoors() && j.t.Has(concept.Wall) && j.floor.host == nil { // big furniture stays square to the room
		return math.Round(plan.YawToward(d)/(math.Pi/2)) * math.Pi / 2
	}
	before := math.Abs(d.Dot(side.Ortho())) < b.Rect.Reach(side.Ortho())
	if before && b.Has(concept.Floor) && !b.Form.Round() && !b.Has(concept.Profile) || d.Norm() == 0 {
		return plan.YawToward(side.Mul(-1))
	}
	return plan.YawToward(d)
}

// usualYaw faces the way its host does, or into the room, or the viewer. An animal or a vehicle
// turns to show its length, and a loose little thing is never quite square.
func (j *judge) usualYaw(at r2.Point) float64 {
	const dwarfed = 4 // times smaller than its host is a thing that does not ride it
	t, yaw := j.t, 0.0
	switch host := j.floor.host; {
	case host != nil && (j.Indoors() || !host.Has(concept.Profile) || host.Span() < dwarfed*t.unit()):
		yaw = plan.YawToward(host.Front)
		if host.Has(concept.Profile) {
			return yaw
		}
	case j.Indoors():
		yaw = plan.YawToward(measure.SideOf(j.ground.region, at).Mul(-1))
	case t.twin != nil && j.Graph.Duplicate == scenegraph.DuplicateFacing:
		yaw = math.Pi
	}
	return yaw + j.skew(t)
}

// skew returns how far a thing is turned from square when nothing says how it faces.
func (p *pass) skew(t *thing) float64 {
	const (
		oblong, bulky            = 1.3, 0.45 // a proportion, and metres
		profileTurn, profileMore = 20, 15    // degrees, at least and by chance
		casualTurn               = 16
	)
	switch long := t.depth() > oblong*t.width(); {
	case t.Fixed || t.kind.Arrangement == scenegraph.Row || t.kind.Arrangement == scenegraph.Grid || t.kind.Covering():
		return 0
	case t.Has(concept.Profile) && long:
		return -(profileTurn + profileMore*p.chance(t, chanceOfSkew)) * degree
	case t.Has(concept.Floor), t.Has(concept.Shelved), t.Has(concept.Wall), t.unit() > bulky: // it is set square
		return 0
	case t.kind.Copies() > 1, len(t.backlinks) > 0, t.findOf(relation.Lateral) != nil: // it lines up with others
		return 0
	}
	return casualTurn * (p.chance(t, chanceOfSkew) - 0.5) * degree
}
