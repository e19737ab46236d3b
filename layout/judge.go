package layout

import (
	"math"
	"slices"

	"github.com/golang/geo/r2"

	"setpiece/internal/measure"
	"setpiece/internal/plan"
	"setpiece/physics"
	"setpiece/scenegraph"
)

// What faults cost a spot. The scale is set by straying: one length of the thing from its aim costs about 1.
const (
	missCost     = 20 // a stated relation fails
	overlapCost  = 8  // its box cuts another's
	overhangCost = 6  // all of it hangs over the edge
	wishCost     = 1.5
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
		if lv := s.level; lv != nil && lv.host != nil {
			off := lv.overhang(rect)
			if off > 0.85 && rect.Area() < lv.region.Area() {
				continue
			}
			s.cost += overhangCost * off
			s.tight = off > 0.25 && rect.Area() < lv.region.Area()/2
			s.z, _ = lv.floor(s.at)
			if unit < lv.host.Span()/8 { // a little thing would slide where it is steep
				steep := max(0, lv.slope(s.at)/physics.Friction-0.6)
				s.cost, s.tight = s.cost+10*missCost*steep, s.tight || steep > 0
			}
		}
		t.Sketch(rect, s.z, s.z+t.height(), plan.Front(s.yaw))
		for _, l := range j.concerns {
			if miss := j.world.Miss(l.Link); l.wish && !miss.Met() {
				s.cost += wishCost + min(2, miss.By/unit)/2
			} else if !miss.Met() {
				s.cost += missCost + min(missCost/2, 8*miss.By/unit) + miss.By/unit
				s.misses++
			}
		}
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
		if other.Wall != "" || other.Box.Max.Z <= bottom || other.Box.Min.Z >= top || !other.Box.Meets(t.Box) || t.kind.covering() != other.Covers() && !other.Fixed {
			return
		}
		b := j.of[other]
		if s.level != nil && s.level.host != nil && s.level.host.standsOn(b) || t.nestsWith(b) {
			return
		}
		girth, _ := other.Girth(bottom, top)
		gap := rect.Gap(girth)
		if gap < 0 && t.Form.Round() && other.Form.Round() && rect.Half.X < 1.2*rect.Half.Y && rect.Half.Y < 1.2*rect.Half.X {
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

// standsOn reports whether t is b or was set down on it, directly or not.
func (t *thing) standsOn(b *thing) bool {
	for t != b && t.level != nil && t.level.host != nil {
		t = t.level.host
	}
	return t == b
}

// nestsWith reports whether the boxes of two things are meant to overlap.
func (t *thing) nestsWith(b *thing) bool {
	meant := func(from, to *thing) bool {
		return slices.ContainsFunc(from.links, func(l *link) bool {
			return l.target == to && (l.is(scenegraph.Under) && !to.Fixed || l.is(scenegraph.LeaningOn, scenegraph.HangingFrom) || from.Habit.Is("curtain"))
		})
	}
	return meant(t, b) || meant(b, t)
}

// aimed proposes each aim, and spots close round the best of them.
func (j *judge) aimed(lv *level) []spot {
	t := j.t
	var spots []spot
	propose := func(at r2.Point, yaw, cost float64) {
		if lv.bounded() { // an aim that misses the level slides onto it
			local, r := lv.region.Local(at), lv.region
			margin := min(0.02, r.Half.Y/20)
			at = r.World(r2.Point{X: within(local.X, r.Half.X-t.reach(yaw, r.Right)-margin), Y: within(local.Y, r.Half.Y-t.reach(yaw, r.Front())-margin)})
		}
		spots = append(spots, spot{at: at, z: lv.z, yaw: yaw, level: lv, cost: cost})
	}
	for _, pull := range j.pulls {
		for _, a := range pull.aims {
			propose(a.at, a.yaw, 0)
		}
		if len(j.things) > fewThings {
			continue
		}
		best := sortedBy(pull.aims, func(a aim) float64 { return a.bias })[0]
		for i := range 16 {
			at := best.at.Add(plan.Front(best.yaw + float64(i)*math.Pi/4).Mul(t.unit() * (0.12 + 0.2*float64(i/8))))
			propose(at, j.yawAt(at, best.yaw), 0.02)
		}
		if lv.host != nil {
			propose(lv.middle, best.yaw, 0.05)
			if t.find(scenegraph.Facing, scenegraph.Rotation) == nil {
				propose(best.at, plan.YawToward(lv.region.Front()), 0.3)
				propose(best.at, plan.YawToward(lv.region.Right), 0.4)
			}
		}
	}
	return spots
}

// covering proposes spots all over a level, or on the open ground in rings round the aims.
func (j *judge) covering(lv *level) []spot {
	t := j.t
	var spots []spot
	hint := math.NaN()
	if len(j.pulls) > 0 {
		hint = j.pulls[0].aims[0].yaw
	}
	propose := func(at r2.Point, yaw, cost float64) {
		spots = append(spots, spot{at: at, z: lv.z, yaw: yaw, level: lv, cost: cost})
	}
	if !lv.bounded() || lv.region.Area() > 900*t.width()*t.depth() {
		var middle r2.Point
		if len(j.pulls) > 0 {
			middle = sortedBy(j.pulls[0].aims, func(a aim) float64 { return a.bias })[0].at
		}
		for ring, radius := 0, 0.3*t.unit(); ring < 14; ring, radius = ring+1, radius*1.25+0.1*t.unit() {
			for i := range 16 {
				at := middle.Add(plan.Front((float64(i) + float64(ring%2)/2) * math.Pi / 8).Mul(radius))
				propose(at, j.yawAt(at, hint), 0)
			}
		}
		if !lv.bounded() {
			return spots
		}
	}
	r := lv.region
	step := max(min(t.width(), t.depth())/3, math.Sqrt(r.Area())/20)
	steps := func(spare float64) int { return min(30, int(math.Ceil(max(0, spare)/step))) }
	turns := []float64{hint}
	if t.find(scenegraph.Facing, scenegraph.Rotation) == nil && math.Abs(t.width()-t.depth()) > 0.15*t.unit() {
		turns = []float64{hint, plan.YawToward(r.Front()), plan.YawToward(r.Right)}
	}
	for k, turn := range turns {
		if k > 0 && plan.Turn(turn, hint) < 0.01 {
			continue
		}
		yaw := j.yawAt(r.Center, turn)
		spare := r2.Point{X: r.Half.X - t.reach(yaw, r.Right) - 0.002, Y: r.Half.Y - t.reach(yaw, r.Front()) - 0.002}
		if lv.host != nil { // it may overhang a little
			spare = r2.Point{X: max(spare.X, r.Half.X/4), Y: max(spare.Y, r.Half.Y/4)}
		}
		nx, ny := steps(spare.X), steps(spare.Y)
		for x := -nx; x <= nx; x++ {
			for y := -ny; y <= ny; y++ {
				at := r.World(r2.Point{X: spare.X * float64(x) / float64(max(nx, 1)), Y: spare.Y * float64(y) / float64(max(ny, 1))})
				propose(at, j.yawAt(at, turn), 0.3*float64(min(k, 1)))
			}
		}
	}
	return spots
}
