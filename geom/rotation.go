package geom

import (
	"math"

	"github.com/golang/geo/r3"
)

// A Rotation is a unit quaternion. The zero value acts as no rotation.
type Rotation struct {
	X, Y, Z, W float64
}

// AxisAngle returns the right-handed turn by angle about axis, which need not be a unit vector.
func AxisAngle(axis r3.Vector, angle float64) Rotation {
	sin, cos := math.Sincos(angle / 2)
	v := axis.Normalize().Mul(sin)
	return Rotation{v.X, v.Y, v.Z, cos}
}

// Yaw returns the turn by angle about +Z: anticlockwise, seen from above.
func Yaw(angle float64) Rotation { return AxisAngle(r3.Vector{Z: 1}, angle) }

// Align returns the shortest turn that takes the direction from to the direction to.
func Align(from, to r3.Vector) Rotation {
	axis := from.Cross(to)
	if axis.Norm2() < 1e-20*from.Norm2()*to.Norm2() {
		axis = from.Ortho()
	}
	return AxisAngle(axis, from.Angle(to).Radians())
}

// Normalize returns q at unit length. The zero value gives {0, 0, 0, 1}.
func (q Rotation) Normalize() Rotation {
	n := math.Sqrt(q.X*q.X + q.Y*q.Y + q.Z*q.Z + q.W*q.W)
	if n == 0 {
		return Rotation{W: 1}
	}
	return Rotation{q.X / n, q.Y / n, q.Z / n, q.W / n}
}

// Inverse returns the turn that undoes q.
func (q Rotation) Inverse() Rotation { return Rotation{-q.X, -q.Y, -q.Z, q.W} }

// Then returns the rotation that turns by q first and by next after it.
func (q Rotation) Then(next Rotation) Rotation {
	a, b := next.Normalize(), q.Normalize()
	return Rotation{
		a.W*b.X + a.X*b.W + a.Y*b.Z - a.Z*b.Y,
		a.W*b.Y - a.X*b.Z + a.Y*b.W + a.Z*b.X,
		a.W*b.Z + a.X*b.Y - a.Y*b.X + a.Z*b.W,
		a.W*b.W - a.X*b.X - a.Y*b.Y - a.Z*b.Z,
	}
}

// Apply returns v turned by q.
func (q Rotation) Apply(v r3.Vector) r3.Vector {
	u := r3.Vector{X: q.X, Y: q.Y, Z: q.Z}
	t := u.Cross(v).Mul(2)
	return v.Add(t.Mul(q.W)).Add(u.Cross(t))
}

// Front returns the direction in which an object turned by q faces.
func (q Rotation) Front() r3.Vector { return q.Apply(r3.Vector{Y: -1}) }

// Up returns the direction in which the top of an object turned by q points.
func (q Rotation) Up() r3.Vector { return q.Apply(r3.Vector{Z: 1}) }

// Heading returns the yaw of q in (−π, π]: how far its front has turned from −Y. For an
// object that lies on its back or face, it is how far its right side has turned from +X.
func (q Rotation) Heading() float64 {
	if f := q.Front(); math.Abs(f.Z) < 0.99 {
		return math.Atan2(f.X, -f.Y)
	}
	right := q.Apply(r3.Vector{X: 1})
	return math.Atan2(right.Y, right.X)
}
