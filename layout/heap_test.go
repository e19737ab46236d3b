package layout_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"setpiece/layout"
	"setpiece/scene"
	"setpiece/scenegraph"
)

func restingOn(s *scene.Scene, id string) (n int) {
	for _, o := range s.Objects {
		if slices.Contains(o.RestingOn, id) {
			n++
		}
	}
	return n
}

func TestBallsMakeAMound(t *testing.T) {
	t.Parallel()
	s := met(t, graph("apple*50/pile"), layout.Options{})
	if size, low := s.Bounds().Size(), restingOn(s, "ground"); low > 35 || size.Z < 0.17 || max(size.X, size.Y) > 0.55 {
		t.Errorf("%d of 50 are on the ground, and the pile is %v", low, size)
	}
}

// The top is 1.6 by 0.9 m, which holds 19 by 10 mugs in square rows, and 12 rows if they are staggered.
func TestAsManyAsFitAreOnAFullTable(t *testing.T) {
	t.Parallel()
	g := graph("table lamp mug*300: lamp on table; mug on table")
	g.Objects[0].Width, g.Objects[1].Width, g.Objects[2].Height = 1.6, 0.2, 0.1
	s := solve(t, g, layout.Options{})
	if n := restingOn(s, "table"); n < 205 || len(s.Unmet) != 1 || !strings.Contains(strings.Join(s.Warnings.Lines(), " "), "has room for") {
		t.Errorf("%d are on it; unmet %v, warnings %v", n, s.Unmet, s.Warnings)
	}
	g.Objects[2].Count = 200
	met(t, g, layout.Options{})
}

func TestPlatesThatAreTooManyForATableAreStacked(t *testing.T) {
	t.Parallel()
	if s := met(t, graph("table plate*60: plate on table"), layout.Options{}); len(s.Warnings) > 0 || restingOn(s, "table") != 18 {
		t.Errorf("%d are on it; %v", restingOn(s, "table"), s.Warnings)
	}
}

func TestWhatIsPinnedGetsItsSupport(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"mug table: mug on table", "room mug table: mug on table", "mug plate table: mug on plate; plate on table", "mug table chair: mug on table; chair near table"} {
		for _, z := range []float64{0.7502, 0.7652, 0.9, 0.6} {
			g := graph(text)
			g.Objects[0].Pose = &scenegraph.Pose{Position: [3]float64{0.7, -0.4, z}}
			s := met(t, g, layout.Options{})
			if at := s.Object("mug").Position; t.Failed() || math.Abs(at.X-0.7)+math.Abs(at.Y+0.4)+math.Abs(at.Z-z) > 1e-6 {
				t.Fatalf("%s, at a height of %v: the mug is at %v", text, z, at)
			}
		}
	}
}
