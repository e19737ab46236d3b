// Package catalog finds the models that fit a request among those that a source holds. Every
// source that has a list of named models ranks them here, so that all agree on what a word means.
package catalog

import (
	"context"

	"github.com/golang/geo/r3"

	"setpiece/assets"
	"setpiece/internal/knowledge/concept"
)

// An Entry describes one model without loading it.
type Entry struct {
	ID string
	// Names are the things that it can serve as, the best first. A model with none can only be pinned.
	Names []string
	// Tags are words that tell it from others of its name, such as "round" or "oak". Some also
	// answer a request's needs: see [Index.Search].
	Tags []string
	// Called has the stems of the words that its maker chose. Of two that are the same kind of thing,
	// the one called by the very word that is asked for wins: a cow is Cow.glb before Bull.glb.
	Called []string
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
	resized *Resizer
}

// A posting says that an entry serves a key, and how directly.
type posting struct {
	entry int
	// noun is what the entry is, if that is known.
	noun *concept.Concept
	// steps is 0 for the entry's own noun, and counts the steps up to what that is a kind of.
	steps int
	// alias is set for any name but the entry's first.
	alias bool
}

// New indexes entries. Of two that fit equally well, the earlier wins.
func New(entries []Entry) *Index {
	x := &Index{Entries: entries, byKey: map[string][]posting{}, resized: NewResizer()}
	type senses struct {
		keys []string
		noun *concept.Concept
	}
	known := map[string]senses{} // large folders repeat their names
	for i, e := range entries {
		for k, name := range e.Names {
			s, ok := known[name]
			if !ok {
				s.keys, s.noun = keysOf(name)
				known[name] = s
			}
			for _, key := range s.keys {
				x.byKey[key] = append(x.byKey[key], posting{i, s.noun, 0, k > 0})
			}
			for steps, n := 1, s.noun; n != nil && n.Broader != "" && !n.Replica; steps, n = steps+1, n.Parent() {
				x.byKey[n.Broader] = append(x.byKey[n.Broader], posting{i, s.noun, steps, k > 0})
			}
		}
	}
	return x
}

// keysOf returns what a phrase may name, the fullest reading first. It stops at the first known
// noun, which it also returns, so that a teddy bear is no bear.
func keysOf(phrase string) (keys []string, noun *concept.Concept) {
	for _, words := range concept.Readings(phrase) {
		if noun = concept.Named(words); noun != nil {
			return append(keys, noun.Name), noun
		}
		keys = append(keys, concept.Key(words))
	}
	return keys, nil
}
