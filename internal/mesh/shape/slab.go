package shape

import (
	"math"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
)

// A slab is an outline extruded along an axis, half to each side. The outline's coordinates are
// the other two axes, in the order of x, y and z.
type slab struct {
	outline     outline
	axis        int
	half, round float64
}

func newSlab(axis int, thickness float64, points outline, s style) slab {
	return slab{outline(curve(points, s.smooth, true)).anticlockwise(), axis, thickness / 2, min(s.round, thickness/2)}
}

// others lists, for each axis, the other two.
var others = [3][2]int{{1, 2}, {0, 2}, {0, 1}}

func (s slab) point(p r2.Point, along float64) r3.Vector {
	return axes[s.axis].Mul(along).Add(axes[others[s.axis][0]].Mul(p.X)).Add(axes[others[s.axis][1]].Mul(p.Y))
}

func (s slab) bounds() geom.Box {
	box := geom.EmptyBox()
	for _, p := range s.outline {
		box = box.Add(s.point(p, -s.half)).Add(s.point(p, s.half))
	}
	return box
}

func (s slab) edges() int { return len(s.outline) }

func (s slab) distance(p r3.Vector) float64 {
	v, plane := coordinates(p), others[s.axis]
	return corner(s.outline.distance(r2.Point{X: v[plane[0]], Y: v[plane[1]]}), math.Abs(v[s.axis])-s.half, s.round)
}

func (s slab) skin(extent float64) skin {
	out := skin{capped: true}
	loop := func(inset, along float64) {
		var points []r3.Vector
		for _, p := range s.outline.offset(inset, true) {
			points = append(points, s.point(p, along))
		}
		out.loops = append(out.loops, points)
	}
	edge := quarter(s.round, extent)
	for _, t := range edge {
		loop(s.round*(1-t[0]), s.round*(1-t[1])-s.half)
	}
	for _, t := range edge {
		loop(s.round*(1-t[1]), s.half-s.round*(1-t[0]))
	}
	return out
}
