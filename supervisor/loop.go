package supervisor

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"setpiece/diagnostic"
)

// A loop is one call of Run.
type loop struct {
	Result
	settings Settings
	solver   Solver
	reviewer Reviewer // nil if there is none, or once it has failed
	progress func(Round)

	failed   bool                // the reviewer has
	spent    bool                // the best round's verdicts have been acted on
	failures []string            // for the reviewer
	hopeless map[string]bool     // copies for which the solver found no better place
	avoid    map[string][]string // models already tried, by object
}

// Run reviews a draft, and corrects it until it passes or nothing more can be done. A reviewer
// that fails is a warning, not an error: geometry then goes on alone.
func Run(ctx context.Context, d Draft, solver Solver, opts Options) (*Result, error) {
	l := &loop{
		settings: DefaultSettings(), solver: solver, reviewer: opts.Reviewer, progress: opts.Progress,
		hopeless: map[string]bool{}, avoid: map[string][]string{},
	}
	if opts.Settings != nil {
		l.settings = *opts.Settings
	}
	if err := l.settings.Validate(); err != nil {
		return nil, err
	}
	first := Round{Draft: d, Faults: solver.Faults(d)}
	first.Verdicts, _ = l.review(ctx, first)
	l.record(first)
	for l.Stop == "" && ctx.Err() == nil {
		l.Stop = l.step(ctx)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return l.result(), nil
}

// step plays one round, or returns the reason not to.
func (l *loop) step(ctx context.Context) Stop {
	best := l.Rounds[l.Best]
	sound := len(violations(best.Faults, best.Verdicts)) == 0
	if sound && best.Score >= l.settings.Threshold {
		return Passed
	}
	if len(l.Rounds) > l.settings.Rounds {
		return RoundLimit
	}
	r := Round{Draft: best.Draft, Faults: best.Faults, Verdicts: best.Verdicts}
	if sound { // only the last round's moves hold the score down, and this one makes none
		l.record(r)
		return ""
	}

	// Geometry's repairs get a round to themselves, so that a bad proposal cannot take them down.
	r = l.repair(ctx, r)
	proposed := len(applied(r)) == 0 && l.reviewer != nil && slices.ContainsFunc(best.Verdicts, negative)
	if proposed {
		verdicts, ok := best.Verdicts, true
		if l.spent {
			verdicts, ok = l.review(ctx, best)
		}
		l.spent = true
		if ok && !slices.ContainsFunc(verdicts, negative) { // told what failed, it has changed its mind
			r.Verdicts = verdicts
			l.record(r)
			return ""
		}
		r = l.correct(ctx, r, verdicts)
	}
	if len(r.Attempts) == 0 {
		return NothingToTry
	}
	if len(applied(r)) == 0 {
		r.RolledBack = true
	} else if verdicts, ok := l.review(ctx, r); ok {
		r.Verdicts = verdicts
	} else if proposed {
		r.RolledBack = true // nobody has seen what the proposals made
	}
	// No opinion outweighs the repair of a physical fault.
	if len(physical(r.Faults)) >= len(physical(best.Faults)) && !l.gains(r, best) {
		r.RolledBack = true
	}
	l.record(r)
	return ""
}

// gains reports whether r scores higher than best or, scoring no lower, has fewer faults.
func (l *loop) gains(r, best Round) bool {
	gain := l.settings.score(r) - l.settings.standing(best)
	return gain > noise || gain > -noise && len(r.Faults) < len(best.Faults)
}

func negative(v Verdict) bool { return v.Negative }

func (l *loop) brief(r Round) Brief {
	return Brief{
		Draft: r.Draft, Faults: r.Faults, Failures: slices.Clip(l.failures), MaxMove: l.settings.MaxMove,
		Try: func(ctx context.Context, c Correction) string { return l.foresee(ctx, r, c) },
	}
}

// review returns the reviewer's verdicts on the copies of r, and false if there is no reviewer or it fails.
func (l *loop) review(ctx context.Context, r Round) ([]Verdict, bool) {
	if l.reviewer == nil {
		return nil, false
	}
	verdicts, err := l.reviewer.Review(ctx, l.brief(r))
	if err != nil {
		l.reviewer, l.failed = nil, true
		l.Warnings = append(l.Warnings, diagnostic.Failure(err, "the review failed in round %d, so this is the best scene so far", len(l.Rounds)).
			Try("run it again, or review by geometry alone with --no-vision"))
		return nil, false
	}
	return slices.DeleteFunc(slices.Clone(verdicts), func(v Verdict) bool { return r.Scene.Object(v.ID) == nil }), true
}

// record scores a round and, unless it is rolled back, makes it the best.
func (l *loop) record(r Round) {
	r.Number, r.Score = len(l.Rounds), l.settings.score(r)
	if !r.RolledBack {
		l.Best, l.spent = r.Number, false
	} else if words := applied(r); len(words) > 0 {
		failure := fmt.Sprintf("%q was undone, as it scored %.3f against %.3f", strings.Join(words, "; "), r.Score, l.settings.standing(l.Rounds[l.Best]))
		for _, v := range r.Verdicts {
			if v.Negative {
				failure += fmt.Sprintf("; the verdict on %s was %q", v.ID, v.Reason)
			}
		}
		l.failures = append(l.failures, failure)
		for _, a := range r.Attempts {
			l.hopeless[a.Correction.ID] = l.hopeless[a.Correction.ID] || a.Correction.Action == Place || a.Correction.Action == Settle
		}
	}
	l.Rounds = append(l.Rounds, r)
	if l.progress != nil {
		l.progress(r)
	}
}

func (l *loop) result() *Result {
	best := l.Rounds[l.Best]
	l.Draft = best.Draft
	l.Scene = l.Scene.Clone()
	l.Scene.Score = best.Score
	if l.failed {
		l.Stop = ReviewerFailed
	}
	for _, v := range best.Verdicts {
		if v.Negative {
			l.Warnings = append(l.Warnings, diagnostic.New(diagnostic.StillFaulted, "the review still faults %s: %q", v.ID, v.Reason).
				About(l.Scene.Object(v.ID).Object).Try("change it with `setpiece edit`, or try another --seed"))
		}
	}
	return &l.Result
}
