package meshfile

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"setpiece/geom"
	"setpiece/internal/format/modelio"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/mesh/texture"
)

// objCrease is the sharpest bend, in radians, that a smoothing group blends across.
const objCrease = 50 * math.Pi / 180

// OBJOptions say where an OBJ file's materials are, and how to read them.
type OBJOptions struct {
	Folder *modelio.Folder
	// SweetHome reads only what such a library means of a material: a colour, its map, an opacity and a gloss.
	SweetHome bool
}

// DecodeOBJ reads a Wavefront OBJ file with its materials, taking Y as up and +Z as the front.
// Textures are reduced as by [Reader.Read]. The warnings name materials and textures that were left out.
func DecodeOBJ(data []byte, opts OBJOptions) (mesh *geom.Mesh, warnings []string, err error) {
	if objTooLarge(bytes.NewReader(data), int64(len(data))) {
		return nil, nil, modelio.ErrTooManyTriangles
	}
	return decodeOBJ(data, opts)
}

func decodeOBJ(data []byte, opts OBJOptions) (mesh *geom.Mesh, warnings []string, err error) {
	r := &objReader{library: newLibrary(opts), parts: map[objKey]*objPart{}}
	for number, words := range lines(data) {
		if err := r.line(words); err != nil {
			return nil, nil, fmt.Errorf("line %d: %w", number, err)
		}
	}
	mesh, colored := &geom.Mesh{}, white("vertex colours")
	var colors [][][4]float32
	var materials []string
	for _, p := range r.order {
		colors, materials = append(colors, p.Colors), append(materials, p.key.material)
	}
	r.library.warnOfLacking(materials)
	linearize(colors...)
	for _, p := range r.order {
		if p.Material, err = r.library.material(p.key.material); err != nil {
			return nil, nil, err
		}
		if p.Material == nil || len(p.Material.Textures()) == 0 {
			p.UVs = nil
		}
		if p.Colors != nil && p.Material == nil {
			p.Material = colored
		}
		if p.key.smooth && !p.key.normals {
			p.Part = meshops.Smooth(p.Part, objCrease)
		}
		mesh.Parts = append(mesh.Parts, p.Part)
	}
	if len(mesh.Parts) == 0 {
		return nil, nil, modelio.ErrNoTriangles
	}
	return mesh, r.library.warnings, nil
}

type objReader struct {
	library   *library
	positions []geom.Vertex
	colors    [][4]float32 // as long as positions once any vertex has a colour
	normals   []geom.Vertex
	uvs       [][2]float32

	state     objKey
	current   *objPart
	parts     map[objKey]*objPart
	order     []*objPart
	triangles int
	corners   []objCorner // scratch
	polygon   []uint32    // scratch
}

// An objKey is what the faces of one part have in common.
type objKey struct {
	name, material               string
	smooth, normals, uvs, colors bool
}

// An objCorner is the index of a position, a texture coordinate and a normal; −1 for none.
type objCorner [3]int32

type objPart struct {
	geom.Part
	key      objKey
	vertices map[objCorner]uint32
}

func (r *objReader) line(words [][]byte) error {
	var v [6]float32
	switch args := words[1:]; string(words[0]) {
	case "v":
		n := numbers(args, v[:])
		if n < 3 {
			return errors.New("a vertex needs three finite numbers; export the model again")
		}
		if n == 6 || r.colors != nil {
			for len(r.colors) <= len(r.positions) {
				r.colors = append(r.colors, [4]float32{1, 1, 1, 1})
			}
		}
		if n == 6 {
			r.colors[len(r.positions)] = [4]float32{v[3], v[4], v[5], 1}
		}
		r.positions = append(r.positions, geom.Vertex{v[0], -v[2], v[1]})
	case "vn":
		numbers(args, v[:3])
		r.normals = append(r.normals, geom.VertexOf(geom.Vertex{v[0], -v[2], v[1]}.Vector().Normalize()))
	case "vt":
		numbers(args, v[:2])
		r.uvs = append(r.uvs, [2]float32{v[0], 1 - v[1]})
	case "f":
		return r.face(args)
	case "o", "g":
		r.state.name = join(args)
	case "usemtl":
		r.state.material = join(args)
	case "s":
		r.state.smooth = join(args) != "off" && join(args) != "0"
	case "mtllib":
		r.library.load(args)
	}
	return nil
}

func (r *objReader) face(args [][]byte) error {
	if len(args) < 3 {
		return nil
	}
	if len(args) >= maxWords-1 {
		return errors.New("a face has over a million corners; export the model again, as triangles")
	}
	if r.triangles += len(args) - 2; r.triangles > modelio.MaxTriangles {
		return modelio.ErrTooManyTriangles
	}
	key := r.state
	key.normals, key.uvs, key.colors = true, true, r.colors != nil
	r.corners = r.corners[:0]
	for _, word := range args {
		c := objCorner{-1, -1, -1}
		for k, count := range [3]int{len(r.positions), len(r.uvs), len(r.normals)} {
			var field []byte
			field, word, _ = bytes.Cut(word, []byte("/"))
			if len(field) == 0 {
				continue
			}
			index, _ := strconv.Atoi(string(field)) // a bad number gives one that is out of range
			if index < 0 {
				index += count + 1
			}
			if index >= 1 && index <= count {
				c[k] = int32(index - 1)
			}
		}
		if c[0] < 0 {
			return modelio.ErrNoSuchVertex
		}
		key.uvs = key.uvs && c[1] >= 0
		key.normals = key.normals && c[2] >= 0 && r.normals[c[2]] != geom.Vertex{}
		r.corners = append(r.corners, c)
	}
	p := r.part(key)
	r.polygon = r.polygon[:0]
	for _, c := range r.corners {
		r.polygon = append(r.polygon, r.vertex(p, c))
	}
	p.Triangles = meshops.Triangulate(p.Triangles, p.Positions, r.polygon)
	return nil
}

func (r *objReader) part(key objKey) *objPart {
	if r.current == nil || r.current.key != key {
		if r.parts[key] == nil {
			r.parts[key] = &objPart{Part: geom.Part{Name: key.name}, key: key, vertices: map[objCorner]uint32{}}
			r.order = append(r.order, r.parts[key])
		}
		r.current = r.parts[key]
	}
	return r.current
}

func (r *objReader) vertex(p *objPart, c objCorner) uint32 {
	index, ok := p.vertices[c]
	if ok {
		return index
	}
	index = uint32(len(p.Positions))
	p.vertices[c] = index
	p.Positions = append(p.Positions, r.positions[c[0]])
	if p.key.colors {
		p.Colors = append(p.Colors, r.colors[c[0]])
	}
	if p.key.uvs {
		p.UVs = append(p.UVs, r.uvs[c[1]])
	}
	if p.key.normals {
		p.Normals = append(p.Normals, r.normals[c[2]])
	}
	return index
}

// linearize converts in place the sRGB colours of one file, which run from 0 to 1 or else to 255.
func linearize(lists ...[][4]float32) {
	full := 1.0
	for _, colors := range lists {
		if slices.ContainsFunc(colors, func(c [4]float32) bool { return max(c[0], c[1], c[2]) >= 2 }) {
			full = 255
		}
	}
	for _, colors := range lists {
		for i := range colors {
			for k, c := range colors[i][:3] {
				if colors[i][k] = 0; c > 0 {
					colors[i][k] = float32(texture.Linear(min(float64(c)/full, 1)))
				}
			}
		}
	}
}
