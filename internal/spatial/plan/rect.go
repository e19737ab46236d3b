// Package plan is geometry as seen from above: turned rectangles and convex hulls.
package plan

import (
	"math"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
)

// Flat drops the height of v.
func Flat(v r3.Vector) r2.Point { return r2.Point{X: v.X, Y: v.Y} }

// Lift gives p a height.
func Lift(p r2.Point, z float64) r3.Vector { return r3.Vector{X: p.X, Y: p.Y, Z: z} }

// Front returns the direction in which something turned by yaw faces.
func Front(yaw float64) r2.Point {
	sin, cos := math.Sincos(yaw)
	return r2.Point{X: sin, Y: -cos}
}

// YawToward returns the yaw at which something faces along dir.
func YawToward(dir r2.Point) float64 { return math.Atan2(dir.X, -dir.Y) }

// Turn returns the size of the smaller turn between two yaws, from 0 to π.
func Turn(a, b float64) float64 { return math.Abs(math.Remainder(a-b, 2*math.Pi)) }

// A Rect is a turned rectangle.
type Rect struct {
	Center r2.Point
	Half   r2.Point // half its width and half its depth
	Right  r2.Point // the unit vector along its width
}

// Turned returns the plan of a box that is turned by yaw about the origin and moved to at.
func Turned(box geom.Box, at r2.Point, yaw float64) Rect {
	r := Rect{Center: at, Half: Flat(box.Size()).Mul(0.5), Right: Front(yaw).Ortho()}
	r.Center = r.World(Flat(box.Center()))
	return r
}

// Of returns the plan of a box.
func Of(box geom.Box) Rect {
	return Rect{Center: Flat(box.Center()), Half: Flat(box.Size()).Mul(0.5), Right: r2.Point{X: 1}}
}

// Front returns the unit vector that r faces along.
func (r Rect) Front() r2.Point { return r2.Point{X: r.Right.Y, Y: -r.Right.X} }

// Yaw returns how far r is turned.
func (r Rect) Yaw() float64 { return math.Atan2(r.Right.Y, r.Right.X) }

// Area returns the area of r.
func (r Rect) Area() float64 { return 4 * r.Half.X * r.Half.Y }

// World maps a point given from the middle of r, along its axes, to the world.
func (r Rect) World(p r2.Point) r2.Point {
	return r.Center.Add(r.Right.Mul(p.X)).Add(r.Right.Ortho().Mul(p.Y))
}

// Local is the inverse of [Rect.World].
func (r Rect) Local(p r2.Point) r2.Point {
	d := p.Sub(r.Center)
	return r2.Point{X: d.Dot(r.Right), Y: r.Right.Cross(d)}
}

// Reach returns how far r extends from its middle along a unit vector.
func (r Rect) Reach(dir r2.Point) float64 {
	return r.Half.X*math.Abs(r.Right.Dot(dir)) + r.Half.Y*math.Abs(r.Right.Cross(dir))
}

// Holds reports whether p lies in r.
func (r Rect) Holds(p r2.Point) bool {
	l := r.Local(p)
	return math.Abs(l.X) <= r.Half.X && math.Abs(l.Y) <= r.Half.Y
}

// Corners returns the corners of r, anticlockwise.
func (r Rect) Corners() [4]r2.Point {
	x, y := r.Half.X, r.Half.Y
	return [4]r2.Point{
		r.World(r2.Point{X: -x, Y: -y}), r.World(r2.Point{X: x, Y: -y}),
		r.World(r2.Point{X: x, Y: y}), r.World(r2.Point{X: -x, Y: y}),
	}
}

// Box returns the axis-aligned box around r between two heights.
func (r Rect) Box(bottom, top float64) geom.Box {
	half := r2.Point{X: r.Reach(r2.Point{X: 1}), Y: r.Reach(r2.Point{Y: 1})}
	return geom.Box{Min: Lift(r.Center.Sub(half), bottom), Max: Lift(r.Center.Add(half), top)}
}

// Gap returns the distance between two rectangles or, if they overlap, minus the least move
// that parts them. It is exact when their sides are parallel and a little low otherwise.
func (r Rect) Gap(o Rect) float64 { return max(r.gapOnOwnAxes(o), o.gapOnOwnAxes(r)) }

func (r Rect) gapOnOwnAxes(o Rect) float64 {
	d := r.Local(o.Center)
	x := math.Abs(d.X) - r.Half.X - o.Reach(r.Right)
	y := math.Abs(d.Y) - r.Half.Y - o.Reach(r.Right.Ortho())
	if x > 0 && y > 0 {
		return math.Sqrt(x*x + y*y)
	}
	return max(x, y)
}

// Beyond returns the strip of the given depth that lies along the side of r that the unit
// vector side, one of its own four directions, points out of.
func (r Rect) Beyond(side r2.Point, depth float64) Rect {
	return Rect{
		Center: r.Center.Add(side.Mul(r.Reach(side) + depth/2)),
		Half:   r2.Point{X: depth / 2, Y: r.Reach(side.Ortho())},
		Right:  side,
	}
}

// Sides returns the four directions of r: right, left, front and back.
func (r Rect) Sides() [4]r2.Point {
	return [4]r2.Point{r.Right, r.Right.Mul(-1), r.Front(), r.Front().Mul(-1)}
}

// Grow returns r with every side moved outward by margin.
func (r Rect) Grow(margin float64) Rect {
	r.Half = r2.Point{X: max(0, r.Half.X+margin), Y: max(0, r.Half.Y+margin)}
	return r
}

// Union returns the smallest rectangle turned like r that holds r and o.
func (r Rect) Union(o Rect) Rect {
	span := r2.RectFromPoints(r.Half, r.Half.Mul(-1))
	for _, corner := range o.Corners() {
		span = span.AddPoint(r.Local(corner))
	}
	return Rect{r.World(span.Center()), span.Size().Mul(0.5), r.Right}
}

// Between returns the line from a to b, as a rectangle with no depth.
func Between(a, b r2.Point) Rect {
	return Rect{Center: a.Add(b).Mul(0.5), Half: r2.Point{X: b.Sub(a).Norm() / 2}, Right: b.Sub(a).Normalize()}
}

// Around returns the smallest rectangle turned like r that holds some points.
func (r Rect) Around(points []r2.Point) Rect {
	span := r2.EmptyRect()
	for _, p := range points {
		span = span.AddPoint(r.Local(p))
	}
	return Rect{r.World(span.Center()), span.Size().Mul(0.5), r.Right}
}
