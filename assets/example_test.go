package assets_test

import (
	"context"
	"fmt"
	"log"

	"github.com/golang/geo/r3"

	"setpiece/assets"
	"setpiece/geom"
	"setpiece/scenegraph"
)

// crates serves one thing, and leaves the rest to other sources.
type crates struct{}

func (crates) Name() string { return "crates" }

func (crates) Find(_ context.Context, req assets.Request) (*assets.Model, error) {
	if req.Object.Name != "crate" {
		return nil, assets.ErrNotFound
	}
	box := geom.Box{Min: r3.Vector{X: -0.3, Y: -0.2}, Max: r3.Vector{X: 0.3, Y: 0.2, Z: 0.4}}
	return &assets.Model{ID: "crates:plain", Mesh: &geom.Mesh{Parts: []geom.Part{geom.BoxPart(box, nil)}}}, nil
}

func Example() {
	g := &scenegraph.Graph{Objects: []scenegraph.Object{{ID: "c", Name: "crate", Color: "red"}}}
	models, err := assets.NewResolver([]assets.Source{crates{}}).Resolve(context.Background(), g, assets.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(models["c"].Source, models["c"].Mesh.TriangleCount())
	// Output: crates 12
}
