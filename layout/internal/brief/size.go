package brief

import (
	"math"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/assets"
	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/form"
	"setpiece/internal/spatial/measure"
	"setpiece/physics"
	"setpiece/scenegraph"
)

// ScaleOf returns the scale that an object's own numbers give to its model.
func ScaleOf(o *scenegraph.Object, model *assets.Model) r3.Vector {
	return (&Kind{Object: o, Concept: concept.For(o.Name), Native: model.Mesh.Bounds().Size()}).askedScale()
}

// askedScale returns the scale that the object's own numbers give.
func (k *Kind) askedScale() r3.Vector {
	native := [3]float64{k.Native.X, k.Native.Y, k.Native.Z}
	var factors [3]float64
	product, given := 1.0, 0.0
	for axis, asked := range [3]float64{k.Width, k.Depth, k.Height} {
		if asked > 0 && native[axis] > 0 && (axis < 2 || !k.Covering()) {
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
	return k.Thickened(r3.Vector{X: factors[0], Y: factors[1], Z: factors[2]})
}

// Thickened keeps a covering at its thickness, and a sheet thick enough to have two faces.
func (k *Kind) Thickened(scale r3.Vector) r3.Vector {
	least := func(factor, native float64) float64 {
		if native == 0 {
			return factor
		}
		return max(factor, min(1, physics.Slop/native))
	}
	scale = r3.Vector{X: least(scale.X, k.Native.X), Y: least(scale.Y, k.Native.Y), Z: least(scale.Z, k.Native.Z)}
	if k.Covering() && k.Native.Z > 0 {
		scale.Z = measure.CoveringThickness / k.Native.Z
		if math.Abs(scale.Z-1) < 1e-3 {
			scale.Z = 1
		}
	}
	return scale
}

// Proportions that people keep.
const (
	draperyWidth, draperyHeight = 1.3, 1.35 // of what it hangs over
	longestDrapery              = 2.2       // metres
	stemHeight                  = 1.6       // of its vessel, so that the head is clear of it
	coveringBorder              = 0.8       // metres that a covering shows beyond what stands on it, on both sides together
	seatShare                   = 0.92      // of a seat's height that a sitter's lower legs take, for the feet to clear the ground

	wearerHeight = 1.7  // metres; what is worn is modelled for a person so tall
	headLevel    = 0.8  // of the wearer's height; what is worn above it is sized by the head
	crownLevel   = 0.88 // where the head is measured
	brimWidth    = 1.5  // of the head
	leastWorn    = 0.1  // factor

	ceilingShare = 0.3  // of a room's height that what hangs from the ceiling may take
	roomShare    = 0.95 // of any side of a room that one thing may take
)

// suitSizes fits things that have no size of their own to what they go with.
func (br *Brief) suitSizes() {
	for _, r := range br.Implied.Relations {
		a, b := br.Kind(r.Subject), br.Kind(r.Target)
		switch {
		case a == nil || b == nil || a == b:
		case a.Covering() && r.Type == scenegraph.Under:
			a.spreadUnder(b)
		case b.Covering() && r.Type == scenegraph.On:
			b.spreadUnder(a)
		case r.Type == scenegraph.In && !a.Has(concept.Stemmed|concept.Animal|concept.Person) && b.Has(concept.Deep) && !b.Stated():
			b.deepenFor(a)
		case a.Stated():
		case a.Has(concept.Drapery) && b.Has(concept.Glazed) && a.Copies() <= b.Copies():
			a.Scale.X, a.Scale.Z = draperyWidth*b.Size().X/a.Native.X, min(longestDrapery, draperyHeight*b.Size().Z)/a.Native.Z
		case a.Has(concept.Stemmed) && r.Type == scenegraph.In && b.Size().Z > b.Span():
			a.Scale = a.Scale.Mul(max(1, min(1/a.Leeway(), stemHeight*b.Size().Z/a.Size().Z)))
		case a.Has(concept.Person) && rides(r):
			a.seatOn(b)
		case r.Type == scenegraph.AttachedTo:
			a.fitTo(b)
		}
	}
	br.enlargeVessels()
	if room := br.Graph.Room; room != nil {
		for _, k := range list.Keep(br.Kinds, func(k *Kind) bool { return !k.Stated() }) {
			k.fitIn(room)
		}
	}
}

// enlargeVessels takes for several things a vessel that is large enough, as far as real ones of its kind go.
func (br *Brief) enlargeVessels() {
	const packed = 0.6 // of its capacity that round things fill, with a low heap over the rim
	bulk := map[*Kind]float64{}
	for _, r := range br.Implied.Relations {
		a, b := br.Kind(r.Subject), br.Kind(r.Target)
		if r.Type == scenegraph.In && a != nil && b != nil && b.Has(concept.Container) && !b.Has(concept.Floor) && !b.Stated() &&
			!a.Has(concept.Stemmed|concept.Animal|concept.Person) && !a.Form().Slender() {
			size := a.Size()
			bulk[b] += math.Pi / 6 * size.X * size.Y * size.Z * math.Ceil(float64(a.Copies())/float64(b.Copies()))
		}
	}
	for k, volume := range bulk {
		if capacity := k.Form().Capacity(); capacity > 0 {
			largest := k.Concept.Spread * k.Concept.Extent() / max(k.Span(), k.Size().Z)
			k.Scale = k.Scale.Mul(max(1, min(largest, math.Cbrt(volume/packed/capacity))))
		}
	}
}

// spreadUnder lets a covering show all round what stands on it.
func (k *Kind) spreadUnder(b *Kind) {
	if !k.Stated() {
		size, other := k.Size(), b.Size()
		long := (max(other.X, other.Y) + min(coveringBorder, b.Span()/2)) / max(size.X, size.Y)
		short := (min(other.X, other.Y) + min(coveringBorder, b.Span()/2)) / min(size.X, size.Y)
		if size.X < size.Y {
			long, short = short, long
		}
		k.Scale.X, k.Scale.Y = k.Scale.X*max(1, long), k.Scale.Y*max(1, short)
	}
}

// deepenFor makes a vessel tall enough to hold up something that is too long to lie in it, unless that would make another thing of it.
func (k *Kind) deepenFor(a *Kind) {
	const tooLong, held, mostStretch = 1.5, 0.5, 2.5 // times the vessel's span, the thing's length, and the vessel's height
	if length := max(a.Span(), a.Size().Z); length > tooLong*k.Span() && a.Form().Slender() {
		if stretch := held * length / k.Form().Rim(); stretch > 1 && stretch < mostStretch {
			k.Scale.Z *= stretch
		}
	}
}

// fitTo sizes what is worn or held for its bearer, taking it to be made for a person.
func (k *Kind) fitTo(b *Kind) {
	size := b.Size()
	factor := min(1, 2*max(size.X, size.Y, size.Z)/wearerHeight)
	if where := b.Concept.Part(k.Concept.Worn); where.Z >= headLevel {
		head := form.Of(b.Model.Mesh, b.Scale).Section(crownLevel*size.Z, size.Z).Size()
		factor = max(leastWorn, min(brimWidth*min(head.X, head.Y)/k.Size().X, max(1, size.Z/wearerHeight)))
	} else if k.Concept.Worn == "" && !b.Has(concept.Animal|concept.Person) {
		return
	}
	k.Scale = k.Thickened(k.Scale.Mul(factor))
}

// fitIn shrinks what the room could not hold at all.
func (k *Kind) fitIn(room *scenegraph.Room) {
	factor, ceiling := 1.0, tallestCeiling
	if room.Height > 0 {
		ceiling = room.Height
	}
	if k.Has(concept.Ceiling) {
		ceiling *= ceilingShare
	}
	factor = min(factor, roomShare*ceiling/k.Size().Z)
	if room.Width > 0 && room.Depth > 0 {
		factor = min(factor, roomShare*max(room.Width, room.Depth)/k.Span(), roomShare*min(room.Width, room.Depth)/min(k.Size().X, k.Size().Y))
	}
	k.Scale = k.Thickened(k.Scale.Mul(factor))
}

// seatOn makes a seated figure small enough for its feet to clear the ground from a low seat.
func (k *Kind) seatOn(b *Kind) {
	lap, sits := k.Form().Lap()
	if seats := b.Form().Proper(); sits && len(seats) > 0 {
		k.Scale = k.Scale.Mul(max(k.Leeway(), min(1, seatShare*seats[0].Height/lap)))
	}
}
