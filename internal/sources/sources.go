// Package sources builds the chain of places that a model may come from. Each place has a
// package of its own below this one.
package sources

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"setpiece/assets"
	"setpiece/internal/fault"
	"setpiece/internal/llm"
	"setpiece/internal/meshcache"
	"setpiece/internal/meshfile"
	"setpiece/internal/sources/library"
	"setpiece/internal/sources/placeholder"
	"setpiece/internal/sources/user"
	"setpiece/internal/suggest"
)

// Default returns the order of sources when none is given.
func Default() []string {
	return []string{"user", "library", "builtin", "program", "similar", "placeholder"}
}

// Names returns every source that Setpiece has.
func Names() []string { return append(Default(), "objaverse", "generated") }

// A Config says where models may come from. The zero value gives the default chain, with no disk cache.
type Config struct {
	// Names are the sources, in the order that they are asked. Empty means Custom and then [Default].
	Names []string
	// Custom are the caller's own sources, which Names may refer to. One may replace a source of ours.
	Custom []assets.Source
	// Paths are the user's model files and folders. A .sh3f file among them joins the libraries.
	Paths []string
	// Libraries are .sh3f files and folders of them. Nil means [library.SystemFolder].
	Libraries []string
	CacheDir  string
	// Transform is the path of the gltf-transform program, if there is one.
	Transform string
	// Client is the language model, or nil.
	Client *llm.Client
	// Offline forbids every connection.
	Offline bool
	// Shared, if set, keeps what was loaded for later Configs that differ only in their Client.
	Shared *Shared
}

// Shared holds the sources that need no language model. Its zero value is ready for use.
type Shared struct {
	once  sync.Once
	cache *meshcache.Cache
	local []assets.Source
	err   error
}

func (s *Shared) start(cfg Config) {
	s.cache = meshcache.New(cfg.CacheDir)
	files, archives := cfg.locations()
	var own *user.Source
	own, s.err = user.New(files, meshfile.Reader{Transform: cfg.Transform}, s.cache)
	// The "builtin" source belongs in this list.
	s.local = []assets.Source{own, library.New(archives, s.cache), placeholder.Source{Cache: s.cache}}
}

// NewResolver returns a resolver for the chain that cfg describes. It reads no model and opens no connection.
func NewResolver(cfg Config) (*assets.Resolver, error) {
	chain, err := NewChain(cfg)
	if err != nil {
		return nil, err
	}
	return chain.Resolver(), nil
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

// NewChain returns the chain that cfg describes.
func NewChain(cfg Config) (*Chain, error) {
	names, err := cfg.order()
	if err != nil {
		return nil, err
	}
	shared := cmp.Or(cfg.Shared, &Shared{})
	if shared.once.Do(func() { shared.start(cfg) }); shared.err != nil {
		return nil, shared.err
	}
	// The "program" source belongs here when cfg.Client is set. A name with no source is passed over.
	available := slices.Clone(shared.local)

	chain := &Chain{}
	for _, source := range available {
		if opener, ok := source.(assets.Opener); ok {
			chain.openers = append(chain.openers, opener)
		}
	}
	available = slices.Concat(cfg.Custom, available)
	for _, name := range names {
		if at := slices.IndexFunc(available, func(s assets.Source) bool { return s.Name() == name }); at >= 0 {
			chain.Sources = append(chain.Sources, available[at])
		}
	}
	return chain, nil
}

// order returns the names of the sources to ask, each once.
func (cfg Config) order() ([]string, error) {
	var custom, order []string
	for _, source := range cfg.Custom {
		custom = append(custom, source.Name())
	}
	names, known := cfg.Names, append(Names(), custom...)
	if len(names) == 0 {
		names = append(custom, Default()...)
	}
	for _, name := range names {
		if name = strings.TrimSpace(name); !slices.Contains(known, name) {
			return nil, fault.Inputf("--sources: no source %q; %s", name, suggest.Remedy(name, known))
		}
		if !slices.Contains(order, name) {
			order = append(order, name)
		}
	}
	return order, nil
}

// locations divides the paths between the user source and the library source.
func (cfg Config) locations() (files, archives []string) {
	for _, path := range cfg.Paths {
		if library.IsArchive(path) {
			archives = append(archives, path)
		} else {
			files = append(files, path)
		}
	}
	if cfg.Libraries == nil {
		return files, append(archives, library.SystemFolder)
	}
	return files, append(archives, cfg.Libraries...)
}
