package convex

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/mesh/shape"
	"setpiece/internal/mesh/testmesh"
	"setpiece/physics"
)

func (s *Solid) holds(p r3.Vector) bool {
	return slices.ContainsFunc(s.Parts(), func(h Part) bool { return h.Holds(p, -1e-4) })
}

func TestAHullHoldsItsPoints(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		points := []r3.Vector{{}, {X: 1}, {Y: 1}, {Z: 1}}
		for range 60 { // on a grid, so that many share a plane
			points = append(points, r3.Vector{X: float64(rng.IntN(4)), Y: float64(rng.IntN(4)), Z: float64(rng.IntN(4))})
		}
		h, ok := hullOf(points, 1e-6)
		if !ok || len(h.Faces) != 2*len(h.Vertices)-4 || slices.ContainsFunc(points, func(p r3.Vector) bool { return !h.Holds(p, -hullSlack) }) {
			t.Fatalf("%v is not a closed hull of %v", h, points)
		}
	}
}

func TestPartsCoverTheSurfaceAndLeaveHollowsOpen(t *testing.T) {
	for name, c := range map[string]struct {
		mesh *geom.Mesh
		air  r3.Vector
		most int
	}{
		"a block is one part":  {testmesh.Block(1, 2, 3), r3.Vector{Z: 3.01}, 1},
		"a seat stays open":    {testmesh.Chair(), r3.Vector{Y: 0.1, Z: 0.46}, 8},
		"a table has legs":     {testmesh.Table(1, 1, 0.75), r3.Vector{Z: 0.7}, 5},
		"a bowl stays hollow":  {testmesh.Cup(0.05, 0.15, 0.1), r3.Vector{Z: 0.011}, hollowBudget},
		"shelves stay shelves": {testmesh.Bookcase(), r3.Vector{Z: 0.91}, 12},
	} {
		s := Cover(c.mesh, true)
		if s.holds(c.air) || len(s.Parts()) > c.most {
			t.Errorf("%s: %d parts, which fill %v: %v", name, len(s.Parts()), c.air, s.holds(c.air))
		}
		for _, part := range c.mesh.Parts {
			if i := slices.IndexFunc(part.Positions, func(v geom.Vertex) bool { return !s.holds(v.Vector()) }); i >= 0 {
				t.Errorf("%s: %v is in no part", name, part.Positions[i])
			}
		}
	}
	if got := Cover(testmesh.Block(1, 2, 3), false).Parts()[0].Volume(); math.Abs(got-6) > 1e-6 {
		t.Errorf("the volume of a block is %v", got)
	}
}

func TestSeparateCutsWhereBodiesMeet(t *testing.T) {
	bowl, pea := Cover(testmesh.Cup(0.6, 0.6, 0.3), true), Cover(testmesh.Ball(0.001, 4), false)
	var bodies []Body
	inside := func() (n int) {
		for _, b := range bodies {
			if slices.ContainsFunc(bowl.Parts(), func(p Part) bool { return p.Holds(b.Pose.Apply(pea.body.Center()), physics.Slop/2) }) {
				n++
			}
		}
		return n
	}
	for i := range 12 {
		sin, cos := math.Sincos(0.5 * float64(i))
		bodies = append(bodies, Body{Solid: pea, Owner: i + 1, Pose: geom.Pose{Position: r3.Vector{X: 0.588 * cos, Y: 0.588 * sin, Z: 0.1}}})
	}
	before := inside()
	if Separate(append(bodies, Body{Solid: bowl})); before == 0 || inside() > 0 {
		t.Errorf("%d peas by the wall were inside its parts before, and %d are after", before, inside())
	}
}

func TestAPrimitiveIsUsedWhereOneFits(t *testing.T) {
	for text, want := range map[string]Kind{
		"box 16 3.6 23 round .5 on 0 0 0; box 9 3.64 3 at 0 0 16": Box,
		"cyl 6.6 12 round .3 on 0 0 0":                            Cylinder,
		"cyl 4 40 turn y 90 at 0 0 2":                             Cylinder,
		"ball 22 at 0 0 11":                                       Ball,
		"ball 22 22 30 at 0 0 15":                                 Polyhedron,
		"cone 10 6 12 on 0 0 0":                                   Polyhedron,
	} {
		mesh, err := shape.Build(text, nil)
		if err != nil {
			t.Fatal(err)
		}
		if parts := Cover(mesh, false).Parts(); len(parts) != 1 || parts[0].Kind != want {
			t.Errorf("%s: %d parts, the first of kind %v; want one of kind %v", text, len(parts), parts[0].Kind, want)
		}
	}
}
