package measure

import (
	"math"
	"slices"

	"setpiece/geom"
)

// An index finds items by place. It keeps one grid for each size of item, so that a mug and a
// house can share a scene. An item is filed under the cell of its middle, and is no wider than a cell.
type index struct{ grids []*grid }

type grid struct {
	step  float64
	cells map[[2]int][]*Item
	all   []*Item
}

func (g *grid) cell(x, y float64) [2]int {
	return [2]int{int(math.Floor(x / g.step)), int(math.Floor(y / g.step))}
}

func (x *index) home(it *Item) (*grid, [2]int) {
	step := 1.0 / 16
	for step < it.Span() {
		step *= 4
	}
	i := slices.IndexFunc(x.grids, func(g *grid) bool { return g.step == step })
	if i < 0 {
		i, x.grids = len(x.grids), append(x.grids, &grid{step: step, cells: map[[2]int][]*Item{}})
	}
	middle := it.Box.Center()
	return x.grids[i], x.grids[i].cell(middle.X, middle.Y)
}

func (x *index) add(it *Item) {
	g, cell := x.home(it)
	g.cells[cell], g.all = append(g.cells[cell], it), append(g.all, it)
}

func (x *index) remove(it *Item) {
	g, cell := x.home(it)
	g.cells[cell] = without(g.cells[cell], it)
	if last := len(g.all) - 1; g.all[last] == it { // as it is whenever a try is taken back
		g.all = g.all[:last]
	} else {
		g.all = without(g.all, it)
	}
}

// search visits, once each, every item that may meet box.
func (x *index) search(box geom.Box, visit func(*Item)) {
	for _, g := range x.grids {
		wide := box.Grow(g.step / 2)
		if size := wide.Size(); (size.X/g.step+1)*(size.Y/g.step+1)*4 > float64(len(g.all)) {
			for _, it := range g.all {
				visit(it)
			}
			continue
		}
		lo, hi := g.cell(wide.Min.X, wide.Min.Y), g.cell(wide.Max.X, wide.Max.Y)
		for i := lo[0]; i <= hi[0]; i++ {
			for j := lo[1]; j <= hi[1]; j++ {
				for _, it := range g.cells[[2]int{i, j}] {
					visit(it)
				}
			}
		}
	}
}
