package modelio

import (
	"fmt"
	"io/fs"
	"path"
	"strings"
)

// A Folder gives a model the files that it names, such as buffers and textures. Together they
// count against MaxBytes. A nil Folder holds nothing.
type Folder struct {
	model *File // nil for a Folder on fsys
	fsys  fs.FS
	used  int64
}

// In returns a Folder on fsys, which takes names just as they are written.
func In(fsys fs.FS) *Folder { return &Folder{fsys: fsys} }

// Folder returns the Folder of a model, whose own size counts too. It looks as [File.Find] does.
func (f *File) Folder() *Folder { return &Folder{model: f, used: f.Size()} }

// Read returns the file that the model calls name, which may be written with either kind of slash.
func (f *Folder) Read(name string) ([]byte, error) {
	if f == nil {
		return nil, fmt.Errorf("%q lies outside the model; export one .glb file", name)
	}
	read := f.readFS
	if f.model != nil {
		read = f.readFound
	}
	data, err := read(name)
	if err != nil {
		return nil, fmt.Errorf("%q: %w", name, err)
	}
	f.used += int64(len(data))
	return data, nil
}

func (f *Folder) readFound(name string) ([]byte, error) {
	file, err := f.model.Find(name)
	if err != nil {
		return nil, err
	}
	if file.Size() > MaxBytes-f.used {
		return nil, ErrTooLarge
	}
	return file.Read()
}

func (f *Folder) readFS(name string) ([]byte, error) {
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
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
