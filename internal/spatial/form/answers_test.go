package form

import (
	"math"
	"testing"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/mesh/testmesh"
)

func TestLengths(t *testing.T) {
	table := Of(testmesh.Table(1, 1, 0.75), r3.Vector{X: 2, Y: 1, Z: 1})
	top, shelves := table.Proper()[0], of(testmesh.Bookcase()).Shelves()
	middle, _ := top.At(r2.Point{})
	hollow := of(testmesh.Cup(0.2, 0.2, 0.3)).Cavity()
	leaning := of(testmesh.Boxes([6]float64{-.01, -.01, 0, .01, .01, .5}, [6]float64{0, -.5, .5, 1, .5, .6}))
	for what, c := range map[string][3]float64{ // got, want and tolerance
		"the width of a stretched top":   {top.Bounds.Size().X, 2, 0.1},
		"its height in the middle":       {middle.At.Z, 0.75, 1e-3},
		"the headroom of a shelf":        {shelves[0].Headroom, 0.38, 1e-3},
		"the depth of a backrest":        {of(testmesh.Chair()).Section(0.6, 0.8).Size().Y, 0.04, 1e-3},
		"the floor of a cup":             {hollow[len(hollow)/2].At.Z, 0.005, 1e-3},
		"the overhang of a table":        {table.Overhang(), 0, 1e-9},
		"that of a slab on a corner peg": {leaning.Overhang(), 0.48, 0.015},
		"the width after a quarter turn": {table.Turned(geom.Yaw(math.Pi / 2)).Size().X, 1, 1e-6},
		"up, when upside down":           {UpsideDown().Up().Z, -1, 1e-9},
		"up, when a table rests":         {table.Upright().Up().Z, 1, 1e-9},
	} {
		if math.Abs(c[0]-c[1]) > c[2] {
			t.Errorf("%s: got %.4f, want %v", what, c[0], c[1])
		}
	}
	if leaning.Stands() {
		t.Error("a slab on a corner peg stands")
	}
}

func TestWhatAFormOffers(t *testing.T) {
	table, bookcase := of(testmesh.Table(1, 1, 0.75)), of(testmesh.Bookcase())
	_, offTheTop := table.Proper()[0].At(r2.Point{X: 0.8})
	_, blockSits := of(testmesh.Block(0.5, 0.3, 1.8)).Lap()
	named := testmesh.Boxes([6]float64{-.1, -.1, 0, .1, .1, .2}, [6]float64{.1, -.01, .05, .2, .01, .15})
	named.Parts[1].Name = "handle"
	handle, hasHandle := of(named).Part("handle")
	_, hasLid := of(named).Part("lid")
	for what, ok := range map[string]bool{
		"a top ends at its edge":            !offTheTop,
		"a shelf is covered, and a top not": bookcase.Shelves()[0].Covered() && !table.Proper()[0].Covered(),
		"a table has no shelves":            len(table.Shelves()) == 0,
		"nothing fits under a block":        len(of(testmesh.Block(1, 1, 1)).Beneath(0.05)) == 0,
		"a pole is slender, and a cube not": of(testmesh.Block(0.02, 0.02, 1)).Slender() && !of(testmesh.Block(1, 1, 1)).Slender(),
		"who stands has no lap":             !blockSits,
		"a named part is found, and no lid": hasHandle && !hasLid && math.Abs(handle.Max.X-0.2) < 1e-6 && math.Abs(handle.Min.X-0.1) < 1e-6,
		"a form is remembered by its scale": of(named) == of(named) && Of(named, r3.Vector{X: 2, Y: 2, Z: 2}) != of(named), //nolint:staticcheck // two calls give one value
	} {
		if !ok {
			t.Errorf("it is not so that %s", what)
		}
	}
}
