package layout

import (
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/measure"
	"setpiece/layout/internal/contact"
	"setpiece/scenegraph"
)

// An approach is one manner of holding a thing up.
type approach struct {
	stance stance
	// rounds are in the order to try them: the likeliest and fewest spots first.
	rounds []round
	// reach brings the thing into contact at a spot, and reports whether it could.
	reach func(spot) (measure.Footing, contact.Grip)
	// onGround is set if it stands the thing on the ground.
	onGround bool
}

// A round proposes spots, with their costs.
type round func() []spot

// approaches returns the manners in which a thing could be held up, the one that was asked for first.
func (p *pass) approaches(t *thing) []approach {
	switch l := t.support; {
	case t.hopeless():
		return nil
	case t.Fixed:
		return p.holding(t)
	case t.stacked() && t.previous.Placed():
		return append([]approach{p.stacking(t, t.previous)}, p.resting(t)...)
	case t.piled() && t.previous.Placed() && (l == nil || !l.is(scenegraph.In)):
		return append(p.piling(t), p.resting(t)...)
	}
	return p.resting(t)
}

// hopeless reports whether enough copies before this one have found no room to speak for it.
func (t *thing) hopeless() bool { return t.follows() && t.previous.failures >= 2 }

// resting returns the approaches for a thing that nothing holds: in or on its host, on the surface
// that its neighbour stands on, and on the ground.
func (p *pass) resting(t *thing) []approach {
	var approaches []approach
	sets := p.levelsFor(t)
	if t.berth != nil && t.berth.surplus {
		return nil
	} else if t.berth != nil {
		approaches = p.berthing(t)
	}
	if l := t.find(scenegraph.LeaningOn); l != nil && l.live(t) && (l.target != nil || p.Indoors()) {
		for _, levels := range sets {
			approaches = append(approaches, p.leaning(t, l, levels[0])...)
		}
	}
	host := t.host()
	if lap, sits := t.Lap(); sits && host != nil && !host.Covers() && !p.without(Surfaces) {
		approaches = append(approaches, p.sitting(t, lap, p.levelsOf(host, t.support.Part)[0]))
	}
	if host != nil && t.support.is(scenegraph.In) {
		approaches = append(approaches, p.entering(t, host)...)
	}
	if host != nil && perches(t.support) && !p.without(Surfaces) {
		approaches = append(approaches, p.perching(t, host))
	}
	for _, levels := range sets {
		overflows := levels[0].host == nil && host != nil
		if overflows && t.mayStack() {
			approaches = append(approaches, p.stacking(t, t.previous))
		}
		if overflows && t.Has(concept.Perching) && !perches(t.support) && !host.Covers() && !p.without(Surfaces) {
			approaches = append(approaches, p.perching(t, host))
		}
		approaches = append(approaches, p.standing(t, t.stance, levels))
		if l := t.find(scenegraph.Under); l != nil && !l.implied && t.mayLie() {
			approaches = append(approaches, p.standing(t, atRest(t.Form, t.Form.Lying()), levels))
		}
	}
	return approaches
}

// mayLie reports whether a person would lay a thing down to make it fit.
func (t *thing) mayLie() bool {
	return t.kind.Posture == "" && !t.Has(concept.Floor) && !t.Has(concept.Animal) && !t.kind.Covering()
}
