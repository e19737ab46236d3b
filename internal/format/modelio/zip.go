package modelio

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// The limits of zips. Files are unpacked one at a time and in memory, each within MaxBytes.
const (
	maxMembers  = 200_000 // files and folders in one zip
	maxZipDepth = 32      // folders within each other
	maxNesting  = 3       // zips within each other
	maxInflated = 1 << 30 // bytes of all the zips that lie in others
)

// unzip gives a zip its children. A member that is a link, or whose name leads out, is left out.
func (f *File) unzip() error {
	content, size, err := f.openZip()
	if err != nil {
		return err
	}
	archive, err := zip.NewReader(content, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return fmt.Errorf("%w; download it again", err)
	}
	count := 0
	for _, member := range archive.File {
		name := member.Name
		if !utf8.ValidString(name) { // Windows writes the format's old code page
			name, _ = charmap.CodePage437.NewDecoder().String(name) // every byte has a letter there
		}
		steps := slices.DeleteFunc(split(name), func(step string) bool { return step == "." })
		if !member.Mode().IsRegular() || len(steps) == 0 || strings.HasSuffix(name, `\`) || slices.Contains(steps, "..") {
			continue
		}
		at := f
		for i, step := range steps {
			next, isDir := at.children[step], i < len(steps)-1
			if next == nil || next.isDir != isDir {
				next = at.add(step, isDir)
				next.packed, next.listed = true, isDir
				count++
			}
			if at = next; count > maxMembers || i > maxZipDepth {
				f.children = nil
				return errors.New("it is past the limit of 200,000 files in folders 32 deep; unpack the part that you need")
			}
		}
		at.member, f.first = member, cmp.Or(f.first, at)
	}
	return nil
}

// First returns the file that a zip begins with, once it is listed.
func (f *File) First() *File { return f.first }

func (f *File) openZip() (io.ReaderAt, int64, error) {
	if !f.packed {
		size := f.Size()
		if info, err := os.Stat(f.Path); err == nil && !info.Mode().IsRegular() { // opening a named pipe would block
			return nil, 0, errors.New("not a regular file; name a zip")
		}
		file, err := os.Open(f.Path)
		if err != nil {
			return nil, 0, describe(err)
		}
		f.Tree.archives = append(f.Tree.archives, file)
		return file, size, nil
	}
	nesting := 0
	for at := f; at != nil; at = at.Parent {
		if !at.isDir {
			nesting++
		}
	}
	if f.Tree.inflated += f.Size(); nesting > maxNesting || f.Tree.inflated > maxInflated {
		return nil, 0, errors.New("zips within zips are past the limit of 3 deep or 1 GiB in all; unpack the outer one")
	}
	data, err := f.inflate()
	return bytes.NewReader(data), int64(len(data)), err
}

func (f *File) inflate() ([]byte, error) {
	const encrypted = 1 // a bit of a member's flags
	switch {
	case f.member == nil:
		return nil, describe(fs.ErrNotExist)
	case f.member.UncompressedSize64 > MaxBytes:
		return nil, ErrTooLarge
	case f.member.Flags&encrypted != 0:
		return nil, errors.New("its zip has a password; unpack it")
	}
	r, err := f.member.Open()
	if err != nil {
		return nil, fmt.Errorf("%w; unpack the zip", err)
	}
	defer r.Close()
	return ReadAll(r, f.Size())
}

// split returns the steps of a path that is written with either kind of slash.
func split(name string) []string {
	return strings.FieldsFunc(name, func(r rune) bool { return r == '/' || r == '\\' })
}

// Enter follows the part of an id that comes after a file's name and its #. It returns the file
// that this leads to, through any zips, and the rest, which names a node of that file.
func (f *File) Enter(rest string) (file *File, node string, err error) {
	if !IsZip(f.Name) || rest == "" {
		return f, rest, nil
	}
	if err := f.list(); err != nil {
		return nil, "", fmt.Errorf("%s: %w", f.Path, err)
	}
	for end := len(rest); end > 0; end = strings.LastIndex(rest[:end], "#") { // names may hold a # too
		if member := f.Descend(strings.Split(rest[:end], "/")); member != nil && !member.isDir {
			return member.Enter(strings.TrimPrefix(rest[end:], "#"))
		}
	}
	return nil, "", fmt.Errorf("%s: it holds no %q; `setpiece assets list --assets` with the zip shows what it has", f.Path, rest)
}

// Descend returns what lies at the given names, each within the last, or nil.
func (f *File) Descend(steps []string) *File {
	for i, step := range steps {
		if f = f.Child(step); f == nil || !f.isDir && i < len(steps)-1 {
			return nil
		}
	}
	return f
}
