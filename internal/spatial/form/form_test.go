package form

import (
	"math"
	"slices"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/mesh/testmesh"
)

func of(mesh *geom.Mesh) *Form { return Of(mesh, r3.Vector{X: 1, Y: 1, Z: 1}) }

func TestProperSurfaces(t *testing.T) {
	for name, c := range map[string]struct {
		mesh *geom.Mesh
		want []float64
	}{
		"a seat, not the backrest":   {testmesh.Chair(), []float64{0.45}},
		"shelves, from eye level":    {testmesh.Bookcase(), []float64{1.3, 0.9, 1.7, 0.5}},
		"the floor of a thin vessel": {testmesh.Cup(0.2, 0.2, 0.3), []float64{0.005}},
		"a top, not the foot":        {testmesh.Boxes([6]float64{-.4, -.4, 0, .4, .4, .03}, [6]float64{-.03, -.03, 0, .03, .03, .7}, [6]float64{-.35, -.35, .7, .35, .35, .73}), []float64{0.73}},
	} {
		var got []float64
		for _, s := range of(c.mesh).Proper() {
			got = append(got, math.Round(s.Height*1000)/1000)
		}
		if len(got) < len(c.want) || !slices.Equal(got[:len(c.want)], c.want) || len(c.want) == 1 && len(got) > 1 {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestSpaces(t *testing.T) {
	cup, table, tree := of(testmesh.Cup(0.2, 0.2, 0.3)), of(testmesh.Table(1, 1, 0.75)), of(testmesh.Tree())
	for what, ok := range map[string]bool{
		"a cup has a cavity":          math.Abs(Spread(cup.Cavity()).Size().X-0.37) < 0.03,
		"a table has none":            len(table.Cavity()) == 0,
		"there is room under a table": len(table.Beneath(0.7)) > 1000 && len(table.Beneath(0.73)) == 0,
		"only the cup is round":       cup.Round() && !table.Round(),
		"low down, a tree is a trunk": math.Abs(tree.Section(0, 1).Size().X-0.3) < 0.01,
	} {
		if !ok {
			t.Errorf("it is not so that %s", what)
		}
	}
}

func TestStances(t *testing.T) {
	f := of(testmesh.Block(0.4, 0.1, 0.02))
	if got := f.Turned(f.OnEnd()).Size(); got.Distance(r3.Vector{X: 0.1, Y: 0.02, Z: 0.4}) > 1e-6 {
		t.Errorf("on end it is %v", got)
	}
	if f = of(testmesh.Block(0.3, 0.05, 1)); math.Abs(f.Turned(f.Lying()).Size().Z-0.05) > 1e-6 || !f.Stands() {
		t.Errorf("lying it is %v", f.Turned(f.Lying()).Size())
	}
}
