package pattern

import (
	"math"
	"math/rand/v2"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/internal/base/list"
)

// Packed returns the points of a lattice that lie in a rectangle about the origin, row by row from the back.
// Every second row is shifted by stagger, which is a share of the pitch.
func Packed(half, pitch r2.Point, stagger float64) (points []r2.Point) {
	if half.X < 0 || half.Y < 0 {
		return nil
	}
	rows, columns := 1+int(2*half.Y/pitch.Y), 1+int(2*half.X/pitch.X)
	left := pitch.X * FromMiddle(0, columns)
	if shifted := left - stagger*pitch.X/2; shifted >= -half.X { // The shifted rows are as long as the others.
		left = shifted
	}
	for row := range rows {
		for column := range columns {
			if x := left + pitch.X*(float64(column)+stagger*float64(row%2)); x <= half.X {
				points = append(points, r2.Point{X: x, Y: -pitch.Y * FromMiddle(row, rows)})
			}
		}
	}
	return points
}

// Mound returns the sites of n closely packed balls, which make a cone with a ragged edge. They are in pitches from the first,
// which is in the middle of its base, and Z is the layer.
func Mound(n int, rng *rand.Rand) []r3.Vector {
	// A site is at most 1/√3 nearer to the middle than those that bear it, so with these it always comes after them.
	const perLayer, ragged = 0.85, 0.25
	var sites []r3.Vector
	reach, lateness := 2+int(1.5*math.Cbrt(float64(n))), map[r3.Vector]float64{}
	for layer := range reach {
		z := float64(layer)
		for a := -reach; a <= reach; a++ {
			for b := -reach; b <= reach; b++ {
				site := r3.Vector{X: float64(a) + float64(b)/2 + z/2, Y: (float64(b) + z/3) * math.Sqrt(3) / 2, Z: z}
				sites, lateness[site] = append(sites, site), math.Hypot(site.X, site.Y)+perLayer*z+ragged*rng.Float64()
			}
		}
	}
	return list.SortedBy(sites, func(site r3.Vector) float64 { return lateness[site] })[:n]
}
