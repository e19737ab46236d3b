package form

import (
	"math"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/spatial/plan"
	"setpiece/physics"
)

const layers = 16

// An outline is the box around each of a form's horizontal layers.
type outline struct {
	boxes [layers]geom.Box
	round bool
}

func (f *Form) layer(z float64) int {
	return max(0, min(layers-1, int((z-f.Box.Min.Z)/max(f.Box.Size().Z, physics.Slop)*layers)))
}

func (f *Form) findOutline() *outline {
	o := new(outline)
	for i := range o.boxes {
		o.boxes[i] = geom.EmptyBox()
	}
	add := func(layer int, p r3.Vector) {
		if b := &o.boxes[layer]; p.X < b.Min.X || p.X > b.Max.X || p.Y < b.Min.Y || p.Y > b.Max.Y {
			*b = b.Add(p)
		}
	}
	edge := func(a, b r3.Vector) {
		from, to := f.layer(a.Z), f.layer(b.Z)
		add(from, a)
		for i := min(from, to); i < max(from, to); i++ {
			z := f.Box.Min.Z + f.Box.Size().Z*float64(i+1)/layers
			crossing := a.Add(b.Sub(a).Mul((z - a.Z) / (b.Z - a.Z)))
			add(i, crossing)
			add(i+1, crossing)
		}
	}
	f.eachTriangle(f.parts, func(a, b, c r3.Vector) { edge(a, b); edge(b, c); edge(c, a) })

	// Along the diagonals of its box, a rectangle reaches the corners and an ellipse 71% of the way.
	half, middle := f.Box.Size().Mul(0.5), f.Box.Center()
	o.round = half.X > 0 && half.Y > 0
	for _, corner := range plan.Of(f.Box).Corners() {
		dir := r3.Vector{X: math.Copysign(1/half.X, corner.X-middle.X), Y: math.Copysign(1/half.Y, corner.Y-middle.Y)}
		o.round = o.round && f.body().Reach(dir)-middle.Dot(dir) < 2*0.8
	}
	return o
}

// Section returns a box around the part of the form between two heights, which is empty if
// the form has none there. For a tree at the height of a bicycle it is the trunk.
func (f *Form) Section(bottom, top float64) geom.Box {
	box := geom.EmptyBox()
	if top < f.Box.Min.Z || bottom > f.Box.Max.Z {
		return box
	}
	o := f.outline()
	for _, b := range o.boxes[f.layer(bottom) : f.layer(top)+1] {
		box = box.Union(b)
	}
	return box
}

// Round reports whether the form, seen from above, is nearer to an ellipse than to a rectangle.
func (f *Form) Round() bool { return f.outline().round }
