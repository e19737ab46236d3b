package meshfile

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"setpiece/geom"
)

// A library is the materials that an OBJ file may use. Textures are read when a face needs them.
type library struct {
	OBJOptions
	warnings  []string
	loaded    map[string]bool
	parsed    bool // some file was read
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
	l.parsed = true
	d := common
	if l.SweetHome {
		d = sweetHome
	}
	for _, e := range parseMTL(data, d) {
		l.entries[e.name] = e
	}
}

// warnOfLacking tells of the first of some materials that the files do not define, unless one of those is itself missing.
func (l *library) warnOfLacking(names []string) {
	for _, name := range names {
		none := name == "" || slices.Contains([]string{"(null)", "none", "default"}, strings.ToLower(name)) // as exporters say it
		if l.parsed && len(l.warnings) == 0 && !none && l.entries[name] == nil {
			l.warnings = append(l.warnings, fmt.Sprintf("its MTL file has no material %.40q, so those faces are plain; export the two files again together", name))
		}
	}
}

// material returns the named material, or nil for one that no library has.
func (l *library) material(name string) (m *geom.Material, err error) {
	if e := l.entries[name]; e != nil && l.materials[name] == nil {
		l.materials[name], err = l.dress(e)
	}
	return l.materials[name], err
}
