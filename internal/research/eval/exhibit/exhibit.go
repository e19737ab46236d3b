// Package exhibit is a scene as every judge gets it, whichever method made it: named meshes, and
// what their names and places say of how each is held up.
package exhibit

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/format/gltfio"
	"setpiece/internal/format/importer"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/spatial/plan"
	"setpiece/physics"
	"setpiece/scene"
)

// Reach is the widest gap, in metres, between a thing and what it is fixed to.
const Reach = 0.01

// A Hold is how a thing is held up.
type Hold int

// The holds. All but the first need no support from below.
const (
	Rests  Hold = iota
	OnWall      // or in it
	OnCeiling
	Hangs // from another thing, or in a hand
	Sunk  // in uneven ground, or in water
)

// A Thing is one object.
type Thing struct {
	scene.Object
	Kind *concept.Concept
	Body physics.Body
	Box  geom.Box  // in the world
	Rect plan.Rect // its own box, seen from above
	Hold Hold
}

// SetIn reports whether a thing belongs partly inside a wall or the ground.
func (t *Thing) SetIn() bool {
	return t.Hold == Sunk || t.Hold == OnWall && t.Kind.Has(concept.Opening)
}

// Triangles returns those of a thing, in the world.
func (t *Thing) Triangles() (all [][3]r3.Vector) {
	for _, part := range t.Mesh.Parts {
		for _, c := range part.Triangles {
			all = append(all, [3]r3.Vector{t.World(part.Positions[c[0]]), t.World(part.Positions[c[1]]), t.World(part.Positions[c[2]])})
		}
	}
	return all
}

// An Exhibit is a scene to be judged.
type Exhibit struct {
	Things        []*Thing
	Walls, Floors []*Thing
	Indoors       bool
	// Ceiling is the height of the walls, or else of the highest thing.
	Ceiling float64
	// Uneven is set if the ground is not one level plane of dry land.
	Uneven bool
}

// Of returns the exhibit of a file's root nodes.
func Of(nodes []gltfio.Node) (*Exhibit, error) {
	bare := importer.Strip(nodes)
	if len(bare.Things) == 0 {
		return nil, errors.New("it holds nothing but ground and walls")
	}
	e, shapes := &Exhibit{Indoors: bare.Indoors}, map[geom.Instance]*physics.Shape{}
	thing := func(o scene.Object) *Thing {
		form := geom.Instance{Mesh: o.Mesh, Scale: o.Scale}
		if shapes[form] == nil {
			shapes[form] = physics.NewShape(o.Mesh, o.Scale)
		}
		t := &Thing{Object: o, Kind: concept.For(o.Name), Body: physics.Body{Shape: shapes[form], Pose: o.Pose}}
		t.Box, t.Rect = t.Body.Bounds(), plan.Turned(physics.Body{Shape: shapes[form]}.Bounds(), plan.Flat(o.Position), o.Rotation.Heading())
		return t
	}
	for i, in := range bare.Walls {
		e.Walls = append(e.Walls, thing(scene.Object{ID: fmt.Sprint("wall ", i+1), Name: "wall", Fixed: true, Instance: in}))
		e.Ceiling = max(e.Ceiling, e.Walls[i].Box.Max.Z)
	}
	for i, in := range bare.Floors {
		e.Floors = append(e.Floors, thing(scene.Object{ID: fmt.Sprint("floor ", i+1), Name: "ground", Fixed: true, Instance: in}))
		e.Uneven = e.Uneven || uneven(in)
	}
	for _, o := range bare.Things {
		t := thing(o)
		if e.Things = append(e.Things, t); e.Walls == nil {
			e.Ceiling = max(e.Ceiling, t.Box.Max.Z)
		}
	}
	for _, t := range e.Things {
		t.Hold = e.hold(t)
		t.Fixed = t.Hold != Rests
	}
	return e, nil
}

// uneven reports whether a ground has water, or faces the sky at more heights than one.
func uneven(ground geom.Instance) bool {
	low, high := math.Inf(1), math.Inf(-1)
	for _, part := range ground.Mesh.Parts {
		if strings.Contains(strings.ToLower(meshops.MaterialOf(&part).Name), "water") {
			return true
		}
		for _, t := range part.Triangles {
			if ground.Rotation.Apply(meshops.Area(&part, t)).Normalize().Z > 0.5 {
				for _, corner := range t {
					z := ground.World(part.Positions[corner]).Z
					low, high = min(low, z), max(high, z)
				}
			}
		}
	}
	return high-low > Reach
}

