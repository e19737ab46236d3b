package framing

import (
	"math"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// furnished returns the stage of a room whose objects only furnish it.
func furnished(width, depth float64, objects ...scene.Object) *Stage {
	g := &scenegraph.Graph{}
	for i, o := range objects {
		objects[i].Name = o.ID
		g.Objects = append(g.Objects, scenegraph.Object{ID: o.ID, Name: o.ID, Optional: true})
	}
	return New(g, &scene.Scene{Room: &scene.Room{Width: width, Depth: depth, Height: 3}, Objects: objects})
}

func TestHeroLooksDownAnAisleOfTallRows(t *testing.T) {
	row := func(id string, x, yaw float64) scene.Object {
		o := object(id, [6]float64{-3, -0.25, 0, 3, 0.25, 2.2})
		o.Position, o.Rotation = r3.Vector{X: x}, geom.Yaw(yaw)
		return o
	}
	c := furnished(10, 10, row("left", 1, math.Pi/2), row("right", 3, -math.Pi/2)).Hero(aspect).Camera
	if _, _, forward := c.Axes(); math.Abs(c.Position.X-2) > 0.5 || forward.Y < 0.99 {
		t.Errorf("the camera is at %v and looks along %v, want down the aisle at x = 2", c.Position, forward)
	}
}

func TestHeroHoldsACentrepieceThatIsToOneSide(t *testing.T) {
	st := furnished(5, 5, object("bed", [6]float64{-2.5, -0.6, 0, -0.5, 0.4, 0.6}), object("shelves", [6]float64{0, 2.2, 0, 2.4, 2.5, 1.5}))
	if share := inFrame(st.outlines[0], st.Hero(aspect).Camera, aspect); share < 0.8 {
		t.Errorf("%.0f%% of the bed's corners are in the picture", 100*share)
	}
}
