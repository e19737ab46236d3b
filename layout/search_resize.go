package layout

import (
	"context"
	"slices"

	"setpiece/diagnostic"
	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/layout/internal/brief"
	"setpiece/scenegraph"
)

// resize makes the kinds that found no room a step smaller, or what should have held them a step
// larger. It reports whether any had leeway left.
func (p *pass) resize(factors []float64) bool {
	const (
		step, allStep = 0.84, 0.92 // for one kind, and for all of a room that is full
		bulky         = 0.5        // metres
	)
	changed := map[*brief.Kind]bool{}
	adjust := func(k *brief.Kind, by float64) bool {
		next := clamp(factors[k.Index]*by, k.Leeway(), 1/k.Leeway())
		if !changed[k] && next != factors[k.Index] {
			factors[k.Index], changed[k] = next, true
		}
		return changed[k]
	}
	for _, l := range p.unmet {
		if l.target == nil || l.target.kind == l.subject.kind || !slices.Contains(fitting, l.Type) {
			continue
		}
		if p.past != nil && l.subject.kind.Copies() >= leastCrowd { // A revision does not move a crowd for the sake of one.
			continue
		}
		// The size that is less sure gives way first.
		a, b := l.subject.kind, l.target.kind
		growable := !l.target.kept && (b.Model.SizeGuessed || !b.Has(concept.Floor))
		if growable && b.Leeway() < a.Leeway() && adjust(b, 1/step) || !l.subject.kept && adjust(a, step) {
			continue
		}
		if growable {
			adjust(b, 1/step)
		}
	}
	if p.stranded > 0 && p.past == nil {
		for _, t := range list.Keep(p.things, func(t *thing) bool { return t.kind.Span() > bulky && !t.Has(concept.Opening) }) {
			adjust(t.kind, allStep)
		}
	}
	return len(changed) > 0
}

// givingBack returns the pass without those of its changes of size that it does as well without.
func (p *pass) givingBack(ctx context.Context, tries int) (*pass, error) {
	const mostKinds = 3 // more were changed together, for a room that is full
	changed := list.Keep(p.Kinds, func(k *brief.Kind) bool { return p.factors[k.Index] != 1 })
	for i := 0; i < len(changed) && len(changed) <= mostKinds; i++ {
		factors := slices.Clone(p.factors)
		factors[changed[i].Index] = 1
		again := p.newPass(p.number, factors, p.growth)
		again.yielding = p.yielding
		if err := again.run(ctx, tries); err != nil {
			return nil, err
		}
		if again.flaws() <= p.flaws() {
			p = again
		}
	}
	return p, nil
}

// fitting lists the relations that fail when the subject is too big.
var fitting = []scenegraph.RelationType{scenegraph.On, scenegraph.In, scenegraph.Under}

// resized tells of each size that was changed to make the request possible.
func (p *pass) resized() diagnostic.List {
	var warnings diagnostic.List
	for _, k := range p.Kinds {
		if factor := p.factors[k.Index]; factor != 1 {
			warnings = append(warnings, diagnostic.New(diagnostic.Resized, "%s was resized to %.0f%% of its usual size, for a better fit", k.ID, 100*factor).
				About(k.ID).Try("give it a size, and it keeps that"))
		}
	}
	return warnings
}
