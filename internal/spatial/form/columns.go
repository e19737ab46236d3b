package form

import (
	"math"
	"slices"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"
)

// A grid divides the plan of a form into cells.
type grid struct {
	origin, step r2.Point
	nx, ny       int
}

func (g *grid) center(cell int) r2.Point {
	return r2.Point{X: g.origin.X + (float64(cell%g.nx)+0.5)*g.step.X, Y: g.origin.Y + (float64(cell/g.nx)+0.5)*g.step.Y}
}

// cell returns the cell at a column and row, or −1 outside the grid.
func (g *grid) cell(x, y int) int {
	if x < 0 || y < 0 || x >= g.nx || y >= g.ny {
		return -1
	}
	return y*g.nx + x
}

func (g *grid) cellAt(p r2.Point) int {
	return g.cell(int(math.Floor((p.X-g.origin.X)/g.step.X)), int(math.Floor((p.Y-g.origin.Y)/g.step.Y)))
}

// columns lists, for each cell, the heights at which any triangle passes over any of it. Unlike
// rays through the cells' middles, this misses no thin wall or wire.
type columns struct {
	grid
	spans [][]span // by cell, from the bottom up
}

type span struct {
	lo, hi float64
	level  float64 // the top of its highest roughly level triangle
}

const (
	cellsAcross = 40
	// levelCosine admits slopes of up to 37°: a cushion's edge, a horse's back.
	levelCosine = 0.8
	// thinnestGap is the least space, in metres, that parts two spans.
	thinnestGap = 0.002
)

func (f *Form) findColumns() *columns {
	size := f.Box.Size()
	size.X, size.Y = max(size.X, 1e-4), max(size.Y, 1e-4)
	want := math.Sqrt(size.X*size.Y) / cellsAcross
	count := func(length float64) int { return max(8, min(3*cellsAcross, int(length/want))) }
	c := &columns{grid: grid{origin: r2.Point{X: f.Box.Min.X, Y: f.Box.Min.Y}, nx: count(size.X), ny: count(size.Y)}}
	c.step = r2.Point{X: size.X / float64(c.nx), Y: size.Y / float64(c.ny)}
	c.spans = make([][]span, c.nx*c.ny)
	f.eachTriangle(f.parts, c.addTriangle)
	return c
}

// A polygon is what clipping leaves of a triangle, in cell units.
type polygon struct {
	corners [8][3]float64
	n       int
}

func (p *polygon) push(v [3]float64) {
	if p.n < len(p.corners) {
		p.corners[p.n] = v
		p.n++
	}
}

// cut moves into before the part of p that lies short of at, along an axis.
func (p *polygon) cut(axis int, at float64, before *polygon) {
	var after polygon
	before.n = 0
	for i, last := 0, p.n-1; i < p.n; i, last = i+1, i {
		a, b := &p.corners[last], &p.corners[i]
		da, db := a[axis]-at, b[axis]-at
		if (da < 0) != (db < 0) {
			t := da / (da - db)
			crossing := [3]float64{a[0] + t*(b[0]-a[0]), a[1] + t*(b[1]-a[1]), a[2] + t*(b[2]-a[2])}
			before.push(crossing)
			after.push(crossing)
		}
		if db < 0 {
			before.push(*b)
		} else {
			after.push(*b)
		}
	}
	p.n = copy(p.corners[:], after.corners[:after.n])
}

func (p *polygon) project(axis int) (lo, hi float64) {
	lo, hi = math.Inf(1), math.Inf(-1)
	for i := range p.n {
		d := p.corners[i][axis]
		if d < lo {
			lo = d
		}
		if d > hi {
			hi = d
		}
	}
	return lo, hi
}

// strips returns the first and the last of n strips that p crosses along an axis.
func (p *polygon) strips(axis, n int) (first, last int) {
	lo, hi := p.project(axis)
	return max(0, min(n-1, int(lo))), max(0, min(n-1, int(hi)))
}

func (c *columns) addTriangle(a, b, d r3.Vector) {
	n := b.Sub(a).Cross(d.Sub(a))
	level := n.Z*n.Z > levelCosine*levelCosine*n.Norm2()
	var rest, row polygon
	for _, v := range [3]r3.Vector{a, b, d} {
		rest.push([3]float64{(v.X - c.origin.X) / c.step.X, (v.Y - c.origin.Y) / c.step.Y, v.Z})
	}
	y, last := rest.strips(1, c.ny)
	for ; y < last; y++ {
		rest.cut(1, float64(y+1), &row)
		c.addRow(y, &row, level)
	}
	c.addRow(last, &rest, level)
}

func (c *columns) addRow(y int, row *polygon, level bool) {
	if row.n == 0 {
		return
	}
	var piece polygon
	x, last := row.strips(0, c.nx)
	lo, hi := row.project(2)
	for flat := hi-lo < 1e-6; x <= last; x++ {
		s := span{lo, hi, math.Inf(-1)}
		if !flat && x < last {
			row.cut(0, float64(x+1), &piece)
			s.lo, s.hi = piece.project(2)
		} else if !flat {
			s.lo, s.hi = row.project(2)
		}
		if level {
			s.level = s.hi
		}
		if s.lo <= s.hi {
			c.add(y*c.nx+x, s)
		}
	}
}

// add merges s into a cell's spans.
func (c *columns) add(cell int, s span) {
	spans := c.spans[cell]
	from := 0
	for from < len(spans) && spans[from].hi < s.lo-thinnestGap {
		from++
	}
	to := from
	for ; to < len(spans) && spans[to].lo <= s.hi+thinnestGap; to++ {
		s = span{min(s.lo, spans[to].lo), max(s.hi, spans[to].hi), max(s.level, spans[to].level)}
	}
	if to == from+1 {
		spans[from] = s
		return
	}
	c.spans[cell] = slices.Replace(spans, from, to, s)
}

// A Spot is a place at which something could rest.
type Spot struct {
	At       r3.Vector
	Headroom float64 // infinite under the open sky
}

// spot returns the top of one span of a cell.
func (c *columns) spot(cell, index int) Spot {
	p, spans := c.center(cell), c.spans[cell]
	s := Spot{r3.Vector{X: p.X, Y: p.Y, Z: spans[index].hi}, math.Inf(1)}
	if index+1 < len(spans) {
		s.Headroom = spans[index+1].lo - s.At.Z
	}
	return s
}
