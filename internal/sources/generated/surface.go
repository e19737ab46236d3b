package generated

import (
	"slices"

	"setpiece/geom"
	"setpiece/internal/mesh/texture"
)

// trimeshRoughness is just under what trimesh gives a plain material, and rougher than any metal
// that is meant to look like one.
const trimeshRoughness = 0.9

// withoutAccidentalMetal mends the materials of Hunyuan3D and other programs that export through
// trimesh. It leaves out the metalness, which glTF then takes to be 1.
func withoutAccidentalMetal(mesh *geom.Mesh) *geom.Mesh {
	parts := slices.Clone(mesh.Parts)
	for i, part := range parts {
		if m := part.Material; m != nil && m.Metallic == 1 && m.MetallicRoughnessMap == nil && m.Roughness >= trimeshRoughness {
			parts[i].Material = new(*m)
			parts[i].Material.Metallic = 0
		}
	}
	return &geom.Mesh{Parts: parts}
}

// withLinearColors converts vertex colours that are sRGB.
func withLinearColors(mesh *geom.Mesh) *geom.Mesh {
	parts := slices.Clone(mesh.Parts)
	for i, part := range parts {
		parts[i].Colors = slices.Clone(part.Colors)
		for j, color := range part.Colors {
			for channel, value := range color[:3] {
				parts[i].Colors[j][channel] = float32(texture.Linear(float64(value)))
			}
		}
	}
	return &geom.Mesh{Parts: parts}
}
