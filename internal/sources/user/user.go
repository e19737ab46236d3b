// Package user serves the user's own model files, folders and zips, by their names and sidecars.
package user

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"setpiece/assets"
	"setpiece/diagnostic"
	"setpiece/geom"
	"setpiece/internal/base/fault"
	"setpiece/internal/base/memo"
	"setpiece/internal/format/meshcache"
	"setpiece/internal/format/meshfile"
	"setpiece/internal/format/modelio"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/sources/catalog"
)

// posedBudget is the memory, in bytes, that a Source keeps turned and scaled meshes in.
const posedBudget = 256 << 20

// A Source is the "user" source. It also opens every asset that is pinned by its path.
type Source struct {
	paths   []string
	reader  meshfile.Reader
	cache   *meshcache.Cache
	posed   *memo.Cache[pose, *geom.Mesh]
	manners *memo.Cache[pack, manner]

	mu    sync.Mutex
	shelf *shelf
}

// A shelf is all the models of a Source.
type shelf struct {
	index   *catalog.Index
	items   map[string]*item // by id
	packs   map[pack][]*item
	skipped []string
}

// New returns the source of the files, zips and folders at paths. It checks that they exist, and
// reads nothing more before it is needed.
func New(paths []string, reader meshfile.Reader, cache *meshcache.Cache) (*Source, error) {
	reader.Cache = cache
	s := &Source{
		reader: reader, cache: cache,
		posed:   memo.New(posedBudget, func(_ pose, m *geom.Mesh) int { return 2 * meshops.Bytes(m) }),
		manners: memo.New(1<<16, func(pack, manner) int { return 1 }),
	}
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return nil, fault.Inputf("--assets: %w; name a folder or a model file", err)
		}
		if !info.IsDir() && !modelio.IsModel(path) && !modelio.IsZip(path) {
			return nil, fault.Inputf("--assets %s: %s", path, modelio.Remedy(path))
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

func (s *Source) stock(ctx context.Context) (*shelf, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.shelf != nil {
		return s.shelf, nil
	}
	all := &shelf{items: map[string]*item{}, packs: map[pack][]*item{}}
	var entries []catalog.Entry
	for _, path := range s.paths {
		l, err := s.scan(ctx, path)
		if err != nil {
			return nil, err
		}
		all.skipped = append(all.skipped, l.Skipped...)
		for i := range l.Items {
			if it := &l.Items[i]; all.items[it.ID] == nil {
				entries, all.items[it.ID], all.packs[it.Pack] = append(entries, it.Entry), it, append(all.packs[it.Pack], it)
			}
		}
	}
	all.index, s.shelf = catalog.New(entries), all
	return all, nil
}

// Index implements [catalog.Catalog].
func (s *Source) Index(ctx context.Context) (*catalog.Index, error) {
	all, err := s.stock(ctx)
	if err != nil {
		return nil, err
	}
	return all.index, nil
}

// Warnings implements [assets.Warner]. They name the files that cannot be used.
func (s *Source) Warnings(ctx context.Context) diagnostic.List {
	all, err := s.stock(ctx)
	if err != nil {
		return nil // Find and Index report it
	}
	return diagnostic.Each(diagnostic.BadFile, all.skipped...)
}

// Find implements [assets.Source].
func (s *Source) Find(ctx context.Context, req assets.Request) (*assets.Model, error) {
	return catalog.FindWith(ctx, s, req, s.loadMatch)
}

// loadMatch loads an item, from another of its formats if the best one fails.
func (s *Source) loadMatch(ctx context.Context, req assets.Request) (*assets.Model, error) {
	all, err := s.stock(ctx)
	if err != nil {
		return nil, err
	}
	it := all.items[req.Object.Asset]
	model, failure := s.load(ctx, req, it)
	for i := 0; failure != nil && i < len(it.Twins); i++ {
		req.Object.Asset = it.Twins[i]
		if model, err := s.load(ctx, req, it); err == nil {
			model.Warnings = append(model.Warnings, diagnostic.New(diagnostic.BadFile, "a better format was passed over: %v", failure))
			return model, nil
		}
	}
	return model, failure
}

// Open implements [assets.Opener].
func (s *Source) Open(ctx context.Context, req assets.Request) (*assets.Model, error) {
	id := req.Object.Asset
	if !filepath.IsAbs(id) {
		return nil, assets.ErrNotFound
	}
	path, rest := splitNode(id)
	if modelio.IsZip(path) && (rest == "" || s.rootOf(id) == "") {
		return s.openZip(ctx, req, path, rest == "")
	}
	// A run's graph pins what was found, and must get the same size again.
	if all, err := s.stock(ctx); err == nil {
		for _, match := range all.index.Search(req) {
			if match.ID == id || slices.Contains(all.items[match.ID].Twins, id) {
				return all.index.Load(ctx, match, req, func(ctx context.Context, req assets.Request) (*assets.Model, error) {
					req.Object.Asset = id
					return s.load(ctx, req, all.items[match.ID])
				})
			}
		}
	}
	return s.load(ctx, req, nil)
}

// openZip serves a pin that leads into a zip, or that names the whole of one. The object's name
// then chooses among its models.
func (s *Source) openZip(ctx context.Context, req assets.Request, path string, whole bool) (*assets.Model, error) {
	inner, err := s.of(path)
	if err != nil {
		return nil, err
	}
	if whole {
		if model, err := inner.Find(ctx, req); !errors.Is(err, assets.ErrNotFound) {
			return model, err
		}
		if req.Object.Asset, err = inner.onlyModel(ctx); err != nil {
			return nil, err
		}
	}
	return inner.Open(ctx, req)
}

// of returns the source of one file, which shares the caches of s.
func (s *Source) of(path string) (*Source, error) {
	if _, err := os.Stat(path); err != nil {
		return nil, fault.Inputf("%w; check the path", err)
	}
	path, err := filepath.Abs(path)
	return &Source{paths: []string{path}, reader: s.reader, cache: s.cache, posed: s.posed, manners: s.manners}, err
}

// models returns the ids of what the source's one zip holds, of which there is at least one.
func (s *Source) models(ctx context.Context) (ids []string, err error) {
	all, err := s.stock(ctx)
	if err != nil {
		return nil, err
	}
	for _, e := range all.index.Entries {
		ids = append(ids, e.ID)
	}
	if len(ids) == 0 {
		return nil, fault.Inputf("%s", strings.Join(append([]string{s.paths[0] + ": it holds no model that can be read; download it as GLB, FBX or OBJ"}, all.skipped...), "\n"))
	}
	return ids, nil
}

// onlyModel returns the id of the one model file in the source's zip.
func (s *Source) onlyModel(ctx context.Context) (string, error) {
	ids, err := s.models(ctx)
	if err != nil {
		return "", err
	}
	if slices.ContainsFunc(ids[1:], func(id string) bool { return !strings.HasPrefix(id, ids[0]+"#") }) {
		return "", fault.Inputf("%s: it holds %d models; name one, such as %q", s.paths[0], len(ids), ids[:min(len(ids), 4)])
	}
	return ids[0], nil
}

// Read returns a model as its file has it. The id is a path, which may lead into a zip or to a
// node, or be that of a zip with one model.
func (s *Source) Read(ctx context.Context, id string) (meshfile.Model, error) {
	if path, rest := splitNode(id); modelio.IsZip(path) && rest == "" {
		inner, err := s.of(path)
		if err == nil {
			id, err = inner.onlyModel(ctx)
		}
		if err != nil {
			return meshfile.Model{}, err
		}
	}
	file, node, err := locate(s.rootOf(id), id)
	if err != nil {
		return meshfile.Model{}, err
	}
	defer file.Tree.Close()
	return s.reader.ReadFile(ctx, file, node)
}
