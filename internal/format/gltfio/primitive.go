package gltfio

import (
	"math"
	"slices"

	"github.com/qmuntal/gltf"

	"setpiece/geom"
)

func hasTriangles(p *gltf.Primitive) bool {
	if p == nil {
		return false
	}
	_, ok := p.Attributes[gltf.POSITION]
	return ok && (p.Mode == gltf.PrimitiveTriangles || p.Mode == gltf.PrimitiveTriangleStrip || p.Mode == gltf.PrimitiveTriangleFan)
}

// meshParts returns the parts of a node's mesh, as its skin and morph weights leave them at rest.
func (f *File) meshParts(n *gltf.Node) ([]geom.Part, error) {
	rigid := n.Skin == nil && n.Weights == nil
	if parts, ok := f.parts[*n.Mesh]; ok && rigid {
		return parts, nil
	}
	var parts []geom.Part
	for _, p := range f.doc.Meshes[*n.Mesh].Primitives {
		if !hasTriangles(p) {
			continue
		}
		part, err := f.part(n, p)
		if err != nil {
			return nil, err
		}
		if len(part.Triangles) > 0 {
			parts = append(parts, part)
		}
	}
	if rigid {
		f.parts[*n.Mesh] = parts
	}
	return parts, nil
}

// A vertexSet reads the attributes of the vertices that a primitive uses. Once it fails, it
// keeps the error and reads nothing.
type vertexSet struct {
	file  *File
	count int      // in each accessor
	used  []uint32 // nil for all
	err   error
}

// collect converts the used elements of an attribute. It returns nil for one that is absent.
func collect[T any](s *vertexSet, attributes gltf.PrimitiveAttributes, name string, convert func([]float32) T, widths ...int) []T {
	index, ok := attributes[name]
	if !ok || s.err != nil {
		return nil
	}
	values, width, err := s.file.numbers(index, widths...)
	if s.err = err; err == nil && len(values) < s.count*width {
		s.err = damaged("%s has fewer values than there are vertices", name)
	}
	if s.err != nil {
		return nil
	}
	if s.used == nil {
		out := make([]T, s.count)
		for i := range out {
			out[i] = convert(values[i*width:][:width])
		}
		return out
	}
	out := make([]T, len(s.used))
	for i, v := range s.used {
		out[i] = convert(values[int(v)*width:][:width])
	}
	return out
}

func vertex(v []float32) geom.Vertex { return toZUp([3]float32(v)) }

func uv(v []float32) [2]float32 {
	if !isFinite(v[0]) || !isFinite(v[1]) {
		return [2]float32{}
	}
	return [2]float32(v)
}

func quad(v []float32) [4]float32 {
	out := [4]float32{3: 1}
	copy(out[:], v)
	return out
}

func (f *File) part(n *gltf.Node, p *gltf.Primitive) (part geom.Part, err error) {
	positions, err := at(f.doc.Accessors, p.Attributes[gltf.POSITION], "accessor")
	if err != nil {
		return part, err
	}
	if positions.BufferView == nil && positions.Sparse == nil { // would read as zeros
		if p.Extensions["KHR_draco_mesh_compression"] != nil {
			return part, &CompressedError{Path: f.name}
		}
		return part, nil
	}
	if part.Triangles, err = f.corners(p, positions.Count); err != nil || len(part.Triangles) == 0 {
		return part, err
	}
	surface, err := f.material(p.Material)
	if err != nil {
		return part, err
	}
	s := &vertexSet{file: f, count: positions.Count}
	if s.count > 3*len(part.Triangles) { // primitives may share one long list of vertices
		s.used = renumber(part.Triangles)
	}
	part.Name, part.Material = extra[string](p.Extras, "name"), surface.Material
	part.Joint, part.Mass = jointIn(p.Extras), max(0, extra[float64](p.Extras, "mass"))
	part.Positions = collect(s, p.Attributes, gltf.POSITION, vertex, 3)
	part.Normals = collect(s, p.Attributes, gltf.NORMAL, vertex, 3)
	part.UVs = collect(s, p.Attributes, surface.coordinates(0), uv, 2)
	if part.UVs != nil {
		part.UVs2 = collect(s, p.Attributes, surface.coordinates(1), uv, 2)
	}
	part.Colors = collect(s, p.Attributes, gltf.COLOR_0, quad, 3, 4)
	f.morph(&part, s, n, p)
	f.skin(&part, s, n, p)
	if !slices.ContainsFunc(part.Normals, func(n geom.Vertex) bool { return n != geom.Vertex{} }) {
		part.Normals = nil
	}
	for i, normal := range part.Normals {
		part.Normals[i] = unitNormal(normal)
	}
	return part, s.err
}

// corners returns a primitive's triangles, with strips and fans undone.
func (f *File) corners(p *gltf.Primitive, vertices int) ([][3]uint32, error) {
	count, index := vertices, func(i int) uint32 { return uint32(i) }
	if p.Indices != nil {
		list, err := f.integers(*p.Indices)
		if err != nil {
			return nil, err
		}
		if len(list) > 0 && int(slices.Max(list)) >= vertices {
			return nil, damaged("a triangle uses vertex %d of %d", slices.Max(list), vertices)
		}
		count, index = len(list), func(i int) uint32 { return list[i] }
	}
	triangles := make([][3]uint32, 0, max(count/3, 0))
	for i := 0; i+2 < count; i++ {
		var t [3]uint32
		switch p.Mode {
		case gltf.PrimitiveTriangleStrip:
			t = [3]uint32{index(i), index(i + 1 + i%2), index(i + 2 - i%2)}
		case gltf.PrimitiveTriangleFan:
			t = [3]uint32{index(i + 1), index(i + 2), index(0)}
		default:
			triangles = append(triangles, [3]uint32{index(i), index(i + 1), index(i + 2)})
			i += 2
			continue
		}
		if t[0] != t[1] && t[1] != t[2] && t[0] != t[2] { // repeats only join one strip to the next
			triangles = append(triangles, t)
		}
	}
	return triangles, nil
}

// renumber makes triangles count only the vertices they use, and returns those.
func renumber(triangles [][3]uint32) (used []uint32) {
	numbers := make(map[uint32]int, len(triangles))
	for i, t := range triangles {
		for k, v := range t {
			triangles[i][k] = uint32(intern(numbers, v, &used, func() uint32 { return v }))
		}
	}
	return used
}

func isFinite(v float32) bool { return math.Abs(float64(v)) <= math.MaxFloat32 }
