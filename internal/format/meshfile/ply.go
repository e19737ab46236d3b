package meshfile

import (
	"cmp"
	"slices"

	"setpiece/geom"
	"setpiece/internal/format/modelio"
	"setpiece/internal/format/ply"
	"setpiece/internal/mesh/meshops"
)

// The names that exporters give to the same properties.
var (
	plyColors = [][]string{{"red", "green", "blue"}, {"diffuse_red", "diffuse_green", "diffuse_blue"}, {"r", "g", "b"}}
	plyUVs    = [][]string{{"s", "t"}, {"u", "v"}, {"texture_u", "texture_v"}, {"texture_s", "texture_t"}}
	plyWanted = slices.Concat([]string{"x", "y", "z", "nx", "ny", "nz", "alpha", "texnumber"}, slices.Concat(plyColors...), slices.Concat(plyUVs...))
)

// white returns a material that lets vertex colours or a map show as they are.
func white(name string) *geom.Material {
	return &geom.Material{Name: name, Color: [4]float64{1, 1, 1, 1}, Roughness: 0.8}
}

// decodePLY reads a PLY mesh with its normals, colours and textures, taking Z as up.
func decodePLY(data []byte, folder *modelio.Folder) (mesh *geom.Mesh, warnings []string, err error) {
	f, err := ply.Decode(data, plyWanted...)
	if err != nil {
		return nil, nil, err
	}
	vertices, err := plyVertices(f)
	if err != nil {
		return nil, nil, err
	}
	r := plyFaces{File: f, vertices: vertices, colors: colorsOf(f.Faces)}
	if r.colors != nil && isEven(r.colors) && vertices.Colors != nil && !isEven(vertices.Colors) {
		r.colors = nil // an exporter's default
	}
	pictures := newLibrary(OBJOptions{Folder: folder})
	if vertices.UVs != nil || f.CornerUVs != nil {
		for _, name := range f.Textures {
			m := white(name)
			if m.ColorMap, err = pictures.picture(name, false); err != nil {
				return nil, nil, err
			}
			r.materials = append(r.materials, m)
		}
	}
	if mesh = r.mesh(); mesh.TriangleCount() == 0 {
		return nil, nil, modelio.ErrNoTriangles
	}
	return mesh, pictures.warnings, nil
}

// plyVertices returns a part with the vertices of f and no triangles.
func plyVertices(f *ply.File) (part geom.Part, err error) {
	if part.Positions = triples(f.Columns, "x", "y", "z"); len(part.Positions) == 0 || len(f.Corners) == 0 {
		return part, modelio.ErrNoTriangles
	}
	n := len(part.Positions)
	if int(slices.Max(f.Corners)) >= n {
		return part, modelio.ErrNoSuchVertex
	}
	normals := triples(f.Columns, "nx", "ny", "nz")
	if len(normals) == n && modelio.CheckFinite(normals) == nil && !slices.Contains(normals, geom.Vertex{}) {
		for _, n := range normals {
			part.Normals = append(part.Normals, geom.VertexOf(n.Vector().Normalize()))
		}
	}
	if colors := colorsOf(f.Columns); len(colors) == n {
		part.Colors = colors
	}
	for _, names := range plyUVs {
		if u, v := f.Columns[names[0]], f.Columns[names[1]]; len(u) == n && len(v) == n && part.UVs == nil {
			for i := range n {
				part.UVs = append(part.UVs, fromBottom(u[i], v[i]))
			}
		}
	}
	return part, modelio.CheckFinite(part.Positions)
}

// fromBottom converts texture coordinates whose v runs upwards.
func fromBottom(u, v float32) [2]float32 {
	if modelio.CheckFinite([]geom.Vertex{{u, v}}) != nil {
		return [2]float32{}
	}
	return [2]float32{u, 1 - v}
}

// triples joins three columns, and gives nothing if one is missing.
func triples(columns map[string][]float32, a, b, c string) []geom.Vertex {
	x, y, z := columns[a], columns[b], columns[c]
	out := make([]geom.Vertex, min(len(x), len(y), len(z)))
	for i := range out {
		out[i] = geom.Vertex{x[i], y[i], z[i]}
	}
	return out
}

