package meshfile

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"setpiece/geom"
	"setpiece/internal/format/modelio"
	"setpiece/internal/mesh/texture"
)

// An mtlDresser gives one material its maps. Once it fails, it keeps the error and reads nothing.
type mtlDresser struct {
	*library
	*mtlEntry
	err error
}

// dress returns the material of an entry with its maps. In OBJ, a map replaces its factor.
func (l *library) dress(e *mtlEntry) (*geom.Material, error) {
	d, m := &mtlDresser{library: l, mtlEntry: e}, e.factors()
	d.colors(m)
	d.relief(m)
	d.finish(m)
	m.OcclusionMap = d.texture("map_ao", false)
	if m.EmissionMap = d.texture("map_ke", false); m.EmissionMap != nil && m.Emission == [3]float64{} {
		m.Emission = [3]float64{1, 1, 1}
	} else if m.EmissionMap == nil && e.maps["map_ke"].file != "" {
		m.Emission = [3]float64{} // or all of it would glow
	}
	return m, d.err
}

// texture returns the map of a statement, or nil.
func (d *mtlDresser) texture(key string, seeThrough bool) *geom.Texture {
	statement, ok := d.maps[key]
	if !ok || d.err != nil {
		return nil
	}
	var picture *geom.Texture
	if picture, d.err = d.picture(statement.file, seeThrough); picture == nil {
		return nil
	}
	return &geom.Texture{MIME: picture.MIME, Data: picture.Data, Sampling: statement.Sampling}
}

// sound returns a map that was made from others, or warns that one of those is damaged.
func (d *mtlDresser) sound(t *geom.Texture, err error) *geom.Texture {
	if err != nil {
		d.warnings = append(d.warnings, fmt.Sprintf("a texture of material %q is left out: %v", d.name, err))
		return nil
	}
	return t
}

// channel returns the reader of the one value that a statement takes from its picture.
func (d *mtlDresser) channel(key string) func(texture.Texel) float64 {
	name := d.maps[key].channel
	if i := strings.Index("rgbm", name); len(name) == 1 && i >= 0 {
		return func(t texture.Texel) float64 { return t[i] }
	}
	return texture.Texel.Grey
}

// colors sets the colour map, with the opacities of map_d or else its own.
func (d *mtlDresser) colors(m *geom.Material) {
	own := d.maps["map_d"].file == "" || d.maps["map_d"].file == d.maps["map_kd"].file
	if m.ColorMap = d.texture("map_kd", own); m.ColorMap != nil {
		m.Color = [4]float64{1, 1, 1, m.Color[3]}
	}
	if mask := d.texture("map_d", true); mask != nil {
		if m.Color[3] == 0 { // the factor that the map replaces
			m.Color[3], m.Alpha = 1, geom.Opaque
		}
		opacity := d.channel("map_d")
		if texture.Alpha(mask) != geom.Opaque {
			opacity = func(t texture.Texel) float64 { return t[3] }
		}
		if !own {
			m.ColorMap = cmp.Or(d.sound(texture.Combine(func(t []texture.Texel) texture.Texel {
				return texture.Texel{t[0][0], t[0][1], t[0][2], opacity(t[1])}
			}, m.ColorMap, mask)), m.ColorMap)
		}
	}
	if m.ColorMap != nil && m.Alpha == geom.Opaque {
		if m.Alpha = d.alpha(m.ColorMap); d.dialect == sweetHome {
			m.Alpha = min(m.Alpha, geom.Cutout)
		}
	}
}

// relief sets the normal map. Either statement may hold normals or heights.
func (d *mtlDresser) relief(m *geom.Material) {
	for _, key := range []string{"norm", "bump"} {
		strength := d.maps[key].strength
		if m.NormalMap != nil || strength == 0 {
			continue
		}
		if t := d.texture(key, false); t != nil {
			if strength != 1 {
				t.Strength = strength
			}
			m.NormalMap = d.sound(texture.Normals(t))
		}
	}
}

// finish packs the maps of roughness and of metalness into one.
func (d *mtlDresser) finish(m *geom.Material) {
	rough, roughness := d.texture("map_pr", false), d.channel("map_pr")
	if rough == nil {
		if rough, roughness = d.texture("map_ns", false), d.channel("map_ns"); rough != nil && d.dialect != blender {
			roughness = func(t texture.Texel) float64 { return roughnessOf(t.Grey()) }
		}
	}
	metal, metalness := d.texture("map_pm", false), d.channel("map_pm")
	if metal == nil && d.dialect == blender { // for others, it is the surroundings that a mirror shows
		metal = d.texture("refl", false)
	}
	if rough == nil && metal == nil {
		return
	}
	m.MetallicRoughnessMap = d.sound(texture.Combine(func(t []texture.Texel) texture.Texel {
		return texture.Texel{1, roughness(t[0]), metalness(t[1]), 1}
	}, rough, metal))
	if m.MetallicRoughnessMap != nil && rough != nil {
		m.Roughness = 1
	}
	if m.MetallicRoughnessMap != nil && metal != nil {
		m.Metallic = 1
	}
}

type pictureKey struct {
	name       string
	seeThrough bool
}

// picture returns a file's picture, reduced so that a large one is decoded only once. One that
// is missing or damaged gives nil and a warning.
func (l *library) picture(name string, seeThrough bool) (*geom.Texture, error) {
	t, ok := l.pictures[pictureKey{name, seeThrough}]
	if ok {
		return t, nil
	}
	data, err := l.read(name)
	if err == nil {
		t, err = texture.New(data)
	}
	if err == nil {
		t, err = texture.Shrink(t, texture.Side, seeThrough)
	}
	if errors.Is(err, texture.ErrTooLarge) || errors.Is(err, modelio.ErrTooLarge) {
		return nil, fmt.Errorf("texture %q: %w", name, err)
	}
	if err != nil {
		t, l.warnings = nil, append(l.warnings, fmt.Sprintf("texture %q is left out: %v", name, err))
		l.pictures[pictureKey{name, !seeThrough}] = nil
	}
	l.pictures[pictureKey{name, seeThrough}] = t
	return t, nil
}

// alpha is [texture.Alpha], asked once for each picture.
func (l *library) alpha(t *geom.Texture) geom.AlphaMode {
	if _, ok := l.alphas[t.Picture()]; !ok {
		l.alphas[t.Picture()] = texture.Alpha(t)
	}
	return l.alphas[t.Picture()]
}
