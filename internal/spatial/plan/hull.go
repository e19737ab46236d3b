package plan

import (
	"cmp"
	"math"
	"slices"

	"github.com/golang/geo/r2"
)

// A Hull is a convex polygon, anticlockwise. It may be a segment or a single point.
type Hull []r2.Point

// HullOf returns the convex hull of points, which it reorders and rounds to about a micrometre.
func HullOf(points []r2.Point) Hull {
	// On this grid the cross products are exact, so points that nearly coincide cannot make an
	// edge that runs backward.
	const grid = 1 << 20
	for i, p := range points {
		points[i] = r2.Point{X: math.Round(p.X*grid) / grid, Y: math.Round(p.Y*grid) / grid}
	}
	slices.SortFunc(points, func(a, b r2.Point) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) })
	points = slices.Compact(points)
	if len(points) < 3 {
		return points
	}
	var hull Hull
	for range 2 { // the lower chain, then the upper
		start := len(hull)
		for _, p := range points {
			for n := len(hull); n >= start+2 && hull[n-1].Sub(hull[n-2]).Cross(p.Sub(hull[n-2])) <= 0; n-- {
				hull = hull[:n-1]
			}
			hull = append(hull, p)
		}
		hull = hull[:len(hull)-1]
		slices.Reverse(points)
	}
	return hull
}

// Area returns the area of h.
func (h Hull) Area() float64 {
	twice := 0.0
	for i, p := range h {
		twice += p.Cross(h[(i+1)%len(h)])
	}
	return twice / 2
}

// Distance returns how far p lies outside h: zero inside, and infinity if h is empty.
func (h Hull) Distance(p r2.Point) float64 {
	least, inside := math.Inf(1), len(h) > 2
	for i, a := range h {
		edge, d := h[(i+1)%len(h)].Sub(a), p.Sub(a)
		inside = inside && edge.Cross(d) >= 0
		if length2 := edge.Dot(edge); length2 > 0 {
			d = d.Sub(edge.Mul(max(0, min(1, d.Dot(edge)/length2))))
		}
		least = min(least, d.Norm())
	}
	if inside {
		return 0
	}
	return least
}
