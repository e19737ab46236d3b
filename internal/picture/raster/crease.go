package raster

import "image"

// darkenCreases shades each pixel that lies behind its neighbours on both sides, which stands for
// the light that corners and gaps lose. The frame has n samples along each side of a pixel.
func (f *frame) darkenCreases(picture *image.NRGBA, n int) {
	const deepest, farthest = 0.4, 4.0 // the most light that is lost; and the reaches before it from which a neighbour shades nothing
	// What is compared is flat across the picture of any plane.
	flat := func(x, y int) float32 {
		depth := f.solid.depth[min(max(y, 0), f.height-1)*f.width+min(max(x, 0), f.width-1)]
		if f.perspective {
			return 1 / depth
		}
		return -depth
	}
	steps := [...][2]int{{2, 0}, {0, 2}, {3, 3}, {3, -3}, {7, 2}, {-2, 7}}
	unit := max(1, f.height/300)
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if f.solid.depth[y*n*f.width+x*n] >= far {
				continue
			}
			here, lost := flat(x*n, y*n), float32(0)
			metre := float32(f.focal)
			if f.perspective {
				metre /= here
			}
			for _, s := range steps {
				dx, dy := s[0]*unit, s[1]*unit
				rise := ((flat(x*n+dx, y*n+dy)+flat(x*n-dx, y*n-dy))/2 - here) * metre / float32(max(dx, dy))
				if rise > 0 && rise < farthest*4 {
					lost += min(1, rise) * min(1, farthest-rise/4)
				}
			}
			keep := 1 - deepest*lost/float32(len(steps))
			for c := range 3 {
				p := &picture.Pix[y*picture.Stride+4*x+c]
				*p = uint8(float32(*p) * keep)
			}
		}
	}
}