// colorsOf returns the colours of vertices or of faces, if they have any.
func colorsOf(columns map[string][]float32) (colors [][4]float32) {
	for _, names := range plyColors {
		rgb, alpha := triples(columns, names[0], names[1], names[2]), columns["alpha"]
		if len(rgb) == 0 {
			continue
		}
		for i, c := range rgb {
			colors = append(colors, [4]float32{c[0], c[1], c[2], 1})
			if len(alpha) == len(rgb) && alpha[i] > 0 { // scanners leave an unused alpha at zero
				colors[i][3] = min(alpha[i], 1)
			}
		}
		break
	}
	linearize(colors)
	return colors
}

func isEven(colors [][4]float32) bool {
	return !slices.ContainsFunc(colors, func(c [4]float32) bool { return c != colors[0] })
}

// plyFaces makes parts of a file's faces: one for each texture, and one for the rest.
type plyFaces struct {
	*ply.File
	vertices  geom.Part
	colors    [][4]float32     // of each face
	materials []*geom.Material // of each texture
}

// A plyCorner is a vertex with what one face gives it.
type plyCorner struct {
	material *geom.Material // nil without a texture
	vertex   uint32
	uv       [2]float32
	color    [4]float32
}

func (r plyFaces) mesh() *geom.Mesh {
	mesh := &geom.Mesh{}
	if r.colors == nil && r.materials == nil { // faces share their vertices as they are
		part, corners := r.vertices, r.Corners
		for _, size := range r.Sizes {
			part.Triangles, corners = meshops.Triangulate(part.Triangles, part.Positions, corners[:size]), corners[size:]
		}
		part.UVs = nil
		mesh.Parts = append(mesh.Parts, part)
	} else {
		mesh.Parts = r.split()
	}
	for i := range mesh.Parts {
		if part := &mesh.Parts[i]; part.Colors != nil {
			if part.Material = white("vertex colours"); slices.ContainsFunc(part.Colors, func(c [4]float32) bool { return c[3] < 0.99 }) {
				part.Material.Alpha = geom.Blend
			}
		}
	}
	return mesh
}

// split gives a vertex a copy for each colour or place in a texture that faces give it.
func (r plyFaces) split() (parts []geom.Part) {
	places, known := map[*geom.Material]int{}, map[plyCorner]uint32{}
	var polygon []uint32
	first := 0
	for face, size := range r.Sizes {
		material := r.material(face)
		if _, ok := places[material]; !ok {
			places[material], parts = len(parts), append(parts, geom.Part{Material: material})
		}
		part := &parts[places[material]]
		polygon = polygon[:0]
		for i := first; i < first+int(size); i++ {
			c := r.corner(material, face, i)
			if _, ok := known[c]; !ok {
				known[c] = r.add(part, c)
			}
			polygon = append(polygon, known[c])
		}
		part.Triangles, first = meshops.Triangulate(part.Triangles, part.Positions, polygon), first+int(size)
	}
	return slices.DeleteFunc(parts, func(p geom.Part) bool { return len(p.Triangles) == 0 })
}

// material returns that of a face's texture, or nil.
func (r plyFaces) material(face int) *geom.Material {
	number := 0
	if numbers := r.Faces["texnumber"]; face < len(numbers) {
		number = int(numbers[face])
	}
	if number < 0 || number >= len(r.materials) || r.materials[number].ColorMap == nil {
		return nil
	}
	return r.materials[number]
}

// corner returns the ith of all corners. A texture hides the colours, which are a coarse copy of it.
func (r plyFaces) corner(material *geom.Material, face, i int) plyCorner {
	c := plyCorner{material: material, vertex: r.Corners[i]}
	switch {
	case material != nil && r.CornerUVs != nil:
		c.uv = fromBottom(r.CornerUVs[2*i], r.CornerUVs[2*i+1])
	case material != nil:
		c.uv = r.vertices.UVs[c.vertex]
	case r.colors != nil:
		c.color = r.colors[min(face, len(r.colors)-1)]
	case r.vertices.Colors != nil:
		c.color = r.vertices.Colors[c.vertex]
	}
	return c
}

func (r plyFaces) add(part *geom.Part, c plyCorner) uint32 {
	part.Positions = append(part.Positions, r.vertices.Positions[c.vertex])
	if r.vertices.Normals != nil {
		part.Normals = append(part.Normals, r.vertices.Normals[c.vertex])
	}
	if c.material != nil {
		part.UVs = append(part.UVs, c.uv)
	} else if cmp.Or(len(r.colors), len(r.vertices.Colors)) > 0 {
		part.Colors = append(part.Colors, c.color)
	}
	return uint32(len(part.Positions) - 1)
}
