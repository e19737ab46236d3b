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
// and the camera and the walls of the shot that roomShot chooses.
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
	if s.Site != nil {
		roomShot = (*framing.Stage).Hero
	}
	shot := roomShot(stage, aspect)
	kept := slices.DeleteFunc(slices.Clone(stage.Objects), func(o scene.Object) bool { return slices.Contains(shot.Hide, o.ID) })
	if s.Room != nil {
		kept = append(kept, floor(s.Room))
	}
	return kept, shot.Camera
}

func floor(r *scene.Room) scene.Object {
	slab := r.Inside().Grow(scene.WallThickness)
	slab.Max.Z = -0.001 // under any rug
	mesh := &geom.Mesh{Parts: []geom.Part{geom.BoxPart(slab, &geom.Material{Color: [4]float64{0.45, 0.4, 0.34, 1}, Roughness: 0.9})}}
	return scene.Object{ID: "floor", Instance: geom.Instance{Mesh: mesh, Scale: r3.Vector{X: 1, Y: 1, Z: 1}}}
}
