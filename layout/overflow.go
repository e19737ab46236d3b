package layout

import (
	"math"
	"slices"

	"github.com/golang/geo/r2"

	"setpiece/geom"
	"setpiece/internal/base/list"
	"setpiece/internal/spatial/plan"
	"setpiece/layout/internal/contact"
	"setpiece/layout/internal/cost"
)

// An overflow is the open ground to the right of everything else, filled row by row with what found
// no other place.
type overflow struct {
	started    bool
	left, wide float64
	at         r2.Point // the back left corner of the next place
	rowDepth   float64
}

// lastResort returns a place where a thing would stay, though its relations fail: in a room on
// any floor or furniture that is free, and otherwise in the overflow.
func (p *pass) lastResort(t *thing) trial {
	const mostStranded = 10 // after which the room is taken to be full
	if p.Indoors() && p.stranded < mostStranded && (!t.hopeless() || t.host() != nil) {
		if found := p.anywhereIndoors(t); found.grip != contact.Loose {
			return found
		}
	}
	if p.Indoors() {
		t.Fixed = false
		p.stranded++
	}
	for {
		at := p.nextOverflow(t)
		t.Pose(t.pose(at, p.world.Site.Ground(at), 0))
		if len(p.world.Near(t.Box, t.Item)) == 0 {
			return trial{spot: spot{level: p.ground, cost: cost.LastResort.Weight, misses: 1}, pose: t.Body.Pose, grip: contact.Firm}
		}
	}
}

// anywhereIndoors sets a thing down on the floor or on furniture, with no regard to its relations
// but to be close to the first of their targets.
func (p *pass) anywhereIndoors(t *thing) trial {
	const mostPlaces = 6
	places := [][]*level{{p.ground}}
	for _, b := range p.things {
		if b.Placed() && b.Floored() && b.Span() > t.unit() && !b.Covers() && len(places) < mostPlaces {
			places = append(places, p.levelsOf(b, ""))
		}
	}
	if i := slices.IndexFunc(t.links, func(l *link) bool { return l.target != nil && l.target.Placed() }); i >= 0 {
		t.home = &home{at: t.links[i].target.Rect.Center, yaw: anyYaw, pull: cost.Company}
	}
	defer func(links, backlinks []*link) { t.links, t.backlinks = links, backlinks }(t.links, t.backlinks)
	t.Fixed, t.support, t.links, t.backlinks = false, nil, nil, nil
	for _, levels := range places {
		if found := p.follow(t, p.standing(t, t.stance, levels), trial{}); found.grip != contact.Loose {
			found.cost += cost.LastResort.Weight
			return found
		}
	}
	return trial{}
}

func (p *pass) nextOverflow(t *thing) r2.Point {
	const gapShare, offWall = 0.2, 0.2 // of the thing, and in metres
	s, gap := &p.overflow, gapShare*t.unit()
	if !s.started {
		box := geom.Box{}.Union(p.bounds()).Union(p.ground.region.Grow(offWall).Box(0, 0))
		s.started, s.left = true, box.Max.X+gap
		s.wide = math.Sqrt(float64(t.kind.Copies()-t.rank%t.kind.Copies())) * (t.width() + gap)
		s.at = r2.Point{X: s.left, Y: plan.Of(box).Center.Y + s.wide/2}
	}
	if s.at.X > s.left+s.wide {
		s.at, s.rowDepth = r2.Point{X: s.left, Y: s.at.Y - s.rowDepth}, 0
	}
	at := s.at.Add(r2.Point{X: t.half().X, Y: -t.half().Y})
	s.at.X, s.rowDepth = s.at.X+t.width()+gap, max(s.rowDepth, t.depth()+gap)
	return at
}

// bounds returns the box around all that is placed.
func (p *pass) bounds() geom.Box {
	box := geom.EmptyBox()
	for _, t := range list.Keep(p.things, (*thing).Placed) {
		box = box.Union(t.Box)
	}
	return box
}
