package workspace

import (
	"image"
	"slices"

	"setpiece"
	"setpiece/geom"
	"setpiece/internal/picture/raster"
	"setpiece/internal/spatial/framing"
	"setpiece/internal/spatial/site"
	"setpiece/scenegraph"
)

// MostVariants bounds the scenes that one request for variants makes.
const MostVariants = 12

// Sketch returns the main picture of a scene, drawn at once and without Blender.
func Sketch(r *setpiece.Result, width, height int, style raster.Style) *image.NRGBA {
	stage := framing.New(r.Graph, r.Scene)
	shot := stage.Hero(float64(width) / float64(height))
	var shown []geom.Instance
	for _, o := range stage.Objects {
		if !slices.Contains(shot.Hide, o.ID) {
			shown = append(shown, o.Instance)
		}
	}
	if s := r.Scene; s.Site == nil && (s.Room != nil || s.Ground != scenegraph.GroundPlain) { // A site's ground is among the objects.
		shown = append(shown, geom.InPlace(site.Drawn(s)))
	}
	return raster.New(shown).Picture(raster.View{Camera: shot.Camera, Width: width, Height: height}, style)
}
