package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/spatial/plan"
	"setpiece/physics"
	"setpiece/scenegraph"
)

type timings struct {
	Build, Collide, Distance float64
	Hits                     []bool
	Gaps                     []float64
}

// compareQueries puts one model at random poses about another, near enough that their boxes mostly meet.
func compareQueries() {
	fmt.Print("| Pair | Triangles | Build, ms | Collide, µs | Distance, µs | Poses that collide | Answers that differ |\n|---|--:|--:|--:|--:|--:|--:|\n")
	for _, names := range [][2]string{{"chair", "dining table"}, {"teddy bear", "armchair"}, {"cat", "bed"}, {"bicycle", "tree"}} {
		a, b := model(scenegraph.Object{Name: names[0]}).Mesh, model(scenegraph.Object{Name: names[1]}).Mesh
		rng, size := rand.New(rand.NewPCG(1, 2)), b.Bounds().Size()
		poses, rows := make([]geom.Pose, 300), [][7]float64{}
		for i := range poses {
			at := plan.Lift(plan.Front(2*math.Pi*rng.Float64()).Mul(0.7*min(max(size.X, size.Y), 2)*rng.Float64()), min(size.Z, 1.2)*rng.Float64())
			q := geom.Yaw(2 * math.Pi * rng.Float64())
			poses[i], rows = geom.Pose{Position: at, Rotation: q}, append(rows, [7]float64{at.X, at.Y, at.Z, q.W, q.X, q.Y, q.Z})
		}
		ours, theirs := timeQueries(a, b, poses), timings{}
		ask("fcl", map[string]any{"a": soupOf(a), "b": soupOf(b), "poses": rows}, &theirs, time.Hour)
		hits, differ := 0, 0
		for i, hit := range ours.Hits {
			if hit {
				hits++
			}
			if hit != theirs.Hits[i] || !hit && math.Abs(ours.Gaps[i]-theirs.Gaps[i]) > 1e-5 {
				differ++
			}
		}
		fmt.Printf("| %s, %s | %d | %.1f / %.1f | %.1f / %.1f | %.0f / %.0f | %d of %d | %d |\n", names[0], names[1], a.TriangleCount()+b.TriangleCount(),
			1e3*ours.Build, 1e3*theirs.Build, 1e6*ours.Collide, 1e6*theirs.Collide, 1e6*ours.Distance, 1e6*theirs.Distance, hits, len(poses), differ)
	}
	fmt.Print("\nEach cell is Setpiece / FCL. Distances are timed on the poses that do not collide.\n\n")
}

func timeQueries(meshA, meshB *geom.Mesh, poses []geom.Pose) timings {
	const runs = 7
	var a, b physics.Body
	one := r3.Vector{X: 1, Y: 1, Z: 1}
	t := timings{Hits: make([]bool, len(poses)), Gaps: make([]float64, len(poses))}
	t.Build = fastest(runs, func() { a.Shape, b.Shape = physics.NewShape(meshA, one), physics.NewShape(meshB, one) })
	apart := 0.0
	for i, pose := range poses {
		a.Pose = pose
		t.Collide += fastest(runs, func() { t.Hits[i] = physics.Overlaps(a, b) }) / float64(len(poses))
		if !t.Hits[i] {
			t.Distance += fastest(runs, func() { t.Gaps[i], _ = physics.Distance(a, b, math.Inf(1)) })
			apart++
		}
	}
	t.Distance /= apart
	return t
}
