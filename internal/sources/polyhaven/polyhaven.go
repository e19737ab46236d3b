// Package polyhaven downloads CC0 models, textures and HDRIs from Poly Haven, and keeps them in the cache.
package polyhaven

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"

	"setpiece/assets"
	"setpiece/diagnostic"
	"setpiece/geom"
	"setpiece/internal/base/fault"
	"setpiece/internal/base/suggest"
	"setpiece/internal/format/meshcache"
	"setpiece/internal/format/meshfile"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/mesh/texture"
	"setpiece/internal/sources/catalog"
)

// Scheme starts the id of each of its assets.
const Scheme = "polyhaven:"

const (
	defaultURL = "https://api.polyhaven.com"
	// mostTriangles leaves out the scans that would take minutes to place.
	mostTriangles = 300_000
)

// The kinds of asset, as the API names them.
const models, textures, hdris = "models", "textures", "hdris"

// A Config says where the API is, and where its files are kept.
type Config struct {
	URL, Dir string
	// Offline allows only what was downloaded before.
	Offline  bool
	Reader   meshfile.Reader
	Progress func(message string)
}

// A Source is the "polyhaven" source.
type Source struct {
	Config
	cache *meshcache.Cache

	mu    sync.Mutex
	lists map[string]map[string]record
	index *catalog.Index
}

// A record is what the API says of an asset.
type record struct {
	Name       string
	Tags       []string
	Authors    map[string]string
	Dimensions []float64 // millimetres
	Polycount  int
}

// New returns a Source. It opens no connection.
func New(cfg Config, cache *meshcache.Cache) *Source {
	cfg.URL = strings.TrimRight(cmp.Or(cfg.URL, defaultURL), "/")
	return &Source{Config: cfg, cache: cache, lists: map[string]map[string]record{}}
}

// Name implements [assets.Source].
func (*Source) Name() string { return "polyhaven" }

var plainID = regexp.MustCompile(`^[\w-]+$`)

func (s *Source) list(ctx context.Context, kind string) (map[string]record, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.lists[kind] == nil {
		var all map[string]record
		if err := s.ask(ctx, kind+".json", "/assets?t="+kind, &all); err != nil {
			return nil, err
		}
		maps.DeleteFunc(all, func(id string, _ record) bool { return !plainID.MatchString(id) }) // Each names a folder.
		s.lists[kind] = all
	}
	return s.lists[kind], nil
}

// Index implements [catalog.Catalog].
func (s *Source) Index(ctx context.Context) (*catalog.Index, error) {
	all, err := s.list(ctx, models)
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.index == nil {
		var entries []catalog.Entry
		for _, id := range slices.Sorted(maps.Keys(all)) {
			r := all[id]
			e := catalog.Entry{ID: Scheme + id, Tags: append(concept.Words(r.Name), r.Tags...)}
			if kind := concept.Of(strings.TrimRight(r.Name, "0123456789 ")); kind != nil && r.Polycount <= mostTriangles {
				e.Names = []string{kind.Name}
			}
			entries = append(entries, e)
		}
		s.index = catalog.New(entries)
	}
	return s.index, nil
}

// Find implements [assets.Source].
func (s *Source) Find(ctx context.Context, req assets.Request) (*assets.Model, error) {
	return catalog.FindWith(ctx, s, req, s.Open)
}

// Open implements [assets.Opener]. Its models have their real size.
func (s *Source) Open(ctx context.Context, req assets.Request) (*assets.Model, error) {
	id, ok := strings.CutPrefix(req.Object.Asset, Scheme)
	if !ok {
		return nil, assets.ErrNotFound
	}
	r, paths, err := s.files(ctx, models, id, "1k", "gltf", "gltf")
	if err != nil {
		return nil, err
	}
	entry, err := s.cache.Load(Scheme+s.URL+"/"+id, func() (meshcache.Entry, error) {
		m, err := s.Reader.Read(ctx, paths[0], "")
		if err != nil {
			return meshcache.Entry{}, err
		}
		return meshcache.Entry{Mesh: meshops.Stand(m.Mesh, meshops.Even(1)), Warnings: m.Warnings, Provisional: m.Provisional}, nil
	})
	if err != nil {
		return nil, err
	}
	return &assets.Model{ID: Scheme + id, Source: s.Name(), Mesh: entry.Mesh, Credit: r.credit(id), Warnings: diagnostic.Each(diagnostic.BadFile, entry.Warnings...)}, nil
}

// Surface implements [assets.Surfacer].
func (s *Source) Surface(ctx context.Context, name string) (*assets.Surface, error) {
	id, ok := strings.CutPrefix(name, Scheme)
	if !ok {
		return nil, assets.ErrNotFound
	}
	r, paths, err := s.files(ctx, textures, id, "1k", "jpg", "Diffuse", "nor_gl", "arm")
	if err != nil {
		return nil, err
	}
	m := geom.Material{Name: r.Name, Color: [4]float64{1, 1, 1, 1}, Roughness: 1}
	for i, slot := range []**geom.Texture{&m.ColorMap, &m.NormalMap, &m.MetallicRoughnessMap} {
		if paths[i] == "" {
			continue
		}
		data, err := os.ReadFile(paths[i])
		if err == nil {
			*slot, err = texture.New(data)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w; delete it, and try again", paths[i], err)
		}
	}
	if m.MetallicRoughnessMap != nil {
		m.Metallic = 1
	}
	size := append(r.Dimensions, 0, 0) //nolint:gocritic // A texture of no stated size covers a metre.
	return &assets.Surface{Material: m, Width: cmp.Or(size[0]/1000, 1), Height: cmp.Or(size[1]/1000, 1), Credit: r.credit(id)}, nil
}

// Panorama returns the path of an HDRI.
func (s *Source) Panorama(ctx context.Context, id string) (string, error) {
	_, paths, err := s.files(ctx, hdris, id, "2k", "hdr", "hdri")
	if err != nil {
		return "", err
	}
	return paths[0], nil
}

// files downloads some parts of an asset in one size and format. Any but the first may be missing, and then its path is empty.
func (s *Source) files(ctx context.Context, kind, id, size, format string, parts ...string) (record, []string, error) {
	all, err := s.list(ctx, kind)
	r, known := all[id]
	if err != nil || !known {
		return r, nil, cmp.Or(err, fault.Inputf("Poly Haven has no %.60q among its %s; %s", id, kind, suggest.Remedy(id, slices.Sorted(maps.Keys(all)))))
	}
	var offered map[string]json.RawMessage
	if err := s.ask(ctx, id+"/files.json", "/files/"+id, &offered); err != nil {
		return r, nil, err
	}
	paths := make([]string, len(parts))
	for i, part := range parts {
		var sizes map[string]map[string]download
		_ = json.Unmarshal(offered[part], &sizes) // What has another shape is not offered.
		if d := sizes[size][format]; d.URL != "" {
			paths[i], err = s.file(ctx, id, part+"."+format, d)
		} else if i == 0 {
			err = fmt.Errorf("%s of Poly Haven has no %s file of size %s; choose another", id, format, size)
		}
		if err != nil {
			return r, nil, err
		}
	}
	return r, paths, nil
}

func (r record) credit(id string) assets.Credit {
	c := assets.PolyHavenCredit(id)
	c.Title, c.Author = r.Name, strings.Join(append(slices.Sorted(maps.Keys(r.Authors)), c.Author), ", ")
	return c
}
