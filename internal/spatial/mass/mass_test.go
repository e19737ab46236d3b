package mass_test

import (
	"math"
	"slices"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/mesh/shape"
	"setpiece/internal/spatial/mass"
)

func build(t *testing.T, text string) *geom.Mesh {
	t.Helper()
	mesh, err := shape.Build(text, nil)
	if err != nil {
		t.Fatal(err)
	}
	return mesh
}

func alike(a, b mass.Body) bool {
	near := func(x, y float64) bool { return math.Abs(x-y) < 1e-4*a.Mass }
	return near(a.Mass, b.Mass) && a.Center.Distance(b.Center) < 1e-5 && slices.EqualFunc(a.Inertia[:], b.Inertia[:], near)
}

func TestACubeWeighsAsTheBooksSay(t *testing.T) {
	middle := r3.Vector{Z: 0.5}
	for matter, want := range map[mass.Matter]mass.Body{
		{Mass: 18}:                            {Mass: 18, Center: middle, Inertia: [6]float64{5, 5, 5}},
		{Mass: 18, Solid: true}:               {Mass: 18, Center: middle, Inertia: [6]float64{3, 3, 3}},
		{Mass: 18, Solid: true, Density: 600}: {Mass: 600, Center: middle, Inertia: [6]float64{100, 100, 100}},
	} {
		if got := mass.Weigh(build(t, "box 50 100 100 on 0 0 0"), r3.Vector{X: 2, Y: 1, Z: 1}, matter).Body; !alike(got, want) {
			t.Errorf("%+v: got %+v, want %+v", matter, got, want)
		}
	}
	if got := mass.Weigh(build(t, "box 100 100 100 on 0 0 0"), meshops.Even(1), mass.Matter{Mass: 1, Base: 0.6}); math.Abs(got.Center.Z-0.2) > 1e-6 {
		t.Errorf("with a heavy base its centre is at %v", got.Center)
	}
}

func TestLinksWeighAsTheirMeshDoesInOnePiece(t *testing.T) {
	posed := build(t, "box 40 40 40 on 0 0 0; hinge arm x 0 0 45 80 { box 5 5 60 on 8 0 45; slide hand y 30 { box 9 9 9 on 20 0 90 } }").Moved(func(j *geom.Joint) float64 { return j.Open })
	welded := &geom.Mesh{Parts: slices.Clone(posed.Parts)}
	for i := range welded.Parts {
		welded.Parts[i].Joint = nil
	}
	got, want := mass.Weigh(posed, meshops.Even(2), mass.Matter{Mass: 10}), mass.Weigh(welded, meshops.Even(2), mass.Matter{Mass: 10})
	if hand := posed.Link("hand").Bounds().Center().Mul(2); !alike(got.Body, want.Body) || got.Links["hand"].Center.Distance(hand) > 1e-5 {
		t.Errorf("got %+v, want %+v with the hand at %v", got, want.Body, hand)
	}
}
