// Package objaverse downloads models from the part of the Objaverse data set that is sorted into
// categories, with their licences and authors.
package objaverse

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"sync"

	"setpiece/assets"
	"setpiece/diagnostic"
	"setpiece/internal/base/fault"
	"setpiece/internal/base/memo"
	"setpiece/internal/format/meshcache"
	"setpiece/internal/format/meshfile"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/sources/catalog"
)

// defaultURL is where the data set is published.
const defaultURL = "https://huggingface.co/datasets/allenai/objaverse/resolve/main"

const (
	scheme = "objaverse:"
	// For one object, at most maxLookups licences are read and maxDownloads models tried.
	maxLookups, maxDownloads = 12, 3
	// maxFaces leaves out the scans that would take minutes to download and place.
	maxFaces = 500_000
	// recordsKept is how many records stay in memory.
	recordsKept = 100_000
)

// A Config says where the data set is, and what may be taken from it.
type Config struct {
	URL string
	// NonCommercial allows models whose licence forbids commercial use.
	NonCommercial bool
	// Offline allows only what was downloaded before.
	Offline  bool
	Reader   meshfile.Reader
	Progress func(message string)
}

// A Source is the "objaverse" source.
type Source struct {
	Config
	cache   *meshcache.Cache
	resizer *catalog.Resizer
	shards  *memo.Cache[string, shard] // by the name of the file

	mu      sync.Mutex
	listing *listing
}

// New returns a Source. It opens no connection.
func New(cfg Config, cache *meshcache.Cache) *Source {
	cfg.URL = strings.TrimRight(cmp.Or(cfg.URL, defaultURL), "/")
	return &Source{Config: cfg, cache: cache, resizer: catalog.NewResizer(), shards: memo.New(recordsKept, func(_ string, s shard) int { return len(s) })}
}

// Name implements [assets.Source].
func (*Source) Name() string { return "objaverse" }

// Find implements [assets.Source].
func (s *Source) Find(ctx context.Context, req assets.Request) (*assets.Model, error) {
	l, err := s.list(ctx)
	if err != nil {
		return nil, err
	}
	var ids []string
	for _, category := range l.index.Search(req) {
		ids = append(ids, l.Categories[category.ID]...)
	}
	ids = slices.DeleteFunc(ids, func(id string) bool { return slices.Contains(req.Avoid, scheme+id) })
	var failures []error
	for _, id := range ids[:min(len(ids), maxLookups)] {
		r, err := s.record(ctx, l, id)
		if err != nil {
			return nil, err
		}
		if s.refusal(r) != nil || r.FaceCount > maxFaces {
			continue
		}
		model, err := s.load(ctx, l.Paths[id], id, r, req)
		if err == nil {
			return model, nil
		}
		if failures = append(failures, err); len(failures) == maxDownloads {
			break
		}
	}
	return nil, cmp.Or(errors.Join(failures...), assets.ErrNotFound)
}

// Open implements [assets.Opener].
func (s *Source) Open(ctx context.Context, req assets.Request) (*assets.Model, error) {
	id, ok := strings.CutPrefix(req.Object.Asset, scheme)
	if !ok {
		return nil, assets.ErrNotFound
	}
	l, err := s.list(ctx)
	if err != nil {
		return nil, err
	}
	if l.Paths[id] == "" {
		return nil, fault.Inputf("asset %q is in none of Objaverse's categories; check the id", req.Object.Asset)
	}
	r, err := s.record(ctx, l, id)
	if err != nil {
		return nil, err
	}
	if err := s.refusal(r); err != nil {
		return nil, fault.Inputf("asset %q: %w", req.Object.Asset, err)
	}
	return s.load(ctx, l.Paths[id], id, r, req)
}

// load scales a model to the noun's size, since those of the data set have no common unit.
func (s *Source) load(ctx context.Context, path, id string, r record, req assets.Request) (*assets.Model, error) {
	entry, err := s.cache.Load(scheme+s.URL+path, func() (meshcache.Entry, error) {
		var m meshfile.Model
		err := s.use(ctx, path, func(file *os.File) (err error) {
			m, err = s.Reader.Read(ctx, file.Name(), "")
			for i, warning := range m.Warnings {
				m.Warnings[i] = strings.ReplaceAll(warning, file.Name(), scheme+id)
			}
			return err
		})
		if err != nil {
			return meshcache.Entry{}, err
		}
		mesh := meshops.Stand(m.Mesh, meshops.Even(1/m.Mesh.Bounds().Extent()))
		return meshcache.Entry{Mesh: mesh, Warnings: m.Warnings, Provisional: m.Provisional}, nil
	})
	if err != nil {
		return nil, err
	}
	model := &assets.Model{ID: scheme + id, Mesh: entry.Mesh, Credit: r.credit(), Warnings: diagnostic.Each(diagnostic.BadFile, entry.Warnings...)}
	if r.nonCommercial() {
		model.Warnings = append(model.Warnings, diagnostic.New(diagnostic.Licence, "the model of %q may not be used commercially", req.Object.Name).Try("see CREDITS.txt"))
	}
	size := catalog.TypicalSize(req)
	return s.resizer.Scale(model, meshops.Even(catalog.Longest(size))), nil
}
