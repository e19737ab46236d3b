// Package concept is the one table of everyday things: what each is called, what it is a kind of,
// how large and heavy it is, and how people use it. Code asks a concept for a [Trait] and never for
// its name. docs/knowledge.md gives the format of the data.
package concept

import (
	"slices"

	"github.com/golang/geo/r3"
)

// A Concept is one kind of thing. It has all that its parent has, unless it says otherwise, but for
// its names, what it is like, and what it means in other places. It must not be changed.
type Concept struct {
	Name     string
	Synonyms []string
	// Size is the typical width, depth and height, in metres. It is zero for a word too vague to
	// have one, such as "stand".
	Size r3.Vector
	// Spread is the factor by which real ones are commonly larger or smaller than Size.
	Spread float64
	// Density is the typical mass over the volume of its box, in kg/m³.
	Density float64
	// Base is the share of its mass that is in its foot.
	Base float64
	// Solid is set for what is filled with its material, and Opens for what has a door, a drawer or a lid.
	Solid, Opens bool
	// Broader is what it is a kind of, unless that is only a category, and Like what it only resembles.
	Broader, Like string
	// Plain is set when a model of Broader passes for it, at the right size.
	Plain bool
	// Near is set when a model of Like, or without that of Broader, differs from it, but little
	// enough that people accept it: a plain dog for a labrador.
	Near bool
	// Replica is set for a small copy of Broader, which is no kind of it: a toy car is not a car.
	Replica bool
	Habits

	category, material string
	traits             Trait
	parts              map[string]*partEntry
	places             map[string]string
}

// Habits say where people put a thing when nothing else does.
type Habits struct {
	// Roles are the names by which the habits of other things know it, the most telling first.
	Roles []string
	// These list roles or traits. In a room, the first that something there has is taken.
	On, Under, Over, Faces, Beside, Before, Flanks []string
	// Use is where a person needs room to use it.
	Use Access
	// Height is that of its middle when it is on a wall, in metres, or zero.
	Height float64
	// Spot is the part that it takes of a desk, a bed or anything else with a back, and Worn the
	// part that it is attached to.
	Spot, Worn string
	// HoldsWith is its own part that other things are attached to, and HangsOn the one that they are hung on.
	HoldsWith, HangsOn string
}

// An Access says from which sides a thing is used.
type Access string

// The kinds of access.
const (
	FromFront Access = "front"
	FromSides Access = "sides" // one long side is enough
	FromAny   Access = "any"
)

// Has reports whether the concept has any of some traits, which are joined with |.
func (c *Concept) Has(traits Trait) bool { return c.traits&traits != 0 }

// HasAll reports whether it has every one of them.
func (c *Concept) HasAll(traits Trait) bool { return c.traits&traits == traits }

// Serves reports whether the concept has any of the roles or traits that a habit lists.
func (c *Concept) Serves(roles ...string) bool {
	return slices.ContainsFunc(roles, func(role string) bool { return slices.Contains(c.Roles, role) || c.Has(traitsByName[role]) })
}

// At returns the kind of c that a bare c means in a place such as "floor" or "ceiling": c itself
// for most concepts.
func (c *Concept) At(place string) *Concept {
	if name, ok := c.places[place]; ok {
		return table().byName[name]
	}
	return c
}

// Misplaced reports whether kind is what c means in some other place, and not in this one: a
// chandelier is no lamp for a desk.
func (c *Concept) Misplaced(kind *Concept, place string) bool {
	if c.At(place) == c || kind.IsA(c.At(place)) {
		return false
	}
	for other := range c.places {
		if kind.IsA(c.At(other)) && !c.At(place).IsA(kind) {
			return true
		}
	}
	return false
}

// Parent returns the concept that c is a kind of, or nil.
func (c *Concept) Parent() *Concept { return table().byName[c.Broader] }

// Accepts reports whether a model of other passes for c: each step from one to the other is to a
// plain or a near kind.
func (c *Concept) Accepts(other *Concept) bool {
	const mostSteps = 3 // likenesses may run in a circle
	for step := 0; c != nil && step < mostSteps; step++ {
		switch {
		case c.Near && c.Like != "":
			c = table().byName[c.Like]
		case c.Near || c.Plain:
			c = c.Parent()
		default:
			return false
		}
		if c == other {
			return true
		}
	}
	return false
}

// Akin reports whether two concepts are of one category.
func (c *Concept) Akin(other *Concept) bool { return c.category == other.category }

// Extent returns the typical longest side, in metres.
func (c *Concept) Extent() float64 { return max(c.Size.X, c.Size.Y, c.Size.Z) }

// IsA reports whether c is other, or a kind of it.
func (c *Concept) IsA(other *Concept) bool {
	for ; c != nil; c = c.Parent() {
		if c == other {
			return true
		}
	}
	return false
}

// For returns what is known of the thing that a phrase is about, however little. It is never nil.
func For(phrase string) *Concept {
	t := table()
	if c := t.byName[phrase]; c != nil {
		return c
	}
	for _, words := range Readings(phrase) {
		if c := Named(words); c != nil {
			return c
		} else if c := t.byKey[Key(words)]; c != nil {
			return c
		}
	}
	return t.unknown
}

// Called returns the concept, however vague, that lower-case words are a name of, or nil.
func Called(words ...string) *Concept { return table().byKey[Key(words)] }

// Clutter returns the habits of what is small and has no place of its own.
func Clutter() Habits { return table().clutter }

// The functions below give only concepts that have a size, so that a model can be found for them, or nil.

// Exact returns the concept that phrase is a name of, in the singular or the plural.
func Exact(phrase string) *Concept { return ByKey(Key(Words(phrase))) }

// Of returns the concept that a phrase is about: "old floor lamps" is about floor lamps, and "bowl
// of apples" about a bowl.
func Of(phrase string) *Concept {
	for _, words := range Readings(phrase) {
		if c := Named(words); c != nil {
			return c
		}
	}
	return nil
}

// Named returns the concept that all of words together name. Beyond those listed, it knows their
// toys and figurines.
func Named(words []string) *Concept {
	if c := ByKey(Key(words)); c != nil {
		return c
	}
	return miniature(words)
}

// ByKey returns the concept that has a name with the given [Key].
func ByKey(key string) *Concept {
	if c := table().byKey[key]; c != nil && c.Extent() > 0 {
		return c
	}
	return nil
}

// All returns every concept, vague ones too, in the order of their files and names.
func All() []*Concept { return slices.Clone(table().all) }

// Version changes whenever the data does, for the keys of caches.
func Version() uint32 { return table().version }
