package partition

import (
	"math"
	"slices"

	"github.com/golang/geo/r2"
)

// What a plan pays.
const (
	fault = 40 // for a room that cannot be used as it should, and as much again for each metre that it lacks

	offArea      = 6    // for the square of the logarithm by which a room misses its area
	offExactArea = 300  // and if that was asked for
	oblong       = 2.5  // for the square of the proportion by which a room, or the floor, is longer than liked
	liked        = 1.35 // times as long as wide
	apart        = 4    // for two rooms that would adjoin, and do not
	inner        = 0.6  // for a room that can do without daylight, and has to
	hallArea     = 0.36 // for each square metre
	deepFloor    = 2    // for a floor that is deeper than wide, which a picture holds less well
)

// shared returns the length of wall that two rectangles share.
func shared(a, b r2.Rect) float64 {
	x, y := min(a.X.Hi, b.X.Hi)-max(a.X.Lo, b.X.Lo), min(a.Y.Hi, b.Y.Hi)-max(a.Y.Lo, b.Y.Lo)
	if math.Abs(min(x, y)) > 1e-6 {
		return 0
	}
	return max(x, y)
}

// outer returns the longest side that a rectangle has on the outside of a floor.
func outer(r r2.Rect, size r2.Point) (longest float64) {
	if r.X.Lo < 1e-6 || r.X.Hi > size.X-1e-6 {
		longest = r.Y.Length()
	}
	if r.Y.Lo < 1e-6 || r.Y.Hi > size.Y-1e-6 {
		longest = max(longest, r.X.Length())
	}
	return longest
}

func proportion(size r2.Point) float64 {
	over := max(0, max(size.X, size.Y)/max(grid, min(size.X, size.Y))-liked)
	return oblong * min(over*over, 4*over)
}

func (s *search) cost(l layout) float64 {
	size := s.draw(l)
	hall := s.rects[len(s.Rooms)].Size()
	cost := fault*s.faults(size) + proportion(size)/2 + hallArea*hall.X*hall.Y
	if size.Y > size.X {
		cost += deepFloor
	}
	if l.hall > 0 && hall.X < l.hall {
		cost += 2 * fault
	}
	for i, room := range s.Rooms {
		own := s.rects[i].Size()
		miss, weight := math.Log(max(grid, own.X*own.Y)/room.Area), float64(offArea)
		if room.Exact {
			weight = offExactArea
		}
		if cost += weight*miss*miss + proportion(own); !math.IsInf(s.walks[i], 1) {
			cost += s.walks[i]
		}
		if len(room.Beside) > 0 && !slices.ContainsFunc(room.Beside, func(j int) bool { return shared(s.rects[i], s.rects[j]) >= DoorWall }) {
			cost += apart
		}
		if outer(s.rects[i], size) < WindowWall {
			cost += inner
		}
	}
	return cost
}

// faults counts what is wrong with the layout that was drawn last.
func (s *search) faults(size r2.Point) (n float64) {
	lacks := func(by float64) {
		if by > 1e-6 {
			n += 1 + by
		}
	}
	s.walk(size)
	for i, room := range s.Rooms {
		own := s.rects[i].Size()
		lacks(room.Side - min(own.X, own.Y))
		lacks((room.Least - own.X*own.Y) / room.Side)
		if room.Daylight {
			lacks(WindowWall - outer(s.rects[i], size))
		}
		for _, j := range room.Open {
			lacks(openWall - shared(s.rects[i], s.rects[j]))
		}
		if math.IsInf(s.walks[i], 1) {
			n += 3
		}
	}
	return n
}

// walk finds what it costs to walk to each room from the entrance, which is in the hall if that has an outer
// wall, or else in the outer room that is cheapest to walk through.
func (s *search) walk(size r2.Point) {
	hall := len(s.Rooms)
	s.walks = s.walks[:0]
	through := func(i int) float64 {
		if i == hall {
			return 0
		}
		return s.Rooms[i].Through
	}
	entrance := -1
	for i := range s.rects {
		s.walks = append(s.walks, math.Inf(1))
		usable := i == hall && s.rects[i].Y.Length() > grid || through(i) > 0
		if usable && outer(s.rects[i], size) >= DoorWall && (entrance < 0 || through(i) < through(entrance)) {
			entrance = i
		}
	}
	if entrance < 0 {
		return
	}
	var queue [64]int
	s.walks[entrance] = 0
	for open := append(queue[:0], entrance); len(open) > 0; open = open[1:] {
		from := open[0]
		for to := range s.rects {
			cost, allowed := s.walks[from]+through(from), from == hall || through(from) > 0
			if to < hall && len(s.Rooms[to].Off) > 0 {
				cost, allowed = s.walks[from], slices.Contains(s.Rooms[to].Off, from)
			}
			if to < hall && slices.Contains(s.Rooms[to].Open, from) {
				cost, allowed = s.walks[from], true
			}
			if allowed && cost < s.walks[to] && s.rects[to].Y.Length() > grid && shared(s.rects[from], s.rects[to]) >= DoorWall-1e-6 {
				s.walks[to], open = cost, append(open, to)
			}
		}
	}
}
