package dataset

import (
	"image"

	"setpiece/internal/picture/raster"
)

// A region is some pixels.
type region struct {
	Box  [4]int `json:"bbox"` // left, top, width and height
	Area int    `json:"area"`
	// Runs is its mask, as COCO compresses one.
	Runs string `json:"counts,omitempty"`
}

// extentOf returns the box and the area of the pixels of a frame that have at least some cover.
func extentOf(s raster.Silhouette, least raster.Cover, frame image.Rectangle) (r region) {
	window := s.Window.Intersect(frame)
	low, high := window.Max, window.Min
	for y := window.Min.Y; y < window.Max.Y; y++ {
		for x := window.Min.X; x < window.Max.X; x++ {
			if s.At(x, y) >= least {
				r.Area++
				low, high = image.Pt(min(low.X, x), min(low.Y, y)), image.Pt(max(high.X, x+1), y+1)
			}
		}
	}
	r.Box = [4]int{low.X, low.Y, high.X - low.X, high.Y - low.Y}
	return r
}

// maskOf is extentOf with the mask: the lengths of runs down the columns, of which the first is outside it.
func maskOf(s raster.Silhouette, least raster.Cover, frame image.Rectangle) region {
	r := extentOf(s, least, frame)
	runs, end := []int{}, 0
	for x := r.Box[0]; x < r.Box[0]+r.Box[2]; x++ {
		for y := r.Box[1]; y < r.Box[1]+r.Box[3]; y++ {
			if s.At(x, y) < least {
				continue
			}
			at := x*frame.Dy() + y
			if at > end || len(runs) == 0 {
				runs = append(runs, at-end, 0)
			}
			runs[len(runs)-1]++
			end = at + 1
		}
	}
	if rest := frame.Dx()*frame.Dy() - end; rest > 0 {
		runs = append(runs, rest)
	}
	r.Runs = compress(runs)
	return r
}

// compress spells runs five bits to a character. From the fourth on, each is given by its difference from the last but one.
func compress(runs []int) string {
	const bits, sign, more, zero = 5, 0x10, 0x20, '0'
	var text []byte
	for i, n := range runs {
		if i > 2 {
			n -= runs[i-2]
		}
		for {
			digit := byte(n & (more - 1))
			n >>= bits
			if digit&sign == 0 && n == 0 || digit&sign != 0 && n == -1 {
				text = append(text, zero+digit)
				break
			}
			text = append(text, zero+digit+more)
		}
	}
	return string(text)
}

// greyOf draws the pixels of a frame that have at least some cover, white on black.
func greyOf(s raster.Silhouette, least raster.Cover, frame image.Rectangle) *image.Gray {
	grey, window := image.NewGray(frame), s.Window.Intersect(frame)
	for y := window.Min.Y; y < window.Max.Y; y++ {
		for x := window.Min.X; x < window.Max.X; x++ {
			if s.At(x, y) >= least {
				grey.Pix[y*grey.Stride+x] = 255
			}
		}
	}
	return grey
}
