package layout

import (
	"math"

	"github.com/golang/geo/r2"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/relation"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/layout/internal/cost"
	"setpiece/scenegraph"
)

// aimers has the functions that the entries of package relation name as their aims and answers. Each
// returns the aims of the judged thing, as the subject of a link whose target is a thing.
var aimers = map[string]func(*judge, *link) []aim{
	"side":       func(j *judge, l *link) []aim { return j.abreast(l, l.Axis(), l.Rank, len(l.Peers), 0) },
	"other-side": (*judge).otherSide,
	"about":      (*judge).about,
	"before":     (*judge).before,
	"in-view":    (*judge).inView,
	"afar":       (*judge).afar,
	"midway":     (*judge).midway,
	"corners":    (*judge).atCorners,
	"beneath":    (*judge).beneath,
	"over":       (*judge).over,
	"borne":      (*judge).borne,
}

// answering returns the aims of a link whose subject was placed before the thing that it speaks of.
func (j *judge) answering(l *link) []aim {
	if l.target != j.t || l.Entry.Answers == "" {
		return nil
	}
	back := &link{Link: measure.NewLink(l.Relation, j.t.Item, l.Subject), subject: j.t, target: l.subject, answers: l}
	return aimers[l.Entry.Answers](j, back)
}

// otherSide answers a link that names a side, which in the target's own frame could be any.
func (j *judge) otherSide(l *link) []aim {
	if l.answers.Own {
		return j.about(l)
	}
	return j.abreast(l, l.answers.Axis().Mul(-1), 0, 1, 0)
}

// inView aims where the target of a link looks.
func (j *judge) inView(l *link) []aim {
	return j.aslant(l, j.abreast(l, plan.Front(plan.YawToward(l.target.Front)-l.Angle*degree), 0, 1, 0))
}

// before aims at the front of the target, if it has one that matters.
func (j *judge) before(l *link) []aim {
	t, b := j.t, l.target
	hasFront := b.host() != nil && t.host() == nil || t.Serves(b.Item) || b.Has(concept.Seat|concept.WorkedAt)
	if hasFront || l.Entry.Is(relation.Opposite) || j.Indoors() {
		return j.aslant(l, j.abreast(l, b.Front, l.Rank, len(l.Peers), 0))
	}
	return j.about(l)
}

// aslant moves aims that lie before the target of a link to the side, by each of the bearings that its relation has.
func (j *judge) aslant(l *link, ahead []aim) []aim {
	if len(l.Entry.Bearings) == 0 {
		return ahead
	}
	var aims []aim
	for _, a := range ahead {
		out := a.at.Sub(l.target.Rect.Center)
		side := out.Normalize().Ortho()
		past := l.target.Rect.Reach(side) + j.t.reach(a.yaw, side)
		for _, bearing := range l.Entry.Bearings {
			at := a.at.Add(side.Mul(math.Copysign(max(past, out.Norm()*math.Tan(math.Abs(bearing)*degree)), bearing)))
			aims = append(aims, aim{at: at, yaw: j.yawAt(at, a.yaw), bias: a.bias})
		}
	}
	return aims
}

func (j *judge) midway(l *link) []aim {
	b, c := l.target, l.second
	if c == nil {
		return j.about(l)
	}
	line := c.Rect.Center.Sub(b.Rect.Center).Normalize()
	from, to := b.Rect.Center.Add(line.Mul(b.Rect.Reach(line))), c.Rect.Center.Sub(line.Mul(c.Rect.Reach(line)))
	return j.at(from.Add(to.Sub(from).Mul((float64(l.Rank)+0.5)/float64(len(l.Peers)))), j.alongside(l))
}

func (j *judge) atCorners(l *link) (aims []aim) {
	const inset = 0.6 // of the thing's unit
	for _, corner := range l.target.Rect.Grow(-inset * j.t.unit()).Corners() {
		aims = append(aims, j.at(corner, j.alongside(l))...)
	}
	return aims
}

func (j *judge) beneath(l *link) []aim {
	switch t, b := j.t, l.target; {
	case b.Fixed || t.kind.Covering() || b.host() == t:
		return j.over(l)
	case b.Has(concept.Canopied): // by the trunk, or else wherever the crown has room
		return append(j.about(l), biased(j.tucked(l), 1)...)
	}
	return j.tucked(l)
}

// borne has no aims for a thing that is on its support, whose level and home say where it goes.
func (j *judge) borne(l *link) []aim {
	switch t, b := j.t, l.target; {
	case j.floor.host == nil && !b.Covers() && !l.implied: // it could not, and stays close by
		return j.about(l)
	case b.Covers() && len(t.links) == 1 && t.home == nil:
		return j.over(l)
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
	if j.Indoors() || l.Own {
		return plan.YawToward(l.target.Front)
	}
	return anyYaw
}

// over aims at the middle of another thing, or at even steps across it for several copies.
func (j *judge) over(l *link) []aim {
	const pitch = 1.25 // of the width of a copy
	t, b, yaw := j.t, l.target, j.alongside(l)
	if t.kind.Covering() { // its long side goes with that of the furniture
		yaw = plan.YawToward(b.Front)
		if (t.width() > t.depth()) != (b.Rect.Half.X > b.Rect.Half.Y) {
			yaw += math.Pi / 2
		}
	}
	step := max(pitch*t.width(), 2*b.Rect.Half.X/float64(len(l.Peers)+1))
	aims := j.at(b.Rect.Center.Add(b.Front.Ortho().Mul(step*l.fromMiddle())), yaw)
	if t.kind.Covering() && b.Has(concept.Wall) && j.Indoors() { // it lies where feet go, not along the wall
		aims[0].at = aims[0].at.Add(b.Front.Mul(b.Rect.Half.Y / 2))
	}
	alongWall := j.Indoors() && (t.Fixed || b.Fixed) && !t.heldBy(scenegraph.TargetCeiling)
	if l.OneAxis || alongWall {
		aims[0].loose = b.Front
	}
	if l.OneAxis {
		aims = append(aims, aim{at: b.Rect.Center, yaw: aims[0].yaw, loose: b.Front.Ortho()})
	}
	return aims
}

// farDirections lie to the side and a little behind, where both things show best.
var farDirections = []r2.Point{{X: 1, Y: 0.35}, {X: -1, Y: 0.35}, {X: 0.6, Y: 1}, {X: -0.6, Y: 1}, {X: 1}, {X: -1}}

// afar aims a little beyond the distance at which two things count as far apart.
func (j *judge) afar(l *link) []aim {
	const (
		remote, pitch = 1.35, 1.3 // of the larger thing, and of a copy
		byChance      = 0.3
	)
	t, b := j.t, l.target
	if j.Indoors() && t.host() == nil && l.Distance == nil {
		return nil // the measure itself pushes it away
	}
	gap := remote * max(b.Span(), math.Hypot(t.width(), t.depth()))
	if l.Distance != nil {
		gap = *l.Distance
	}
	var aims []aim
	for i, dir := range farDirections {
		dir = dir.Normalize()
		yaw := j.yawAt(b.Rect.Center.Add(dir.Mul(gap)), anyYaw)
		at := b.Rect.Center.Add(dir.Mul(b.Rect.Reach(dir) + gap + t.reach(yaw, dir))).Add(dir.Ortho().Mul(pitch * t.unit() * float64(l.Rank)))
		aims = append(aims, aim{at: at, yaw: yaw, bias: cost.Fallback.Of(float64(i)) + byChance*j.chance(t, chanceAfar+i)})
	}
	return aims
}
