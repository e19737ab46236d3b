package film

import (
	"image"
	"math"
)

// Changes returns where two small renders, which followed the same random paths, differ enough to be seen.
// Each pixel that does is a rectangle of a picture of some size.
func Changes(was, is *Film, size image.Point) (changed []image.Rectangle) {
	const seen, black, reach = 0.04, 0.02, 2 // a share; the level below which that is of no matter; pixels
	a, b := was.pass(colorPass, "RGB"), is.pass(colorPass, "RGB")
	for i := range a[0] {
		x, y := i%is.width, i/is.width
		var before, after [3]float32
		n := float32(0)
		for v := max(0, y-reach); v <= min(is.height-1, y+reach); v++ {
			for u := max(0, x-reach); u <= min(is.width-1, x+reach); u++ {
				for c := range 3 {
					before[c], after[c] = before[c]+a[c][v*is.width+u], after[c]+b[c][v*is.width+u]
				}
				n++
			}
		}
		for c := range 3 {
			if math.Abs(float64(before[c]-after[c])) > seen*float64(max(before[c], after[c], black*n)) {
				changed = append(changed, image.Rect(x*size.X/is.width, y*size.Y/is.height, (x+1)*size.X/is.width, (y+1)*size.Y/is.height))
				break
			}
		}
	}
	return changed
}

// Patch puts a render of a region in its place. Over a margin within the region, it fades into what was there.
func (f *Film) Patch(part *Film, region image.Rectangle, margin int) {
	edge := func(at, from, to, whole int) float32 {
		distance := margin
		if from > 0 {
			distance = min(distance, at-from)
		}
		if to < whole {
			distance = min(distance, to-1-at)
		}
		return float32(distance+1) / float32(margin+1)
	}
	for name, channel := range f.channels {
		fresh := part.channels[name]
		for i := range fresh {
			x, y := region.Min.X+i%part.width, region.Min.Y+i/part.width
			old := &channel[y*f.width+x]
			*old += (fresh[i] - *old) * edge(x, region.Min.X, region.Max.X, f.width) * edge(y, region.Min.Y, region.Max.Y, f.height)
		}
	}
}

// Copy takes the pixels of a region, given for a picture of some size, from another film of the same size as f.
func (f *Film) Copy(from *Film, region image.Rectangle, size image.Point) {
	for name, channel := range f.channels {
		for i := range channel {
			if image.Pt(i%f.width*size.X/f.width, i/f.width*size.Y/f.height).In(region) {
				channel[i] = from.channels[name][i]
			}
		}
	}
}
