package layout

import (
	"context"
	"slices"

	"setpiece/geom"
	"setpiece/internal/base/list"
	"setpiece/internal/spatial/measure"
	"setpiece/scenegraph"
)

// mostMends bounds how often one pass backs up.
const mostMends = 24

// mend backs up where a relation is unmet: it takes one or both of its things away, with all that
// they hold up, and places them again now that everything else is known. It keeps the result only
// if fewer relations are unmet in the end.
func (p *pass) mend(ctx context.Context, order []*thing, budget int) {
	unmet := p.failing()
	if !slices.ContainsFunc(unmet, (*link).mendable) || p.stranded > 0 {
		return
	}
	best, fewest := p.snapshot(), len(unmet)
	for attempt := 0; attempt < mostMends && fewest > 0 && p.mover.Tries < budget && ctx.Err() == nil; attempt++ {
		before, group := p.snapshot(), p.suspects(unmet[p.rng.IntN(len(unmet))], attempt)
		if !p.replace(group, order) {
			continue
		}
		if now := p.failing(); p.stranded > 0 || len(now) > len(unmet) {
			p.revert(before)
		} else if unmet = now; len(unmet) < fewest {
			best, fewest = p.snapshot(), len(unmet)
		}
	}
	if fewest > 0 {
		p.revert(best)
	}
}

// mendable reports whether backing up might help an unmet link. What is alone on its support and
// still does not fit will not fit on a second try.
func (l *link) mendable() bool {
	a, b := l.subject, l.target
	if l != a.support || b == nil || a.Fixed {
		return true
	}
	alone := len(a.links) == 1 && len(b.backlinks) <= len(l.Peers) && !b.Covers()
	return !alone && !l.is(scenegraph.In) && a.berth == nil
}

// suspects returns the things to place again for one unmet link, in order. Early attempts disturb little.
func (p *pass) suspects(l *link, attempt int) []*thing {
	group := list.Keep([]*thing{l.subject, l.target, l.second}, func(t *thing) bool { return t != nil })
	for i, t := range group {
		if p.rng.IntN(2) == 0 && attempt > 1 && !l.subject.bears(l.target) && l != l.subject.support { // what carries it may be in the wrong place
			group[i] = t.footing()
		}
	}
	if attempt > 3 {
		others := slices.Concat(l.subject.links, l.subject.backlinks)
		for range 1 + attempt/10 {
			other := others[p.rng.IntN(len(others))]
			group = append(group, other.subject, other.target)
		}
		group = append(group, p.things[p.rng.IntN(len(p.things))])
	}
	group = list.Keep(group, func(t *thing) bool { return t != nil && t.Placed() })
	p.rng.Shuffle(len(group), func(i, k int) { group[i], group[k] = group[k], group[i] })
	return group[:min(len(group), 1+p.rng.IntN(1+attempt/2))]
}

// replace places a group again, and then what it held up. It reports false, and does nothing, if
// any of that must stay.
func (p *pass) replace(group, order []*thing) bool {
	taken := map[*thing]bool{}
	var take func(t *thing)
	take = func(t *thing) {
		if taken[t] || !t.Placed() {
			return
		}
		taken[t] = true
		for _, l := range t.backlinks {
			if l.implied && !l.is(scenegraph.Facing) && !l.subject.kept && !l.subject.pinned() { // a chair goes with its desk
				take(l.subject)
			}
		}
		for _, other := range p.things {
			if other.Placed() && other.reliesOn(t) {
				take(other)
			}
		}
	}
	for _, t := range group {
		take(t)
	}
	if slices.ContainsFunc(p.things, func(t *thing) bool { return taken[t] && (t.kept || t.pinned()) }) {
		return false
	}
	for _, t := range list.Keep(p.things, func(t *thing) bool { return taken[t] }) {
		p.remove(t)
		t.levels, t.allotted, t.level, t.berth, t.failures = nil, false, nil, nil, 0
		if t.home != nil && (slices.Contains(group, t) || t.home.level != nil && taken[t.home.level.host]) {
			t.home = nil
		}
	}
	var put func(t *thing)
	put = func(t *thing) {
		if taken[t] {
			taken[t] = false
			put(t.base())
			for _, l := range list.Keep(t.links, func(l *link) bool { return l.is(scenegraph.LeaningOn) }) {
				put(l.target)
			}
			p.place(t)
		}
	}
	for _, t := range slices.Concat(group, order) {
		put(t)
	}
	return true
}

// reliesOn reports whether a placed thing might not stay where it is without b.
func (t *thing) reliesOn(b *thing) bool {
	if t.base() == b || slices.Contains(t.On, b.Item) {
		return true
	}
	return !t.Upright() && !t.Fixed && measure.Touches(t.Item, b.Item) // anything that it touches may prop it
}

// remove takes a thing out of the world, and closes the hole that it filled.
func (p *pass) remove(t *thing) {
	p.world.Remove(t.Item)
	if wall := p.world.Site.Close(t.ID); wall != "" {
		p.world.Rebuild(wall)
	}
}

// A standing is a copy of a placed thing, from which it can be put back.
type standing struct {
	at    *thing
	was   thing
	pose  geom.Pose
	on    []*measure.Item
	fixed bool
}

func (p *pass) snapshot() []standing {
	var all []standing
	for _, t := range list.Keep(p.things, (*thing).Placed) {
		all = append(all, standing{t, *t, t.Body.Pose, slices.Clone(t.On), t.Fixed})
	}
	return all
}

func (p *pass) revert(all []standing) {
	for _, s := range all {
		p.remove(s.at)
	}
	for _, s := range all {
		t := s.at
		*t, t.Fixed = s.was, s.fixed
		t.Pose(s.pose)
		if p.opens(t) && t.Fixed {
			p.cutOpening(t)
		}
		p.world.Add(t.Item, s.on)
	}
	p.stranded = 0
}
