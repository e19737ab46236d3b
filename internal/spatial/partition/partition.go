// Package partition divides a rectangular floor into rooms, as an architect would: two bands of rooms with a
// hall between them and more across either end. It searches that family by annealing, within a counted budget.
package partition

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/golang/geo/r1"
	"github.com/golang/geo/r2"
)

// A Room is what one space wants of the plan. Other rooms are given by their indexes.
type Room struct {
	// Area is the square metres that it would like, Least the fewest that it can have, and Side its least metres across.
	Area, Least, Side float64
	// Exact is set if its area was asked for, and Daylight if it needs an outer wall.
	Exact, Daylight bool
	// Through is what it costs to have to walk through it. One never does where that is zero.
	Through float64
	// Beside lists rooms that it likes to adjoin, and Open those that it must share a wide opening with.
	Beside, Open []int
	// Off lists rooms of which it must be entered from one.
	Off []int
}

// A Brief is what is asked of a floor. A size of zero is free.
type Brief struct {
	Rooms []Room
	// Hall is the width of the hall, and NeedsHall is set if there must be one.
	Hall      float64
	NeedsHall bool
	Size      r2.Point
	Area      float64
}

// A Plan is rectangles that tile a floor, which is centred on the origin.
type Plan struct {
	Rooms []r2.Rect
	Hall  r2.Rect // empty if there is none
	// Sound is set if every room can be entered, is wide enough, and has the daylight and the openings that it needs.
	Sound bool
}

// Lengths of wall, in metres, between the middles of the walls at their ends.
const (
	DoorWall   = 1.15
	WindowWall = 1.5
	openWall   = 1.9
	grid       = 0.05
)

// The parts of a floor.
const (
	leftEnd = iota
	backBand
	frontBand
	rightEnd
	parts
)

// A berth is where one room is in a layout.
type berth struct {
	room, part int
	// stacked is set if it shares a slot with the room before it in its part, and lies behind that as seen from the hall.
	stacked bool
	area    float64
}

// A layout is one member of the family.
type layout struct {
	berths []berth
	depth  float64
	hall   float64 // its width, or zero
}

// Divide returns the best plan that it finds.
func Divide(b Brief, seed uint64) Plan {
	const starts, mostStarts = 6, 40
	s := &search{Brief: b, rng: rand.New(rand.NewPCG(seed, 0)), rects: make([]r2.Rect, len(b.Rooms)+1)}
	var best layout
	least := math.Inf(1)
	for start := 0; start < starts || least >= fault && start < mostStarts; start++ {
		hall := b.Hall
		if start%3 == 2 && !b.NeedsHall {
			hall = 0
		}
		if l, cost := s.anneal(hall); cost < least {
			best, least = l, cost
		}
	}
	size := s.draw(best)
	plan := Plan{Sound: s.faults(size) == 0}
	for _, r := range s.rects {
		plan.Rooms = append(plan.Rooms, r2.Rect{X: shifted(r.X, size.X), Y: shifted(r.Y, size.Y)})
	}
	if plan.Rooms, plan.Hall = plan.Rooms[:len(b.Rooms)], plan.Rooms[len(b.Rooms)]; min(plan.Hall.Size().X, plan.Hall.Size().Y) < grid {
		plan.Hall = r2.EmptyRect()
	}
	return plan
}

func shifted(i r1.Interval, length float64) r1.Interval {
	return r1.Interval{Lo: i.Lo - length/2, Hi: i.Hi - length/2}
}

type search struct {
	Brief
	rng *rand.Rand
	// rects are those of the layout that was drawn last, and then its hall's.
	rects []r2.Rect
	walks []float64
}

func (s *search) anneal(hall float64) (best layout, least float64) {
	const stepsPerRoom, hot, cold = 350, 4.0, 0.05
	now, total := layout{hall: hall}, 0.0
	for _, i := range s.rng.Perm(len(s.Rooms)) {
		now.berths, total = append(now.berths, berth{room: i, part: backBand + len(now.berths)%2, area: s.Rooms[i].Area}), total+s.Rooms[i].Area
	}
	now.depth = min(math.Sqrt(total), 9)
	cost, next, steps := s.cost(now), now, stepsPerRoom*min(len(s.Rooms), 16)
	best, least, next.berths = now, cost, slices.Clone(now.berths)
	best.berths = slices.Clone(now.berths)
	for step := range steps {
		copy(next.berths, now.berths)
		next.depth = now.depth
		s.change(&next)
		if c := s.cost(next); c-cost < -hot*math.Pow(cold/hot, float64(step)/float64(steps))*math.Log(s.rng.Float64()) {
			if now, next, cost = next, now, c; cost < least {
				copy(best.berths, now.berths)
				best.depth, least = now.depth, cost
			}
		}
	}
	return best, least
}

