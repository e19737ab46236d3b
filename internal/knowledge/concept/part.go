package concept

import (
	"slices"
	"strings"

	"setpiece/internal/base/suggest"
	"setpiece/internal/knowledge"
)

// A Part is where on a thing a phrase such as "top shelf" or "foot" points.
type Part struct {
	Level Level
	// X and Y run from −1, the thing's left or front as seen from before it, to 1. Z is a share of its height.
	X, Y, Z float64
	Sides   Sides
	Shelf   bool // only surfaces with something over them are meant
	Top     bool // what is attached there is lowered onto it
	Moves   Motion
}

// A Motion is how a part opens, if it does.
type Motion string

// The motions.
const (
	Swings Motion = "swings"
	Slides Motion = "slides"
)

// A Level says which surface of a thing is meant.
type Level string

// The levels.
const (
	Lowest  Level = "lowest"
	Second  Level = "second"
	Third   Level = "third"
	Halfway Level = "middle"
	Highest Level = "highest" // of those that are made to bear things
	Peak    Level = "peak"    // of all
	Arm     Level = "arm"
	Perch   Level = "perch" // anywhere that holds
)

// Sides say which sides of a thing others stand at.
type Sides string

// The sides.
const (
	BothSides  Sides = "both"
	LongSides  Sides = "long"
	ShortSides Sides = "short"
	AllSides   Sides = "all"
)

// A partEntry is what one word adds to a [Part].
type partEntry struct {
	Also       []string
	Named      []string // what the makers of meshes call it
	Level      *Level
	X, Y, Z    *float64
	Sides      *Sides
	Shelf, Top *bool
	Moves      *Motion
}

func (e *partEntry) addTo(parts map[string]*partEntry, name string, place knowledge.Place) error {
	levels, sides := []Level{Lowest, Second, Third, Halfway, Highest, Peak, Arm, Perch}, []Sides{BothSides, LongSides, ShortSides, AllSides}
	if e.Level != nil && !slices.Contains(levels, *e.Level) {
		return place.Errorf("no level %q; %s", *e.Level, suggest.Remedy(string(*e.Level), levels))
	}
	if e.Sides != nil && !slices.Contains(sides, *e.Sides) {
		return place.Errorf("no sides %q; %s", *e.Sides, suggest.Remedy(string(*e.Sides), sides))
	}
	if e.Moves != nil && *e.Moves != Swings && *e.Moves != Slides {
		return place.Errorf("nothing moves as %q; give swings or slides", *e.Moves)
	}
	for _, name := range append([]string{name}, e.Also...) {
		parts[name] = e
	}
	return nil
}

func (t *concepts) addParts(f knowledge.File[sections]) error {
	for name, e := range knowledge.Sorted(f.Data.Parts) {
		if err := e.addTo(t.parts, name, f.At("parts", name)); err != nil {
			return err
		}
		if e.Level != nil && *e.Level == Perch {
			t.perches = append(t.perches, e.Named...)
		}
	}
	return nil
}

// Part reads a phrase as a place on this kind of thing. Each known word adds what it says, and
// earlier words win, so the "top" of "top shelf" decides the level.
func (c *Concept) Part(phrase string) (p Part) {
	if phrase == "" {
		return p
	}
	common := table().parts
	for _, word := range slices.Backward(strings.Fields(strings.ToLower(strings.ReplaceAll(phrase, "-", " ")))) {
		for _, e := range [...]*partEntry{c.parts[word], common[word], common[strings.TrimSuffix(word, "s")]} {
			if e != nil {
				set(&p.Level, e.Level)
				set(&p.X, e.X)
				set(&p.Y, e.Y)
				set(&p.Z, e.Z)
				set(&p.Sides, e.Sides)
				set(&p.Shelf, e.Shelf)
				set(&p.Top, e.Top)
				set(&p.Moves, e.Moves)
				break
			}
		}
	}
	return p
}

// PartOfAnything is [Concept.Part] for a thing of which nothing is known.
func PartOfAnything(phrase string) Part { return table().unknown.Part(phrase) }

// Perches returns what the makers of meshes call the parts that can be perched on.
func Perches() []string { return table().perches }
