package raster

import (
	"image"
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
	for done := copy(l.depth, []float32{far}); done < n; done *= 2 {
		copy(l.depth[done:], l.depth[:done])
	}
}

// A frame records what each pixel shows, so that each is shaded only once.
type frame struct {
	lens
	width, height int
	solid, glass  layer
	spots         []spot  // of the piece being drawn
	backs         []int32 // its triangles that face away
}

var frames = sync.Pool{New: func() any { return new(frame) }}

// trace fills a frame, which the caller puts back in frames.
func (s *Scene) trace(v View) *frame { return s.traceWithin(v, image.Rect(0, 0, v.Width, v.Height)) }

// traceWithin is trace for a window on the picture, which may reach beyond it.
func (s *Scene) traceWithin(v View, window image.Rectangle) *frame {
	f := frames.Get().(*frame)
	f.lens, f.width, f.height = v.lens(), window.Dx(), window.Dy()
	f.cx, f.cy, f.right, f.bottom = f.cx-float64(window.Min.X), f.cy-float64(window.Min.Y), float64(f.width), float64(f.height)
	f.solid.reset(f.width * f.height)
	f.glass.reset(f.width * f.height)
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

// draw leaves the triangles that face away till last, as most of them are then hidden.
func (f *frame) draw(p *piece, index int32) {
	toEye := f.eye.after(&p.world)
	f.spots, f.backs = f.spots[:0], f.backs[:0]
	for _, v := range p.Positions {
		f.spots = append(f.spots, f.project(toEye.apply(v.Vector())))
	}
	for i, t := range p.Triangles {
		a, b, c := &f.spots[t[0]], &f.spots[t[1]], &f.spots[t[2]]
		switch h := (hit{piece: index, triangle: int32(i)}); {
		case a.beyond&b.beyond&c.beyond != 0:
		case (a.beyond|b.beyond|c.beyond)&beyondNear != 0:
			var corners [3]r3.Vector
			for j := range corners {
				corners[j] = toEye.apply(p.Positions[t[j]].Vector())
			}
			f.fillClipped(p, h, corners)
		case turn(a, b, c) > 0:
			if !p.surface.oneSided {
				f.backs = append(f.backs, h.triangle)
			}
		default:
			f.fill(p, h, a, b, c, &whole)
		}
	}
	for _, i := range f.backs {
		t := p.Triangles[i]
		f.fill(p, hit{piece: index, triangle: i}, &f.spots[t[0]], &f.spots[t[1]], &f.spots[t[2]], &whole)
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
		if a, b, c := &spots[0], &spots[i-1], &spots[i]; !p.surface.oneSided || turn(a, b, c) < 0 {
			f.fill(p, h, a, b, c, &weights{at[0], at[i-1], at[i]})
		}
	}
}

// layerFor returns the layer that a hit on a surface with opacity belongs to, or nil for a hole.
func (f *frame) layerFor(p *piece, h hit) *layer {
	opacity, cutout := p.colorAt(h.triangle, h.b, h.c).a, p.surface.alpha == geom.Cutout
	switch {
	case !cutout && opacity > solidAbove || cutout && opacity >= p.surface.cutoff:
		return &f.solid
	case cutout || opacity < clearBelow:
		return nil
	}
	return &f.glass
}
