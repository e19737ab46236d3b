package gltfio

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/qmuntal/gltf"

	"setpiece/geom"
	"setpiece/internal/base/fault"
	"setpiece/internal/format/modelio"
)

// ReadMesh returns the file at path as one mesh. With a node's name, it returns only that node
// and what hangs from it.
func ReadMesh(path, node string) (*geom.Mesh, error) {
	f, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return f.Mesh(node)
}

// ReadNodes returns the root nodes of the file at path, as [File.Nodes] does.
func ReadNodes(path string) ([]Node, error) {
	f, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return f.Nodes()
}

// A File is a glTF document whose geometry is read on demand. It is not safe for concurrent use.
//
// The gltf package gives the document's structure. Its buffers are loaded here, because that
// package trusts a file's counts and follows links out of its folder.
type File struct {
	// Warnings name the textures that were left out so far, and why.
	Warnings []string

	name      string
	doc       gltf.Document
	content   modelio.Content
	tree      *modelio.Tree // if it is the file's own to close
	container *container
	skipKTX2  bool
	folder    *modelio.Folder
	parents   []int // of each node; −1 for none
	worlds    map[int]matrix
	floats    map[int][]float32
	materials map[int]*material
	images    map[int]*geom.Texture
	parts     map[int][]geom.Part // of each mesh that is not deformed
	skinning  *skinning           // set while a rig is being read
	skins     map[int][]matrix    // the bones of each
	triangles int                 // built so far, against the limit
	values    int                 // decoded so far, against maxValues
}

// Open opens the .gltf or .glb file at path, which may read only its own folder. The caller must close it.
func Open(path string) (*File, error) {
	file := modelio.Lone(path)
	f, err := OpenFile(file)
	if err == nil {
		f.tree = file.Tree
	}
	return f, err
}

// OpenFile is Open for a file of a tree, all of which it may read.
func OpenFile(file *modelio.File) (*File, error) { return open(file, (*File).decode) }

// OpenWithoutKTX2 is OpenFile for a file whose KTX2 textures cannot be unpacked. They are left out.
func OpenWithoutKTX2(file *modelio.File) (*File, error) {
	return open(file, func(f *File) error {
		f.skipKTX2 = true
		return f.decode()
	})
}

// open keeps the file open if prepare succeeds.
func open(file *modelio.File, prepare func(*File) error) (*File, error) {
	content, err := file.Open()
	if err != nil {
		return nil, fault.Inputf("%s: %w", file.Path, err)
	}
	f := newFile(file.Path, file.Folder())
	f.content = content
	if f.container, err = readContainer(content, content.Size()); err == nil {
		err = prepare(f)
	}
	if err != nil {
		f.Close()
		return nil, f.fail(err)
	}
	return f, nil
}

// Decode reads a file that is in memory, and so can name no other. The name is for messages.
func Decode(name string, data []byte) (f *File, err error) {
	f = newFile(name, nil)
	if f.container, err = readContainer(bytes.NewReader(data), int64(len(data))); err == nil {
		err = f.decode()
	}
	if err != nil {
		return nil, f.fail(err)
	}
	return f, nil
}

func newFile(name string, folder *modelio.Folder) *File {
	return &File{
		name: name, folder: folder,
		worlds: map[int]matrix{}, floats: map[int][]float32{}, materials: map[int]*material{},
		images: map[int]*geom.Texture{}, parts: map[int][]geom.Part{}, skins: map[int][]matrix{},
	}
}

// Close releases the file. The meshes that were read from it stay good.
func (f *File) Close() {
	f.content.Close()
	if f.tree != nil {
		f.tree.Close()
	}
}

// Copyright returns the notice that the file's maker put in it, if any.
func (f *File) Copyright() string { return f.doc.Asset.Copyright }

func (f *File) fail(err error) error { return fault.Inputf("%s: %w", f.name, err) }

// damaged is the error for a file that breaks the rules of glTF.
func damaged(format string, args ...any) error {
	return fmt.Errorf("not valid glTF 2 (%s); export it again", fmt.Sprintf(format, args...))
}

func (f *File) decode() error {
	if err := json.Unmarshal(f.container.text, &f.doc); err != nil {
		return damaged("%v", err)
	}
	if !strings.HasPrefix(f.doc.Asset.Version, "2") {
		return damaged("its version is %q", f.doc.Asset.Version)
	}
	required := func(name string) bool { return slices.Contains(f.doc.ExtensionsRequired, name) }
	if required("KHR_draco_mesh_compression") || required("EXT_meshopt_compression") || required("KHR_meshopt_compression") {
		return &CompressedError{Path: f.name}
	}
	if required("KHR_texture_basisu") && !f.skipKTX2 {
		return &CompressedError{Path: f.name, Textures: true}
	}
	return f.link()
}

// at returns an item of one of the document's lists, which a damaged file may lack.
func at[T any](list []*T, index int, what string) (*T, error) {
	if index < 0 || index >= len(list) || list[index] == nil {
		return nil, damaged("there is no %s %d", what, index)
	}
	return list[index], nil
}

// extension decodes the named extension into out, and reports whether it is there and sound.
func extension(all gltf.Extensions, name string, out any) bool {
	value, ok := all[name]
	if !ok {
		return false
	}
	text, err := json.Marshal(value)
	return err == nil && json.Unmarshal(text, out) == nil
}

// resource returns what a buffer's or an image's URI names.
func (f *File) resource(uri string) ([]byte, error) {
	if strings.HasPrefix(uri, "data:") {
		return f.container.data(uri)
	}
	return f.folder.Read(uri)
}

// view returns the bytes of a buffer view, and its stride.
func (f *File) view(index int) (data []byte, stride int, err error) {
	view, err := at(f.doc.BufferViews, index, "buffer view")
	if err != nil {
		return nil, 0, err
	}
	buffer, err := at(f.doc.Buffers, view.Buffer, "buffer")
	switch {
	case err != nil || buffer.Data != nil:
	case buffer.URI != "":
		buffer.Data, err = f.resource(buffer.URI)
	case view.Buffer == 0:
		buffer.Data, err = f.container.buffer()
	}
	if err != nil {
		return nil, 0, err
	}
	if view.ByteOffset < 0 || view.ByteLength < 0 || view.ByteLength > len(buffer.Data)-view.ByteOffset {
		return nil, 0, damaged("buffer view %d runs past its buffer", index)
	}
	return buffer.Data[view.ByteOffset:][:view.ByteLength], view.ByteStride, nil
}
