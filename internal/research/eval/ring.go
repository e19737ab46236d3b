package eval

import (
	"fmt"
	"image"
	"image/color"
	"math"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/picture/raster"
)

// DefaultViews is the number of pictures in the ring that CLIP sees.
const DefaultViews = 8

const (
	ringElevation = 25  // degrees
	ringField     = 40  // degrees
	ringPixels    = 224 // CLIP's own size
)

func ringWords(views int) string {
	return fmt.Sprintf("a ring of %d, from the front, %d° up, at a field of %d°; %d px, shaded, on white, no ground or walls", views, ringElevation, ringField, ringPixels)
}

// ring returns pictures from evenly round some instances, each from as near as shows them all.
func ring(instances []geom.Instance, views int) (pictures []*image.NRGBA) {
	const degree = math.Pi / 180
	var corners []r3.Vector
	for _, in := range instances {
		box := in.Bounds().Corners()
		corners = append(corners, box[:]...)
	}
	stage := raster.New(instances)
	for i := range views {
		fit := raster.Fit{From: raster.Direction(2*math.Pi*float64(i)/float64(views), ringElevation*degree), Field: ringField * degree, Margin: 0.03}
		view := raster.View{Camera: fit.Points(corners), Width: ringPixels, Height: ringPixels}
		pictures = append(pictures, stage.Picture(view, raster.Style{Background: color.White, Supersample: 2}))
	}
	return pictures
}

// files returns opaque pictures as PPM files, which cost next to nothing to write and to read.
func files(pictures []*image.NRGBA) [][]byte {
	list := make([][]byte, len(pictures))
	for i, p := range pictures {
		list[i] = fmt.Appendf(make([]byte, 0, 32+len(p.Pix)/4*3), "P6 %d %d 255\n", p.Rect.Dx(), p.Rect.Dy())
		for at := 0; at < len(p.Pix); at += 4 {
			list[i] = append(list[i], p.Pix[at], p.Pix[at+1], p.Pix[at+2])
		}
	}
	return list
}
