// Package library serves the models of Sweet Home 3D furniture libraries (.sh3f files), at the
// real sizes that their catalogues give.
package library

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"setpiece/assets"
	"setpiece/diagnostic"
	"setpiece/internal/base/fault"
	"setpiece/internal/base/suggest"
	"setpiece/internal/format/meshcache"
	"setpiece/internal/sources/catalog"
)

// SystemFolder is where Linux packages install libraries.
const SystemFolder = "/usr/share/sweethome3d/furniture"

const scheme = "sh3d:"

// IsArchive reports whether path is named like a library.
func IsArchive(path string) bool { return strings.EqualFold(filepath.Ext(path), ".sh3f") }

// A Source is the "library" source.
type Source struct {
	cache   *meshcache.Cache
	content func() content
}

type content struct {
	index  *catalog.Index
	pieces map[string]stored // by id, with the scheme
	broken []string          // a warning for each archive that could not be read
	err    error             // the first of those causes
}

type stored struct {
	*piece
	archive, stamp string
	fix            correction
}

// New returns the source of the libraries at paths, which are files or folders. A path that does
// not exist is passed over. Nothing is read before it is needed.
func New(paths []string, cache *meshcache.Cache) *Source {
	s := &Source{cache: cache}
	s.content = sync.OnceValue(func() content { return s.read(archivesIn(paths)) })
	return s
}

func archivesIn(paths []string) (archives []string) {
	for _, path := range paths {
		files, err := os.ReadDir(path)
		if err != nil && IsArchive(path) {
			archives = append(archives, path)
		}
		for _, f := range files {
			if IsArchive(f.Name()) {
				archives = append(archives, filepath.Join(path, f.Name()))
			}
		}
	}
	return archives
}

func (s *Source) read(archives []string) content {
	c := content{pieces: map[string]stored{}}
	var entries []catalog.Entry
	for _, archive := range archives {
		stamp := meshcache.Stamp(archive)
		pieces, err := meshcache.Index(s.cache, "sh3f "+stamp, func() ([]piece, error) { return readCatalog(archive) })
		if err != nil {
			err = fault.Inputf("%s: %w", archive, err)
			c.err, c.broken = cmp.Or(c.err, err), append(c.broken, err.Error())
		}
		for i := range pieces {
			if p := &pieces[i]; c.pieces[scheme+p.ID].piece == nil {
				for _, fix := range correctionsOf(p.ID) {
					e := fix.entry(p)
					c.pieces[e.ID], entries = stored{p, archive, stamp, fix}, append(entries, e)
				}
			}
		}
	}
	c.index = catalog.New(entries)
	return c
}

// Name implements [assets.Source].
func (*Source) Name() string { return "library" }

// Index implements [catalog.Catalog]. A damaged library is an error only when there is no other.
func (s *Source) Index(context.Context) (*catalog.Index, error) {
	c := s.content()
	if len(c.pieces) == 0 && c.err != nil {
		return nil, c.err
	}
	return c.index, nil
}

// Find implements [assets.Source].
func (s *Source) Find(ctx context.Context, req assets.Request) (*assets.Model, error) {
	return catalog.Find(ctx, s, req)
}

// Open implements [assets.Opener].
func (s *Source) Open(_ context.Context, req assets.Request) (*assets.Model, error) {
	id := req.Object.Asset
	if !strings.HasPrefix(id, scheme) {
		return nil, assets.ErrNotFound
	}
	c := s.content()
	p, ok := c.pieces[id]
	if !ok {
		return nil, c.missing(id)
	}
	fix := p.fix
	key := fmt.Sprint(p.stamp, id, fix.Turn, fix.Extent, fix.Size, fix.Paint, fix.Body)
	entry, err := s.cache.Load(key, func() (meshcache.Entry, error) {
		mesh, err := inArchive(p.archive, p.read)
		if err != nil {
			return meshcache.Entry{}, fault.Inputf("%s: model %q: %w", p.archive, p.ID, err)
		}
		return meshcache.Entry{Mesh: fix.apply(mesh)}, nil
	})
	if err != nil {
		return nil, err
	}
	return &assets.Model{ID: id, Source: s.Name(), Mesh: entry.Mesh, SizeGuessed: fix.variant != "", Credit: p.Credit, Warnings: diagnostic.Each(diagnostic.BadFile, c.broken...)}, nil
}

func (c content) missing(id string) error {
	if c.err != nil {
		return fmt.Errorf("asset %q is in no library that can be read: %w", id, c.err)
	}
	if len(c.pieces) == 0 {
		return fault.Inputf("asset %q: no Sweet Home 3D library is installed; install the package sweethome3d-furniture, or give a .sh3f file to --assets", id)
	}
	if near, ok := suggest.Closest(id, slices.Sorted(maps.Keys(c.pieces))); ok {
		return fault.Inputf("asset %q: no library has it; did you mean %q?", id, near)
	}
	return fault.Inputf("asset %q: no library has it; find an id with `setpiece assets search`", id)
}
