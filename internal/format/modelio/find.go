package modelio

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"setpiece/internal/base/textfile"
)

// maxLooks bounds the files that one search looks at: a lone model's folder may be a home folder.
const maxLooks = 50_000

// pictures are the extensions of textures. Those from readable on are read badly or not at all.
var pictures = []string{".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tif", ".tiff", ".gif", ".tga", ".dds", ".psd", ".exr"}

const readable = 9

// Find returns the file of the tree that the model f calls name. Packs are made on other machines
// and then rearranged, so after the path as it is written it tries other letter case, and then the
// nearest file of that name. A picture may have another extension.
func (f *File) Find(name string) (*File, error) {
	spellings := [][]string{split(name)}
	if plain, err := url.PathUnescape(name); err == nil && plain != name {
		spellings = append(spellings, split(plain))
	}
	var fallback *File // a picture that may be unreadable
	for _, look := range []func(*File, []string) *File{followExactly, followLoosely, nearest} {
		for _, steps := range spellings {
			if len(steps) == 0 {
				continue
			}
			found := look(f, steps)
			if found != nil && slices.Index(pictures, Ext(found.Name)) < readable {
				return found, nil
			}
			fallback = cmp.Or(fallback, found)
		}
	}
	if fallback == nil && Ext(name) == ".mtl" && strings.Count(strings.ToLower(name), ".mtl") == 1 {
		fallback = followLoosely(f, []string{stem(f.Name) + ".mtl"}) // both were renamed after the export
	}
	if fallback == nil {
		return nil, fmt.Errorf("no such file in %s, and nothing outside that is read; put it there, or give --assets a folder that holds both", f.Tree.Top.Path)
	}
	return fallback, nil
}

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

func followExactly(model *File, steps []string) *File { return follow(model, steps, (*File).Child) }

func followLoosely(model *File, steps []string) *File {
	return follow(model, steps, func(dir *File, name string) *File {
		files, _ := dir.Files() // what cannot be listed holds nothing
		want := fold(name)
		if at := slices.IndexFunc(files, func(f *File) bool { return fold(f.Name) == want }); at >= 0 {
			return files[at]
		}
		return nil
	})
}

// follow walks a path from a model's folder, and returns the file that it ends at, or nil.
func follow(model *File, steps []string, child func(*File, string) *File) *File {
	at := model.Parent
	for _, step := range steps {
		switch {
		case at == nil || !at.isDir && !at.listed:
			return nil
		case step == "..":
			at = at.Parent
		case step != ".":
			at = child(at, step)
		}
	}
	if at == nil || at.isDir {
		return nil
	}
	return at
}

// fold gives the form in which two names are the same to a person. Model sites put underscores for spaces.
func fold(name string) string {
	if text, err := textfile.Decode([]byte(name)); err == nil {
		name = text
	}
	return strings.ReplaceAll(strings.ToLower(norm.NFC.String(strings.Trim(name, `"`))), " ", "_")
}

// A search looks for a file by the last step of its path.
type search struct {
	steps []string // folded
	looks int
}

// nearest searches the model's folder, and then each folder above it. It keeps out of the folders
// of other models, whose diffuse.png is not this one's.
func nearest(model *File, steps []string) *File {
	s := &search{}
	for _, step := range steps {
		s.steps = append(s.steps, fold(step))
	}
	for from, dir := model, model.Parent; dir != nil; from, dir = dir, dir.Parent {
		if found, _ := s.below(dir, from, true); len(found) > 0 {
			return slices.MinFunc(found, func(a, b *File) int { return slices.Compare(s.misfit(a), s.misfit(b)) })
		}
	}
	return nil
}

// below returns the files under dir, but not under skip, that have the name, and whether dir holds
// models. Unless dir is the model's own, it is given up as soon as it proves to be another's.
func (s *search) below(dir, skip *File, own bool) (found []*File, hasModels bool) {
	if s.looks > maxLooks {
		return nil, false
	}
	own = own || isFormatFolder(dir.Name)
	files, _ := dir.Files() // what cannot be listed holds nothing
	if s.looks += len(files); !own && slices.ContainsFunc(files, func(f *File) bool { return IsModel(f.Name) }) {
		return nil, true
	}
	for _, f := range files {
		switch {
		case f == skip || f.outside:
		case f.isDir || IsZip(f.Name):
			more, models := s.below(f, nil, false)
			if found, hasModels = append(found, more...), hasModels || models; hasModels && !own {
				return nil, true
			}
		case IsModel(f.Name):
			hasModels = true
			fallthrough
		default:
			if s.matches(f.Name) {
				found = append(found, f)
			}
		}
	}
	return found, hasModels
}

// isFormatFolder reports whether a folder is named for a format alone, as "FBX" and "OBJ format" are.
func isFormatFolder(name string) bool {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) })
	return len(words) > 0 && !IsZip(name) && !slices.ContainsFunc(words, func(w string) bool { return !IsFormatWord(w) })
}

func (s *search) matches(name string) bool {
	want := s.steps[len(s.steps)-1]
	if slices.Contains(pictures, Ext(want)) && slices.Contains(pictures, Ext(name)) {
		got := stem(fold(name))
		return got == stem(want) || got == want // model sites turn wood.tga into wood.tga.png
	}
	return Ext(name) == Ext(want) && fold(name) == want
}

// misfit orders the files that match: a readable one, the very name, the most folders in common
// with the path as written, and then the least deep.
func (s *search) misfit(f *File) []int {
	unreadable, renamed, common, depth := 0, 0, 0, 0
	if slices.Index(pictures, Ext(f.Name)) >= readable {
		unreadable = 1
	}
	if fold(f.Name) != s.steps[len(s.steps)-1] {
		renamed = 1
	}
	for dir := f.Parent; dir != nil; dir, depth = dir.Parent, depth+1 {
		if i := len(s.steps) - 2 - depth; common == depth && i >= 0 && fold(dir.Name) == s.steps[i] {
			common++
		}
	}
	return []int{unreadable, -common, renamed, depth}
}
