package layout

import (
	"math"
	"slices"

	"github.com/golang/geo/r2"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/plan"
	"setpiece/scenegraph"
)

// A home is the place that is kept for a thing, so that siblings share a surface evenly.
type home struct {
	level  *level
	at     r2.Point
	yaw    float64 // or anyYaw
	weight float64 // of its pull
}

// loose reports whether nothing but its support says where a thing is in plan.
func (t *thing) loose() bool {
	return !t.Placed() && t.home == nil && !t.stacked() && !t.piled() && !t.Fixed && !slices.ContainsFunc(t.links, (*link).places)
}

// places reports whether a link says where its subject is in plan.
func (l *link) places() bool {
	a, b := l.subject, l.target
	switch {
	case b != nil && b.kind.index > a.kind.index && b.needs(a, 4):
		return false // of two things that are each beside the other, the first is loose
	case l.is(scenegraph.Facing):
		return b != nil && b.host() == a.host()
	case l.is(scenegraph.CenterAligned):
		return b != a.host()
	}
	return l.is(lateral...) || l.is(scenegraph.Far, scenegraph.Corner, scenegraph.Under, scenegraph.LeaningOn)
}

// allotGround finds homes on the ground. A room keeps them only for rows and crowds of copies.
func (p *pass) allotGround(order []*thing) {
	free := keep(p.things, func(t *thing) bool {
		return t.twin == nil && t.host() == nil && !t.pinned() && t.loose()
	})
	if !p.indoors() {
		if !slices.ContainsFunc(order, func(t *thing) bool { return t.kind.Pose != nil }) {
			p.spread(free, p.ground)
		}
		return
	}
	crowd := keep(free, func(t *thing) bool {
		ordered := t.kind.Arrangement == scenegraph.Grid || t.kind.Arrangement == scenegraph.Row && !t.wantsWall()
		many := t.kind.Copies() > 3 && t.Has(concept.Ranked) || t.kind.Copies() > 1 && t.HasAll(concept.SatAt|concept.SatRound)
		return (ordered || many) && !slices.ContainsFunc(t.links, func(l *link) bool { return l.Place == scenegraph.TargetWall })
	})
	middle := *p.ground
	middle.region = middle.region.Grow(-0.5)
	p.spread(crowd, &middle)
	for _, t := range crowd {
		t.home.weight = 6
	}
}

// allot finds homes for all that is to go on a host, the first time that any of it does.
func (p *pass) allot(host *thing) {
	if host.allotted {
		return
	}
	host.allotted = true
	var levels []*level
	guests, load := map[*level][]*thing{}, map[*level]float64{}
	var last *level
	for _, l := range host.backlinks {
		t := l.subject
		if l != t.support || t.host() != host || !t.loose() || p.layPlace(t, l) {
			continue
		}
		choices := p.levelsOf(host, l.Part)
		if l.is(scenegraph.In) {
			choices = p.levelsInside(host, l.Part)
		}
		choices = keep(choices, func(lv *level) bool { return lv.takes(t) })
		if len(choices) == 0 {
			continue
		}
		if !t.follows() || !slices.Contains(choices, last) {
			last = nil
		}
		lv := t.chooseLevel(choices, last, load)
		last = lv
		if guests[lv] == nil {
			levels = append(levels, lv)
		}
		guests[lv], load[lv] = append(guests[lv], t), load[lv]+t.frontage()
	}
	for _, lv := range levels {
		p.spread(guests[lv], lv)
	}
}

// chooseLevel returns the level for a thing, given the length of row that is taken on each, and
// the level of the copy before it, if any. Shelves get one row each, a kind to a shelf, and only
// then fill up evenly. Anything else has one main surface.
func (t *thing) chooseLevel(choices []*level, last *level, load map[*level]float64) *level {
	shelves := len(t.host().Form.Shelves()) > 0
	atEase := func(lv *level) bool {
		if shelves && !math.IsInf(lv.headroom, 1) {
			return load[lv]+t.frontage() <= 1.7*lv.region.Half.X
		}
		return load[lv]+t.frontage() <= lv.capacity(t)
	}
	if last != nil && atEase(last) {
		return last
	}
	if i := slices.IndexFunc(choices, func(lv *level) bool { return atEase(lv) && (!shelves || load[lv] == 0) }); i >= 0 {
		return choices[i]
	}
	return cheapest(choices, func(lv *level) float64 { return (load[lv] + t.frontage()) / lv.capacity(t) })
}

// frontage returns the length of a row that a thing takes, with what will stand beside it.
func (t *thing) frontage() float64 {
	return t.width() + t.halo[leftSide] + t.halo[rightSide] + t.elbow()
}

// elbow returns the least gap between a thing and the next in its row.
func (t *thing) elbow() float64 {
	if t.shelved() {
		return 0.002
	}
	return 0.08*t.width() + 0.002
}

func (t *thing) shelved() bool {
	return t.Has(concept.Shelved) && t.height() > t.width() && t.depth() > t.width()
}

