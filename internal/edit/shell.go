package edit

import (
	"cmp"
	"context"
	"slices"

	"setpiece/internal/base/fault"
	"setpiece/internal/mesh/paint"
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
	spaces, err := e.spaces(op.Space)
	if err != nil {
		return err
	}
	// A colour was that of the old ground.
	for _, space := range spaces {
		space.Ground, space.FloorColor = op.Ground, ""
	}
	if e.Graph.Room != nil {
		e.Graph.Room.FloorColor = ""
	}
	if e.Graph.OnLand() {
		e.Graph.Site.GroundColor, e.Scene.Site.GroundColor = "", ""
	}
	if e.Last = []string{cmp.Or(op.Space, scenegraph.TargetGround)}; op.Space == "" {
		e.Graph.Ground = op.Ground
	}
	return e.solve(ctx, nil, nil, nil)
}

func (e *Editor) paintRoom(ctx context.Context, op operation.PaintRoom) error {
	switch {
	case !e.Graph.Indoors():
		return fault.Inputf("the scene is in no room, so it has no walls or floor to paint; name a thing, or another ground")
	case op.Walls+op.Floor+op.Material == "":
		return fault.Inputf("it says no colour; give walls, floor or material")
	case op.Material != "" && !paint.IsMaterial(op.Material):
		return fault.Inputf("%.60q is no material that is known; use one such as brick, tile, wood, stone, concrete or plaster", op.Material)
	}
	spaces, err := e.spaces(op.Space)
	if room := e.Graph.Room; room != nil && err == nil {
		err = repaint(op, e.Scene.Room, e.Scene.Ground, &room.WallColor, &room.WallMaterial, &room.FloorColor)
	}
	for _, room := range e.Scene.Site.Rooms() {
		if space := e.Graph.Space(room.Space); slices.Contains(spaces, space) && err == nil {
			err = repaint(op, room, cmp.Or(space.Ground, e.Scene.Ground), &space.WallColor, &space.WallMaterial, &space.FloorColor)
		}
	}
	if err != nil {
		return err
	}
	if e.Last = []string{cmp.Or(op.Space, scenegraph.TargetWall)}; op.Walls+op.Material == "" {
		e.Last = []string{cmp.Or(op.Space, scenegraph.TargetGround)}
	}
	return e.solve(ctx, nil, nil, nil)
}

// repaint sets the colours of the walls and the floor of one room.
func repaint(op operation.PaintRoom, room *scene.Room, ground scenegraph.Ground, walls, material, floor *string) (err error) {
	if op.Floor != "" {
		own, known := paint.Linear(cmp.Or(*floor, string(ground)))
		if !known { // No finish has the name of this ground.
			own, _ = paint.Linear("grey")
		}
		*floor, err = coat(op.Floor, own)
	}
	if op.Walls != "" && err == nil {
		now := paint.WallColor(room.WallColor, room.WallMaterial)
		*walls, err = coat(op.Walls, [3]float64(now[:3]))
	}
	if op.Material != "" && err == nil {
		if *material = op.Material; op.Walls == "" { // The colour was that of the old walls.
			*walls = ""
		}
	}
	return err
}

// coat returns the colour that is asked for a surface, which has a linear colour now.
func coat(asked string, now [3]float64) (string, error) {
	const shade = 0.35 // of the way to black or white
	way, shifts := map[string]float64{operation.Darker: -1, operation.Lighter: 1}[asked]
	if !shifts {
		if _, known := paint.Linear(asked); !known {
			return "", fault.Inputf("%.60q is no colour that is known; use a common name, such as dark green, or #rrggbb", asked)
		}
		return asked, nil
	}
	return paint.Shade(now, way*shade), nil
}
