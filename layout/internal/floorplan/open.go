package floorplan

import (
	"cmp"
	"slices"

	"github.com/golang/geo/r2"

	"setpiece/internal/spatial/plan"
	"setpiece/scenegraph"
)

// openFloor returns the empty rectangle of a group's zone that holds the most, and of those the
// largest and nearest to the zone's middle. It leaves a border to the walls and to what stands there.
func (f *Floor) openFloor(g scenegraph.Group, like Block, border float64, holds func(plan.Rect) float64) (best plan.Rect, ok bool) {
	const mostCells = 120 // along a side
	zone, kind := f.zone(g), like.lightest()
	if kind != Solid {
		border = 0
	}
	cell := max(step, 2*max(zone.Half.X, zone.Half.Y)/mostCells)
	nx, ny := int(2*zone.Half.X/cell), int(2*zone.Half.Y/cell)
	corner := func(x, y int) r2.Point {
		return zone.Center.Add(r2.Point{X: float64(x) - float64(nx)/2, Y: float64(y) - float64(ny)/2}.Mul(cell))
	}
	taken := f.takenCells(Shape{Kind: kind, Top: slices.MaxFunc(like.bodies().Shapes, byTop).Top}, border, corner(0, 0), cell, nx, ny)

	// Each row of cells is the foot of a histogram, whose bars give every rectangle that cannot grow.
	heights, most := make([]int, nx+1), 0.0
	for y := range ny {
		for x := range nx {
			if heights[x]++; taken[y*nx+x] {
				heights[x] = 0
			}
		}
		var starts, bars []int
		for x, height := range heights {
			start := x
			for last := len(bars) - 1; last >= 0 && bars[last] >= height; last-- {
				start = starts[last]
				if grows := y+1 < ny && !slices.Contains(taken[(y+1)*nx+start:(y+1)*nx+x], true); bars[last] > height && !grows {
					span := r2.RectFromPoints(corner(start, y+1-bars[last]), corner(x, y+1))
					r := plan.Rect{Center: span.Center(), Half: span.Size().Mul(0.5), Right: r2.Point{X: 1}}
					held := holds(r)
					if merit := held + r.Area()/zone.Area()/2 - r.Center.Sub(zone.Center).Norm()/zone.Half.Norm()/4; held > 0 && merit > most {
						best, most, ok = r, merit, true
					}
				}
				starts, bars = starts[:last], bars[:last]
			}
			starts, bars = append(starts, start), append(bars, height)
		}
	}
	return best, ok
}

func byTop(a, b Shape) int { return cmp.Compare(a.Top, b.Top) }

// takenCells marks the cells of a grid where a shape like the probe cannot stand.
func (f *Floor) takenCells(probe Shape, border float64, origin r2.Point, cell float64, nx, ny int) []bool {
	taken := make([]bool, nx*ny)
	square := func(x, y int) plan.Rect {
		return plan.Rect{Center: origin.Add(r2.Point{X: float64(x) + 0.5, Y: float64(y) + 0.5}.Mul(cell)), Half: r2.Point{X: cell / 2, Y: cell / 2}, Right: r2.Point{X: 1}}
	}
	for i := range taken {
		taken[i] = !f.holds(square(i%nx, i/nx).Grow(max(border, 3*seam)))
	}
	for _, s := range f.shapes {
		if s.Kind == Solid && s.Bottom < bodyHeight {
			s.Rect = s.Rect.Grow(border)
		}
		box := s.Rect.Box(0, 0)
		for y := max(0, int((box.Min.Y-origin.Y)/cell)); y < min(ny, 1+int((box.Max.Y-origin.Y)/cell)); y++ {
			for x := max(0, int((box.Min.X-origin.X)/cell)); x < min(nx, 1+int((box.Max.X-origin.X)/cell)); x++ {
				probe.Rect = square(x, y)
				taken[y*nx+x] = taken[y*nx+x] || probe.Clashes(s)
			}
		}
	}
	return taken
}
