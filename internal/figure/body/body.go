// Package body makes a bare body of some build, bound to the skeleton of package figure: from
// MakeHuman's data where that is installed, and otherwise from a plain one that is built in.
package body

import (
	"github.com/golang/geo/r3"

	"setpiece/internal/figure"
)

// A Build is what tells one body from another.
type Build struct {
	Female bool
	Years  float64
	Height float64 // metres
	// Weight and Muscle run from −1 to 1.
	Weight, Muscle float64
	// Ancestry has the shares of African, Asian and European features, which sum to one.
	Ancestry [3]float64
}

// youth returns 1 for a child and 0 for an adult.
func (b Build) youth() float64 { return 1 - max(0, min(1, (b.Years-10)/10)) }

// A Body is a figure at rest.
type Body struct {
	// Skin is all of it, and Suit a smooth covering of its trunk and limbs that clothes are cut from.
	Skin, Suit Surface
	Joints     figure.Skeleton
	// Eye is the middle of the left eye, and Mouth where the lips meet.
	Eye, Mouth r3.Vector
	EyeRadius  float64
	// Featured is set when the skin itself has lips and eyelids.
	Featured bool
}

// stand scales a body to a height, and puts its soles where those of shoes would leave them.
func (b *Body) stand(height float64) *Body {
	const sole = 0.008 // metres
	bottom, top := b.Skin.Points[0].At.Z, b.Skin.Points[0].At.Z
	for _, p := range b.Skin.Points {
		bottom, top = min(bottom, p.At.Z), max(top, p.At.Z)
	}
	scale := (height - sole) / (top - bottom)
	place := func(p r3.Vector) r3.Vector {
		return r3.Vector{X: scale * p.X, Y: scale * p.Y, Z: scale*(p.Z-bottom) + sole}
	}
	move := func(p Point) r3.Vector { return place(p.At) }
	b.Skin, b.Suit, b.Eye, b.Mouth, b.EyeRadius = b.Skin.Moved(move), b.Suit.Moved(move), place(b.Eye), place(b.Mouth), scale*b.EyeRadius
	for bone, at := range b.Joints {
		b.Joints[bone] = place(at)
	}
	return b
}
