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
	numbers   map[geom.Material]int // in materials
	pictures  map[*geom.Texture]string
	pngOnly   bool // MuJoCo reads no JPEG
}

func newPalette(files Files) *palette {
	return &palette{files: files, numbers: map[geom.Material]int{}, pictures: map[*geom.Texture]string{}}
}

// material returns the name of a part's material.
func (p *palette) material(part *geom.Part) string {
	m := meshops.Plain()
	if part.Material != nil {
		m = *part.Material
	}
	if len(part.Colors) > 0 { // no format here shades by vertex, so the part takes their mean
		for channel := range 3 {
			sum := 0.0
			for _, c := range part.Colors {
				sum += float64(c[channel])
			}
			m.Color[channel] *= sum / float64(len(part.Colors))
		}
	}
	if _, known := p.numbers[m]; !known {
		p.numbers[m], p.materials = len(p.materials), append(p.materials, &m)
	}
	return materialName(p.numbers[m])
}

func materialName(i int) string { return fmt.Sprint("material", i) }

func opacity(m *geom.Material) float64 {
	if m.Alpha == geom.Opaque {
		return 1
	}
	return m.Color[3]
}

// picture returns the name of a texture's file.
func (p *palette) picture(t *geom.Texture) (string, error) {
	if p.pictures[t] == "" {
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
		p.pictures[t] = fmt.Sprintf("textures/%d.%s", len(p.pictures), extension)
		p.files[p.pictures[t]] = file.Data
	}
	return p.pictures[t], nil
}
