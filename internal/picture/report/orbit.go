package report

import (
	"encoding/base64"
	"fmt"
	"html/template"
	"math"

	"setpiece/internal/format/gltfio"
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
	objects, camera := exhibit(g, s, nil) // a room is cut away as in the hero picture
	nodes := make([]gltfio.Node, len(objects))
	for i, o := range objects {
		nodes[i] = gltfio.Node{Name: o.ID, Instance: o.Instance}
	}
	glb, err := gltfio.Encode(nodes)
	if err != nil || len(glb) > maxModel {
		return orbit{Absent: "The scene is too large for this page. Open scene.glb in any glTF viewer to orbit it."}, err
	}
	from := camera.Position.Sub(camera.Target).Normalize()
	return orbit{
		Viewer: inline("text/javascript", viewer), Model: inline("model/gltf-binary", glb),
		Camera: fmt.Sprintf("%.2frad %.2frad auto", math.Atan2(from.X, -from.Y), math.Acos(from.Z)),
	}, nil
}

// inline returns a src attribute that holds data. Base64 needs no escaping.
func inline(kind string, data []byte) template.HTMLAttr {
	return template.HTMLAttr(`src="data:` + kind + ";base64," + base64.StdEncoding.EncodeToString(data) + `"`)
}
