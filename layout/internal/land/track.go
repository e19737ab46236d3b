package land

import (
	"sort"

	"github.com/golang/geo/r2"

	"setpiece/geom"
	"setpiece/internal/spatial/plan"
)

// A track is a line with the distance along it of each of its points.
type track struct {
	points geom.Polygon
	gone   []float64
}

func trackOf(line geom.Polygon) track {
	t := track{line, make([]float64, len(line))}
	for i := 1; i < len(line); i++ {
		t.gone[i] = t.gone[i-1] + line[i].Sub(line[i-1]).Norm()
	}
	return t
}

// loopOf returns the track once round an outline, clockwise, so that its left is outside.
func loopOf(outline geom.Polygon) track {
	outline = outline.Tidy()
	loop := geom.Polygon{outline[0]}
	for i := range outline {
		loop = append(loop, outline[len(outline)-1-i])
	}
	return trackOf(loop)
}

func (t track) length() float64 { return t.gone[len(t.gone)-1] }

// at returns the point at some distance along the track, and the way that it runs there.
func (t track) at(s float64) (at, ahead r2.Point) {
	i := max(1, min(len(t.gone)-1, sort.SearchFloat64s(t.gone, s)))
	ahead = t.points[i].Sub(t.points[i-1]).Normalize()
	return t.points[i-1].Add(ahead.Mul(s - t.gone[i-1])), ahead
}

// within returns the first and the last distance at which the track is in an area, or all of it if it never is.
func (t track) within(area plan.Rect) (from, to float64) {
	const step = 0.5 // metres
	from, to = t.length(), 0
	for s := 0.0; s <= t.length(); s += step {
		if at, _ := t.at(s); area.Holds(at) {
			from, to = min(from, s), s
		}
	}
	if from >= to {
		return 0, t.length()
	}
	return from, to
}
