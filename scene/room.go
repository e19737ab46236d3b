package scene

import (
	"slices"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
)

// WallThickness is how far, in metres, a wall reaches outward from the inside of its room.
const WallThickness = 0.12

// A Room is a rectangular room centred on the origin, or one space of a site as [Site.Rooms] gives it.
// Its sizes are those of the inside.
type Room struct {
	Type         string    `json:"type,omitempty"`
	Width        float64   `json:"width"`
	Depth        float64   `json:"depth"`
	Height       float64   `json:"height"`
	WallColor    string    `json:"wall_color,omitempty"`    // any colour that an object can have; off-white if it is empty or unknown
	FloorColor   string    `json:"floor_color,omitempty"`   // likewise, or that of the ground
	WallMaterial string    `json:"wall_material,omitempty"` // any material that an object can have; plaster if it is empty or unknown
	Openings     []Opening `json:"openings"`

	// Space is the id of the space that it is, if it is one.
	Space string `json:"-"`
	faces []Face // of a space, anticlockwise
}

// An Opening is a hole in a wall.
type Opening struct {
	ID   string `json:"id"`   // of the copy that fills it; empty if that is in another space, or there is none
	Kind string `json:"kind"` // Door, Window or Open
	Wall Wall   `json:"wall"`
	// Center is the x of the opening's middle in the back and front walls, and its y in the others.
	// In a slanted wall it is measured along that, from where the wall's line is nearest the origin.
	Center float64 `json:"center"`
	Width  float64 `json:"width"`
	Sill   float64 `json:"sill"` // the height of its lower edge
	Height float64 `json:"height"`
}

// The kinds of opening.
const (
	Door   = "door"
	Window = "window"
	Open   = "open" // where no wall parts two spaces
)

// Outline returns the inside of the room in plan, anticlockwise.
func (r *Room) Outline() (corners geom.Polygon) {
	if r.faces == nil {
		return geom.Rectangle(r2.RectFromCenterSize(r2.Point{}, r2.Point{X: r.Width, Y: r.Depth}))
	}
	for _, f := range r.faces {
		corners = append(corners, f.Middle.Add(f.Along.Mul(f.Half)))
	}
	return corners
}

// Inside returns the box between the walls, the floor and the ceiling.
func (r *Room) Inside() geom.Box {
	b := r.Outline().Bounds()
	return geom.Box{Min: r3.Vector{X: b.X.Lo, Y: b.Y.Lo}, Max: r3.Vector{X: b.X.Hi, Y: b.Y.Hi, Z: r.Height}}
}

// Faces returns the insides of the walls. The result must not be changed.
func (r *Room) Faces() []Face {
	if r.faces != nil {
		return r.faces
	}
	faces := make([]Face, 4)
	for i, w := range Walls() {
		inward := r2.Point{X: w.Inward().X, Y: w.Inward().Y}
		faces[i] = Face{Wall: w, Inward: inward, Along: inward.Ortho(), Half: r.Depth / 2, Middle: inward.Mul(-r.Width / 2), Thickness: WallThickness, Outer: true}
		if inward.X == 0 { // The back and front walls cover the corners.
			faces[i].Half, faces[i].Middle, faces[i].beyond = r.Width/2, inward.Mul(-r.Depth/2), [2]float64{WallThickness, WallThickness}
		}
	}
	return faces
}

// Face returns the inside of one of the room's walls.
func (r *Room) Face(w Wall) Face {
	for _, f := range r.Faces() {
		if f.Wall == w {
			return f
		}
	}
	return Face{}
}

// Slab returns the box around a wall.
func (r *Room) Slab(w Wall) geom.Box {
	f := r.Face(w)
	return f.bounds(f.Slab(r.Height))
}

// Hole returns the box around what an opening takes out of its wall.
func (r *Room) Hole(o Opening) geom.Box {
	f := r.Face(o.Wall)
	return f.bounds(f.Hole(o))
}

// Clone returns a copy of r whose openings can be changed.
func (r *Room) Clone() *Room {
	c := *r
	c.Openings = slices.Clone(r.Openings)
	return &c
}
