package blender

import (
	"github.com/golang/geo/r3"

	"setpiece/geom"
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
	w := &wireRoom{r.Width, r.Depth, r.Height, scene.WallThickness, nil, triple{0.8, 0.8, 0.8}, []wireWindow{}, trims(r)}
	if color, ok := paint.Linear(r.FloorColor); ok {
		w.Floor = new(triple(color))
	}
	if color, ok := paint.Linear(r.WallColor); ok && max(color[0], color[1], color[2]) < darkWall {
		w.Ceiling = color
	}
	for _, o := range r.Openings {
		if o.Kind == "window" {
			w.Windows = append(w.Windows, wireWindow{o.ID, o.Wall.ID(), tripleOf(r.Hole(o).Center()), tripleOf(o.Wall.Inward()), o.Width, o.Height})
		}
	}
	return w
}

// trims returns a dark top for each wall, as on a section drawing, and skirting wherever a wall meets the floor.
func trims(r *scene.Room) (all []wireTrim) {
	for _, w := range scene.Walls() {
		add := func(kind string, b geom.Box) {
			all = append(all, wireTrim{w.ID(), kind, tripleOf(b.Min), tripleOf(b.Max)})
		}
		top := r.Slab(w)
		top.Min.Z, top.Max.Z = r.Height+cutHeight/4, r.Height+cutHeight
		add("cut", top)
		for _, piece := range r.Wall(w).Mesh.Parts {
			b := (&geom.Mesh{Parts: []geom.Part{piece}}).Bounds()
			if b.Min.Z > 0 {
				continue
			}
			b.Max.Z = min(b.Max.Z, skirtingHeight)
			face := b.Shift(w.Inward().Mul(skirtingDepth))
			inside := r.Inside()
			add("skirting", geom.Box{
				Min: r3.Vector{X: max(face.Min.X, inside.Min.X), Y: max(face.Min.Y, inside.Min.Y)},
				Max: r3.Vector{X: min(face.Max.X, inside.Max.X), Y: min(face.Max.Y, inside.Max.Y), Z: face.Max.Z},
			})
		}
	}
	return all
}
