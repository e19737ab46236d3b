package meshfile

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"path"
	"strings"

	"setpiece/geom"
	"setpiece/internal/format/modelio"
	"setpiece/internal/mesh/texture"
)

// A library is the materials that an OBJ file may use. Textures are read when a face needs them.
type library struct {
	OBJOptions
	warnings []string
	loaded   map[string]bool
	entries  map[string]*mtlEntry
	textures map[string]picture
}

type mtlEntry struct {
	geom.Material
	colorMap string // cleared once it is read
}

type picture struct {
	*geom.Texture
	holes bool
}

func newLibrary(opts OBJOptions) *library {
	return &library{OBJOptions: opts, loaded: map[string]bool{}, entries: map[string]*mtlEntry{}, textures: map[string]picture{}}
}

// load reads the files of an mtllib line: one name with spaces in it, or several names.
func (l *library) load(names [][]byte) {
	name := join(names)
	if l.loaded[name] {
		return
	}
	l.loaded[name] = true
	data, err := l.read(name)
	switch {
	case err == nil:
		l.parse(data)
	case len(names) > 1 && strings.HasSuffix(strings.ToLower(string(names[0])), ".mtl"):
		for i := range names {
			l.load(names[i : i+1])
		}
	default:
		l.warnings = append(l.warnings, fmt.Sprintf("its materials are left out: %v", err))
	}
}

// read also looks beside the model, because exporters often write a path of their own machine.
func (l *library) read(name string) ([]byte, error) {
	data, err := l.Folder.Read(name)
	if err == nil {
		return data, nil
	}
	base := path.Base(strings.ReplaceAll(name, `\`, "/"))
	lastWord := base[strings.LastIndex(base, " ")+1:] // all that Sweet Home 3D keeps of a name
	for _, other := range []string{base, lastWord} {
		if data, err := l.Folder.Read(other); err == nil {
			return data, nil
		}
	}
	return nil, err
}

func (l *library) parse(data []byte) {
	linear := !l.SRGB && (bytes.HasPrefix(data, []byte("# Blender")) || bytes.HasPrefix(data, []byte("# Setpiece")))
	m := &mtlEntry{}
	for _, words := range lines(data) {
		var v [3]float32
		args := words[1:]
		n := numbers(args, v[:])
		first := min(max(float64(v[0]), 0), 1)
		switch key := strings.ToLower(string(words[0])); {
		case key == "newmtl":
			m = &mtlEntry{Material: geom.Material{Name: join(args), Color: [4]float64{0.6, 0.6, 0.6, 1}, Roughness: 0.7}}
			l.entries[m.Name] = m
		case key == "map_kd":
			m.colorMap = mapName(args)
		case n == 0:
		case key == "kd":
			for i := range 3 {
				if m.Color[i] = min(max(float64(v[min(i, n-1)]), 0), 1); !linear {
					m.Color[i] = texture.Linear(m.Color[i])
				}
			}
		case key == "d":
			m.Color[3] = first
		case key == "tr" && first < 1: // at 1, the exporter meant "d"
			m.Color[3] = 1 - first
		case key == "ns":
			// Exporters agree on little but that higher is glossier, so the range is kept moderate.
			m.Roughness = 0.8 - 0.5*math.Sqrt(min(max(float64(v[0]), 0), 1000)/1000)
		case key == "pr":
			m.Roughness = first
		case key == "pm":
			m.Metallic = first
		}
	}
}

// mapName returns the file that a map line names, after options such as "-s 1 1 1".
func mapName(args [][]byte) string {
	for len(args) > 2 && args[0][0] == '-' {
		var v [3]float32
		args = args[1+max(1, numbers(args[1:len(args)-1], v[:])):]
	}
	return join(args)
}

// material returns the named material, or nil for one that no library has.
func (l *library) material(name string) (*geom.Material, error) {
	m := l.entries[name]
	if m == nil {
		return nil, nil
	}
	if m.colorMap != "" {
		p, err := l.picture(m.colorMap)
		if err != nil {
			return nil, err
		}
		if m.colorMap = ""; p.Texture != nil { // in OBJ a map replaces the colour
			m.ColorMap, m.Color = p.Texture, [4]float64{1, 1, 1, m.Color[3]}
		}
		if p.holes {
			m.Alpha = geom.Cutout
		}
	}
	if m.Color[3] < 0.99 {
		m.Alpha, m.Roughness = geom.Blend, min(m.Roughness, 0.15)
	}
	return &m.Material, nil
}

func (l *library) picture(name string) (picture, error) {
	p, ok := l.textures[name]
	if ok {
		return p, nil
	}
	data, err := l.read(name)
	if err == nil {
		p.Texture, err = texture.New(data)
	}
	if err == nil { // before looking for holes, so that a large picture is decoded only once
		p.Texture, err = texture.Shrink(p.Texture, textureSide)
	}
	if errors.Is(err, texture.ErrTooLarge) || errors.Is(err, modelio.ErrTooLarge) {
		return p, fmt.Errorf("texture %q: %w", name, err)
	}
	if err != nil {
		l.warnings = append(l.warnings, fmt.Sprintf("texture %q is left out: %v", name, err))
	} else if p.MIME == "image/png" {
		img, err := texture.Decode(p.Data)
		p.holes = err == nil && !texture.IsOpaque(img)
	}
	l.textures[name] = p
	return p, nil
}
