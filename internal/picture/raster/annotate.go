package raster

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
)

// Annotate paints each label at its point or, where that would cover another label or leave the
// picture, at the nearest free place with a line back to the point. It returns where each went;
// a label for which there is no room is left out, and its rectangle is empty.
func Annotate(dst draw.Image, labels []Label, points []image.Point) []image.Rectangle {
	placed := make([]image.Rectangle, len(labels))
	for i, l := range labels {
		placed[i] = freePlace(l.Bounds(points[i]), dst.Bounds(), placed[:i])
	}
	middle := func(r image.Rectangle) image.Point { return r.Min.Add(r.Size().Div(2)) }
	for i, r := range placed {
		if !r.Empty() && !points[i].In(r) {
			Line(dst, points[i], middle(r), 3, color.White)
			Line(dst, points[i], middle(r), 1.2, color.Black)
		}
	}
	for i, r := range placed {
		if !r.Empty() {
			labels[i].Draw(dst, middle(r))
		}
	}
	return placed
}

// freePlace searches rings of growing size around the wanted place.
func freePlace(want, within image.Rectangle, taken []image.Rectangle) image.Rectangle {
	const rings, gap = 14, 2
	for ring := range rings {
		radius, steps := float64(ring*want.Dy())*0.75, max(1, 8*ring)
		for step := range steps {
			sin, cos := math.Sincos(2 * math.Pi * float64(step) / float64(steps))
			r := want.Add(image.Pt(int(radius*sin), int(-radius*cos)))
			if r.In(within) && !slices.ContainsFunc(taken, r.Inset(-gap).Overlaps) {
				return r
			}
		}
	}
	return image.Rectangle{}
}
