package builtin_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"setpiece/assets"
	"setpiece/internal/base/fault"
	"setpiece/internal/format/meshcache"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/mesh/paint"
	"setpiece/internal/mesh/shape"
	"setpiece/internal/sources/builtin"
	"setpiece/internal/sources/catalog"
	"setpiece/internal/spatial/form"
	"setpiece/scenegraph"
)

var source = builtin.Source{Cache: meshcache.New("")}

func list(names string) []string {
	return strings.Split(strings.Join(strings.Fields(names), " "), ", ")
}

// hung are the shapes that would not stand by themselves, as the real things would not.
var hung = list(`faucet, lily, golf club, kite, cello, umbrella, bow, rake, axe, fishing rod`)

func TestEveryShape(t *testing.T) {
	index, _ := source.Index(t.Context())
	seen := map[string]bool{}
	for _, e := range index.Entries {
		if seen[e.ID] {
			t.Errorf("%s is there twice", e.ID)
		}
		seen[e.ID] = true
		t.Run(e.ID, func(t *testing.T) {
			t.Parallel()
			m, err := source.Open(t.Context(), assets.Request{Object: scenegraph.Object{Asset: e.ID}})
			if err != nil {
				t.Fatal(err)
			}
			for _, name := range e.Names {
				if concept.Exact(name) == nil {
					t.Fatalf("%q is no known noun", name)
				}
			}
			noun, extent := concept.Exact(e.Names[0]), m.Mesh.Bounds().Extent()
			if math.Abs(math.Log(extent/noun.Extent())) > math.Log(1.9) {
				t.Errorf("it is %.3f m long, and the noun %.3f", extent, noun.Extent())
			}
			if n := m.Mesh.TriangleCount(); n > 18_000 {
				t.Errorf("it has %d triangles", n)
			}
			if stands := form.Of(m.Mesh, meshops.Even(1)).Stands(); !stands && !noun.Has(concept.Mounted|concept.Ceiling|concept.Opening) && !slices.Contains(hung, e.Names[0]) {
				t.Error("it does not stand")
			}
		})
	}
}

func TestNounsAreServed(t *testing.T) {
	const coco = `person, bicycle, car, motorcycle, airplane, bus, train, truck, boat, traffic light, fire hydrant, stop sign,
	parking meter, bench, bird, cat, dog, horse, sheep, cow, elephant, bear, zebra, giraffe, backpack, umbrella, handbag, tie,
	suitcase, frisbee, skis, snowboard, sports ball, kite, baseball bat, baseball glove, skateboard, surfboard, tennis racket,
	bottle, wine glass, cup, fork, knife, spoon, bowl, banana, apple, sandwich, orange, broccoli, carrot, hot dog, pizza, donut,
	cake, chair, couch, potted plant, bed, dining table, toilet, tv, laptop, mouse, remote, keyboard, cell phone, microwave,
	oven, toaster, sink, refrigerator, book, clock, vase, scissors, teddy bear, hair drier, toothbrush`
	const rooms = `armchair, bath mat, bathroom sink, bathtub, bookcase, cabinet, candle, chandelier, coffee table, cushion, desk,
	desk lamp, dining chair, door, double bed, dresser, filing cabinet, floor lamp, kettle, kitchen cabinet, kitchen sink, mirror,
	monitor, mug, nightstand, office chair, painting, pillow, plate, pot, rug, side table, sideboard, stove, table, table lamp,
	towel rack, trash can, tv stand, wall clock, wardrobe, window`
	for _, name := range list(coco + ", " + rooms) {
		if !catalog.HasExactly(t.Context(), source, assets.Request{Object: scenegraph.Object{Name: name}}) {
			t.Errorf("no shape is a %s", name)
		}
	}
}

func TestPicks(t *testing.T) {
	in := []scenegraph.RelationType{scenegraph.In}
	for want, req := range map[string]assets.Request{
		"wall shelf":        {Object: scenegraph.Object{Name: "shelf"}, Place: "wall"},
		"bookcase":          {Object: scenegraph.Object{Name: "shelf"}, Place: "floor"},
		"box":               {Object: scenegraph.Object{Name: "box"}},
		"box/open":          {Object: scenegraph.Object{Name: "box"}, Needs: in},
		"table/round":       {Object: scenegraph.Object{Name: "round table"}},
		"painting/abstract": {Object: scenegraph.Object{Name: "painting", Description: "an abstract painting"}},
	} {
		if m, err := source.Find(t.Context(), req); err != nil || m.ID != "builtin:"+want {
			t.Errorf("%+v: got %+v, %v; want %s", req, m, err, want)
		}
	}
	_, err := source.Open(t.Context(), assets.Request{Object: scenegraph.Object{Asset: "builtin:teapott"}})
	if !errors.Is(err, fault.ErrInput) || !strings.Contains(err.Error(), `"builtin:teapot"`) {
		t.Errorf("a slip gives %v", err)
	}
}

func TestHollowsAndParts(t *testing.T) {
	get := func(name string) *assets.Model {
		m, err := source.Find(t.Context(), assets.Request{Object: scenegraph.Object{Name: name}, Needs: []scenegraph.RelationType{scenegraph.In}})
		if err != nil {
			t.Fatal(err)
		}
		return m
	}
	for _, name := range list("vase, mug, bowl, glass, bucket, basket, box, crate, flowerpot, bathtub, boat, cooking pot, trash can") {
		if len(form.Of(get(name).Mesh, meshops.Even(1)).Cavity()) == 0 {
			t.Errorf("the %s has no hollow", name)
		}
	}
	for name, parts := range map[string]string{"chair": "seat, leg", "tree": "trunk, branch", "person": "head, hand", "dog": "head, leg"} {
		for _, part := range list(parts) {
			if _, ok := form.Of(get(name).Mesh, meshops.Even(1)).Part(part); !ok {
				t.Errorf("the %s has no %s", name, part)
			}
		}
	}
	painted, _ := paint.Apply(get("car").Mesh, "blue", "")
	for i, part := range painted.Parts {
		if changed := part.Material != get("car").Mesh.Parts[i].Material; changed != (part.Material.Name == paint.Body) {
			t.Errorf("a blue car's material %q: changed is %v", part.Material.Name, changed)
		}
	}
}

func BenchmarkBuild(b *testing.B) {
	for _, name := range []string{"chair", "teapot", "frog", "zebra"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := shape.Build(builtin.Texts()[name], builtin.Texts()); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
