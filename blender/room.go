package blender

import (
	"setpiece/internal/mesh/paint"
	"setpiece/scene"
)

// The sizes of trims, in metres. They are only drawn, so they are thin enough to pass unseen behind furniture.
const skirtingHeight, skirtingDepth, cutHeight = 0.09, 0.006, 0.004

// darkWall is the brightness below which the ceiling is painted like the walls.
const darkWall = 0.16

func wireRoomOf(r *scene.Room) *wireRoom {
	if r == nil {
		return nil
	}
	w := &wireRoom{Width: r.Width, Depth: r.Depth, Height: r.Height, wireShell: shellOf(r)}
	if color, ok := paint.Linear(r.FloorColor); ok {
		w.Floor = new(triple(color))
	}
	return w
}

func wireSiteOf(s *scene.Site) *wireSite {
	if s == nil {
		return nil
	}
	w := &wireSite{[]wireSpace{}}
	for i, r := range s.Rooms() {
		w.Spaces = append(w.Spaces, wireSpace{s.Spaces[i].Outline.Tidy(), r.Height, shellOf(r)})
	}
	return w
}

func shellOf(r *scene.Room) wireShell {
	w := wireShell{scene.WallThickness, triple{0.8, 0.8, 0.8}, []wireWindow{}, trims(r)}
	if color, ok := paint.Linear(r.WallColor); ok && max(color[0], color[1], color[2]) < darkWall {
		w.Ceiling = color
	}
	for _, o := range r.Openings {
		if f := r.Face(o.Wall); o.Kind == scene.Window && f.Outer {
			w.Windows = append(w.Windows, wireWindow{o.ID, upper(r, o.Wall), tripleOf(r.Hole(o).Center()), triple{f.Inward.X, f.Inward.Y, 0}, o.Width, o.Height})
		}
	}
	return w
}

// upper returns the id of what has the top of a wall.
func upper(r *scene.Room, w scene.Wall) string {
	if r.Space != "" && r.Height > scene.CutHeight {
		return w.UpperID()
	}
	return w.ID()
}

// trims returns a dark top for each wall, as on a section drawing, and skirting wherever a wall meets the floor.
func trims(r *scene.Room) (all []wireTrim) {
	for _, f := range r.Faces() {
		for _, top := range []float64{scene.CutHeight, r.Height} {
			id := upper(r, f.Wall)
			if top < r.Height && id == f.Wall.ID() {
				continue
			} else if top < r.Height {
				id = f.Wall.ID()
			}
			for _, piece := range r.Pieces(f.Wall, top-cutHeight, top) {
				if top < r.Height { // it must not show while the upper part stands on it
					piece = piece.Grow(-cutHeight / 4)
				}
				all = append(all, wireTrim{id, "cut", f.Plan(piece), top + cutHeight/4, top + cutHeight})
			}
		}
		middle := f.Middle.Dot(f.Axis())
		for _, piece := range r.Pieces(f.Wall, 0, skirtingHeight) {
			piece.Min.X, piece.Max.X, piece.Min.Y, piece.Max.Y = max(piece.Min.X, middle-f.Half), min(piece.Max.X, middle+f.Half), -skirtingDepth, 0
			if piece.Min.Z == 0 && piece.Max.X > piece.Min.X {
				all = append(all, wireTrim{f.Wall.ID(), "skirting", f.Plan(piece), 0, piece.Max.Z})
			}
		}
	}
	return all
}
