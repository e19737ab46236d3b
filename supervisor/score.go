package supervisor

import (
	"maps"
	"slices"

	"setpiece/internal/base/fault"
)

// maxRounds bounds what a mistyped limit can spend on a paid model.
const maxRounds = 100

// Settings weigh the score and end the loop. Start from [DefaultSettings].
//
// The score is S = 1 − (1/N) Σ (Alpha·V + Beta·min(1, move/MaxMove)) over the N copies, where V is
// 1 for a negative verdict and otherwise the degree of the copy's worst fault.
type Settings struct {
	Alpha, Beta float64
	MaxMove     float64 // metres; also the longest move that a reviewer may propose
	Threshold   float64 // the score to reach, with no V above zero
	Rounds      int     // the most rounds of corrections; with zero the scene is only reviewed
}

// DefaultSettings returns settings under which any repair raises the score, however far it moves.
func DefaultSettings() Settings {
	return Settings{Alpha: 0.8, Beta: 0.2, MaxMove: 0.5, Threshold: 0.95, Rounds: 5}
}

// Validate returns an error for settings that [Run] would refuse.
func (s Settings) Validate() error {
	switch {
	case !(s.Alpha > 0 && s.Alpha <= 1):
		return fault.Inputf("alpha: %v is out of range; give a weight above 0 and at most 1", s.Alpha)
	case !(s.Beta >= 0 && s.Beta <= 1):
		return fault.Inputf("beta: %v is out of range; give a weight from 0 to 1", s.Beta)
	case !(s.MaxMove > 0 && s.MaxMove <= 1000):
		return fault.Inputf("max-move: %v is out of range; give a distance above 0 and at most 1000 metres", s.MaxMove)
	case !(s.Threshold >= 0 && s.Threshold <= 1):
		return fault.Inputf("threshold: %v is out of range; give a score from 0 to 1", s.Threshold)
	case s.Rounds < 0 || s.Rounds > maxRounds:
		return fault.Inputf("rounds: %d is out of range; give a number from 0 to %d", s.Rounds, maxRounds)
	}
	return nil
}

// violations returns V for each copy whose V is above zero.
func violations(faults []Fault, verdicts []Verdict) map[string]float64 {
	v := map[string]float64{}
	for _, f := range faults {
		v[f.ID] = max(v[f.ID], f.Degree)
	}
	for _, verdict := range verdicts {
		if verdict.Negative {
			v[verdict.ID] = 1
		}
	}
	return v
}

func (s Settings) score(r Round) float64 {
	moved := map[string]float64{}
	for _, a := range r.Attempts {
		for id, distance := range a.Moved {
			moved[id] = min(1, moved[id]+distance/s.MaxMove)
		}
	}
	return 1 - (s.Alpha*sum(violations(r.Faults, r.Verdicts))+s.Beta*sum(moved))/float64(max(1, len(r.Scene.Objects)))
}

// standing is the score of a round's scene if it is left alone, which a later round must beat.
func (s Settings) standing(r Round) float64 {
	r.Attempts = nil
	return s.score(r)
}

// sum adds in a fixed order, so that a score repeats to the last bit.
func sum(values map[string]float64) (total float64) {
	for _, v := range slices.Sorted(maps.Values(values)) {
		total += v
	}
	return total
}

// physical returns the copies that have a physical fault.
func physical(faults []Fault) map[string]float64 {
	return violations(slices.DeleteFunc(slices.Clone(faults), func(f Fault) bool { return !f.Physical }), nil)
}
