package scene

import (
	"slices"
	"strings"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/mesh/paint"
	"setpiece/scenegraph"
)

// A Wall is one side of a room, as the viewer on −Y sees it. Those of a space start with its id, and
// are numbered if several are on one side: "hall/back", "hall/back-2".
type Wall string

// The walls of a rectangular room.
const (
	BackWall  Wall = "back"  // +Y
	LeftWall  Wall = "left"  // −X
	RightWall Wall = "right" // +X
	FrontWall Wall = "front" // −Y
)

// Walls returns the four walls.
func Walls() []Wall { return []Wall{BackWall, LeftWall, RightWall, FrontWall} }

// Side returns the one of the four walls that w is most like.
func (w Wall) Side() Wall {
	side, _, _ := strings.Cut(string(w)[strings.LastIndexByte(string(w), '/')+1:], "-")
	return Wall(side)
}

// Inward returns the unit vector from the wall's side into the room. A [Face] has that of a slanted wall.
func (w Wall) Inward() r3.Vector {
	switch w.Side() {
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

// UpperID returns the id of the part of a space's wall that is above [CutHeight].
func (w Wall) UpperID() string { return w.ID() + "/upper" }

// CutHeight is where, in metres, the walls of a space are in two parts, so that a picture can look over them.
const CutHeight = 1.1

// A Face is the inside of a wall, in plan.
type Face struct {
	Wall   Wall
	Middle r2.Point
	// Inward and Along are unit vectors: into the room, and to the right of someone who looks at the wall.
	Inward, Along r2.Point
	Half          float64 // of its length
	// Thickness is that of the wall or, unless it is Outer, of this space's half of it.
	Thickness float64
	Outer     bool

	beyond [2]float64 // how far the wall reaches past the face's left and right ends
}

// Axis returns the direction in which the centres of the wall's openings are measured.
func (f Face) Axis() r2.Point {
	if side := f.Wall.Side(); side == BackWall || side == LeftWall {
		return f.Along
	}
	return f.Along.Mul(-1)
}

// At returns the point of the face's line that is at the centre of an opening.
func (f Face) At(center float64) r2.Point {
	return f.Axis().Mul(center).Add(f.Inward.Mul(f.Middle.Dot(f.Inward)))
}

// Slab returns a wall of some height in its own frame, where x runs along its axis and y from its face outward.
func (f Face) Slab(height float64) geom.Box {
	ends := r2.RectFromPoints(
		r2.Point{X: f.Middle.Sub(f.Along.Mul(f.Half + f.beyond[0])).Dot(f.Axis())},
		r2.Point{X: f.Middle.Add(f.Along.Mul(f.Half + f.beyond[1])).Dot(f.Axis())},
	).X
	return geom.Box{Min: r3.Vector{X: ends.Lo}, Max: r3.Vector{X: ends.Hi, Y: f.Thickness, Z: height}}
}

// Hole returns what an opening takes out of the wall, in the wall's own frame.
func (f Face) Hole(o Opening) geom.Box {
	return geom.Box{Min: r3.Vector{X: o.Center - o.Width/2, Z: o.Sill}, Max: r3.Vector{X: o.Center + o.Width/2, Y: f.Thickness, Z: o.Sill + o.Height}}
}

func (f Face) world(v r3.Vector) r3.Vector {
	at := f.At(v.X).Sub(f.Inward.Mul(v.Y))
	return r3.Vector{X: at.X, Y: at.Y, Z: v.Z}
}

func (f Face) bounds(own geom.Box) geom.Box {
	box := geom.EmptyBox()
	for _, corner := range own.Corners() {
		box = box.Add(f.world(corner))
	}
	return box
}

// Plan returns the outline, in the world, of a box that is given in the wall's own frame.
func (f Face) Plan(own geom.Box) (outline geom.Polygon) {
	for _, at := range r2.RectFromPoints(r2.Point{X: own.Min.X, Y: own.Min.Y}, r2.Point{X: own.Max.X, Y: own.Max.Y}).Vertices() {
		outline = append(outline, f.At(at.X).Sub(f.Inward.Mul(at.Y)))
	}
	return outline
}

// Part returns a box that is given in the wall's own frame, in the world.
func (f Face) Part(own geom.Box, material *geom.Material) geom.Part {
	part := geom.BoxPart(own, material)
	for i, corner := range own.Corners() {
		part.Positions[i] = geom.VertexOf(f.world(corner))
	}
	for i := 0; f.Axis() != f.Along && i < len(part.Triangles); i++ { // the frame is mirrored
		slices.Reverse(part.Triangles[i][:])
	}
	return part
}

// Pieces returns what a wall's openings leave of it between two heights, in the wall's own frame.
func (r *Room) Pieces(w Wall, bottom, top float64) []geom.Box {
	f := r.Face(w)
	pieces := []geom.Box{f.Slab(top)}
	pieces[0].Min.Z = bottom
	for _, o := range r.Openings {
		if o.Wall == w {
			pieces = cut(pieces, f.Hole(o))
		}
	}
	return pieces
}

// Wall returns one wall, with its openings cut, as a fixed object whose mesh is in world
// coordinates. Walls are derived from the room and are not among a scene's objects.
func (r *Room) Wall(w Wall) Object { return r.wall(w, w.ID(), 0, r.Height) }

// Shell returns the walls as pictures and exports have them, with their pattern.
func (r *Room) Shell() (walls []Object) {
	for _, f := range r.Faces() {
		if r.Space == "" || r.Height <= CutHeight {
			walls = append(walls, r.Wall(f.Wall))
		} else {
			walls = append(walls, r.wall(f.Wall, f.Wall.ID(), 0, CutHeight), r.wall(f.Wall, f.Wall.UpperID(), CutHeight, r.Height))
		}
	}
	material, grain := paint.Wall(r.WallColor, r.WallMaterial)
	for _, o := range walls {
		for i, part := range o.Mesh.Parts {
			o.Mesh.Parts[i] = grain.Lay(part, o.Scale)
			o.Mesh.Parts[i].Material = material
		}
	}
	return slices.DeleteFunc(walls, func(o Object) bool { return len(o.Mesh.Parts) == 0 })
}

func (r *Room) wall(w Wall, id string, bottom, top float64) Object {
	plaster := &geom.Material{Name: "wall", Color: paint.WallColor(r.WallColor, r.WallMaterial), Roughness: 0.9}
	mesh, f := &geom.Mesh{}, r.Face(w)
	for _, piece := range r.Pieces(w, bottom, top) {
		mesh.Parts = append(mesh.Parts, f.Part(piece, plaster))
	}
	return Object{ID: id, Object: scenegraph.TargetWall, Name: string(w.Side()) + " wall", Fixed: true, Instance: geom.InPlace(mesh)}
}

// cut replaces each piece of a wall that the hole meets by what is left beside, below and above it.
func cut(pieces []geom.Box, hole geom.Box) []geom.Box {
	var kept []geom.Box
	for _, piece := range pieces {
		if !piece.Meets(hole.Grow(-1e-9)) {
			kept = append(kept, piece)
			continue
		}
		before, after, column := piece, piece, piece
		before.Max.X, after.Min.X = hole.Min.X, hole.Max.X
		column.Min.X, column.Max.X = max(piece.Min.X, hole.Min.X), min(piece.Max.X, hole.Max.X)
		below, above := column, column
		below.Max.Z, above.Min.Z = hole.Min.Z, hole.Max.Z
		kept = append(kept, before, after, below, above)
	}
	return slices.DeleteFunc(kept, func(b geom.Box) bool { return b.Grow(-1e-6).IsEmpty() })
}
