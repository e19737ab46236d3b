package raster

import (
	"image"
	"math"
	"slices"
)

// A Sight is what one view shows of each instance of a scene.
type Sight struct {
	scene  *Scene
	view   View
	opaque []float32 // the depth of the nearest surface that hides what is behind it
}

// Sight draws the scene once, for any number of silhouettes.
func (s *Scene) Sight(v View) *Sight {
	f := s.trace(v)
	defer frames.Put(f)
	return &Sight{s, v, slices.Clone(f.solid.depth)}
}

// A Cover says whether an instance is at a pixel.
type Cover uint8

// The covers. Glass is seen, and so is what lies behind it.
const (
	Absent Cover = iota
	Hidden       // behind something, or outside the picture
	Seen
)

// A Silhouette is the pixels that an instance would have if it were alone.
type Silhouette struct {
	Window image.Rectangle
	Covers []Cover // of the window, row by row
}

// At returns the cover of any pixel.
func (s Silhouette) At(x, y int) Cover {
	if !image.Pt(x, y).In(s.Window) {
		return Absent
	}
	return s.Covers[(y-s.Window.Min.Y)*s.Window.Dx()+x-s.Window.Min.X]
}

// Silhouette returns that of an instance, within a canvas that may reach beyond the picture.
// It is empty for one that lies wholly to a side of the picture.
func (s *Sight) Silhouette(instance int, canvas image.Rectangle) Silhouette {
	const rounding = 1 + 1e-5 // by which two drawings of one surface may differ in depth
	alone, picture := s.scene.Only(func(i int) bool { return i == instance }), image.Rect(0, 0, s.view.Width, s.view.Height)
	window := alone.reach(s.view, canvas)
	if !window.Overlaps(picture) {
		return Silhouette{}
	}
	f := alone.traceWithin(s.view, window)
	defer frames.Put(f)
	covers := make([]Cover, f.width*f.height)
	for i := range covers {
		depth := min(f.solid.depth[i], f.glass.depth[i])
		if depth == far {
			continue
		}
		covers[i] = Hidden
		if p := window.Min.Add(image.Pt(i%f.width, i/f.width)); p.In(picture) && depth <= s.opaque[p.Y*s.view.Width+p.X]*rounding {
			covers[i] = Seen
		}
	}
	return Silhouette{window, covers}
}

// reach returns the part of a canvas that the scene may cover.
func (s *Scene) reach(v View, canvas image.Rectangle) image.Rectangle {
	l := v.lens()
	left, top, right, bottom := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
	every, some := ^uint8(0), uint8(0)
	for _, p := range s.pieces {
		toEye := l.eye.after(&p.world)
		for _, vertex := range p.Positions {
			at := l.project(toEye.apply(vertex.Vector()))
			every, some = every&at.beyond, some|at.beyond
			left, top, right, bottom = min(left, at.x), min(top, at.y), max(right, at.x), max(bottom, at.y)
		}
	}
	switch {
	case every != 0:
		return image.Rectangle{}
	case some&beyondNear != 0:
		return canvas
	}
	return image.Rect(int(left)-1, int(top)-1, int(right)+1, int(bottom)+1).Intersect(canvas)
}
