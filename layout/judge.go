package layout

import (
	"fmt"
	"math"
	"slices"

	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/layout/internal/cost"
	"setpiece/physics"
	"setpiece/scenegraph"
)

// A judge proposes and appraises spots for one thing, by rectangles alone.
type judge struct {
	*pass
	t        *thing
	floor    *level
	concerns []*link
	pulls    []pull
	// backed is set for a thing that belongs with its back to a wall.
	backed bool
	// bystanders are the placed things that could matter to it, and zones the space that they need.
	bystanders []*thing
	zones      []zone
	ledger     *cost.Ledger // nil unless a place is being explained
}

// fewThings is the size of a scene in which every thing is weighed against every other. In a larger
// one each is weighed against its neighbours.
const fewThings = 80

func (p *pass) newJudge(t *thing, lv *level) *judge {
	j := &judge{pass: p, t: t, floor: lv, concerns: t.concerns()}
	j.backed = p.Indoors() && lv.host == nil && !t.Fixed && t.wantsWall()
	j.gather(lv)
	j.bystanders = j.findBystanders()
	j.zones = j.findZones()
	return j
}

func (j *judge) findBystanders() (found []*thing) {
	const lengths, stride = 3, 2 // a neighbour on the floor is within so many of the thing's lengths, and so many metres more
	if len(j.things) <= fewThings {
		return list.Keep(j.things, func(b *thing) bool { return b != j.t && b.Placed() })
	}
	t, lv, about := j.t, j.floor, j.floor.region
	switch {
	case len(j.pulls) > 0 && lv.host != nil:
		about = plan.Rect{Center: j.pulls[0].best().at, Right: about.Right}.Grow(lengths * t.unit() / 2)
	case len(j.pulls) > 0 && !j.backed && !t.Fixed:
		about = plan.Rect{Center: j.pulls[0].best().at, Right: about.Right}.Grow(lengths*t.unit() + stride)
	}
	top := lv.z + lv.headroom
	if lv.host != nil {
		top = lv.z + t.height()
	}
	for _, it := range j.world.Near(about.Box(lv.z, top), t.Item) {
		if b := j.of[it]; b != nil && (lv.host != nil || b.Floored() || b.Fixed) {
			found = append(found, b)
		}
	}
	return found
}

// pay returns the cost of an amount of a term.
func (j *judge) pay(term *cost.Term, amount float64, cause fmt.Stringer) float64 {
	return j.ledger.Charge(term, amount, cause)
}

// unit returns the length by which the judged thing's distances are weighed. On the floor of a room
// that is much the same for all things: about a step.
func (j *judge) unit() float64 {
	const shortStep, longStep = 0.6, 1 // metres
	if j.Indoors() && j.floor.host == nil {
		return clamp(j.t.unit(), shortStep, longStep)
	}
	return j.t.unit()
}

// appraise adds to the cost of each spot all that can be told without triangles.
func (j *judge) appraise(spots []spot) []spot {
	t, unit := j.t, j.unit()
	j.mover.Tries += len(spots) / sketchesPerTry
	kept := spots[:0]
	for _, s := range spots {
		rect := t.rect(s.at, s.yaw)
		if j.Indoors() && !j.opens(t) && s.tilt == 0 && (sticksOut(rect, j.ground.region) > 0 || !j.world.Site.Boxed() && !j.world.Site.Holds(rect)) && j.ledger == nil {
			continue
		}
		if s.level == j.ground && s.tilt == 0 && !t.Fixed {
			s.z = j.world.Site.Ground(s.at)
		}
		if s.level != nil && s.level.host != nil && !j.support(&s, rect, unit) {
			continue
		}
		t.Sketch(rect, s.z, s.z+t.height(), plan.Front(s.yaw))
		j.charge(&s, unit)
		for _, pull := range j.pulls {
			s.cost += j.pay(pull.term, pull.straying(s, unit), pull.cause)
		}
		if depth := j.overlap(s, rect); depth > 0 {
			s.cost, s.tight = s.cost+j.pay(cost.Overlap, 1+depth/unit, nil), true
		}
		s.cost += j.comfort(s, rect) + j.hiding(s, rect)
		kept = append(kept, s)
	}
	j.world.Remove(t.Item)
	return kept
}

