package geom

import (
	"cmp"
	"maps"
	"slices"
)

// A Material is a metallic-roughness surface, as in glTF. Each map multiplies its factor.
type Material struct {
	Name      string
	Color     [4]float64 // linear RGB and opacity
	Metallic  float64
	Roughness float64
	Emission  [3]float64 // linear RGB, each at most 1; see [Material.Glow]
	Alpha     AlphaMode
	Cutoff    float64 // for Cutout; zero means a half
	OneSided  bool    // triangles are not drawn from behind

	ColorMap             *Texture // sRGB and opacity
	NormalMap            *Texture
	MetallicRoughnessMap *Texture // roughness in green, metalness in blue
	EmissionMap          *Texture // sRGB
	OcclusionMap         *Texture // in red

	// Extensions holds glTF's KHR_materials extensions by the rest of their names, such as "clearcoat".
	Extensions map[string]Extension
}

// An Extension is what one of glTF's extensions adds to a material, under glTF's names.
// What it leaves out has glTF's default.
type Extension struct {
	Factors map[string][]float64 // such as "sheenColorFactor": one number, or three
	Maps    map[string]*Texture  // such as "sheenColorTexture"
}

// An AlphaMode says what a material's opacity does.
type AlphaMode int

// The alpha modes of glTF.
const (
	Opaque AlphaMode = iota // opacity is ignored
	Cutout                  // drawn only where opacity reaches the cutoff
	Blend                   // see-through
)

// Factor returns a single number of an extension, or otherwise if m does not give it.
func (m *Material) Factor(extension, name string, otherwise float64) float64 {
	if values := m.Extensions[extension].Factors[name]; len(values) > 0 {
		return values[0]
	}
	return otherwise
}

// SetFactor gives an extension's factor a value. Copies of m keep what they had.
func (m *Material) SetFactor(extension, name string, values ...float64) {
	e := m.Extensions[extension]
	e.Factors = with(e.Factors, name, values)
	m.Extensions = with(m.Extensions, extension, e)
}

func with[V any](old map[string]V, key string, value V) map[string]V {
	changed := make(map[string]V, len(old)+1)
	maps.Copy(changed, old)
	changed[key] = value
	return changed
}

// Threshold returns the least opacity at which a cut-out is drawn.
func (m *Material) Threshold() float64 { return cmp.Or(m.Cutoff, 0.5) }

// Transmission returns the share of light that passes through the surface as through glass.
func (m *Material) Transmission() float64 { return m.Factor("transmission", "transmissionFactor", 0) }

// IsClear reports whether things show through m, by blending or as through glass. It allows a nil m.
func (m *Material) IsClear() bool { return m != nil && (m.Alpha == Blend || m.Transmission() > 0) }

// Glow returns the emission times its strength, which may be above 1.
func (m *Material) Glow() [3]float64 {
	k := m.Factor("emissive_strength", "emissiveStrength", 1)
	return [3]float64{k * m.Emission[0], k * m.Emission[1], k * m.Emission[2]}
}

// Blended returns m for a renderer or a format that has no glass, with opacity in its place.
func (m *Material) Blended() Material {
	const clearest = 0.25 // the opacity at which glass still shows
	out := *m
	if through := m.Transmission(); through > 0 {
		if m.Alpha == Opaque {
			out.Color[3] = 1
		}
		out.Alpha, out.Color[3] = Blend, out.Color[3]*(1-(1-clearest)*through)
	}
	return out
}

// Retextured returns m with each map, in a fixed order, replaced by what change makes of it.
// Where that is nil, a glow or a metalness that the map confined goes with it.
func (m *Material) Retextured(change func(*Texture) *Texture) Material {
	out := *m
	for _, slot := range []**Texture{&out.ColorMap, &out.EmissionMap, &out.NormalMap, &out.MetallicRoughnessMap, &out.OcclusionMap} {
		if *slot != nil {
			*slot = change(*slot)
		}
	}
	if m.EmissionMap != nil && out.EmissionMap == nil {
		out.Emission = [3]float64{}
	}
	if m.MetallicRoughnessMap != nil && out.MetallicRoughnessMap == nil {
		out.Metallic = 0
	}
	out.Extensions = maps.Clone(m.Extensions)
	for _, name := range slices.Sorted(maps.Keys(m.Extensions)) {
		old, e := m.Extensions[name].Maps, Extension{Factors: m.Extensions[name].Factors}
		for _, slot := range slices.Sorted(maps.Keys(old)) {
			if t := change(old[slot]); t != nil {
				e.Maps = with(e.Maps, slot, t)
			}
		}
		out.Extensions[name] = e
	}
	return out
}

// Textures returns the maps of m, in the order of [Material.Retextured].
func (m *Material) Textures() (all []*Texture) {
	m.Retextured(func(t *Texture) *Texture {
		all = append(all, t)
		return t
	})
	return all
}

// Scaled returns m with the named lengths of its volume k times as long, or m itself if it has none.
func (m *Material) Scaled(k float64, lengths ...string) *Material {
	if m == nil || k == 1 || m.Extensions["volume"].Factors == nil {
		return m
	}
	out := *m
	for _, name := range lengths {
		if length := m.Factor("volume", name, 0); length > 0 {
			out.SetFactor("volume", name, k*length)
		}
	}
	return &out
}
