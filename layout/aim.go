package layout

import (
	"math"

	"github.com/golang/geo/r2"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/scenegraph"
)

// An aim is a place where a person would put a thing, going by one relation alone.
type aim struct {
	at   r2.Point
	yaw  float64
	bias float64 // what it costs beyond the best aim of its pull
	// loose is a unit vector along which straying costs little, or zero.
	loose r2.Point
}

// A pull draws a thing toward the nearest of some aims.
type pull struct {
	aims   []aim
	weight float64
}

// gather finds the pulls on a thing: its home, its relations, and those of things placed before it.
func (j *judge) gather(lv *level) {
	t := j.t
	add := func(weight float64, aims []aim) {
		if len(aims) > 0 {
			j.pulls = append(j.pulls, pull{aims, weight})
		}
	}
	for _, l := range j.concerns {
		weight := 1.5
		if l.wish {
			weight = 0.8
		}
		switch {
		case l.subject != t:
			add(weight/2, j.answering(l))
		case l.target == nil:
			add(weight, j.inPlace(l))
		case !l.is(scenegraph.Facing) || l.facingPlaces():
			add(weight, j.toward(l, lv))
		}
	}
	if h := t.home; h != nil && (h.level == nil || h.level.host == lv.host) {
		add(h.weight, []aim{{at: h.at, yaw: j.yawAt(h.at, h.yaw)}})
	}
	if prop := t.find(scenegraph.LeaningOn, scenegraph.HangingFrom); len(j.pulls) == 0 && (prop == nil || prop.target == nil) {
		add(j.byHabit(lv))
	}
}

// facingPlaces reports whether a facing link also says where its subject is, as nothing else does.
func (l *link) facingPlaces() bool {
	t := l.subject
	return len(t.links) == 1 || !l.wish && t.find(lateral...) == nil && t.host() == nil
}

// toward returns the aims of a link whose target is a thing.
func (j *judge) toward(l *link, lv *level) []aim {
	t, b := j.t, l.target
	switch l.Type {
	case scenegraph.Left, scenegraph.Right, scenegraph.Front, scenegraph.Behind:
		return j.abreast(l, l.Axis(), l.Rank, len(l.Peers), 0)
	case scenegraph.Near, scenegraph.Around, scenegraph.Against:
		return j.about(l)
	case scenegraph.Facing, scenegraph.Across:
		hasFront := b.host() != nil && t.host() == nil || t.Serves(b.Item) || b.Has(concept.Seat|concept.WorkedAt)
		if hasFront || l.is(scenegraph.Across) || j.indoors() {
			return j.abreast(l, b.Front, l.Rank, len(l.Peers), 0)
		}
		return j.about(l)
	case scenegraph.Far:
		return j.afar(l, b)
	case scenegraph.Between:
		if c := l.second; c != nil {
			line := c.Rect.Center.Sub(b.Rect.Center).Normalize()
			from, to := b.Rect.Center.Add(line.Mul(b.Rect.Reach(line))), c.Rect.Center.Sub(line.Mul(c.Rect.Reach(line)))
			return j.at(from.Add(to.Sub(from).Mul((float64(l.Rank)+0.5)/float64(len(l.Peers)))), j.alongside(l))
		}
		return j.about(l)
	case scenegraph.Corner:
		var aims []aim
		for _, corner := range b.Rect.Grow(-0.6 * t.unit()).Corners() {
			aims = append(aims, j.at(corner, j.alongside(l))...)
		}
		return aims
	case scenegraph.Under:
		switch {
		case b.Fixed || t.kind.covering() || b.host() == t:
			return j.over(l, b)
		case b.Has(concept.Canopied): // by the trunk, or else wherever the crown has room
			return append(j.about(l), biased(j.tucked(l, b), 1)...)
		}
		return j.tucked(l, b)
	case scenegraph.Above, scenegraph.CenterAligned:
		return j.over(l, b)
	case scenegraph.On, scenegraph.In:
		if lv.host == nil && !b.Covers() && !l.wish { // it could not, and stays close by
			return j.about(l)
		}
		if b.Covers() && len(t.links) == 1 && t.home == nil {
			return j.over(l, b)
		}
	}
	return nil
}

