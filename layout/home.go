package layout

import (
	"math"
	"slices"

	"github.com/golang/geo/r2"

	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/relation"
	"setpiece/internal/spatial/plan"
	"setpiece/layout/internal/cost"
	"setpiece/layout/internal/pattern"
	"setpiece/scenegraph"
)

// How levels are shared out.
const (
	manyCopies  = 3     // more than so many of what is ranked stand in rows in a room
	roomBorder  = 0.5   // metres that such rows leave along the walls
	shelfShare  = 0.85  // of a shelf's length that is filled before the next is begun
	rowPitch    = 1.15  // of a thing's depth
	coverBorder = 0.05  // metres between a laid place and the edge
	coverStep   = 0.015 // by which that is found, in at most
	coverSteps  = 100
	// ringOfRelations is how many relations are followed in search of a ring.
	ringOfRelations = 4
)

// A home is the place that is kept for a thing, so that siblings share a surface evenly.
type home struct {
	level *level
	at    r2.Point
	yaw   float64 // or anyYaw
	pull  *cost.Term
}

// loose reports whether nothing but its support says where a thing is in plan.
func (t *thing) loose() bool {
	return !t.Placed() && t.home == nil && !t.stacked() && !t.piled() && !t.Fixed && !slices.ContainsFunc(t.links, (*link).places)
}

// places reports whether a link says where its subject is in plan.
func (l *link) places() bool {
	a, b := l.subject, l.target
	switch {
	case b != nil && b.kind.Index > a.kind.Index && b.needs(a, ringOfRelations):
		return false // of two things that are each beside the other, the first is loose
	case l.is(scenegraph.Facing):
		return b != nil && b.host() == a.host()
	case l.is(scenegraph.CenterAligned):
		return b != a.host()
	}
	return l.Entry.Is(relation.Lateral) || l.is(scenegraph.Far, scenegraph.Corner, scenegraph.Under, scenegraph.LeaningOn)
}

