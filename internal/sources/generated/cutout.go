package generated

import (
	"errors"
	"image"
	"slices"

	"golang.org/x/image/draw"

	"setpiece/internal/mesh/texture"
)

const (
	// side is that of a finished picture, in pixels, and filled the share of it that the object spans.
	side, filled = 512, 0.8
	// backdropRange is how far a channel may be from the backdrop's and still be backdrop.
	backdropRange = 22
	// plainBorder is the share of a picture's border that must be backdrop.
	plainBorder = 0.6
	// solid is the opacity from which a pixel is part of the object.
	solid = 32
)

// cutOut returns the object of a picture, centred on a transparent square.
func cutOut(img image.Image) (*image.NRGBA, error) {
	picture := texture.Fit(img, 2*side)
	if picture.Opaque() && !clearBackdrop(picture) {
		return nil, errors.New("its background is not plain; use a picture on one colour, or a transparent PNG")
	}
	var box image.Rectangle
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if picture.NRGBAAt(x, y).A >= solid {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	if box.Empty() {
		return nil, errors.New("it shows only background; use a picture of one object")
	}
	scale := filled * side / float64(max(box.Dx(), box.Dy()))
	size := image.Pt(max(int(scale*float64(box.Dx())), 1), max(int(scale*float64(box.Dy())), 1))
	corner := image.Pt(side, side).Sub(size).Div(2)
	out := image.NewNRGBA(image.Rect(0, 0, side, side))
	draw.CatmullRom.Scale(out, image.Rectangle{Min: corner, Max: corner.Add(size)}, picture, box, draw.Src, nil)
	return out, nil
}

// clearBackdrop makes transparent what has the border's colour and can be reached from the border,
// so that white eyes stay on a white ground. It reports whether the border was plain.
func clearBackdrop(p *image.NRGBA) bool {
	w, h := p.Rect.Dx(), p.Rect.Dy()
	var queue []image.Point
	for x := range w {
		queue = append(queue, image.Pt(x, 0), image.Pt(x, h-1))
	}
	for y := range h {
		queue = append(queue, image.Pt(0, y), image.Pt(w-1, y))
	}
	pixel := func(at image.Point) []uint8 { return p.Pix[p.PixOffset(at.X, at.Y):][:4] }
	var backdrop [3]int // the median
	for k := range backdrop {
		values := make([]int, len(queue))
		for i, at := range queue {
			values[i] = int(pixel(at)[k])
		}
		slices.Sort(values)
		backdrop[k] = values[len(values)/2]
	}
	differs := func(at image.Point) bool {
		for k, want := range backdrop {
			if d := int(pixel(at)[k]) - want; max(d, -d) > backdropRange {
				return true
			}
		}
		return false
	}
	border := len(queue)
	if queue = slices.DeleteFunc(queue, differs); float64(len(queue)) < plainBorder*float64(border) {
		return false
	}
	for next := 0; next < len(queue); next++ {
		pixel(queue[next])[3] = 0
		for _, step := range [4]image.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			if at := queue[next].Add(step); at.In(p.Rect) && pixel(at)[3] != 0 && !differs(at) {
				pixel(at)[3], queue = 0, append(queue, at)
			}
		}
	}
	return true
}
