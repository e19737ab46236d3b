package layout

import (
	"math"
	"slices"

	"github.com/golang/geo/r2"

	"setpiece/internal/measure"
	"setpiece/internal/plan"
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
		if l.subject != t {
			add(weight/2, j.answering(l))
		} else if l.target == nil {
			add(weight, j.inPlace(l))
		} else if !l.is(scenegraph.Facing) || len(t.links) == 1 || t.find(lateral...) == nil && t.host() == nil && !l.wish {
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

// toward returns the aims of a link whose target is a thing.
func (j *judge) toward(l *link, lv *level) []aim {
	t, b := j.t, l.target
	switch l.Type {
	case scenegraph.Left, scenegraph.Right, scenegraph.Front, scenegraph.Behind:
		return j.abreast(l, l.Axis(), l.Rank, len(l.Peers), 0)
	case scenegraph.Near, scenegraph.Around, scenegraph.Against:
		return j.about(l)
	case scenegraph.Facing, scenegraph.Across:
		if b.host() != nil && t.host() == nil || t.Serves(b.Item) || l.is(scenegraph.Across) || j.indoors() || b.Habit.Is("seat", "desk") {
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
		if !b.Fixed && !t.kind.covering() && b.host() != t {
			return j.tucked(l, b)
		}
		return j.over(l, b)
	case scenegraph.Above, scenegraph.CenterAligned:
		return j.over(l, b)
	case scenegraph.On, scenegraph.In, scenegraph.LeaningOn:
		if l.is(scenegraph.LeaningOn) || lv.host == nil && !b.Covers() && !l.wish { // it could not, and stays close by
			return keep(j.about(l), func(aim) bool { return !l.is(scenegraph.LeaningOn) })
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
	back := &link{Link: &measure.Link{Relation: l.Relation, Subject: j.t.Item, Target: a.Item, Peers: []*measure.Item{j.t.Item}}, subject: j.t, target: a}
	switch {
	case l.target != j.t:
		return nil
	case l.is(scenegraph.Left, scenegraph.Right, scenegraph.Front, scenegraph.Behind) && !l.Own:
		return j.abreast(back, l.Axis().Mul(-1), 0, 1, 0)
	case l.is(scenegraph.Facing, scenegraph.Across):
		return j.abreast(back, plan.Front(plan.YawToward(a.Front)-l.Angle*math.Pi/180), 0, 1, 0)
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

// alongside returns the yaw of a thing that lines up with its target, or NaN where it faces the viewer.
func (j *judge) alongside(l *link) float64 {
	if j.indoors() || l.Own {
		return plan.YawToward(l.target.Front)
	}
	return math.NaN()
}

// over aims at the middle of another thing, or at even steps across it for several copies.
func (j *judge) over(l *link, b *thing) []aim {
	t, yaw := j.t, j.alongside(l)
	if t.kind.covering() { // its long side goes with that of the furniture
		if yaw = plan.YawToward(b.Front); (t.width() > t.depth()) != (b.Rect.Half.X > b.Rect.Half.Y) {
			yaw += math.Pi / 2
		}
	}
	step := max(1.25*t.width(), 2*b.Rect.Half.X/float64(len(l.Peers)+1))
	aims := j.at(b.Rect.Center.Add(b.Front.Ortho().Mul(step*(float64(l.Rank)-float64(len(l.Peers)-1)/2))), yaw)
	if t.kind.covering() && b.Habit.Wall && j.indoors() { // it lies where feet go, not along the wall
		aims[0].at = aims[0].at.Add(b.Front.Mul(0.5 * b.Rect.Half.Y))
	}
	if l.OneAxis || j.indoors() && (t.Fixed || b.Fixed) && (t.support == nil || t.support.Place != scenegraph.TargetCeiling) {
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
		yaw := j.yawAt(b.Rect.Center.Add(dir.Mul(gap)), math.NaN())
		at := b.Rect.Center.Add(dir.Mul(b.Rect.Reach(dir) + gap + t.reach(yaw, dir))).Add(dir.Ortho().Mul(1.3 * t.unit() * float64(l.Rank)))
		aims = append(aims, aim{at: at, yaw: yaw, bias: 0.05*float64(i) + 0.3*j.whim(t, 30+i)})
	}
	return aims
}

// inPlace returns the aims of a link to the room or its walls.
func (j *judge) inPlace(l *link) []aim {
	t, room := j.t, j.ground.region
	if !j.indoors() {
		return nil
	}
	offset := (float64(l.Rank) - float64(len(l.Peers)-1)/2) * 1.2 * t.width()
	switch {
	case l.is(scenegraph.Corner):
		return j.corners()
	case l.is(scenegraph.CenterAligned) && l.Place == scenegraph.TargetWall:
		return []aim{{at: r2.Point{X: offset}, loose: r2.Point{Y: 1}}, {at: r2.Point{Y: offset}, loose: r2.Point{X: 1}}}
	case l.is(scenegraph.CenterAligned), l.is(scenegraph.Far) && l.Place == scenegraph.TargetWall:
		return j.at(r2.Point{X: offset}, j.lengthwise())
	case l.is(scenegraph.Left, scenegraph.Right, scenegraph.Front, scenegraph.Behind) && l.Place == scenegraph.TargetRoom:
		axis := l.Axis()
		return j.at(axis.Mul(room.Reach(axis)-t.depth()/2).Add(axis.Ortho().Mul(offset)), plan.YawToward(axis.Mul(-1)))
	}
	return nil
}

// lengthwise returns the yaw that lays a thing along its room.
func (j *judge) lengthwise() float64 {
	if room := j.ground.region.Half; !j.t.Habit.Wall && (room.X >= room.Y) != (j.t.width() >= j.t.depth()) {
		return math.Pi / 2
	}
	return 0
}

func (j *judge) corners() []aim {
	var aims []aim
	for _, corner := range j.ground.region.Corners() {
		for _, inward := range []r2.Point{{X: -math.Copysign(1, corner.X)}, {Y: -math.Copysign(1, corner.Y)}} {
			yaw := plan.YawToward(inward)
			if !j.backed && j.t.Habit.Is("seat") { // it looks into the room
				yaw = plan.YawToward(r2.Point{X: -math.Copysign(1, corner.X), Y: -math.Copysign(1, corner.Y)})
			}
			yaw = j.yawAt(corner, yaw)
			inset := r2.Point{X: j.t.reach(yaw, r2.Point{X: 1}) + 3*skirting, Y: j.t.reach(yaw, r2.Point{Y: 1}) + 3*skirting}
			aims = append(aims, aim{at: r2.Point{X: corner.X - math.Copysign(inset.X, corner.X), Y: corner.Y - math.Copysign(inset.Y, corner.Y)}, yaw: yaw})
		}
	}
	return aims
}

// byHabit returns the pull on a thing that no relation places.
func (j *judge) byHabit(lv *level) (float64, []aim) {
	t, h := j.t, j.t.Habit
	onWall := t.Fixed && (t.support == nil || t.support.Place == scenegraph.TargetWall)
	switch {
	case lv.host != nil:
		return 1, j.at(lv.middle, math.NaN())
	case !j.indoors():
		box := plan.Of(j.bounds())
		if j.bounds().IsEmpty() {
			return 1, j.at(r2.Point{}, math.NaN())
		}
		step := r2.Point{X: box.Half.X + 0.8*t.unit()}
		return 1, slices.Concat(j.at(box.Center.Add(step), math.NaN()), j.at(box.Center.Sub(step), math.NaN()))
	case t.follows() && t.previous.Placed() && (onWall && !h.Fills() || j.backed && h.Use == "front"):
		gap := skirting
		if onWall {
			gap = 0.15
		}
		step := t.previous.Front.Ortho().Mul(t.width() + gap)
		return 0.5, slices.Concat(j.at(t.previous.Rect.Center.Add(step), math.NaN()), j.at(t.previous.Rect.Center.Sub(step), math.NaN()))
	case h.Corner && !t.Fixed, h.Is("door"):
		return 0.25, j.corners()
	case h.Middle && !j.backed, t.Fixed && !onWall:
		step := 2 * lv.region.Half.X / float64(t.kind.Copies()+1)
		return 0.8, j.at(r2.Point{X: step * (float64(t.rank) - float64(t.kind.Copies()-1)/2)}, j.lengthwise())
	case onWall, h.Is("bed", "sofa"):
		return 0.25, []aim{{loose: r2.Point{X: 1}}, {loose: r2.Point{Y: 1}}}
	}
	return 0, nil
}
