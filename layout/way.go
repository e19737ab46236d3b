package layout

import (
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/measure"
	"setpiece/scenegraph"
)

// A way is one manner of holding a thing up.
type way struct {
	stance stance
	// rounds are in the order to try them: the likeliest and fewest spots first.
	rounds []round
	// reach brings the thing into contact at a spot, and reports whether it could.
	reach func(spot) (measure.Footing, grip)
}

// A round proposes spots, with their costs.
type round func() []spot

// A grip says how well a thing is held where it was put.
type grip int

const (
	none  grip = iota
	shaky      // it passes as stable, but a rigid shell would rock
	firm
)

// ways returns the manners in which a thing could be held up, the one that was asked for first.
func (p *pass) ways(t *thing) []way {
	switch l := t.support; {
	case t.hopeless():
		return nil
	case t.Fixed:
		return p.holding(t)
	case t.stacked() && t.previous.Placed():
		return append([]way{p.stacking(t, t.previous)}, p.resting(t)...)
	case t.piled() && t.previous.Placed() && (l == nil || !l.is(scenegraph.In)):
		return append([]way{p.piling(t)}, p.resting(t)...)
	}
	return p.resting(t)
}

// hopeless reports whether enough copies before this one have found no room to speak for it.
func (t *thing) hopeless() bool { return t.follows() && t.previous.failures >= 2 }

// resting returns the ways for a thing that nothing holds: in or on its host, on the surface
// that its neighbour stands on, and on the ground.
func (p *pass) resting(t *thing) []way {
	var ways []way
	sets := p.levelsFor(t)
	if l := t.find(scenegraph.LeaningOn); l != nil && l.live(t) && (l.target != nil || p.indoors()) {
		for _, levels := range sets {
			ways = append(ways, p.leaning(t, l, levels[0])...)
		}
	}
	host := t.host()
	if lap, sits := t.Lap(); sits && host != nil && !host.Covers() && !p.without(Surfaces) {
		ways = append(ways, p.sitting(t, lap, p.levelsOf(host, t.support.Part)[0]))
	}
	if host != nil && t.support.is(scenegraph.In) {
		ways = append(ways, p.entering(t, host)...)
	}
	if host != nil && perches(t.support) && !p.without(Surfaces) {
		ways = append(ways, p.perching(t, host))
	}
	for _, levels := range sets {
		overflows := levels[0].host == nil && host != nil
		if overflows && t.mayStack() {
			ways = append(ways, p.stacking(t, t.previous))
		}
		if overflows && t.Has(concept.Perching) && !perches(t.support) && !host.Covers() && !p.without(Surfaces) {
			ways = append(ways, p.perching(t, host))
		}
		ways = append(ways, p.standing(t, t.stance, levels))
		if l := t.find(scenegraph.Under); l != nil && !l.wish && t.mayLie() {
			ways = append(ways, p.standing(t, atRest(t.Form, t.Form.Lying()), levels))
		}
	}
	return ways
}

// mayLie reports whether a person would lay a thing down to make it fit.
func (t *thing) mayLie() bool {
	return t.kind.Posture == "" && !t.Has(concept.Floor) && !t.Has(concept.Animal) && !t.kind.covering()
}
