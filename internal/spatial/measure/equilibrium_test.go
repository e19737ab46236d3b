package measure

import (
	"fmt"
	"slices"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/mesh/testmesh"
	"setpiece/physics"
	"setpiece/scene"
)

// thing returns a mesh as the nth thing of a scene.
func thing(name string, n int, mesh *geom.Mesh, x, y, z float64) scene.Object {
	o := at(name, x, y, z)
	o.ID, o.Mesh = fmt.Sprint(name, n), mesh
	o.Object = o.ID
	return o
}

func block(name string, n int, w, d, h, x, y, z float64) scene.Object {
	return thing(name, n, testmesh.Block(w, d, h), x, y, z)
}

func stair(boxes int, shift float64) (objects []scene.Object) {
	for i := range boxes {
		objects = append(objects, block("box", i, 0.4, 0.3, 0.1, shift*float64(i), 0, 0.1*float64(i)))
	}
	return objects
}

func TestWhatGivesWay(t *testing.T) {
	// Its surface has its middle well outside its one small foot.
	hen := thing("chicken", 0, testmesh.Boxes([6]float64{-.04, -.04, 0, .04, .04, .1}, [6]float64{-.04, -.08, .1, .3, .08, .3}), 0, 0, 0)
	base, plank := block("box", 0, 0.4, 0.4, 0.2, 0, 0, 0), block("box", 1, 0.8, 0.2, 0.05, 0.25, 0, 0.2)
	board := rotated(block("brick", 1, 0.03, 0.25, 1, 0.4927+physics.Skin, 0, 0.0072), geom.AxisAngle(r3.Vector{Y: 1}, -0.5))
	rug := block("rug", 0, 2, 1.4, CoveringThickness, 0, 0, 0)
	for name, c := range map[string]struct {
		objects []scene.Object
		want    string // the one that must be named, if any
	}{
		// The top n boxes have their middle (n+1)/2 shifts past the box under them, whose edge is at 0.2 m.
		"two boxes, shifted 0.15":          {stair(2, 0.15), ""},
		"three boxes, shifted 0.15":        {stair(3, 0.15), "box1"},
		"five boxes, shifted 0.15":         {stair(5, 0.15), "box3"},
		"five boxes, shifted 0.07":         {stair(5, 0.07), ""},
		"five boxes, shifted 0.09":         {stair(5, 0.09), "box1"},
		"a plank past the edge":            {[]scene.Object{base, plank}, "box1"},
		"the same, with a counterweight":   {[]scene.Object{base, plank, block("brick", 2, 0.15, 0.15, 0.1, -0.05, 0, 0.25)}, ""},
		"the same, with too light a one":   {[]scene.Object{base, plank, block("box", 2, 0.03, 0.03, 0.03, -0.05, 0, 0.25)}, "box1"},
		"a pole on a rug":                  {[]scene.Object{rug, block("broom", 1, 0.03, 0.03, 1.3, 0.5, 0.1, CoveringThickness)}, ""},
		"a crate half off a rug":           {[]scene.Object{rug, block("box", 1, 0.4, 0.4, 0.4, 1.1, 0, CoveringThickness)}, ""},
		"a hen on its foot":                {[]scene.Object{hen}, ""},
		"a hen with a load over its foot":  {[]scene.Object{hen, block("brick", 1, 0.06, 0.06, 0.06, 0, 0, 0.3)}, ""},
		"a hen with a load on its tail":    {[]scene.Object{hen, block("brick", 1, 0.1, 0.1, 0.1, 0.25, 0, 0.3)}, "chicken0"},
		"a heavy board on a heavy prop":    {[]scene.Object{block("brick", 0, 0.5, 0.4, 1.1, -0.25, 0, 0), board}, ""},
		"a heavy board on a light panel":   {[]scene.Object{block("box", 0, 0.04, 0.4, 1.1, -0.02, 0, 0), board}, "brick1"},
		"the same on a fence of that size": {[]scene.Object{block("fence", 0, 0.04, 0.4, 1.1, -0.02, 0, 0), board}, ""},
	} {
		faults := check(nil, "", c.objects...).Faults
		if c.want == "" && len(faults) > 0 || c.want != "" && !slices.ContainsFunc(faults, func(f Fault) bool { return f.ID == c.want && f.Kind == Tipping }) {
			t.Errorf("%s: got %v, want %q to give way", name, faults, c.want)
		}
	}
}

func BenchmarkCheckGoods(b *testing.B) {
	tin, objects := testmesh.Block(0.1, 0.1, 0.1), []scene.Object{thing("table", 0, testmesh.Table(2.2, 2.2, 0.75), 0, 0, 0)}
	for i := range 2000 {
		objects = append(objects, thing("can", i, tin, 0.105*float64(i%20)-1, 0.105*float64(i/20%20)-1, 0.75+0.1002*float64(i/400)))
	}
	for b.Loop() {
		if faults := check(nil, "", objects...).Faults; len(faults) > 0 {
			b.Fatal(faults[0])
		}
	}
}
