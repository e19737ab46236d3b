package pattern

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/mesh/meshops"
)

// Apply returns mesh with patterns, which are listed by the name of a material or, where none has it, of a part.
// A pattern that is none of [Names] changes nothing.
func Apply(mesh *geom.Mesh, by map[string]string) *geom.Mesh {
	byPart := maps.Clone(by)
	for _, part := range mesh.Parts {
		delete(byPart, part.Material.Name)
	}
	return Each(mesh, meshops.Even(1), (*Pattern).Cover, func(part *geom.Part) *Pattern {
		return Named(cmp.Or(by[part.Material.Name], byPart[part.Name]))
	})
}

// Each returns mesh with the pattern that choose gives each part, if any, at its real size once the mesh has a scale.
// Cover changes the copy of each material. If no part gets one, it returns mesh itself.
func Each(mesh *geom.Mesh, scale r3.Vector, cover func(*Pattern, *geom.Material), choose func(*geom.Part) *Pattern) *geom.Mesh {
	type coat struct {
		material *geom.Material
		pattern  *Pattern
	}
	out, coats := *mesh, map[coat]*geom.Material{}
	out.Parts = slices.Clone(mesh.Parts)
	for i, part := range out.Parts {
		c := coat{part.Material, choose(&part)}
		if c.pattern == nil {
			continue
		}
		if coats[c] == nil {
			coats[c] = new(meshops.MaterialOf(&part))
			cover(c.pattern, coats[c])
		}
		out.Parts[i] = c.pattern.Lay(part, scale)
		out.Parts[i].Material = coats[c]
	}
	if len(coats) == 0 {
		return mesh
	}
	return &out
}

// Lay returns a part with the picture laid on each triangle from the side that it faces, so that courses are level.
func (p *Pattern) Lay(part geom.Part, scale r3.Vector) geom.Part {
	type corner struct {
		vertex uint32
		uv     [2]float32
	}
	out, indices := part, make(map[corner]uint32, len(part.Positions))
	out.Positions, out.Normals, out.UVs, out.UVs2, out.Colors, out.Triangles = nil, nil, nil, nil, nil, nil
	longest := geom.Instance{Mesh: &geom.Mesh{Parts: []geom.Part{part}}, Scale: scale}.Bounds().Size().LargestComponent()
	for _, t := range part.Triangles {
		across, down := p.axes(meshops.Area(&part, t).Normalize(), longest)
		for k, v := range t {
			at := geom.Instance{Scale: scale}.World(part.Positions[v])
			c := corner{v, [2]float32{float32(at.Dot(across) / p.Width), float32(at.Dot(down) / p.Height)}}
			index, known := indices[c]
			if !known {
				index, out.Positions, out.UVs = uint32(len(out.Positions)), append(out.Positions, part.Positions[v]), append(out.UVs, c.uv)
				indices[c] = index
				if len(part.Normals) > 0 {
					out.Normals = append(out.Normals, part.Normals[v])
				}
				if len(part.Colors) > 0 {
					out.Colors = append(out.Colors, part.Colors[v])
				}
			}
			t[k] = index
		}
		out.Triangles = append(out.Triangles, t)
	}
	return out
}

// axes returns what takes a point of a face with a normal to metres across and down the picture.
func (p *Pattern) axes(n r3.Vector, longest r3.Axis) (across, down r3.Vector) {
	const roof = 0.35 // the sine of the slope from which a face has a downhill
	units, facing := [3]r3.Vector{{X: 1}, {Y: 1}, {Z: 1}}, n.LargestComponent()
	if p.Along && facing != longest {
		return units[longest], units[3-facing-longest]
	}
	slope := math.Hypot(n.X, n.Y)
	if slope < roof {
		return units[r3.XAxis], units[r3.YAxis]
	}
	if across = units[r3.XAxis]; math.Abs(n.X) > math.Abs(n.Y) {
		across = units[r3.YAxis]
	}
	return across, r3.Vector{Z: -math.Round(1 / slope)} // in steps, so that a curved surface has few seams
}
