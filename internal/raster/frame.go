package raster

import (
	"math"
	"slices"
	"sync"

	"github.com/golang/geo/r3"

	"setpiece/geom"
)

// Blended surfaces are holes below the first opacity and solid above the second.
const (
	clearBelow = 0.04
	solidAbove = 0.9
)

// far is the depth of a pixel that shows nothing.
var far = float32(math.Inf(1))

// A hit is a point on a triangle: b and c weigh its second and third corners.
type hit struct {
	piece, triangle int32
	b, c            float32
}

// A layer holds the nearest hit of each pixel. A hit means something only where depth is below far.
type layer struct {
	depth []float32
	hits  []hit
}

func (l *layer) reset(n int) {
	l.depth, l.hits = slices.Grow(l.depth[:0], n)[:n], slices.Grow(l.hits[:0], n)[:n]
	for i := range l.depth {
		l.depth[i] = far
	}
}

// A frame records what each pixel shows, so that each is shaded only once.
type frame struct {
	lens
	width, height int
	solid, glass  layer
	spots         []spot
}

var frames = sync.Pool{New: func() any { return new(frame) }}

// trace fills a frame, which the caller puts back in frames.
func (s *Scene) trace(v View) *frame {
	f := frames.Get().(*frame)
	f.lens, f.width, f.height = v.lens(), v.Width, v.Height
	f.solid.reset(v.Width * v.Height)
	f.glass.reset(v.Width * v.Height)
	for i := range s.pieces {
		f.draw(&s.pieces[i], int32(i))
	}
	return f
}

// nearest returns the layer that is in front at pixel i, or nil if the pixel is empty.
func (f *frame) nearest(i int) *layer {
	switch {
	case f.glass.depth[i] < f.solid.depth[i]:
		return &f.glass
	case f.solid.depth[i] < far:
		return &f.solid
	}
	return nil
}

// weights are those of the second and third corners of a whole triangle at each corner of a cut one.
type weights [3][2]float64

var whole = weights{{0, 0}, {1, 0}, {0, 1}}

func (f *frame) draw(p *piece, index int32) {
	toEye := f.eye.after(&p.world)
	f.spots = f.spots[:0]
	for _, v := range p.Positions {
		f.spots = append(f.spots, f.project(toEye.apply(v.Vector())))
	}
	for i, t := range p.Triangles {
		a, b, c := &f.spots[t[0]], &f.spots[t[1]], &f.spots[t[2]]
		h := hit{piece: index, triangle: int32(i)}
		if a.z >= near && b.z >= near && c.z >= near {
			f.fill(p, h, a, b, c, &whole)
		} else if a.z >= near || b.z >= near || c.z >= near {
			var corners [3]r3.Vector
			for j := range corners {
				corners[j] = toEye.apply(p.Positions[t[j]].Vector())
			}
			f.fillClipped(p, h, corners)
		}
	}
}

// fillClipped draws what lies beyond the near plane of a triangle in the eye's frame.
func (f *frame) fillClipped(p *piece, h hit, corners [3]r3.Vector) {
	var spots []spot
	var at [][2]float64
	for i, from := range corners {
		j := (i + 1) % 3
		to := corners[j]
		if from.Z >= near {
			spots, at = append(spots, f.project(from)), append(at, whole[i])
		}
		if (from.Z >= near) != (to.Z >= near) {
			t := (near - from.Z) / (to.Z - from.Z)
			spots = append(spots, f.project(from.Add(to.Sub(from).Mul(t))))
			at = append(at, [2]float64{whole[i][0]*(1-t) + whole[j][0]*t, whole[i][1]*(1-t) + whole[j][1]*t})
		}
	}
	for i := 2; i < len(spots); i++ {
		f.fill(p, h, &spots[0], &spots[i-1], &spots[i], &weights{at[0], at[i-1], at[i]})
	}
}

// centres returns the range of the n pixels whose centres lie between three coordinates.
func centres(a, b, c float64, n int) (first, last int) {
	if a > b {
		a, b = b, a
	}
	if c < a {
		a = c
	} else if c > b {
		b = c
	}
	if !(b >= 0 && a <= float64(n)) {
		return 0, -1
	}
	first, last = 0, n-1
	if a > 0 {
		first = int(math.Ceil(a - 0.5))
	}
	if b < float64(n) {
		last = int(math.Floor(b - 0.5))
	}
	return first, last
}

func (f *frame) fill(p *piece, h hit, a, b, c *spot, at *weights) {
	x0, x1 := centres(a.x, b.x, c.x, f.width)
	if x0 > x1 {
		return
	}
	y0, y1 := centres(a.y, b.y, c.y, f.height)
	area := (b.x-a.x)*(c.y-a.y) - (c.x-a.x)*(b.y-a.y)
	if y0 > y1 || area == 0 {
		return
	}
	// Triangles overlap by this share of their size, so that rounding opens no crack between them.
	const seam = -1e-10
	k := 1 / area
	ux, uy, vx, vy := (c.y-a.y)*k, (a.x-c.x)*k, (a.y-b.y)*k, (b.x-a.x)*k
	// No point of the triangle is nearer than this, even after rounding, so most hidden pixels cost one comparison.
	nearest := float32(min(a.z, b.z, c.z) * (1 - 1e-6))
	for y := y0; y <= y1; y++ {
		dy, entered := float64(y)+0.5-a.y, false
		for step, drawn := range f.solid.depth[y*f.width+x0 : y*f.width+x1+1] {
			if drawn < nearest {
				continue
			}
			x := x0 + step
			dx := float64(x) + 0.5 - a.x
			u, v := ux*dx+uy*dy, vx*dx+vy*dy
			if u < seam || v < seam || 1-u-v < seam {
				if entered {
					break
				}
				continue
			}
			entered = true
			wa, wb, wc := (1-u-v)*a.w, u*b.w, v*c.w
			norm := 1 / (wa + wb + wc)
			depth, i := float32((wa*a.z+wb*b.z+wc*c.z)*norm), y*f.width+x
			if !(depth < drawn) {
				continue
			}
			if at != &whole {
				wb, wc = wa*at[0][0]+wb*at[1][0]+wc*at[2][0], wa*at[0][1]+wb*at[1][1]+wc*at[2][1]
			}
			h.b, h.c = float32(wb*norm), float32(wc*norm)
			l := &f.solid
			if p.surface.alpha != geom.Opaque {
				if l = f.layerFor(p, h); l == nil || depth >= l.depth[i] {
					continue
				}
			}
			l.depth[i], l.hits[i] = depth, h
		}
	}
}

// layerFor returns the layer that a hit on a surface with opacity belongs to, or nil for a hole.
func (f *frame) layerFor(p *piece, h hit) *layer {
	opacity, cutout := p.colorAt(h.triangle, h.b, h.c)[3], p.surface.alpha == geom.Cutout
	switch {
	case opacity > solidAbove || cutout && opacity >= 0.5:
		return &f.solid
	case cutout || opacity < clearBelow:
		return nil
	}
	return &f.glass
}
