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

// MaterialOf returns a copy of what a part shows: its material or the plain one, without the maps
// that it has no texture coordinates for.
func MaterialOf(p *geom.Part) geom.Material {
	if p.Material == nil {
		return Plain()
	}
	return p.Material.Retextured(func(t *geom.Texture) *geom.Texture {
		if len(p.UVs) != len(p.Positions) || len(p.UVsFor(t)) != len(p.Positions) {
			return nil
		}
		return t
	})
}
