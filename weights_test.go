package setpiece

import (
	"math"
	"os"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"setpiece/scene"
	"setpiece/scenegraph"
)

func weighed(t *testing.T, o scenegraph.Object) scene.Physics {
	t.Helper()
	o.ID = "thing"
	return composed(t, &scenegraph.Graph{Objects: []scenegraph.Object{o}}, Options{}).Scene.Objects[0].Physics
}

func TestMassesAreNearPublishedOnes(t *testing.T) {
	t.Parallel()
	var published map[string]float64
	text, err := os.ReadFile("testdata/weights.toml")
	if err != nil || toml.Unmarshal(text, &published) != nil || len(published) != 40 {
		t.Fatal(len(published), err)
	}
	near := 0
	for name, want := range published {
		if got := weighed(t, scenegraph.Object{Name: name}).Mass; math.Abs(math.Log2(got/want)) <= 1 {
			near++
		} else {
			t.Logf("%s: %.3g kg, and not %.3g", name, got, want)
		}
	}
	if t.Logf("%d of 40 are within a factor of two", near); near < 36 {
		t.Fail()
	}
}

func TestTheGraphAndTheMaterialDecideWeightAndGrip(t *testing.T) {
	t.Parallel()
	near := func(a, b float64) bool { return math.Abs(a/b-1) < 0.02 }
	if p := weighed(t, scenegraph.Object{Name: "cube", Asset: "builtin:cube", Material: "steel", Extent: 0.1}); !near(p.Mass, 7.85) || !near(p.Inertia[0], 7.85*0.01/6) || p.Friction != 0.5 {
		t.Errorf("a steel cube of 10 cm has %+v", p)
	}
	said := scenegraph.Object{Name: "dresser", Asset: "builtin:dresser", Mass: 31, Friction: 0.9, CenterOfMass: &[3]float64{0.1, 0.05, 0.3}}
	if p := weighed(t, said); !near(p.Mass, 31) || p.Friction != 0.9 || !near(p.CenterOfMass[0], 0.1) || !near(p.CenterOfMass[1], 0.05) || !near(p.CenterOfMass[2], 0.3) {
		t.Errorf("a dresser of which all is said has %+v", p)
	}
	said.Open = &scenegraph.Shares{"all": 1}
	if p := weighed(t, said); !near(p.Mass, 31) || p.CenterOfMass[1] > -0.05 {
		t.Errorf("with its drawers out it has %+v", p)
	}
}

func TestTheCheckBelievesAStatedCentreOfMass(t *testing.T) {
	for x, tips := range map[float64]bool{-0.1: false, 0.1: true} {
		g := &scenegraph.Graph{Objects: []scenegraph.Object{
			{ID: "base", Name: "cube", Asset: "builtin:cube", Extent: 1, Pose: &scenegraph.Pose{}},
			{ID: "load", Name: "cube", Asset: "builtin:cube", Extent: 0.4, CenterOfMass: &[3]float64{x, 0, 0.2}, Pose: &scenegraph.Pose{Position: [3]float64{0.45, 0, 1.0002}}},
		}}
		if r := composed(t, g, Options{}); len(r.Faults) > 0 != tips {
			t.Errorf("with its weight at %v it has the faults %q", x, r.Faults)
		}
	}
}
