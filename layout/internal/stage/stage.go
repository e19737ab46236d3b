// Package stage puts people into a scene whose things have their places, and cloths over things. For each
// person it proposes marks, such as each place on a sofa, poses the figure at the best of them
// against the real meshes, and keeps the first pose that presses nothing too deep and would stay up.
package stage

import (
	"cmp"
	"math"
	"slices"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/base/list"
	"setpiece/internal/figure/pose"
	"setpiece/internal/knowledge/action"
	"setpiece/internal/knowledge/cast"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/internal/spatial/site"
	"setpiece/physics"
	"setpiece/scene"
)

// A Stage is a scene that people are being added to.
type Stage struct {
	// Back is how many metres in front of its middle a piece of land is seen from, or zero.
	Back float64

	scene *scene.Scene
	world *measure.World
	items map[string]*measure.Item
	// movable reports whether a thing may be drawn out or fetched for someone.
	movable func(id string) bool
	// sitters counts the people on each thing.
	sitters map[string]int
}

// New returns the stage of a scene, which it changes.
func New(s *scene.Scene, movable func(id string) bool) *Stage {
	st := &Stage{scene: s, world: measure.NewWorld(site.OfScene(s)), items: map[string]*measure.Item{}, movable: movable, sitters: map[string]int{}}
	for _, o := range s.Objects {
		st.enter(st.item(o))
	}
	for _, o := range s.Objects {
		for _, id := range o.RestingOn {
			if below := st.items[id]; below != nil {
				st.items[o.ID].RestOn(below)
			}
			if o.Action != "" {
				st.sitters[id]++
			}
		}
	}
	return st
}

// item returns an object as an item that has its pose and is not in the world.
func (s *Stage) item(o scene.Object) *measure.Item {
	it := s.world.NewItem(o.ID, o.Name, measure.FormOf(&o))
	it.Fixed = o.Fixed
	it.Pose(o.Pose)
	return it
}

func (s *Stage) enter(it *measure.Item, on ...*measure.Item) {
	s.items[it.ID] = it
	s.world.Add(it, on)
}

// all returns the things that pass a test, in the order of the scene.
func (s *Stage) all(test func(*measure.Item) bool) (found []*measure.Item) {
	for _, o := range s.scene.Objects {
		if it := s.items[o.ID]; test(it) {
			found = append(found, it)
		}
	}
	return found
}

// around returns what a figure at a point could meet.
func (s *Stage) around(at r3.Vector, reach float64) pose.Set {
	set := pose.Set{Ground: s.world.Site.Ground}
	for _, it := range s.world.Near(geom.Box{Min: at, Max: at}.Grow(reach), nil) {
		set.Solids = append(set.Solids, solid(it))
	}
	return set
}

func solid(it *measure.Item) pose.Solid { return pose.Solid{Body: it.Body, Box: it.Box} }

func only(it *measure.Item) pose.Set { return pose.Set{Solids: []pose.Solid{solid(it)}} }

// open reports whether the scene is of a few things on bare ground, which are turned to be seen.
func (s *Stage) open() bool { return s.scene.Room == nil && s.scene.Site == nil }

// A Role is one person to be posed.
type Role struct {
	*cast.Part
	// Figure is their entry in the scene, but for its mesh and pose. Props are those of what they hold, but for the pose.
	Figure scene.Object
	Puppet *pose.Puppet
	Props  []scene.Object
	// Spot is where the layout or an edit has put them, or nil. They Keep it, and its heading, if they can.
	Spot *geom.Pose
	Keep bool
	// Free is set if nothing is said of where they are in a furnished room, so that they may choose open floor.
	Free bool
	// Company is how many are said to be on the same thing, and Place is this one's among them.
	Company, Place int
	// Toward is where their partner is or will be, or nil.
	Toward *r3.Vector
	// Number varies what is left to chance.
	Number uint64
}

// A mark is one place and way to play a role.
type mark struct {
	cost, yaw float64
	// on must bear the figure or be leant on, and at is worked at, with the hands on focus. Each may be nil.
	on, at, focus *measure.Item
	// take moves what must make way, and returns the trunk and legs.
	take func(t *try) (pose.Pose, bool)
}

// A try is the playing of a role at one mark.
type try struct {
	*Stage
	*Role
	mark
	set pose.Set
	// moved has the former poses of the things that made way.
	moved map[*measure.Item]geom.Pose
	// grips has where the hands go on a mount or a cart, by side, if they do.
	grips *[2]r3.Vector
	// slack is how far, in metres, the hands stand off from what they are on, after a pose in which they cut it.
	slack float64
	// toward is the way in which the figure bears on what it is on.
	toward r3.Vector
}

// The budget of a role: how many marks get a pose, and how many of those a mesh.
const mostPoses, mostMeshes = 14, 5

// Play adds a person and their props to the scene, and reports whether it found a way to. done is
// false if they then lack a thing that their action needs.
func (s *Stage) Play(r *Role) (done, ok bool) {
	poses, meshes := 0, 0
	for _, m := range list.SortedBy(s.marks(r), func(m mark) float64 { return m.cost }) {
		t := &try{Stage: s, Role: r, mark: m, moved: map[*measure.Item]geom.Pose{}, toward: r3.Vector{Z: -1}}
		if p, ok := m.take(t); ok {
			if poses++; t.settle(&p) {
				if meshes++; t.finish(p) {
					return t.equipped(), true
				}
			}
		}
		for it, was := range t.moved {
			s.world.Move(it, was)
		}
		if poses == mostPoses || meshes == mostMeshes {
			break
		}
	}
	return false, false
}

