package site

import (
	"math"
	"testing"

	"github.com/golang/geo/r2"

	"setpiece/geom"
	"setpiece/scene"
	"setpiece/scenegraph"
)

func TestSceneryCoversTheGroundOnce(t *testing.T) {
	box := func(x0, y0, x1, y1 float64) geom.Polygon {
		return geom.Rectangle(r2.RectFromPoints(r2.Point{X: x0, Y: y0}, r2.Point{X: x1, Y: y1}))
	}
	lines := []float64{-Horizon, -7, 3, Horizon}
	mesh := Scenery(&scene.Scene{Ground: scenegraph.GroundGrass, Site: &scene.Site{
		Terrain: &scene.Terrain{X: lines, Y: lines, Z: [][]float64{{9, 0, 0, 4}, {0, 0, 0, 0}, {0, 0, 0, 0}, {2, 0, 0, 7}}},
		Features: []scene.Feature{
			{Ground: scenegraph.GroundAsphalt, Outline: box(-6, -2, 6, 2), Marks: []scene.Mark{{Color: "white", Outline: box(-5, -0.5, -3, 0.5)}}},
			{Ground: scenegraph.GroundWater, Sunk: 0.5, Outline: geom.Polygon{{X: 0, Y: -4}, {X: 4, Y: 0}, {X: 0, Y: 4}}},
		},
	}})
	flat, upright := map[string]float64{}, 0.0
	for _, part := range mesh.Parts {
		for _, corners := range part.Triangles {
			at := func(i int) geom.Vertex { return part.Positions[corners[i]] }
			a, b, c := at(0).Vector(), at(1).Vector(), at(2).Vector()
			normal := b.Sub(a).Cross(c.Sub(a)).Mul(0.5)
			if flat[part.Name] += math.Abs(normal.Z); part.Name == "bank" {
				upright += normal.Norm()
			}
		}
	}
	// The water covers 12 m² of the road, and 4 of the grass.
	for name, want := range map[string]float64{"ground water": 16, "paint": 2, "ground asphalt": 48 - 12 - 2, "ground grass": 4*Horizon*Horizon - 48 - 4} {
		if math.Abs(flat[name]-want) > 0.1 {
			t.Errorf("%s covers %.2f m², want %v", name, flat[name], want)
		}
	}
	if want := 0.5 * (8 + 8*math.Sqrt2); math.Abs(upright-want) > 0.01 {
		t.Errorf("the banks have %.2f m², want %.2f", upright, want)
	}
}