// capacity returns the length of all the rows of a thing that a level holds.
func (lv *level) capacity(t *thing) float64 {
	rows := max(1, math.Floor(2*lv.region.Half.Y/(1.15*t.depth())))
	return 2 * lv.region.Half.X * rows
}

// layPlace gives a plate its home before a chair, when there are chairs enough for every plate.
func (p *pass) layPlace(t *thing, l *link) bool {
	host := l.target
	var seats []*thing
	for _, at := range host.backlinks {
		if at.subject.Serves(host.Item) && at.subject.Placed() && !slices.Contains(seats, at.subject) {
			seats = append(seats, at.subject)
		}
	}
	if !t.Has(concept.Carrier) || len(l.Peers) < 2 || len(l.Peers) > len(seats) || t.kind.Arrangement != "" {
		return false
	}
	seat, lv := seats[l.Rank], p.levelsOf(host, l.Part)[0]
	at := seat.Rect.Center
	for step := 0; lv.overhang(t.rect(at, plan.YawToward(seat.Front)).Grow(0.05)) > 0 && step < 100; step++ {
		at = at.Add(seat.Front.Mul(0.015))
	}
	t.home = &home{lv, at, plan.YawToward(seat.Front.Mul(-1)), 2}
	return true
}

// where returns the part of its host that a thing was given, or that is usual for it.
func (t *thing) where() (x, y float64) {
	if host := t.host(); host != nil {
		part := t.support.Where
		if t.support.Part == "" && t.find(scenegraph.CenterAligned) == nil && (host.Has(concept.Wall) || host.Has(concept.Seat)) {
			part = concept.PartOfAnything(t.Concept.Spot)
		}
		return part.X, part.Y
	}
	return 0, 0
}

// spread shares a level out among things.
func (p *pass) spread(things []*thing, lv *level) {
	if len(things) == 0 {
		return
	}
	region := lv.region
	if !lv.bounded() {
		region.Half = openGround(things)
	}
	settle := func(t *thing, local r2.Point, yaw float64) { t.home = &home{lv, region.World(local), yaw, 1} }
	inset := func(t *thing) r2.Point { return region.Half.Mul(0.94).Sub(t.half()) }
	var rest []*thing
	for _, t := range things {
		switch x, y := t.where(); {
		case t.kind.Rows+t.kind.Columns > 0:
			settle(t, inLattice(t, things, region.Half, lv.bounded()), 0)
			t.home.weight, t.home.yaw = 6, region.Yaw()
		case t.kind.Arrangement == scenegraph.Scattered:
			r := inset(t)
			settle(t, r2.Point{X: r.X * (2*p.rng.Float64() - 1), Y: r.Y * (2*p.rng.Float64() - 1)}, 2*math.Pi*p.rng.Float64())
		case x != 0:
			side := x * float64(1-2*(t.support.Rank%2)) // a second copy takes the other corner
			if t.support.Part != "" && y == 0 {
				side = x
			}
			settle(t, r2.Point{X: side * max(0, inset(t).X), Y: y * max(0, inset(t).Y)}, anyYaw)
		default:
			rest = append(rest, t)
		}
	}
	switch round := lv.host != nil && lv.host.Form.Round() && math.Abs(region.Half.X-region.Half.Y) < 0.2*region.Half.X; {
	case len(rest) == 1 && lv.host != nil && rest[0].halo == [4]float64{} && laneOf(rest[0]) == 0:
		t := rest[0]
		at := lv.middle
		if region.Area() < 12*t.width()*t.depth() && lv.overhang(t.rect(region.Center, region.Yaw())) <= lv.overhang(t.rect(at, region.Yaw())) {
			at = region.Center
		}
		t.home = &home{lv, at, anyYaw, 1}
	case round && len(rest) > 2 && rest[0].kind.Arrangement == "":
		for i, local := range inRings(rest, region.Half.X) {
			settle(rest[i], local, anyYaw)
		}
	default:
		for t, local := range inRows(rest, region.Half, lv.host == nil && !lv.bounded()) {
			settle(t, local, anyYaw)
		}
	}
	if lv.host == nil && lv.bounded() {
		for _, t := range things {
			t.home.yaw = 0
		}
	}
}

// openGround returns half the size of a patch of ground that holds things at ease.
func openGround(things []*thing) r2.Point {
	row, area := 0.0, 0.0
	for _, t := range things {
		row += 1.4 * t.frontage()
		area += 1.4 * t.frontage() * 1.6 * (t.depth() + t.halo[frontSide] + t.halo[backSide])
	}
	switch first := things[0].kind.Arrangement; {
	case first == scenegraph.Scattered:
		return r2.Point{X: math.Sqrt(area), Y: math.Sqrt(area) * 0.75}
	case first == scenegraph.Row || len(things) <= 4 && first != scenegraph.Grid:
		return r2.Point{X: row / 2, Y: area / row / 2}
	}
	return r2.Point{X: math.Sqrt(area*1.3) / 2, Y: math.Sqrt(area/1.3) / 2}
}
