package modelio

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// A Folder gives a model the files that it names, such as buffers and textures. Together they
// count against MaxBytes. A nil Folder holds nothing.
type Folder struct {
	fsys fs.FS
	used int64
}

// In returns a Folder on fsys.
func In(fsys fs.FS) *Folder { return &Folder{fsys: fsys} }

// Beside returns the Folder of the model file at name, whose own size counts too. Links that lead
// out of the folder are not followed.
func Beside(name string) *Folder {
	dir, _ := filepath.Split(name) // Dir would turn link/.. into another folder than the system does
	f := In(rooted(cmp.Or(dir, ".")))
	if info, err := os.Stat(name); err == nil {
		f.used = info.Size()
	}
	return f
}

// Read returns the file at a relative name, which may be written with either kind of slash.
func (f *Folder) Read(name string) ([]byte, error) {
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if f == nil || !fs.ValidPath(name) || strings.Contains(name, ":") {
		return nil, fmt.Errorf("%q lies outside the model's folder; move it inside, or export one .glb file", name)
	}
	data, err := f.read(name)
	if err != nil {
		return nil, fmt.Errorf("%q: %w", name, err)
	}
	f.used += int64(len(data))
	return data, nil
}

func (f *Folder) read(name string) ([]byte, error) {
	info, err := fs.Stat(f.fsys, name)
	if err != nil {
		return nil, describe(err)
	}
	if err := admit(info, MaxBytes-f.used); err != nil {
		return nil, err
	}
	file, err := f.fsys.Open(name)
	if err != nil {
		return nil, describe(err)
	}
	defer file.Close()
	return ReadAll(file, info.Size())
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
