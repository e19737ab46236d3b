package geom

import (
	"encoding/json"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/golang/geo/r2"
)

// A Polygon is an outline as seen from above, or a line through some points. JSON spells it as a list of [x, y].
type Polygon []r2.Point

// PolygonOf returns the polygon through some pairs of x and y.
func PolygonOf(pairs [][2]float64) (p Polygon) {
	for _, pair := range pairs {
		p = append(p, r2.Point{X: pair[0], Y: pair[1]})
	}
	return p
}

// Rectangle returns the outline of r, anticlockwise.
func Rectangle(r r2.Rect) Polygon { corners := r.Vertices(); return corners[:] }

// Pairs is the inverse of [PolygonOf].
func (p Polygon) Pairs() (pairs [][2]float64) {
	for _, at := range p {
		pairs = append(pairs, [2]float64{at.X + 0, at.Y + 0})
	}
	return pairs
}

// MarshalJSON writes a list of [x, y].
func (p Polygon) MarshalJSON() ([]byte, error) { return json.Marshal(p.Pairs()) }

// UnmarshalJSON reads a list of [x, y].
func (p *Polygon) UnmarshalJSON(data []byte) error {
	var points [][]float64
	err := json.Unmarshal(data, &points)
	*p = nil
	for _, at := range points {
		if len(at) != 2 {
			return fmt.Errorf("a point of an outline has %d numbers; give x and y", len(at))
		}
		*p = append(*p, r2.Point{X: at[0], Y: at[1]})
	}
	return err
}

// Edges yields the two ends of each side.
func (p Polygon) Edges() iter.Seq2[r2.Point, r2.Point] {
	return func(yield func(a, b r2.Point) bool) {
		for i, a := range p {
			if !yield(a, p[(i+1)%len(p)]) {
				return
			}
		}
	}
}

// Area returns the area within p, which is negative if it runs clockwise.
func (p Polygon) Area() (area float64) {
	for a, b := range p.Edges() {
		area += a.Cross(b) / 2
	}
	return area
}

// Bounds returns the rectangle around p.
func (p Polygon) Bounds() r2.Rect { return r2.RectFromPoints(p...) }

// Tidy returns p anticlockwise and rounded to millimetres, without corners that repeat or do not turn.
func (p Polygon) Tidy() Polygon {
	tidy := p.Rounded()
	for i := 0; i < len(tidy) && len(tidy) > 2; i++ {
		before, after := tidy[(i+len(tidy)-1)%len(tidy)], tidy[(i+1)%len(tidy)]
		if math.Abs(tidy[i].Sub(before).Cross(after.Sub(tidy[i]))) < 1e-7 {
			tidy, i = slices.Delete(tidy, i, i+1), max(-1, i-2)
		}
	}
	if tidy.Area() < 0 {
		slices.Reverse(tidy)
	}
	return tidy
}

// Rounded returns p to the nearest millimetre.
func (p Polygon) Rounded() (rounded Polygon) {
	for _, at := range p {
		rounded = append(rounded, r2.Point{X: math.Round(1000*at.X) / 1000, Y: math.Round(1000*at.Y) / 1000})
	}
	return rounded
}

// Holds reports whether a point is within p.
func (p Polygon) Holds(at r2.Point) (inside bool) {
	for a, b := range p.Edges() {
		if a.Y > at.Y != (b.Y > at.Y) && at.X < a.X+(at.Y-a.Y)/(b.Y-a.Y)*(b.X-a.X) {
			inside = !inside
		}
	}
	return inside
}

// Nearest returns the point of the sides of p that is nearest to a point.
func (p Polygon) Nearest(to r2.Point) r2.Point { return p.nearest(to, len(p)) }

// NearestOnLine is [Polygon.Nearest] for a line, which has no side from its last point to its first.
func (p Polygon) NearestOnLine(to r2.Point) r2.Point { return p.nearest(to, len(p)-1) }

func (p Polygon) nearest(to r2.Point, sides int) (nearest r2.Point) {
	least := math.Inf(1)
	for i, a := range p[:sides] {
		at := NearestOn(a, p[(i+1)%len(p)], to)
		if d := at.Sub(to); d.Dot(d) < least {
			nearest, least = at, d.Dot(d)
		}
	}
	return nearest
}

// Distance returns how far a point is from the sides of p. It is negative within.
func (p Polygon) Distance(at r2.Point) float64 {
	d := p.Nearest(at).Sub(at).Norm()
	if p.Holds(at) {
		return -d
	}
	return d
}

// NearestOn returns the point between a and b that is nearest to another.
func NearestOn(a, b, to r2.Point) r2.Point {
	side := b.Sub(a)
	return a.Add(side.Mul(max(0, min(1, to.Sub(a).Dot(side)/max(side.Dot(side), 1e-18)))))
}
