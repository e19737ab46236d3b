package gltfio

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"

	"github.com/qmuntal/gltf"

	"setpiece/geom"
)

// Encode returns a self-contained GLB with one root node for each of nodes. The same nodes give
// the same bytes, and equal meshes, materials and pictures are stored once.
func Encode(nodes []Node) ([]byte, error) {
	e := &encoder{
		doc:       &gltf.Document{Asset: gltf.Asset{Version: "2.0", Generator: "Setpiece"}, Scene: new(0), Scenes: []*gltf.Scene{{}}},
		meshes:    map[*geom.Mesh]*int{},
		layouts:   map[string]int{},
		accessors: map[accessorKey]int{},
		materials: map[string]int{},
		textures:  map[textureKey]int{},
		samplers:  map[samplerKey]int{},
		images:    map[[sha256.Size]byte]int{},
		pictures:  map[geom.Picture]int{},
	}
	for _, node := range nodes {
		if err := e.node(node); err != nil {
			return nil, fmt.Errorf("writing %q as glTF: %w", node.Name, err)
		}
	}
	if len(e.bin) > 0 {
		e.doc.Buffers = []*gltf.Buffer{{ByteLength: len(e.bin), Data: e.bin}}
	}
	var out bytes.Buffer
	out.Grow(len(e.bin) + 4096)
	if err := gltf.NewEncoder(&out).Encode(e.doc); err != nil {
		return nil, fmt.Errorf("writing glTF: %w", err)
	}
	return out.Bytes(), nil
}

// An encoder is a document being built. Its maps give the index of what is already in it.
type encoder struct {
	doc       *gltf.Document
	bin       []byte
	lights    []any
	meshes    map[*geom.Mesh]*int // nil for a mesh with no triangles
	layouts   map[string]int      // meshes, by the accessors and materials of their parts
	accessors map[accessorKey]int
	materials map[string]int // by their JSON
	textures  map[textureKey]int
	samplers  map[samplerKey]int
	images    map[[sha256.Size]byte]int
	pictures  map[geom.Picture]int // images, so that each is hashed once
}

type accessorKey struct {
	use       string
	component gltf.ComponentType
	sum       [sha256.Size]byte
}

func (e *encoder) node(n Node) error {
	mesh, err := e.mesh(n.Mesh, n.Name)
	if err != nil {
		return err
	}
	q := unit(n.Rotation)
	axis := toYUp([3]float64{q.X, q.Y, q.Z})
	node := &gltf.Node{
		Name:        n.Name,
		Mesh:        mesh,
		Translation: toYUp([3]float64{n.Position.X, n.Position.Y, n.Position.Z}),
		Rotation:    [4]float64{axis[0], axis[1], axis[2], q.W},
		Scale:       [3]float64{n.Scale.X, n.Scale.Z, n.Scale.Y},
	}
	if n.Camera != nil {
		e.camera(node, n.Camera)
	} else if n.Light != nil {
		e.light(node, n.Position, n.Light)
	}
	if n.ID != "" {
		extras := map[string]any{"id": n.ID, "object": n.Object}
		if n.Fixed {
			extras["fixed"] = true
		}
		if n.Credit != (Credit{}) {
			extras["credit"] = n.Credit
		}
		node.Extras = extras
	}
	e.doc.Scenes[0].Nodes = append(e.doc.Scenes[0].Nodes, len(e.doc.Nodes))
	e.doc.Nodes = append(e.doc.Nodes, node)
	return nil
}

// unit normalizes q only when it needs it, so that a good rotation keeps its bits.
func unit(q geom.Rotation) geom.Rotation {
	if math.Abs(q.X*q.X+q.Y*q.Y+q.Z*q.Z+q.W*q.W-1) < 1e-12 && max(math.Abs(q.X), math.Abs(q.Y), math.Abs(q.Z), math.Abs(q.W)) <= 1 {
		return q
	}
	return q.Normalize()
}

func (e *encoder) mesh(m *geom.Mesh, name string) (*int, error) {
	if index, ok := e.meshes[m]; ok || m == nil {
		return index, nil
	}
	mesh := &gltf.Mesh{Name: name}
	var layout []byte
	for _, part := range m.Parts {
		if len(part.Triangles) == 0 {
			continue
		}
		p, err := e.primitive(part)
		if err != nil {
			return nil, err
		}
		mesh.Primitives = append(mesh.Primitives, p)
		layout = fmt.Appendf(layout, "%#v%v%d,%d;", p.Extras, p.Attributes, *p.Indices, *p.Material)
	}
	if len(mesh.Primitives) > 0 {
		e.meshes[m] = new(intern(e.layouts, string(layout), &e.doc.Meshes, func() *gltf.Mesh { return mesh }))
	}
	return e.meshes[m], nil
}

// intern returns the index in list of the item known by key, and appends the item if it is new.
func intern[K comparable, T any](known map[K]int, key K, list *[]T, item func() T) int {
	index, ok := known[key]
	if !ok {
		*list = append(*list, item())
		index = len(*list) - 1
		known[key] = index
	}
	return index
}

