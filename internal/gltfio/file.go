package gltfio

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/qmuntal/gltf"

	"setpiece/geom"
	"setpiece/internal/fault"
	"setpiece/internal/modelio"
)

// ReadMesh returns the file at path as one mesh. With a node's name, it returns only that node
// and what hangs from it.
func ReadMesh(path, node string) (*geom.Mesh, error) {
	f, err := Open(path)
	if err != nil {
		return nil, err
	}
	return f.Mesh(node)
}

// ReadNodes returns the root nodes of the file at path, as [File.Nodes] does.
func ReadNodes(path string) ([]Node, error) {
	f, err := Open(path)
	if err != nil {
		return nil, err
	}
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
	bin       []byte // a GLB's own buffer
	folder    *modelio.Folder
	parents   []int // of each node; −1 for none
	worlds    map[int]matrix
	floats    map[int][]float32
	materials map[int]*material
	images    map[int]*geom.Texture
	parts     map[int][]geom.Part // of each mesh that is not deformed
	triangles int                 // built so far, against the limit
	values    int                 // decoded so far, against maxValues
}

// Open reads the .gltf or .glb file at path.
func Open(path string) (*File, error) { return open(path, false) }

// OpenWithoutKTX2 is Open for a file whose KTX2 textures cannot be unpacked. They are left out.
func OpenWithoutKTX2(path string) (*File, error) { return open(path, true) }

func open(path string, skipKTX2 bool) (*File, error) {
	data, err := modelio.ReadFile(path)
	if err != nil {
		return nil, fault.Inputf("%s: %w", path, err)
	}
	return newFile(path, data, modelio.Beside(path), skipKTX2)
}

// Decode reads a file that is in memory. The name is for messages, and folder may be nil.
func Decode(name string, data []byte, folder *modelio.Folder) (*File, error) {
	return newFile(name, data, folder, false)
}

func newFile(name string, data []byte, folder *modelio.Folder, skipKTX2 bool) (*File, error) {
	f := &File{
		name: name, folder: folder,
		worlds: map[int]matrix{}, floats: map[int][]float32{}, materials: map[int]*material{},
		images: map[int]*geom.Texture{}, parts: map[int][]geom.Part{},
	}
	if err := f.decode(data, skipKTX2); err != nil {
		return nil, f.fail(err)
	}
	return f, nil
}

// Copyright returns the notice that the file's maker put in it, if any.
func (f *File) Copyright() string { return f.doc.Asset.Copyright }

func (f *File) fail(err error) error { return fault.Inputf("%s: %w", f.name, err) }

// damaged is the error for a file that breaks the rules of glTF.
func damaged(format string, args ...any) error {
	return fmt.Errorf("not valid glTF 2 (%s); export it again", fmt.Sprintf(format, args...))
}

// A CompressedError means that a file needs a decoder that Setpiece lacks.
type CompressedError struct {
	Path string
	// Textures is set for KTX2 pictures, and clear for Draco or meshopt geometry.
	Textures bool
}

// Command returns the subcommand of gltf-transform that undoes the compression.
func (e *CompressedError) Command() string {
	if e.Textures {
		return "ktxdecompress"
	}
	return "copy"
}

func (e *CompressedError) Error() string {
	kind := "Draco or meshopt"
	if e.Textures {
		kind = "KTX2, which needs the ktx program of KTX-Software"
	}
	return fmt.Sprintf("compressed with %s; unpack it with: npx @gltf-transform/cli %s '%s' unpacked.glb",
		kind, e.Command(), strings.ReplaceAll(e.Path, "'", `'\''`))
}

func (f *File) decode(data []byte, skipKTX2 bool) (err error) {
	if data, f.bin, err = container(data); err != nil {
		return err
	}
	if err := json.Unmarshal(data, &f.doc); err != nil {
		return damaged("%v", err)
	}
	if !strings.HasPrefix(f.doc.Asset.Version, "2") {
		return damaged("its version is %q", f.doc.Asset.Version)
	}
	required := func(name string) bool { return slices.Contains(f.doc.ExtensionsRequired, name) }
	if required("KHR_draco_mesh_compression") || required("EXT_meshopt_compression") || required("KHR_meshopt_compression") {
		return &CompressedError{Path: f.name}
	}
	if required("KHR_texture_basisu") && !skipKTX2 {
		return &CompressedError{Path: f.name, Textures: true}
	}
	return f.link()
}

// container returns a file's JSON and, for a GLB, its buffer.
func container(data []byte) (text, bin []byte, err error) {
	if !bytes.HasPrefix(data, []byte("glTF")) {
		return bytes.TrimPrefix(data, []byte("\ufeff")), nil, nil
	}
	if len(data) < 12 || binary.LittleEndian.Uint32(data[4:]) != 2 {
		return nil, nil, damaged("the GLB header is cut short or of another version")
	}
	for rest := data[12:]; len(rest) >= 8 && bin == nil; {
		size, kind := int64(binary.LittleEndian.Uint32(rest)), string(rest[4:8])
		if size > int64(len(rest)-8) {
			return nil, nil, damaged("the file is cut short")
		}
		switch chunk := rest[8 : 8+size]; kind {
		case "JSON":
			text = bytes.TrimRight(chunk, "\x00")
		case "BIN\x00":
			bin = chunk
		}
		rest = rest[8+size:]
	}
	return text, bin, nil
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
		_, text, _ := strings.Cut(uri, ";base64,")
		data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(text, "="))
		if err != nil {
			return nil, damaged("a data URI is not base64")
		}
		return data, nil
	}
	name, err := url.PathUnescape(uri)
	if err != nil {
		name = uri
	}
	data, err := f.folder.Read(name)
	if err != nil && name != uri && !errors.Is(err, modelio.ErrTooLarge) {
		if data, err := f.folder.Read(uri); err == nil { // some exporters do not escape
			return data, nil
		}
	}
	return data, err
}

// view returns the bytes of a buffer view, and its stride.
func (f *File) view(index int) (data []byte, stride int, err error) {
	view, err := at(f.doc.BufferViews, index, "buffer view")
	if err != nil {
		return nil, 0, err
	}
	buffer, err := at(f.doc.Buffers, view.Buffer, "buffer")
	switch {
	case err != nil:
		return nil, 0, err
	case buffer.Data != nil:
	case buffer.URI != "":
		if buffer.Data, err = f.resource(buffer.URI); err != nil {
			return nil, 0, err
		}
	case view.Buffer == 0:
		buffer.Data = f.bin
	}
	if view.ByteOffset < 0 || view.ByteLength < 0 || view.ByteLength > len(buffer.Data)-view.ByteOffset {
		return nil, 0, damaged("buffer view %d runs past its buffer", index)
	}
	return buffer.Data[view.ByteOffset:][:view.ByteLength], view.ByteStride, nil
}
