// Package site is where a scene stands: its ground and, indoors, its floor, walls and ceiling. The
// measures and the layout ask it, and assume neither that a room is one box nor that the ground is level.
package site

import (
	"math"
	"slices"

	"github.com/golang/geo/r2"

	"setpiece/geom"
	"setpiece/internal/spatial/plan"
	"setpiece/physics"
	"setpiece/scene"
)

// A Site is level open ground, or one rectangular room on it.
type Site struct{ room *scene.Room }

// Of returns the site of a room, which is nil outdoors. Openings are cut in that very room.
func Of(room *scene.Room) *Site { return &Site{room} }

// Room returns the room as a scene stores it, or nil.
func (s *Site) Room() *scene.Room { return s.room }

// Indoors reports whether there are walls and a ceiling.
func (s *Site) Indoors() bool { return s.room != nil }

// Ground returns the height of the ground at a point.
func (s *Site) Ground(r2.Point) float64 { return 0 }

// Clearance returns how high the bottom of a box is over the ground. It is negative for what reaches under it.
func (s *Site) Clearance(box geom.Box) float64 { return box.Min.Z }

// GroundUnder returns the ground under a box, as a body that others touch.
func (s *Site) GroundUnder(geom.Box) physics.Body { return physics.Ground() }

// Floor returns the ground that things may stand on. Outdoors it has no size, and only says where the middle is.
func (s *Site) Floor() plan.Rect {
	if s.room == nil {
		return plan.Rect{Right: r2.Point{X: 1}}
	}
	return plan.Of(s.room.Inside())
}

// Ceiling returns the height of the ceiling, which is infinite outdoors.
func (s *Site) Ceiling() float64 {
	if s.room == nil {
		return math.Inf(1)
	}
	return s.room.Height
}

var sides = scene.Walls()

// Walls returns the walls. The result must not be changed.
func (s *Site) Walls() []scene.Wall {
	if s.room == nil {
		return nil
	}
	return sides
}

// A Face is the inside of a wall, in plan.
type Face struct {
	Middle r2.Point
	// Inward and Along are unit vectors: into the room, and to the right of someone who looks at the wall.
	Inward, Along r2.Point
	Half          float64 // of its length
}

// Face returns the inside of a wall.
func (s *Site) Face(w scene.Wall) Face {
	floor, inward := s.Floor(), plan.Flat(w.Inward())
	return Face{floor.Center.Sub(inward.Mul(floor.Reach(inward))), inward, inward.Ortho(), floor.Reach(inward.Ortho())}
}

// Solid returns a wall, with its openings cut.
func (s *Site) Solid(w scene.Wall) geom.Instance { return s.room.Wall(w).Instance }

// WallGap returns the distance from a box to the inside of a wall. It is negative for what reaches into the wall.
func (s *Site) WallGap(box geom.Box, w scene.Wall) float64 {
	switch w {
	case scene.LeftWall:
		return box.Min.X + s.room.Width/2
	case scene.RightWall:
		return s.room.Width/2 - box.Max.X
	case scene.FrontWall:
		return box.Min.Y + s.room.Depth/2
	}
	return s.room.Depth/2 - box.Max.Y
}

// Outside returns how far a box reaches under the ground, or past a wall or the ceiling.
func (s *Site) Outside(box geom.Box) float64 {
	out := max(0, -s.Clearance(box), box.Max.Z-s.Ceiling())
	for _, w := range s.Walls() {
		out = max(out, -s.WallGap(box, w))
	}
	return out
}

// Cut makes a hole in a wall for what fills a box: a passage, or else a window.
func (s *Site) Cut(id string, w scene.Wall, hole geom.Box, passage bool) {
	o := scene.Opening{ID: id, Kind: "window", Wall: w, Sill: max(0, s.Clearance(hole))}
	if passage {
		o.Kind = "door"
	}
	along := r2.Point{X: math.Abs(w.Inward().Y), Y: math.Abs(w.Inward().X)}
	o.Center, o.Width, o.Height = plan.Flat(hole.Center()).Dot(along), plan.Flat(hole.Size()).Dot(along), hole.Max.Z-o.Sill
	s.room.Openings = append(s.room.Openings, o)
}

// HasHole reports whether a copy fills a hole.
func (s *Site) HasHole(id string) bool { return s.hole(id) >= 0 }

// Close walls up the hole that a copy filled, and returns its wall, or nothing if there was none.
func (s *Site) Close(id string) (w scene.Wall) {
	if i := s.hole(id); i >= 0 {
		w = s.room.Openings[i].Wall
		s.room.Openings = slices.Delete(s.room.Openings, i, i+1)
	}
	return w
}

func (s *Site) hole(id string) int {
	if s.room == nil {
		return -1
	}
	return slices.IndexFunc(s.room.Openings, func(o scene.Opening) bool { return o.ID == id })
}
