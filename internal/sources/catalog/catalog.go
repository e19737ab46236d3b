// Package catalog finds the models that fit a request among those that a source holds. Every
// source that has a list of named models ranks them here, so that all agree on what a word means.
package catalog

import (
	"context"
	"errors"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/assets"
	"setpiece/internal/nouns"
)

// An Entry describes one model without loading it.
type Entry struct {
	ID string
	// Names are the things that it can serve as, the best first. A model with none can only be pinned.
	Names []string
	// Tags are words that tell it from others of its name, such as "round" or "oak". Some also
	// answer a request's needs: see [Index.Search].
	Tags []string
	// Size is in metres, and zero when it is not known before loading.
	Size r3.Vector
	// Merit is 0 for an ordinary model, up to 3 for the plain, good-looking one that a bare noun
	// should get, and down to −3 for an odd one.
	Merit int
}

// A Catalog is a source whose models can be listed.
type Catalog interface {
	assets.Source
	assets.Opener
	// Index returns the source's models. It is built on first use.
	Index(ctx context.Context) (*Index, error)
}

// An Index is a list of entries made ready for searching. It is safe for concurrent use.
type Index struct {
	Entries []Entry
	byKey   map[string][]posting
}

// A posting says that an entry serves a key, and how directly.
type posting struct {
	entry int
	// steps is 0 for the entry's own noun, and counts the steps up to what that is a kind of.
	steps int
	// alias is set for any name but the entry's first.
	alias bool
}

// New indexes entries. Of two that fit equally well, the earlier wins.
func New(entries []Entry) *Index {
	x := &Index{Entries: entries, byKey: map[string][]posting{}}
	type senses struct {
		keys    []string
		broader []string
	}
	known := map[string]senses{} // large folders repeat their names
	for i, e := range entries {
		for k, name := range e.Names {
			s, ok := known[name]
			if !ok {
				var noun *nouns.Noun
				for s.keys, noun = keysOf(name); noun != nil && noun.Broader != ""; noun = nouns.Exact(noun.Broader) {
					s.broader = append(s.broader, noun.Broader)
				}
				known[name] = s
			}
			for _, key := range s.keys {
				x.byKey[key] = append(x.byKey[key], posting{i, 0, k > 0})
			}
			for steps, key := range s.broader {
				x.byKey[key] = append(x.byKey[key], posting{i, steps + 1, k > 0})
			}
		}
	}
	return x
}

// keysOf returns what a phrase may name, the fullest reading first. It stops at the first known
// noun, which it also returns, so that a teddy bear is no bear.
func keysOf(phrase string) (keys []string, noun *nouns.Noun) {
	for _, words := range nouns.Readings(phrase) {
		key := nouns.Key(words)
		if noun = nouns.ByKey(key); noun != nil {
			return append(keys, noun.Name), noun
		}
		keys = append(keys, key)
	}
	return keys, nil
}

// maxTries is how many matches may fail to load before a source gives up.
const maxTries = 3

// Find is the Find method of a Catalog: it opens the best match. A match that does not load gives
// way to the next, with a warning.
func Find(ctx context.Context, c Catalog, req assets.Request) (*assets.Model, error) {
	return FindWith(ctx, c, req, func(e *Entry) (*assets.Model, error) {
		req.Object.Asset = e.ID
		return c.Open(ctx, req)
	})
}

// FindWith is [Find] for a source that loads a match in another way than a pinned model.
func FindWith(ctx context.Context, c Catalog, req assets.Request, load func(*Entry) (*assets.Model, error)) (*assets.Model, error) {
	index, err := c.Index(ctx)
	if err != nil {
		return nil, err
	}
	matches := index.Search(req)
	var failures []error
	for _, match := range matches[:min(len(matches), maxTries)] {
		model, err := load(match.Entry)
		if err != nil {
			failures = append(failures, err)
			continue
		}
		for _, failure := range failures {
			model.Warnings = append(slices.Clip(model.Warnings), "a better match was passed over: "+failure.Error())
		}
		return model, nil
	}
	if len(failures) > 0 {
		return nil, errors.Join(failures...)
	}
	return nil, assets.ErrNotFound
}
