package geom

import "github.com/golang/geo/r3"

// A Camera is a point of view. The picture's proportions give its horizontal field.
type Camera struct {
	Position, Target r3.Vector
	// Up is the direction that points up in the picture. The zero vector means +Z, or +Y for
	// a camera that looks straight up or down.
	Up r3.Vector
	// Field is the vertical field of view. Zero makes the camera orthographic.
	Field float64
	// Height is the height in metres that an orthographic camera sees.
	Height float64
}

// Axes returns unit vectors along the picture's right, its up, and the line of sight.
func (c Camera) Axes() (right, up, forward r3.Vector) {
	forward = c.Target.Sub(c.Position).Normalize()
	for _, up := range []r3.Vector{c.Up, {Z: 1}, {Y: 1}} {
		right = forward.Cross(up)
		if right.Norm2() > 1e-12 {
			break
		}
	}
	right = right.Normalize()
	return right, right.Cross(forward), forward
}
