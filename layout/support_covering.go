package layout

import (
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/internal/base/list"
	"setpiece/internal/spatial/measure"
	"setpiece/layout/internal/contact"
	"setpiece/physics"
)

// unroll lays a covering on the floor, under whatever stands there and can be lifted onto it.
func (p *pass) unroll(t *thing, s spot) (measure.Footing, contact.Grip) {
	t.Pose(t.pose(s.at, p.world.Site.Ground(s.at), s.yaw))
	for _, other := range p.trodden(t) {
		if b := p.of[other]; b == nil || !b.liftable() || !b.StandsOn(t.Item) {
			return measure.Footing{}, contact.Loose
		}
	}
	return measure.Footing{}, contact.Firm
}

// liftable reports whether a placed thing can be raised a little, with all that it carries.
func (t *thing) liftable() bool {
	return !t.Fixed && !t.Covers() && t.Upright() && t.kind.Pose == nil && !slices.ContainsFunc(t.Pile(), (*measure.Item).Grounded)
}

// trodden returns what a posed covering cuts.
func (p *pass) trodden(t *thing) []*measure.Item {
	return list.Keep(p.world.Near(t.Box, t.Item), func(other *measure.Item) bool { return physics.Overlaps(t.Body, other.Body) })
}

// liftOnto raises what stands in a posed covering, and all that it carries, onto it.
func (p *pass) liftOnto(rug *thing) {
	lifted := map[*measure.Item]bool{}
	for _, base := range p.trodden(rug) {
		if base.Wall != "" || base.Fixed {
			continue
		}
		up := r3.Vector{Z: rug.Box.Max.Z + physics.Skin - base.Box.Min.Z}
		for _, it := range append([]*measure.Item{base}, base.Pile()...) {
			if !lifted[it] {
				lifted[it] = true
				p.world.Move(it, it.Body.Pose.Shift(up))
			}
		}
		base.RestOn(rug.Item)
	}
}
