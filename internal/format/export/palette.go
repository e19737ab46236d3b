package export

import (
	"fmt"

	"setpiece/geom"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/mesh/texture"
)

// A palette numbers the materials and pictures of a scene, and writes each picture once.
type palette struct {
	files     Files
	materials []*geom.Material
	numbers   map[string]int // in materials
	pictures  map[geom.Picture]string
	pngOnly   bool // MuJoCo reads no JPEG
}

func newPalette(files Files) *palette {
	return &palette{files: files, numbers: map[string]int{}, pictures: map[geom.Picture]string{}}
}

// material returns the name of a part's material.
func (p *palette) material(part *geom.Part) string {
	m := meshops.MaterialOf(part)
	if len(part.Colors) > 0 { // no format here shades by vertex, so the part takes their mean
		for channel := range 3 {
			sum := 0.0
			for _, c := range part.Colors {
				sum += float64(c[channel])
			}
			m.Color[channel] *= sum / float64(len(part.Colors))
		}
	}
	key := fingerprint(&m)
	if _, known := p.numbers[key]; !known {
		p.numbers[key], p.materials = len(p.materials), append(p.materials, &m)
	}
	return materialName(p.numbers[key])
}

// fingerprint is equal for materials that have the same factors, and lay the same pictures alike.
func fingerprint(m *geom.Material) string {
	var key []byte
	bare := m.Retextured(func(t *geom.Texture) *geom.Texture {
		key = fmt.Appendf(key, "%p %v %v;", t.Data, t.Sampling, t.Strength)
		return anyMap
	})
	return fmt.Sprintf("%s %#v", key, bare)
}

// anyMap stands in a fingerprint for a map, whose address does not matter.
var anyMap = new(geom.Texture)

func materialName(i int) string { return fmt.Sprint("material", i) }

func opacity(m *geom.Material) float64 {
	if m.Alpha == geom.Opaque {
		return 1
	}
	return m.Color[3]
}

// picture returns the name of a texture's file.
func (p *palette) picture(t *geom.Texture) (string, error) {
	if p.pictures[t.Picture()] == "" {
		file, extension := t, "png"
		if t.MIME == "image/jpeg" && p.pngOnly {
			pixels, err := texture.Decode(t.Data)
			if err != nil {
				return "", fmt.Errorf("a texture of the scene: %w", err)
			}
			file = texture.PNG(pixels)
		} else if t.MIME == "image/jpeg" {
			extension = "jpg"
		}
		p.pictures[t.Picture()] = fmt.Sprintf("textures/%d.%s", len(p.pictures), extension)
		p.files[p.pictures[t.Picture()]] = file.Data
	}
	return p.pictures[t.Picture()], nil
}
