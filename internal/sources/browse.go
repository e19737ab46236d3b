package sources

import (
	"context"
	"errors"
	"math"

	"github.com/golang/geo/r3"

	"setpiece/assets"
	"setpiece/diagnostic"
	"setpiece/internal/sources/catalog"
	"setpiece/scenegraph"
)

// A Row describes one model to a person.
type Row struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Source string `json:"source"`
	// Size is the width, depth and height in metres. A file's is only known once it is loaded.
	Size     *[3]float64 `json:"size,omitempty"`
	Tags     []string    `json:"tags,omitempty"`
	Warnings []string    `json:"warnings,omitempty"`
}

// RowOf describes a model that was loaded for a noun.
func RowOf(name string, m *assets.Model) Row {
	return Row{ID: m.ID, Name: name, Source: m.Source, Size: rounded(m.Mesh.Bounds().Size()), Warnings: m.Warnings.Lines()}
}

func entryRow(source string, e *catalog.Entry) Row {
	return Row{ID: e.ID, Name: e.Names[0], Source: source, Size: rounded(e.Size), Tags: e.Tags}
}

func rounded(size r3.Vector) *[3]float64 {
	if size == (r3.Vector{}) {
		return nil
	}
	mm := func(metres float64) float64 { return math.Round(1000*metres) / 1000 }
	return &[3]float64{mm(size.X), mm(size.Y), mm(size.Z)}
}

// List returns every model of the chain's catalogues that a noun can find.
func (c *Chain) List(ctx context.Context) (rows []Row, err error) {
	for _, source := range c.Catalogs() {
		index, err := source.Index(ctx)
		if err != nil {
			return nil, err
		}
		for i := range index.Entries {
			if e := &index.Entries[i]; len(e.Names) > 0 {
				rows = append(rows, entryRow(source.Name(), e))
			}
		}
	}
	return rows, nil
}

// Warnings returns what the chain's sources have to tell of files that they cannot use.
func (c *Chain) Warnings(ctx context.Context) (all diagnostic.List) {
	for _, source := range only[assets.Warner](c.Sources) {
		all = append(all, source.Warnings(ctx)...)
	}
	return all
}

// Search returns the model that a scene would get for a noun, and then the other matches by
// source and by rank.
func (c *Chain) Search(ctx context.Context, name string) ([]Row, error) {
	pick, err := Get(ctx, c.Resolver(), name, "")
	if err != nil {
		return nil, err
	}
	rows := []Row{RowOf(name, pick)}
	for _, source := range c.Catalogs() {
		index, err := source.Index(ctx)
		if err != nil {
			continue // the pick has a warning of it
		}
		for _, m := range index.Search(assets.Request{Object: scenegraph.Object{Name: name}, Avoid: []string{pick.ID}}) {
			rows = append(rows, entryRow(source.Name(), m.Entry))
		}
	}
	return rows, nil
}

// Get returns the model of one object on its own, which is pinned if id is not empty.
func Get(ctx context.Context, r *assets.Resolver, name, id string) (*assets.Model, error) {
	g := &scenegraph.Graph{Objects: []scenegraph.Object{{ID: "model", Name: name, Asset: id}}}
	models, err := r.Resolve(ctx, g, assets.Options{})
	return models["model"], errors.Unwrap(err) // without the object's id
}
