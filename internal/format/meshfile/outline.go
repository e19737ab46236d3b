package meshfile

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"setpiece/internal/base/fault"
	"setpiece/internal/base/textfile"
	"setpiece/internal/format/gltfio"
	"setpiece/internal/format/modelio"
)

// An Outline is what a file says of itself, short of its geometry.
type Outline struct {
	Credit    gltfio.Credit
	Copyright string
	// Branches are the nodes, or an OBJ file's objects, that can be read on their own.
	Branches []gltfio.Branch
	Skinned  bool
}

// IsGLTF reports whether name is that of a .gltf or .glb file.
func IsGLTF(name string) bool { return modelio.Ext(name) == ".glb" || modelio.Ext(name) == ".gltf" }

// Outline returns the outline of a file. One of a format that must be converted is converted.
func (r Reader) Outline(ctx context.Context, file *modelio.File) (o Outline, err error) {
	var f *gltfio.File
	switch {
	case IsGLTF(file.Name):
		f, err = gltfio.OpenOutline(file)
	case modelio.IsConverted(file.Name):
		f, err = r.openConverted(ctx, file)
	case modelio.Ext(file.Name) == ".obj":
		return outlineOBJ(file)
	default:
		return o, nil
	}
	if err != nil {
		return o, err
	}
	defer f.Close()
	return Outline{f.Credit(), f.Copyright(), f.Outline(), f.Skinned()}, nil
}

func outlineOBJ(file *modelio.File) (o Outline, err error) {
	data, err := file.Read()
	if err != nil {
		return o, fault.Inputf("%s: %w", file.Path, err)
	}
	keyword, seen := objectKeyword(data), map[string]bool{}
	for line := range bytes.Lines(data) {
		if name, ok := objectName(line, keyword); ok && !seen[name] {
			seen[name], o.Branches = true, append(o.Branches, gltfio.Branch{Name: name, HasMesh: true})
		}
	}
	return o, nil
}

// objectKeyword returns the letter that starts the objects of an OBJ file: some exporters write only groups.
func objectKeyword(data []byte) byte {
	if bytes.HasPrefix(data, []byte("o ")) || bytes.Contains(data, []byte("\no ")) {
		return 'o'
	}
	return 'g'
}

func starts(line []byte, keyword byte) bool {
	return len(line) > 1 && line[0] == keyword && line[1] <= ' '
}

func objectName(line []byte, keyword byte) (name string, ok bool) {
	if !starts(line, keyword) {
		return "", false
	}
	name, err := textfile.Decode(bytes.TrimSpace(line[1:]))
	return name, err == nil
}

// onlyObject returns the text of an OBJ file without the faces of its other objects.
func onlyObject(data []byte, object string) ([]byte, error) {
	var kept []byte
	var names []string
	keyword, within := objectKeyword(data), false
	for line := range bytes.Lines(data) {
		if name, ok := objectName(line, keyword); ok {
			within, names = name == object, append(names, name)
		}
		if within || !starts(line, 'f') {
			kept = append(kept, line...)
		}
	}
	if !slices.Contains(names, object) {
		return nil, fmt.Errorf("no object is named %q; use one such as %.40q", object, names[:min(len(names), 8)])
	}
	return kept, nil
}
