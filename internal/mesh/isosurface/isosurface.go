// Package isosurface turns a sampled field into the triangles of one of its level sets.
package isosurface

import (
	"github.com/golang/geo/r3"

	"setpiece/geom"
)

// A Grid holds a field at evenly spaced points. It is positive inside the solid.
type Grid struct {
	Origin r3.Vector // of the first point
	Step   float64
	Size   [3]int
	Values []float32 // x runs fastest
}

// NewGrid returns a grid of zeros that covers box.
func NewGrid(box geom.Box, step float64) *Grid {
	s := box.Size().Mul(1 / step)
	g := &Grid{Origin: box.Min, Step: step, Size: [3]int{int(s.X) + 2, int(s.Y) + 2, int(s.Z) + 2}}
	g.Values = make([]float32, g.Size[0]*g.Size[1]*g.Size[2])
	return g
}

// Index returns the place of a point in Values.
func (g *Grid) Index(x, y, z int) int { return x + g.Size[0]*(y+g.Size[1]*z) }

func (g *Grid) strides() [3]int { return [3]int{1, g.Size[0], g.Size[0] * g.Size[1]} }

// Surface returns the surface where the field is zero, by surface nets: one vertex in each cell
// that it crosses. It is closed if the field is not positive on the grid's faces.
func (g *Grid) Surface() geom.Part {
	var part geom.Part
	vertices := make([]uint32, len(g.Values)) // by each cell's first point
	stride := g.strides()
	for z := range g.Size[2] - 1 {
		for y := range g.Size[1] - 1 {
			for x := range g.Size[0] - 1 {
				i := g.Index(x, y, z)
				offset, crossed := g.crossing(i)
				if !crossed {
					continue
				}
				vertices[i] = uint32(len(part.Positions))
				p := offset.Add(r3.Vector{X: float64(x), Y: float64(y), Z: float64(z)})
				part.Positions = append(part.Positions, geom.VertexOf(g.Origin.Add(p.Mul(g.Step))))
				for axis, at := 0, [3]int{x, y, z}; axis < 3; axis++ {
					u, v := (axis+1)%3, (axis+2)%3
					inside := g.Values[i] > 0
					if at[u] == 0 || at[v] == 0 || inside == (g.Values[i+stride[axis]] > 0) {
						continue
					}
					a, b, c, d := vertices[i], vertices[i-stride[u]], vertices[i-stride[u]-stride[v]], vertices[i-stride[v]]
					if !inside {
						b, d = d, b
					}
					part.Triangles = append(part.Triangles, [3]uint32{a, b, c}, [3]uint32{a, c, d})
				}
			}
		}
	}
	return part
}

// crossing returns the mean of the points where the surface cuts the edges of a cell, in cells.
func (g *Grid) crossing(i int) (mean r3.Vector, crossed bool) {
	var corners [8]float32
	stride, inside := g.strides(), 0
	for c := range corners {
		if corners[c] = g.Values[i+c&1+c>>1&1*stride[1]+c>>2*stride[2]]; corners[c] > 0 {
			inside++
		}
	}
	if inside == 0 || inside == len(corners) {
		return mean, false
	}
	count := 0.0
	for c, from := range corners {
		for axis := range 3 {
			if to := corners[c|1<<axis]; (from > 0) != (to > 0) {
				p := [3]float64{float64(c & 1), float64(c >> 1 & 1), float64(c >> 2)}
				p[axis] = float64(from / (from - to))
				mean, count = mean.Add(r3.Vector{X: p[0], Y: p[1], Z: p[2]}), count+1
			}
		}
	}
	return mean.Mul(1 / count), true
}

// Clean fills the hollows that cannot be reached from the grid's first point, and removes each
// loose piece whose volume is less than the given share of the largest.
func (g *Grid) Clean(share float64) {
	seen := make([]bool, len(g.Values))
	g.flood(0, seen, func(i int) bool { return g.Values[i] <= 0 })
	for i, outside := range seen {
		if !outside && g.Values[i] <= 0 {
			g.Values[i] = 1
		}
	}
	var pieces [][]int
	largest := 0
	for i := range seen {
		if !seen[i] {
			piece := g.flood(i, seen, func(int) bool { return true })
			pieces, largest = append(pieces, piece), max(largest, len(piece))
		}
	}
	for _, piece := range pieces {
		if float64(len(piece)) < share*float64(largest) {
			for _, i := range piece {
				g.Values[i] = -1
			}
		}
	}
}

// flood marks and returns the unseen points that can be reached from start through open ones. A
// step may wrap from one face of the grid to the opposite one, where all is outside anyway.
func (g *Grid) flood(start int, seen []bool, open func(int) bool) []int {
	reached := []int{start}
	seen[start] = true
	for next := 0; next < len(reached); next++ {
		for _, stride := range g.strides() {
			for _, i := range [2]int{reached[next] - stride, reached[next] + stride} {
				if i >= 0 && i < len(seen) && !seen[i] && open(i) {
					seen[i], reached = true, append(reached, i)
				}
			}
		}
	}
	return reached
}
