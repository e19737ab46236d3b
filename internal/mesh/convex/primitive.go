package convex

import (
	"math"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
)

// A Kind says what a part is to a simulator.
type Kind int

// The kinds. All but the first fill their box.
const (
	Polyhedron Kind = iota
	Box
	Cylinder
	Ball
)

// A Part is one convex piece of a solid.
type Part struct {
	Kind Kind
	// Hull is the part itself, or for a primitive about that.
	Hull
	Box geom.Box
	// Axis is that of a cylinder: X, Y or Z.
	Axis r3.Vector
}

// Round returns the radius of a cylinder or a ball, and the length of a cylinder.
func (p Part) Round() (radius, length float64) {
	size := p.Box.Size()
	if length = size.Dot(p.Axis); p.Kind == Ball {
		return min(size.X, size.Y, size.Z) / 2, 0
	}
	return (size.X + size.Y + size.Z - length) / 4, length
}

// Pose returns where a primitive is that has its middle at the origin and, if it is a cylinder, its axis along Z. A polyhedron is in its place already.
func (p Part) Pose() geom.Pose {
	switch p.Kind {
	case Polyhedron:
		return geom.Pose{}
	case Cylinder:
		return geom.Pose{Position: p.Box.Center(), Rotation: geom.Align(r3.Vector{Z: 1}, p.Axis)}
	default:
		return geom.Pose{Position: p.Box.Center()}
	}
}

// primitive returns the box, cylinder or ball that a hull fills, and that stands out of it by no more than some metres.
func primitive(h Hull, box geom.Box, tolerance float64) (Part, bool) {
	const (
		// The hull must fill these shares. One of few vertices falls short of what is round.
		filled, filledCylinder, filledBall = 0.9, 0.87, 0.8
		round, sides                       = 0.03, 24 // a share of the radius
	)
	p := Part{Box: box}
	for _, v := range h.Vertices {
		p.Box = p.Box.Add(v)
	}
	size, middle, volume := p.Box.Size(), p.Box.Center(), h.Volume()
	fits := func(points []r3.Vector) (ok bool) {
		if slices.ContainsFunc(points, func(at r3.Vector) bool { return !h.Holds(at, -tolerance) }) {
			return false
		}
		p.Hull, ok = hullOf(points, 0)
		return ok
	}
	if corners := p.Box.Corners(); volume > filled*size.X*size.Y*size.Z && fits(corners[:]) {
		p.Kind = Box
		return p, true
	}
	p.Kind, p.Hull = Ball, h
	if radius, _ := p.Round(); volume > filledBall*4/3*math.Pi*radius*radius*radius &&
		!slices.ContainsFunc(h.Vertices, func(v r3.Vector) bool { return math.Abs(v.Distance(middle)-radius) > round*radius }) {
		return p, true
	}
	for i, axis := range axes {
		p.Kind, p.Axis = Cylinder, axis
		radius, length := p.Round()
		off := func(v r3.Vector) bool { return v.Sub(middle).Cross(axis).Norm() > (1+round)*radius }
		if volume < filledCylinder*math.Pi*radius*radius*length || slices.ContainsFunc(h.Vertices, off) {
			continue
		}
		var rims []r3.Vector
		for k := range 2 * sides {
			sin, cos := math.Sincos(2 * math.Pi * float64(k/2) / sides)
			rims = append(rims, middle.Add(axes[(i+1)%3].Mul(radius*cos)).Add(axes[(i+2)%3].Mul(radius*sin)).Add(axis.Mul(length*(float64(k%2)-0.5))))
		}
		if fits(rims) {
			return p, true
		}
	}
	return Part{}, false
}
