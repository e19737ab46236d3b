package importer

import (
	"math"
	"slices"
	"strings"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/format/gltfio"
	"setpiece/physics"
	"setpiece/scene"
)

// Sizes, in metres, by which the parts of a room are known.
const (
	thickest    = 0.4 // of a wall or a floor
	leastWall   = 1.8 // its height and its length
	largestRoom = 30  // a floor that is longer is the ground
	usualHeight = 2.6
)

// spanning is the share of a layout's width and depth that its floor or its joined walls cover.
const spanning = 0.85

var (
	// dressing is what our own scene.blend adds round a scene, together with its "Ground".
	dressing = []string{"Floor edge", "Cut", "Outlook", "Shade", "Grass", "Tuft"}
	// trim belongs to the walls, which a run draws anew.
	trim = []string{"skirting", "skirting board", "baseboard", "cornice"}
)

// A shell is the nodes that are no objects.
type shell struct {
	walls, floors []gltfio.Node
	floor, ground geom.Box
	indoors       bool // the floor is called one
}

// sortOut knows the shell by its names or, where those say nothing, by its shapes.
func sortOut(nodes []gltfio.Node) (things []gltfio.Node, sh shell) {
	sh.floor, sh.ground = geom.EmptyBox(), geom.EmptyBox()
	staged := slices.ContainsFunc(nodes, func(n gltfio.Node) bool { return n.Name == "Ground" })
	nodes = slices.DeleteFunc(slices.Clone(nodes), func(n gltfio.Node) bool {
		name, _, _ := strings.Cut(n.Name, ".")
		return n.ID == "" && (staged && slices.Contains(dressing, name) || slices.Contains(trim, noun(n)))
	})
	boxes, all := make([]geom.Box, len(nodes)), geom.EmptyBox()
	for i, n := range nodes {
		boxes[i] = n.Bounds()
		if noun(n) != "ground" {
			all = all.Union(boxes[i])
		}
	}
	for i, n := range nodes {
		name, box := noun(n), boxes[i]
		size, whole := box.Size(), all.Size()
		flat := size.Z <= thickest && min(size.X, size.Y) >= leastWall
		spans := len(nodes) > 1 && size.X > spanning*whole.X && size.Y > spanning*whole.Y
		outermost := size.X <= thickest && min(box.Min.X-all.Min.X, all.Max.X-box.Max.X) < thickest && size.Y >= leastWall ||
			size.Y <= thickest && min(box.Min.Y-all.Min.Y, all.Max.Y-box.Max.Y) < thickest && size.X >= leastWall
		switch {
		case name == "wall" || name == "walls" || strings.HasPrefix(n.Name, scene.Wall("").ID()) || (name == "room" || anonymous(name)) && size.Z >= leastWall && (outermost || spans):
			sh.walls = append(sh.walls, n)
		case name == "ceiling" || anonymous(name) && flat && spans && box.Min.Z > all.Min.Z+leastWall:
		case name == "ground":
			sh.ground, sh.floors = sh.ground.Union(box), append(sh.floors, n)
		case name == "floor" || anonymous(name) && flat && spans && box.Min.Z < all.Min.Z+thickest:
			sh.floor, sh.indoors = sh.floor.Union(box), sh.indoors || name == "floor" && box.Extent() <= largestRoom
			sh.floors = append(sh.floors, n)
		default:
			things = append(things, n)
		}
	}
	return things, sh
}

// room returns the room, if there is one, and the point of the file that must become the origin.
// A side without a wall ends where the floor, or else the other walls, end.
func (sh shell) room(things []gltfio.Node) (*scene.Room, r3.Vector) {
	var bodies []physics.Body
	walls, contents := boundsOf(sh.walls), boundsOf(things)
	for _, w := range sh.walls {
		bodies = append(bodies, physics.Body{Shape: physics.NewShape(w.Mesh, w.Scale), Pose: w.Pose})
	}
	inside, level := walls, sh.level(walls, contents)
	if !sh.floor.IsEmpty() && sh.floor.Extent() <= largestRoom {
		inside = inside.Union(sh.floor)
	}
	if size := inside.Size(); walls.IsEmpty() && !sh.indoors || min(size.X, size.Y) < 1 {
		return nil, r3.Vector{Z: level}
	}
	height, middle := max(usualHeight, contents.Max.Z-level), inside.Center()
	if !walls.IsEmpty() {
		height = max(walls.Max.Z, contents.Max.Z) - level
	}
	inside.Min.Z, inside.Max.Z = level, level+height
	var reach [4]float64
	for i, w := range scene.Walls() {
		var square bool
		if reach[i], square = distanceToWall(bodies, inside, w.Inward().Mul(-1)); !square {
			return nil, r3.Vector{Z: level}
		}
		middle = middle.Sub(w.Inward().Mul(reach[i] / 2))
	}
	room := &scene.Room{Height: tenthOfMillimetre(height), Openings: []scene.Opening{}}
	for i, w := range scene.Walls() {
		room.Width, room.Depth = room.Width+math.Abs(w.Inward().X)*reach[i], room.Depth+math.Abs(w.Inward().Y)*reach[i]
	}
	room.Width, room.Depth = tenthOfMillimetre(room.Width), tenthOfMillimetre(room.Depth)
	return room, r3.Vector{X: middle.X, Y: middle.Y, Z: level}
}

// level returns the height that things stand at.
func (sh shell) level(walls, contents geom.Box) (z float64) {
	switch {
	case !sh.floor.IsEmpty():
		z = sh.floor.Max.Z
	case !walls.IsEmpty():
		z = max(walls.Min.Z, min(contents.Min.Z, walls.Min.Z+thickest))
	case !sh.ground.IsEmpty():
		z = max(min(sh.ground.Max.Z, contents.Min.Z), min(sh.ground.Max.Z, 0)) // things float below the level of water
	}
	if math.Abs(z) < 3*physics.Slop { // a floor is often sunk a little, to keep rugs from flickering
		return 0
	}
	return z
}

func tenthOfMillimetre(metres float64) float64 { return math.Round(metres*1e4) / 1e4 }

// distanceToWall casts rays outward from a plane through the middle of a box. Some pass through
// doors and windows, so it takes the median, and reports whether nearly all the others agree.
func distanceToWall(walls []physics.Body, box geom.Box, out r3.Vector) (distance float64, square bool) {
	const rays = 7
	across := out.Cross(r3.Vector{Z: 1})
	limit, span := math.Abs(box.Size().Dot(out))/2, math.Abs(box.Size().Dot(across))
	var hits []float64
	for i := range rays * rays {
		from := box.Center().Add(across.Mul(0.7 * span * (float64(i%rays)/(rays-1) - 0.5)))
		from.Z += 0.8 * box.Size().Z * (float64(i/rays)/(rays-1) - 0.5)
		nearest := math.Inf(1)
		for _, wall := range walls {
			if hit, ok := physics.Raycast(wall, from, out, limit+physics.Slop); ok {
				nearest = min(nearest, hit.Distance)
			}
		}
		if !math.IsInf(nearest, 1) {
			hits = append(hits, nearest)
		}
	}
	if hits == nil {
		return limit, true
	}
	slices.Sort(hits)
	distance = hits[len(hits)/2]
	return distance, distance > thickest && hits[len(hits)*9/10]-hits[len(hits)/10] < 0.05
}
