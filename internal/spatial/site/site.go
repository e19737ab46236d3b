// Package site is where a scene stands: its land and features or, indoors, its floors, walls and ceilings.
// The measures and the layout ask it, and assume neither that a room is one box nor that the ground is level.
package site

import (
	"math"
	"slices"

	"github.com/golang/geo/r2"

	"setpiece/geom"
	"setpiece/internal/base/list"
	"setpiece/internal/spatial/plan"
	"setpiece/scene"
)

// A Site is open ground, land with features, one room, or a floor of several.
type Site struct {
	room    *scene.Room
	faces   []Face
	walls   []scene.Wall
	outline geom.Polygon
	floor   plan.Rect
	// boxed is set for a room that fills its floor's rectangle.
	boxed bool

	spaces []*Site // of a floor

	land   *scene.Site
	bounds []r2.Rect // of each feature
	uneven bool
}

// A Face is the inside of a wall, in plan.
type Face = scene.Face

// Of returns the site of a room, which is nil on open ground. Openings are cut in that very room.
func Of(room *scene.Room) *Site {
	s := &Site{room: room, floor: plan.Rect{Right: r2.Point{X: 1}}}
	if room != nil {
		s.faces, s.outline, s.floor = room.Faces(), room.Outline(), plan.Of(room.Inside())
		s.boxed = s.outline.Area() > s.floor.Area()-1e-6
	}
	for _, f := range s.faces {
		s.walls = append(s.walls, f.Wall)
	}
	return s
}

// OfScene returns the site of a scene.
func OfScene(sc *scene.Scene) *Site {
	switch {
	case sc.Site == nil:
		return Of(sc.Room)
	case sc.Site.OnLand():
		return OfLand(sc.Site)
	}
	s := Of(nil)
	for _, room := range sc.Rooms() {
		s.spaces = append(s.spaces, Of(room))
	}
	return s
}

// Spaces returns the site of each room that there is.
func (s *Site) Spaces() []*Site {
	if s.room != nil {
		return []*Site{s}
	}
	return s.spaces
}

// About returns the site that a copy at a point is judged by. On a floor, that is the space whose
// opening it fills, or else the nearest.
func (s *Site) About(id string, at r2.Point) *Site {
	if s.spaces == nil {
		return s
	}
	if i := slices.IndexFunc(s.spaces, func(space *Site) bool { return space.HasHole(id) }); i >= 0 {
		return s.spaces[i]
	}
	return list.Cheapest(s.spaces, func(space *Site) float64 { return space.outline.Distance(at) })
}

// Room returns the room as a scene stores it, or nil.
func (s *Site) Room() *scene.Room { return s.room }

// Indoors reports whether there are walls and a ceiling.
func (s *Site) Indoors() bool { return s.room != nil || s.spaces != nil }

// Floor returns the rectangle around the floor of a room. Outdoors it has no size, and only says where the middle is.
func (s *Site) Floor() plan.Rect { return s.floor }

// Holds reports whether a rectangle lies on the floor. Outdoors, any does.
func (s *Site) Holds(r plan.Rect) bool {
	return s.room == nil || s.outline.Holds(r.Center) && !slices.ContainsFunc(s.faces, func(f Face) bool { return line(f).Gap(r) < -1e-6 })
}

// line returns a face as a rectangle with no depth.
func line(f Face) plan.Rect {
	return plan.Rect{Center: f.Middle, Half: r2.Point{X: f.Half}, Right: f.Along}
}

// Boxed reports whether [Site.Floor] is all that there is to know of the floor's shape.
func (s *Site) Boxed() bool { return s.room == nil || s.boxed }

// Ceiling returns the height of the ceiling, which is infinite outdoors.
func (s *Site) Ceiling() float64 {
	if s.room == nil {
		return math.Inf(1)
	}
	return s.room.Height
}

// Walls returns the walls of a room. The result must not be changed.
func (s *Site) Walls() []scene.Wall { return s.walls }

// Face returns the inside of a wall.
func (s *Site) Face(w scene.Wall) Face { return s.faces[slices.Index(s.walls, w)] }

// Faces returns the walls on one of the four sides, the longest first.
func (s *Site) Faces(side scene.Wall) []Face {
	return list.SortedBy(list.Keep(s.faces, func(f Face) bool { return f.Wall.Side() == side }), func(f Face) float64 { return -f.Half })
}

// Solid returns a wall, with its openings cut.
func (s *Site) Solid(w scene.Wall) geom.Instance { return s.room.Wall(w).Instance }

// WallGap returns the distance to the inside of a wall from what a box and a plan both hold. It is
// negative for what reaches into the wall.
func (s *Site) WallGap(box geom.Box, rect plan.Rect, w scene.Wall) float64 {
	return s.gap(box, rect, s.Face(w))
}

func (s *Site) gap(box geom.Box, rect plan.Rect, f Face) float64 {
	in := f.Inward
	gap := min(box.Min.X*in.X, box.Max.X*in.X) + min(box.Min.Y*in.Y, box.Max.Y*in.Y) - f.Middle.Dot(in)
	if s.boxed {
		return gap
	}
	off := rect.Center.Sub(f.Middle)
	if beside := math.Abs(off.Dot(f.Along)) - f.Half - min(rect.Reach(f.Along), plan.Of(box).Reach(f.Along)); beside > -1e-3 || off.Dot(in) < -scene.WallThickness {
		return max(beside, line(f).Gap(rect), 0) + f.Thickness // it is not before this wall at all
	}
	return max(gap, off.Dot(in)-rect.Reach(in))
}

// Outside returns how far what a box and a plan both hold reaches past a wall or the ceiling.
func (s *Site) Outside(box geom.Box, rect plan.Rect) float64 {
	out := max(0, box.Max.Z-s.Ceiling())
	for _, f := range s.faces {
		out = max(out, -s.gap(box, rect, f))
	}
	if !s.Boxed() {
		out = max(out, s.outline.Distance(rect.Center))
	}
	return out
}
