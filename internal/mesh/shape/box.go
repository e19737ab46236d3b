package shape

import (
	"cmp"
	"math"

	"github.com/golang/geo/r3"

	"setpiece/geom"
)

// A box is centred on the origin. With a wall it is open at the top.
type box struct {
	half               r3.Vector
	round, wall, taper float64
}

func newBox(size r3.Vector, s style) box {
	half := size.Mul(0.5)
	// A rounding too large for the height still rounds the corners in plan, as on a phone.
	return box{half, min(s.round, half.X, half.Y), min(s.wall, 0.9*min(half.X, half.Y, size.Z)), cmp.Or(s.taper, 1)}
}

func (b box) bounds() geom.Box {
	k := max(1, b.taper)
	corner := r3.Vector{X: k * b.half.X, Y: k * b.half.Y, Z: b.half.Z}
	return geom.Box{Min: corner.Mul(-1), Max: corner}
}

func (box) edges() int { return 1 }

// spread returns how much wider the box is at a height than at its bottom.
func (b box) spread(z float64) float64 {
	return 1 + (b.taper-1)*min(max((z+b.half.Z)/(2*b.half.Z), 0), 1)
}

func (b box) distance(p r3.Vector) float64 {
	k, bevel := b.spread(p.Z), min(b.round, b.half.Z)
	plan := corner(math.Abs(p.X)/k-b.half.X, math.Abs(p.Y)/k-b.half.Y, b.round) * k
	d := corner(plan, math.Abs(p.Z)-b.half.Z, bevel)
	if b.wall > 0 {
		d = max(d, -max(plan+b.wall, b.wall-b.half.Z-p.Z))
	}
	return d
}

// corner returns the distance to the rounded corner between two faces, given the distance to each.
func corner(a, b, radius float64) float64 {
	a, b = a+radius, b+radius
	if a > 0 && b > 0 {
		return math.Sqrt(a*a+b*b) - radius
	}
	return max(a, b) - radius
}

// quarter returns the sines and cosines along a rounded edge, from 0° to 90°.
func quarter(radius, extent float64) (steps [][2]float64) {
	if radius == 0 {
		return [][2]float64{{0, 1}}
	}
	n := min(segments(radius, extent)/4, 6)
	for i := range n {
		sin, cos := math.Sincos(math.Pi / 2 * float64(i) / float64(n))
		steps = append(steps, [2]float64{sin, cos})
	}
	return append(steps, [2]float64{1, 0})
}

func (b box) skin(extent float64) skin {
	s, turn := skin{capped: true, faceted: b.round == 0}, quarter(b.round, extent)
	loop := func(inset, z float64) {
		var points []r3.Vector
		k, radius := b.spread(z), max(b.round-inset, 0)
		x, y := b.half.X-inset-radius, b.half.Y-inset-radius
		for _, q := range [4][4]float64{{1, 1, 1, 0}, {-1, 1, 0, 1}, {-1, -1, -1, 0}, {1, -1, 0, -1}} { // a corner, and where its arc starts
			for _, t := range turn {
				points = append(points, r3.Vector{X: k * (q[0]*x + radius*(q[2]*t[1]-q[3]*t[0])), Y: k * (q[1]*y + radius*(q[3]*t[1]+q[2]*t[0])), Z: z})
			}
		}
		s.loops = append(s.loops, points)
	}
	bevel := min(b.round, b.half.Z)
	if b.wall > 0 {
		bevel = min(bevel, b.wall)
	}
	edge := quarter(bevel, extent)
	for _, t := range edge {
		loop(bevel*(1-t[0]), bevel*(1-t[1])-b.half.Z)
	}
	if b.wall > 0 {
		loop(0, b.half.Z)
		loop(b.wall, b.half.Z)
		loop(b.wall, b.wall-b.half.Z)
		return s
	}
	for _, t := range edge {
		loop(bevel*(1-t[1]), b.half.Z-bevel*(1-t[0]))
	}
	return s
}
