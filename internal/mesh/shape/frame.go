package shape

import (
	"github.com/golang/geo/r3"

	"setpiece/geom"
)

var axes = [3]r3.Vector{{X: 1}, {Y: 1}, {Z: 1}}

// A frame is an affine map: where the three axes and the origin go.
type frame struct{ x, y, z, origin r3.Vector }

var identity = frame{x: axes[0], y: axes[1], z: axes[2]}

func shifting(d r3.Vector) frame { return frame{axes[0], axes[1], axes[2], d} }

func scaling(s r3.Vector) frame {
	return frame{x: r3.Vector{X: s.X}, y: r3.Vector{Y: s.Y}, z: r3.Vector{Z: s.Z}}
}

func turning(axis r3.Vector, degrees float64) frame {
	q := geom.AxisAngle(axis, degrees*degree)
	return frame{x: q.Apply(axes[0]), y: q.Apply(axes[1]), z: q.Apply(axes[2])}
}

func (f frame) direction(v r3.Vector) r3.Vector {
	return f.x.Mul(v.X).Add(f.y.Mul(v.Y)).Add(f.z.Mul(v.Z))
}

func (f frame) point(p r3.Vector) r3.Vector { return f.direction(p).Add(f.origin) }

// then returns the map that applies f first and next after it.
func (f frame) then(next frame) frame {
	return frame{next.direction(f.x), next.direction(f.y), next.direction(f.z), next.point(f.origin)}
}

func (f frame) inverse() frame {
	k := 1 / f.x.Dot(f.y.Cross(f.z))
	a, b, c := f.y.Cross(f.z).Mul(k), f.z.Cross(f.x).Mul(k), f.x.Cross(f.y).Mul(k)
	inv := frame{x: r3.Vector{X: a.X, Y: b.X, Z: c.X}, y: r3.Vector{X: a.Y, Y: b.Y, Z: c.Y}, z: r3.Vector{X: a.Z, Y: b.Z, Z: c.Z}}
	inv.origin = inv.direction(f.origin).Mul(-1)
	return inv
}

// stretch returns the least and the most that f lengthens an axis by.
func (f frame) stretch() (least, most float64) {
	x, y, z := f.x.Norm(), f.y.Norm(), f.z.Norm()
	return min(x, y, z), max(x, y, z)
}

func (f frame) box(b geom.Box) geom.Box {
	out := geom.EmptyBox()
	for _, corner := range b.Corners() {
		out = out.Add(f.point(corner))
	}
	return out
}

func coordinates(v r3.Vector) [3]float64 { return [3]float64{v.X, v.Y, v.Z} }

func vector(v []float64) r3.Vector { return r3.Vector{X: v[0], Y: v[1], Z: v[2]} }

func mix(a, b r3.Vector, t float64) r3.Vector { return a.Add(b.Sub(a).Mul(t)) }
