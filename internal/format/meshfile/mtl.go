package meshfile

import (
	"fmt"
	"path"
	"strings"

	"setpiece/geom"
)

// A library is the materials that an OBJ file may use. Textures are read when a face needs them.
type library struct {
	OBJOptions
	warnings  []string
	loaded    map[string]bool
	entries   map[string]*mtlEntry
	materials map[string]*geom.Material
	pictures  map[pictureKey]*geom.Texture
	alphas    map[geom.Picture]geom.AlphaMode
}

func newLibrary(opts OBJOptions) *library {
	return &library{
		OBJOptions: opts, loaded: map[string]bool{}, entries: map[string]*mtlEntry{}, materials: map[string]*geom.Material{},
		pictures: map[pictureKey]*geom.Texture{}, alphas: map[geom.Picture]geom.AlphaMode{},
	}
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
	d := common
	if l.SweetHome {
		d = sweetHome
	}
	for _, e := range parseMTL(data, d) {
		l.entries[e.name] = e
	}
}

// material returns the named material, or nil for one that no library has.
func (l *library) material(name string) (m *geom.Material, err error) {
	if e := l.entries[name]; e != nil && l.materials[name] == nil {
		l.materials[name], err = l.dress(e)
	}
	return l.materials[name], err
}
