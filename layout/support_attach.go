package layout

import (
	"cmp"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/layout/internal/contact"
	"setpiece/layout/internal/cost"
	"setpiece/physics"
	"setpiece/scenegraph"
)

// attaching is the approach of a thing that is pushed onto a part of another: from above onto a head
// or a back, and otherwise from the side.
func (p *pass) attaching(t *thing, l *link) approach {
	const (
		sideHeight, topHeight = 0.65, 0.95 // of the bearer, where the part does not say
		tries, perRow         = 24, 6
		step, pitch           = 0.3, 1.1 // between tries: of the bearer's half width, and of the thing's width
		lower                 = 0.6      // of its height, for the later tries from the side
		edge                  = 0.85     // of the bearer's half width, where a part at its side lies
	)
	b := l.target
	part, hung := l.Part, l.is(scenegraph.HangingFrom)
	if hung {
		part = cmp.Or(part, b.Concept.HangsOn)
	}
	part = cmp.Or(part, t.Concept.Worn, b.Concept.HoldsWith)
	where := b.Concept.Part(part)
	fromAbove := !hung && (where.Level == concept.Peak || where.Level == concept.Highest || where.Top)
	if where.Z == 0 {
		where.Z = sideHeight
		if fromAbove {
			where.Z = topHeight
		}
	}
	st := t.stance
	if t.height() < min(t.width(), t.depth())/sheet && !fromAbove && t.kind.Posture == "" {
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
		for i := range tries {
			s := spot{yaw: plan.YawToward(b.Front), cost: cost.Fallback.Of(float64(i))}
			// Copies, and later tries, go to alternate sides and then higher and lower.
			n := i + l.Rank
			along := float64((n%perRow+1)/2*(1-n%2*2)) * min(step*section.Half.X+physics.Slop, pitch*t.width())
			if len(l.Peers) > 1 {
				along = l.fromMiddle()*pitch*t.width() + along*float64(min(i, 1))
			}
			if side := b.Front; fromAbove {
				s.at, s.z = section.World(r2.Point{X: along}), b.Box.Max.Z+physics.Slop+t.height()*float64(i/perRow)
			} else {
				if where.Y > 0 {
					side = side.Mul(-1)
				}
				if n/perRow%2 == 1 {
					side = side.Ortho()
				}
				s.yaw, s.toward = plan.YawToward(side), side.Mul(-1)
				s.z = max(physics.Skin, z-t.height()*(0.5+lower*float64(i/(2*perRow))))
				s.at = section.Center.Add(side.Ortho().Mul(along + edge*where.X*section.Reach(side.Ortho()))).Add(side.Mul(b.Span() + t.unit()))
			}
			spots = append(spots, s)
		}
		return spots
	}
	reach := func(s spot) (measure.Footing, contact.Grip) {
		dir := plan.Lift(s.toward, 0)
		if fromAbove {
			dir = r3.Vector{Z: -1}
		}
		// It passes through bystanders on its way, and is checked where it ends.
		t.Pose(t.pose(s.at, s.z, s.yaw))
		dist, hit := physics.Sweep(t.Body, b.Body, dir, 2*b.Box.Extent()+2*t.Box.Extent())
		if !hit {
			return measure.Footing{}, contact.Loose
		}
		t.Pose(t.Body.Pose.Shift(dir.Mul(dist - physics.Skin)))
		return p.mover.Held(t.Item)
	}
	return approach{stance: st, rounds: []round{propose, func() []spot { return propose()[triesPerRound:] }}, reach: reach}
}
