package modelio

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// ErrOutside is the cause for a link that leads out of a [Tree].
var ErrOutside = errors.New("it is a link that leads out of the folder; put the file itself there, or give the folder that holds it to --assets")

// A Tree is a folder or a zip that the user gave, with the zips in it as further folders. Nothing
// outside it is read. It looks at the disk only on demand, and is not safe for concurrent use.
type Tree struct {
	Top *File
	// Trail is all that was looked at so far.
	Trail Trail

	real     string // the path of Top, with links followed
	archives []io.Closer
	inflated int64 // bytes of zips within zips
}

// A File is a file or a folder of a [Tree].
type File struct {
	// Path names it to the user. A # leads into a zip: pack.zip#models/chair.obj.
	Path   string
	Name   string
	Parent *File // nil for the top
	Tree   *Tree

	isDir, isLink bool
	outside       bool
	packed        bool      // it lies in a zip
	member        *zip.File // of a packed file
	children      map[string]*File
	first         *File   // of a zip
	shown         []*File // what Files returns
	listed        bool
	listErr       error
}

// Within returns the tree of the folder or zip at path. The caller must close it.
func Within(path string) *Tree {
	t := &Tree{Trail: Trail{}}
	info, err := os.Stat(path)
	t.Top = &File{Path: path, Name: filepath.Base(path), Tree: t, isDir: err == nil && info.IsDir()}
	if target, err := filepath.EvalSymlinks(path); err == nil { // otherwise opening it will fail
		t.real, _ = filepath.Abs(target)
	}
	return t
}

// Lone returns a file that the user named on its own, which may be a link. Its tree is its folder,
// or itself if it is a zip. The caller must close that.
func Lone(path string) *File {
	if IsZip(path) {
		return Within(path).Top
	}
	dir, name := filepath.Split(path) // Dir would turn link/.. into another folder than the system does
	top := Within(cmp.Or(dir, ".")).Top
	return &File{Path: path, Name: name, Parent: top, Tree: top.Tree}
}

// Close releases the zips that were opened.
func (t *Tree) Close() {
	for _, archive := range t.archives {
		_ = archive.Close() // nothing was written
	}
}

// IsDir reports whether f is a folder, which a zip is not.
func (f *File) IsDir() bool { return f.isDir }

// IsPacked reports whether f lies in a zip.
func (f *File) IsPacked() bool { return f.packed }

// IsOutside reports whether f is a link out of its tree, which cannot be opened.
func (f *File) IsOutside() bool { return f.outside }

// Files returns, by name, what a folder or a zip holds. It leaves out hidden files, and links to
// folders of the tree, which are met in their own place. The caller must not change the list.
func (f *File) Files() ([]*File, error) {
	err := f.list()
	if f.shown != nil {
		return f.shown, err
	}
	files := make([]*File, 0, len(f.children))
	for name, child := range f.children {
		if name[0] != '.' && name != "__MACOSX" && (!child.isLink || !child.isDir || child.outside) {
			files = append(files, child)
		}
	}
	slices.SortFunc(files, func(a, b *File) int { return strings.Compare(a.Name, b.Name) })
	f.shown = files
	return files, err
}

func (f *File) list() error {
	switch {
	case f.listed:
	case f.outside:
		f.listErr = ErrOutside
	case !f.isDir:
		f.listErr = f.unzip()
	default:
		f.Tree.Trail.note(f.Path)
		items, err := os.ReadDir(f.Path)
		if err != nil {
			f.listErr = describe(err)
		}
		for _, item := range items {
			if f.children[item.Name()] == nil {
				f.onDisk(item.Name(), item.Type())
			}
		}
	}
	f.listed = true
	return f.listErr
}

// Child returns what a folder or a zip holds under exactly that name, or nil.
func (f *File) Child(name string) *File {
	switch {
	case f.outside || !fs.ValidPath(strings.ToValidUTF8(name, "_")) || name == "." || strings.ContainsRune(name, filepath.Separator):
		return nil
	case !f.isDir:
		_ = f.list() // what cannot be opened holds nothing
	case !f.listed && f.children[name] == nil:
		if info, err := os.Lstat(f.pathOf(name)); err == nil {
			return f.onDisk(name, info.Mode().Type())
		}
		f.Tree.Trail.note(f.pathOf(name))
	}
	return f.children[name]
}

func (f *File) pathOf(name string) string {
	switch {
	case !f.isDir:
		return f.Path + "#" + name
	case f.packed:
		return f.Path + "/" + name
	}
	return strings.TrimSuffix(f.Path, string(filepath.Separator)) + string(filepath.Separator) + name
}

func (f *File) add(name string, isDir bool) *File {
	if f.children == nil {
		f.children = map[string]*File{}
	}
	f.children[name] = &File{Path: f.pathOf(name), Name: name, Parent: f, Tree: f.Tree, isDir: isDir}
	return f.children[name]
}

func (f *File) onDisk(name string, kind fs.FileMode) *File {
	child := f.add(name, kind.IsDir())
	if child.isLink = kind&fs.ModeSymlink != 0; !child.isLink {
		return child
	}
	if target, err := filepath.EvalSymlinks(child.Path); err == nil { // opening a broken link will fail
		target, _ = filepath.Abs(target)
		within, err := filepath.Rel(f.Tree.real, target)
		child.outside = err != nil || !filepath.IsLocal(within)
		info, err := os.Stat(target)
		child.isDir = err == nil && info.IsDir()
	}
	return child
}

// Size returns the bytes of a file, or 0 if it cannot be read.
func (f *File) Size() int64 {
	if f.member != nil {
		return f.member.FileInfo().Size()
	}
	if f.packed || f.outside {
		return 0
	}
	f.Tree.Trail.note(f.Path)
	info, err := os.Stat(f.Path)
	if err != nil {
		return 0
	}
	return info.Size()
}

// Content is an open file.
type Content struct {
	*io.SectionReader
	file *os.File // nil for one in memory
}

// Close releases the file.
func (c Content) Close() { _ = c.file.Close() } // nothing was written, and a nil file only gives an error

// Open opens a file of at most MaxBytes. The caller must close it.
func (f *File) Open() (Content, error) {
	if f.packed {
		data, err := f.inflate()
		return Content{SectionReader: io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))}, err
	}
	if f.outside {
		return Content{}, ErrOutside
	}
	f.Tree.Trail.note(f.Path)
	file, size, err := Open(f.Path)
	return Content{io.NewSectionReader(file, 0, size), file}, err
}

// Read returns the content of a file of at most MaxBytes.
func (f *File) Read() ([]byte, error) {
	if f.packed {
		return f.inflate()
	}
	content, err := f.Open()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	return ReadAll(content, content.Size())
}
