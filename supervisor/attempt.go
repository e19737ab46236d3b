package supervisor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"setpiece/scenegraph"
)

const (
	// maxAttempts bounds the solving that one round may ask for.
	maxAttempts = 32
	// noise is a difference between scores or degrees that only rounding makes.
	noise = 1e-9
)

// try returns r with one more correction applied and measured, or why it must be refused.
func (l *loop) try(ctx context.Context, r Round, c Correction) (Round, error) {
	if err := l.brief(r).Check(c); err != nil {
		return r, err
	}
	d, changes, err := l.revise(ctx, r.Draft, c)
	if err != nil {
		return r, err
	}
	if d.Scene, err = l.solver.Solve(ctx, d, changes); err != nil {
		return r, err
	}
	faults := l.solver.Faults(d)
	if err := worse(r.Faults, faults); err != nil {
		return r, err
	}
	attempt := Attempt{Correction: c, Moved: map[string]float64{}}
	for _, change := range changes {
		before, after := r.Scene.Object(change.ID), d.Scene.Object(change.ID)
		if before == nil || after == nil {
			return r, fmt.Errorf("it would lose %s", change.ID)
		}
		// What is fixed is never measured as floating, so only a wall or a ceiling may take a thing up.
		if after.Fixed && !before.Fixed && c.Action == Relate && !toRoom(*c.Relation) {
			return r, fmt.Errorf("then nothing would carry %s", change.ID)
		}
		attempt.Moved[change.ID] = before.Position.Distance(after.Position)
	}
	r.Draft, r.Faults, r.Attempts = d, faults, append(slices.Clip(r.Attempts), attempt)
	return r, nil
}

func toRoom(r scenegraph.Relation) bool {
	return r.Type != scenegraph.Above && (r.Target == scenegraph.TargetWall || r.Target == scenegraph.TargetCeiling)
}

// worse returns an error if any copy has gained a physical fault or, unless one has lost such a
// fault, if more is wrong than before.
func worse(before, after []Fault) error {
	was, is := physical(before), physical(after)
	for _, f := range after {
		if f.Physical && f.Degree > was[f.ID]+noise {
			return errors.New("then " + f.Text)
		}
	}
	if len(is) < len(was) || burden(after) <= burden(before)+noise {
		return nil
	}
	added := slices.IndexFunc(after, func(f Fault) bool { return !slices.Contains(before, f) })
	return errors.New("then " + after[max(0, added)].Text)
}

func burden(faults []Fault) (total float64) {
	for _, f := range faults {
		total += f.Degree
	}
	return total
}

// correct applies the corrections of a reviewer's negative verdicts, each on its own merits.
func (l *loop) correct(ctx context.Context, r Round, verdicts []Verdict) Round {
	var done []string
	for _, v := range verdicts {
		if !v.Negative || v.Correction == nil || len(r.Attempts) >= 2*maxAttempts {
			continue
		}
		c := *v.Correction
		c.ID = v.ID
		object := r.Graph.Object(c.ID)
		if object != nil && (c.Action == Resize || c.Action == Reface || c.Action == Substitute) {
			key := string(c.Action) + " " + object.ID
			if slices.Contains(done, key) {
				continue // another copy's correction has covered this one
			}
			done = append(done, key)
		}
		next, err := l.try(ctx, r, c)
		if err != nil {
			next = l.refuse(r, c, err)
		} else if c.Action == Substitute {
			l.avoid[object.ID] = append(l.avoid[object.ID], r.Models[object.ID].ID, next.Models[object.ID].ID)
		}
		r = next
	}
	return r
}

func (l *loop) refuse(r Round, c Correction, why error) Round {
	r.Attempts = append(slices.Clip(r.Attempts), Attempt{Correction: c, Refused: why.Error()})
	l.failures = append(l.failures, fmt.Sprintf("%q was refused: %v", c, why))
	return r
}

// foresee says what a correction of r would lead to.
func (l *loop) foresee(ctx context.Context, r Round, c Correction) string {
	next, err := l.try(ctx, r, c)
	if err != nil {
		return fmt.Sprintf("%q would be refused: %v", c, err)
	}
	o := next.Scene.Object(c.ID)
	return fmt.Sprintf("%q would add no fault: %s would end %.2f m from where it is, resting on %s", c, c.ID,
		next.Attempts[len(next.Attempts)-1].Moved[c.ID], cmp.Or(strings.Join(o.RestingOn, " and "), "nothing, as it is fixed"))
}

// applied returns, in words, the corrections of r that were not refused.
func applied(r Round) (words []string) {
	for _, a := range r.Attempts {
		if a.Refused == "" {
			words = append(words, a.Correction.String())
		}
	}
	return words
}
