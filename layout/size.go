package layout

import (
	"math"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/form"
	"setpiece/internal/spatial/measure"
	"setpiece/physics"
	"setpiece/scenegraph"
)

// askedScale returns the scale that the object's own numbers give.
func (k *kind) askedScale() r3.Vector {
	native := [3]float64{k.native.X, k.native.Y, k.native.Z}
	var factors [3]float64
	product, given := 1.0, 0.0
	for axis, asked := range [3]float64{k.Width, k.Depth, k.Height} {
		if asked > 0 && native[axis] > 0 && (axis < 2 || !k.covering()) {
			factors[axis] = asked / native[axis]
			product, given = product*factors[axis], given+1
		}
	}
	rest := 1.0
	if longest := slices.Max(native[:]); given > 0 {
		rest = math.Pow(product, 1/given)
	} else if k.Extent > 0 && longest > 0 {
		rest = k.Extent / longest
	}
	for axis := range factors {
		if factors[axis] == 0 {
			factors[axis] = rest
		}
	}
	return k.thickened(r3.Vector{X: factors[0], Y: factors[1], Z: factors[2]})
}

// covering reports whether the kind is a floor covering that is spread out.
func (k *kind) covering() bool {
	return k.concept.Has(concept.Covering) && k.native.Z < min(k.native.X, k.native.Y)/5 && (k.Posture == "" || k.Posture == scenegraph.Lying)
}

// thickened keeps a covering at its thickness, and a sheet thick enough to have two faces.
func (k *kind) thickened(scale r3.Vector) r3.Vector {
	least := func(factor, native float64) float64 {
		if native == 0 {
			return factor
		}
		return max(factor, min(1, physics.Slop/native))
	}
	scale = r3.Vector{X: least(scale.X, k.native.X), Y: least(scale.Y, k.native.Y), Z: least(scale.Z, k.native.Z)}
	if k.covering() && k.native.Z > 0 {
		scale.Z = measure.CoveringThickness / k.native.Z
		if math.Abs(scale.Z-1) < 1e-3 {
			scale.Z = 1
		}
	}
	return scale
}

// stated reports whether the graph fixes the kind's size.
func (k *kind) stated() bool {
	return k.Extent > 0 || k.Width > 0 || k.Depth > 0 || k.Height > 0 || k.Pose != nil || k.Asset != "" && !k.model.SizeGuessed
}

// suitSizes fits things that have no size of their own to what they go with.
func (pr *problem) suitSizes() {
	for _, r := range pr.wished.Relations {
		a, b := pr.kind(r.Subject), pr.kind(r.Target)
		switch {
		case a == nil || b == nil || a == b:
		case a.covering() && r.Type == scenegraph.Under:
			a.spreadUnder(b)
		case b.covering() && r.Type == scenegraph.On:
			b.spreadUnder(a)
		case a.stated():
		case a.concept.Has(concept.Drapery) && b.concept.Has(concept.Glazed) && a.Copies() <= b.Copies():
			a.scale.X, a.scale.Z = 1.3*b.size().X/a.native.X, min(2.2, 1.35*b.size().Z)/a.native.Z
		case a.concept.Has(concept.Stemmed) && r.Type == scenegraph.In && b.size().Z > b.span(): // its head clears the vase
			a.scale = a.scale.Mul(clamp(1.6*b.size().Z/a.size().Z, 1, 1/a.leeway()))
		case a.concept.Has(concept.Person) && rides(r):
			a.seatOn(b)
		case r.Type == scenegraph.AttachedTo:
			a.fitTo(b)
		}
	}
	if room := pr.graph.Room; room != nil {
		for _, k := range keep(pr.kinds, func(k *kind) bool { return !k.stated() }) {
			k.fitIn(room)
		}
	}
}

// spreadUnder lets a covering show all round what stands on it.
func (k *kind) spreadUnder(b *kind) {
	if !k.stated() {
		size, other := k.size(), b.size()
		long := (max(other.X, other.Y) + min(0.8, b.span()/2)) / max(size.X, size.Y)
		short := (min(other.X, other.Y) + min(0.8, b.span()/2)) / min(size.X, size.Y)
		if size.X < size.Y {
			long, short = short, long
		}
		k.scale.X, k.scale.Y = k.scale.X*max(1, long), k.scale.Y*max(1, short)
	}
}

// fitTo sizes what is worn or held for its bearer, taking it to be made for a person.
func (k *kind) fitTo(b *kind) {
	const person = 1.7 // metres
	size := b.size()
	factor := min(1, 2*max(size.X, size.Y, size.Z)/person)
	if where := b.concept.Part(k.concept.Worn); where.Z >= 0.8 {
		head := form.Of(b.model.Mesh, b.scale).Section(0.88*size.Z, size.Z).Size()
		factor = clamp(1.5*min(head.X, head.Y)/k.size().X, 0.1, max(1, size.Z/person))
	} else if k.concept.Worn == "" && !b.concept.Has(concept.Animal|concept.Person) {
		return
	}
	k.scale = k.thickened(k.scale.Mul(factor))
}

// fitIn shrinks what the room could not hold at all.
func (k *kind) fitIn(room *scenegraph.Room) {
	factor, ceiling := 1.0, tallestCeiling
	if room.Height > 0 {
		ceiling = room.Height
	}
	if k.concept.Has(concept.Ceiling) {
		ceiling *= 0.3 // leaves headroom below
	}
	factor = min(factor, 0.95*ceiling/k.size().Z)
	if room.Width > 0 && room.Depth > 0 {
		factor = min(factor, 0.95*max(room.Width, room.Depth)/k.span(), 0.95*min(room.Width, room.Depth)/min(k.size().X, k.size().Y))
	}
	k.scale = k.thickened(k.scale.Mul(factor))
}
