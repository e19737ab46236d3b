// Package builtin serves the shapes that come with Setpiece. They are written in the language of
// package shape, in the files of the shapes folder and in the user's own knowledge. It also serves the
// buildings that package building makes to measure.
package builtin

import (
	"context"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"setpiece/assets"
	"setpiece/internal/base/fault"
	"setpiece/internal/base/suggest"
	"setpiece/internal/format/meshcache"
	"setpiece/internal/knowledge"
	"setpiece/internal/mesh/pattern"
	"setpiece/internal/mesh/shape"
	"setpiece/internal/sources/builtin/building"
	"setpiece/internal/sources/catalog"
)

const scheme = "builtin:"

//go:embed shapes/*.toml
var files embed.FS

// An entry is one shape. Its key is its id: a concept's name, which may end in /variant. A key that
// starts with / is a piece that only other shapes use.
type entry struct {
	Also, Tags []string
	Merit      int
	Text       string
	Patterns   map[string]string // by the name of a paint or a part
}

type sections struct{ Shapes map[string]entry }

type collection struct {
	texts    map[string]string // by the name in the id
	patterns map[string]map[string]string
	where    map[string]knowledge.Place
	index    func() *catalog.Index
}

var shapes = knowledge.Define(files, func(files []knowledge.File[sections]) (*collection, error) {
	c := &collection{texts: map[string]string{}, patterns: map[string]map[string]string{}, where: map[string]knowledge.Place{}}
	var entries []catalog.Entry
	for _, f := range files {
		for key, e := range knowledge.Sorted(f.Data.Shapes) {
			name, _, _ := strings.Cut(key, "/")
			names := append([]string{name}, e.Also...)
			if _, twice := c.texts[key]; twice && !f.Own() {
				return nil, f.At("shapes", key).Errorf("it is listed twice; remove one")
			} else if twice {
				entries = slices.DeleteFunc(entries, func(e catalog.Entry) bool { return e.ID == scheme+key })
			}
			for _, p := range knowledge.Sorted(e.Patterns) {
				if !slices.Contains(pattern.Names(), p) {
					return nil, f.At("shapes", key).Errorf("no pattern %q; %s", p, suggest.Remedy(p, pattern.Names()))
				}
			}
			c.patterns[key] = e.Patterns
			if c.texts[key], c.where[key] = e.Text, f.At("shapes", key); name != "" {
				entries = append(entries, catalog.Entry{ID: scheme + key, Names: names, Tags: e.Tags, Merit: e.Merit})
			}
		}
	}
	for _, kind := range building.Kinds() {
		if _, own := c.texts[kind]; !own {
			entries = append(entries, catalog.Entry{ID: scheme + kind, Names: []string{kind}})
		}
	}
	c.index = sync.OnceValue(func() *catalog.Index { return catalog.New(entries) })
	return c, nil
})

var uses = regexp.MustCompile(`\buse +([^\s;}]+)`)

// whole returns the text of a shape with those of all that it uses.
func (c *collection) whole(key string, seen map[string]bool) string {
	text := c.texts[key]
	for _, use := range uses.FindAllStringSubmatch(text, -1) {
		if other := strings.ReplaceAll(use[1], "_", " "); !seen[other] {
			seen[other] = true
			text += c.whole(other, seen)
		}
	}
	return text
}

// Texts returns the text of every shape, for [shape.Build]. It must not be changed.
func Texts() map[string]string { return shapes().texts }

// A Source is the "builtin" source.
type Source struct{ Cache *meshcache.Cache }

// Name implements [assets.Source].
func (Source) Name() string { return "builtin" }

// Index implements [catalog.Catalog].
func (Source) Index(context.Context) (*catalog.Index, error) { return shapes().index(), nil }

// Find implements [assets.Source].
func (s Source) Find(ctx context.Context, req assets.Request) (*assets.Model, error) {
	return catalog.FindWith(ctx, s, req, func(ctx context.Context, req assets.Request) (*assets.Model, error) {
		name := strings.TrimPrefix(req.Object.Asset, scheme)
		if _, ok := shapes().texts[name]; !ok {
			return s.design(name, req)
		}
		return s.Open(ctx, req)
	})
}

// Open implements [assets.Opener].
func (s Source) Open(_ context.Context, req assets.Request) (*assets.Model, error) {
	id, all := req.Object.Asset, shapes()
	name, ok := strings.CutPrefix(id, scheme)
	if !ok {
		return nil, assets.ErrNotFound
	}
	text, ok := all.texts[name]
	if !ok {
		if d, err := building.Parse(name, req.Object); err == nil {
			return s.build(d)
		} else if !errors.Is(err, assets.ErrNotFound) {
			return nil, err
		}
		var ids []string
		for _, e := range all.index().Entries {
			ids = append(ids, e.ID)
		}
		return nil, fault.Inputf("no shape %q is built in; %s", id, suggest.Remedy(id, ids))
	}
	key := fmt.Sprintf("%s %x %v", id, sha256.Sum256([]byte(all.whole(name, map[string]bool{}))), all.patterns[name])
	entry, err := s.Cache.Load(key, func() (meshcache.Entry, error) {
		mesh, err := shape.Build(text, all.texts)
		if err != nil {
			return meshcache.Entry{}, err
		}
		return meshcache.Entry{Mesh: pattern.Apply(mesh, all.patterns[name])}, nil
	})
	if err != nil {
		return nil, all.where[name].Errorf("%w", err)
	}
	return &assets.Model{ID: id, Source: s.Name(), Mesh: entry.Mesh}, nil
}
