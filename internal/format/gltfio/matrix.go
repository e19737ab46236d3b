package gltfio

import (
	"math"

	"github.com/golang/geo/r3"
	"github.com/qmuntal/gltf"

	"setpiece/geom"
)

// A matrix is an affine map in our frame: the images of the three axes, then a move.
type matrix struct{ x, y, z, move r3.Vector }

var identity = matrix{x: r3.Vector{X: 1}, y: r3.Vector{Y: 1}, z: r3.Vector{Z: 1}}

// vector converts the first three numbers of v from glTF's frame.
func vector[T float32 | float64](v []T) r3.Vector {
	u := toZUp([3]T(v))
	return r3.Vector{X: float64(u[0]), Y: float64(u[1]), Z: float64(u[2])}
}

// matrixOf converts glTF's sixteen numbers, column by column.
func matrixOf[T float32 | float64](m []T) matrix {
	return matrix{vector(m), vector(m[8:]).Mul(-1), vector(m[4:]), vector(m[12:])}
}

// placement converts glTF's translation, rotation and scale. It has no mesh.
func placement[T float32 | float64](translation, rotation, scale []T) geom.Instance {
	axis := vector(rotation)
	return geom.Instance{
		Pose:  geom.Pose{Position: vector(translation), Rotation: unit(geom.Rotation{X: axis.X, Y: axis.Y, Z: axis.Z, W: float64(rotation[3])})},
		Scale: r3.Vector{X: float64(scale[0]), Y: float64(scale[2]), Z: float64(scale[1])},
	}
}

func compose(in geom.Instance) matrix {
	turn := in.Rotation.Apply
	return matrix{turn(r3.Vector{X: in.Scale.X}), turn(r3.Vector{Y: in.Scale.Y}), turn(r3.Vector{Z: in.Scale.Z}), in.Position}
}

func hasMatrix(n *gltf.Node) bool { return n.MatrixOrDefault() != gltf.DefaultMatrix }

func local(n *gltf.Node) matrix {
	if hasMatrix(n) {
		return matrixOf(n.Matrix[:])
	}
	return compose(placement(n.Translation[:], n.Rotation[:], n.Scale[:]))
}

// split returns a node's transform as a pose with a positive scale, and the mirror or shear
// that is left to bake into its mesh.
func split(n *gltf.Node) (geom.Instance, matrix) {
	if in := placement(n.Translation[:], n.Rotation[:], n.Scale[:]); !hasMatrix(n) && min(in.Scale.X, in.Scale.Y, in.Scale.Z) > 0 {
		return in, identity
	}
	m := local(n)
	in := geom.Instance{Pose: geom.Pose{Position: m.move, Rotation: geom.Rotation{W: 1}}, Scale: r3.Vector{X: 1, Y: 1, Z: 1}}
	if m.determinant() != 0 {
		// Up and front are kept, so a mirrored object still stands and faces as it did.
		tilt := geom.Align(identity.z, m.z)
		back := tilt.Inverse().Apply(m.y)
		in.Rotation = geom.Yaw(math.Atan2(-back.X, back.Y)).Then(tilt)
		in.Scale = r3.Vector{X: m.x.Norm(), Y: m.y.Norm(), Z: m.z.Norm()}
	}
	rest := undo(in).times(m)
	if rest.x.Distance(identity.x)+rest.y.Distance(identity.y)+rest.z.Distance(identity.z) < 1e-5 {
		return in, identity // a difference that small is the rounding of the file's float32 numbers
	}
	rest.move = r3.Vector{}
	return in, rest
}

// undo returns the inverse of compose(in).
func undo(in geom.Instance) matrix {
	shrink := matrix{x: r3.Vector{X: 1 / in.Scale.X}, y: r3.Vector{Y: 1 / in.Scale.Y}, z: r3.Vector{Z: 1 / in.Scale.Z}}
	return shrink.times(compose(geom.Instance{Pose: in.Inverse(), Scale: r3.Vector{X: 1, Y: 1, Z: 1}}))
}

func (m matrix) direction(v r3.Vector) r3.Vector {
	return m.x.Mul(v.X).Add(m.y.Mul(v.Y)).Add(m.z.Mul(v.Z))
}

func (m matrix) point(v r3.Vector) r3.Vector { return m.direction(v).Add(m.move) }

// times returns the map that applies n first and m after it.
func (m matrix) times(n matrix) matrix {
	return matrix{m.direction(n.x), m.direction(n.y), m.direction(n.z), m.point(n.move)}
}

func (m matrix) determinant() float64 { return m.x.Cross(m.y).Dot(m.z) }

// normals returns the map that keeps normals square to a surface under m, apart from their length.
func (m matrix) normals() matrix {
	sign := math.Copysign(1, m.determinant())
	return matrix{x: m.y.Cross(m.z).Mul(sign), y: m.z.Cross(m.x).Mul(sign), z: m.x.Cross(m.y).Mul(sign)}
}

// apply returns part moved by m. A mirror turns the triangles round, to keep their outside out.
func (m matrix) apply(part geom.Part) geom.Part {
	if m == identity {
		return part
	}
	out := part
	out.Joint, out.Mass = part.Joint.Mapped(m.point), part.Mass*math.Abs(m.determinant())
	out.Material = part.Material.Scaled(math.Cbrt(math.Abs(m.determinant())), "thicknessFactor") // glTF gives it in the mesh's frame
	out.Positions = make([]geom.Vertex, len(part.Positions))
	for i, v := range part.Positions {
		out.Positions[i] = geom.VertexOf(m.point(v.Vector()))
	}
	if part.Normals != nil {
		turn := m.normals()
		out.Normals = make([]geom.Vertex, len(part.Normals))
		for i, n := range part.Normals {
			out.Normals[i] = unitNormal(geom.VertexOf(turn.direction(n.Vector()).Normalize()))
		}
	}
	if m.determinant() < 0 {
		out.Triangles = make([][3]uint32, len(part.Triangles))
		for i, t := range part.Triangles {
			out.Triangles[i] = [3]uint32{t[0], t[2], t[1]}
		}
	}
	return out
}
