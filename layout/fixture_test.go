package layout_test

import (
	"strconv"
	"strings"
	"testing"

	"setpiece/assets"
	"setpiece/geom"
	"setpiece/internal/mesh/testmesh"
	"setpiece/internal/spatial/measure"
	"setpiece/layout"
	"setpiece/scene"
	"setpiece/scenegraph"
)

var meshes = map[string]*geom.Mesh{
	"table":      testmesh.Table(1.6, 0.9, 0.75),
	"desk":       testmesh.Table(1.4, 0.7, 0.75),
	"stool":      testmesh.Table(0.35, 0.35, 0.6),
	"nightstand": testmesh.Block(0.45, 0.4, 0.5),
	"chair":      testmesh.Chair(),
	"bookcase":   testmesh.Bookcase(),
	"tree":       testmesh.Tree(),
	"bowl":       testmesh.Cup(0.08, 0.15, 0.09),
	"mug":        testmesh.Cup(0.04, 0.04, 0.1),
	"vase":       testmesh.Lathe(24, [2]float64{0, 0}, [2]float64{0.05, 0}, [2]float64{0.1, 0.15}, [2]float64{0.04, 0.26}, [2]float64{0.04, 0.3}, [2]float64{0.035, 0.3}, [2]float64{0.035, 0.26}, [2]float64{0.095, 0.15}, [2]float64{0.047, 0.005}, [2]float64{0, 0.005}),
	"rose":       testmesh.Boxes([6]float64{-0.003, -0.003, 0, 0.003, 0.003, 0.45}, [6]float64{-0.03, -0.04, 0.45, 0.03, 0.02, 0.5}),
	"backpack":   testmesh.Block(0.3, 0.15, 0.4),
	"man":        testmesh.Boxes([6]float64{-0.2, 0.15, 0.47, 0.2, 0.35, 1.3}, [6]float64{-0.2, -0.3, 0.47, 0.2, 0.15, 0.6}, [6]float64{-0.2, -0.3, 0, 0.2, -0.18, 0.47}),
	"apple":      testmesh.Ball(0.035, 6),
	"cube":       testmesh.Block(0.1, 0.1, 0.1),
	"crate":      testmesh.Block(0.5, 0.5, 0.4),
	"cat":        testmesh.Block(0.15, 0.35, 0.3),
	"plate":      testmesh.Block(0.24, 0.24, 0.015),
	"book":       testmesh.Block(0.03, 0.15, 0.22),
	"spoon":      testmesh.Block(0.18, 0.012, 0.004),
	"broom":      testmesh.Block(0.03, 0.03, 1.3),
	"hammer":     testmesh.Block(0.35, 0.04, 0.02),
	"bicycle":    testmesh.Block(1.7, 0.06, 1),
	"hat":        testmesh.Block(0.12, 0.12, 0.05),
	"lamp":       testmesh.Block(0.2, 0.2, 0.4),
	"chandelier": testmesh.Block(0.5, 0.5, 0.5),
	"painting":   testmesh.Block(0.8, 0.03, 0.6),
	"wardrobe":   testmesh.Block(1.2, 0.6, 2),
	"rug":        testmesh.Block(2, 1.4, 0.002),
	"door":       testmesh.Block(0.9, 0.05, 2.05),
	"window":     testmesh.Block(1.2, 0.08, 1.1),
	"sofa":       testmesh.Boxes([6]float64{-1, -0.45, 0, 1, 0.45, 0.42}, [6]float64{-1, 0.25, 0.42, 1, 0.45, 0.85}),
	"bed":        testmesh.Boxes([6]float64{-0.8, -1, 0, 0.8, 1, 0.5}, [6]float64{-0.8, 1, 0, 0.8, 1.06, 1.1}),
}

// graph reads "chair*4 table: chair near table; cup on table/top" with an optional "room" among the objects.
func graph(text string) *scenegraph.Graph {
	g := new(scenegraph.Graph)
	objects, relations, _ := strings.Cut(text, ":")
	for _, word := range strings.Fields(objects) {
		name, count, _ := strings.Cut(word, "*")
		count, arrangement, _ := strings.Cut(count, "/")
		if n, _ := strconv.Atoi(count); name == "room" {
			g.Room = &scenegraph.Room{}
		} else {
			g.Objects = append(g.Objects, scenegraph.Object{ID: name, Name: strings.TrimRight(name, "0123456789"), Count: n, Arrangement: scenegraph.Arrangement(arrangement)})
		}
	}
	for relation := range strings.SplitSeq(relations, ";") {
		relation, part, _ := strings.Cut(relation, "/")
		if words := append(strings.Fields(relation), ""); len(words) > 3 {
			g.Relations = append(g.Relations, scenegraph.Relation{Subject: words[0], Type: scenegraph.RelationType(words[1]), Target: words[2], Second: words[3], Part: part})
		}
	}
	return g
}

func modelsOf(g *scenegraph.Graph) map[string]*assets.Model {
	models := map[string]*assets.Model{}
	for _, o := range g.Objects {
		models[o.ID] = &assets.Model{ID: o.Name, Mesh: meshes[o.Name]}
	}
	return models
}

// solve fails the test if the scene has a physical fault.
func solve(t testing.TB, g *scenegraph.Graph, opts layout.Options) *scene.Scene {
	t.Helper()
	s, err := layout.Solve(t.Context(), g, modelsOf(g), opts)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range measure.Check(g, s).Faults {
		t.Errorf("seed %d: %s", opts.Seed, f.Words)
	}
	return s
}

// met is solve for a graph whose every relation must hold.
func met(t testing.TB, g *scenegraph.Graph, opts layout.Options) *scene.Scene {
	t.Helper()
	s := solve(t, g, opts)
	for _, u := range s.Unmet {
		t.Errorf("seed %d: %s: %s", opts.Seed, measure.Say(u.Relation), u.Reason)
	}
	return s
}

func box(s *scene.Scene, id string) geom.Box { return s.Object(id).Bounds() }
