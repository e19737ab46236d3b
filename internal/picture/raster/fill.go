package raster

import (
	"math"

	"setpiece/geom"
)

const (
	// seam is how far, in pixels, each row of a triangle reaches past its edges, so that rounding opens no crack.
	seam = 1e-7
	// sliver is twice the area, in pixels, below which a triangle is seen edge on. Its neighbours' seams cover it.
	sliver = 1e-9
)

// centres returns the range of the n pixels whose centres lie above low, and up to high.
func centres(low, high float64, n int) (first, last int) {
	if !(high >= 0 && low <= float64(n)) { // also where either is not a number
		return 0, -1
	}
	first, last = 0, n-1
	if low > 0 {
		first = int(low + 0.5)
	}
	if high < float64(n) {
		last = int(high+0.5) - 1
	}
	return first, last
}

// fill draws a triangle that lies wholly beyond the near plane, row by row.
func (f *frame) fill(p *piece, h hit, a, b, c *spot, at *weights) {
	top, middle, bottom := a, b, c
	if top.y > middle.y {
		top, middle = middle, top
	}
	if middle.y > bottom.y {
		middle, bottom = bottom, middle
	}
	if top.y > middle.y {
		top, middle = middle, top
	}
	y0, y1 := centres(top.y, bottom.y, f.height)
	area := turn(a, b, c)
	if y0 > y1 || !(math.Abs(area) > sliver) {
		return
	}
	long, upper, lower := edgeOf(top, bottom), edgeOf(top, middle), edgeOf(middle, bottom)
	// What varies evenly on the screen is a corner's value times its weight w.
	corner := func(s *spot, at [2]float64) blend { return blend{s.w, s.w * s.z, s.w * at[0], s.w * at[1]} }
	origin := corner(a, at[0])
	toB, toC, k := corner(b, at[1]).plus(origin, -1), corner(c, at[2]).plus(origin, -1), 1/area
	across, down := toB.times((c.y-a.y)*k).plus(toC, (a.y-b.y)*k), toB.times((a.x-c.x)*k).plus(toC, (b.x-a.x)*k)
	// No point of the triangle is nearer than this, even after rounding, so most hidden pixels cost one comparison.
	nearest := float32(min(a.z, b.z, c.z) * (1 - 1e-6))
	for y := y0; y <= y1; y++ {
		centre, short := float64(y)+0.5, &upper
		if centre > middle.y && lower.rise > 0 || upper.rise == 0 {
			short = &lower
		}
		left, right := long.at(centre), short.at(centre)
		if left > right {
			left, right = right, left
		}
		x, last := centres(left-seam, right+seam, f.width)
		row := f.solid.depth[y*f.width:][:last+1]
		for x <= last && row[x] < nearest {
			x++
		}
		if x <= last {
			f.span(p, h, y*f.width+x, last+1-x, origin.plus(down, centre-a.y).plus(across, float64(x)+0.5-a.x), &across)
		}
	}
}

// span draws n pixels from the one with index first, at which the triangle's blend is now.
func (f *frame) span(p *piece, h hit, first, n int, now blend, step *blend) {
	depths, hits, opaque := f.solid.depth[first:][:n], f.solid.hits[first:][:n], p.surface.alpha == geom.Opaque
	for i, drawn := range depths {
		norm := 1 / now.w
		if depth := float32(now.z * norm); depth < drawn {
			h.b, h.c = float32(now.b*norm), float32(now.c*norm)
			if opaque {
				depths[i], hits[i] = depth, h
			} else if l := f.layerFor(p, h); l != nil && depth < l.depth[first+i] {
				l.depth[first+i], l.hits[first+i] = depth, h
			}
		}
		now = now.plus(*step, 1)
	}
}

// A blend is the depth z and the weights b and c of a hit, each times w.
type blend struct{ w, z, b, c float64 }

func (p blend) times(k float64) blend { return blend{p.w * k, p.z * k, p.b * k, p.c * k} }

func (p blend) plus(q blend, k float64) blend {
	return blend{p.w + q.w*k, p.z + q.z*k, p.b + q.b*k, p.c + q.c*k}
}

// turn returns twice the area of a triangle on the screen. It is negative if its front shows.
func turn(a, b, c *spot) float64 { return (b.x-a.x)*(c.y-a.y) - (c.x-a.x)*(b.y-a.y) }

// An edge is one side of a triangle, from its upper end.
type edge struct{ x, y, rise, slope float64 }

func edgeOf(from, to *spot) edge {
	return edge{from.x, from.y, to.y - from.y, (to.x - from.x) / (to.y - from.y)}
}

// at returns the x of the edge at a height.
func (e *edge) at(y float64) float64 { return e.x + (y-e.y)*e.slope }
