package blender

import (
	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/mesh/paint"
	"setpiece/scene"
)

// The sizes of trims, in metres. They are only drawn, so they are thin enough to pass unseen behind furniture.
const skirtingHeight, skirtingDepth, corniceHeight, corniceDepth, cutHeight = 0.09, 0.006, 0.06, 0.02, 0.004

// darkWall is the brightness below which the ceiling is painted like the walls.
const darkWall = 0.16

func wireRoomOf(r *scene.Room) *wireRoom {
	if r == nil {
		return nil
	}
	w := &wireRoom{Outline: r.Outline(), Width: r.Width, Depth: r.Depth, Height: r.Height, Wall: scene.WallThickness, Ceiling: triple{0.8, 0.8, 0.8}, Trims: trims(r)}
	if color, ok := paint.Linear(r.FloorColor); ok {
		w.Floor = new(triple(color))
	}
	if darkWalled(r) {
		w.Ceiling, _ = paint.Linear(r.WallColor)
	}
	for _, o := range r.Openings {
		if f := r.Face(o.Wall); o.Kind == scene.Window && f.Outer {
			w.Windows = append(w.Windows, wireWindow{o.ID, upper(r, o.Wall), tripleOf(r.Hole(o).Center()), triple{f.Inward.X, f.Inward.Y, 0}, o.Width, o.Height})
		}
	}
	return w
}

func wireSiteOf(s *scene.Site) *wireSite {
	if s == nil {
		return nil
	}
	w := &wireSite{}
	for i, r := range s.Rooms() {
		w.Spaces = append(w.Spaces, wireRoomOf(r))
		w.Spaces[i].Outline = s.Spaces[i].Outline.Tidy()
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

func darkWalled(r *scene.Room) bool {
	color := paint.WallColor(r.WallColor, "")
	return max(color[0], color[1], color[2]) < darkWall
}

// casing returns the sill and the frame round a window, in its wall's own frame.
func casing(hole geom.Box, ceiling float64) []geom.Box {
	const breadth, depth, sill, sillDepth = 0.06, 0.012, 0.03, 0.035
	piece := func(left, right, bottom, top, depth float64) geom.Box {
		return geom.Box{Min: r3.Vector{X: left, Y: -depth, Z: bottom}, Max: r3.Vector{X: right, Z: min(top, ceiling)}}
	}
	left, right, bottom, top := hole.Min.X, hole.Max.X, hole.Min.Z, hole.Max.Z
	return []geom.Box{
		piece(left-breadth-sill, right+breadth+sill, bottom-sill, bottom, sillDepth), piece(left-breadth, right+breadth, top, top+breadth, depth),
		piece(left-breadth, left, bottom, top, depth), piece(right, right+breadth, bottom, top, depth),
	}
}

// trims returns a dark top for each wall, as on a section drawing, with its skirting, its cornice and the casings of its windows.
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
				all = append(all, wireTrim{f.Wall.ID(), "trim", f.Plan(piece), 0, piece.Max.Z})
			}
		}
		for _, piece := range r.Pieces(f.Wall, r.Height-corniceHeight, r.Height-cutHeight) {
			piece.Min.X, piece.Max.X, piece.Min.Y, piece.Max.Y = max(piece.Min.X, middle-f.Half), min(piece.Max.X, middle+f.Half), -corniceDepth, 0
			if piece.Max.X > piece.Min.X && r.WallMaterial == "" && !darkWalled(r) {
				all = append(all, wireTrim{upper(r, f.Wall), "trim", f.Plan(piece), piece.Min.Z, piece.Max.Z})
			}
		}
		for _, o := range r.Openings {
			if o.Wall == f.Wall && o.Kind == scene.Window && o.Sill > skirtingHeight {
				for _, piece := range casing(f.Hole(o), r.Height) {
					all = append(all, wireTrim{upper(r, f.Wall), "trim", f.Plan(piece), piece.Min.Z, piece.Max.Z})
				}
			}
		}
	}
	return all
}
