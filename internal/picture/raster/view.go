package raster

import (
	"math"

	"github.com/golang/geo/r3"

	"setpiece/geom"
)

// near is the depth, in metres, before which nothing is drawn.
const near = 1e-3

// A View is a camera and the size of its picture in pixels.
type View struct {
	Camera        geom.Camera
	Width, Height int
}

// Project returns where p falls in the picture, which may be outside it. It reports false for a
// point behind the camera.
func (v View) Project(p r3.Vector) (x, y float64, ok bool) {
	l := v.lens()
	c := l.eye.apply(p)
	if c.Z < near {
		return 0, 0, false
	}
	s := l.project(c)
	return s.x, s.y, true
}

// A lens takes the world to the eye's frame (right, up, forward), and that to pixels.
type lens struct {
	eye           affine
	focal, cx, cy float64
	right, bottom float64 // the edges of the picture
	perspective   bool
}

func (v View) lens() lens {
	r, u, f := v.Camera.Axes()
	p := v.Camera.Position
	l := lens{
		eye: affine{{X: r.X, Y: u.X, Z: f.X}, {X: r.Y, Y: u.Y, Z: f.Y}, {X: r.Z, Y: u.Z, Z: f.Z}, {X: -r.Dot(p), Y: -u.Dot(p), Z: -f.Dot(p)}},
		cx:  float64(v.Width) / 2, cy: float64(v.Height) / 2, perspective: v.Camera.Field > 0,
		right: float64(v.Width), bottom: float64(v.Height),
	}
	if l.perspective {
		l.focal = l.cy / math.Tan(v.Camera.Field/2)
	} else {
		l.focal = 2 * l.cy / v.Camera.Height
	}
	return l
}

// A spot is a projected point. Its weight w makes interpolation on the screen true in space.
type spot struct {
	x, y, z, w float64
	beyond     uint8 // the sides of the view that it lies outside, as bits
}

const (
	beyondNear = 1 << iota
	beyondLeft
	beyondRight
	beyondTop
	beyondBottom
)

func (l *lens) project(c r3.Vector) spot {
	w := 1.0
	if l.perspective {
		w = 1 / c.Z
	}
	s := spot{x: l.cx + c.X*w*l.focal, y: l.cy - c.Y*w*l.focal, z: c.Z, w: w}
	switch {
	case c.Z < near:
		s.beyond = beyondNear
	case s.x < 0:
		s.beyond = beyondLeft
	case s.x > l.right:
		s.beyond = beyondRight
	case s.y < 0:
		s.beyond = beyondTop
	case s.y > l.bottom:
		s.beyond = beyondBottom
	}
	return s
}

// Direction returns the unit vector from a subject to a viewer who has walked azimuth round from
// −Y towards +X, and looks down by elevation.
func Direction(azimuth, elevation float64) r3.Vector {
	sin, cos := math.Sincos(elevation)
	return r3.Vector{X: math.Sin(azimuth) * cos, Y: -math.Cos(azimuth) * cos, Z: sin}
}

// A Fit describes a camera whose distance is still to be found.
type Fit struct {
	From   r3.Vector // from the subject towards the camera
	Field  float64   // vertical; zero for an orthographic camera
	Aspect float64   // width over height; zero means one
	Margin float64   // the share of the picture left free at each edge, below a half
}

// Box returns the nearest camera that sees all of b.
func (f Fit) Box(b geom.Box) geom.Camera {
	if b.IsEmpty() {
		return f.Points(nil)
	}
	corners := b.Corners()
	return f.Points(corners[:])
}

// Points returns the nearest camera that sees all the points, and has them centred.
func (f Fit) Points(points []r3.Vector) geom.Camera {
	if len(points) == 0 {
		points = []r3.Vector{{}}
	}
	if f.Aspect == 0 {
		f.Aspect = 1
	}
	right, up, forward := geom.Camera{Position: f.From}.Axes()
	world := affine{right, up, forward}
	seen, box := make([]r3.Vector, len(points)), geom.EmptyBox()
	for i, p := range points {
		seen[i] = r3.Vector{X: p.Dot(right), Y: p.Dot(up), Z: p.Dot(forward)}
		box = box.Add(seen[i])
	}
	fill, size, eye := 1-2*f.Margin, box.Size(), box.Center()
	camera := geom.Camera{Field: f.Field}
	if f.Field == 0 {
		camera.Height = max(size.Y, size.X/f.Aspect, near) / fill
		eye.Z = box.Min.Z - max(1, box.Extent())
	} else {
		slope := math.Tan(f.Field/2) * fill
		across, rise := func(p r3.Vector) float64 { return p.X }, func(p r3.Vector) float64 { return p.Y }
		eye.Z = min(apex(seen, across, slope*f.Aspect), apex(seen, rise, slope), box.Min.Z-10*near)
		eye.X, eye.Y = centre(seen, across, eye.Z), centre(seen, rise, eye.Z)
	}
	camera.Position = world.apply(eye)
	camera.Target = camera.Position.Add(forward.Mul(box.Center().Z - eye.Z))
	return camera
}

// apex returns the depth of the tip of the tightest wedge, with sides of that slope, around the points.
func apex(points []r3.Vector, side func(r3.Vector) float64, slope float64) float64 {
	high, low := math.Inf(-1), math.Inf(1)
	for _, p := range points {
		high, low = max(high, side(p)-slope*p.Z), min(low, side(p)+slope*p.Z)
	}
	return (low - high) / (2 * slope)
}

// centre returns the sideways place of an eye at depth z that sees equal margins on both sides.
func centre(points []r3.Vector, side func(r3.Vector) float64, z float64) float64 {
	from, to := math.Inf(1), math.Inf(-1)
	for _, p := range points {
		from, to = min(from, side(p)), max(to, side(p))
	}
	for range 30 {
		middle, high, low := (from+to)/2, math.Inf(-1), math.Inf(1)
		for _, p := range points {
			t := (side(p) - middle) / (p.Z - z)
			high, low = max(high, t), min(low, t)
		}
		if high+low > 0 {
			from = middle
		} else {
			to = middle
		}
	}
	return (from + to) / 2
}
