package form

import (
	"math"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/base/list"
	"setpiece/internal/mesh/joints"
	"setpiece/internal/spatial/plan"
	"setpiece/physics"
)

// A Joint is one of a form's, with all that it moves.
type Joint struct {
	*geom.Joint
	// Moving is the form of that alone, as it is posed now.
	Moving *Form
	// Sweep is the box around it over its whole range.
	Sweep geom.Box
	// Simple is set for a door, a drawer or a lid, as opposed to a joint of a chain.
	Simple bool
}

// Joints returns the form's joints, each after the one that carries it.
func (f *Form) Joints() []Joint { return f.joints() }

func (f *Form) findJoints() (found []Joint) {
	const steps = 8
	all := f.mesh().Joints()
	for _, j := range all {
		parts := slices.DeleteFunc(slices.Clone(f.parts), func(p geom.Part) bool { return !p.Joint.Under(j.Name) })
		for i := range parts {
			parts[i].Joint = nil
		}
		scaled := j.Mapped(func(v r3.Vector) r3.Vector {
			return r3.Vector{X: v.X * f.Scale.X, Y: v.Y * f.Scale.Y, Z: v.Z * f.Scale.Z}
		})
		joint := Joint{Joint: scaled, Moving: newForm(&geom.Mesh{Parts: parts}, f.Scale), Sweep: geom.EmptyBox()}
		joint.Simple = j.Parent == nil && !j.Endless && !slices.ContainsFunc(all, func(other *geom.Joint) bool { return other.Parent.Under(j.Name) })
		for i := range steps + 1 {
			joint.Sweep = joint.Sweep.Union(physics.Body{Shape: joint.Moving.Shape, Pose: scaled.Motion(scaled.Opened(float64(i) / steps))}.Bounds())
		}
		found = append(found, joint)
	}
	return found
}

// Into returns the joints that one opens to put something in a part of the form.
func (f *Form) Into(part string) []Joint {
	if len(f.Joints()) == 0 {
		return nil
	}
	return f.simple(joints.Into(f.mesh(), part))
}

// Called returns all the doors, drawers and lids that a phrase fits.
func (f *Form) Called(part string) []Joint { return f.simple(joints.Called(f.mesh(), part, true)) }

// Without returns the shape of all that a joint does not move.
func (f *Form) Without(j Joint) *physics.Shape {
	return physics.NewShape(&geom.Mesh{Parts: slices.DeleteFunc(slices.Clone(f.parts), func(p geom.Part) bool { return p.Joint.Under(j.Name) })}, f.Scale)
}

func (f *Form) simple(meant []*geom.Joint) []Joint {
	return slices.DeleteFunc(slices.Clone(f.Joints()), func(j Joint) bool {
		return !j.Simple || !slices.ContainsFunc(meant, func(m *geom.Joint) bool { return m.Name == j.Name })
	})
}

// Inside returns the surfaces that a joint gives the way to: the floor of a drawer, or the shelves behind a door.
func (f *Form) Inside(j Joint) []*Surface {
	if j.Slides {
		floors := j.Moving.Surfaces()
		if len(floors) == 0 {
			return nil
		}
		floor := *list.Cheapest(floors, func(s *Surface) float64 { return -s.Area })
		from := plan.Lift(floor.Middle, floor.Height+physics.Slop)
		if hit, covered := physics.Raycast(f.body(), from, r3.Vector{Z: 1}, math.Inf(1)); covered {
			floor.Headroom = hit.Distance
		} else if out := floor.Bounds.Y; out.Lo < f.Made.Min.Y && f.Made.Min.Y < out.Hi { // Things go where they show.
			floor.Bounds.Y.Hi = f.Made.Min.Y
			floor.Middle.Y = floor.Bounds.Y.Center()
		}
		return []*Surface{&floor}
	}
	const lip = 0.05 // metres by which a shelf may lie past the edge of its door
	shut := physics.Body{Shape: j.Moving.Shape, Pose: j.Motion(j.Shut)}.Bounds()
	return slices.DeleteFunc(slices.Clone(f.Surfaces()), func(s *Surface) bool {
		behind := s.Height > shut.Min.Z-lip && s.Height < shut.Max.Z-lip && s.Bounds.X.Lo < shut.Center().X && shut.Center().X < s.Bounds.X.Hi
		return !s.Covered() || !behind || f.moves(s)
	})
}

// moves reports whether a surface is on a door or in a drawer that is open, and so is no place to put what is on the form.
func (f *Form) moves(s *Surface) bool {
	return f.Core != f.Box && f.Core.Grow(physics.Slop).Add(plan.Lift(s.Middle, s.Height)) != f.Core.Grow(physics.Slop)
}