// support puts a spot at the height of its raised level, and charges it for overhanging and for a
// slope. It reports false if hardly any of the plan is over the level.
func (j *judge) support(s *spot, rect plan.Rect, unit float64) bool {
	const (
		hopeless, doubtful = 0.85, 0.25 // shares of the plan that overhang
		little             = 8          // times smaller than its host is what could slide
		safeSlope          = 0.6        // of that at which it would
	)
	lv := s.level
	off := lv.overhang(rect)
	if off > hopeless && rect.Area() < lv.region.Area() {
		return false
	}
	s.cost += j.pay(cost.Overhang, off, lv.host)
	s.tight = off > doubtful && rect.Area() < lv.region.Area()/2
	s.z, _ = lv.floor(s.at)
	if unit < lv.host.Span()/little {
		steep := max(0, lv.slope(s.at)/physics.Friction-safeSlope)
		s.cost, s.tight = s.cost+j.pay(cost.Steep, steep, lv.host), s.tight || steep > 0
	}
	return true
}

// charge adds to a spot what the relations cost that fail with the thing sketched there.
func (j *judge) charge(s *spot, unit float64) {
	for _, l := range j.concerns {
		switch miss := j.world.Miss(l.Link); {
		case miss.Met():
		case l.implied:
			s.cost += j.pay(cost.Unusual, 1, l) + j.pay(cost.UnusualBy, min(2, miss.By/unit), l)
		default:
			near := min(cost.Unmet.Weight/2/cost.UnmetBy.Weight, miss.By/unit)
			s.cost += j.pay(cost.Unmet, 1, l) + j.pay(cost.UnmetBy, near, l) + j.pay(cost.UnmetFar, miss.By/unit, l)
			s.misses++
		}
	}
}

// sticksOut returns how far a rectangle reaches past the sides of a region.
func sticksOut(r, region plan.Rect) float64 {
	at := region.Local(r.Center)
	return max(0, math.Abs(at.X)+r.Reach(region.Right)-region.Half.X, math.Abs(at.Y)+r.Reach(region.Front())-region.Half.Y)
}

// overlap returns how deep the plan of a spot cuts those of other things at its height, leaving
// out the things that it is meant to be on, under or drawn up to.
func (j *judge) overlap(s spot, rect plan.Rect) float64 {
	const (
		sole    = 0.02 // metres of its bottom that do not count
		oblong  = 1.2  // a plan less so may be that of a disc
		drawnIn = 0.55 // of its depth that a seat may go under what it is drawn up to
	)
	t, deepest := j.t, 0.0
	bottom, top := s.z+min(sole, t.height()/4), s.z+t.height()
	consider := func(other *measure.Item) {
		if other.Wall != "" || other.Box.Max.Z <= bottom || other.Box.Min.Z >= top || !other.Box.Meets(t.Box) {
			return
		}
		b := j.of[other]
		oneCovers := t.kind.Covering() != other.Covers() && !other.Fixed
		if oneCovers || s.level.restsOn(b) || t.nestsWith(b) {
			return
		}
		girth, _ := other.Girth(bottom, top)
		gap := rect.Gap(girth)
		if square := rect.Half.X < oblong*rect.Half.Y && rect.Half.Y < oblong*rect.Half.X; gap < 0 && square && t.Form.Round() && other.Form.Round() {
			gap = max(gap, rect.Center.Sub(girth.Center).Norm()-max(rect.Half.X, rect.Half.Y)-max(girth.Half.X, girth.Half.Y))
		}
		if t.drawnUpTo(b) {
			gap += drawnIn * t.depth()
		}
		deepest = max(deepest, -gap)
	}
	if len(j.things) <= fewThings { // which is quicker than the index
		for _, b := range j.bystanders {
			consider(b.Item)
		}
	} else {
		for _, other := range j.world.Near(t.Box, t.Item) {
			consider(other)
		}
	}
	return deepest
}

// nestsWith reports whether the boxes of two things are meant to overlap.
func (t *thing) nestsWith(b *thing) bool {
	meant := func(from, to *thing) bool {
		return slices.ContainsFunc(from.links, func(l *link) bool {
			if l.target != to {
				return false
			}
			return l.is(scenegraph.Under) && !to.Fixed || l.is(scenegraph.LeaningOn, scenegraph.HangingFrom) || from.Has(concept.Drapery)
		})
	}
	return meant(t, b) || meant(b, t)
}
