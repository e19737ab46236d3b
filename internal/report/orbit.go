package report

import (
	"encoding/base64"
	"fmt"
	"html/template"
	"math"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/framing"
	"setpiece/internal/gltfio"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// maxModel is the largest GLB, in bytes, that is put in a page.
const maxModel = 48 << 20

// An orbit is the scene for the 3D viewer. A page on disk may not read the files beside it, so the
// viewer and the scene are both in the page.
type orbit struct {
	Viewer, Model template.HTMLAttr // each a src attribute
	Camera        string
	Absent        string // why there is no viewer
}

func orbitOf(g *scenegraph.Graph, s *scene.Scene) (orbit, error) {
	viewer, _ := static.ReadFile("static/model-viewer.js") // it is optional
	if viewer == nil {
		return orbit{Absent: "This build of Setpiece has no 3D viewer. Open scene.glb in any glTF viewer to orbit the scene."}, nil
	}
	objects, shot := s.Objects, framing.Shot{Camera: geom.Camera{Position: r3.Vector{X: 1, Y: -2, Z: 0.8}}}
	if s.Room != nil { // it is cut away as in the hero picture
		stage := framing.New(g, s)
		objects, shot = stage.Objects, stage.Hero(4.0/3)
	}
	var nodes []gltfio.Node
	for _, o := range objects {
		if !slices.Contains(shot.Hide, o.ID) {
			nodes = append(nodes, gltfio.Node{Name: o.ID, Instance: o.Instance})
		}
	}
	if s.Room != nil {
		nodes = append(nodes, floor(s.Room))
	}
	glb, err := gltfio.Encode(nodes)
	if err != nil || len(glb) > maxModel {
		return orbit{Absent: "The scene is too large for this page. Open scene.glb in any glTF viewer to orbit it."}, err
	}
	from := shot.Camera.Position.Sub(shot.Camera.Target).Normalize()
	return orbit{
		Viewer: inline("text/javascript", viewer), Model: inline("model/gltf-binary", glb),
		Camera: fmt.Sprintf("%.2frad %.2frad auto", math.Atan2(from.X, -from.Y), math.Acos(from.Z)),
	}, nil
}

func floor(r *scene.Room) gltfio.Node {
	slab := r.Inside().Grow(scene.WallThickness)
	slab.Max.Z = -0.001
	mesh := &geom.Mesh{Parts: []geom.Part{geom.BoxPart(slab, &geom.Material{Color: [4]float64{0.45, 0.4, 0.34, 1}, Roughness: 0.9})}}
	return gltfio.Node{Name: "floor", Instance: geom.Instance{Mesh: mesh, Scale: r3.Vector{X: 1, Y: 1, Z: 1}}}
}

// inline returns a src attribute that holds data. Base64 needs no escaping.
func inline(kind string, data []byte) template.HTMLAttr {
	return template.HTMLAttr(`src="data:` + kind + ";base64," + base64.StdEncoding.EncodeToString(data) + `"`)
}
