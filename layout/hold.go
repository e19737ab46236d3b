package layout

import (
	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/physics"
	"setpiece/scenegraph"
)

// holding returns the ways for a thing that is held in place. The last is to hover.
func (p *pass) holding(t *thing) []way {
	l := t.support
	switch {
	case p.opens(t), p.indoors() && l.Place == scenegraph.TargetWall:
		return []way{p.mounting(t)}
	case p.indoors() && l.Place == scenegraph.TargetCeiling:
		return []way{p.hovering(t, func(*judge) float64 { return p.world.Site.Ceiling() - t.height() - physics.Skin })}
	}
	hovering := p.hovering(t, (*judge).hoverHeight)
	switch {
	case l.target == nil || l.is(scenegraph.Above):
		return []way{hovering}
	case l.is(scenegraph.HangingFrom) && (l.Part == "" && !l.target.Has(concept.Seat) || l.Where.Level == concept.Perch):
		return []way{p.hanging(t, l.target), p.attaching(t, l), hovering}
	}
	return []way{p.attaching(t, l), hovering}
}

// held reports whether a thing that needs no support cuts nothing where it is posed.
func (p *pass) held(t *thing) (measure.Footing, grip) {
	if footing := p.world.Footing(t.Item); footing.Clear() {
		return footing, firm
	}
	return measure.Footing{}, none
}

// hovering is the way of a thing at a set height, in the air or under the ceiling.
func (p *pass) hovering(t *thing, height func(*judge) float64) way {
	var j *judge
	air := *p.ground
	aimed := func() []spot {
		j = p.newJudge(t, &air)
		air.z = height(j)
		return j.appraise(j.aimed(&air))
	}
	return way{t.stance, []round{aimed, func() []spot { return j.appraise(j.covering(&air)) }}, func(s spot) (measure.Footing, grip) {
		t.Pose(t.pose(s.at, s.z, s.yaw))
		if l := t.support; l.is(scenegraph.Above) && l.Distance != nil && l.target != nil {
			for range 3 {
				t.Pose(t.Body.Pose.Shift(r3.Vector{Z: max(*l.Distance, physics.Skin) - measure.Gap(t.Item, l.Target)}))
			}
		}
		return p.held(t)
	}}
}

// hoverHeight leaves air between a thing and all that is under it.
func (j *judge) hoverHeight() float64 {
	t, l := j.t, j.t.support
	z := max(t.unit(), t.height())
	if l.target != nil {
		z = j.summit(l.target) + 0.2*max(t.unit(), l.target.Box.Size().Z)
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

// hanging is the way of a thing that is raised until it meets a branch, a beam or an arm.
func (p *pass) hanging(t, b *thing) way {
	propose := func() []spot {
		j := p.newJudge(t, p.ground)
		beneath := b.Form.Beneath(1.1 * t.height())
		var spots []spot
		for i := 0; i < len(beneath); i += 1 + len(beneath)/150 {
			foot := b.Body.Pose.Apply(beneath[i].At)
			s := spot{at: plan.Flat(foot), z: foot.Z + max(0.02, beneath[i].Headroom-1.3*t.height())}
			s.yaw = j.yawAt(s.at, anyYaw)
			off := s.at.Sub(b.Rect.Center).Mul(2 / b.Span())
			s.cost = off.Sub(r2.Point{X: 0.45, Y: -0.35}).Norm() + s.z/b.Box.Size().Z
			spots = append(spots, s)
		}
		return j.appraise(spots)
	}
	return way{t.stance, []round{propose}, func(s spot) (measure.Footing, grip) {
		t.Pose(t.pose(s.at, s.z, s.yaw))
		if !p.free(t) || !p.push(t, r3.Vector{Z: 1}, b.Box.Max.Z) {
			return measure.Footing{}, none
		}
		return p.held(t)
	}}
}
