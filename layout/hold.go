package layout

import (
	"cmp"
	"math"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/form"
	"setpiece/internal/measure"
	"setpiece/internal/plan"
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
		return []way{p.hovering(t, func(*judge) float64 { return p.world.Room.Height - t.height() - physics.Skin })}
	}
	hovering := p.hovering(t, (*judge).hoverHeight)
	switch {
	case l.target == nil || l.is(scenegraph.Above):
		return []way{hovering}
	case l.is(scenegraph.HangingFrom) && l.Part == "" || l.is(scenegraph.HangingFrom) && l.Where.Level == "perch":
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
	return way{t.stance, []func() []spot{aimed, func() []spot { return j.appraise(j.covering(&air)) }}, func(s spot) (measure.Footing, grip) {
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
		if z = *l.Distance; l.target != nil {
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
			s.yaw = j.yawAt(s.at, math.NaN())
			off := s.at.Sub(b.Rect.Center).Mul(2 / b.Span())
			s.cost = off.Sub(r2.Point{X: 0.45, Y: -0.35}).Norm() + s.z/b.Box.Size().Z
			spots = append(spots, s)
		}
		return j.appraise(spots)
	}
	return way{t.stance, []func() []spot{propose}, func(s spot) (measure.Footing, grip) {
		if t.Pose(t.pose(s.at, s.z, s.yaw)); !p.free(t) || !p.push(t, r3.Vector{Z: 1}, b.Box.Max.Z) {
			return measure.Footing{}, none
		}
		return p.held(t)
	}}
}

// attaching is the way of a thing that is pushed onto a part of another: from above onto a head
// or a back, and otherwise from the side.
func (p *pass) attaching(t *thing, l *link) way {
	b := l.target
	part := cmp.Or(l.Part, t.Habit.Worn)
	switch {
	case part != "":
	case b.Habit.Is("person"):
		part = "hand"
	case b.Habit.Is("animal"):
		part = "mouth"
	}
	where := b.Habit.Part(part)
	fromAbove := where.Level == "peak" || where.Level == "highest" || part == "head" || part == "back" && b.Habit.Is("animal")
	if where.Z == 0 {
		if where.Z = 0.65; fromAbove {
			where.Z = 0.95
		}
	}
	st := t.stance
	if t.height() < min(t.width(), t.depth())/4 && !fromAbove && t.kind.Posture == "" {
		st = stanceOf(t.Form, t.Form.OnEnd())
	}
	propose := func() []spot {
		z := b.Box.Min.Z + where.Z*b.Box.Size().Z
		section, _ := b.Girth(z, z)
		if box, named := b.Form.Part(part); named && b.Upright() {
			z, section = b.Body.Pose.Apply(box.Center()).Z, plan.Turned(box, plan.Flat(b.Body.Pose.Position), b.Rect.Yaw())
			where.X, where.Y = 0, min(0, where.Y)
		}
		var spots []spot
		for i := range 24 {
			s := spot{yaw: plan.YawToward(b.Front), cost: 0.05 * float64(i)}
			// Copies, and later tries, go to alternate sides and then higher and lower.
			n := i + l.Rank
			along := float64((n%6+1)/2*(1-n%2*2)) * min(0.3*section.Half.X+physics.Slop, 1.1*t.width())
			if len(l.Peers) > 1 {
				along = (float64(l.Rank)-float64(len(l.Peers)-1)/2)*1.1*t.width() + along*float64(min(i, 1))
			}
			if side := b.Front; fromAbove {
				s.at, s.z = section.World(r2.Point{X: along}), b.Box.Max.Z+physics.Slop+t.height()*float64(i/6)
			} else {
				if where.Y > 0 {
					side = side.Mul(-1)
				}
				if n/6%2 == 1 {
					side = side.Ortho()
				}
				s.yaw, s.toward = plan.YawToward(side), side.Mul(-1)
				s.z = max(physics.Skin, z-t.height()*(0.5+0.6*float64(i/12)))
				s.at = section.Center.Add(side.Ortho().Mul(along + 0.85*where.X*section.Reach(side.Ortho()))).Add(side.Mul(b.Span() + t.unit()))
			}
			spots = append(spots, s)
		}
		return spots
	}
	reach := func(s spot) (measure.Footing, grip) {
		dir := plan.Lift(s.toward, 0)
		if fromAbove {
			dir = r3.Vector{Z: -1}
		}
		// It passes through bystanders on its way, and is checked where it ends.
		t.Pose(t.pose(s.at, s.z, s.yaw))
		dist, hit := physics.Sweep(t.Body, b.Body, dir, 2*b.Box.Extent()+2*t.Box.Extent())
		if !hit {
			return measure.Footing{}, none
		}
		t.Pose(t.Body.Pose.Shift(dir.Mul(dist - physics.Skin)))
		return p.held(t)
	}
	return way{st, []func() []spot{propose, func() []spot { return propose()[triesPerRound:] }}, reach}
}

// flat returns the stance in which a thing hangs on a wall: what was modelled lying shows its top.
func flat(f *form.Form, own stance) stance {
	if own.height() < min(own.width(), own.depth())/4 {
		return stanceOf(f, geom.AxisAngle(r3.Vector{X: 1}, math.Pi/2))
	}
	return own
}
