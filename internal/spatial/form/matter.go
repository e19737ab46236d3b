package form

import (
	"cmp"
	"sync"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/mass"
	"setpiece/internal/spatial/plan"
	"setpiece/physics"
	"setpiece/scenegraph"
)

// relied is the share of a thing's friction that a layout counts on, so that nothing is left on the point of sliding.
const relied = physics.Friction / concept.UsualFriction

// A matter is all that a form's weights and its grip follow from.
type matter struct {
	mass.Matter
	friction float64
	// poised is set for what keeps its own balance.
	poised bool
}

// As returns the form as that of a kind of thing, with its mass, its centre of mass and its friction. What the
// graph says comes first, then what the model's maker says, and then what is usual for the kind and its material.
func (f *Form) As(kind *concept.Concept, said scenegraph.Matter) *Form {
	f = cmp.Or(f.bare, f)
	stuff := kind.MadeOf(said.Material)
	given := mass.Given(f.mesh()) * f.Scale.X * f.Scale.Y * f.Scale.Z
	m := matter{mass.Matter{Mass: cmp.Or(said.Mass, given), Solid: kind.Solid, Base: kind.Base}, cmp.Or(said.Friction, stuff.Friction), kind.Has(concept.Animal)}
	if m.Mass == 0 {
		m.Mass, m.Density = stuff.Heft*kind.Mass(f.Made.Size()), stuff.Density
	}
	if c := said.CenterOfMass; c != nil {
		m.Center, m.Centered = r3.Vector{X: c[0], Y: c[1], Z: c[2]}, true
	}
	known, ok := f.kinds.Load(m)
	if !ok {
		known, _ = f.kinds.LoadOrStore(m, sync.OnceValue(func() *Form { return f.weighed(m) }))
	}
	return known.(func() *Form)()
}

func (f *Form) weighed(m matter) *Form {
	out := *f
	out.bare, out.Friction, out.Weights = f, m.friction, mass.Weigh(f.mesh(), f.Scale, m.Matter)
	out.Shape = f.Shape.With(out.Weights.Center, relied*m.friction)
	out.footing = sync.OnceValue(out.findFooting)
	if m.poised && !m.Centered && !out.Stands() && len(out.feet()) > 0 { // A hen holds its weight over its feet.
		var middle r2.Point
		feet := out.feet()
		for _, foot := range feet {
			middle = middle.Add(foot.Mul(1 / float64(len(feet))))
		}
		m.Center, m.Centered = plan.Lift(middle, out.Weights.Center.Z), true
		return f.weighed(m)
	}
	return &out
}

func (f *Form) mesh() *geom.Mesh { return &geom.Mesh{Parts: f.parts} }