// hold reads off how a thing is held. What stands on the floor by its kind is never taken to hang.
func (e *Exhibit) hold(t *Thing) Hold {
	const above = 0.05 // metres, from which a thing is off the floor
	stands := t.Kind.Has(concept.Furniture|concept.Large|concept.Being) && !t.Kind.Has(concept.Mounted|concept.Ceiling)
	switch {
	case e.Uneven && slices.ContainsFunc(e.Floors, func(f *Thing) bool { return physics.Overlaps(t.Body, f.Body) }),
		e.Uneven && t.Kind.Has(concept.Rooted|concept.Plant) && t.near(e.Floors, Reach):
		return Sunk
	case t.Kind.Has(concept.Opening) && (e.Indoors || t.near(e.Walls, 10*Reach)), t.Kind.Has(concept.Drapery) && t.near(e.Walls, 20*Reach):
		return OnWall
	case t.Box.Min.Z < above && !t.Kind.Has(concept.Mounted), t.borne(e.Things):
		return Rests
	case t.Kind.Has(concept.Ceiling) && e.Walls == nil, e.Walls != nil && math.Abs(t.Box.Max.Z-e.Ceiling) <= Reach && !stands:
		return OnCeiling
	case t.near(e.Walls, Reach) && !t.Kind.Has(concept.Seat|concept.Berth|concept.Large|concept.Being):
		return OnWall
	case !stands && slices.ContainsFunc(e.Things, t.hangsFrom):
		return Hangs
	}
	return Rests
}

func (t *Thing) near(others []*Thing, reach float64) bool {
	return slices.ContainsFunc(others, func(o *Thing) bool {
		if o == t || !o.Box.Meets(t.Box.Grow(reach)) {
			return false
		}
		gap, _ := physics.Distance(t.Body, o.Body, 2*reach)
		return gap <= reach
	})
}

func (t *Thing) contacts(o *Thing) []physics.Contact {
	if o == t || !o.Box.Meets(t.Box.Grow(physics.Slop)) {
		return nil
	}
	return physics.Contacts(t.Body, o.Body, physics.Slop)
}

// borne reports whether the things that t touches would hold it still.
func (t *Thing) borne(others []*Thing) bool {
	var all []physics.Contact
	for _, o := range others {
		if o.Box.Min.Z < t.Box.Min.Z {
			all = append(all, t.contacts(o)...)
		}
	}
	return physics.Balanced(t.Body, all)
}

// hangsFrom reports whether t is in a person's hands, or touches something larger above its own centre.
func (t *Thing) hangsFrom(o *Thing) bool {
	if o.Kind.Has(concept.Person) {
		return t.near([]*Thing{o}, 2*Reach)
	}
	return o.Box.Extent() > t.Box.Extent() && slices.ContainsFunc(t.contacts(o), func(c physics.Contact) bool { return c.Point.Z >= t.Body.Center().Z })
}

// Scene returns the things and the walls, with any ground that is not the plane z = 0 raised above that.
func (e *Exhibit) Scene() *scene.Scene {
	s, all, lowest := new(scene.Scene), slices.Concat(e.Things, e.Walls), 0.0
	if e.Uneven {
		all = append(all, e.Floors...)
		lowest = slices.MinFunc(all, func(a, b *Thing) int { return cmp.Compare(a.Box.Min.Z, b.Box.Min.Z) }).Box.Min.Z - 1
	}
	for _, t := range all {
		o := t.Object
		o.Pose = o.Shift(r3.Vector{Z: -lowest})
		s.Objects = append(s.Objects, o)
	}
	return s
}

// OverFloor reports whether a point is above or below any floor.
func (e *Exhibit) OverFloor(p r3.Vector) bool {
	return slices.ContainsFunc(e.Floors, func(f *Thing) bool {
		_, hit := physics.Raycast(f.Body, r3.Vector{X: p.X, Y: p.Y, Z: f.Box.Max.Z + 1}, r3.Vector{Z: -1}, math.Inf(1))
		return hit
	})
}
