package meshfile

import (
	"slices"

	"setpiece/geom"
	"setpiece/internal/format/modelio"
	"setpiece/internal/format/ply"
	"setpiece/internal/mesh/meshops"
)

// white lets vertex colours show as they are.
var white = &geom.Material{Name: "vertex colours", Color: [4]float64{1, 1, 1, 1}, Roughness: 0.8}

// decodePLY reads a PLY mesh with its normals and vertex colours, taking Z as up.
func decodePLY(data []byte) (*geom.Mesh, error) {
	f, err := ply.Decode(data, "x", "y", "z", "nx", "ny", "nz", "red", "green", "blue")
	if err != nil {
		return nil, err
	}
	var part geom.Part
	if part.Positions = triples(f, "x", "y", "z"); len(part.Positions) == 0 || len(f.Corners) == 0 {
		return nil, modelio.ErrNoTriangles
	}
	if int(slices.Max(f.Corners)) >= len(part.Positions) {
		return nil, modelio.ErrNoSuchVertex
	}
	normals := triples(f, "nx", "ny", "nz")
	if len(normals) == len(part.Positions) && modelio.CheckFinite(normals) == nil && !slices.Contains(normals, geom.Vertex{}) {
		for _, n := range normals {
			part.Normals = append(part.Normals, geom.VertexOf(n.Vector().Normalize()))
		}
	}
	if colors := triples(f, "red", "green", "blue"); len(colors) == len(part.Positions) {
		part.Material = white
		for _, c := range colors {
			part.Colors = append(part.Colors, linearColor(c[0], c[1], c[2], 1))
		}
	}
	corners := f.Corners
	for _, size := range f.Sizes {
		part.Triangles = meshops.Triangulate(part.Triangles, part.Positions, corners[:size])
		corners = corners[size:]
	}
	return whole(part)
}

// triples joins three columns, and gives nothing if one is missing.
func triples(f *ply.File, a, b, c string) []geom.Vertex {
	x, y, z := f.Columns[a], f.Columns[b], f.Columns[c]
	out := make([]geom.Vertex, min(len(x), len(y), len(z)))
	for i := range out {
		out[i] = geom.Vertex{x[i], y[i], z[i]}
	}
	return out
}
