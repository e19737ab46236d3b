package layout

import (
	"fmt"
	"slices"

	"setpiece/internal/knowledge/concept"
	"setpiece/scenegraph"
)

// leeway returns the least factor by which the kind may be resized to make a request possible. It
// may grow by the inverse. Nobody asked for the very chair that a library offered, but it is real.
func (k *kind) leeway() float64 {
	switch {
	case k.stated():
		return 1
	case k.model.SizeGuessed:
		return 0.45
	}
	return 0.7
}

// resize makes the kinds that found no room a step smaller, or what should have held them a step
// larger. It reports whether any had leeway left.
func (p *pass) resize(factors []float64) bool {
	const step = 0.84
	changed := map[*kind]bool{}
	adjust := func(k *kind, by float64) bool {
		next := clamp(factors[k.index]*by, k.leeway(), 1/k.leeway())
		if !changed[k] && next != factors[k.index] {
			factors[k.index], changed[k] = next, true
		}
		return changed[k]
	}
	for _, l := range p.unmet {
		if l.target == nil || l.target.kind == l.subject.kind || !slices.Contains(fitting, l.Type) {
			continue
		}
		// The size that is less sure gives way first.
		a, b := l.subject.kind, l.target.kind
		growable := !l.target.kept && (b.model.SizeGuessed || !b.concept.Has(concept.Floor))
		if growable && b.leeway() < a.leeway() && adjust(b, 1/step) || !l.subject.kept && adjust(a, step) {
			continue
		}
		if growable {
			adjust(b, 1/step)
		}
	}
	if p.stranded > 0 && p.past == nil {
		for _, t := range keep(p.things, func(t *thing) bool { return t.kind.span() > 0.5 && !t.Has(concept.Opening) }) {
			adjust(t.kind, 0.92)
		}
	}
	return len(changed) > 0
}

// fitting lists the relations that fail when the subject is too big.
var fitting = []scenegraph.RelationType{scenegraph.On, scenegraph.In, scenegraph.Under}

// resized tells of each size that was changed to make the request possible.
func (p *pass) resized() []string {
	var warnings []string
	for _, k := range p.kinds {
		if factor := p.factors[k.index]; factor != 1 {
			warnings = append(warnings, fmt.Sprintf("%s was resized to %.0f%% so that everything fits; give it a size to keep that", k.ID, 100*factor))
		}
	}
	return warnings
}
