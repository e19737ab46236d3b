package edit

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"setpiece/internal/base/fault"
	"setpiece/internal/mesh/paint"
	"setpiece/internal/mesh/texture"
	"setpiece/operation"
	"setpiece/scene"
	"setpiece/scenegraph"
)

func (e *Editor) setGround(ctx context.Context, op operation.SetGround) error {
	switch {
	case !slices.Contains(scenegraph.Grounds(), op.Ground):
		return fault.Inputf("%.60q is no ground; use one of %q", op.Ground, scenegraph.Grounds())
	case (op.Ground == scenegraph.GroundWater) != (e.Scene.Ground == scenegraph.GroundWater):
		return fault.Inputf("things stand otherwise on water, so all would move; change graph.json, and run setpiece make --graph with it")
	}
	if e.Graph.Room != nil { // The colour was that of the old floor.
		e.Graph.Room.FloorColor = ""
	}
	e.Graph.Ground, e.Last = op.Ground, []string{scenegraph.TargetGround}
	return e.solve(ctx, nil, nil, nil)
}

func (e *Editor) paintRoom(ctx context.Context, op operation.PaintRoom) (err error) {
	switch {
	case e.Scene.Room == nil:
		return fault.Inputf("the scene is in no room, so it has no walls or floor to paint; name a thing, or another ground")
	case op == operation.PaintRoom{}:
		return fault.Inputf("it says no colour; give walls or floor")
	}
	room := e.Graph.Room
	if op.Floor != "" {
		own, known := paint.Linear(cmp.Or(room.FloorColor, string(e.Scene.Ground)))
		if !known { // No finish has the name of this ground.
			own, _ = paint.Linear("grey")
		}
		if room.FloorColor, err = coat(op.Floor, own); err != nil {
			return err
		}
		e.Last = []string{scenegraph.TargetGround}
	}
	if op.Walls != "" {
		plaster := e.Scene.Room.Wall(scene.Walls()[0]).Mesh.Parts[0].Material.Color
		if room.WallColor, err = coat(op.Walls, [3]float64(plaster[:3])); err != nil {
			return err
		}
		e.Last = []string{scenegraph.TargetWall}
	}
	return e.solve(ctx, nil, nil, nil)
}

// coat returns the colour that is asked for a surface, which has a linear colour now.
func coat(asked string, now [3]float64) (string, error) {
	const shade = 0.35 // of the way to black or white
	end, shifts := map[string]float64{operation.Darker: 0, operation.Lighter: 1}[asked]
	if !shifts {
		if _, known := paint.Linear(asked); !known {
			return "", fault.Inputf("%.60q is no colour that is known; use a common name, such as dark green, or #rrggbb", asked)
		}
		return asked, nil
	}
	text := "#"
	for _, linear := range now {
		text += fmt.Sprintf("%02x", int(math.Round(255*((1-shade)*texture.SRGB(linear)+shade*end))))
	}
	return text, nil
}
