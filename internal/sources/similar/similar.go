// Package similar stands in for an object with a model of a close relative, at the object's own size.
package similar

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/golang/geo/r3"

	"setpiece/assets"
	"setpiece/diagnostic"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/wordnet"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/sources/catalog"
)

const (
	// maxLinks is how far a relative may be: a moose is like a deer, which is like a horse.
	maxLinks = 2
	// maxHypernyms is the same for WordNet, whose steps are smaller.
	maxHypernyms = 4
	// maxSquash is the factor by which a relative's height may be changed against its width.
	maxSquash = 1.25
)

// A Source is the "similar" source.
type Source struct {
	catalogs []catalog.Catalog
	wordNet  string
	resizer  *catalog.Resizer
}

// New returns a source that takes relatives from catalogs, the earlier first. It asks the WordNet
// database in the folder wordNet, if there is one, about words that it does not know.
func New(catalogs []catalog.Catalog, wordNet string, resizer *catalog.Resizer) *Source {
	return &Source{catalogs, wordNet, resizer}
}

// Name implements [assets.Source].
func (*Source) Name() string { return "similar" }

// Find implements [assets.Source].
func (s *Source) Find(ctx context.Context, req assets.Request) (*assets.Model, error) {
	name, noun := req.Object.Name, concept.Of(req.Object.Name)
	byClass := catalog.TypicalSize(req)
	var relatives []*concept.Concept
	if noun != nil {
		noun = noun.At(string(req.Place))
		relatives = relativesOf(noun)
	} else {
		relatives = s.lookUp(name)
	}
	for _, relative := range relatives {
		req.Object.Name = relative.Name
		model := s.best(ctx, req)
		if model == nil {
			continue
		}
		if noun != nil {
			model = s.resizer.Scale(model, scaleTo(noun.Size, model.Mesh.Bounds().Size()))
		} else if req.Object.Size != "" {
			model = s.resizer.Scale(model, meshops.Even(catalog.Longest(byClass)/model.Mesh.Bounds().Extent()))
		}
		model.SizeGuessed = true
		code := diagnostic.Substitute
		if noun != nil && (noun.Accepts(relative) || relative.Accepts(noun)) {
			code = diagnostic.CloseRelative
		}
		model.Warnings = append(slices.Clip(model.Warnings), catalog.Substitute(code, name, fmt.Sprintf("one of %q", relative.Name)))
		return model, nil
	}
	return nil, assets.ErrNotFound
}

// best returns the model of the first catalogue that has the very thing, or else of the first that
// has a rough match, or nil. The catalogues have had their own turn to report their errors.
func (s *Source) best(ctx context.Context, req assets.Request) *assets.Model {
	for _, exact := range []bool{true, false} {
		for _, c := range s.catalogs {
			if exact && !catalog.HasExactly(ctx, c, req) {
				continue
			}
			if model, err := c.Find(ctx, req); err == nil {
				return model
			}
		}
	}
	return nil
}

// relativesOf returns what may stand in for a noun, the closest first.
func relativesOf(noun *concept.Concept) []*concept.Concept {
	found := []*concept.Concept{noun}
	add := func(n *concept.Concept) {
		if n != nil && !slices.Contains(found, n) {
			found = append(found, n)
		}
	}
	for range maxLinks {
		for _, n := range found { // those found in this round wait for the next
			add(concept.Exact(n.Like))
			add(n.Parent())
		}
	}
	for _, n := range concept.All() {
		if n.Like == noun.Name && n.Akin(noun) {
			add(n)
		}
	}
	return found[1:]
}

// lookUp returns the known nouns that WordNet files an unknown phrase under, and their relatives.
func (s *Source) lookUp(phrase string) (relatives []*concept.Concept) {
	for _, words := range concept.Readings(phrase) {
		last := len(words) - 1
		singular := strings.Join(append(words[:last:last], concept.Stem(words[last])), " ")
		for _, name := range wordnet.Kinds(s.wordNet, singular, maxHypernyms) {
			if n := concept.Exact(name); n != nil {
				return append([]*concept.Concept{n}, relativesOf(n)...)
			}
		}
	}
	return nil
}

// scaleTo returns the scale that gives a model the wanted extent, and nearly the wanted height.
// Width and depth go together, so that round things stay round.
func scaleTo(want, have r3.Vector) r3.Vector {
	even := catalog.Longest(want) / catalog.Longest(have)
	scale := r3.Vector{X: even, Y: even, Z: even}
	if have.Z > 0 {
		scale.Z = min(max(want.Z/have.Z, even/maxSquash), even*maxSquash)
	}
	return scale
}
