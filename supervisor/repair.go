package supervisor

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"setpiece/scenegraph"
)

// A remedy is the best way found to mend one copy, and how much of the scene's burden it lifts.
type remedy struct {
	Correction
	gain float64
}

// repair mends what geometry finds wrong. One misplaced table gives faults to all that stands on
// and around it, so each faulty copy is tried alone first, and those that mend the most go first.
func (l *loop) repair(ctx context.Context, r Round) Round {
	var remedies []remedy
	failures := map[string]int{} // by object
	for id, hopeless := range l.hopeless {
		if o := r.Scene.Object(id); hopeless && o != nil {
			failures[o.Object]++
		}
	}
	for _, id := range l.suspects(r) {
		const enough = 3 // copies that found no place speak for the rest
		object := r.Scene.Object(id).Object
		if failures[object] >= enough {
			continue
		}
		if m, err := l.remedy(ctx, r, id); err != nil {
			l.hopeless[id] = true
			failures[object]++
			r = l.refuse(r, m.Correction, err)
		} else {
			remedies = append(remedies, m)
		}
	}
	slices.SortStableFunc(remedies, func(a, b remedy) int { return cmp.Compare(b.gain, a.gain) })
	for _, m := range remedies {
		if !slices.ContainsFunc(r.Faults, func(f Fault) bool { return f.ID == m.ID }) {
			continue
		}
		if next, err := l.mend(ctx, r, m.Correction); err == nil {
			r = next
			clear(l.hopeless) // there may be room now
		}
	}
	return r
}

// suspects returns the faulty copies that are worth a try, those with physical faults first. Where more copies of one
// object miss a relation than could be tried, it is room that they lack.
func (l *loop) suspects(r Round) (ids []string) {
	missing := map[string]int{} // by object
	objectOf := func(f Fault) string {
		id, _ := scenegraph.SplitCopy(f.ID)
		return id
	}
	for _, f := range r.Faults {
		if !f.Physical {
			missing[objectOf(f)]++
		}
	}
	for _, physical := range []bool{true, false} {
		for _, f := range r.Faults {
			if f.Physical == physical && (physical || missing[objectOf(f)] <= maxAttempts) && len(ids) < maxAttempts && !slices.Contains(ids, f.ID) && !l.hopeless[f.ID] && r.Scene.Object(f.ID) != nil {
				ids = append(ids, f.ID)
			}
		}
	}
	return ids
}

// remedy settles a copy where it is, unless placing it afresh mends more.
func (l *loop) remedy(ctx context.Context, r Round, id string) (best remedy, err error) {
	best.Correction = Correction{ID: id, Action: Place}
	for _, action := range []Action{Settle, Place} {
		if action == Settle && physical(r.Faults)[id] == 0 {
			continue
		}
		c := Correction{ID: id, Action: action}
		var next Round
		if next, err = l.mend(ctx, r, c); err != nil {
			continue
		}
		if gain := burden(r.Faults) - burden(next.Faults); best.Action != Settle || gain > best.gain+noise {
			best = remedy{c, gain}
		}
	}
	if best.Action == Settle {
		return best, nil
	}
	return best, err
}

// mend is try for a correction that must leave fewer faults.
func (l *loop) mend(ctx context.Context, r Round, c Correction) (Round, error) {
	next, err := l.try(ctx, r, c)
	if err == nil && len(next.Faults) >= len(r.Faults) && len(physical(next.Faults)) >= len(physical(r.Faults)) {
		return r, errors.New("the solver found no better place")
	}
	return next, err
}
