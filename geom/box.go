package geom

import (
	"math"

	"github.com/golang/geo/r3"
)

// A Box is an axis-aligned box. Start from [EmptyBox] to gather points: the zero Box
// holds the origin.
type Box struct {
	Min, Max r3.Vector
}

// EmptyBox returns the box that holds no point.
func EmptyBox() Box {
	inf := math.Inf(1)
	return Box{r3.Vector{X: inf, Y: inf, Z: inf}, r3.Vector{X: -inf, Y: -inf, Z: -inf}}
}

// IsEmpty reports whether b holds no point.
func (b Box) IsEmpty() bool {
	return b.Min.X > b.Max.X || b.Min.Y > b.Max.Y || b.Min.Z > b.Max.Z
}

// Size returns the width, depth and height of b.
func (b Box) Size() r3.Vector { return b.Max.Sub(b.Min) }

// Center returns the middle of b.
func (b Box) Center() r3.Vector { return b.Min.Add(b.Max).Mul(0.5) }

// Extent returns the longest side of b.
func (b Box) Extent() float64 {
	s := b.Size()
	return max(s.X, s.Y, s.Z)
}

// Add returns the smallest box that holds b and p.
func (b Box) Add(p r3.Vector) Box { return b.Union(Box{p, p}) }

// Union returns the smallest box that holds b and o.
func (b Box) Union(o Box) Box {
	return Box{
		r3.Vector{X: min(b.Min.X, o.Min.X), Y: min(b.Min.Y, o.Min.Y), Z: min(b.Min.Z, o.Min.Z)},
		r3.Vector{X: max(b.Max.X, o.Max.X), Y: max(b.Max.Y, o.Max.Y), Z: max(b.Max.Z, o.Max.Z)},
	}
}

// Within returns the part of b that is in o, which may be empty.
func (b Box) Within(o Box) Box {
	return Box{
		r3.Vector{X: max(b.Min.X, o.Min.X), Y: max(b.Min.Y, o.Min.Y), Z: max(b.Min.Z, o.Min.Z)},
		r3.Vector{X: min(b.Max.X, o.Max.X), Y: min(b.Max.Y, o.Max.Y), Z: min(b.Max.Z, o.Max.Z)},
	}
}

// Grow returns b with every face moved outward by margin.
func (b Box) Grow(margin float64) Box {
	m := r3.Vector{X: margin, Y: margin, Z: margin}
	return Box{b.Min.Sub(m), b.Max.Add(m)}
}

// Shift returns b moved by d.
func (b Box) Shift(d r3.Vector) Box { return Box{b.Min.Add(d), b.Max.Add(d)} }

// Meets reports whether b and o share a point.
func (b Box) Meets(o Box) bool {
	return b.Min.X <= o.Max.X && o.Min.X <= b.Max.X &&
		b.Min.Y <= o.Max.Y && o.Min.Y <= b.Max.Y &&
		b.Min.Z <= o.Max.Z && o.Min.Z <= b.Max.Z
}

// Corners returns the eight corners of b. Bits 0, 1 and 2 of the index choose the high
// side along X, Y and Z.
func (b Box) Corners() [8]r3.Vector {
	ends := [2]r3.Vector{b.Min, b.Max}
	var corners [8]r3.Vector
	for i := range corners {
		corners[i] = r3.Vector{X: ends[i&1].X, Y: ends[i>>1&1].Y, Z: ends[i>>2].Z}
	}
	return corners
}
