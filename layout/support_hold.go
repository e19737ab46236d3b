package layout

import (
	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/layout/internal/contact"
	"setpiece/physics"
	"setpiece/scenegraph"
)

// holding returns the approaches for a thing that is held in place. The last is to hover.
func (p *pass) holding(t *thing) []approach {
	l := t.support
	switch {
	case p.opens(t), p.Indoors() && l.Place == scenegraph.TargetWall:
		return []approach{p.mounting(t)}
	case p.Indoors() && l.Place == scenegraph.TargetCeiling:
		return []approach{p.hovering(t, func(*judge) float64 { return p.world.Site.Ceiling() - t.height() - physics.Skin })}
	}
	hovering := p.hovering(t, (*judge).hoverHeight)
	switch {
	case l.target == nil || l.is(scenegraph.Above):
		return []approach{hovering}
	case l.is(scenegraph.HangingFrom) && (l.Part == "" && !l.target.Has(concept.Seat) || l.Where.Level == concept.Perch):
		return []approach{p.hanging(t, l.target), p.attaching(t, l), hovering}
	}
	return []approach{p.attaching(t, l), hovering}
}

// hovering is the approach of a thing at a set height, in the air or under the ceiling.
func (p *pass) hovering(t *thing, height func(*judge) float64) approach {
	var j *judge
	air := *p.ground
	aimed := func() []spot {
		j = p.newJudge(t, &air)
		air.z = height(j)
		return j.aimed(&air)
	}
	return approach{stance: t.stance, rounds: []round{aimed, func() []spot { return j.appraise(j.allOver(&air)) }}, reach: func(s spot) (measure.Footing, contact.Grip) {
		t.Pose(t.pose(s.at, s.z, s.yaw))
		if l := t.support; l.is(scenegraph.Above) && l.Distance != nil && l.target != nil {
			for range 3 {
				t.Pose(t.Body.Pose.Shift(r3.Vector{Z: max(*l.Distance, physics.Skin) - measure.Gap(t.Item, l.Target)}))
			}
		}
		return p.mover.Held(t.Item)
	}}
}

// hoverHeight leaves air between a thing and all that is under it.
func (j *judge) hoverHeight() float64 {
	const air = 0.2 // of the larger thing
	t, l := j.t, j.t.support
	z := max(t.unit(), t.height())
	if l.target != nil {
		z = j.summit(l.target) + air*max(t.unit(), l.target.Box.Size().Z)
	}
	if l.Distance != nil {
		z = *l.Distance
		if l.target != nil {
			z += l.target.Box.Max.Z
		}
	}
	return min(z, j.ground.headroom-t.height()-physics.Skin)
}

// summit returns the top of a thing with what is on it, or is yet to be put there.
func (p *pass) summit(b *thing) float64 {
	top := b.Box.Max.Z
	for _, l := range b.backlinks {
		switch rider := l.subject; {
		case rider.host() != b:
		case rider.Placed():
			top = max(top, rider.Box.Max.Z)
		default:
			top = max(top, p.levelsOf(b, l.Part)[0].z+rider.height())
		}
	}
	return top
}

// hanging is the approach of a thing that is raised until it meets a branch, a beam or an arm.
func (p *pass) hanging(t, b *thing) approach {
	const (
		headroom, start = 1.1, 1.3 // of its height: what it needs, and how far below it sets out
		offGround       = 0.02     // metres
		samples         = 150
	)
	inView := r2.Point{X: 0.45, Y: -0.35} // the best place, in halves of the host's span
	propose := func() []spot {
		j := p.newJudge(t, p.ground)
		beneath := b.Form.Beneath(headroom * t.height())
		var spots []spot
		for i := 0; i < len(beneath); i += 1 + len(beneath)/samples {
			foot := b.Body.Pose.Apply(beneath[i].At)
			s := spot{at: plan.Flat(foot), z: foot.Z + max(offGround, beneath[i].Headroom-start*t.height())}
			s.yaw = j.yawAt(s.at, anyYaw)
			off := s.at.Sub(b.Rect.Center).Mul(2 / b.Span())
			s.cost = off.Sub(inView).Norm() + s.z/b.Box.Size().Z
			spots = append(spots, s)
		}
		return j.appraise(spots)
	}
	return approach{stance: t.stance, rounds: []round{propose}, reach: func(s spot) (measure.Footing, contact.Grip) {
		t.Pose(t.pose(s.at, s.z, s.yaw))
		if !p.mover.Free(t.Item) || !p.mover.Push(t.Item, r3.Vector{Z: 1}, b.Box.Max.Z) {
			return measure.Footing{}, contact.Loose
		}
		return p.mover.Held(t.Item)
	}}
}
