package action

import (
	"slices"

	"setpiece/internal/knowledge"
	"setpiece/internal/knowledge/concept"
)

// A Grip is a way to hold or wear a thing.
type Grip struct {
	// A grip is For some things, for what is Worn on some parts, or for any that is longer than Over, and is Slender or not.
	For     Things
	Worn    []string
	Over    float64
	Slender bool
	// At is where the point lies that is a share, Anchor, along the thing. From is as for a hand, or "feet".
	At     Vector
	From   string
	Anchor float64
	// Long points from its light end to its heavy one, and Face out of its flat side. Without Long it stays upright, and runs from the bottom up.
	Long, Face Vector
	// Clear is the way that it gives if it meets the body.
	Clear Vector
	// Prefers is a word that picks the model of what is held so.
	Prefers string
	// Tip leans an upright thing forward.
	Tip float64
	// Works is where the working end goes, which is the Anchor, or the spout of what is tipped. With Hover it stays between
	// two heights over the work. Edged makes the thin end the far one, whichever is the heavier.
	Works Reach
	Hover [2]float64
	Edged bool
	Hands Pair[Hand]
}

// A Reach is the side from which a tool meets its work.
type Reach string

// The sides.
const (
	OnTop  Reach = "top"
	OnFace Reach = "face"
)

// OnLap is the grip for what would be on the table that a sitter lacks.
const OnLap = "on the lap"

// GripNamed returns the grip with a name, or nil.
func GripNamed(name string) *Grip { return known().Grips[name] }

// GripFor returns the usual grip for a kind of thing, given its longest and its middle side.
func GripFor(c *concept.Concept, longest, middle float64) (best *Grip) {
	const slender = 3.5 // times as long as it is broad
	for _, g := range knowledge.Sorted(known().Grips) {
		switch {
		case g.For.Has(c):
			return g
		case g.Over > 0 && longest > g.Over && g.Slender == (longest > slender*middle) && (best == nil || g.Over > best.Over && best.Worn == nil):
			best = g
		case slices.Contains(g.Worn, c.Worn):
			best = g
		}
	}
	if best == nil {
		return known().Grips["in the hand"]
	}
	return best
}

// Carried reports whether a kind of thing has a grip of its own, as a bag has.
func Carried(c *concept.Concept) bool { return GripFor(c, 0, 0).For.Has(c) }
