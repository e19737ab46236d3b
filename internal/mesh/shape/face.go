package shape

import (
	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/mesh/meshops"
)

type vertex struct{ at, normal r3.Vector }

// A face is a triangle that shares nothing, so that it can be cut and repainted on its own.
type face struct {
	corners [3]vertex
	look    *look
	grain   int // the axis that wood runs along
	joint   *geom.Joint
}

// facesOf returns the triangles of a part with normals. Its grain follows the longest side of box.
func facesOf(part geom.Part, l *look, box geom.Box) []face {
	faces, grain := make([]face, len(part.Triangles)), int(box.Size().LargestComponent())
	for i, t := range part.Triangles {
		faces[i].look, faces[i].grain = l, grain
		for k, v := range t {
			faces[i].corners[k] = vertex{part.Positions[v].Vector(), part.Normals[v].Vector()}
		}
	}
	return faces
}

func (f *face) centre() r3.Vector {
	return f.corners[0].at.Add(f.corners[1].at).Add(f.corners[2].at).Mul(1.0 / 3)
}

func (f *face) area() r3.Vector {
	return f.corners[1].at.Sub(f.corners[0].at).Cross(f.corners[2].at.Sub(f.corners[0].at))
}

// split appends the pieces of f to out. Where says whether to cut an edge, and how far along. It
// sees each edge the same way round from both sides, so neighbours are cut alike and no crack opens.
func (f face) split(out []face, where func(a, b r3.Vector) (float64, bool)) []face {
	var cut [3]bool
	var at [3]vertex
	for k := range 3 {
		a, b := f.corners[k], f.corners[(k+1)%3]
		if a.at.Cmp(b.at) > 0 {
			a, b = b, a
		}
		var t float64
		if t, cut[k] = where(a.at, b.at); cut[k] {
			at[k] = vertex{mix(a.at, b.at, t), mix(a.normal, b.normal, t).Normalize()}
		}
	}
	v := f.corners
	add := func(a, b, c vertex) { out = append(out, face{[3]vertex{a, b, c}, f.look, f.grain, f.joint}) }
	for i := range 3 {
		j, k := (i+1)%3, (i+2)%3
		switch {
		case !cut[i]:
			continue
		case cut[j] && cut[k]:
			add(v[i], at[i], at[k])
			add(v[j], at[j], at[i])
			add(v[k], at[k], at[j])
			add(at[i], at[j], at[k])
		case cut[j]:
			add(v[j], at[j], at[i])
			add(v[i], at[i], at[j])
			add(v[i], at[j], v[k])
		case cut[k]:
			continue // the next edge starts the pair
		default:
			add(v[i], at[i], v[k])
			add(at[i], v[j], v[k])
		}
		return out
	}
	return append(out, f)
}

// assemble returns a part for each look and joint, in the order of first use, without triangles of no area.
func assemble(faces []face) *geom.Mesh {
	type shared struct {
		part, grain int
		at, normal  geom.Vertex
	}
	type piece struct {
		look
		joint *geom.Joint
	}
	mesh, parts, materials := &geom.Mesh{}, map[piece]int{}, map[material]*geom.Material{}
	indices := make(map[shared]uint32, len(faces))
	for _, f := range faces {
		rounded := geom.Part{Positions: []geom.Vertex{geom.VertexOf(f.corners[0].at), geom.VertexOf(f.corners[1].at), geom.VertexOf(f.corners[2].at)}}
		area := meshops.Area(&rounded, [3]uint32{0, 1, 2})
		if !(area.Norm2() > 0) {
			continue
		}
		i, ok := parts[piece{*f.look, f.joint}]
		if !ok {
			if materials[f.look.material] == nil {
				materials[f.look.material] = f.look.material.build()
			}
			i, parts[piece{*f.look, f.joint}] = len(mesh.Parts), len(mesh.Parts)
			mesh.Parts = append(mesh.Parts, geom.Part{Name: f.look.part, Joint: f.joint, Material: materials[f.look.material]})
		}
		part := &mesh.Parts[i]
		var t [3]uint32
		for k, c := range f.corners {
			if c.normal == (r3.Vector{}) {
				c.normal = area.Normalize()
			}
			key := shared{i, f.grain, rounded.Positions[k], geom.VertexOf(c.normal)}
			if t[k], ok = indices[key]; ok {
				continue
			}
			t[k], indices[key] = uint32(len(part.Positions)), uint32(len(part.Positions))
			part.Positions, part.Normals = append(part.Positions, key.at), append(part.Normals, key.normal)
			if across := others[f.grain]; part.Material.ColorMap != nil {
				part.UVs = append(part.UVs, [2]float32{key.at[f.grain] / float32(100*wood.Width), (key.at[across[0]] + 0.8*key.at[across[1]]) / float32(100*wood.Height)})
			}
		}
		part.Triangles = append(part.Triangles, t)
	}
	return mesh
}
