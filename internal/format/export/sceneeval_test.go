package export

import (
	"encoding/json"
	"math"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/mesh/testmesh"
	"setpiece/scene"
)

func TestSceneStateHasEachPoseAndHole(t *testing.T) {
	bed := scene.Object{ID: "bed", Name: "bed", Instance: geom.InPlace(testmesh.Block(1, 2, 0.5))}
	bed.Pose = geom.Pose{Position: r3.Vector{X: 1}, Rotation: geom.Yaw(math.Pi / 2)}
	room := &scene.Room{Width: 4, Depth: 3, Height: 2.5, Openings: []scene.Opening{{Kind: scene.Window, Wall: scene.BackWall, Center: 1, Width: 1, Sill: 1, Height: 1}}}
	files, err := SceneState(&scene.Scene{Room: room, Objects: []scene.Object{bed, {Name: "door", Instance: bed.Instance}}})
	var got struct {
		Scene struct {
			Arch struct {
				Elements []struct {
					Points [][3]float64
					Holes  []struct{ Box struct{ Min [2]float64 } }
				}
			}
			Object []struct {
				ModelID   string
				Transform struct{ Data [16]float64 }
			}
		}
	}
	if err != nil || json.Unmarshal(files[SceneStateFile], &got) != nil || len(got.Scene.Object) != 1 || len(got.Scene.Arch.Elements) != 5 {
		t.Fatal(err, got)
	}
	// A glTF model has its top to +Y and its front to +Z.
	o := got.Scene.Object[0]
	if m, id := o.Transform.Data, o.ModelID[len("setpiece."):]; math.Abs(m[6]-1)+math.Abs(m[8]-1)+math.Abs(m[12]-1) > 1e-9 || files["assets/"+id+"/"+id+".glb"] == nil {
		t.Errorf("got %+v", o)
	}
	holes := 0
	for _, e := range got.Scene.Arch.Elements {
		if holes += len(e.Holes); len(e.Holes) > 0 && (e.Points[0] != [3]float64{-2, 1.5} || e.Holes[0].Box.Min != [2]float64{2.5, 1}) {
			t.Errorf("the back wall is %+v", e)
		}
	}
	if _, outdoors := SceneState(&scene.Scene{Objects: []scene.Object{bed}}); holes != 1 || outdoors == nil {
		t.Errorf("%d holes; outdoors gave %v", holes, outdoors)
	}
}
