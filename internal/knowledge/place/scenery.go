package place

import (
	"errors"
	"slices"

	"setpiece/internal/knowledge"
	"setpiece/internal/knowledge/concept"
)

// Scenery is what many sites have about them, such as a line of trees.
type Scenery struct{ Has []Entry }

// Surroundings returns the entries of the site's scenery.
func (s *Site) Surroundings() (entries []Entry) {
	for _, name := range s.Scenery {
		entries = append(entries, table().scenery[name].Has...)
	}
	return entries
}

// A Variety is how the copies of a thing differ outdoors, unless they are told to be alike.
type Variety struct {
	Colors []string
	Sizes  []float64 // factors
	// Designs is how many to ask for, of what is made anew for each object.
	Designs int
}

// VarietyOf returns the variety of the nearest kind of a thing that has one. Its colours are not passed on, as a taxi has its own.
func VarietyOf(c *concept.Concept) (v Variety) {
	var nearest *concept.Concept
	for name, own := range knowledge.Sorted(table().varieties) {
		if kind := concept.Exact(name); kind != nil && c.IsA(kind) && (nearest == nil || kind.IsA(nearest)) {
			nearest, v = kind, *own
		}
	}
	if nearest != c {
		v.Colors = nil
	}
	return v
}

func (v *Variety) check() error {
	if v.Designs < 0 || slices.ContainsFunc(v.Sizes, func(factor float64) bool { return !(factor >= 0.1 && factor <= 10) }) {
		return errors.New("its designs or sizes are out of range; give a count, and factors from 0.1 to 10")
	}
	return nil
}
