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
	case op.Walls+op.Floor == "":
		return fault.Inputf("it says no colour; give walls or floor")
	}
	spaces, err := e.spaces(op.Space)
	if room := e.Graph.Room; room != nil && err == nil {
		err = repaint(op, e.Scene.Room, e.Scene.Ground, &room.WallColor, &room.FloorColor)
	}
	for _, room := range e.Scene.Site.Rooms() {
		if space := e.Graph.Space(room.Space); slices.Contains(spaces, space) && err == nil {
			err = repaint(op, room, cmp.Or(space.Ground, e.Scene.Ground), &space.WallColor, &space.FloorColor)
		}
	}
	if err != nil {
		return err
	}
	if e.Last = []string{cmp.Or(op.Space, scenegraph.TargetWall)}; op.Walls == "" {
		e.Last = []string{cmp.Or(op.Space, scenegraph.TargetGround)}
	}
	return e.solve(ctx, nil, nil, nil)
}

// repaint sets the colours of the walls and the floor of one room.
func repaint(op operation.PaintRoom, room *scene.Room, ground scenegraph.Ground, walls, floor *string) (err error) {
	if op.Floor != "" {
		own, known := paint.Linear(cmp.Or(*floor, string(ground)))
		if !known { // No finish has the name of this ground.
			own, _ = paint.Linear("grey")
		}
		*floor, err = coat(op.Floor, own)
	}
	if op.Walls != "" && err == nil {
		plaster := room.Wall(room.Faces()[0].Wall).Mesh.Parts[0].Material.Color
		*walls, err = coat(op.Walls, [3]float64(plaster[:3]))
	}
	return err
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
