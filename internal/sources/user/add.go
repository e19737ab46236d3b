package user

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"setpiece/geom"
	"setpiece/internal/base/fault"
	"setpiece/internal/base/safefile"
	"setpiece/internal/format/gltfio"
	"setpiece/internal/format/meshfile"
	"setpiece/internal/knowledge/nouns"
	"setpiece/internal/mesh/meshops"
)

// An Added is a model that [Add] has stored.
type Added struct {
	Path     string
	Name     string
	Warnings []string
}

// Add stores the model at id, a path that may end in #Node, in the folder dir as a self-contained
// GLB with a sidecar. The fields of given replace those of the model's own sidecar. Adding the
// same file again replaces the earlier copy.
func Add(ctx context.Context, reader meshfile.Reader, id string, given Sidecar, dir string) (Added, error) {
	path, node := splitNode(id)
	s, err := ReadSidecar(path)
	if err != nil {
		return Added{}, err
	}
	s = s.with(given)
	if err := s.check(path); err != nil {
		return Added{}, fault.Inputf("%s: %w", id, err)
	}
	m, err := reader.Read(ctx, path, node)
	if err != nil {
		return Added{}, err
	}
	whole, err := filepath.Abs(id)
	if err != nil {
		return Added{}, err
	}
	title := cmp.Or(node, titleOf(whole))
	if _, known := namesOf(nouns.Words(title), false); !known { // its folder may only be "Downloads"
		title = cmp.Or(node, stem(path))
	}
	s.Title, s.Author = cmp.Or(s.Title, title), cmp.Or(s.Author, m.Copyright)
	words := nouns.Words(title)
	if s.Name == "" {
		names, _ := namesOf(words, false)
		s.Name = strings.Join(names, ", ")
	}
	if !slices.ContainsFunc(s.names(), func(name string) bool { return len(nouns.Words(name)) > 0 }) {
		return Added{}, fault.Inputf("%s: nothing says what it is; give a noun with --name", id)
	}
	glb, err := gltfio.Encode([]gltfio.Node{{Name: s.Title, Instance: geom.Instance{Mesh: s.Orient(m.Mesh, path), Scale: meshops.Even(1)}}})
	if err != nil {
		return Added{}, err
	}
	s.Version, s.Up, s.Front = sidecarVersion, "", "" // the copy stands the right way
	text, _ := json.MarshalIndent(s, "", "  ")        // it holds only text and a checked number

	// Digits keep files of one title apart, and are no words to a search.
	to := filepath.Join(dir, fmt.Sprintf("%.50s-%010d.glb", cmp.Or(strings.Join(words, "-"), "model"), crc32.ChecksumIEEE([]byte(whole))))
	if err := safefile.Write(to+sidecarSuffix, append(text, '\n')); err != nil {
		return Added{}, fmt.Errorf("%w; choose another folder with --to", err)
	}
	if err := safefile.Write(to, glb); err != nil {
		if _, missing := os.Stat(to); missing != nil {
			_ = os.Remove(to + sidecarSuffix) // the first error is the one worth telling
		}
		return Added{}, fmt.Errorf("%w; choose another folder with --to", err)
	}
	return Added{to, s.names()[0], m.Warnings}, nil
}

// with returns s with the fields that are set in o.
func (s Sidecar) with(o Sidecar) Sidecar {
	s.Name, s.Up, s.Front = cmp.Or(o.Name, s.Name), cmp.Or(o.Up, s.Up), cmp.Or(o.Front, s.Front)
	s.Title, s.Author = cmp.Or(o.Title, s.Title), cmp.Or(o.Author, s.Author)
	s.License, s.URL = cmp.Or(o.License, s.License), cmp.Or(o.URL, s.URL)
	s.Tags = slices.Concat(s.Tags, o.Tags)
	if o.Extent != 0 || o.KeepScale {
		s.Extent, s.KeepScale = o.Extent, o.KeepScale
	}
	return s
}
