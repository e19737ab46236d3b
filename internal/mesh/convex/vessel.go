package convex

import (
	"math"

	"github.com/golang/geo/r3"

	"setpiece/physics"
)

// A wedge is the part of a round wall that lies between two bearings from its axis. The zero value is none.
type wedge struct {
	axis     r3.Vector
	from, to float64
}

// floor returns the plane just over the floor of a vessel. With that in one piece, the vessel stands on few contacts.
func (s *Solid) floor() (at float64, found bool) {
	const low = 0.3                                                               // of the height
	over := s.box.Center().Add(r3.Vector{X: 0.013, Y: 0.007}.Mul(s.box.Extent())) // off any seam
	over.Z = s.box.Max.Z
	hit, found := physics.Raycast(s.body, over, r3.Vector{Z: -1}, math.Inf(1))
	return over.Z - hit.Distance + contactBulge/2, found && hit.Distance > (1-low)*s.box.Size().Z
}

// wallOver returns the whole wall over a floor, if that is round or oval.
func wallOver(floor *piece) wedge {
	const oval, lumpy = 1.5, 1.1 // times that its sides may differ, and that it may reach past an ellipse
	size, middle := floor.box.Size(), floor.box.Center()
	for _, v := range floor.hull.Vertices {
		if max(size.X/size.Y, size.Y/size.X) > oval || math.Hypot((v.X-middle.X)/size.X, (v.Y-middle.Y)/size.Y) > lumpy/2 {
			return wedge{}
		}
	}
	const start = math.Pi / 8 // A handle is most often on an axis, and should not be cut lengthwise.
	return wedge{middle, start, start + 2*math.Pi}
}

// staves returns the plane that halves a piece of a round wall, and the halves below and above it, if its bulge comes from being round.
func (p *piece) staves() (normal r3.Vector, at float64, halves [2]wedge, found bool) {
	w, radius := p.wedge, 0.0
	for _, v := range p.hull.Vertices {
		radius = max(radius, math.Hypot(v.X-w.axis.X, v.Y-w.axis.Y))
	}
	middle := (w.from + w.to) / 2
	sin, cos := math.Sincos(middle)
	normal = r3.Vector{X: -sin, Y: cos}
	return normal, normal.Dot(w.axis), [2]wedge{{w.axis, w.from, middle}, {w.axis, middle, w.to}}, radius*(1-math.Cos(middle-w.from)) > p.bulge*2/3
}
