package floorplan

import (
	"math"
	"slices"

	"github.com/golang/geo/r2"

	"setpiece/internal/spatial/plan"
	"setpiece/internal/spatial/site"
)

// A walkways is a grid of the places where the middle of someone who needs a walkway can be.
type walkways struct {
	origin  r2.Point
	cell    float64
	nx, ny  int
	blocked []bool
	errands []plan.Rect // each of which must be entered
	// counted is how many of the floor's shapes it knows, and missed how many errands they leave undone.
	counted, missed int
}

func newWalkways(s *site.Site) *walkways {
	const mostCells = 160 // along a side
	floor := s.Floor()
	cell := max(step, 2*max(floor.Half.X, floor.Half.Y)/mostCells)
	inside := floor.Grow(-(walkway - cell) / 2)
	w := &walkways{origin: inside.Center.Sub(inside.Half), cell: cell, nx: 1 + int(2*max(0, inside.Half.X)/cell), ny: 1 + int(2*max(0, inside.Half.Y)/cell)}
	w.blocked = make([]bool, w.nx*w.ny)
	for i, outline := 0, s.Room().Outline(); i < len(w.blocked) && !s.Boxed(); i++ {
		w.blocked[i] = outline.Distance(w.origin.Add(r2.Point{X: float64(i % w.nx), Y: float64(i / w.nx)}.Mul(cell))) > 1e-6-(walkway-cell)/2
	}
	return w
}

// with returns the walkways that are left once some more shapes stand.
func (w *walkways) with(shapes []Shape) *walkways {
	next := *w
	next.blocked, next.errands, next.counted = slices.Clone(w.blocked), slices.Clip(w.errands), w.counted+len(shapes)
	for _, s := range shapes {
		if s.obstacle() {
			next.each(s.Rect.Grow((walkway-w.cell)/2), func(cell int) { next.blocked[cell] = true })
		}
		if s.Reach > 0 {
			next.errands = append(next.errands, s.Rect.Grow(s.Reach+walkway/2-w.cell))
		}
	}
	next.missed = len(next.errands) - next.mostErrands()
	return &next
}

func (w *walkways) each(r plan.Rect, visit func(cell int)) {
	box := r.Box(0, 0)
	index := func(x, origin float64) int { return int(math.Floor((x - origin) / w.cell)) }
	for y := max(0, index(box.Min.Y, w.origin.Y)); y <= min(w.ny-1, index(box.Max.Y, w.origin.Y)); y++ {
		for x := max(0, index(box.Min.X, w.origin.X)); x <= min(w.nx-1, index(box.Max.X, w.origin.X)); x++ {
			if r.Holds(w.origin.Add(r2.Point{X: float64(x), Y: float64(y)}.Mul(w.cell))) {
				visit(y*w.nx + x)
			}
		}
	}
}

// mostErrands returns how many errands can be done without leaving one connected part of the floor.
func (w *walkways) mostErrands() int {
	parts, n := w.parts()
	done, last := make([]int, n+1), make([]int, n+1)
	for i, errand := range w.errands {
		if n == 1 && w.near(errand) {
			done[1]++
			continue
		}
		w.each(errand, func(cell int) {
			if part := parts[cell]; part > 0 && last[part] != i+1 {
				done[part], last[part] = done[part]+1, i+1
			}
		})
	}
	return slices.Max(done)
}

// near reports whether a corner of an errand is free, which spares a look at all of it.
func (w *walkways) near(errand plan.Rect) bool {
	corners := errand.Grow(-w.cell).Corners()
	return slices.ContainsFunc(corners[:], func(at r2.Point) bool {
		x, y := int(math.Round((at.X-w.origin.X)/w.cell)), int(math.Round((at.Y-w.origin.Y)/w.cell))
		return x >= 0 && y >= 0 && x < w.nx && y < w.ny && !w.blocked[y*w.nx+x]
	})
}

// parts numbers the connected parts of the free floor from 1, and gives each cell's.
func (w *walkways) parts() (parts []int32, n int32) {
	parts = make([]int32, len(w.blocked))
	var stack []int
	enter := func(cell int, inside bool) {
		if inside && parts[cell] == 0 && !w.blocked[cell] {
			parts[cell], stack = n, append(stack, cell)
		}
	}
	for start := range parts {
		if parts[start] == 0 && !w.blocked[start] {
			n++
			enter(start, true)
		}
		for len(stack) > 0 {
			cell := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			enter(cell-1, cell%w.nx > 0)
			enter(cell+1, cell%w.nx < w.nx-1)
			enter(cell-w.nx, cell >= w.nx)
			enter(cell+w.nx, cell+w.nx < len(parts))
		}
	}
	return parts, n
}

func (s Shape) obstacle() bool { return s.Kind == Solid && s.Bottom < bodyHeight }

// LeavesWay reports whether a block that is set down leaves a walkway to itself, and to all that had one.
func (f *Floor) LeavesWay(b Block) bool {
	if !f.site.Indoors() || !slices.ContainsFunc(b.Shapes, Shape.obstacle) {
		return true
	}
	missed := f.Missed()
	return f.ways.with(b.Shapes).missed <= missed
}

// Missed counts the shapes of a room that need a walkway, and have none.
func (f *Floor) Missed() int {
	if f.ways == nil {
		f.ways = newWalkways(f.site)
	}
	if f.ways.counted < len(f.shapes) {
		f.ways = f.ways.with(f.shapes[f.ways.counted:])
	}
	return f.ways.missed
}