// equipped reports whether the figure has what its action is done at and with.
func (t *try) equipped() bool {
	e := t.Action
	if e == nil || e.Mimed {
		return true
	}
	const apart = 1.5 // metres between people who are still together
	if other := t.items[t.Partner]; e.Partner && other != nil && t.Stance.On == action.Ground && other.Rect.Gap(t.items[t.ID].Rect) > apart {
		return false
	}
	onLap := len(t.Props) > 0 && e.Sets.Has(t.items[t.Props[0].ID].Concept)
	return (e.Holds == nil || len(t.Props) > 0) && (e.At == nil || t.at != nil || onLap || t.on != nil && e.At.Has(t.on.Concept))
}

func (s *Stage) marks(r *Role) []mark {
	switch r.Stance.On {
	case action.Seat:
		return s.seats(r)
	case action.Berth:
		if r.On != "" {
			return s.berths(r)
		}
	case action.Mount:
		return s.saddles(r)
	case action.Board:
		return s.boards(r)
	case action.Ladder:
		return s.rungs(r)
	case action.Prop:
		return s.backrests(r)
	}
	if stations := s.stations(r); len(stations) > 0 && r.On == "" && !r.Keep {
		return stations
	}
	return s.spots(r)
}

// Viewer is how many degrees round from the front a scene on open ground is most often seen.
const Viewer = 25

// view returns what it costs to face some way, for how well the action is then seen.
func (s *Stage) view(r *Role, yaw float64) float64 {
	best, viewer := cmp.Or(r.Doing().View, r.Stance.View)*pose.Degree, Viewer*pose.Degree
	if !s.open() {
		return 0.15 * plan.Turn(yaw, 0)
	}
	return 0.7 * min(plan.Turn(yaw, viewer+best), 0.3+plan.Turn(yaw, viewer-best))
}

// away returns what it costs to be at a point, for how far that is from where the role belongs.
func (s *Stage) away(r *Role, at r2.Point) (cost float64) {
	if r.Spot != nil && !r.Free {
		cost = 2 * at.Sub(plan.Flat(r.Spot.Position)).Norm()
	}
	for _, id := range r.Beside {
		if it := s.items[id]; it != nil && id != r.Watched {
			cost += it.Rect.Gap(plan.Rect{Center: at, Right: it.Rect.Right})
		}
	}
	return cost
}

// chance returns a number from 0 to 1 that depends only on the role and some others.
func (r *Role) chance(keys ...float64) float64 {
	x := float64(r.Number%9973) + 0.5
	for _, key := range keys {
		x = x*1.618 + 12.9898*key
	}
	_, fraction := math.Modf(math.Abs(43758.5453 * math.Sin(x)))
	return fraction
}

// move gives a thing another pose for as long as the try goes well, if it would rest there as it did.
func (t *try) move(it *measure.Item, to geom.Pose) bool {
	if !t.movable(it.ID) || it.Fixed || slices.ContainsFunc(it.Riders, func(rider *measure.Item) bool { return !rider.Floored() }) || t.sitters[it.ID] > 0 {
		return false
	}
	was, floored := it.Body.Pose, it.Floored()
	for _, lift := range []float64{0, measure.CoveringThickness + physics.Skin} {
		t.world.Move(it, to.Shift(r3.Vector{Z: lift}))
		if f := t.world.Footing(it); f.Clear() && t.world.Outside(it) <= physics.Slop {
			if fall := t.world.Fall(it); fall > physics.Slop && fall < 5*physics.Slop {
				t.world.Move(it, it.Body.Pose.Shift(r3.Vector{Z: physics.Skin - fall}))
			}
			if f = t.world.Footing(it); floored && t.world.Fall(it) <= physics.Slop || !floored && len(f.On) > 0 && slices.Contains(it.On, f.On[0]) && f.Stable(it) {
				t.moved[it] = cmp.Or(t.moved[it], was)
				return true
			}
		}
	}
	t.world.Move(it, was)
	return false
}

// commit adds an object to the scene, and records what was moved for it.
func (t *try) commit(o scene.Object, it *measure.Item, on ...*measure.Item) {
	t.scene.Objects = append(t.scene.Objects, o)
	t.enter(it, on...)
	for moved := range t.moved {
		t.scene.Object(moved.ID).Pose = moved.Body.Pose
	}
}

// points returns the vertices of a thing, in the world.
func (s *Stage) points(it *measure.Item) (points []r3.Vector) {
	in := s.scene.Object(it.ID).Instance
	in.Pose = it.Body.Pose
	for _, part := range in.Mesh.Parts {
		for _, v := range part.Positions {
			points = append(points, in.World(v))
		}
	}
	return points
}

func flat(dir r2.Point) r3.Vector { return plan.Lift(dir, 0) }

func up(metres float64) r3.Vector { return r3.Vector{Z: metres} }
