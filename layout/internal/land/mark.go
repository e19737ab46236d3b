package land

import (
	"cmp"
	"math"

	"github.com/golang/geo/r2"

	"setpiece/geom"
	"setpiece/internal/knowledge/place"
	"setpiece/internal/spatial/plan"
	"setpiece/layout/internal/pattern"
	"setpiece/scene"
)

// mark paints a feature as its kind says.
func (l *Land) mark(f *feature) {
	const inset = 0.97 // of an area's width, that a stripe crosses
	for _, m := range f.kind.Marks {
		share := func(at [2]float64) r2.Point {
			return f.frame.World(r2.Point{X: at[0] * f.frame.Half.X, Y: at[1] * f.frame.Half.Y})
		}
		for i := 1; i < len(m.Path); i++ {
			f.paint(m, geom.Polygon{share(m.Path[i-1]), share(m.Path[i])})
		}
		for i := range m.Across {
			x := (1 - 2*m.Width/f.frame.Half.X) * 2 * pattern.FromMiddle(i, m.Across) / float64(max(1, m.Across-1))
			f.paint(m, geom.Polygon{share([2]float64{x, -inset}), share([2]float64{x, inset})})
		}
		if m.Ring != nil {
			const steps = 24
			var ring geom.Polygon
			for i := range steps + 1 {
				ring = append(ring, share([2]float64(m.Ring[:2])).Add(plan.Front(2*math.Pi*float64(i)/steps).Mul(m.Ring[2])))
			}
			f.paint(m, ring)
		}
		for _, across := range m.Along {
			l.stripe(f, m, across*cmp.Or(f.width/2, 1))
		}
	}
	if f.kind.Bays != nil {
		f.partIntoBays(f.kind.Bays[0], f.kind.Bays[1])
	}
}

// stripe paints along a line, some metres to its left.
func (l *Land) stripe(f *feature, m place.Mark, aside float64) {
	if len(f.Line) == 0 {
		return
	}
	t := trackOf(f.Line)
	if m.Dash == nil {
		f.paint(m, offset(f.Line, aside))
		return
	}
	from, to := t.within(plan.Rect{Right: r2.Point{X: 1}}.Grow(l.sight()))
	for s := from; s+m.Dash[0] < to; s += m.Dash[0] + m.Dash[1] {
		const longest = 2.5 // metres that are painted straight
		var dash geom.Polygon
		for i, n := 0.0, math.Ceil(m.Dash[0]/longest); i <= n; i++ {
			at, _ := t.at(s + m.Dash[0]*i/n)
			dash = append(dash, at)
		}
		f.paint(m, offset(dash, aside))
	}
}

// offset returns a line that runs some metres to the left of another, which must turn only gently.
func offset(line geom.Polygon, aside float64) (moved geom.Polygon) {
	for i, at := range line {
		before, after := at.Sub(line[max(0, i-1)]).Normalize(), line[min(len(line)-1, i+1)].Sub(at).Normalize()
		moved = append(moved, at.Add(before.Add(after).Normalize().Ortho().Mul(aside)))
	}
	return moved
}

func (f *feature) paint(m place.Mark, line geom.Polygon) {
	outline, left := offset(line, -m.Width/2), offset(line, m.Width/2)
	for i := range left {
		outline = append(outline, left[len(left)-1-i])
	}
	f.Marks = append(f.Marks, scene.Mark{Color: m.Color, Outline: outline.Rounded()})
}

// partIntoBays marks rows of bays, back to back, with a lane before each row.
func (f *feature) partIntoBays(width, depth float64) {
	const lane, border = 6, 0.5 // metres
	line := place.Mark{Color: "#e8e6df", Width: 0.12}
	columns := math.Floor(2 * (f.frame.Half.X - border) / width)
	for row, back := 0, f.frame.Half.Y-border; back-depth >= -f.frame.Half.Y; row++ {
		for i := 0.0; i <= columns; i++ {
			x := (i - columns/2) * width
			bay := plan.Rect{Center: f.frame.World(r2.Point{X: x + width/2, Y: back - depth/2}), Half: r2.Point{X: width / 2, Y: depth / 2}, Right: f.frame.Right}
			if i < columns && f.Outline.Holds(bay.Center) {
				f.bays = append(f.bays, bay)
			}
			if ends := (geom.Polygon{f.frame.World(r2.Point{X: x, Y: back}), f.frame.World(r2.Point{X: x, Y: back - depth})}); f.Outline.Holds(ends[0]) && f.Outline.Holds(ends[1]) {
				f.paint(line, ends)
			}
		}
		if back -= depth; row%2 == 0 {
			back -= lane
		}
	}
}
