package isosurface_test

import (
	"math"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/mesh/isosurface"
	"setpiece/internal/mesh/meshops"
)

// A hollow ball with a crumb beside it becomes one solid ball, which stays one when simplified.
func TestBall(t *testing.T) {
	g := isosurface.NewGrid(geom.Box{Min: meshops.Even(-1.3), Max: meshops.Even(1.3)}, 0.06)
	for z := range g.Size[2] {
		for y := range g.Size[1] {
			for x := range g.Size[0] {
				p := g.Origin.Add(r3.Vector{X: float64(x), Y: float64(y), Z: float64(z)}.Mul(g.Step))
				g.Values[g.Index(x, y, z)] = float32(max(min(1-p.Norm(), p.Norm()-0.5), 0.1-p.Distance(meshops.Even(1))))
			}
		}
	}
	g.Clean(0.01)
	fine := g.Surface()
	coarse := meshops.Simplify(fine, 1000)
	if len(fine.Triangles) < 5000 || len(coarse.Triangles) != 1000 {
		t.Errorf("%d triangles became %d", len(fine.Triangles), len(coarse.Triangles))
	}
	for _, part := range []geom.Part{fine, coarse} {
		volume, edges := 0.0, map[[2]uint32]int{}
		for _, tri := range part.Triangles {
			volume += meshops.Area(&part, tri).Dot(part.Positions[tri[0]].Vector()) / 6
			for k, v := range tri {
				edges[[2]uint32{v, tri[(k+1)%3]}]++
			}
		}
		if want := 4 * math.Pi / 3; math.Abs(volume/want-1) > 0.02 {
			t.Errorf("volume %v, want %v", volume, want)
		}
		for e, n := range edges {
			if n != 1 || edges[[2]uint32{e[1], e[0]}] != 1 {
				t.Fatalf("the surface is open or pinched at %v", e)
			}
		}
		if euler := len(part.Positions) - len(edges)/2 + len(part.Triangles); euler != 2 {
			t.Errorf("Euler number %d: not one ball", euler)
		}
	}
}
