package gltfio

import (
	"math"

	"github.com/golang/geo/r3"
	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/ext/lightspunctual"

	"setpiece/geom"
)

// A Camera makes a node a camera, which takes its place and its direction from View.
type Camera struct {
	View   geom.Camera
	Aspect float64
}

// A Light makes a node a light, which shines from the node's position.
type Light struct {
	Kind      string // "directional", "point" or "spot"
	Color     [3]float64
	Intensity float64 // lux, or candela
	Direction r3.Vector
	Cone      float64 // the whole breadth of a spot
}

// aim turns a node so that its −Z looks where a camera does.
func aim(node *gltf.Node, c geom.Camera) {
	_, up, forward := c.Axes()
	turn := geom.Align(r3.Vector{Y: 1}, forward) // in our axes, glTF's −Z is +Y
	was := turn.Up()
	q := turn.Then(geom.AxisAngle(forward, math.Atan2(was.Cross(up).Dot(forward), was.Dot(up)))).Normalize()
	axis := toYUp([3]float64{q.X, q.Y, q.Z})
	node.Translation, node.Rotation = toYUp([3]float64{c.Position.X, c.Position.Y, c.Position.Z}), [4]float64{axis[0], axis[1], axis[2], q.W}
	node.Scale = [3]float64{1, 1, 1}
}

func (e *encoder) camera(node *gltf.Node, c *Camera) {
	distance := c.View.Position.Distance(c.View.Target)
	near, far := min(0.05, distance/50), max(2000, 200*distance)
	out := &gltf.Camera{Name: node.Name}
	if c.View.Field > 0 {
		out.Perspective = &gltf.Perspective{AspectRatio: &c.Aspect, Yfov: c.View.Field, Znear: near, Zfar: &far}
	} else {
		out.Orthographic = &gltf.Orthographic{Xmag: c.Aspect * c.View.Height / 2, Ymag: c.View.Height / 2, Znear: near, Zfar: far}
	}
	aim(node, c.View)
	node.Camera, e.doc.Cameras = new(len(e.doc.Cameras)), append(e.doc.Cameras, out)
}

func (e *encoder) light(node *gltf.Node, at r3.Vector, l *Light) {
	out := map[string]any{"name": node.Name, "type": l.Kind, "color": [3]float64{clamp(l.Color[0]), clamp(l.Color[1]), clamp(l.Color[2])}, "intensity": l.Intensity}
	if l.Kind == lightspunctual.TypeSpot {
		out["spot"] = map[string]float64{"innerConeAngle": 0.35 * l.Cone, "outerConeAngle": l.Cone / 2}
	}
	aim(node, geom.Camera{Position: at, Target: at.Add(l.Direction)})
	node.Extensions = gltf.Extensions{e.uses(lightspunctual.ExtensionName): map[string]int{"light": len(e.lights)}}
	e.lights = append(e.lights, out)
	e.doc.Extensions = gltf.Extensions{lightspunctual.ExtensionName: map[string]any{"lights": e.lights}}
}
