package export

import (
	"math"

	"github.com/golang/geo/r3"

	"setpiece/geom"
)

// principal returns the moments of an inertia (xx, yy, zz, xy, xz, yz) about its principal axes,
// and the rotation that takes X, Y and Z to those. It is Jacobi's method, which turns no further
// than it must, so a body that is square to its frame keeps that frame.
func principal(inertia [6]float64) (moments r3.Vector, axes geom.Rotation) {
	const sweeps, settled = 16, 1e-9
	product := func(a, b r3.Vector) float64 {
		return inertia[0]*a.X*b.X + inertia[1]*a.Y*b.Y + inertia[2]*a.Z*b.Z +
			inertia[3]*(a.X*b.Y+a.Y*b.X) + inertia[4]*(a.X*b.Z+a.Z*b.X) + inertia[5]*(a.Y*b.Z+a.Z*b.Y)
	}
	axes = geom.Rotation{W: 1}
	axis := func(i int) r3.Vector { return axes.Apply([]r3.Vector{{X: 1}, {Y: 1}, {Z: 1}}[i%3]) }
	for i := range 3 * sweeps {
		a, b := axis(i), axis(i+1)
		if aa, bb, ab := product(a, a), product(b, b), product(a, b); math.Abs(ab) > settled*(aa+bb) {
			axes = axes.Then(geom.AxisAngle(axis(i+2), math.Atan(2*ab/(aa-bb))/2)).Normalize()
		}
	}
	return r3.Vector{X: product(axis(0), axis(0)), Y: product(axis(1), axis(1)), Z: product(axis(2), axis(2))}, axes
}
