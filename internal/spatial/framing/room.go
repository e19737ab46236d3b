package framing

import (
	"math"
	"slices"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/picture/raster"
	"setpiece/internal/spatial/plan"
	"setpiece/scene"
)

const (
	wallReach = 0.08 // metres within which a fixed object counts as fixed to a wall
	// A wall is cut away once the view is so steep to it, and seen from behind at the second cosine.
	cutSlope, facingSlope = 0.15, 0.3
	eyeHeight             = 1.5
	eyeField              = 58 * degree
)

// roomCorners are the azimuths from which a room is seen with two walls cut away.
var roomCorners = []float64{32, -32, 58, -58, 122, -122, 148, -148}

// findWalls returns, for each object, the wall that it is, is fixed to, or is carried by.
func (st *Stage) findWalls() []scene.Wall {
	walls := make([]scene.Wall, len(st.Objects))
	byID := map[string]scene.Wall{}
	for _, room := range st.rooms() {
		for _, o := range room.Openings {
			byID[o.ID] = o.Wall
		}
		for _, f := range room.Faces() {
			byID[f.Wall.ID()], byID[f.Wall.UpperID()] = f.Wall, f.Wall
		}
	}
	for i, o := range st.Objects {
		if i >= st.count {
			walls[i] = byID[o.ID]
		} else if o.Fixed && byID[o.ID] == "" {
			byID[o.ID] = st.wallBehind(st.bounds[i])
		}
	}
	for changed := true; changed; {
		changed = false
		for i, o := range st.Objects[:st.count] {
			w := byID[o.ID]
			if w == "" && len(o.RestingOn) > 0 {
				w = byID[o.RestingOn[0]]
			}
			if w != walls[i] {
				walls[i], byID[o.ID], changed = w, w, true
			}
		}
	}
	return walls
}

func (st *Stage) rooms() []*scene.Room {
	if st.room != nil {
		return []*scene.Room{st.room}
	}
	return st.spaces
}

// wallBehind returns the wall that a box is at, if any. In a corner, that is the one that it runs along.
func (st *Stage) wallBehind(box geom.Box) (wall scene.Wall) {
	longest, rect := 0.0, plan.Of(box)
	for _, room := range st.rooms() {
		for _, f := range room.Faces() {
			line := plan.Rect{Center: f.Middle, Half: r2.Point{X: f.Half}, Right: f.Along}
			if along := rect.Reach(f.Along); along > longest && line.Gap(rect) <= wallReach && rect.Center.Sub(f.Middle).Dot(f.Inward) > -f.Thickness {
				wall, longest = f.Wall, along
			}
		}
	}
	return wall
}

// cutAway returns the ids of the walls that stand between the room and a viewer in a direction
// from it, and of what is fixed to them.
func (st *Stage) cutAway(from r3.Vector) []string {
	if st.spaces != nil {
		return st.cutDown(from)
	}
	var ids []string
	for i, w := range st.walls {
		if w != "" && w.Inward().Dot(from) < -cutSlope {
			ids = append(ids, st.Objects[i].ID)
		}
	}
	return ids
}

// Perspective returns a steep view into the whole room or floor, from the corner that shows the most.
func (st *Stage) Perspective(aspect float64) Shot {
	if st.spaces != nil {
		return st.dollsHouse(aspect)
	}
	fit := raster.Fit{Field: heroField, Aspect: aspect, Margin: 0.025}
	return st.best(angles(roomCorners, 0.0004, []float64{45}, 0), fit, slices.Concat(st.outlines...))
}

// EyeLevel returns what a person sees from the free spot by a wall that shows the most. A scene
// without a room gives its hero shot.
func (st *Stage) EyeLevel(aspect float64) Shot {
	if st.room == nil {
		return st.Hero(aspect)
	}
	contents := geom.EmptyBox().Add(r3.Vector{})
	for _, b := range st.bounds[:st.count] {
		contents = contents.Add(b.Center())
	}
	height, middle := min(eyeHeight, 0.7*st.room.Height), contents.Center().Mul(0.5)
	var best Shot
	most := math.Inf(-1)
	for _, spot := range [][2]float64{{1, -1}, {-1, -1}, {0, -1}, {1, 0}, {-1, 0}, {1, 1}, {-1, 1}, {0, 1}} {
		eye := r3.Vector{X: spot[0] * st.room.Width * 0.45, Y: spot[1] * st.room.Depth * 0.45, Z: height}
		ahead := r3.Vector{X: middle.X - eye.X, Y: middle.Y - eye.Y}
		target := eye.Add(ahead).Sub(r3.Vector{Z: ahead.Norm() * math.Tan(12*degree)})
		shot := Shot{Camera: geom.Camera{Position: eye, Target: target, Field: eyeField}}
		worth := st.variety(shot, aspect)
		if slices.ContainsFunc(st.bounds[:st.count], func(b geom.Box) bool { return b.Grow(0.15).Meets(geom.Box{Min: eye, Max: eye}) }) {
			worth -= float64(st.count)
		}
		if worth > most {
			best, most = shot, worth
		}
	}
	return best
}

// variety counts the objects that a shot shows at a useful size, less what looms before the lens.
func (st *Stage) variety(shot Shot, aspect float64) float64 {
	mask := st.drawing.Mask(smallView(shot, aspect))
	pixels, worth := float64(len(mask.IDs)), 0.0
	for _, n := range mask.Counts()[:st.count] {
		worth += min(1, math.Sqrt(float64(n)/pixels/0.02))
	}
	for i, depth := range mask.Depth {
		if id := mask.IDs[i]; id != raster.None && int(id) < st.count && depth < 1 {
			worth -= 10 / pixels
		}
	}
	return worth
}

// fromBehind is the loss from seeing the back of a piece of furniture, which goes with its size.
func fromBehind(o scene.Object, size r3.Vector, camera geom.Camera) float64 {
	_, _, forward := camera.Axes()
	return 0.8 * max(0, forward.Dot(o.Rotation.Front())) * min(1, size.X*size.Z)
}
