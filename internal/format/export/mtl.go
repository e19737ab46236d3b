package export

import (
	"bytes"
	"cmp"
	"fmt"

	"setpiece/geom"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/mesh/texture"
)

// writeMTL writes a material that has been through [oneUVSet], in the statements that Blender reads.
func writeMTL(out *bytes.Buffer, name string, m geom.Material, colours *palette) error {
	maps, err := mtlMaps(&m)
	if err != nil {
		return fmt.Errorf("a texture of the scene: %w", err)
	}
	line := func(key string, numbers ...float64) { fmt.Fprintln(out, key, join(" ", numbers...)) }
	glow := m.Glow()
	fmt.Fprintln(out, "newmtl", name)
	line("Kd", m.Color[:3]...)
	line("Ke", glow[:]...)
	line("d", opacity(&m))
	line("Ns", 1000*(1-m.Roughness)*(1-m.Roughness))
	line("Pr", m.Roughness)
	line("Pm", m.Metallic)
	if index := m.Factor("ior", "ior", 0); index > 0 {
		line("Ni", index)
	}
	if coat := m.Factor("clearcoat", "clearcoatFactor", 0); coat > 0 {
		line("Pc", coat)
		line("Pcr", m.Factor("clearcoat", "clearcoatRoughnessFactor", 0))
	}
	for _, use := range maps {
		if use.texture == nil {
			continue
		}
		file, err := colours.picture(use.texture)
		if err != nil {
			return err
		}
		fmt.Fprintln(out, use.key+mtlOptions(use.texture), file)
	}
	return nil
}

type mtlMap struct {
	key     string
	texture *geom.Texture
}

// mtlMaps returns the maps of m with their factors baked in, and whitens a colour that was. Some
// programs multiply a map by the colour, and others drop the colour. With white, all agree.
func mtlMaps(m *geom.Material) (maps []mtlMap, err error) {
	if tint := [3]float64(m.Color[:3]); m.ColorMap != nil && tint != [3]float64{1, 1, 1} {
		if m.ColorMap, err = texture.Tint(m.ColorMap, tint); err != nil {
			return nil, err
		}
		m.Color = [4]float64{1, 1, 1, m.Color[3]}
	}
	maps = []mtlMap{{"map_Kd", m.ColorMap}, {"map_Bump", m.NormalMap}, {"map_Ke", m.EmissionMap}}
	if m.ColorMap != nil && m.Alpha != geom.Opaque && texture.Alpha(m.ColorMap) != geom.Opaque {
		maps = append(maps, mtlMap{"map_d", m.ColorMap})
	}
	if m.MetallicRoughnessMap == nil {
		return maps, nil
	}
	for i, key := range []string{"map_Pr", "map_Pm"} {
		factor := []float64{m.Roughness, m.Metallic}[i]
		grey, err := texture.Combine(func(t []texture.Texel) texture.Texel {
			v := factor * t[0][1+i]
			return texture.Texel{v, v, v, 1}
		}, m.MetallicRoughnessMap)
		if err != nil {
			return nil, err
		}
		maps = append(maps, mtlMap{key, grey})
	}
	return maps, nil
}

func mtlOptions(t *geom.Texture) (options string) {
	if by := t.Transform; by != (geom.UVTransform{}) {
		u, v := by.Apply(0, 1) // OBJ's origin is at the bottom
		options += " -s " + join(" ", by.Scale[0], by.Scale[1], 1) + " -o " + join(" ", u, 1-v, 0)
	}
	if t.Wrap == [2]geom.Wrap{geom.Clamp, geom.Clamp} {
		options += " -clamp on"
	}
	if t.Strength != 0 {
		options += " -bm " + join("", t.Strength)
	}
	return options
}

// oneUVSet returns a part for a format with one set of texture coordinates and no glass. The set
// is that of the first map, with its transform baked in, which every program then shows rightly.
// Other maps stay if a scale and an offset can place them.
func oneUVSet(part geom.Part) *geom.Part {
	m := meshops.MaterialOf(&part)
	m = m.Blended()
	if maps := m.Textures(); len(maps) > 0 {
		lead, uvs := maps[0], part.UVsFor(maps[0])
		part.UVs = make([][2]float32, len(uvs))
		for i, uv := range uvs {
			u, v := lead.Transform.Apply(float64(uv[0]), float64(uv[1]))
			part.UVs[i] = [2]float32{float32(u), float32(v)}
		}
		m = m.Retextured(func(t *geom.Texture) *geom.Texture { return after(lead, *t) })
	}
	part.Material, part.UVs2 = &m, nil
	return &part
}

// after returns t for coordinates that lead's transform has been applied to, or nil.
func after(lead *geom.Texture, t geom.Texture) *geom.Texture {
	spelt := func(by geom.UVTransform) geom.UVTransform {
		return cmp.Or(by, geom.UVTransform{Scale: [2]float64{1, 1}})
	}
	first, own := spelt(lead.Transform), spelt(t.Transform)
	if t.SecondUVs != lead.SecondUVs || own != first && (own.Rotation != 0 || first.Rotation != 0 || first.Scale[0]*first.Scale[1] == 0) {
		return nil
	}
	t.SecondUVs, t.Transform = false, geom.UVTransform{}
	for i := 0; i < 2 && own != first; i++ {
		t.Transform.Scale[i] = own.Scale[i] / first.Scale[i]
		t.Transform.Offset[i] = own.Offset[i] - first.Offset[i]*t.Transform.Scale[i]
	}
	return &t
}
