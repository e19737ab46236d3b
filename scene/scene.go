package scene

import (
	"slices"

	"setpiece/assets"
	"setpiece/diagnostic"
	"setpiece/geom"
	"setpiece/scenegraph"
)

// Version is the version of scene.json that this package writes, and the newest it reads.
const Version = 1

// A Scene is a graph made real.
type Scene struct {
	Version int     `json:"version"`
	Seed    uint64  `json:"seed"`
	Score   float64 `json:"score"`
	Unmet   []Unmet `json:"unmet"`
	// Warnings are all that there is to say of the scene, shortfalls included.
	Warnings diagnostic.List   `json:"-"`
	Ground   scenegraph.Ground `json:"ground"`
	// Waterline is the height of the surface when the ground is water. What floats reaches down to z = 0.
	Waterline float64 `json:"waterline,omitempty"`
	// A scene has a room, a site or neither.
	Room *Room `json:"room,omitempty"`
	Site *Site `json:"site,omitempty"`
	// Light is the graph's, and Cameras are where the graph's have been put. A scene that is in no folder has none.
	Light   scenegraph.Light `json:"light,omitzero"`
	Cameras []Camera         `json:"cameras,omitempty"`
	Objects []Object         `json:"objects"`
}

// An Unmet is a relation of the graph that does not hold in the scene.
type Unmet struct {
	Relation scenegraph.Relation `json:"relation"`
	Reason   string              `json:"reason"`
}

// An Object is one placed copy of a graph's object. JSON holds all of it but the mesh.
type Object struct {
	ID     string // of this copy
	Object string // the graph's id
	Name   string
	Asset  string // the model's id
	Source string // the source that served the model
	Credit assets.Credit
	geom.Instance
	// Fixed is set for what is held in place and need not rest on anything.
	Fixed bool
	// Lit is set for a lamp, a screen or a fire that is on.
	Lit bool
	// Action is set for a posed figure: its stance, and after a space any action. Pressed is how far, in
	// metres, its deepest point would lie in a thing if flesh did not give.
	Action  string
	Pressed float64
	// RestingOn lists the copies that carry this one, or "ground".
	RestingOn []string
	// Parent is the copy that this one would move with, if any, so that the objects form a tree.
	Parent string
	// Matter is what the graph says of its weight and grip. It is kept in the graph alone.
	Matter scenegraph.Matter
	// Physics is derived, as RestingOn is.
	Physics Physics
}

// Physics is how an object weighs and grips, in its own frame after scaling. The solver, the check and every export use these values.
type Physics struct {
	Mass         float64    `json:"mass"` // kilograms
	CenterOfMass [3]float64 `json:"center_of_mass"`
	// Inertia is about that centre, in kg·m²: xx, yy, zz, xy, xz and yz.
	Inertia  [6]float64 `json:"inertia"`
	Friction float64    `json:"friction"`
}

// Object returns the copy with the given id, or nil.
func (s *Scene) Object(id string) *Object {
	if i := slices.IndexFunc(s.Objects, func(o Object) bool { return o.ID == id }); i >= 0 {
		return &s.Objects[i]
	}
	return nil
}

// Rooms returns the room, or one for each space of the site.
func (s *Scene) Rooms() []*Room {
	if s.Room != nil {
		return []*Room{s.Room}
	}
	return s.Site.Rooms()
}

// WithWalls returns the objects, followed by any walls.
func (s *Scene) WithWalls() []Object {
	objects := slices.Clone(s.Objects)
	for _, r := range s.Rooms() {
		objects = append(objects, r.Shell()...)
	}
	return objects
}

// Bounds returns the box around the objects and the inside of any room.
func (s *Scene) Bounds() geom.Box {
	box := geom.EmptyBox()
	for _, r := range s.Rooms() {
		box = box.Union(r.Inside())
	}
	for _, o := range s.Objects {
		box = box.Union(o.Bounds())
	}
	return box
}

// Clone returns a copy of s that shares only the meshes with it.
func (s *Scene) Clone() *Scene {
	c := *s
	c.Unmet, c.Warnings, c.Objects = slices.Clone(s.Unmet), slices.Clone(s.Warnings), slices.Clone(s.Objects)
	for i := range c.Objects {
		c.Objects[i].RestingOn = slices.Clone(c.Objects[i].RestingOn)
	}
	if s.Room != nil {
		c.Room = s.Room.Clone()
	}
	c.Site, c.Cameras = s.Site.Clone(), slices.Clone(s.Cameras)
	return &c
}
