package layout

import (
	"math"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/layout/internal/contact"
	"setpiece/physics"
)

// perches reports whether a link puts its subject among branches, where no surface is level.
func perches(l *link) bool { return l.Where.Level == concept.Perch || l.target.Has(concept.Canopied) }

// perching is the approach of a thing that alights among branches.
func (p *pass) perching(t, host *thing) approach {
	const (
		samples             = 150
		overhead, underfoot = 0.03, 0.01 // metres
		lowest, usual       = 0.12, 0.4  // of the host's height
		inFront, unseen     = 2, 2       // what the side toward the viewer gains, and a hidden place costs
		byChance            = 0.1
	)
	propose := func() []spot {
		var spots []spot
		j, size := p.newJudge(t, p.ground), host.Box.Size()
		for _, local := range host.Form.Perches(samples, concept.Perches()...) {
			at := host.Body.Pose.Apply(local)
			s := spot{at: plan.Flat(at), z: at.Z, level: &level{host: host, z: at.Z, headroom: t.height() + overhead}}
			s.yaw = j.yawAt(s.at, anyYaw)
			// Its weight goes over the branch.
			s.at = s.at.Sub(plan.Flat(t.pose(r2.Point{}, 0, s.yaw).Apply(physics.Body{Shape: t.Form.Shape}.Center())))
			share := (at.Z - host.Box.Min.Z) / size.Z
			s.cost = math.Abs(share-max(usual, t.support.Where.Z)) - inFront*s.at.Sub(host.Rect.Center).Dot(towardViewer)/host.Span() + byChance*p.rng.Float64()
			middle, sight := at.Add(r3.Vector{Z: t.height() / 2}), plan.Lift(towardViewer, viewSlope).Normalize()
			if _, hidden := physics.Raycast(host.Body, middle, sight, math.Inf(1)); hidden {
				s.cost += unseen
			}
			t.Pose(t.pose(s.at, s.z+underfoot, s.yaw))
			if share > lowest && p.mover.Free(t.Item) {
				spots = append(spots, s)
			}
		}
		p.world.Remove(t.Item)
		return spots
	}
	return approach{stance: t.stance, rounds: []round{propose}, reach: func(s spot) (measure.Footing, contact.Grip) {
		footing, grip := p.setDown(t, s, contact.MostRock/2)
		if t.Box.Min.Z < s.z-t.height() {
			return footing, contact.Loose
		}
		return footing, grip
	}}
}
