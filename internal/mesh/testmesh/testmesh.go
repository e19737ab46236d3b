// Package testmesh builds small meshes of known sizes for tests. Each stands upright with its
// origin at its bottom centre and faces −Y.
package testmesh

import (
	"math"

	"github.com/golang/geo/r3"

	"setpiece/geom"
)

// Boxes joins boxes, each given as its low x, y and z and then its high ones.
func Boxes(boxes ...[6]float64) *geom.Mesh {
	mesh := &geom.Mesh{}
	for _, b := range boxes {
		box := geom.Box{Min: r3.Vector{X: b[0], Y: b[1], Z: b[2]}, Max: r3.Vector{X: b[3], Y: b[4], Z: b[5]}}
		mesh.Parts = append(mesh.Parts, geom.BoxPart(box, nil))
	}
	return mesh
}

// Block is a solid box.
func Block(w, d, h float64) *geom.Mesh { return Boxes([6]float64{-w / 2, -d / 2, 0, w / 2, d / 2, h}) }

// Table is a top 3 cm thick on four legs.
func Table(w, d, h float64) *geom.Mesh {
	const leg = 0.04
	boxes := [][6]float64{{-w / 2, -d / 2, h - 0.03, w / 2, d / 2, h}}
	for _, x := range []float64{-w / 2, w/2 - leg} {
		for _, y := range []float64{-d / 2, d/2 - leg} {
			boxes = append(boxes, [6]float64{x, y, 0, x + leg, y + leg, h - 0.03})
		}
	}
	return Boxes(boxes...)
}

// Chair is 0.44 m square, with its seat at 0.45 m and its backrest up to 0.9 m.
func Chair() *geom.Mesh {
	back := Boxes([6]float64{-0.22, 0.18, 0.45, 0.22, 0.22, 0.9})
	return &geom.Mesh{Parts: append(Table(0.44, 0.44, 0.45).Parts, back.Parts...)}
}

// Bookcase is 0.8 m wide and 0.3 m deep, with boards whose tops are at 0.1, 0.5, 0.9, 1.3,
// 1.7 and 2.1 m.
func Bookcase() *geom.Mesh {
	boxes := [][6]float64{
		{-0.4, -0.15, 0, -0.38, 0.15, 2.1}, {0.38, -0.15, 0, 0.4, 0.15, 2.1}, {-0.4, 0.14, 0, 0.4, 0.15, 2.1},
	}
	for i := range 6 {
		top := 0.1 + 0.4*float64(i)
		boxes = append(boxes, [6]float64{-0.38, -0.15, top - 0.02, 0.38, 0.14, top})
	}
	return Boxes(boxes...)
}

// Lathe turns a profile of (radius, height) points about Z. A profile that runs from the
// bottom outward and up faces outward.
func Lathe(sides int, profile ...[2]float64) *geom.Mesh {
	var part geom.Part
	for ring, p := range profile {
		for i := range sides {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(sides))
			part.Positions = append(part.Positions, geom.VertexOf(r3.Vector{X: p[0] * cos, Y: p[0] * sin, Z: p[1]}))
			if ring > 0 {
				a, b, n := uint32(ring*sides+i), uint32(ring*sides+(i+1)%sides), uint32(sides)
				part.Triangles = append(part.Triangles, [3]uint32{a - n, b - n, b}, [3]uint32{a - n, b, a})
			}
		}
	}
	return &geom.Mesh{Parts: []geom.Part{part}}
}

// Ball is a sphere of 4 × rings² triangles.
func Ball(radius float64, rings int) *geom.Mesh {
	profile := make([][2]float64, rings+1)
	for i := range profile {
		sin, cos := math.Sincos(math.Pi * float64(i) / float64(rings))
		profile[i] = [2]float64{radius * sin, radius * (1 - cos)}
	}
	return Lathe(2*rings, profile...)
}

// Cup is a hollow vessel with walls and a floor 5 mm thick, which widens from its foot to its rim.
func Cup(foot, rim, h float64) *geom.Mesh {
	const wall = 0.005
	return Lathe(24, [2]float64{0, 0}, [2]float64{foot, 0}, [2]float64{rim, h},
		[2]float64{rim - wall, h}, [2]float64{foot - wall, wall}, [2]float64{0, wall})
}

// Tree is a trunk 0.3 m thick under a crown 4 m wide that starts at 2.5 m.
func Tree() *geom.Mesh {
	return Lathe(16, [2]float64{0, 0}, [2]float64{0.15, 0}, [2]float64{0.15, 2.5}, [2]float64{2, 3}, [2]float64{0, 6})
}