func (s *search) change(l *layout) {
	a, b := &l.berths[s.rng.IntN(len(l.berths))], &l.berths[s.rng.IntN(len(l.berths))]
	switch s.rng.IntN(7) {
	case 0:
		a.room, a.area, b.room, b.area = b.room, b.area, a.room, a.area
	case 1:
		*a, *b = *b, *a
	case 2:
		a.part, a.stacked = s.rng.IntN(parts), s.rng.IntN(4) == 0
	case 3:
		a.stacked = !a.stacked
	case 4:
		l.depth = max(l.hall+1.5, l.depth*math.Exp(0.08*s.rng.NormFloat64()))
	default:
		a.area *= math.Exp(0.12 * s.rng.NormFloat64())
	}
}

func snap(x float64) float64 { return grid * math.Round(x/grid) }

// draw finds the rectangles of a layout, from the origin up, and returns the size of its floor.
func (s *search) draw(l layout) (size r2.Point) {
	var areas [parts]float64
	for _, b := range l.berths {
		areas[b.part] += b.area
	}
	depth, bands := snap(l.depth), areas[backBand]+areas[frontBand]
	if s.Size.Y > 0 {
		depth = s.Size.Y
	} else if s.Size.X > 0 && s.Area > 0 {
		depth = snap(s.Area / s.Size.X)
	}
	widths := [...]float64{areas[leftEnd] / depth, bands / max(grid, depth-l.hall), areas[rightEnd] / depth}
	natural := widths[0] + widths[1] + widths[2]
	size = r2.Point{X: snap(natural), Y: depth}
	if s.Size.X > 0 {
		size.X = s.Size.X
	} else if s.Area > 0 {
		size.X = snap(s.Area / depth)
	}
	left, right := snap(widths[0]/natural*size.X), size.X-snap(widths[2]/natural*size.X)
	front := snap((depth - l.hall) * areas[frontBand] / max(bands, grid))
	back := front + l.hall
	if areas[backBand] == 0 {
		front, back = depth-l.hall, depth
	}
	span := func(lo, hi float64) r1.Interval { return r1.Interval{Lo: lo, Hi: hi} }
	s.rects[len(s.Rooms)] = r2.Rect{X: span(left, right), Y: span(front, back)}
	for part, r := range [parts]r2.Rect{
		leftEnd: {X: span(0, left), Y: span(0, depth)}, rightEnd: {X: span(right, size.X), Y: span(0, depth)},
		backBand: {X: span(left, right), Y: span(back, depth)}, frontBand: {X: span(left, right), Y: span(0, front)},
	} {
		s.drawPart(l, part, r, areas[part])
	}
	return size
}

// drawPart deals a rectangle out over the slots of one part, and each slot over its one or two rooms.
func (s *search) drawPart(l layout, part int, r r2.Rect, total float64) {
	along, across := r.X, r.Y
	if part == leftEnd || part == rightEnd {
		along, across = r.Y, r.X
	}
	put := func(b berth, along, across r1.Interval) {
		if s.rects[b.room] = (r2.Rect{X: along, Y: across}); part == leftEnd || part == rightEnd {
			s.rects[b.room] = r2.Rect{X: across, Y: along}
		}
	}
	var own [64]berth
	berths := own[:0]
	for _, b := range l.berths {
		if b.part == part {
			berths = append(berths, b)
		}
	}
	for from, gone := along.Lo, 0.0; len(berths) > 0; {
		first, second := berths[0], berth{}
		if berths = berths[1:]; len(berths) > 0 && berths[0].stacked {
			second, berths = berths[0], berths[1:]
		}
		gone += first.area + second.area
		slot := r1.Interval{Lo: from, Hi: along.Lo + snap(along.Length()*gone/total)}
		if len(berths) == 0 {
			slot.Hi = along.Hi
		}
		if from = slot.Hi; second.area == 0 {
			put(first, slot, across)
			continue
		}
		cut := across.Lo + snap(across.Length()*first.area/(first.area+second.area))
		put(first, slot, r1.Interval{Lo: across.Lo, Hi: cut})
		put(second, slot, r1.Interval{Lo: cut, Hi: across.Hi})
	}
}
