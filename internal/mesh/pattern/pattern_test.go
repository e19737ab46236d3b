package pattern_test

import (
	"math"
	"testing"

	"setpiece/internal/mesh/meshops"
	"setpiece/internal/mesh/pattern"
	"setpiece/internal/mesh/shape"
)

func TestCoursesAreLevelAndOfARealSize(t *testing.T) {
	plain, err := shape.Build("paint body #a55; box 600 300 450 on 0 0 0; paint #fff; part body; box 10 10 10 on 0 0 450", nil)
	if err != nil {
		t.Fatal(err)
	}
	mesh := pattern.Apply(plain, map[string]string{"body": "brick"})
	wall := mesh.Parts[0]
	if wall.Material.ColorMap == nil || mesh.Parts[1].Material.ColorMap != nil || plain.Parts[0].Material.ColorMap != nil {
		t.Fatal("the pattern is not on the wall of the copy alone")
	}
	for _, triangle := range wall.Triangles {
		for _, v := range triangle {
			if z := float64(wall.Positions[v][2]); meshops.Area(&wall, triangle).Z == 0 && math.Abs(float64(wall.UVs[v][1])+z/pattern.Named("brick").Height) > 1e-5 {
				t.Errorf("at a height of %g m, v is %g", z, wall.UVs[v][1])
			}
		}
	}
}
