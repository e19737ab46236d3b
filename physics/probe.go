package physics

import (
	"math"

	"github.com/golang/geo/r3"
)

// Nearness returns the distance from a point to the surface of b, or limit if it is no less.
func Nearness(b Body, point r3.Vector, limit float64) float64 {
	p, best := b.Pose.Inverse().Apply(point), limit*limit
	b.Shape.search(func(n *node) bool {
		d := p.Sub(n.center).Abs().Sub(n.half)
		return r3.Vector{X: greater(d.X, 0), Y: greater(d.Y, 0), Z: greater(d.Z, 0)}.Norm2() < best
	}, func(t *triangle) {
		normal := t.normal()
		if height := p.Sub(t[0]).Dot(normal); height*height >= best*normal.Norm2() {
			return
		}
		if below, ok := t.foot(p, normal); ok {
			best = p.Sub(below).Norm2()
			return
		}
		for i := range 3 {
			edge, from := t.edge(i), p.Sub(t[i])
			best = lesser(best, from.Sub(edge.Mul(clamp01(from.Dot(edge)/edge.Norm2()))).Norm2())
		}
	})
	return math.Sqrt(best)
}

// Grazes reports whether a triangle cuts the surface of b, or comes within about a margin of it.
func Grazes(b Body, corners [3]r3.Vector, margin float64) (grazes bool) {
	back := b.Pose.Inverse()
	own := triangle{back.Apply(corners[0]), back.Apply(corners[1]), back.Apply(corners[2])}
	var lo, hi r3.Vector
	lo.X, hi.X = own.project(r3.Vector{X: 1})
	lo.Y, hi.Y = own.project(r3.Vector{Y: 1})
	lo.Z, hi.Z = own.project(r3.Vector{Z: 1})
	center, half := lo.Add(hi).Mul(0.5), hi.Sub(lo).Mul(0.5)
	b.Shape.search(func(n *node) bool {
		d := center.Sub(n.center).Abs().Sub(n.half).Sub(half)
		return !grazes && d.X <= margin && d.Y <= margin && d.Z <= margin
	}, func(t *triangle) {
		grazes = grazes || eachAxis(&own, t, func(axis r3.Vector) bool {
			gap := gapAlong(&own, t, axis)
			return gap <= 0 || gap*gap <= margin*margin*axis.Norm2()
		})
	})
	return grazes
}

// search visits the triangles under every node that it is told to enter.
func (s *Shape) search(enter func(*node) bool, visit func(*triangle)) {
	if len(s.nodes) == 0 {
		return
	}
	var t triangle
	for stack := append(make([]int32, 0, 2*maxSkew), 0); len(stack) > 0; {
		n := &s.nodes[stack[len(stack)-1]]
		switch stack = stack[:len(stack)-1]; {
		case !enter(n):
		case n.leaf():
			for i := range n.count {
				t = s.faces[n.first+i].triangle()
				visit(&t)
			}
		default:
			stack = append(stack, n.first, n.first+1)
		}
	}
}
