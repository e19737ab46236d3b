package scene

import (
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/mesh/paint"
	"setpiece/scenegraph"
)

// WallThickness is how far, in metres, a wall reaches outward from the inside of its room.
const WallThickness = 0.12

// A Room is a rectangular room centred on the origin. Its sizes are those of the inside.
type Room struct {
	Type       string    `json:"type,omitempty"`
	Width      float64   `json:"width"`
	Depth      float64   `json:"depth"`
	Height     float64   `json:"height"`
	WallColor  string    `json:"wall_color,omitempty"`  // any colour that an object can have; off-white if it is empty or unknown
	FloorColor string    `json:"floor_color,omitempty"` // likewise, or that of the ground
	Openings   []Opening `json:"openings"`
}

// A Wall is one side of a room, as the viewer on −Y sees it.
type Wall string

// The walls.
const (
	BackWall  Wall = "back"  // +Y
	LeftWall  Wall = "left"  // −X
	RightWall Wall = "right" // +X
	FrontWall Wall = "front" // −Y
)

// Walls returns the four walls.
func Walls() []Wall { return []Wall{BackWall, LeftWall, RightWall, FrontWall} }

// Inward returns the unit vector from the wall into the room.
func (w Wall) Inward() r3.Vector {
	switch w {
	case LeftWall:
		return r3.Vector{X: 1}
	case RightWall:
		return r3.Vector{X: -1}
	case FrontWall:
		return r3.Vector{Y: 1}
	default:
		return r3.Vector{Y: -1}
	}
}

// ID returns the id of the wall in scene.glb and in reports, such as "wall#left".
func (w Wall) ID() string { return scenegraph.TargetWall + "#" + string(w) }

// An Opening is the hole that a door or window fills.
type Opening struct {
	ID   string `json:"id"`   // of the copy that fills it
	Kind string `json:"kind"` // "door" or "window"
	Wall Wall   `json:"wall"`
	// Center is the x of the opening's middle in the back and front walls, and its y in the others.
	Center float64 `json:"center"`
	Width  float64 `json:"width"`
	Sill   float64 `json:"sill"` // the height of its lower edge
	Height float64 `json:"height"`
}

// Inside returns the space between the walls, the floor and the ceiling.
func (r *Room) Inside() geom.Box {
	return geom.Box{
		Min: r3.Vector{X: -r.Width / 2, Y: -r.Depth / 2},
		Max: r3.Vector{X: r.Width / 2, Y: r.Depth / 2, Z: r.Height},
	}
}

// Slab returns the box that a wall fills. The back and front walls cover the corners.
func (r *Room) Slab(w Wall) geom.Box {
	b := r.Inside()
	switch w {
	case LeftWall:
		b.Min.X, b.Max.X = b.Min.X-WallThickness, b.Min.X
		return b
	case RightWall:
		b.Min.X, b.Max.X = b.Max.X, b.Max.X+WallThickness
		return b
	case FrontWall:
		b.Min.Y, b.Max.Y = b.Min.Y-WallThickness, b.Min.Y
	default:
		b.Min.Y, b.Max.Y = b.Max.Y, b.Max.Y+WallThickness
	}
	b.Min.X, b.Max.X = b.Min.X-WallThickness, b.Max.X+WallThickness
	return b
}

// Hole returns the box that an opening takes out of its wall.
func (r *Room) Hole(o Opening) geom.Box {
	b := r.Slab(o.Wall)
	b.Min.Z, b.Max.Z = o.Sill, o.Sill+o.Height
	from, to := along(&b, o.Wall)
	*from, *to = o.Center-o.Width/2, o.Center+o.Width/2
	return b
}

// along points at the two ends of b along a wall.
func along(b *geom.Box, w Wall) (from, to *float64) {
	if w.Inward().X == 0 {
		return &b.Min.X, &b.Max.X
	}
	return &b.Min.Y, &b.Max.Y
}

// Wall returns one wall, with its openings cut, as a fixed object whose mesh is in world
// coordinates. Walls are derived from the room and are not among a scene's objects.
func (r *Room) Wall(w Wall) Object {
	pieces := []geom.Box{r.Slab(w)}
	for _, o := range r.Openings {
		if o.Wall == w {
			pieces = cut(pieces, r.Hole(o), w)
		}
	}
	plaster := &geom.Material{Name: "wall", Color: [4]float64{0.78, 0.76, 0.71, 1}, Roughness: 0.9}
	if color, ok := paint.Linear(r.WallColor); ok {
		for i, c := range color {
			if plaster.Color[i] = c; r.WallColor[0] != '#' { // wall paint is softer than its name
				plaster.Color[i] = 0.7*c + 0.14*max(color[0], color[1], color[2])
			}
		}
	}
	mesh := &geom.Mesh{}
	for _, piece := range pieces {
		mesh.Parts = append(mesh.Parts, geom.BoxPart(piece, plaster))
	}
	return Object{
		ID: w.ID(), Object: scenegraph.TargetWall, Name: string(w) + " wall", Fixed: true,
		Instance: geom.Instance{Mesh: mesh, Pose: geom.Pose{Rotation: geom.Rotation{W: 1}}, Scale: r3.Vector{X: 1, Y: 1, Z: 1}},
	}
}

// cut replaces each piece of a wall that the hole meets by what is left beside, below and above it.
func cut(pieces []geom.Box, hole geom.Box, w Wall) []geom.Box {
	var kept []geom.Box
	holeFrom, holeTo := along(&hole, w)
	for _, piece := range pieces {
		if !piece.Meets(hole.Grow(-1e-9)) {
			kept = append(kept, piece)
			continue
		}
		before, after, column := piece, piece, piece
		_, end := along(&before, w)
		start, _ := along(&after, w)
		from, to := along(&column, w)
		*end, *start = *holeFrom, *holeTo
		*from, *to = max(*from, *holeFrom), min(*to, *holeTo)
		below, above := column, column
		below.Max.Z, above.Min.Z = hole.Min.Z, hole.Max.Z
		kept = append(kept, before, after, below, above)
	}
	return slices.DeleteFunc(kept, func(b geom.Box) bool { return b.Grow(-1e-6).IsEmpty() })
}
