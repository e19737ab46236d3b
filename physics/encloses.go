package physics

import (
	"math"

	"github.com/golang/geo/r3"
)

// Encloses reports whether a point lies in the solid of b, as opposed to outside it or in a
// hollow of it, such as the inside of a cupboard. From inside a solid one sees the backs of
// triangles all round. No ray looks down, since models often have no underside.
func Encloses(b Body, point r3.Vector) bool {
	const rays = 16
	backs := 0
	for i := range rays {
		rise := 1 - (float64(i)+0.5)/rays
		sin, cos := math.Sincos(float64(i) * math.Pi * (3 - math.Sqrt(5))) // the golden angle spreads them evenly
		level := math.Sqrt(1 - rise*rise)
		dir := r3.Vector{X: level * cos, Y: level * sin, Z: rise}
		hit, ok := Raycast(b, point, dir, math.Inf(1))
		if !ok {
			return false
		}
		if hit.Normal.Dot(dir) > 0 {
			backs++
		}
	}
	return backs > rays/2
}
