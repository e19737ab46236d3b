package geom

import "github.com/golang/geo/r3"

// A Pose is a rigid placement: a rotation about the origin, then a move.
type Pose struct {
	Position r3.Vector
	Rotation Rotation
}

// Apply maps a point from the object's frame to the world.
func (p Pose) Apply(v r3.Vector) r3.Vector { return p.Rotation.Apply(v).Add(p.Position) }

// Inverse returns the pose that maps the world to the object's frame.
func (p Pose) Inverse() Pose {
	back := p.Rotation.Inverse()
	return Pose{back.Apply(p.Position).Mul(-1), back}
}

// Then returns the pose that applies p first and next after it.
func (p Pose) Then(next Pose) Pose {
	return Pose{next.Apply(p.Position), p.Rotation.Then(next.Rotation)}
}

// Shift returns p moved by d.
func (p Pose) Shift(d r3.Vector) Pose { return Pose{p.Position.Add(d), p.Rotation} }

// Pivot returns p turned by q about a point of the world.
func (p Pose) Pivot(about r3.Vector, q Rotation) Pose {
	return Pose{q.Apply(p.Position.Sub(about)).Add(about), p.Rotation.Then(q)}
}

// An Instance is a mesh in the world. A vertex v lies at Pose.Apply(Scale · v).
type Instance struct {
	Mesh *Mesh
	Pose
	Scale r3.Vector // positive along each of the mesh's own axes
}

// World maps a vertex of the mesh to the world.
func (in Instance) World(v Vertex) r3.Vector {
	p := v.Vector()
	return in.Apply(r3.Vector{X: p.X * in.Scale.X, Y: p.Y * in.Scale.Y, Z: p.Z * in.Scale.Z})
}

// Bounds returns the exact box around the instance's triangles.
func (in Instance) Bounds() Box {
	box := EmptyBox()
	for _, part := range in.Mesh.Parts {
		used := make([]bool, len(part.Positions))
		for _, t := range part.Triangles {
			used[t[0]], used[t[1]], used[t[2]] = true, true, true
		}
		for i, v := range part.Positions {
			if used[i] {
				box = box.Add(in.World(v))
			}
		}
	}
	return box
}

// InPlace returns the instance of a mesh that is given in world coordinates.
func InPlace(m *Mesh) Instance {
	return Instance{Mesh: m, Pose: Pose{Rotation: Rotation{W: 1}}, Scale: r3.Vector{X: 1, Y: 1, Z: 1}}
}
