package furnish

import (
	"math"
	"slices"

	"github.com/golang/geo/r1"
	"github.com/golang/geo/r2"

	"setpiece/geom"
	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/place"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// The size of a door, and the wall that is left between an opening and a corner, in metres.
const doorWidth, doorHeight, jamb = 0.86, 2.05, 0.08

// rooms returns the spaces as rooms, with their open sides.
func (s *siting) rooms() []*scene.Room {
	floor := &scene.Site{}
	for _, space := range s.g.Site.Spaces {
		floor.Spaces = append(floor.Spaces, scene.Space{ID: space.ID, Type: space.Type, Outline: geom.PolygonOf(space.Outline), Height: 1, Open: space.Open})
	}
	return floor.Rooms()
}

// A stretch is a part of the inside of a wall, along its axis.
type stretch struct {
	scene.Face
	r1.Interval
}

func whole(f scene.Face) stretch {
	return stretch{f, r1.IntervalFromPoint(f.Middle.Dot(f.Axis())).Expanded(f.Half)}
}

func longest(all []stretch) (best stretch) {
	for _, st := range all {
		if st.Length() > best.Length() {
			best = st
		}
	}
	return best
}

// between returns the longest stretch of a room's walls that another lies behind.
func between(room, other *scene.Room) stretch {
	var all []stretch
	for _, f := range room.Faces() {
		for _, back := range other.Faces() {
			all = append(all, stretch{f, f.Shared(back)})
		}
	}
	return longest(all)
}

// pinnedOn returns the spans of a wall that are taken by pinned things with a trait, of any space.
func (s *siting) pinnedOn(f scene.Face, trait concept.Trait) (taken []r1.Interval) {
	const reach = 0.3 // metres from the face
	for _, o := range s.g.Objects {
		if c := concept.For(o.Name); o.Pose != nil && c.Has(trait) {
			at := r2.Point{X: o.Pose.Position[0], Y: o.Pose.Position[1]}
			if off := at.Sub(f.Middle); math.Abs(off.Dot(f.Inward)) < reach && math.Abs(off.Dot(f.Along)) < f.Half {
				taken = append(taken, r1.IntervalFromPoint(at.Dot(f.Axis())).Expanded(max(o.Width, c.Size.X)/2))
			}
		}
	}
	return taken
}

// freeOn returns the stretches of a wall that no opening takes.
func (s *siting) freeOn(room *scene.Room, f scene.Face) []stretch {
	taken := s.pinnedOn(f, concept.Opening)
	for _, o := range list.Keep(room.Openings, func(o scene.Opening) bool { return o.Wall == f.Wall }) {
		taken = append(taken, r1.IntervalFromPoint(o.Center).Expanded(o.Width/2))
	}
	free := []stretch{whole(f)}
	for _, span := range list.SortedBy(taken, func(span r1.Interval) float64 { return span.Lo }) {
		last := free[len(free)-1]
		free[len(free)-1].Hi = min(last.Hi, span.Lo)
		free = append(free, stretch{f, r1.Interval{Lo: max(last.Lo, span.Hi), Hi: last.Hi}})
	}
	return free
}

// outerStretches returns the longest free stretch of each outer wall, the longest first.
func (s *siting) outerStretches(room *scene.Room) (all []stretch) {
	for _, f := range list.Keep(room.Faces(), func(f scene.Face) bool { return f.Outer }) {
		all = append(all, longest(s.freeOn(room, f)))
	}
	return list.SortedBy(all, func(st stretch) float64 { return -st.Length() })
}

func (s *siting) pin(room *scene.Room, o scenegraph.Object, at r2.Point, z float64) {
	o.ID, o.Space = s.freeID(room.Space+"-", o.Name), room.Space
	o.Pose = &scenegraph.Pose{Position: [3]float64{math.Round(1000*at.X) / 1000, math.Round(1000*at.Y) / 1000, z}}
	s.g.Objects = append(s.g.Objects, o)
}

// addDoor puts a door at the end of a stretch that leaves the room its longest wall, or in the middle of a short one.
func (s *siting) addDoor(room *scene.Room, st stretch, color string) {
	slack, at := st.Length()/2-doorWidth/2-jamb, st.Center()
	if slack > jamb*2 {
		at += math.Copysign(slack, at-whole(st.Face).Center()+1e-3*(s.rng.Float64()-0.5))
	}
	s.pin(room, scenegraph.Object{Name: "door", Asset: "builtin:door", Color: color, Width: doorWidth, Height: doorHeight}, st.At(at), 0)
}

// addDoors gives the floor an entrance, and each space the door by which it is best reached from there. Doors that it has already stay.
func (s *siting) addDoors() {
	const innerColor, outerColor, never = "#f1eee6", "#5d4433", 100 // what it costs to walk through a room that is not for that
	rooms, spaces := s.rooms(), s.g.Site.Spaces
	through := func(i int) float64 {
		switch kind, _ := place.SpaceOf(spaces[i].Type); {
		case kind.Hall:
			return 0
		case kind.Through > 0:
			return kind.Through
		}
		return never
	}
	walks, from := slices.Repeat([]float64{math.Inf(1)}, len(rooms)), make([]int, len(rooms))
	entrance := s.addEntrance(rooms, through, outerColor)
	joined := func(i, j int) bool {
		st := between(rooms[i], rooms[j])
		return slices.Contains(spaces[i].Open, spaces[j].ID) || slices.Contains(spaces[j].Open, spaces[i].ID) ||
			slices.ContainsFunc(s.pinnedOn(st.Face, concept.Passage), st.InteriorIntersects)
	}
	walks[entrance] = 0
	for open := []int{entrance}; len(open) > 0; open = open[1:] {
		for to, room := range rooms {
			i, cost := open[0], walks[open[0]]+0.01
			switch length := between(room, rooms[i]).Length(); {
			case length < doorWidth+jamb:
				continue
			case joined(to, i), spaces[to].Off == spaces[i].ID:
			case spaces[to].Off != "":
				cost += never / 2
			default:
				cost += 0.1 + through(i)
			}
			if cost < walks[to] {
				walks[to], from[to], open = cost, i, append(open, to)
			}
		}
	}
	for i, room := range rooms {
		if i == entrance || math.IsInf(walks[i], 1) || joined(i, from[i]) {
			continue
		}
		if other := rooms[from[i]]; through(i) == 0 { // no door swings into a hall
			s.addDoor(other, between(other, room), innerColor)
		} else {
			s.addDoor(room, between(room, other), innerColor)
		}
	}
}

// addEntrance returns the space that has a door to the outside, after giving one to the likeliest if none has.
func (s *siting) addEntrance(rooms []*scene.Room, through func(int) float64, color string) int {
	var fit []int
	for i, room := range rooms {
		if slices.ContainsFunc(room.Faces(), func(f scene.Face) bool { return f.Outer && s.pinnedOn(f, concept.Passage) != nil }) {
			return i
		}
		if outer := s.outerStretches(room); len(outer) > 0 && outer[0].Length() >= doorWidth+jamb {
			fit = append(fit, i)
		}
	}
	if len(fit) == 0 {
		return 0
	}
	i := list.Cheapest(fit, through)
	// A picture looks over the front and the right wall, where a door is missed least.
	s.addDoor(rooms[i], list.Cheapest(list.Keep(s.outerStretches(rooms[i]), func(st stretch) bool { return st.Length() >= doorWidth+jamb }), func(st stretch) float64 {
		return st.Length()/4 + st.Inward.X - st.Inward.Y
	}), color)
	return i
}

// addWindows gives each space that has none its windows, evenly along its longest outer wall, and in a large one along a second.
func (s *siting) addWindows() {
	const pier, pitch, large, narrowest = 0.3, 3.2, 17, 0.5 // metres of wall beside a window, and for each; square metres; metres
	for _, room := range s.rooms() {
		kind, _ := place.SpaceOf(room.Type)
		named := func(o scenegraph.Object) bool {
			return o.Space == room.Space && concept.For(o.Name).Has(concept.Glazed)
		}
		ruledOut := func(name string) bool { return concept.For(name).Has(concept.Glazed) }
		if kind.Window == nil || slices.ContainsFunc(s.g.Objects, named) || slices.ContainsFunc(s.g.Site.Without, ruledOut) {
			continue
		}
		walls := s.outerStretches(room)
		if len(walls) > 1 && room.Outline().Area() < large { // the shorter leaves more wall to furnish
			walls = list.Keep(walls, func(st stretch) bool { return st.Length() > kind.Window[0]+2*pier || st == walls[0] })
			walls = walls[len(walls)-1:]
		}
		for i, st := range walls[:min(len(walls), 2)] {
			n, width := max(1, math.Floor(st.Length()/pitch)-float64(i)), min(kind.Window[0], tenths(st.Length()-2*pier))
			for k := 0.0; k < n && width >= narrowest; k++ {
				s.pin(room, scenegraph.Object{Name: "window", Asset: "builtin:window", Width: width, Depth: scene.WallThickness, Height: kind.Window[1]}, st.At(st.Lo+st.Length()*(k+0.5)/n), kind.Window[2])
			}
		}
	}
}
