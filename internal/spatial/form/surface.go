package form

import (
	"cmp"
	"math"
	"slices"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/physics"
)

// A Surface is a connected, roughly level place on a form: a seat, a shelf, a mattress. Slats
// with narrow gaps between them make one surface.
type Surface struct {
	Height   float64 // the median
	Headroom float64 // the median; infinite under the open sky
	Area     float64
	Bounds   r2.Rect
	Middle   r2.Point // a point of it that is central and far from its edges
	// Shut is set for a surface that cannot be seen from outside, such as a shelf behind doors.
	Shut bool

	grid  *grid
	spots map[int]Spot // by cell
	worth float64
	ring  bool // it runs round an empty middle
}

// At returns the spot of s over or under p.
func (s *Surface) At(p r2.Point) (Spot, bool) {
	spot, ok := s.spots[s.grid.cellAt(p)]
	return spot, ok
}

// Covered reports whether something is over most of s.
func (s *Surface) Covered() bool { return !math.IsInf(s.Headroom, 1) }

// Surfaces returns the level places of the form, in the order in which a person would think
// of them as the place to put something.
func (f *Form) Surfaces() []*Surface { return f.surfaces() }

const (
	surfacesKept = 40
	// leastHeadroom, in metres, leaves out the insides of boards.
	leastHeadroom = 0.035
	// widestSlatGap, in metres, is the widest gap that a surface runs on across.
	widestSlatGap = 0.05
)

func (f *Form) findSurfaces() []*Surface {
	c := f.columns()
	regions := c.regions(min(leastHeadroom, f.Box.Size().Z/4))
	slices.SortStableFunc(regions, func(a, b []cellSpot) int { return cmp.Compare(len(b), len(a)) })
	var surfaces []*Surface
	for _, region := range regions[:min(len(regions), surfacesKept)] {
		if len(region)*100 < len(regions[0]) {
			break
		}
		if s := f.newSurface(region); s != nil {
			surfaces = append(surfaces, s)
		}
	}
	f.rank(surfaces)
	return surfaces
}

type cellSpot struct {
	cell int
	Spot
}

// regions gathers the level tops of spans into connected sets.
func (c *columns) regions(headroom float64) [][]cellSpot {
	free := make([][]Spot, len(c.spans)) // the tops that no region has yet
	for cell, spans := range c.spans {
		for i, s := range spans {
			if spot := c.spot(cell, i); s.level >= s.hi-thinnestGap && spot.Headroom >= headroom {
				free[cell] = append(free[cell], spot)
			}
		}
	}
	var regions [][]cellSpot
	for cell := range free {
		for len(free[cell]) > 0 {
			region := []cellSpot{{cell, free[cell][0]}}
			free[cell] = free[cell][1:]
			var gaps []cellSpot
			for i := 0; i < len(region); i++ {
				for _, d := range [4][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
					if found, crossed, ok := c.continuation(region[i], d[0], d[1], free); ok {
						region, gaps = append(region, found), append(gaps, crossed...)
					}
				}
			}
			regions = append(regions, append(region, gaps...))
		}
	}
	return regions
}

// continuation takes from free the top that carries a surface on in one direction. It also
// returns the cells of the gap it crossed to get there.
func (c *columns) continuation(from cellSpot, dx, dy int, free [][]Spot) (found cellSpot, gap []cellSpot, ok bool) {
	step := c.step.X
	if dx == 0 {
		step = c.step.Y
	}
	z, rise := from.At.Z, max(0.45*step, thinnestGap)
	x, y, reach := from.cell%c.nx, from.cell/c.nx, min(6, 1+int(widestSlatGap/step))
	cellAt := func(k int) int { return c.cell(x+k*dx, y+k*dy) }
	for k := 1; k <= reach && cellAt(k) >= 0; k++ {
		cell := cellAt(k)
		if i := slices.IndexFunc(free[cell], func(s Spot) bool { return math.Abs(s.At.Z-z) <= rise }); i >= 0 {
			found = cellSpot{cell, free[cell][i]}
			free[cell] = slices.Delete(free[cell], i, i+1)
			for j := 1; j < k; j++ {
				p := c.center(cellAt(j))
				gap = append(gap, cellSpot{cellAt(j), Spot{r3.Vector{X: p.X, Y: p.Y, Z: z}, from.Headroom}})
			}
			return found, gap, true
		}
		if slices.ContainsFunc(c.spans[cell], func(s span) bool { return s.hi > z+rise && s.lo < z+2*rise }) {
			break // a wall, not a gap
		}
	}
	return found, nil, false
}

