package layout

import (
	"github.com/golang/geo/r3"

	"setpiece/assets"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/form"
	"setpiece/scenegraph"
)

// A kind is one object of the graph: what its copies have in common.
type kind struct {
	*scenegraph.Object
	index, triangles int
	model            *assets.Model
	concept          *concept.Concept
	// native is the size of the model's mesh, and scale what the graph and the scene make of it.
	native, scale r3.Vector
}

func (k *kind) size() r3.Vector { return times(k.native, k.scale) }

func times(a, b r3.Vector) r3.Vector { return r3.Vector{X: a.X * b.X, Y: a.Y * b.Y, Z: a.Z * b.Z} }

func (k *kind) span() float64 { return max(k.size().X, k.size().Y) }

func formOf(k *kind) *form.Form { return form.Of(k.model.Mesh, k.scale) }
