// Package user serves the user's own model files and folders, by their names and sidecars.
package user

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"setpiece/assets"
	"setpiece/internal/base/fault"
	"setpiece/internal/format/meshcache"
	"setpiece/internal/format/meshfile"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/sources/catalog"
)

// A Source is the "user" source. It also opens every asset that is pinned by its path.
type Source struct {
	paths  []string
	reader meshfile.Reader
	cache  *meshcache.Cache

	mu    sync.Mutex
	index *catalog.Index
}

// New returns the source of the files and folders at paths. It checks that they exist, and reads
// nothing more before it is needed.
func New(paths []string, reader meshfile.Reader, cache *meshcache.Cache) (*Source, error) {
	s := &Source{reader: reader, cache: cache}
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return nil, fault.Inputf("--assets: %w; name a folder or a model file", err)
		}
		if !info.IsDir() && !meshfile.Knows(path) {
			return nil, fault.Inputf("--assets %s: not a kind of model that can be read; use glTF, GLB, OBJ, STL, PLY or .sh3f", path)
		}
		if path, err = filepath.Abs(path); err != nil {
			return nil, err
		}
		if !slices.Contains(s.paths, path) {
			s.paths = append(s.paths, path)
		}
	}
	return s, nil
}

// Name implements [assets.Source].
func (*Source) Name() string { return "user" }

// Index implements [catalog.Catalog].
func (s *Source) Index(ctx context.Context) (*catalog.Index, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.index == nil {
		var all []catalog.Entry
		for _, path := range s.paths {
			entries, err := scan(ctx, path, s.cache)
			if err != nil {
				return nil, err
			}
			all = append(all, entries...)
		}
		s.index = catalog.New(all)
	}
	return s.index, nil
}

// Find implements [assets.Source].
func (s *Source) Find(ctx context.Context, req assets.Request) (*assets.Model, error) {
	return catalog.FindWith(ctx, s, req, s.loadMatch)
}

func (s *Source) loadMatch(ctx context.Context, req assets.Request) (*assets.Model, error) {
	return s.load(ctx, req, false)
}

// Open implements [assets.Opener].
func (s *Source) Open(ctx context.Context, req assets.Request) (*assets.Model, error) {
	if !filepath.IsAbs(req.Object.Asset) {
		return nil, assets.ErrNotFound
	}
	// A run's graph pins what was found, and must get the same size again.
	if index, err := s.Index(ctx); err == nil {
		for _, match := range index.Search(req) {
			if match.ID == req.Object.Asset {
				return index.Load(ctx, match, req, s.loadMatch)
			}
		}
	}
	return s.load(ctx, req, true)
}

// splitNode divides "kit.glb#Node". File names and node names may both hold a #.
func splitNode(id string) (path, node string) {
	for end := len(id); end > 0; end = strings.LastIndex(id[:end], "#") {
		if info, err := os.Stat(id[:end]); err == nil && !info.IsDir() {
			return id[:end], strings.TrimPrefix(id[end:], "#")
		}
	}
	if at := strings.LastIndex(id, "#"); at > 0 && meshfile.Knows(id[:at]) {
		return id[:at], id[at+1:]
	}
	return id, ""
}

func (s *Source) load(ctx context.Context, req assets.Request, pinned bool) (*assets.Model, error) {
	id := req.Object.Asset
	path, node := splitNode(id)
	sidecar, err := ReadSidecar(path)
	if err != nil {
		return nil, err
	}
	key := fmt.Sprintf("file %s %q %q %q", stamps(path), node, sidecar.Up, sidecar.Front)
	entry, err := s.cache.Load(key, func() (meshcache.Entry, error) {
		m, err := s.reader.Read(ctx, path, node)
		if err != nil {
			return meshcache.Entry{}, err
		}
		return meshcache.Entry{Mesh: sidecar.Orient(m.Mesh, path), Warnings: m.Warnings, Copyright: m.Copyright, Provisional: m.Provisional}, nil
	})
	if err != nil {
		return nil, err
	}
	model := &assets.Model{ID: id, Source: s.Name(), Mesh: entry.Mesh, Warnings: slices.Clone(entry.Warnings), Credit: sidecar.Credit}
	model.Credit.Title = cmp.Or(sidecar.Title, node, titleOf(path))
	model.Credit.Author = cmp.Or(sidecar.Author, entry.Copyright)

	size := entry.Mesh.Bounds().Size()
	extent, scale := catalog.Longest(size), 1.0
	switch {
	case sidecar.Extent > 0:
		scale = sidecar.Extent / extent
	case !sidecar.KeepScale:
		var how string
		scale, how = guessScale(size, req, pinned)
		if model.SizeGuessed = how != ""; model.SizeGuessed && !catalog.StatesSize(req.Object) {
			model.Warnings = append(model.Warnings, fmt.Sprintf("%s is %.3g m across, which is odd for %q, so it was %s; set its size with `setpiece assets add --extent` or `--keep-scale`",
				filepath.Base(id), extent, req.Object.Name, how))
		}
	}
	if scale != 1 {
		scaled, _ := s.cache.Remember(fmt.Sprint(key, scale), func() (meshcache.Entry, error) { // it cannot fail
			return meshcache.Entry{Mesh: meshops.Stand(entry.Mesh, meshops.Even(scale))}, nil
		})
		model.Mesh = scaled.Mesh
	}
	return model, nil
}

// stamps returns a part of a key that changes with the file at path and the files that it names.
func stamps(path string) string {
	all := meshcache.Stamp(path)
	dir, _ := filepath.Split(path)
	for _, name := range meshfile.Companions(path) {
		all += " " + meshcache.Stamp(dir+name)
	}
	return all
}
