package assets

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/diagnostic"
	"setpiece/geom"
	"setpiece/internal/base/memo"
	"setpiece/internal/format/modelio"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/mesh/paint"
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
	warnings diagnostic.List
}

func newFinishCache() *memo.Cache[finishKey, finished] {
	return memo.New(finishBudget, func(key finishKey, f finished) int { return meshops.Bytes(key.mesh) + meshops.Bytes(f.mesh) })
}

// finish returns a copy of a source's model, with its thickness and the object's colour and material.
func (r *Resolver) finish(ctx context.Context, found *Model, o scenegraph.Object) (*Model, error) {
	if found == nil || found.Mesh == nil {
		return nil, errors.New("it gave no mesh")
	}
	noun := concept.Of(o.Name)
	key := finishKey{found.Mesh, o.Color, o.Material, noun != nil && noun.Has(concept.Covering)}
	if isSurface(o.Material) {
		key.material = ""
	}
	f, err := r.finished.Get(key, key.build)
	if err != nil {
		return nil, err
	}
	model := *found
	model.Mesh, model.Warnings = f.mesh, slices.Concat(found.Warnings, f.warnings)
	if isSurface(o.Material) {
		err = r.resurface(ctx, &model, o.Material)
	}
	return &model, err
}

func (k finishKey) build() (f finished, err error) {
	if err := check(k.mesh); err != nil {
		return f, err
	}
	mesh := meshops.Thicken(k.mesh, sheetThickness)
	if k.covering {
		if size := mesh.Bounds().Size(); size.Z < min(size.X, size.Y)/5 { // not one that is rolled up
			mesh = meshops.Stand(mesh, r3.Vector{X: 1, Y: 1, Z: coveringThickness / size.Z})
		}
	}
	f.mesh, f.warnings = paint.Apply(mesh, k.color, k.material)
	return f, nil
}

// check guards the later stages against a source that breaks the contract of a mesh.
func check(mesh *geom.Mesh) error {
	if mesh.TriangleCount() == 0 {
		return modelio.ErrNoTriangles
	}
	for _, p := range mesh.Parts {
		n := len(p.Positions)
		if slices.ContainsFunc(p.Triangles, func(t [3]uint32) bool { return int(max(t[0], t[1], t[2])) >= n }) {
			return modelio.ErrNoSuchVertex
		}
		for _, count := range []int{len(p.Normals), len(p.UVs), len(p.UVs2), len(p.Colors)} {
			if count != 0 && count != n {
				return fmt.Errorf("a part has %d normals, UVs or colours for %d vertices; give one for each, or none", count, n)
			}
		}
		if err := modelio.CheckFinite(p.Positions); err != nil {
			return err
		}
	}
	if mesh.Bounds().Extent() == 0 {
		return modelio.ErrOnePoint
	}
	return nil
}
