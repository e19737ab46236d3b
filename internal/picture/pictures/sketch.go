package pictures

import (
	"image"
	"image/color"
	"slices"

	"setpiece/geom"
	"setpiece/internal/picture/raster"
	"setpiece/internal/spatial/framing"
	"setpiece/internal/spatial/site"
	"setpiece/scene"
)

// A sketcher draws a scene in software, at once and by an even light.
type sketcher struct {
	stage   *framing.Stage
	drawing *raster.Scene // the stage's objects, and then any ground that it lacks
}

func newSketcher(stage *framing.Stage, s *scene.Scene) sketcher {
	var instances []geom.Instance
	for _, o := range stage.Objects {
		instances = append(instances, o.Instance)
	}
	if s.Site == nil {
		instances = append(instances, geom.InPlace(site.Drawn(s)))
	}
	return sketcher{stage, raster.New(instances)}
}

func (k sketcher) draw(camera geom.Camera, hide []string, width, height int) *image.NRGBA {
	shown := k.drawing.Only(func(i int) bool { return i >= len(k.stage.Objects) || !slices.Contains(hide, k.stage.Objects[i].ID) })
	style := raster.Style{Background: color.NRGBA{226, 230, 235, 255}, Supersample: 2, Creases: true}
	return shown.Picture(raster.View{Camera: camera, Width: width, Height: height}, style)
}
