package shape

import (
	"math"
	"slices"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
)

// A lathe is a profile of radii and heights, turned about Z.
type lathe struct {
	profile outline
	// section is the whole cut through the axis, so that the axis is no surface.
	section outline
	sides   int
}

// newLathe closes a profile to the axis. With a wall, it runs back down the inside instead.
func newLathe(profile outline, s style) lathe {
	if s.smooth && len(profile) > 2 {
		profile = curve(profile, true, false)
	}
	profile = slices.Compact(slices.Concat(outline{{Y: profile[0].Y}}, profile))
	if last := profile[len(profile)-1]; s.wall > 0 {
		side := math.Copysign(1, last.Y-profile[0].Y) // a profile that runs down is open below
		inner := profile.offset(side*s.wall, false)
		slices.Reverse(inner)
		floor := profile[0].Y + side*s.wall
		for i, p := range inner {
			inner[i].Y = side * max(side*p.Y, side*floor)
		}
		inner[len(inner)-1].X = 0
		profile = append(profile, inner...)
	} else {
		profile = append(profile, r2.Point{Y: last.Y})
	}
	for i := range profile {
		profile[i].X = max(profile[i].X, 0)
	}
	l := lathe{profile: slices.Compact(profile), sides: int(s.sides)}
	l.section = slices.Clone(l.profile)
	for _, p := range slices.Backward(l.profile) {
		l.section = append(l.section, r2.Point{X: -p.X, Y: p.Y})
	}
	return l
}

// newCone returns a cone or a cylinder that is centred on the origin.
func newCone(bottom, top, height float64, s style) lathe {
	profile := outline{{X: bottom, Y: -height / 2}, {X: top, Y: height / 2}}
	if s.round > 0 {
		low, high := min(s.round, bottom, height/2), min(s.round, top, height/2)
		arc := [][2]float64{{0, 1}, {0.5, math.Sqrt(0.75)}, {math.Sqrt(0.75), 0.5}, {1, 0}}
		profile = nil
		for _, t := range arc {
			profile = append(profile, r2.Point{X: bottom - low*(1-t[0]), Y: low*(1-t[1]) - height/2})
		}
		if s.wall > 0 {
			high = 0
		}
		for _, t := range arc {
			profile = append(profile, r2.Point{X: top - high*(1-t[1]), Y: height/2 - high*(1-t[0])})
		}
	}
	return newLathe(profile, s)
}

func (l lathe) bounds() geom.Box {
	b := geom.EmptyBox()
	for _, p := range l.section {
		b = b.Add(r3.Vector{X: p.X, Y: p.X, Z: p.Y})
	}
	return b
}

func (l lathe) edges() int { return len(l.section) }

func (l lathe) distance(p r3.Vector) float64 {
	radius := math.Sqrt(p.X*p.X + p.Y*p.Y)
	if l.sides > 0 {
		half := math.Pi / float64(l.sides)
		radius *= math.Cos(math.Remainder(math.Atan2(p.X, -p.Y), 2*half)) / math.Cos(half)
	}
	return l.section.distance(r2.Point{X: radius, Y: p.Z})
}

func (l lathe) skin(extent float64) skin {
	sides := l.sides
	if sides == 0 {
		sides = segments(l.bounds().Max.X, extent)
	}
	s := skin{faceted: l.sides > 0}
	for _, p := range l.profile {
		s.loops = append(s.loops, circle(r3.Vector{Z: p.Y}, r3.Vector{Y: -p.X}, r3.Vector{X: p.X}, sides))
	}
	return s
}

// circle returns the points of an ellipse with the radii u and v. The end of u is in the middle of a side.
func circle(centre, u, v r3.Vector, sides int) []r3.Vector {
	points := make([]r3.Vector, sides)
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * (float64(i) + 0.5) / float64(sides))
		points[i] = centre.Add(u.Mul(cos)).Add(v.Mul(sin))
	}
	return points
}

// A ball is an ellipsoid with these radii.
type ball r3.Vector

func (b ball) bounds() geom.Box { return geom.Box{Min: r3.Vector(b).Mul(-1), Max: r3.Vector(b)} }

func (ball) edges() int { return 1 }

// distance divides the ellipsoid's equation by its slope, which is exact near the surface.
func (b ball) distance(p r3.Vector) float64 {
	q := r3.Vector{X: p.X / b.X, Y: p.Y / b.Y, Z: p.Z / b.Z}
	level, slope := q.Norm(), r3.Vector{X: q.X / b.X, Y: q.Y / b.Y, Z: q.Z / b.Z}.Norm()
	if slope == 0 {
		return -min(b.X, b.Y, b.Z)
	}
	return level * (level - 1) / slope
}

func (b ball) skin(extent float64) (s skin) {
	sides := segments(0.7*max(b.X, b.Y, b.Z), extent)
	for i := 0; i <= sides/2; i++ {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(sides))
		if i == sides/2 {
			sin = 0
		}
		s.loops = append(s.loops, circle(r3.Vector{Z: -cos * b.Z}, r3.Vector{X: sin * b.X}, r3.Vector{Y: sin * b.Y}, sides))
	}
	return s
}
