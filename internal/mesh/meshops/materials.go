package meshops

import (
	"setpiece/geom"
)

// Plain returns the matt grey that a part with no material has.
func Plain() geom.Material {
	return geom.Material{Name: "plain grey", Color: [4]float64{0.6, 0.6, 0.6, 1}, Roughness: 0.9}
}

// Materials returns the materials of m, each once, in the order of first use.
func Materials(m *geom.Mesh) []*geom.Material {
	var list []*geom.Material
	seen := map[*geom.Material]bool{nil: true}
	for _, p := range m.Parts {
		if !seen[p.Material] {
			seen[p.Material], list = true, append(list, p.Material)
		}
	}
	return list
}

// Maps returns the places in m that hold a texture.
func Maps(m *geom.Material) [4]**geom.Texture {
	return [4]**geom.Texture{&m.ColorMap, &m.NormalMap, &m.MetallicRoughnessMap, &m.EmissionMap}
}
