// Package meshfile reads a model file of any format that Setpiece knows.
package meshfile

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"setpiece/geom"
	"setpiece/internal/base/fault"
	"setpiece/internal/base/textfile"
	"setpiece/internal/format/gltfio"
	"setpiece/internal/format/meshcache"
	"setpiece/internal/format/modelio"
	"setpiece/internal/mesh/shape"
	"setpiece/internal/mesh/splat"
)

// IsZUp reports whether a file is read with Z as up, as STL, PLY, URDF and shapes are. Y is up in the
// other formats and in Gaussian splats.
func IsZUp(file *modelio.File) bool {
	if ext := modelio.Ext(file.Name); ext != ".ply" {
		return ext == ".stl" || ext == ".shape" || ext == ".urdf"
	}
	content, err := file.Open()
	if err != nil {
		return true // reading the model reports it
	}
	defer content.Close()
	head, _ := content.Head() // likewise
	return !splat.Is(head)
}

// A Model is what a file holds, at the file's own size and origin.
type Model struct {
	Mesh      *geom.Mesh
	Warnings  []string
	Copyright string
	// ZUp is as [IsZUp] says.
	ZUp bool
	// Provisional is set when the file will read better once a missing program is installed.
	Provisional bool
}

// A Reader reads model files.
type Reader struct {
	// Transform is the path of the gltf-transform program, which unpacks Draco, meshopt and KTX2.
	// Without it, such a file gives an error that says what to run.
	Transform string
	// Convert reads FBX, Collada, USD and .blend files. Without it, they give an error.
	Convert Converter
	// Cache, if set, keeps what Convert made.
	Cache *meshcache.Cache
}

// Read returns the model at path, which may read only its own folder, or only its named node.
func (r Reader) Read(ctx context.Context, path, node string) (Model, error) {
	file := modelio.Lone(path)
	defer file.Tree.Close()
	return r.ReadFile(ctx, file, node)
}

// ReadFile is Read for a file of a tree, all of which it may read.
func (r Reader) ReadFile(ctx context.Context, file *modelio.File, node string) (m Model, err error) {
	path := file.Path
	switch {
	case !modelio.IsModel(file.Name):
		return m, fault.Inputf("%s: %s", path, modelio.Remedy(file.Name))
	case IsGLTF(file.Name) || modelio.IsConverted(file.Name):
		if m, err = r.readGLTF(ctx, file, node); err != nil {
			return m, err
		}
	case isURDF(file.Name) && node == "":
		m, err = r.readURDF(ctx, file)
	default:
		m, err = readPlain(file, node)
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

func readPlain(file *modelio.File, node string) (m Model, err error) {
	path, ext := file.Path, modelio.Ext(file.Name)
	if node != "" && ext != ".obj" {
		return m, fmt.Errorf("%s files have no nodes; leave out #%s", ext, node)
	}
	content, err := file.Open()
	if err != nil {
		return m, err
	}
	defer content.Close()
	if err := checkTriangles(content, ext); err != nil {
		return m, err
	}
	data, err := modelio.ReadAll(content, content.Size())
	if err == nil && node != "" {
		data, err = onlyObject(data, node)
	}
	m.ZUp = ext != ".obj" && !splat.Is(data)
	switch {
	case err != nil:
	case ext == ".obj":
		m.Mesh, m.Warnings, err = decodeOBJ(data, OBJOptions{Folder: file.Folder()})
	case ext == ".stl":
		m.Mesh, err = decodeSTL(data)
	case ext == ".shape":
		m.Mesh, err = decodeShape(data)
	case splat.Is(data):
		m.Mesh, err = splat.Mesh(data)
	default:
		m.Mesh, m.Warnings, err = decodePLY(data, file.Folder())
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

func (r Reader) readGLTF(ctx context.Context, file *modelio.File, node string) (Model, error) {
	var f *gltfio.File
	var err error
	if IsGLTF(file.Name) {
		f, err = gltfio.OpenFile(file)
	} else {
		f, err = r.openConverted(ctx, file)
	}
	if packed, ok := errors.AsType[*gltfio.CompressedError](err); ok && r.Transform != "" {
		return r.unpack(ctx, file, packed, node)
	}
	if err != nil {
		return Model{}, err
	}
	return modelOf(f, node)
}

// modelOf closes f.
func modelOf(f *gltfio.File, node string) (Model, error) {
	defer f.Close()
	mesh, err := f.Mesh(node)
	if errors.Is(err, modelio.ErrNoTriangles) && len(f.Warnings) > 0 { // they may have been in what was left out
		err = fault.Inputf("%s\n%w", strings.Join(f.Warnings, "\n"), err)
	}
	return Model{Mesh: mesh, Warnings: f.Warnings, Copyright: f.Copyright()}, err
}
