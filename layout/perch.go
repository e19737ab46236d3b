package layout

import (
	"math"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/physics"
)

// perches reports whether a link puts its subject among branches, where no surface is level.
func perches(l *link) bool { return l.Where.Level == concept.Perch || l.target.Has(concept.Canopied) }

// perching is the way of a bird in a tree.
func (p *pass) perching(t, host *thing) way {
	propose := func() []spot {
		var spots []spot
		j, size := p.newJudge(t, p.ground), host.Box.Size()
		for _, local := range host.Form.Perches(150, concept.Perches()...) {
			at := host.Body.Pose.Apply(local)
			s := spot{at: plan.Flat(at), z: at.Z, level: &level{host: host, z: at.Z, headroom: t.height() + 0.03}}
			s.yaw = j.yawAt(s.at, anyYaw)
			// Its weight goes over the branch.
			s.at = s.at.Sub(plan.Flat(t.pose(r2.Point{}, 0, s.yaw).Apply(physics.Body{Shape: t.Form.Shape}.Center())))
			share := (at.Z - host.Box.Min.Z) / size.Z
			s.cost = math.Abs(share-max(0.4, t.support.Where.Z)) - 2*s.at.Sub(host.Rect.Center).Dot(towardViewer)/host.Span() + 0.1*p.rng.Float64()
			middle, sight := at.Add(r3.Vector{Z: t.height() / 2}), plan.Lift(towardViewer, viewSlope).Normalize()
			if _, hidden := physics.Raycast(host.Body, middle, sight, math.Inf(1)); hidden {
				s.cost += 2
			}
			t.Pose(t.pose(s.at, s.z+0.01, s.yaw))
			if share > 0.12 && p.free(t) {
				spots = append(spots, s)
			}
		}
		p.world.Remove(t.Item)
		return spots
	}
	return way{t.stance, []round{propose}, func(s spot) (measure.Footing, grip) {
		footing, grip := p.setDown(t, s, mostRock/2)
		if t.Box.Min.Z < s.z-t.height() {
			return footing, none
		}
		return footing, grip
	}}
}
