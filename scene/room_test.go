package scene_test

import (
	"fmt"
	"math"
	"testing"

	"setpiece/geom"
	"setpiece/scene"
)

func TestOpeningsTakeTheirVolumeOutOfTheWall(t *testing.T) {
	room := &scene.Room{Width: 4, Depth: 5, Height: 2.5, Openings: []scene.Opening{
		{Wall: scene.LeftWall, Center: -1, Width: 1, Height: 2},
		{Wall: scene.LeftWall, Center: 1, Width: 1.5, Sill: 1, Height: 1},
	}}
	area := 0.0
	for _, part := range room.Wall(scene.LeftWall).Mesh.Parts {
		size := (&geom.Mesh{Parts: []geom.Part{part}}).Bounds().Size()
		area += size.Y * size.Z
	}
	if want := 5*2.5 - 2 - 1.5; math.Abs(area-want) > 1e-5 {
		t.Errorf("got %v m² of wall, want %v", area, want)
	}
}

func ExampleRoom_Slab() {
	room := scene.Room{Width: 4, Depth: 3, Height: 2.5}
	slab := room.Slab(scene.BackWall)
	fmt.Printf("the back wall runs from y = %.2f to %.2f\n", slab.Min.Y, slab.Max.Y)
	// Output: the back wall runs from y = 1.50 to 1.62
}