func (e *encoder) primitive(part geom.Part) (*gltf.Primitive, error) {
	n := len(part.Positions)
	indices, err := e.indices(part.Triangles, n)
	if err != nil {
		return nil, err
	}
	p := &gltf.Primitive{
		Attributes: gltf.PrimitiveAttributes{gltf.POSITION: e.positions(part.Positions)},
		Indices:    &indices,
	}
	material, err := e.material(&part)
	if err != nil {
		return nil, err
	}
	p.Material = &material
	if part.Name != "" || part.Joint != nil || part.Mass > 0 {
		p.Extras = extrasOf(&part)
	}
	if len(part.Normals) == n {
		p.Attributes[gltf.NORMAL] = e.attribute(gltf.NORMAL, gltf.AccessorVec3, n, func(i int, out []float32) {
			v := toYUp(unitNormal(part.Normals[i]))
			copy(out, v[:])
		})
	}
	for set, uvs := range [][][2]float32{part.UVs, part.UVs2} {
		if len(uvs) != n {
			break
		}
		p.Attributes[fmt.Sprint("TEXCOORD_", set)] = e.attribute(gltf.TEXCOORD_0, gltf.AccessorVec2, n, func(i int, out []float32) {
			copy(out, uvs[i][:])
		})
	}
	if len(part.Colors) == n {
		p.Attributes[gltf.COLOR_0] = e.attribute(gltf.COLOR_0, gltf.AccessorVec4, n, func(i int, out []float32) {
			for k, c := range part.Colors[i] {
				out[k] = clamp(c)
			}
		})
	}
	return p, nil
}

// unitNormal returns n at unit length, or straight up when it has no direction.
func unitNormal(n geom.Vertex) geom.Vertex {
	switch length2 := n.Vector().Norm2(); {
	case math.Abs(length2-1) < 1e-4:
		return n
	case length2 > 0 && !math.IsInf(length2, 0):
		return geom.VertexOf(n.Vector().Normalize())
	}
	return geom.Vertex{0, 0, 1}
}

// clamp brings v into [0, 1], and NaN to 0.
func clamp[T float32 | float64](v T) T {
	if v > 0 {
		return min(v, 1)
	}
	return 0
}

func (e *encoder) positions(vertices []geom.Vertex) int {
	low, high := toYUp(vertices[0]), toYUp(vertices[0])
	index := e.attribute(gltf.POSITION, gltf.AccessorVec3, len(vertices), func(i int, out []float32) {
		for k, c := range toYUp(vertices[i]) {
			out[k], low[k], high[k] = c, min(low[k], c), max(high[k], c)
		}
	})
	a := e.doc.Accessors[index]
	a.Min = []float64{float64(low[0]), float64(low[1]), float64(low[2])}
	a.Max = []float64{float64(high[0]), float64(high[1]), float64(high[2])}
	return index
}

func (e *encoder) attribute(use string, kind gltf.AccessorType, count int, fill func(i int, out []float32)) int {
	element := make([]float32, kind.Components())
	data := make([]byte, 0, 4*len(element)*count)
	for i := range count {
		fill(i, element)
		for _, c := range element {
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(c))
		}
	}
	return e.accessor(use, gltf.Accessor{ComponentType: gltf.ComponentFloat, Type: kind, Count: count}, gltf.TargetArrayBuffer, data)
}

func (e *encoder) indices(triangles [][3]uint32, vertices int) (int, error) {
	component := gltf.ComponentUint
	if vertices <= math.MaxUint16 { // so the index 65535, which restarts a strip, is never used
		component = gltf.ComponentUshort
	}
	data := make([]byte, 0, 3*len(triangles)*component.ByteSize())
	for _, t := range triangles {
		for _, v := range t {
			switch {
			case int(v) >= vertices:
				return 0, fmt.Errorf("a triangle uses vertex %d of %d", v, vertices)
			case component == gltf.ComponentUshort:
				data = binary.LittleEndian.AppendUint16(data, uint16(v))
			default:
				data = binary.LittleEndian.AppendUint32(data, v)
			}
		}
	}
	a := gltf.Accessor{ComponentType: component, Type: gltf.AccessorScalar, Count: 3 * len(triangles)}
	return e.accessor("indices", a, gltf.TargetElementArrayBuffer, data), nil
}

func (e *encoder) accessor(use string, a gltf.Accessor, target gltf.Target, data []byte) int {
	return intern(e.accessors, accessorKey{use, a.ComponentType, sha256.Sum256(data)}, &e.doc.Accessors, func() *gltf.Accessor {
		a.BufferView = new(e.view(data, target))
		return &a
	})
}

func (e *encoder) view(data []byte, target gltf.Target) int {
	e.doc.BufferViews = append(e.doc.BufferViews, &gltf.BufferView{ByteOffset: len(e.bin), ByteLength: len(data), Target: target})
	e.bin = append(e.bin, data...)
	e.bin = append(e.bin, make([]byte, -len(e.bin)&3)...)
	return len(e.doc.BufferViews) - 1
}
