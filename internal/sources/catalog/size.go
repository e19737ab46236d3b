package catalog

import (
	"cmp"

	"github.com/golang/geo/r3"

	"setpiece/assets"
	"setpiece/geom"
	"setpiece/internal/base/memo"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/mesh/meshops"
	"setpiece/scenegraph"
)

// classExtents are the longest sides, in metres, of things that only have a size class.
var classExtents = map[scenegraph.Size]float64{scenegraph.Small: 0.2, scenegraph.Medium: 0.8, scenegraph.Large: 3}

// unknownExtent, in metres, is for a thing of which nothing is known. It fits on a table and shows on a floor.
const unknownExtent = 0.4

// TypicalSize returns the usual width, depth and height of the thing in its place, in metres. For
// a noun that is not known it gives a cube by the size class.
func TypicalSize(req assets.Request) r3.Vector {
	if noun := concept.Of(req.Object.Name); noun != nil {
		return noun.At(string(req.Place)).Size
	}
	return meshops.Even(cmp.Or(classExtents[req.Object.Size], unknownExtent))
}

// Longest returns the longest side of a size.
func Longest(size r3.Vector) float64 { return max(size.X, size.Y, size.Z) }

// StatesSize reports whether the graph gives o a size in metres.
func StatesSize(o scenegraph.Object) bool { return max(o.Extent, o.Width, o.Depth, o.Height) > 0 }

// resizedBudget is the memory, in bytes, that a Resizer keeps meshes in.
const resizedBudget = 64 << 20

// A Resizer scales models, and gives the same mesh for the same request while memory allows.
type Resizer struct {
	meshes *memo.Cache[resizing, *geom.Mesh]
}

type resizing struct {
	mesh  *geom.Mesh
	scale r3.Vector
}

// NewResizer returns an empty Resizer.
func NewResizer() *Resizer {
	return &Resizer{memo.New(resizedBudget, func(_ resizing, m *geom.Mesh) int { return 2 * meshops.Bytes(m) })}
}

// Scale returns a copy of model at a positive scale, marked as being of a guessed size.
func (r *Resizer) Scale(model *assets.Model, scale r3.Vector) *assets.Model {
	scaled := *model
	scaled.SizeGuessed = true
	scaled.Mesh, _ = r.meshes.Get(resizing{model.Mesh, scale}, func() (*geom.Mesh, error) { // it cannot fail
		return meshops.Stand(model.Mesh, scale), nil
	})
	return &scaled
}
