// Package modelio holds what every reader of model files shares: the limits, and access to
// the files that a model names without leaving its folder.
package modelio

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// The limits of one model.
const (
	MaxBytes     = 512 << 20
	MaxTriangles = 10_000_000
	MaxVertices  = 3 * MaxTriangles
)

// The causes that every reader may give.
var (
	ErrTooLarge         = errors.New("larger than the limit of 512 MiB a model; simplify it")
	ErrTooManyTriangles = errors.New("more than the limit of 10 million triangles a model; simplify it")
	ErrNoTriangles      = errors.New("no triangles; export it again with its surfaces, as points and lines cannot be placed")
	ErrNoSuchVertex     = errors.New("a face uses a vertex that the model does not have; export it again")
	ErrOnePoint         = errors.New("all of its triangles lie at one point; export it again")
	ErrNotFinite        = errors.New("a vertex is not a finite number; export the model again")
)

// ReadFile returns the content of the model file that the user named.
func ReadFile(name string) ([]byte, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, describe(err)
	}
	return read(info, MaxBytes, func() (fs.File, error) { return os.Open(name) })
}

// ReadHead returns the start of a model file, enough for any header, and the file's whole size.
func ReadHead(name string) (head []byte, size int64, err error) {
	const headBytes = 64 << 10
	info, err := os.Stat(name)
	if err != nil {
		return nil, 0, describe(err)
	}
	head, err = readUpTo(headBytes, info, MaxBytes, func() (fs.File, error) { return os.Open(name) })
	return head, info.Size(), err
}

// A Folder gives a model the files that it names, such as buffers and textures. Together they
// count against MaxBytes. A nil Folder holds nothing.
type Folder struct {
	fsys fs.FS
	used int64
}

// In returns a Folder on fsys.
func In(fsys fs.FS) *Folder { return &Folder{fsys: fsys} }

// Beside returns the Folder of the file at name. Links that lead out of it are not followed.
func Beside(name string) *Folder { return In(rooted(filepath.Dir(name))) }

// Read returns the file at a relative name, which may be written with either kind of slash.
func (f *Folder) Read(name string) ([]byte, error) {
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if f == nil || !fs.ValidPath(name) || strings.Contains(name, ":") {
		return nil, fmt.Errorf("%q lies outside the model's folder; move it inside, or export one .glb file", name)
	}
	info, err := fs.Stat(f.fsys, name)
	if err != nil {
		return nil, fmt.Errorf("%q: %w", name, describe(err))
	}
	data, err := read(info, MaxBytes-f.used, func() (fs.File, error) { return f.fsys.Open(name) })
	if err != nil {
		return nil, fmt.Errorf("%q: %w", name, err)
	}
	f.used += int64(len(data))
	return data, nil
}

func read(info fs.FileInfo, limit int64, open func() (fs.File, error)) ([]byte, error) {
	return readUpTo(limit, info, limit, open)
}

// readUpTo looks at info before it opens the file, because opening a named pipe would block.
func readUpTo(n int64, info fs.FileInfo, limit int64, open func() (fs.File, error)) ([]byte, error) {
	if !info.Mode().IsRegular() {
		return nil, errors.New("not a regular file; name a model file")
	}
	if info.Size() > limit || info.Size() < 0 {
		return nil, ErrTooLarge
	}
	file, err := open()
	if err != nil {
		return nil, describe(err)
	}
	defer file.Close()
	data := make([]byte, min(n, info.Size()))
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, describe(err)
	}
	return data, nil
}

// describe drops the path from err, which the caller gives, and adds a remedy.
func describe(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%w; check the path and its permissions", err)
}

// rooted is a folder seen through os.Root, with no handle to close.
type rooted string

func (dir rooted) Open(name string) (fs.File, error) { return os.OpenInRoot(string(dir), name) }

func (dir rooted) Stat(name string) (fs.FileInfo, error) {
	root, err := os.OpenRoot(string(dir))
	if err != nil {
		return nil, err
	}
	defer root.Close()
	return root.Stat(name)
}
