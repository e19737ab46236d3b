package user

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"setpiece/assets"
	"setpiece/geom"
	"setpiece/internal/base/fault"
	"setpiece/internal/base/safefile"
	"setpiece/internal/format/gltfio"
	"setpiece/internal/format/modelio"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/mesh/meshops"
	"setpiece/scenegraph"
)

// An Added is a model that [Source.Add] has stored.
type Added struct {
	Path     string
	Name     string
	Warnings []string
}

// Add stores the model at id, or every model of a zip, in the folder dir as a self-contained GLB
// with a sidecar. The id is a path that may go on after a #. The fields of given replace those of
// the model's own sidecar. Adding the same file again replaces the earlier copy. An error leaves
// the other models of a zip added.
func (s *Source) Add(ctx context.Context, id string, given Sidecar, dir string) (added []Added, err error) {
	path, rest := splitNode(id)
	if !modelio.IsModel(path) && !modelio.IsZip(path) {
		return nil, fault.Inputf("%s: %s", path, modelio.Remedy(path))
	}
	own, err := s.of(path)
	if err != nil {
		return nil, err
	}
	all, err := own.stock(ctx)
	if err != nil {
		return nil, err
	}
	ids := []string{own.paths[0] + id[len(path):]}
	var skipped []string
	if modelio.IsZip(path) && rest == "" {
		if ids, err = own.models(ctx); err == nil && (given.Name != "" || given.Extent > 0 || given.Title != "") {
			ids[0], err = own.onlyModel(ctx)
			ids = ids[:1]
		}
		if skipped = all.skipped; err != nil {
			return nil, err
		}
	}
	var errs []error
	for _, id := range ids {
		a, err := own.store(ctx, id, all.items[id], given, dir)
		if errs = append(errs, err); err == nil {
			a.Warnings, skipped = append(a.Warnings, skipped...), nil
			added = append(added, a)
		}
	}
	return added, errors.Join(errs...)
}

// store adds one model. The item is nil for one that a scan does not find, such as a part of a thing.
func (s *Source) store(ctx context.Context, id string, it *item, given Sidecar, dir string) (Added, error) {
	if it != nil && len(given.names()) > 0 {
		renamed := *it
		renamed.Names, it = given.names(), &renamed
	}
	r, err := s.read(ctx, id, it, concept.Of(given.Name), given)
	if err != nil {
		return Added{}, err
	}
	// The same file must get the same name again, whatever title it is given.
	side := r.sidecar
	words := concept.Words(fileTitle(id))
	side.Title = cmp.Or(side.Title, r.title, fileTitle(id))
	if side.Name == "" {
		names, _ := namesOf(wordsOf(cmp.Or(r.title, fileTitle(id))), false)
		if it != nil && it.Known {
			names = it.Names
		}
		side.Name = strings.Join(names, ", ")
	}
	if !slices.ContainsFunc(side.names(), func(name string) bool { return len(concept.Words(name)) > 0 }) {
		return Added{}, fault.Inputf("%s: nothing says what it is; give a noun with --name", id)
	}
	if extent := r.standing.Bounds().Extent(); side.Extent == 0 && !side.KeepScale { // the copy leaves its pack and its folders
		side.Extent = r.packScale * extent
		if r.isScan {
			scale, _ := guessScale(r.standing.Bounds().Size(), assets.Request{Object: scenegraph.Object{Name: side.names()[0]}}, believed)
			side.Extent = scale * extent
		}
	}
	glb, err := gltfio.Encode([]gltfio.Node{{Name: side.Title, Instance: geom.Instance{Mesh: r.standing, Scale: meshops.Even(1)}}})
	if err != nil {
		return Added{}, err
	}
	side.Version, side.Up, side.Front = sidecarVersion, "", "" // the copy stands the right way
	text, _ := json.MarshalIndent(side, "", "  ")              // it holds only text and a checked number

	// Digits keep files of one title apart, and are no words to a search.
	to := filepath.Join(dir, fmt.Sprintf("%.50s-%010d.glb", cmp.Or(strings.Join(words, "-"), "model"), crc32.ChecksumIEEE([]byte(id))))
	if err := safefile.Write(to+sidecarSuffix, append(text, '\n')); err != nil {
		return Added{}, fmt.Errorf("%w; choose another folder with --to", err)
	}
	if err := safefile.Write(to, glb); err != nil {
		if _, missing := os.Stat(to); missing != nil {
			_ = os.Remove(to + sidecarSuffix) // the first error is the one worth telling
		}
		return Added{}, fmt.Errorf("%w; choose another folder with --to", err)
	}
	return Added{to, side.names()[0], r.warnings.Lines()}, nil
}

// fileTitle returns the node's or the file's name, or that of its folder if only this is a known thing.
func fileTitle(id string) string {
	file, node, err := locate("", id)
	if err != nil {
		return "" // it was read a moment ago
	}
	defer file.Tree.Close()
	if _, known := namesOf(wordsOf(titleOf(file)), false); known || file.IsPacked() { // its folder may only be "Downloads"
		return cmp.Or(node, titleOf(file))
	}
	return cmp.Or(node, stem(file.Name))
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
