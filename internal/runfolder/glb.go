package runfolder

import (
	"math"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/format/gltfio"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/mesh/paint"
	"setpiece/internal/spatial/lighting"
	"setpiece/internal/spatial/site"
	"setpiece/scene"
)

// GLB returns a scene, with its walls, its ground and any cameras with their lights, as the bytes of scene.glb.
func GLB(s *scene.Scene) ([]byte, error) {
	var rig lighting.Rig
	if len(s.Cameras) > 0 {
		rig = lighting.Of(s, s.Cameras[0].View())
	}
	type look struct {
		mesh *geom.Mesh
		lit  bool
	}
	var nodes []gltfio.Node
	dressed := map[look]*geom.Mesh{}
	for i, o := range s.WithWalls() {
		if key := (look{o.Mesh, o.Lit}); i < len(s.Objects) && len(s.Cameras) > 0 {
			if dressed[key] == nil {
				dressed[key] = Dress(o, rig.Dark)
			}
			o.Mesh = dressed[key]
		}
		nodes = append(nodes, gltfio.Node{Name: o.ID, Instance: o.Instance, ID: o.ID, Object: o.Object, Fixed: o.Fixed, Credit: gltfio.Credit(o.Credit)})
	}
	nodes = append(nodes, gltfio.Node{Name: site.GroundName(s), Instance: geom.InPlace(site.Drawn(s))})
	for _, c := range s.Cameras {
		nodes = append(nodes, gltfio.Node{Name: c.Name, Camera: &gltfio.Camera{View: c.View(), Aspect: c.Aspect}})
	}
	for _, l := range rig.Lights {
		if l.Through == "" { // Without shadows, a sunbeam would shine through the wall.
			nodes = append(nodes, lightNode(l))
		}
	}
	if len(s.Cameras) > 0 { // glTF has no sky, so a light from the camera stands for it.
		_, _, forward := s.Cameras[0].View().Axes()
		nodes = append(nodes, lightNode(lighting.Light{Name: "Sky light", Kind: lighting.Sun, Color: rig.Sky.Ambient[1], Power: 1, Direction: forward.Sub(r3.Vector{Z: 0.5})}))
	}
	return gltfio.Encode(nodes)
}

// Dress returns the mesh of a thing as pictures have it. The models of others keep their own surfaces.
func Dress(o scene.Object, dark bool) *geom.Mesh {
	mesh := lighting.Glow(&o, dark)
	if o.Source == "builtin" || o.Source == "program" {
		mesh = paint.Grain(mesh, concept.For(o.Name), o.Scale)
	}
	return mesh
}

func lightNode(l lighting.Light) gltfio.Node {
	return gltfio.Node{
		Name: l.Name, Instance: geom.Instance{Pose: geom.Pose{Position: l.Position}},
		Light: &gltfio.Light{Kind: string(l.Kind), Color: l.Color, Intensity: math.Pi * l.Power, Direction: l.Direction, Cone: l.Cone},
	}
}
