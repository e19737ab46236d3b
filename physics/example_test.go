package physics_test

import (
	"fmt"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/physics"
)

func ExampleSweep() {
	cube := &geom.Mesh{Parts: []geom.Part{geom.BoxPart(geom.Box{Max: r3.Vector{X: 1, Y: 1, Z: 1}}, nil)}}
	shape := physics.NewShape(cube, r3.Vector{X: 1, Y: 1, Z: 1})
	below := physics.Body{Shape: shape}
	above := below.Shift(r3.Vector{X: 0.25, Z: 3})

	down := r3.Vector{Z: -1}
	fall, _ := physics.Sweep(above, below, down, 10)
	above = above.Shift(down.Mul(fall - physics.Skin))
	fmt.Printf("fell %.1f m; balanced: %v\n", fall, physics.Balanced(above, physics.Contacts(above, below, physics.Slop)))
	// Output: fell 2.0 m; balanced: true
}
