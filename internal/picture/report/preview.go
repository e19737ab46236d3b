package report

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"math"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/picture/raster"
	"setpiece/internal/spatial/framing"
	"setpiece/internal/spatial/site"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// The size of a preview, in pixels.
const previewWidth, previewHeight = 320, 240

// Preview returns a small JPEG picture of a scene, which needs no Blender.
func Preview(g *scenegraph.Graph, s *scene.Scene) ([]byte, error) {
	objects, camera := exhibit(g, s, (*framing.Stage).Perspective)
	instances := make([]geom.Instance, len(objects))
	for i, o := range objects {
		instances[i] = o.Instance
	}
	view := raster.View{Camera: camera, Width: previewWidth, Height: previewHeight}
	picture := raster.New(instances).Picture(view, raster.Style{Background: color.NRGBA{222, 226, 231, 255}, Supersample: 2})
	var file bytes.Buffer
	// An opaque picture has the same bytes as RGBA, for which alone the encoder has a fast path.
	err := jpeg.Encode(&file, (*image.RGBA)(picture), &jpeg.Options{Quality: 88})
	return file.Bytes(), err
}

// exhibit returns what is shown of a scene without Blender, and from where. A room gets its floor,
// and the camera and the walls of the shot that roomShot chooses, or with nil those of the main picture.
func exhibit(g *scenegraph.Graph, s *scene.Scene, roomShot func(*framing.Stage, float64) framing.Shot) ([]scene.Object, geom.Camera) {
	const aspect = float64(previewWidth) / previewHeight
	if s.Room == nil && s.Site == nil {
		var corners []r3.Vector
		for _, o := range s.Objects {
			box := o.Bounds().Corners()
			corners = append(corners, box[:]...)
		}
		return s.Objects, raster.Fit{From: raster.Direction(0.45, 0.4), Field: math.Pi / 6, Aspect: aspect, Margin: 0.04}.Points(corners)
	}
	stage := framing.New(g, s)
	var shot framing.Shot
	if len(s.Cameras) > 0 && roomShot == nil {
		shot = framing.Shot{Camera: s.Cameras[0].View(), Hide: s.Cameras[0].Hide}
	} else if roomShot == nil || s.Site != nil {
		shot = stage.Hero(aspect)
	} else {
		shot = roomShot(stage, aspect)
	}
	kept := slices.DeleteFunc(slices.Clone(stage.Objects), func(o scene.Object) bool { return slices.Contains(shot.Hide, o.ID) })
	if s.Room != nil {
		kept = append(kept, scene.Object{ID: site.GroundName(s), Instance: geom.InPlace(site.Drawn(s))})
	}
	return kept, shot.Camera
}
