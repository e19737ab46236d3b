package meshops_test

import (
	"math"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/mesh/isosurface"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/mesh/testmesh"
)

// volume is negative for a mesh that is inside out.
func volume(m *geom.Mesh) (sum float64) {
	for _, p := range m.Parts {
		for _, t := range p.Triangles {
			sum += meshops.Area(&p, t).Dot(p.Positions[t[0]].Vector()) / 6
		}
	}
	return sum
}

func TestTurnsMirrorsAndFitsKeepTheOutsideOut(t *testing.T) {
	block := testmesh.Block(1, 2, 3)
	for name, c := range map[string]struct {
		mesh     *geom.Mesh
		min, max r3.Vector
	}{
		"mirrored": {meshops.Map(block, [3]r3.Vector{{X: 1}, {Y: 1}, {Z: -1}}), r3.Vector{X: -0.5, Y: -1, Z: -3}, r3.Vector{X: 0.5, Y: 1}},
		"oriented": {meshops.Orient(block, r3.Vector{X: 1}, r3.Vector{Z: 1}), r3.Vector{X: -1, Y: -3, Z: -0.5}, r3.Vector{X: 1, Z: 0.5}},
		"fitted":   {meshops.Fit(block, r3.Vector{X: 6, Y: 1, Z: 1}), r3.Vector{X: -3, Y: -0.5}, r3.Vector{X: 3, Y: 0.5, Z: 1}},
	} {
		if box := c.mesh.Bounds(); box.Min.Distance(c.min)+box.Max.Distance(c.max)+math.Abs(volume(c.mesh)-6) > 1e-6 {
			t.Errorf("%s: fills %v, with a volume of %v", name, box, volume(c.mesh))
		}
	}
}

func TestSmoothKeepsOnlyTheEdgesPastItsCrease(t *testing.T) {
	corner := geom.Part{Positions: []geom.Vertex{{}, {1}, {0, 1}, {0, 0, 1}}, Triangles: [][3]uint32{{0, 2, 1}, {0, 1, 3}, {0, 3, 2}}} // of a cube
	if sharp := meshops.Smooth(corner, math.Pi/4); len(sharp.Positions) != 9 || sharp.Normals[0] != (geom.Vertex{0, 0, -1}) {
		t.Errorf("sharp: %v", sharp.Normals)
	}
	if round := meshops.Smooth(corner, math.Pi); len(round.Positions) != 4 || round.Normals[0].Vector().Distance(meshops.Even(-1).Normalize()) > 1e-6 {
		t.Errorf("round: %v", round.Normals)
	}
}

func TestSimplifyKeepsABallsVolume(t *testing.T) {
	grid := isosurface.NewGrid(geom.Box{}.Grow(1.2), 0.05)
	for i := range grid.Values {
		at := r3.Vector{X: float64(i % grid.Size[0]), Y: float64(i / grid.Size[0] % grid.Size[1]), Z: float64(i / grid.Size[0] / grid.Size[1])}
		grid.Values[i] = float32(1 - grid.Origin.Add(at.Mul(grid.Step)).Norm())
	}
	ball := &geom.Mesh{Parts: []geom.Part{meshops.Simplify(grid.Surface(), 1000)}}
	if n, share := ball.TriangleCount(), volume(ball)/(4*math.Pi/3); n < 998 || n > 1000 || math.Abs(share-1) > 0.03 {
		t.Errorf("%d triangles hold %.3f of the volume", n, share)
	}
}

func TestASheetShowsFromBehindUnlessItHasABack(t *testing.T) {
	face := geom.Part{Positions: []geom.Vertex{{}, {1}, {0, 1}}, Triangles: [][3]uint32{{0, 1, 2}}, Material: &geom.Material{OneSided: true}}
	back := face
	back.Triangles = [][3]uint32{{0, 2, 1}}
	for oneSided, parts := range map[bool][]geom.Part{false: {face}, true: {face, back}} {
		if got := meshops.Thicken(&geom.Mesh{Parts: parts}, 0.01).Parts[0].Material.OneSided; got != oneSided || !face.Material.OneSided {
			t.Errorf("with %d faces, one-sided is %v", len(parts), got)
		}
	}
}
