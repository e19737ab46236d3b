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
	corners [8]r3.Vector
	n       int
}

// cut splits p at the line where along, which is X or Y, reaches at.
func (p *polygon) cut(along r3.Vector, at float64) (before, after polygon) {
	push := func(to *polygon, v r3.Vector) {
		if to.n < len(to.corners) {
			to.corners[to.n] = v
			to.n++
		}
	}
	for i := range p.n {
		a, b := p.corners[i], p.corners[(i+1)%p.n]
		da, db := a.Dot(along)-at, b.Dot(along)-at
		if da < 0 {
			push(&before, a)
		} else {
			push(&after, a)
		}
		if (da < 0) != (db < 0) {
			crossing := a.Add(b.Sub(a).Mul(da / (da - db)))
			push(&before, crossing)
			push(&after, crossing)
		}
	}
	return before, after
}

func (p *polygon) project(along r3.Vector) (lo, hi float64) {
	lo, hi = math.Inf(1), math.Inf(-1)
	for _, v := range p.corners[:p.n] {
		d := v.Dot(along)
		if d < lo {
			lo = d
		}
		if d > hi {
			hi = d
		}
	}
	return lo, hi
}

// eachStrip cuts p into the strips, of n, that it crosses along an axis.
func (p *polygon) eachStrip(along r3.Vector, n int, visit func(index int, piece *polygon)) {
	lo, hi := p.project(along)
	first, last := max(0, min(n-1, int(lo))), max(0, min(n-1, int(hi)))
	for i := first; i < last; i++ {
		var piece polygon
		if piece, *p = p.cut(along, float64(i+1)); piece.n > 0 {
			visit(i, &piece)
		}
	}
	if p.n > 0 {
		visit(last, p)
	}
}

func (c *columns) addTriangle(a, b, d r3.Vector) {
	n := b.Sub(a).Cross(d.Sub(a))
	level := n.Z*n.Z > levelCosine*levelCosine*n.Norm2()
	whole := polygon{n: 3}
	for i, v := range [3]r3.Vector{a, b, d} {
		whole.corners[i] = r3.Vector{X: (v.X - c.origin.X) / c.step.X, Y: (v.Y - c.origin.Y) / c.step.Y, Z: v.Z}
	}
	whole.eachStrip(r3.Vector{Y: 1}, c.ny, func(y int, row *polygon) {
		row.eachStrip(r3.Vector{X: 1}, c.nx, func(x int, piece *polygon) {
			s := span{level: math.Inf(-1)}
			if s.lo, s.hi = piece.project(r3.Vector{Z: 1}); level {
				s.level = s.hi
			}
			c.add(y*c.nx+x, s)
		})
	})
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

// Clearance returns the height of the lowest point of the form over p: infinite where there is none.
func (f *Form) Clearance(p r2.Point) float64 {
	c := f.columns()
	if cell := c.cellAt(p); cell >= 0 && len(c.spans[cell]) > 0 {
		return c.spans[cell][0].lo
	}
	return math.Inf(1)
}
