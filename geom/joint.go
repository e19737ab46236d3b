package geom

import (
	"math"
	"slices"

	"github.com/golang/geo/r3"
)

// A Joint lets some parts of a mesh turn or slide: a door, a drawer, a link of an arm. Joints of one
// mesh that have the same name are the same. Like a mesh, a joint never changes.
type Joint struct {
	Name string
	// Slides is set for one that moves along its axis. Any other turns about it, by the right-hand rule.
	Slides bool
	// Endless is set for one that turns without a stop, as a wheel does.
	Endless bool
	// Origin and the unit vector Axis are in the frame of the mesh, as that is posed now.
	Origin, Axis r3.Vector
	// Shut and Open are its lower and upper limits, and At is where the mesh has it. They are radians
	// or metres from where its maker left it.
	Shut, Open, At float64
	// Parent is the joint that carries it, or nil.
	Parent *Joint
}

// Share returns how far open the joint is, from 0 to 1.
func (j *Joint) Share() float64 { return (j.At - j.Shut) / (j.Open - j.Shut) }

// Opened returns where the joint is when it is open by a share.
func (j *Joint) Opened(share float64) float64 { return j.Shut + share*(j.Open-j.Shut) }

// Motion returns the move that takes the joint's parts from where they are to another value.
func (j *Joint) Motion(to float64) Pose {
	if j.Slides {
		return Pose{Position: j.Axis.Mul(to - j.At), Rotation: Rotation{W: 1}}
	}
	return Pose{}.Pivot(j.Origin, AxisAngle(j.Axis, to-j.At))
}

// Under reports whether j is the named joint or is carried by it. It allows a nil j.
func (j *Joint) Under(name string) bool {
	return j != nil && (j.Name == name || j.Parent.Under(name))
}

// Mapped returns j and those that carry it under an affine map, which may mirror. It allows a nil j.
func (j *Joint) Mapped(point func(r3.Vector) r3.Vector) *Joint {
	if j == nil {
		return nil
	}
	zero := point(r3.Vector{})
	direction := func(v r3.Vector) r3.Vector { return point(v).Sub(zero) }
	out, axis := *j, direction(j.Axis)
	out.Origin, out.Axis, out.Parent = point(j.Origin), axis.Normalize(), j.Parent.Mapped(point)
	if k := axis.Norm(); j.Slides {
		out.Shut, out.Open, out.At = k*j.Shut, k*j.Open, k*j.At
	} else if direction(r3.Vector{X: 1}).Cross(direction(r3.Vector{Y: 1})).Dot(direction(r3.Vector{Z: 1})) < 0 {
		out.Axis = out.Axis.Mul(-1)
	}
	return &out
}

// Sound reports whether j and those that carry it have names, unit axes and finite limits that hold At and zero.
func (j *Joint) Sound() bool {
	const rounding = 1e-6
	return j == nil || j.Name != "" && math.Abs(j.Axis.Norm()-1) < rounding && j.Origin.Norm()+j.Open-j.Shut < math.MaxFloat32 &&
		j.Shut < j.Open && j.Shut <= min(j.At, 0)+rounding && max(j.At, 0) <= j.Open+rounding && !j.Parent.Under(j.Name) && j.Parent.Sound()
}

// Joints returns the joints of m, each after the one that carries it.
func (m *Mesh) Joints() (joints []*Joint) {
	var add func(j *Joint)
	add = func(j *Joint) {
		if j != nil && !slices.ContainsFunc(joints, func(known *Joint) bool { return known.Name == j.Name }) {
			add(j.Parent)
			joints = append(joints, j)
		}
	}
	for _, part := range m.Parts {
		add(part.Joint)
	}
	return joints
}

// Link returns the parts of m that move with the named joint and no other. The empty name gives those that stay.
func (m *Mesh) Link(joint string) *Mesh {
	return &Mesh{Parts: slices.DeleteFunc(slices.Clone(m.Parts), func(p Part) bool {
		return p.Joint == nil && joint != "" || p.Joint != nil && p.Joint.Name != joint
	})}
}

// Moved returns m with each joint at the value that to gives for it, or m itself if none moves.
func (m *Mesh) Moved(to func(*Joint) float64) *Mesh {
	motions, moved := map[string]Pose{}, map[string]*Joint{}
	for _, j := range m.Joints() {
		var carried Pose
		now := *j
		if j.Parent != nil && moved[j.Parent.Name] != nil {
			carried, now.Parent = motions[j.Parent.Name], moved[j.Parent.Name]
		}
		if now.At = to(j); now != *j {
			now.Origin, now.Axis = carried.Apply(j.Origin), carried.Rotation.Apply(j.Axis)
			motions[j.Name], moved[j.Name] = j.Motion(now.At).Then(carried), &now
		}
	}
	if len(moved) == 0 {
		return m
	}
	out := &Mesh{Parts: slices.Clone(m.Parts)}
	for i, part := range m.Parts {
		if j := part.Joint; j != nil && moved[j.Name] != nil {
			out.Parts[i] = (&Mesh{Parts: []Part{part}}).Transformed(r3.Vector{X: 1, Y: 1, Z: 1}, motions[j.Name]).Parts[0]
			out.Parts[i].Joint = moved[j.Name]
		}
	}
	return out
}

// AsMade returns m with every joint where its maker left it. The size of a thing is that of this mesh.
func (m *Mesh) AsMade() *Mesh { return m.Moved(func(*Joint) float64 { return 0 }) }
