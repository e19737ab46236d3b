// Package sources builds the chain of places that a model may come from. Each place has a
// package of its own below this one.
package sources

import (
	"slices"
	"strings"

	"setpiece/assets"
	"setpiece/internal/ai/llm"
	"setpiece/internal/base/fault"
	"setpiece/internal/base/suggest"
	"setpiece/internal/format/meshfile"
	"setpiece/internal/sources/generated"
	"setpiece/internal/sources/library"
	"setpiece/internal/sources/objaverse"
)

// Default returns the order of sources when none is given.
func Default() []string {
	return []string{"user", "people", "library", "builtin", "program", "similar", "placeholder"}
}

// Names returns every source that Setpiece has.
func Names() []string { return append(Default(), "polyhaven", "objaverse", "generated") }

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
	// DataDir keeps the pictures, meshes and shapes that a model made.
	DataDir string
	// Transform is the path of the gltf-transform program, if there is one.
	Transform string
	// Convert reads the formats that need another program, such as FBX. It may be nil.
	Convert meshfile.Converter
	// WordNet is the folder of that database. Empty means [wordnet.SystemFolder].
	WordNet string
	// Client is the language model, or nil.
	Client *llm.Client
	// Offline forbids every connection.
	Offline bool
	// Generate and Objaverse set up those sources. Their folders of results, readers, Offline and
	// Progress are filled in from this Config.
	Generate  generated.Config
	Objaverse objaverse.Config
	// PolyHavenURL is that of a mirror of its API.
	PolyHavenURL string
	// Progress, if set, is told of each slow step. It may be called from several goroutines.
	Progress func(message string)
	// Shared, if set, keeps what was loaded for later Configs that differ only in their Client.
	Shared *Shared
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
