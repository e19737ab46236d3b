// Package builtin serves the shapes that come with Setpiece. They are written in the language of
// package shape, in the files of the shapes folder.
package builtin

import (
	"context"
	"embed"
	"fmt"
	"hash/crc32"
	"io/fs"
	"strconv"
	"strings"
	"sync"

	"setpiece/assets"
	"setpiece/internal/base/fault"
	"setpiece/internal/base/suggest"
	"setpiece/internal/format/meshcache"
	"setpiece/internal/mesh/shape"
	"setpiece/internal/sources/catalog"
)

const scheme = "builtin:"

//go:embed shapes/*.txt
var files embed.FS

type collection struct {
	texts   map[string]string // by the name in the id
	entries []catalog.Entry
	version uint32
}

// shapes reads the files. Each shape starts with a line "= names; marks", where the first name is
// also its id, a name may end in /variant, and a mark is a merit such as +1, or a tag.
var shapes = sync.OnceValue(func() collection {
	c := collection{texts: map[string]string{}}
	paths, _ := fs.Glob(files, "shapes/*.txt") // the pattern is sound
	for _, path := range paths {
		data, _ := files.ReadFile(path) // it is embedded
		c.version = crc32.Update(c.version, crc32.IEEETable, data)
		for _, section := range strings.Split("\n"+string(data), "\n= ")[1:] {
			heading, text, _ := strings.Cut(section, "\n")
			names, marks, _ := strings.Cut(heading, ";")
			e := catalog.Entry{Names: strings.Split(strings.TrimSpace(names), ", ")}
			c.texts[e.Names[0]], e.ID = text, scheme+e.Names[0]
			if e.Names[0], _, _ = strings.Cut(e.Names[0], "/"); e.Names[0] == "" {
				continue // a piece of other shapes
			}
			for mark := range strings.FieldsSeq(marks) {
				if merit, err := strconv.Atoi(mark); err == nil {
					e.Merit = merit
				} else {
					e.Tags = append(e.Tags, mark)
				}
			}
			c.entries = append(c.entries, e)
		}
	}
	return c
})

var index = sync.OnceValue(func() *catalog.Index { return catalog.New(shapes().entries) })

// Texts returns the text of every shape, for [shape.Build]. It must not be changed.
func Texts() map[string]string { return shapes().texts }

// A Source is the "builtin" source.
type Source struct{ Cache *meshcache.Cache }

// Name implements [assets.Source].
func (Source) Name() string { return "builtin" }

// Index implements [catalog.Catalog].
func (Source) Index(context.Context) (*catalog.Index, error) { return index(), nil }

// Find implements [assets.Source].
func (s Source) Find(ctx context.Context, req assets.Request) (*assets.Model, error) {
	return catalog.Find(ctx, s, req)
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
		ids := make([]string, len(all.entries))
		for i, e := range all.entries {
			ids[i] = e.ID
		}
		return nil, fault.Inputf("no shape %q is built in; %s", id, suggest.Remedy(id, ids))
	}
	entry, err := s.Cache.Load(fmt.Sprint(id, " ", all.version), func() (meshcache.Entry, error) {
		mesh, err := shape.Build(text, all.texts)
		return meshcache.Entry{Mesh: mesh}, err
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", id, err)
	}
	return &assets.Model{ID: id, Source: s.Name(), Mesh: entry.Mesh}, nil
}
