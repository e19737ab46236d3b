package layout_test

import (
	"context"
	"fmt"
	"log"

	"github.com/golang/geo/r3"

	"setpiece/assets"
	"setpiece/geom"
	"setpiece/layout"
	"setpiece/scenegraph"
)

func ExampleSolve() {
	block := func(side float64) *assets.Model {
		box := geom.Box{Min: r3.Vector{X: -side / 2, Y: -side / 2}, Max: r3.Vector{X: side / 2, Y: side / 2, Z: side}}
		return &assets.Model{Mesh: &geom.Mesh{Parts: []geom.Part{geom.BoxPart(box, nil)}}}
	}
	g := &scenegraph.Graph{
		Objects:   []scenegraph.Object{{ID: "die", Name: "die"}, {ID: "crate", Name: "crate"}},
		Relations: []scenegraph.Relation{{Subject: "die", Type: scenegraph.On, Target: "crate"}},
	}
	s, err := layout.Solve(context.Background(), g, map[string]*assets.Model{"die": block(0.02), "crate": block(0.5)}, layout.Options{})
	if err != nil {
		log.Fatal(err)
	}
	die := s.Object("die")
	fmt.Printf("on %v at %.2f m\n", die.RestingOn, die.Position.Z)
	// Output: on [crate] at 0.50 m
}
