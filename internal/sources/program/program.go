// Package program has a language model write a shape, in the language of package shape, for a
// thing that no catalogue holds. The text is only ever read as data.
package program

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"setpiece/assets"
	"setpiece/diagnostic"
	"setpiece/internal/ai/llm"
	"setpiece/internal/base/fault"
	"setpiece/internal/base/memo"
	"setpiece/internal/base/safefile"
	"setpiece/internal/format/meshcache"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/mesh/shape"
)

const scheme = "program:"

// A Config sets up a Source. Only Cache is required.
type Config struct {
	// Client is the language model. Without one the source finds nothing, but opens what it wrote before.
	Client *llm.Client
	// Dir keeps each text, so that its id can be pinned.
	Dir   string
	Cache *meshcache.Cache
	// Progress is told of each slow step.
	Progress func(message string)
}

// A Source is the "program" source.
type Source struct {
	cfg     Config
	designs *memo.Cache[brief, design]
}

// designsKept bounds the texts in memory.
const designsKept = 1024

// New returns a source. It opens no connection.
func New(cfg Config) *Source {
	return &Source{cfg, memo.New(designsKept, func(brief, design) int { return 1 })}
}

// Name implements [assets.Source].
func (*Source) Name() string { return "program" }

// Find implements [assets.Source].
func (s *Source) Find(ctx context.Context, req assets.Request) (*assets.Model, error) {
	if s.cfg.Client == nil {
		return nil, assets.ErrNotFound
	}
	b := briefOf(req)
	d, err := s.designs.Get(b, func() (design, error) { return s.design(ctx, b) })
	if err != nil {
		return nil, fmt.Errorf("writing a shape of %.60q: %w", b.name, err)
	}
	name := nameOf(b.name, d.text)
	if slices.Contains(req.Avoid, scheme+name) {
		return nil, assets.ErrNotFound
	}
	model, err := s.model(name, d.text)
	if err != nil {
		return nil, err
	}
	model.Warnings = slices.Clone(d.warnings)
	if s.cfg.Dir != "" {
		if err := safefile.Write(s.path(name), []byte(d.text)); err != nil {
			model.Warnings = append(model.Warnings, diagnostic.New(diagnostic.BadFile, "the shape's text was not kept, so its id cannot be pinned: %v", err))
		}
	}
	return model, nil
}

// Open implements [assets.Opener].
func (s *Source) Open(_ context.Context, req assets.Request) (*assets.Model, error) {
	name, ok := strings.CutPrefix(req.Object.Asset, scheme)
	if !ok {
		return nil, assets.ErrNotFound
	}
	if s.cfg.Dir != "" && !notInNames.MatchString(name) {
		if text, err := os.ReadFile(s.path(name)); err == nil {
			return s.model(name, string(text))
		}
	}
	return nil, fault.Inputf("%.80q is not in the data folder; name the one that has it with --data, or remove the object's asset field to have it written again", req.Object.Asset)
}

func (s *Source) path(name string) string { return filepath.Join(s.cfg.Dir, name+".shape") }

// notInNames matches what may not be in the name of a kept text.
var notInNames = regexp.MustCompile(`[^a-z0-9-]`)

// nameOf returns a file name for a text that says what it is of.
func nameOf(thing, text string) string {
	words := notInNames.ReplaceAllString(strings.Join(concept.Words(thing), "-"), "")
	return fmt.Sprintf("%.40s-%.6x", words, sha256.Sum256([]byte(text)))
}

func (s *Source) model(name, text string) (*assets.Model, error) {
	entry, err := s.cfg.Cache.Remember(scheme+text, func() (meshcache.Entry, error) {
		mesh, err := shape.Build(text, nil)
		return meshcache.Entry{Mesh: mesh}, err
	})
	if err != nil {
		return nil, fmt.Errorf("%s%s: %w", scheme, name, err)
	}
	return &assets.Model{ID: scheme + name, Source: s.Name(), Mesh: entry.Mesh, SizeGuessed: true}, nil
}