// allotGround finds homes on the ground. A room keeps them only for rows and crowds of copies.
func (p *pass) allotGround(order []*thing) {
	free := list.Keep(p.things, func(t *thing) bool {
		return t.twin == nil && t.host() == nil && !t.pinned() && !p.plans(t) && t.loose()
	})
	if !p.Indoors() {
		if !slices.ContainsFunc(order, func(t *thing) bool { return t.kind.Pose != nil }) {
			p.spread(free, p.ground)
		}
		return
	}
	crowd := list.Keep(free, func(t *thing) bool {
		ordered := t.kind.Arrangement == scenegraph.Grid || t.kind.Arrangement == scenegraph.Row && !t.wantsWall()
		many := t.kind.Copies() > manyCopies && t.Has(concept.Ranked) || t.kind.Copies() > 1 && t.HasAll(concept.SatAt|concept.SatRound)
		return (ordered || many) && !slices.ContainsFunc(t.links, func(l *link) bool { return l.Place == scenegraph.TargetWall })
	})
	middle := *p.ground
	middle.region = middle.region.Grow(-roomBorder)
	p.spread(crowd, &middle)
	for _, t := range crowd {
		t.home.pull = cost.Rank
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
	var filling []*thing
	for _, l := range host.backlinks {
		t := l.subject
		if l != t.support || t.host() != host || t.leftOut || !t.loose() || p.layPlace(t, l) {
			continue
		}
		if t.kind.Arrangement == scenegraph.Fill {
			filling = append(filling, t)
			continue
		}
		choices := p.levelsOf(host, l.Part)
		if l.is(scenegraph.In) {
			choices = p.levelsInside(host, l.Part)
		}
		choices = list.Keep(choices, func(lv *level) bool { return lv.takes(t) })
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
		copies := crowd(guests[lv], lv)
		others := list.Keep(guests[lv], func(t *thing) bool { return copies == nil || t.kind != copies[0].kind })
		if p.spread(others, lv); copies != nil {
			p.pack(copies, others, lv)
		}
	}
	if len(filling) > 0 {
		p.fill(host, filling, filling[0].support.Part)
	}
}

// chooseLevel returns the level for a thing, given the length of row that is taken on each, and
// the level of the copy before it, if any. Shelves get one row each, a kind to a shelf, and only
// then fill up evenly. Anything else has one main surface.
func (t *thing) chooseLevel(choices []*level, last *level, load map[*level]float64) *level {
	shelves := len(t.host().Form.Shelves()) > 0
	atEase := func(lv *level) bool {
		if shelves && !math.IsInf(lv.headroom, 1) {
			return load[lv]+t.frontage() <= 2*shelfShare*lv.region.Half.X
		}
		return load[lv]+t.frontage() <= lv.capacity(t)
	}
	if last != nil && atEase(last) {
		return last
	}
	if i := slices.IndexFunc(choices, func(lv *level) bool { return atEase(lv) && (!shelves || load[lv] == 0) }); i >= 0 {
		return choices[i]
	}
	return list.Cheapest(choices, func(lv *level) float64 { return (load[lv] + t.frontage()) / lv.capacity(t) })
}

// piece returns the thing as a pattern sees it.
func (t *thing) piece() *pattern.Piece {
	lane := 0.0
	if _, y := t.where(); math.Abs(y) > 0.5 { // nearer to an edge than to the middle
		lane = math.Copysign(1, y)
	}
	return &pattern.Piece{
		Kind: t.kind.Index, Copies: t.kind.Copies(), Width: t.width(), Depth: t.depth(), Height: t.height(), Unit: t.unit(),
		Left: t.reserve[leftSide], Right: t.reserve[rightSide], Front: t.reserve[frontSide], Back: t.reserve[backSide],
		Lane: lane, Arrangement: t.kind.Arrangement,
		Shelved: t.Has(concept.Shelved) && t.height() > t.width() && t.depth() > t.width(),
		Centred: t.find(scenegraph.CenterAligned) != nil, Raised: t.host() != nil,
	}
}

func (t *thing) frontage() float64 { return t.piece().Frontage() }

// capacity returns the length of all the rows of a thing that a level holds.
func (lv *level) capacity(t *thing) float64 {
	rows := max(1, math.Floor(2*lv.region.Half.Y/(rowPitch*t.depth())))
	return 2 * lv.region.Half.X * rows
}

// layPlace gives a carrier its home before a seat, when there are seats enough for all its copies.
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
	for step := 0; lv.overhang(t.rect(at, plan.YawToward(seat.Front)).Grow(coverBorder)) > 0 && step < coverSteps; step++ {
		at = at.Add(seat.Front.Mul(coverStep))
	}
	t.home = &home{lv, at, plan.YawToward(seat.Front.Mul(-1)), cost.Cover}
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
	const usable = 0.94 // of a level, to its edges
	if len(things) == 0 {
		return
	}
	all := pieces(things)
	region, open := lv.region, !lv.bounded()
	if open {
		region.Half = pattern.OpenGround(all)
	}
	settle := func(t *thing, local r2.Point, yaw float64) { t.home = &home{lv, region.World(local), yaw, cost.Share} }
	inset := func(t *thing) r2.Point { return region.Half.Mul(usable).Sub(t.half()) }
	var rest []*thing
	for i, t := range things {
		switch x, y := t.where(); {
		case t.kind.Rows+t.kind.Columns > 0:
			if i == 0 || things[i-1].kind != t.kind {
				spreadOnLattice(list.Keep(things, func(other *thing) bool { return other.kind == t.kind }), lv, region)
			}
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
	if len(rest) < len(things) {
		all = pieces(rest)
	}
	if len(rest) == 1 && lv.host != nil && rest[0].reserve == [4]float64{} && all[0].Lane == 0 {
		rest[0].home = &home{lv, lv.middleFor(rest[0]), anyYaw, cost.Share}
		return
	}
	if lv.round() && len(rest) > 2 && rest[0].kind.Arrangement == "" {
		pattern.Rings(all, region.Half.X)
	} else {
		pattern.Rows(all, region.Half, open && lv.host == nil)
	}
	for i, t := range rest {
		settle(t, all[i].At, anyYaw)
	}
	if lv.host == nil && !open {
		for _, t := range things {
			t.home.yaw = 0
		}
	}
}

func spreadOnLattice(copies []*thing, lv *level, region plan.Rect) {
	all, k := pieces(copies), copies[0].kind
	pattern.Lattice(all, k.Rows, k.Columns, region.Half, !lv.bounded(), copies[len(copies)-1].spacing)
	for i, t := range copies {
		t.home = &home{lv, region.World(all[i].At), region.Yaw(), cost.Rank}
	}
}

func pieces(things []*thing) []*pattern.Piece {
	all := make([]*pattern.Piece, len(things))
	for i, t := range things {
		all[i] = t.piece()
	}
	return all
}

// round reports whether a raised level is a disc.
func (lv *level) round() bool {
	const oval = 0.2 // the most by which its sides differ, as a share
	return lv.host != nil && lv.host.Form.Round() && math.Abs(lv.region.Half.X-lv.region.Half.Y) < oval*lv.region.Half.X
}

// middleFor returns the place of a thing that has a raised level to itself: where that is most level
// or, if the thing nearly fills it, the middle of its outline.
func (lv *level) middleFor(t *thing) r2.Point {
	const snug = 12 // times the thing's area
	r := lv.region
	if r.Area() < snug*t.width()*t.depth() && lv.overhang(t.rect(r.Center, r.Yaw())) <= lv.overhang(t.rect(lv.middle, r.Yaw())) {
		return r.Center
	}
	return lv.middle
}
