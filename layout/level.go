package layout

import (
	"math"
	"slices"

	"github.com/golang/geo/r2"

	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/relation"
	"setpiece/internal/spatial/form"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/internal/spatial/site"
	"setpiece/scenegraph"
)

// A level is somewhere to stand: the ground, a shelf, or the cushions of a sofa taken together.
type level struct {
	host *thing // nil for the ground
	// surfaces are the host's. Without any, things are dropped on it from above.
	surfaces    []*form.Surface
	z, headroom float64
	region      plan.Rect // empty for the open ground
	middle      r2.Point
}

func groundOf(s *site.Site) *level {
	floor := s.Floor()
	z := s.Ground(floor.Center)
	return &level{z: z, headroom: s.Ceiling() - z, region: floor, middle: floor.Center}
}

func (lv *level) bounded() bool { return lv.region.Half.X > 0 }

// restsOn reports whether the level, which may be nil, is one of b or of something that stands on b.
func (lv *level) restsOn(b *thing) bool { return lv != nil && lv.host != nil && lv.host.standsOn(b) }

// floor returns the height of the level at a point, and whether it reaches there.
func (lv *level) floor(at r2.Point) (float64, bool) {
	if len(lv.surfaces) == 0 {
		return lv.z, !lv.bounded() || lv.region.Holds(at)
	}
	local := plan.Flat(lv.host.Local(plan.Lift(at, lv.z)))
	for _, s := range lv.surfaces {
		if spot, ok := s.At(local); ok {
			return lv.host.Body.Pose.Apply(spot.At).Z, true
		}
	}
	return lv.z, false
}

// slope returns how steep the level is about a point, as a rise over a run.
func (lv *level) slope(at r2.Point) float64 {
	if len(lv.surfaces) == 0 {
		return 0
	}
	const runs = 25 // across the host
	run := lv.host.Span() / runs
	rise := func(dir r2.Point) float64 {
		a, onA := lv.floor(at.Add(dir.Mul(run)))
		if b, onB := lv.floor(at.Sub(dir.Mul(run))); onA && onB {
			return a - b
		}
		return 0
	}
	return math.Hypot(rise(r2.Point{X: 1}), rise(r2.Point{Y: 1})) / (2 * run)
}

// overhang returns the share of a plan that the level does not reach under.
func (lv *level) overhang(r plan.Rect) float64 {
	const middle, corner = 0.2, 0.1 // the share that each sample stands for
	off := 0.0
	if _, ok := lv.floor(r.Center); !ok {
		off = middle
	}
	for _, share := range [...]float64{0.45, 0.85} {
		inner := r
		inner.Half = r.Half.Mul(share)
		for _, at := range inner.Corners() {
			if _, ok := lv.floor(at); !ok {
				off += corner
			}
		}
	}
	return off
}

// takes reports whether a thing has the headroom on the level, and is not far too wide for it.
func (lv *level) takes(t *thing) bool {
	if len(lv.surfaces) == 0 {
		return true
	}
	const tooWide = 1.3
	breadth := 2 * min(lv.region.Half.X, lv.region.Half.Y)
	return t.height() < lv.headroom && min(t.width(), t.depth()) < tooWide*breadth
}

// topOf returns the top of a thing's box as a level.
func topOf(host *thing) *level {
	return &level{host: host, z: host.Box.Max.Z, headroom: math.Inf(1), region: host.Rect, middle: host.Rect.Center}
}

// levelsOf returns the levels that a part of a placed thing means, best first.
func (p *pass) levelsOf(host *thing, part string) []*level {
	if host.levels[part] == nil {
		if host.levels == nil {
			host.levels = map[string][]*level{}
		}
		if surfaces := measure.Levels(host.Item, part); len(surfaces) > 0 && !p.without(Surfaces) {
			host.levels[part] = gather(host, surfaces)
		} else {
			host.levels[part] = []*level{topOf(host)}
		}
	}
	return host.levels[part]
}

// gather makes one level of the open surfaces that lie at one height, and one of each other.
func gather(host *thing, surfaces []*form.Surface) []*level {
	const alike = 0.04 // metres
	var levels []*level
	pose := host.Body.Pose
	for _, s := range surfaces {
		middle := pose.Apply(plan.Lift(s.Middle, s.Height))
		region := host.inPlan(s.Bounds, s.Height)
		i := slices.IndexFunc(levels, func(lv *level) bool {
			return !s.Covered() && !lv.surfaces[0].Covered() && math.Abs(lv.z-middle.Z) < alike
		})
		if i < 0 {
			levels = append(levels, &level{host, []*form.Surface{s}, middle.Z, s.Headroom, region, plan.Flat(middle)})
		} else {
			levels[i].surfaces, levels[i].region = append(levels[i].surfaces, s), levels[i].region.Union(region)
		}
	}
	return levels
}

// levelsFor returns the sets of levels that a thing may stand on, in the order to try them. The
// last is the ground.
func (p *pass) levelsFor(t *thing) [][]*level {
	var sets [][]*level
	switch host := t.host(); {
	case host != nil && !host.Covers():
		p.allot(host)
		meant := p.levelsOf(host, t.support.Part)
		if t.support.is(scenegraph.In) {
			meant = p.levelsInside(host, t.support.Part)
		}
		if fitting := list.Keep(meant, func(lv *level) bool { return lv.takes(t) }); len(fitting) > 0 {
			sets = append(sets, fitting)
		}
		// What is too big for any surface may still rest across the top.
		suits := func(s *form.Surface) bool { return measure.Suits(t.Item, s) }
		tooBig := len(meant[0].surfaces) > 0 && !slices.ContainsFunc(meant[0].surfaces, suits)
		if tooBig && !t.support.implied && t.support.is(scenegraph.On) {
			sets = append(sets, []*level{topOf(host)})
		}
	case t.support == nil:
		if lv := t.neighboursLevel(); lv != nil {
			sets = append(sets, []*level{lv})
		}
	}
	return append(sets, []*level{p.ground})
}

// neighboursLevel returns the raised surface that a thing shares with what it is beside, if it suits it.
func (t *thing) neighboursLevel() *level {
	const (
		spare = 0.9  // of the thing, that a level must have left to be shared
		tall  = 3    // times the span of a host is too tall to stand on it
		light = 0.35 // metres; what belongs on the floor may be on a surface if it is smaller
	)
	for _, l := range t.links {
		b := l.target
		beside := l.Entry.Is(relation.Lateral) || l.is(scenegraph.LeaningOn, scenegraph.Under, scenegraph.Facing)
		if !beside || b == nil || !b.Placed() || b.level == nil {
			continue
		}
		// Beside what fills its carrier is beside the carrier.
		filled := func(lv *level) bool {
			return lv.host.kind == b.kind || 2*max(lv.region.Half.X, lv.region.Half.Y) < b.Span()+spare*t.unit()
		}
		lv := b.level
		for lv.host != nil && lv.host.level != nil && filled(lv) {
			lv = lv.host.level
		}
		if lv.host != nil && lv.takes(t) && t.height() < tall*lv.host.Span() && (!t.Has(concept.Floor) || t.unit() < light) {
			return lv
		}
	}
	return nil
}

// levelUnder returns the level that a thing which was not placed by the search stands on.
func (p *pass) levelUnder(t *thing) *level {
	if t.Floored() || len(t.On) == 0 {
		return p.ground
	}
	host := p.of[t.On[0]]
	return list.Cheapest(p.levelsOf(host, ""), func(lv *level) float64 { return math.Abs(lv.z - t.Box.Min.Z) })
}
