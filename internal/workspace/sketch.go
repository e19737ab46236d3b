package workspace

import (
	"image"

	"setpiece"
	"setpiece/internal/picture/raster"
	"setpiece/internal/spatial/framing"
)

// MostVariants bounds the scenes that one request for variants makes.
const MostVariants = 12

// Sketch returns the main picture of a scene, drawn at once and without Blender.
func Sketch(r *setpiece.Result, width, height int, style raster.Style) *image.NRGBA {
	stage := framing.New(r.Graph, r.Scene)
	shot := stage.Hero(float64(width) / float64(height))
	return stage.Drawing(shot).Picture(raster.View{Camera: shot.Camera, Width: width, Height: height}, style)
}
