package physics

import (
	"cmp"
	"math"
	"sync"

	"github.com/golang/geo/r3"

	"setpiece/geom"
)

// A Shape is a mesh made ready for queries. It never changes.
type Shape struct {
	faces  []face // in the order of the tree's leaves
	nodes  []node // the root first
	center r3.Vector
	radius float64 // of a ball about center that holds the shape
	// friction is zero for the usual one.
	friction float64
}

// With returns the same triangles with another centre of mass and another coefficient of friction.
func (s *Shape) With(center r3.Vector, friction float64) *Shape {
	out := &Shape{faces: s.faces, nodes: s.nodes, center: center, friction: friction}
	if len(s.nodes) > 0 {
		out.radius = center.Sub(s.nodes[0].center).Abs().Add(s.nodes[0].half).Norm()
	}
	return out
}

// grip returns the coefficient of friction between two bodies.
func grip(a, b Body) float64 {
	return min(cmp.Or(a.Shape.friction, Friction), cmp.Or(b.Shape.friction, Friction))
}

// A face is a triangle as it is stored.
type face [3]geom.Vertex

func (f *face) triangle() triangle { return triangle{f[0].Vector(), f[1].Vector(), f[2].Vector()} }

// NewShape prepares a mesh, stretched by scale along its own axes. Triangles without area are
// left out; a shape that has no others touches nothing.
func NewShape(mesh *geom.Mesh, scale r3.Vector) *Shape {
	stretch := geom.Instance{Scale: scale}
	faces := make([]face, 0, mesh.TriangleCount())
	var moment r3.Vector
	var area float64
	for _, part := range mesh.Parts {
		points := make([]geom.Vertex, len(part.Positions))
		for i, v := range part.Positions {
			points[i] = geom.VertexOf(stretch.World(v))
		}
		for _, t := range part.Triangles {
			f := face{points[t[0]], points[t[1]], points[t[2]]}
			tri := f.triangle()
			if a := tri.normal().Norm(); a > thinnest*longest(&tri) && !math.IsInf(a, 0) {
				faces = append(faces, f)
				area += a
				moment = moment.Add(tri[0].Add(tri[1]).Add(tri[2]).Mul(a / 3))
			}
		}
	}
	s := &Shape{}
	if len(faces) == 0 {
		return s
	}
	s.faces, s.nodes = buildTree(faces)
	s.center = moment.Mul(1 / area)
	s.radius = s.center.Sub(s.nodes[0].center).Abs().Add(s.nodes[0].half).Norm()
	return s
}

// thinnest is the width, in metres, below which a triangle has no area: rounding could close it
// once it is moved.
const thinnest = 1e-9

// longest returns about the length of a triangle's longest edge.
func longest(t *triangle) float64 {
	e := t.edge(0).Abs().Add(t.edge(1).Abs())
	return e.X + e.Y + e.Z
}

// A Body is a shape in the world.
type Body struct {
	Shape *Shape
	Pose  geom.Pose
}

// Ground returns the plane z = 0, as far as any scene reaches.
func Ground() Body { return Body{Shape: groundShape()} }

var groundShape = sync.OnceValue(func() *Shape {
	const reach = 1e5
	return NewShape(&geom.Mesh{Parts: []geom.Part{{
		Positions: []geom.Vertex{{-reach, -reach, 0}, {reach, -reach, 0}, {0, reach, 0}},
		Triangles: [][3]uint32{{0, 1, 2}},
	}}}, r3.Vector{X: 1, Y: 1, Z: 1})
})

// Shift returns b moved by d.
func (b Body) Shift(d r3.Vector) Body { return Body{b.Shape, b.Pose.Shift(d)} }

// Center returns the centre of mass of b. Unless [Shape.With] gave one, it is that of a shell of even
// thickness, since an open mesh has no volume.
func (b Body) Center() r3.Vector { return b.Pose.Apply(b.Shape.center) }

// Bounds returns the exact box around b.
func (b Body) Bounds() geom.Box {
	x, y, z := r3.Vector{X: 1}, r3.Vector{Y: 1}, r3.Vector{Z: 1}
	return geom.Box{
		Min: r3.Vector{X: -b.Reach(x.Mul(-1)), Y: -b.Reach(y.Mul(-1)), Z: -b.Reach(z.Mul(-1))},
		Max: r3.Vector{X: b.Reach(x), Y: b.Reach(y), Z: b.Reach(z)},
	}
}

// Reach returns how far b extends along dir: the greatest p · dir over its points p.
func (b Body) Reach(dir r3.Vector) float64 {
	best := math.Inf(-1)
	if len(b.Shape.nodes) > 0 {
		local := b.Pose.Rotation.Inverse().Apply(dir)
		best = b.Shape.reach(0, local, local.Abs(), best)
	}
	return best + b.Pose.Position.Dot(dir)
}

func (s *Shape) reach(i int32, dir, abs r3.Vector, best float64) float64 {
	n := &s.nodes[i]
	if n.leaf() {
		for _, f := range s.leafFaces(n) {
			best = greater(best, greater(f[0].Vector().Dot(dir), greater(f[1].Vector().Dot(dir), f[2].Vector().Dot(dir))))
		}
		return best
	}
	first, second := n.first, n.first+1
	bound := func(i int32) float64 { return s.nodes[i].center.Dot(dir) + s.nodes[i].half.Dot(abs) }
	high, low := bound(first), bound(second)
	if low > high {
		first, second, high, low = second, first, low, high
	}
	if high > best+tie {
		best = s.reach(first, dir, abs, best)
	}
	if low > best+tie {
		best = s.reach(second, dir, abs, best)
	}
	return best
}

// tie is the least gain, in metres, for which a search opens a node. Without it two flat faces
// would be compared triangle by triangle.
const tie = 1e-9

// greater and lesser are max and min without the care for NaN, which triples their cost.
func greater[T float32 | float64](a, b T) T {
	if a > b {
		return a
	}
	return b
}

func lesser[T float32 | float64](a, b T) T {
	if a < b {
		return a
	}
	return b
}
