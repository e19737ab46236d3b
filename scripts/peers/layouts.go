package main

import (
	"context"
	"flag"
	"fmt"
	"time"

	"github.com/golang/geo/r3"

	"setpiece/assets"
	"setpiece/geom"
	"setpiece/internal/spatial/measure"
	"setpiece/layout"
	"setpiece/scene"
	"setpiece/scenegraph"
)

var patience = flag.Duration("patience", 20*time.Second, "how long another library may take over one scene")

// compareLayouts has each library put mugs on a support, and judges all with Setpiece's measures.
// Each is timed from meshes in memory to poses, with whatever it must first learn about the meshes.
func compareLayouts() {
	fmt.Print("| Mugs | On | Setpiece | scene-synthesizer | Scenic |\n|--:|---|---|---|---|\n")
	mug := model(scenegraph.Object{Name: "mug"}).Mesh
	shrink := 0.09 / mug.Bounds().Extent()
	mug = mug.Transformed(r3.Vector{X: shrink, Y: shrink, Z: shrink}, geom.Pose{})
	for _, name := range []string{"dining table", "shelves"} {
		support := model(scenegraph.Object{Name: name}).Mesh
		for _, n := range []int{10, 30, 100} {
			g := &scenegraph.Graph{
				Objects:   []scenegraph.Object{{ID: "support", Name: name, Pose: &scenegraph.Pose{}}, {ID: "mug", Name: "mug", Count: n, Extent: 0.09}},
				Relations: []scenegraph.Relation{{Subject: "mug", Type: scenegraph.On, Target: "support"}},
			}
			var s *scene.Scene
			ours := fastest(5, func() {
				// What is learnt about a mesh is remembered by its address, so copies start cold.
				models := map[string]*assets.Model{"support": {Mesh: new(*support)}, "mug": {Mesh: new(*mug)}}
				var err error
				s, err = layout.Solve(context.Background(), g, models, layout.Options{})
				check(err)
			})
			fmt.Printf("| %d | %s | %.0f ms, %d faults ", n, name, 1e3*ours, faults(g, s))
			for _, peer := range []string{"synthesizer", "scenic"} {
				fmt.Print("| ", placeBy(peer, g, s, ours), " ")
			}
			fmt.Println("|")
		}
	}
	fmt.Println("\nA fault is a mug that is missing, collides, floats by more than 1 mm, would tip, or is not on a proper surface.")
}

func placeBy(peer string, g *scenegraph.Graph, like *scene.Scene, ours float64) string {
	var reply struct {
		Seconds float64
		Poses   [][7]float64
	}
	request := map[string]any{"support": soupOf(like.Objects[0].Mesh), "thing": soupOf(like.Objects[1].Mesh), "count": len(like.Objects) - 1}
	if !ask(peer, request, &reply, *patience) {
		return fmt.Sprintf("no scene in %.0f s", patience.Seconds())
	}
	s := like.Clone()
	s.Objects = s.Objects[:1+len(reply.Poses)]
	for i, p := range reply.Poses {
		s.Objects[1+i].Pose = geom.Pose{Position: r3.Vector{X: p[0], Y: p[1], Z: p[2]}, Rotation: geom.Rotation{W: p[3], X: p[4], Y: p[5], Z: p[6]}}
	}
	return fmt.Sprintf("%.2f s (%.0f×), %d faults", reply.Seconds, reply.Seconds/ours, faults(g, s))
}

func faults(g *scenegraph.Graph, s *scene.Scene) int { return len(measure.Check(g, s).Degrees()) }
