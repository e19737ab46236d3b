package layout

import (
	"cmp"
	"math"
	"slices"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/relation"
	"setpiece/internal/spatial/form"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/internal/spatial/site"
	"setpiece/layout/internal/contact"
	"setpiece/layout/internal/cost"
	"setpiece/physics"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// Lengths along and from a wall, in metres.
const (
	wallStep      = 0.12  // between the spots that are proposed
	skirting      = 0.015 // between furniture and the wall
	eyeHeight     = 1.5   // of the middle of a picture
	openingSlack  = physics.Slop / 2
	proud         = 0.01 // by which what fills an opening stands out of its wall
	cornerMargin  = 0.1  // between what is on a wall and the next wall
	frameMargin   = 0.02 // round an opening, and under the ceiling
	wallSpace     = 0.12 // between things that are one over the other
	highestOver   = 0.6  // a thing is put over another, whatever is on that
	draperyOut    = 0.15 // from where it is pushed back to the frame
	draperyReach  = 0.2
	tallEnough    = 1  // to stand on the floor though it is fixed to the wall
	mostWallSteps = 30 // to either side of a wall's middle
)

// wallsFor returns the walls that a thing's relations leave to it.
func (p *pass) wallsFor(t *thing) []scene.Wall {
	walls := p.world.Site.Walls()
	if outer := list.Keep(walls, func(w scene.Wall) bool { return p.world.Site.Face(w).Outer }); p.opens(t) && len(outer) > 0 {
		walls = outer
	}
	for _, l := range t.links {
		if l.Place == scenegraph.TargetWall && !l.is(scenegraph.Far, scenegraph.Facing) && !l.Entry.Is(relation.Opposite) {
			named := p.world.Walls(l.Link)
			if both := list.Keep(walls, func(w scene.Wall) bool { return slices.Contains(named, w) }); len(both) > 0 {
				walls = both
			}
		}
	}
	return walls
}

func (p *pass) inward(w scene.Wall) r3.Vector { return plan.Lift(p.world.Site.Face(w).Inward, 0) }

// inWall returns the pose of a door or window in the wall that is nearest to a point. At a height of zero it has its usual one.
func (p *pass) inWall(t *thing, at r3.Vector) geom.Pose {
	foot := func(f site.Face) r2.Point {
		return f.Middle.Add(f.Along.Mul(within(plan.Flat(at).Sub(f.Middle).Dot(f.Along), f.Half-t.width()/2-frameMargin)))
	}
	f := list.Cheapest(p.world.Site.Room().Faces(), func(f site.Face) float64 { return foot(f).Sub(plan.Flat(at)).Norm() })
	yaw := plan.YawToward(f.Inward)
	z := cmp.Or(at.Z, p.spotAt(t, foot(f), yaw).z)
	return t.pose(foot(f).Add(f.Inward.Mul(t.depth()/2+p.standOff(t))), z, yaw)
}

// standOff returns how far the back of a thing is from its wall.
func (p *pass) standOff(t *thing) float64 {
	switch {
	case p.opens(t):
		return -min(t.depth(), scene.WallThickness) + min(proud, t.depth()/4)
	case t.Fixed:
		return physics.Skin
	}
	return skirting
}

// alongWalls proposes spots with the thing's back to a wall: at even steps, in the corners, in
// the middle, and level with each of its aims.
func (j *judge) alongWalls(lv *level) []spot {
	t := j.t
	standOff := j.standOff(t)
	if l := t.find(scenegraph.Near, scenegraph.Far); l != nil && l.Place == scenegraph.TargetWall && l.Distance != nil {
		standOff = *l.Distance
	}
	margin := skirting
	if t.Fixed {
		margin = cornerMargin
	}
	var spots []spot
	for _, wall := range j.wallsFor(t) {
		face := j.world.Site.Face(wall)
		base, inward, along, yaw := face.Middle, face.Inward, face.Along, plan.YawToward(face.Inward)
		propose := func(offset float64) {
			s := spot{z: lv.z, yaw: yaw, level: lv, wall: wall}
			if !t.Fixed && !j.backed {
				s.yaw = j.yawAt(base.Add(inward.Mul(t.depth()/2)).Add(along.Mul(offset)), yaw)
			}
			offset = within(offset, face.Half-t.reach(s.yaw, along)-margin)
			s.at = base.Add(inward.Mul(t.reach(s.yaw, inward) + standOff)).Add(along.Mul(offset))
			spots = append(spots, s)
		}
		steps := math.Ceil(face.Half / max(wallStep, face.Half/mostWallSteps))
		for i := -steps; i <= steps; i++ {
			propose(i / steps * (face.Half - t.width()/2 - margin))
		}
		for _, pull := range j.pulls {
			for _, a := range pull.aims {
				propose(a.at.Sub(base).Dot(along))
			}
		}
	}
	return spots
}

// mounting is the approach of a thing on a wall, or of a door or window in one.
func (p *pass) mounting(t *thing) approach {
	st := t.stance
	if !t.Has(concept.Worktop) {
		st = flat(t.Form, st)
	}
	if t.Has(concept.Sideways) || t.Has(concept.Profile) {
		st = stanceOf(t.Form, t.Form.Broadside(st.turn))
	}
	var j *judge
	at := func(shifts ...float64) round {
		return func() []spot {
			if j == nil {
				j = p.newJudge(t, p.ground)
			}
			var spots []spot
			for _, shift := range shifts {
				z := clamp(j.mountingHeight()+shift, 0, p.ground.headroom-t.height()-frameMargin)
				more := j.alongWalls(&level{z: max(0, z), headroom: math.Inf(1)})
				for i := range more {
					more[i].cost += cost.OffHeight.Of(math.Abs(shift))
				}
				spots = append(spots, more...)
			}
			return j.appraise(spots)
		}
	}
	rounds := []round{at(0), at(0.3, -0.3, 0.7, -0.7)}
	if t.Has(concept.Passage) {
		rounds = rounds[:1]
	}
	return approach{stance: st, rounds: rounds, reach: func(s spot) (measure.Footing, contact.Grip) {
		t.Pose(t.pose(s.at, s.z, s.yaw))
		if !p.opens(t) {
			if t.Has(concept.Drapery) && !p.mover.Free(t.Item) { // it hangs clear of the window's frame
				t.Pose(t.Body.Pose.Shift(p.inward(s.wall).Mul(draperyOut)))
				p.mover.Push(t.Item, p.inward(s.wall).Mul(-1), draperyReach)
			}
			return p.mover.Held(t.Item)
		}
		// Nothing may hang where the wall is to be taken away.
		taken := slices.ContainsFunc(p.world.Near(t.Box.Grow(frameMargin), t.Item), func(other *measure.Item) bool {
			return other.Wall == "" && (other.Fixed || physics.Overlaps(t.Body, other.Body))
		})
		if taken {
			return measure.Footing{}, contact.Loose
		}
		return measure.Footing{}, contact.Firm
	}}
}

// mountingHeight returns the height of the bottom of a thing on a wall.
func (j *judge) mountingHeight() float64 {
	t := j.t
	if t.Has(concept.Passage) {
		return 0
	}
	middle := t.Concept.Height
	if middle == 0 {
		middle = eyeHeight
	}
	z := middle - t.height()/2
	if t.Has(concept.Floor) && t.height() > tallEnough {
		z = 0
	}
	for _, l := range t.links {
		switch b := l.target; {
		case b == nil || !b.Placed():
		case t.Has(concept.Drapery) && b.Has(concept.Glazed):
			return b.Box.Max.Z + wallSpace - t.height()
		case l.is(scenegraph.Above) && l.Distance != nil:
			return b.Box.Max.Z + *l.Distance
		case l.is(scenegraph.Above):
			z = max(z, min(j.summit(b)+wallSpace, b.Box.Max.Z+highestOver))
		case l.is(scenegraph.Under):
			z = min(z, b.Box.Min.Z-wallSpace-t.height())
		case b.Fixed && !b.Has(concept.Passage) && t.Concept.Height == b.Concept.Height:
			z = b.Box.Center().Z - t.height()/2
		}
	}
	return z
}

// cutOpening makes the hole that a posed door or window fills.
func (p *pass) cutOpening(t *thing) {
	if wall := p.world.WallOf(t.Item); p.world.WallGap(t.Item, wall) <= physics.Slop { // and not pinned away from the walls
		p.world.Site.Cut(t.ID, wall, t.Box, t.Rect, openingSlack, t.Has(concept.Passage))
		p.world.Rebuild(wall)
	}
}

// flat returns the stance in which a thing hangs on a wall: what was modelled lying shows its top.
func flat(f *form.Form, own stance) stance {
	if own.height() < min(own.width(), own.depth())/sheet {
		return stanceOf(f, geom.AxisAngle(r3.Vector{X: 1}, math.Pi/2))
	}
	return own
}
