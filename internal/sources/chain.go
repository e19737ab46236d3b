package sources

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"sync"

	"setpiece/assets"
	"setpiece/internal/base/datadir"
	"setpiece/internal/format/meshcache"
	"setpiece/internal/format/meshfile"
	"setpiece/internal/knowledge/wordnet"
	"setpiece/internal/sources/builtin"
	"setpiece/internal/sources/catalog"
	"setpiece/internal/sources/generated"
	"setpiece/internal/sources/library"
	"setpiece/internal/sources/objaverse"
	"setpiece/internal/sources/people"
	"setpiece/internal/sources/placeholder"
	"setpiece/internal/sources/polyhaven"
	"setpiece/internal/sources/program"
	"setpiece/internal/sources/similar"
	"setpiece/internal/sources/user"
)

// Shared holds the sources that need no language model. Its zero value is ready for use.
type Shared struct {
	once      sync.Once
	cache     *meshcache.Cache
	resizer   *catalog.Resizer
	local     []assets.Source
	objaverse *objaverse.Source
	polyhaven *polyhaven.Source
	workshop  *generated.Workshop
	err       error

	hashed sync.Once
	hash   []byte
}

func (s *Shared) start(cfg Config, names []string) {
	s.cache, s.resizer = meshcache.New(cfg.CacheDir), catalog.NewResizer()
	files, archives := cfg.locations()
	reader := meshfile.Reader{Transform: cfg.Transform, Convert: cfg.Convert}
	var own *user.Source
	own, s.err = user.New(files, reader, s.cache)
	makeHuman := ""
	if cfg.DataDir != "" {
		makeHuman = filepath.Join(cfg.DataDir, datadir.MakeHuman)
	}
	s.local = []assets.Source{own, people.New(makeHuman), library.New(archives, s.cache), builtin.Source{Cache: s.cache}, placeholder.Source{Cache: s.cache}}

	// Unless it is named, Objaverse, like Poly Haven, only serves pinned models that are in the cache.
	o := cfg.Objaverse
	o.Reader, o.Progress, o.Offline = reader, cfg.Progress, cfg.Offline || !slices.Contains(names, "objaverse")
	s.objaverse = objaverse.New(o, s.cache)

	p := polyhaven.Config{URL: cfg.PolyHavenURL, Reader: reader, Progress: cfg.Progress, Offline: cfg.Offline || !slices.Contains(names, "polyhaven")}
	if cfg.CacheDir != "" {
		p.Dir = filepath.Join(cfg.CacheDir, "polyhaven")
	}
	s.polyhaven = polyhaven.New(p, s.cache)

	g := cfg.Generate
	g.Reader, g.Progress, g.Offline = reader, cfg.Progress, cfg.Offline
	if cfg.DataDir != "" {
		g.Dir, g.Images = filepath.Join(cfg.DataDir, datadir.Generated), cmp.Or(g.Images, filepath.Join(cfg.DataDir, datadir.Images))
	}
	if s.workshop = generated.NewWorkshop(g, s.cache); s.err == nil && slices.Contains(names, "generated") {
		s.err = s.workshop.Check()
	}
}

// available returns every source of ours that cfg allows, but for "similar".
func (s *Shared) available(cfg Config) []assets.Source {
	written := program.Config{Client: cfg.Client, Cache: s.cache, Progress: cfg.Progress}
	if cfg.DataDir != "" {
		written.Dir = filepath.Join(cfg.DataDir, datadir.Programs)
	}
	return append(slices.Clone(s.local), program.New(written), s.polyhaven, s.objaverse, s.workshop.Source(cfg.Client))
}

// NewResolver returns a resolver for the chain that cfg describes. It reads no model and opens no connection.
func NewResolver(cfg Config) (*assets.Resolver, error) {
	chain, err := NewChain(cfg)
	if err != nil {
		return nil, err
	}
	return chain.Resolver(), nil
}

// Panorama returns the path of one of Poly Haven's HDRIs.
func (cfg Config) Panorama(ctx context.Context, id string) (string, error) {
	cfg.Shared = cmp.Or(cfg.Shared, &Shared{})
	if _, err := NewChain(cfg); err != nil {
		return "", err
	}
	return cfg.Shared.polyhaven.Panorama(ctx, id)
}

// A Chain is the sources of one Config.
type Chain struct {
	// Sources are in the order that they are asked.
	Sources []assets.Source
	// openers serve pinned models, whichever sources are asked.
	openers []assets.Opener
}

// Resolver returns a new resolver that asks the chain's sources.
func (c *Chain) Resolver() *assets.Resolver { return assets.NewResolver(c.Sources, c.openers...) }

// Catalogs returns those of the chain's sources whose models can be listed.
func (c *Chain) Catalogs() []catalog.Catalog { return only[catalog.Catalog](c.Sources) }

// NewChain returns the chain that cfg describes.
func NewChain(cfg Config) (*Chain, error) {
	names, err := cfg.order()
	if err != nil {
		return nil, err
	}
	shared := cmp.Or(cfg.Shared, &Shared{})
	if shared.once.Do(func() { shared.start(cfg, names) }); shared.err != nil {
		return nil, shared.err
	}
	if cfg.Offline {
		cfg.Client = nil
	}
	ours := shared.available(cfg)
	all := slices.Concat(cfg.Custom, ours)

	// Relatives come only from the catalogues that are named, so that "user,similar" keeps to the user's art.
	catalogs := only[catalog.Catalog](named(all, names))
	if len(catalogs) == 0 {
		catalogs = only[catalog.Catalog](shared.local)
	}
	all = append(all, similar.New(catalogs, cmp.Or(cfg.WordNet, wordnet.SystemFolder), shared.resizer))

	chain := &Chain{Sources: named(all, names), openers: only[assets.Opener](ours)}
	for i, source := range chain.Sources {
		if l, ok := source.(*library.Source); ok {
			chain.Sources[i] = catalog.Yielding(l, only[catalog.Catalog](chain.Sources[i+1:]))
		}
	}
	return chain, nil
}

// named returns the first source of each name.
func named(all []assets.Source, names []string) (list []assets.Source) {
	for _, name := range names {
		if at := slices.IndexFunc(all, func(s assets.Source) bool { return s.Name() == name }); at >= 0 {
			list = append(list, all[at])
		}
	}
	return list
}

// only returns the sources that are also a T.
func only[T any](sources []assets.Source) (list []T) {
	for _, source := range sources {
		if t, ok := source.(T); ok {
			list = append(list, t)
		}
	}
	return list
}
