package geom

import (
	"math"

	"github.com/golang/geo/r3"
)

// A Vertex is a point or a normal as glTF stores it, so a mesh survives a file unchanged.
type Vertex [3]float32

// VertexOf rounds v to a Vertex.
func VertexOf(v r3.Vector) Vertex { return Vertex{float32(v.X), float32(v.Y), float32(v.Z)} }

// Vector returns v at full precision.
func (v Vertex) Vector() r3.Vector {
	return r3.Vector{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2])}
}

// A Mesh is a soup of triangles. It may be open, cut itself or fall into loose pieces.
//
// Meshes are shared between scenes and goroutines, and what is learnt about one is remembered
// by its address. Never change a mesh that has been handed on: make a new one.
type Mesh struct {
	Parts []Part
}

// A Part is the triangles of a mesh that share a name and a material.
// Normals, UVs, UVs2 and Colors are each empty or as long as Positions.
type Part struct {
	Name      string // such as "seat"; may be empty or repeated
	Positions []Vertex
	Normals   []Vertex     // unit length; without them the part is shaded flat
	UVs       [][2]float32 // (0, 0) is the top left of a texture
	UVs2      [][2]float32 // for the maps that ask for a second set; only with UVs
	Colors    [][4]float32 // linear RGBA, multiplied into the material's colour
	Triangles [][3]uint32  // anticlockwise seen from outside, where there is an outside
	Material  *Material    // nil for a plain matt grey
	Joint     *Joint       // that it moves with; nil for a part that stays
	Mass      float64      // kilograms, if its maker says
}

// UVsFor returns the texture coordinates that t follows, which the part may lack.
func (p *Part) UVsFor(t *Texture) [][2]float32 {
	if t.SecondUVs {
		return p.UVs2
	}
	return p.UVs
}

// TriangleCount returns the number of triangles in all parts.
func (m *Mesh) TriangleCount() int {
	n := 0
	for _, part := range m.Parts {
		n += len(part.Triangles)
	}
	return n
}

// Bounds returns the box around the triangles of m.
func (m *Mesh) Bounds() Box {
	return Instance{Mesh: m, Scale: r3.Vector{X: 1, Y: 1, Z: 1}}.Bounds()
}

// Transformed returns a mesh with the given positive scale, and then the pose, baked into its
// vertices and into the lengths that its materials give. It shares everything else with m.
func (m *Mesh) Transformed(scale r3.Vector, pose Pose) *Mesh {
	in := Instance{m, pose, scale}
	out := &Mesh{Parts: make([]Part, len(m.Parts))}
	materials := map[*Material]*Material{}
	for i, part := range m.Parts {
		if materials[part.Material] == nil {
			materials[part.Material] = part.Material.Scaled(math.Cbrt(scale.X*scale.Y*scale.Z), "thicknessFactor", "attenuationDistance")
		}
		part.Material = materials[part.Material]
		part.Positions, part.Mass = mapVertices(part.Positions, in.World), part.Mass*scale.X*scale.Y*scale.Z
		part.Joint = part.Joint.Mapped(func(v r3.Vector) r3.Vector {
			return pose.Apply(r3.Vector{X: v.X * scale.X, Y: v.Y * scale.Y, Z: v.Z * scale.Z})
		})
		part.Normals = mapVertices(part.Normals, func(v Vertex) r3.Vector {
			n := v.Vector()
			return pose.Rotation.Apply(r3.Vector{X: n.X / scale.X, Y: n.Y / scale.Y, Z: n.Z / scale.Z}).Normalize()
		})
		out.Parts[i] = part
	}
	return out
}

func mapVertices(vertices []Vertex, f func(Vertex) r3.Vector) []Vertex {
	if len(vertices) == 0 {
		return nil
	}
	out := make([]Vertex, len(vertices))
	for i, v := range vertices {
		out[i] = VertexOf(f(v))
	}
	return out
}

// BoxPart returns the six faces of b, shaded flat.
func BoxPart(b Box, material *Material) Part {
	part := Part{Material: material}
	for _, corner := range b.Corners() {
		part.Positions = append(part.Positions, VertexOf(corner))
	}
	for _, f := range [6][4]uint32{{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}} {
		part.Triangles = append(part.Triangles, [3]uint32{f[0], f[1], f[2]}, [3]uint32{f[0], f[2], f[3]})
	}
	return part
}
