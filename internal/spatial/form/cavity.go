package form

import (
	"math"
	"slices"

	"github.com/golang/geo/r2"
)

// Cavity returns the floor of the form's open hollow, such as the inside of a bowl, a bath or
// a basket, or nothing if it has none. Each spot has walls that rise above it on all four sides.
func (f *Form) Cavity() []Spot {
	floor, _ := f.cavity()
	return floor
}

// Capacity returns the cubic metres that the hollow holds up to its rim.
func (f *Form) Capacity() float64 {
	_, volume := f.cavity()
	return volume
}

func (f *Form) findCavity() ([]Spot, float64) {
	c := f.columns()
	rims := c.rims()
	least := max(0.04*f.Box.Size().Z, 0.004)
	floors, depths := make([]Spot, len(c.spans)), make([]float64, len(c.spans))
	for cell, spans := range c.spans {
		// The floor is the highest span below the rim: what is above that is a handle or a lid.
		i := len(spans) - 1
		for i >= 0 && spans[i].hi > rims[cell]-least {
			i--
		}
		if i >= 0 {
			floors[cell] = c.spot(cell, i)
			depths[cell] = min(rims[cell]-floors[cell].At.Z, floors[cell].Headroom)
		}
	}
	var cavity []Spot
	most := 0.0
	for _, basin := range c.basins(depths) {
		volume, seen, tried, mouth := 0.0, 0, 0, 0
		for i, cell := range basin {
			volume += depths[cell]
			if math.IsInf(floors[cell].Headroom, 1) {
				mouth++
			}
			if i%(1+len(basin)/8) == 0 {
				tried++
				if f.InView(floors[cell]) {
					seen++
				}
			}
		}
		// Most of a basket's floor can be seen, and of a vase's only what is under its mouth.
		if open := 2*seen > tried && len(basin)*25 > len(c.spans) || mouth*25 > len(c.spans); open && volume > most {
			most, cavity = volume, cavity[:0]
			for _, cell := range basin {
				cavity = append(cavity, floors[cell])
			}
		}
	}
	return cavity, most * c.step.X * c.step.Y
}

// Rim returns the height of the walls round the form's hollow, with no regard to a handle over it, or zero if it has none.
func (f *Form) Rim() float64 {
	if len(f.Cavity()) == 0 {
		return 0
	}
	rims := slices.DeleteFunc(f.columns().rims(), func(z float64) bool { return math.IsInf(z, 0) })
	slices.Sort(rims)
	return rims[len(rims)/2]
}

// rims returns for each cell the least, over the four directions, of the highest point that way.
func (c *columns) rims() []float64 {
	rims := slices.Repeat([]float64{math.Inf(1)}, len(c.spans))
	walk := func(cell, stride, n int) {
		highest := math.Inf(-1)
		for ; n > 0; n, cell = n-1, cell+stride {
			rims[cell] = min(rims[cell], highest)
			if spans := c.spans[cell]; len(spans) > 0 {
				highest = max(highest, spans[len(spans)-1].hi)
			}
		}
	}
	for y := range c.ny {
		walk(c.cell(0, y), 1, c.nx)
		walk(c.cell(c.nx-1, y), -1, c.nx)
	}
	for x := range c.nx {
		walk(c.cell(x, 0), c.nx, c.ny)
		walk(c.cell(x, c.ny-1), -c.nx, c.ny)
	}
	return rims
}

// basins gathers the cells that have some depth into sets, across the gaps of a wire floor.
func (c *columns) basins(depths []float64) [][]int {
	taken := make([]bool, len(depths))
	var basins [][]int
	for start := range depths {
		if taken[start] || depths[start] <= 0 {
			continue
		}
		basin := []int{start}
		taken[start] = true
		for i := 0; i < len(basin); i++ {
			for _, d := range [...][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {2, 0}, {-2, 0}, {0, 2}, {0, -2}} {
				if cell := c.cell(basin[i]%c.nx+d[0], basin[i]/c.nx+d[1]); cell >= 0 && !taken[cell] && depths[cell] > 0 {
					basin, taken[cell] = append(basin, cell), true
				}
			}
		}
		basins = append(basins, basin)
	}
	return basins
}

// Beneath returns the points of the ground over which the form leaves at least height free.
func (f *Form) Beneath(height float64) []Spot {
	c := f.columns()
	var spots []Spot
	for cell, spans := range c.spans {
		if len(spans) > 0 && spans[0].lo-f.Box.Min.Z > height {
			spot := c.spot(cell, 0)
			spot.At.Z, spot.Headroom = f.Box.Min.Z, spans[0].lo-f.Box.Min.Z
			spots = append(spots, spot)
		}
	}
	return spots
}

// Spread returns the rectangle that holds some spots.
func Spread(spots []Spot) r2.Rect {
	r := r2.EmptyRect()
	for _, s := range spots {
		r = r.AddPoint(r2.Point{X: s.At.X, Y: s.At.Y})
	}
	return r
}
