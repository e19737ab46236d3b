package measure

import (
	"math"
	"slices"

	"github.com/golang/geo/r2"

	"setpiece/internal/spatial/plan"
	"setpiece/internal/spatial/site"
)

// A floor is a grid of the places where the middle of a walker can be.
type floor struct {
	walker float64 // how wide, in metres
	origin r2.Point
	step   float64
	nx, ny int
	cells  []int32 // the number of each free cell's connected area, or blocked
	// reached tells by number the areas that the walker can get to.
	reached []bool
	sizes   []int // of the areas, in cells
}

const (
	blocked = -1
	unseen  = 0
)

func newFloor(space *site.Site, obstacles []*Item, walker float64) *floor {
	const finest, mostAcross = 0.05, 500
	ground := space.Floor()
	inside := ground.Grow(-walker / 2)
	f := &floor{walker: walker, origin: inside.Center.Sub(inside.Half), step: max(finest, 2*max(ground.Half.X, ground.Half.Y)/mostAcross)}
	f.nx, f.ny = 1+int(2*inside.Half.X/f.step), 1+int(2*inside.Half.Y/f.step)
	f.cells = make([]int32, f.nx*f.ny)
	if outline := space.Room().Outline(); !space.Boxed() {
		f.each(ground, func(cell int, p r2.Point) {
			if outline.Distance(ground.World(p)) > -walker/2+1e-6 {
				f.cells[cell] = blocked
			}
		})
	}
	for _, it := range obstacles {
		girth, _ := it.Girth(0, headHeight)
		grown, round := girth.Grow(walker/2), it.Form.Round()
		f.each(grown, func(cell int, p r2.Point) {
			if !round || math.Hypot(p.X/grown.Half.X, p.Y/grown.Half.Y) <= 1 {
				f.cells[cell] = blocked
			}
		})
	}
	return f
}

// each visits the cells in r, with their places in the frame of r.
func (f *floor) each(r plan.Rect, visit func(cell int, local r2.Point)) {
	box := r.Box(0, 0)
	index := func(x, origin float64) int { return int(math.Floor((x - origin) / f.step)) }
	for y := max(0, index(box.Min.Y, f.origin.Y)); y <= min(f.ny-1, index(box.Max.Y, f.origin.Y)); y++ {
		for x := max(0, index(box.Min.X, f.origin.X)); x <= min(f.nx-1, index(box.Max.X, f.origin.X)); x++ {
			if p := f.origin.Add(r2.Point{X: float64(x), Y: float64(y)}.Mul(f.step)); r.Holds(p) {
				visit(y*f.nx+x, r.Local(p))
			}
		}
	}
}

// walk finds what can be reached from the floor before the doors, or without any the largest area, and returns
// its share of the free floor.
func (f *floor) walk(doors []plan.Rect) float64 {
	sizes := []int{0}
	for cell := range f.cells {
		if f.cells[cell] == unseen {
			sizes = append(sizes, f.flood(cell, int32(len(sizes))))
		}
	}
	f.reached, f.sizes = make([]bool, len(sizes)), sizes
	for _, door := range doors {
		f.each(door, func(cell int, _ r2.Point) {
			if area := f.cells[cell]; area != blocked {
				f.reached[area] = true
			}
		})
	}
	if len(doors) == 0 {
		f.reached[slices.Index(sizes, slices.Max(sizes))] = true
	}
	free, reached := 0, 0
	for area, size := range sizes {
		free += size
		if f.reached[area] {
			reached += size
		}
	}
	return float64(reached) / float64(max(free, 1))
}

// cutOff reports whether a door opens only onto a pocket of the floor, once that has been walked.
func (f *floor) cutOff(door plan.Rect) bool {
	const pocket = 0.25 // of the largest free area
	largest := 0
	f.each(door, func(cell int, _ r2.Point) {
		if area := f.cells[cell]; area != blocked {
			largest = max(largest, f.sizes[area])
		}
	})
	return float64(largest) < pocket*float64(slices.Max(f.sizes))
}

func (f *floor) flood(start int, area int32) (size int) {
	f.cells[start] = area
	for stack := []int{start}; len(stack) > 0; size++ {
		cell := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for _, d := range [4][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			x, y := cell%f.nx+d[0], cell/f.nx+d[1]
			if next := y*f.nx + x; x >= 0 && y >= 0 && x < f.nx && y < f.ny && f.cells[next] == unseen {
				f.cells[next], stack = area, append(stack, next)
			}
		}
	}
	return size
}

// reaches reports whether the walker can stand anywhere in r.
func (f *floor) reaches(r plan.Rect) bool {
	found := false
	f.each(r, func(cell int, _ r2.Point) { found = found || f.cells[cell] != blocked && f.reached[f.cells[cell]] })
	return found
}
