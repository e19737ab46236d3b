package layout

import (
	"math"
	"slices"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/physics"
	"setpiece/scenegraph"
)

// What faults cost a spot. The scale is set by straying: one length of the thing from its aim costs about 1.
const (
	missCost     = 20 // a stated relation fails
	overlapCost  = 8  // its box cuts another's
	overhangCost = 6  // all of it hangs over the edge
	wishCost     = 1.5
	shakyCost    = 0.8
	// lastResortCost is that of a place that ignores every relation, and mostCost bounds what one
	// thing adds to the discomfort of its pass.
	lastResortCost = 10
	mostCost       = 12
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
	// zones and bystanders are set in scenes small enough to weigh every thing against every other.
	zones      []zone
	bystanders []*thing
}

// fewThings is the size of a scene in which comfort and the view are worth their cost.
const fewThings = 80

func (p *pass) newJudge(t *thing, lv *level) *judge {
	j := &judge{pass: p, t: t, floor: lv, concerns: t.concerns()}
	j.backed = p.indoors() && lv.host == nil && !t.Fixed && t.wantsWall()
	j.gather(lv)
	if len(p.things) <= fewThings {
		j.bystanders = keep(p.things, func(b *thing) bool { return b != t && b.Placed() })
		j.zones = j.findZones()
	}
	return j
}

// appraise adds to the cost of each spot all that can be told without triangles.
func (j *judge) appraise(spots []spot) []spot {
	t, unit := j.t, j.t.unit()
	if j.indoors() && j.floor.host == nil {
		unit = clamp(unit, 0.6, 1)
	}
	j.tries += len(spots) / sketchesPerTry
	kept := spots[:0]
	for _, s := range spots {
		rect := t.rect(s.at, s.yaw)
		if j.indoors() && !j.opens(t) && s.tilt == 0 && sticksOut(rect, j.ground.region) > 0 {
			continue
		}
		if s.level == j.ground && s.tilt == 0 && !t.Fixed {
			s.z = j.world.Site.Ground(s.at)
		}
		if s.level != nil && s.level.host != nil && !s.seat(rect, unit) {
			continue
		}
		t.Sketch(rect, s.z, s.z+t.height(), plan.Front(s.yaw))
		j.charge(&s, unit)
		for _, pull := range j.pulls {
			s.cost += pull.weight * pull.straying(s, unit)
		}
		if depth := j.overlap(s, rect); depth > 0 {
			s.cost, s.tight = s.cost+overlapCost*(1+depth/unit), true
		}
		s.cost += j.comfort(s, rect) + j.hiding(s, rect)
		kept = append(kept, s)
	}
	j.world.Remove(t.Item)
	return kept
}

// seat puts a spot at the height of its raised level, and charges it for overhanging and for a
// slope. It reports false if hardly any of the plan is over the level.
func (s *spot) seat(rect plan.Rect, unit float64) bool {
	lv := s.level
	off := lv.overhang(rect)
	if off > 0.85 && rect.Area() < lv.region.Area() {
		return false
	}
	s.cost += overhangCost * off
	s.tight = off > 0.25 && rect.Area() < lv.region.Area()/2
	s.z, _ = lv.floor(s.at)
	if unit < lv.host.Span()/8 { // a little thing would slide where it is steep
		steep := max(0, lv.slope(s.at)/physics.Friction-0.6)
		s.cost, s.tight = s.cost+10*missCost*steep, s.tight || steep > 0
	}
	return true
}

// charge adds to a spot what the relations cost that fail with the thing sketched there.
func (j *judge) charge(s *spot, unit float64) {
	for _, l := range j.concerns {
		switch miss := j.world.Miss(l.Link); {
		case miss.Met():
		case l.wish:
			s.cost += wishCost + min(2, miss.By/unit)/2
		default:
			s.cost += missCost + min(missCost/2, 8*miss.By/unit) + miss.By/unit
			s.misses++
		}
	}
}

// straying returns the cost of a spot by the nearest aim.
func (pl pull) straying(s spot, unit float64) float64 {
	least := math.Inf(1)
	for _, a := range pl.aims {
		d := s.at.Sub(a.at)
		d = d.Sub(a.loose.Mul(0.85 * d.Dot(a.loose)))
		least = min(least, a.bias+math.Sqrt(d.Dot(d))/unit)
	}
	return least
}

// sticksOut returns how far a rectangle reaches past the sides of a region.
func sticksOut(r, region plan.Rect) float64 {
	at := region.Local(r.Center)
	return max(0, math.Abs(at.X)+r.Reach(region.Right)-region.Half.X, math.Abs(at.Y)+r.Reach(region.Front())-region.Half.Y)
}

// overlap returns how deep the plan of a spot cuts those of other things at its height, leaving
// out the things that it is meant to be on, under or drawn up to.
func (j *judge) overlap(s spot, rect plan.Rect) float64 {
	t, deepest := j.t, 0.0
	bottom, top := s.z+min(0.02, t.height()/4), s.z+t.height()
	consider := func(other *measure.Item) {
		if other.Wall != "" || other.Box.Max.Z <= bottom || other.Box.Min.Z >= top || !other.Box.Meets(t.Box) {
			return
		}
		b := j.of[other]
		oneIsARug := t.kind.covering() != other.Covers() && !other.Fixed
		if oneIsARug || s.level.restsOn(b) || t.nestsWith(b) {
			return
		}
		girth, _ := other.Girth(bottom, top)
		gap := rect.Gap(girth)
		if square := rect.Half.X < 1.2*rect.Half.Y && rect.Half.Y < 1.2*rect.Half.X; gap < 0 && square && t.Form.Round() && other.Form.Round() {
			gap = max(gap, rect.Center.Sub(girth.Center).Norm()-max(rect.Half.X, rect.Half.Y)-max(girth.Half.X, girth.Half.Y))
		}
		if t.drawnUpTo(b) {
			gap += 0.55 * t.depth()
		}
		deepest = max(deepest, -gap)
	}
	if j.bystanders != nil {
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