// answering returns the aims of a link whose subject was placed before the thing that it speaks of.
func (j *judge) answering(l *link) []aim {
	a := l.subject
	back := &link{subject: j.t, target: a}
	back.Link = measure.NewLink(l.Relation, j.t.Item, a.Item)
	switch {
	case l.target != j.t:
		return nil
	case l.is(directions...) && !l.Own:
		return j.abreast(back, l.Axis().Mul(-1), 0, 1, 0)
	case l.is(scenegraph.Facing, scenegraph.Across):
		return j.abreast(back, plan.Front(plan.YawToward(a.Front)-l.Angle*degree), 0, 1, 0)
	case l.is(lateral...):
		return j.about(back)
	case l.is(scenegraph.Far):
		return j.afar(back, a)
	case l.is(scenegraph.On, scenegraph.In, scenegraph.Under, scenegraph.Above, scenegraph.CenterAligned):
		return j.over(back, a)
	}
	return nil
}

func (j *judge) at(point r2.Point, yaw float64) []aim {
	return []aim{{at: point, yaw: j.yawAt(point, yaw)}}
}

func biased(aims []aim, by float64) []aim {
	for i := range aims {
		aims[i].bias += by
	}
	return aims
}

// alongside returns the yaw of a thing that lines up with its target, or anyYaw where it faces the viewer.
func (j *judge) alongside(l *link) float64 {
	if j.indoors() || l.Own {
		return plan.YawToward(l.target.Front)
	}
	return anyYaw
}

// over aims at the middle of another thing, or at even steps across it for several copies.
func (j *judge) over(l *link, b *thing) []aim {
	t, yaw := j.t, j.alongside(l)
	if t.kind.covering() { // its long side goes with that of the furniture
		yaw = plan.YawToward(b.Front)
		if (t.width() > t.depth()) != (b.Rect.Half.X > b.Rect.Half.Y) {
			yaw += math.Pi / 2
		}
	}
	step := max(1.25*t.width(), 2*b.Rect.Half.X/float64(len(l.Peers)+1))
	aims := j.at(b.Rect.Center.Add(b.Front.Ortho().Mul(step*l.fromMiddle())), yaw)
	if t.kind.covering() && b.Has(concept.Wall) && j.indoors() { // it lies where feet go, not along the wall
		aims[0].at = aims[0].at.Add(b.Front.Mul(0.5 * b.Rect.Half.Y))
	}
	alongWall := j.indoors() && (t.Fixed || b.Fixed) && !t.heldBy(scenegraph.TargetCeiling)
	if l.OneAxis || alongWall {
		aims[0].loose = b.Front
	}
	if l.OneAxis {
		aims = append(aims, aim{at: b.Rect.Center, yaw: aims[0].yaw, loose: b.Front.Ortho()})
	}
	return aims
}

// afar aims a little beyond the distance at which two things count as far apart.
func (j *judge) afar(l *link, b *thing) []aim {
	t := j.t
	if j.indoors() && t.host() == nil && l.Distance == nil {
		return nil // the measure itself pushes it away
	}
	gap := 1.35 * max(b.Span(), math.Hypot(t.width(), t.depth()))
	if l.Distance != nil {
		gap = *l.Distance
	}
	var aims []aim
	for i, dir := range []r2.Point{{X: 1, Y: 0.35}, {X: -1, Y: 0.35}, {X: 0.6, Y: 1}, {X: -0.6, Y: 1}, {X: 1}, {X: -1}} {
		dir = dir.Normalize()
		yaw := j.yawAt(b.Rect.Center.Add(dir.Mul(gap)), anyYaw)
		at := b.Rect.Center.Add(dir.Mul(b.Rect.Reach(dir) + gap + t.reach(yaw, dir))).Add(dir.Ortho().Mul(1.3 * t.unit() * float64(l.Rank)))
		aims = append(aims, aim{at: at, yaw: yaw, bias: 0.05*float64(i) + 0.3*j.whim(t, 30+i)})
	}
	return aims
}
