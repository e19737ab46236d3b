package form

import (
	"math"

	"github.com/golang/geo/r3"

	"setpiece/geom"
)

// Points returns the vertices that can meet uneven ground: all of them, or the low ones if the form is upright.
// The result must not be changed.
func (f *Form) Points(upright bool) []r3.Vector {
	if upright {
		return f.sole()
	}
	return f.pointsBelow(math.Inf(1))
}

func (f *Form) findSole() []r3.Vector {
	const steepest, step = 0.2, 0.3 // the rise of a slope for each metre; and metres of a kerb or a bank
	size := f.Box.Size()
	return f.pointsBelow(f.Box.Min.Z + step + steepest*max(size.X, size.Y))
}

func (f *Form) pointsBelow(height float64) (points []r3.Vector) {
	seen := map[geom.Vertex]bool{}
	for _, part := range f.parts {
		for _, t := range part.Triangles {
			for _, corner := range t {
				if v := part.Positions[corner]; f.point(v).Z <= height && !seen[v] {
					points, seen[v] = append(points, f.point(v)), true
				}
			}
		}
	}
	return points
}
