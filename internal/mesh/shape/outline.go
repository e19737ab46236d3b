package shape

import (
	"math"
	"slices"

	"github.com/golang/geo/r2"
)

// An outline is a polygon or a path in a plane.
type outline []r2.Point

// distance is to the closed outline, and negative inside it.
func (o outline) distance(p r2.Point) float64 {
	nearest, sign := math.Inf(1), 1.0
	for i, a := range o {
		b := o[(i+1)%len(o)]
		edge, to := b.Sub(a), p.Sub(a)
		if length := edge.Dot(edge); length > 0 {
			gap := to.Sub(edge.Mul(min(max(to.Dot(edge)/length, 0), 1)))
			nearest = min(nearest, gap.Dot(gap))
		}
		if (a.Y > p.Y) != (b.Y > p.Y) && to.X < edge.X*to.Y/edge.Y {
			sign = -sign
		}
	}
	return sign * math.Sqrt(min(nearest, maxExtent*maxExtent))
}

// anticlockwise returns the closed outline in that order.
func (o outline) anticlockwise() outline {
	area := 0.0
	for i, a := range o {
		area += a.Cross(o[(i+1)%len(o)])
	}
	if area < 0 {
		o = slices.Clone(o)
		slices.Reverse(o)
	}
	return o
}

// offset returns the outline moved to its left by a distance.
func (o outline) offset(distance float64, closed bool) outline {
	moved := make(outline, len(o))
	for i, p := range o {
		before, after := p.Sub(neighbour(o, i-1, closed)).Normalize(), neighbour(o, i+1, closed).Sub(p).Normalize()
		along := before.Add(after).Normalize()
		mitre := max(along.Dot(before), along.Dot(after), 0.5)
		moved[i] = p.Add(along.Ortho().Mul(distance / mitre))
	}
	return moved
}

// neighbour returns a point of a path by an index that may be past its ends.
func neighbour[T any](path []T, i int, closed bool) T {
	if closed {
		return path[(i+len(path))%len(path)]
	}
	return path[min(max(i, 0), len(path)-1)]
}

// A knot is a point that a curve can run through.
type knot[T any] interface {
	comparable
	Add(T) T
	Sub(T) T
	Mul(float64) T
	Norm() float64
}

// curveSteps is the number of straight pieces between two points of a smooth curve.
const curveSteps = 4

// curve returns the path without repeated points, and if smooth, as a spline through them. A
// point that is given twice stays a sharp corner.
func curve[T knot[T]](path []T, smooth, closed bool) []T {
	var out []T
	for i, b := range path {
		out = append(out, b)
		a, c, d := neighbour(path, i-1, closed), neighbour(path, i+1, closed), neighbour(path, i+2, closed)
		if !smooth || b == c {
			continue
		}
		// Each tangent is scaled to this span, so that a short span beside a long one does not loop.
		span := c.Sub(b).Norm()
		from, to := c.Sub(a).Mul(span/(span+b.Sub(a).Norm())), d.Sub(b).Mul(span/(span+d.Sub(c).Norm()))
		for step := 1; step < curveSteps && (a != b || c != d); step++ {
			t := float64(step) / curveSteps
			out = append(out, b.Add(c.Sub(b).Mul(t*t*(3-2*t))).Add(from.Mul(t*(1-t)*(1-t))).Sub(to.Mul(t*t*(1-t))))
		}
	}
	if out = slices.Compact(out); closed && len(out) > 1 && out[0] == out[len(out)-1] {
		return out[1:]
	}
	return out
}
