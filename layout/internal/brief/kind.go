package brief

import (
	"github.com/golang/geo/r3"

	"setpiece/assets"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/form"
	"setpiece/scenegraph"
)

// A Kind is one object of the graph: what its copies have in common.
type Kind struct {
	*scenegraph.Object
	Index, Triangles int
	Model            *assets.Model
	Concept          *concept.Concept
	// Native is the size of the model's mesh as it was made, and Scale what the graph and the scene make of it.
	Native, Scale r3.Vector
}

// Has reports whether the kind has any of some traits.
func (k *Kind) Has(traits concept.Trait) bool { return k.Concept.Has(traits) }

// Size returns the width, depth and height of each copy.
func (k *Kind) Size() r3.Vector {
	return r3.Vector{X: k.Native.X * k.Scale.X, Y: k.Native.Y * k.Scale.Y, Z: k.Native.Z * k.Scale.Z}
}

// Span returns its longer side in plan.
func (k *Kind) Span() float64 { return max(k.Size().X, k.Size().Y) }

// Form returns what its mesh offers.
func (k *Kind) Form() *form.Form { return k.FormAt(k.Scale) }

// FormAt is Form at another scale.
func (k *Kind) FormAt(scale r3.Vector) *form.Form {
	return form.Of(k.Model.Mesh, scale).As(k.Concept, k.Matter())
}

// Covering reports whether the kind is a floor covering that is spread out.
func (k *Kind) Covering() bool {
	const flatness = 5 // a rolled one is less than so many times as wide as it is high
	return k.Has(concept.Covering) && k.Native.Z < min(k.Native.X, k.Native.Y)/flatness && (k.Posture == "" || k.Posture == scenegraph.Lying)
}

// Stated reports whether the graph fixes the kind's size.
func (k *Kind) Stated() bool {
	return k.Extent > 0 || k.Width > 0 || k.Depth > 0 || k.Height > 0 || k.Pose != nil || k.Asset != "" && !k.Model.SizeGuessed
}

// Leeway returns the least factor by which the kind may be resized to make a request possible. It
// may grow by the inverse. Nobody asked for the very model that a library offered, but it is real.
func (k *Kind) Leeway() float64 {
	const guessed, known = 0.45, 0.7
	switch {
	case k.Stated():
		return 1
	case k.Model.SizeGuessed:
		return guessed
	}
	return known
}

// wouldCarry reports whether something that is under b is so by bearing it: there is no room
// beneath b, or it is what things are put on.
func (k *Kind) wouldCarry(b *Kind) bool {
	const roomy = 200 // spots beneath b, of some 1,600
	size, other := k.Size(), b.Size()
	if b.Has(concept.Rooted) && !k.Has(concept.Carrier) || b.Has(concept.Floor) && k.Span() < b.Span() || k.Has(concept.Animal|concept.Person) && k.Span() < 2*b.Span() {
		return false
	}
	room := b.Form().Beneath(min(size.Z, other.Z) / 2)
	return k.Has(concept.Carrier) && k.Span() > b.Span()/2 || len(room) < roomy || k.Span() > b.Span()
}
