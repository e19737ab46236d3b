package assets

import (
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/memo"
	"setpiece/internal/meshops"
	"setpiece/internal/nouns"
	"setpiece/internal/paint"
	"setpiece/scenegraph"
)

const (
	// sheetThickness, in metres, gives a flat model an inside and two faces to touch.
	sheetThickness = 0.001
	// coveringThickness, in metres, lets furniture stand across the edge of a rug.
	coveringThickness = 0.002
	// finishBudget is the memory, in bytes, that a Resolver keeps finished meshes in.
	finishBudget = 256 << 20
)

type finishKey struct {
	mesh            *geom.Mesh
	color, material string
	covering        bool
}

type finished struct {
	mesh     *geom.Mesh
	warnings []string
}

func newFinishCache() *memo.Cache[finishKey, finished] {
	return memo.New(finishBudget, func(key finishKey, f finished) int { return meshops.Bytes(key.mesh) + meshops.Bytes(f.mesh) })
}

// finish gives the resolver's own copy of a model its thickness, colour and material.
func (r *Resolver) finish(model *Model, o scenegraph.Object) *Model {
	noun := nouns.Of(o.Name)
	key := finishKey{model.Mesh, o.Color, o.Material, noun != nil && noun.Group == "floor covering"}
	f, _ := r.finished.Get(key, func() (f finished, _ error) { // it cannot fail
		mesh := meshops.Thicken(key.mesh, sheetThickness)
		if key.covering {
			if size := mesh.Bounds().Size(); size.Z < min(size.X, size.Y)/5 { // not one that is rolled up
				mesh = meshops.Stand(mesh, r3.Vector{X: 1, Y: 1, Z: coveringThickness / size.Z})
			}
		}
		f.mesh, f.warnings = paint.Apply(mesh, key.color, key.material)
		return f, nil
	})
	model.Mesh, model.Warnings = f.mesh, slices.Concat(model.Warnings, f.warnings)
	return model
}