// newSurface returns nil for a region that lies in the form's solid.
func (f *Form) newSurface(region []cellSpot) *Surface {
	c := f.columns()
	s := &Surface{grid: &c.grid, spots: make(map[int]Spot, len(region)), Bounds: r2.EmptyRect()}
	var heights, headrooms []float64
	var sum r2.Point
	for _, r := range region {
		if _, dup := s.spots[r.cell]; !dup {
			s.spots[r.cell] = r.Spot
			heights, headrooms = append(heights, r.At.Z), append(headrooms, r.Headroom)
			s.Bounds = s.Bounds.Union(r2.RectFromCenterSize(c.center(r.cell), c.step))
			sum = sum.Add(c.center(r.cell))
		}
	}
	const samples = 9
	seen, solid := 0, 0
	for i := range samples {
		switch spot := region[(2*i+1)*len(region)/(2*samples)].Spot; {
		case f.InView(spot):
			seen++
		case physics.Encloses(f.body(), spot.above()):
			solid++
		}
	}
	s.Shut = seen < 2
	if s.Shut && solid > samples/2 {
		return nil
	}
	s.Height, s.Headroom = median(heights), median(headrooms)
	s.Area = float64(len(heights)) * c.step.X * c.step.Y
	s.worth = s.Area * float64(seen) / samples
	centroid := sum.Mul(1 / float64(len(heights)))
	_, solidMiddle := s.At(centroid)
	s.Middle, s.ring = s.nearest(centroid, region), !solidMiddle && s.Area < 0.5*s.Bounds.Size().X*s.Bounds.Size().Y
	return s
}

// nearest returns p if s is there at its usual height. Otherwise it returns the closest point
// that is, well inside s: off the hole of a ring, or the seam between two cushions.
func (s *Surface) nearest(p r2.Point, region []cellSpot) r2.Point {
	const dip = 0.005 // metres
	if spot, ok := s.At(p); ok && math.Abs(spot.At.Z-s.Height) < physics.Slop {
		return p
	}
	best, bestScore, size := p, math.Inf(1), s.Bounds.Size().Norm()
	for _, r := range region {
		at := s.grid.center(r.cell)
		// A thing is better seen on a slight rise than in a slight dip.
		score := at.Sub(p).Norm()/size + 0.08*math.Abs(r.At.Z-s.Height-2*dip)/dip
		for _, d := range [4][2]int{{3, 0}, {-3, 0}, {0, 3}, {0, -3}} {
			if _, ok := s.spots[s.grid.cell(r.cell%s.grid.nx+d[0], r.cell/s.grid.nx+d[1])]; !ok {
				score++
			}
		}
		if score < bestScore {
			best, bestScore = at, score
		}
	}
	return best
}

func median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}

// above returns a point in the free space just over the spot.
func (s Spot) above() r3.Vector { return s.At.Add(r3.Vector{Z: min(0.04, s.Headroom/2)}) }

// InView reports whether a spot can be seen from outside the form, from above or from a side.
func (f *Form) InView(s Spot) bool {
	if math.IsInf(s.Headroom, 1) {
		return true
	}
	for _, rise := range [...]float64{0, 0.4, 1.5} {
		for _, d := range [...]r2.Point{{Y: -1}, {Y: 1}, {X: 1}, {X: -1}} {
			dir := r3.Vector{X: d.X, Y: d.Y, Z: rise}.Normalize()
			if _, blocked := physics.Raycast(f.body(), s.above(), dir, math.Inf(1)); !blocked {
				return true
			}
		}
	}
	return false
}
