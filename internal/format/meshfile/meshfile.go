// Package meshfile reads a model file of any format that Setpiece knows.
package meshfile

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"setpiece/geom"
	"setpiece/internal/base/fault"
	"setpiece/internal/base/textfile"
	"setpiece/internal/format/gltfio"
	"setpiece/internal/format/modelio"
	"setpiece/internal/mesh/shape"
	"setpiece/internal/mesh/splat"
)

var extensions = []string{".glb", ".gltf", ".obj", ".stl", ".ply", ".shape"}

// Knows reports whether path has the extension of a model file.
func Knows(path string) bool { return slices.Contains(extensions, strings.ToLower(filepath.Ext(path))) }

// IsZUp reports whether the file at path is read with Z as up, as STL, PLY and shapes are. Y is up
// in glTF, OBJ and Gaussian splats.
func IsZUp(path string) bool {
	ext := strings.ToLower(filepath.Ext(path))
	if ext != ".ply" {
		return ext == ".stl" || ext == ".shape"
	}
	head, _ := modelio.ReadHead(path) // reading the model reports any error
	return !splat.Is(head)
}

// A Model is what a file holds, at the file's own size and origin.
type Model struct {
	Mesh      *geom.Mesh
	Warnings  []string
	Copyright string
	// Provisional is set when the file will read better once a missing program is installed.
	Provisional bool
}

// A Reader reads model files.
type Reader struct {
	// Transform is the path of the gltf-transform program, which unpacks Draco, meshopt and KTX2.
	// Without it, such a file gives an error that says what to run.
	Transform string
}

// Read returns the model at path, or only the named node of a glTF file.
func (r Reader) Read(ctx context.Context, path, node string) (Model, error) {
	ext := strings.ToLower(filepath.Ext(path))
	if !Knows(path) {
		return Model{}, fault.Inputf("%s: not a kind of model that can be read; use %s", path, strings.Join(extensions, ", "))
	}
	var (
		m   Model
		err error
	)
	if ext == ".glb" || ext == ".gltf" {
		if m, err = r.readGLTF(ctx, path, node); err != nil {
			return m, err
		}
	} else {
		m, err = readPlain(path, ext, node)
	}
	if err == nil && m.Mesh.Bounds().Extent() == 0 {
		err = modelio.ErrOnePoint
	}
	if err != nil {
		return Model{}, fault.Inputf("%s: %w", path, err)
	}
	for _, warning := range shrinkTextures(m.Mesh) {
		m.Warnings = append(m.Warnings, path+": "+warning)
	}
	return m, nil
}

func readPlain(path, ext, node string) (m Model, err error) {
	if node != "" {
		return m, fmt.Errorf("only glTF files have nodes; leave out #%s", node)
	}
	if err := checkTriangles(path, ext); err != nil {
		return m, err
	}
	data, err := modelio.ReadFile(path)
	switch {
	case err != nil:
	case ext == ".obj":
		m.Mesh, m.Warnings, err = decodeOBJ(data, OBJOptions{Folder: modelio.Beside(path)})
	case ext == ".stl":
		m.Mesh, err = decodeSTL(data)
	case ext == ".shape":
		m.Mesh, err = decodeShape(data)
	case splat.Is(data):
		m.Mesh, err = splat.Mesh(data)
	default:
		m.Mesh, m.Warnings, err = decodePLY(data, modelio.Beside(path))
	}
	for i, warning := range m.Warnings {
		m.Warnings[i] = path + ": " + warning
	}
	return m, err
}

func decodeShape(data []byte) (*geom.Mesh, error) {
	text, err := textfile.Decode(data[:min(len(data), textfile.MaxBytes)]) // far more than a shape may have
	if err != nil {
		return nil, err
	}
	return shape.Build(text, nil)
}

func (r Reader) readGLTF(ctx context.Context, path, node string) (Model, error) {
	m, err := readGLTF(gltfio.Open, path, node)
	if packed, ok := errors.AsType[*gltfio.CompressedError](err); ok && r.Transform != "" {
		return r.unpack(ctx, packed, node)
	}
	return m, err
}

func readGLTF(open func(string) (*gltfio.File, error), path, node string) (Model, error) {
	f, err := open(path)
	if err != nil {
		return Model{}, err
	}
	defer f.Close()
	mesh, err := f.Mesh(node)
	return Model{Mesh: mesh, Warnings: f.Warnings, Copyright: f.Copyright()}, err
}
