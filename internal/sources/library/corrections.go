package library

import (
	"embed"
	"math"
	"slices"
	"strings"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/knowledge"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/mesh/paint"
	"setpiece/internal/sources/catalog"
)

//go:embed corrections.toml
var data embed.FS

// A correction is what looking at a model showed, where its catalogue says otherwise or nothing.
// The file says what each field means.
type correction struct {
	Names, Tags, Body []string
	Merit             int
	Turn, Extent      float64
	Size              [3]float64 // after the turn
	Paint             string

	variant string // "/name", or empty for the model as it is
	seen    bool
}

type sections struct {
	Corrections map[string]map[string]correction // by library and id
}

// corrections holds, for each id, the correction of the model itself and then its variants.
var corrections = knowledge.Define(data, func(files []knowledge.File[sections]) (map[string][]correction, error) {
	all := make(map[string][]correction, 1024)
	for _, f := range files {
		for library, models := range f.Data.Corrections {
			for key, c := range knowledge.Sorted(models) {
				id, variant, isVariant := strings.Cut(library+"#"+key, "/")
				if c.seen = true; !isVariant && (c.Extent != 0 || c.Size != [3]float64{} || c.Paint != "") || min(c.Extent, slices.Min(c.Size[:])) < 0 {
					return nil, f.At("corrections", library).Errorf("%s has a bad size, or one without being a variant; give centimetres under %q", key, key+"/name")
				}
				if all[id] == nil {
					all[id] = []correction{{seen: true}}
				}
				if isVariant {
					c.variant = "/" + variant
					all[id] = append(all[id], c)
				} else {
					all[id][0] = c
				}
			}
		}
	}
	return all, nil
})

// correctionsOf returns one correction for each model that is made from a piece.
func correctionsOf(id string) []correction {
	if list, ok := corrections()[id]; ok {
		return list
	}
	return []correction{{}}
}

func (c correction) rotation() geom.Rotation { return geom.Yaw(c.Turn * math.Pi / 180) }

// resize returns the corrected size of a model that has been turned.
func (c correction) resize(size r3.Vector) r3.Vector {
	switch {
	case c.Size != [3]float64{}:
		return r3.Vector{X: c.Size[0], Y: c.Size[1], Z: c.Size[2]}.Mul(0.01)
	case c.Extent > 0:
		return size.Mul(c.Extent / 100 / catalog.Longest(size))
	}
	return size
}

func (c correction) entry(p *piece) catalog.Entry {
	e := catalog.Entry{ID: scheme + p.ID + c.variant, Names: c.Names, Tags: c.Tags, Size: c.resize(c.rotation().Apply(p.Size).Abs()), Merit: c.Merit}
	if !c.seen { // nobody has looked at it
		e.Names, e.Tags = []string{strings.ToLower(p.Credit.Title)}, p.Tags
	}
	return e
}

// apply corrects a mesh that is still being built.
func (c correction) apply(mesh *geom.Mesh) *geom.Mesh {
	for _, m := range meshops.Materials(mesh) {
		if slices.Contains(c.Body, m.Name) {
			m.Name = paint.Body
		}
	}
	if c.Turn != 0 {
		mesh = mesh.Transformed(meshops.Even(1), geom.Pose{Rotation: c.rotation()})
	}
	if c.Turn != 0 || c.variant != "" {
		mesh = meshops.Fit(mesh, c.resize(mesh.Bounds().Size()))
	}
	mesh, _ = paint.Apply(mesh, c.Paint, "")
	return mesh
}
