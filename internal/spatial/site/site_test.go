package site

import (
	"math"
	"testing"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/spatial/plan"
	"setpiece/scene"
)

func TestARoomBoundsWhatOpenGroundDoesNot(t *testing.T) {
	room, open := Of(&scene.Room{Width: 4, Depth: 2, Height: 2.5}), Of(nil)
	unit := geom.Box{Max: r3.Vector{X: 1, Y: 1, Z: 1}}
	for by, want := range map[r3.Vector][2]float64{{}: {0, 0}, {X: 1.5}: {0.5, 0}, {Y: -1.25}: {0.25, 0}, {Z: 2}: {0.5, 0}} {
		if got := [2]float64{room.Outside(unit.Shift(by), plan.Of(unit.Shift(by))), open.Outside(unit.Shift(by), plan.Of(unit.Shift(by)))}; got != want {
			t.Errorf("moved by %v, it is %v outside, not %v", by, got, want)
		}
	}
	if got := room.Face(scene.LeftWall); got.Middle != (r2.Point{X: -2}) || got.Inward != (r2.Point{X: 1}) || got.Along != (r2.Point{Y: 1}) || got.Half != 1 {
		t.Errorf("the left wall is %+v", got)
	}
}

func TestAHoleIsCutAndClosed(t *testing.T) {
	s := Of(&scene.Room{Width: 4, Depth: 2, Height: 2.5})
	hole := geom.Box{Min: r3.Vector{X: 2, Y: -0.2, Z: 1}, Max: r3.Vector{X: 2.1, Y: 0.8, Z: 2}}
	s.Cut("w", scene.RightWall, hole, plan.Of(hole), 0, false)
	if o := s.Room().Openings[0]; o.Kind != "window" || math.Abs(o.Center-0.3) > 1e-9 || o.Width != 1 || o.Sill != 1 || o.Height != 1 || !s.HasHole("w") {
		t.Errorf("got %+v", o)
	}
	if s.Close("w") != scene.RightWall || s.Close("w") != "" || len(s.Solid(scene.RightWall).Mesh.Parts) != 1 {
		t.Error("the hole stays")
	}
}
