package floorplan

import (
	"cmp"
	"math"

	"github.com/golang/geo/r2"

	"setpiece/internal/base/list"
	"setpiece/internal/spatial/plan"
	"setpiece/layout/internal/pattern"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// A lattice is the measures of some rows of like blocks.
type lattice struct {
	cell       r2.Point // the size of the largest block
	gap, aisle float64
	paired     bool // back to back
}

func latticeOf(g scenegraph.Group, blocks []Block) lattice {
	l := lattice{gap: max(seam, or(g.Gap, walkway)), aisle: max(seam, or(g.Aisle, walkway)), paired: g.BackToBack}
	for _, b := range blocks {
		size := b.bounds().Size()
		l.cell = r2.Point{X: max(l.cell.X, size.X), Y: max(l.cell.Y, size.Y)}
	}
	return l
}

// behind returns how far the back edge of a row is from that of the first.
func (l lattice) behind(row int) float64 {
	if l.paired {
		return float64(row)*l.cell.Y + float64(row/2)*l.aisle + float64((row+1)/2)*seam
	}
	return float64(row) * (l.cell.Y + l.aisle)
}

func (l lattice) size(rows, columns int) r2.Point {
	return r2.Point{X: float64(columns)*(l.cell.X+l.gap) - l.gap, Y: l.behind(rows-1) + l.cell.Y}
}

// shape returns the rows and columns that hold the most of n blocks within a size: those that the
// group asks for, or else full rows that are shaped like the room.
func (l lattice) shape(g scenegraph.Group, n, needed int, within r2.Point) (rows, columns int) {
	const misshapen, ragged = 0.12, 0.3 // what these cost, as a share of all the blocks
	best := math.Inf(-1)
	for c := 1; c <= n && l.size(1, c).X <= within.X; c++ {
		for r := 1; (r-1)*c < n && l.size(r, c).Y <= within.Y; r++ {
			held, size := min(n, r*c), l.size(r, c)
			if r*c > n && needed < n || g.Rows > 0 && r > g.Rows || g.Columns > 0 && c > g.Columns {
				continue
			}
			merit := (float64(held)-ragged*float64(r*c-held))/float64(n) - misshapen*math.Abs(math.Log(size.X/size.Y*within.Y/within.X))
			for _, wanted := range []bool{held >= needed, r == g.Rows, c == g.Columns, l.paired && r%2 == 0} {
				if wanted {
					merit++
				}
			}
			if merit > best {
				best, rows, columns = merit, r, c
			}
		}
	}
	return rows, columns
}

// arrange returns the blocks on the lattice, about the origin, with the first row at the back.
func (l lattice) arrange(blocks []Block, rows, columns int) []Block {
	size, placed := l.size(rows, columns), make([]Block, min(len(blocks), rows*columns))
	for i := range placed {
		row, bounds := i/columns, blocks[i].bounds()
		at := r2.Point{X: (l.cell.X + l.gap) * pattern.FromMiddle(i%columns, columns), Y: size.Y/2 - l.behind(row) - bounds.Y.Hi}
		if l.paired && row%2 == 0 && row+1 < rows {
			placed[i] = blocks[i].Moved(r2.Point{X: at.X, Y: size.Y/2 - l.behind(row) - l.cell.Y + bounds.Y.Hi}, math.Pi)
		} else {
			placed[i] = blocks[i].Moved(at, 0)
		}
	}
	return placed
}

// Nest returns the copies of a group that lies within another as one block: in a line, unless it has rows or columns.
func Nest(g scenegraph.Group, blocks []Block, atWall bool) Block {
	if g.Gap == nil {
		g.Gap = new(0.0)
	}
	if g.BackToBack && g.Rows+g.Columns == 0 {
		g.Rows = 2
	}
	rows, columns := pattern.Shape(len(blocks), max(1, g.Rows), g.Columns)
	l := latticeOf(g, blocks)
	all := Join(l.arrange(blocks, rows, columns)...).Moved(r2.Point{}, facing(g))
	if all = all.Centred(false); atWall && g.Faces == "" {
		return all.Moved(r2.Point{Y: blocks[0].bounds().Y.Hi}, 0)
	}
	return all
}

func facing(g scenegraph.Group) float64 {
	return plan.YawToward(plan.Flat(scene.Wall(cmp.Or(g.Faces, "front")).Inward()).Mul(-1).Add(r2.Point{}))
}

// rows sets blocks down by rows and columns, in the middle of the open floor that holds the most of them.
func (f *Floor) rows(g scenegraph.Group, blocks []Block) (placed []Block) {
	const squeeze, squeezes = 0.7, 3
	const widening = 1.5              // of the gaps that were not given, where there is room
	yaw, border := facing(g), walkway // people edge along a row, but walk round them all
	if or(g.Aisle, walkway) == 0 {
		border = 0
	}
	frame := plan.Rect{Right: plan.Front(yaw).Ortho()}
	sides := func(r plan.Rect) r2.Point {
		return r2.Point{X: 2 * r.Reach(frame.Right), Y: 2 * r.Reach(frame.Front())}
	}
	for len(blocks) > 0 {
		l, needed := latticeOf(g, blocks), required(blocks)
		holds := func(r plan.Rect) float64 {
			rows, columns := l.shape(g, len(blocks), needed, sides(r))
			return float64(min(len(blocks), rows*columns))
		}
		open, ok := f.openFloor(g, blocks[0], border, holds)
		// Rows that were asked for stand closer before they break.
		for try := 0; try < squeezes && needed > 0 && placed == nil && g.Rows+g.Columns > 0 && (!ok || holds(open) < float64(needed)); try++ {
			l.gap, l.aisle, border = max(seam, squeeze*l.gap), max(seam, squeeze*l.aisle), squeeze*border
			open, ok = f.openFloor(g, blocks[0], border, holds)
		}
		if !ok {
			break
		}
		rows, columns := l.shape(g, len(blocks), needed, sides(open))
		spare := sides(open).Sub(l.size(rows, columns))
		if g.Gap == nil {
			l.gap = min(widening*l.gap, l.gap+spare.X/float64(columns+1))
		}
		if g.Aisle == nil {
			l.aisle = min(widening*l.aisle, l.aisle+spare.Y/float64(rows+1))
		}
		laid := l.arrange(blocks, rows, columns)
		for _, b := range laid {
			f.put(b.Moved(open.Center, yaw), &placed)
		}
		if blocks[0].lightest() == Solid {
			field := plan.Rect{Center: open.Center, Half: l.size(rows, columns).Mul(0.5), Right: frame.Right}
			f.shapes = append(f.shapes, Shape{Rect: field.Grow(border), Top: bodyHeight, Kind: Walk})
		}
		if blocks = blocks[len(laid):]; required(blocks) == 0 {
			break
		}
	}
	return placed
}

// ring sets blocks down in a circle, facing its middle: that of the floor if it fits there, round whatever is there.
func (f *Floor) ring(g scenegraph.Group, blocks []Block) (placed []Block) {
	const gap, widen, widest = 0.25, 0.1, 4
	l, n := latticeOf(g, blocks), float64(len(blocks))
	least := max(l.cell.X/2, (l.cell.X+or(g.Gap, gap))/2/math.Tan(math.Pi/max(n, 3))) + l.cell.Y
	lay := func(middle r2.Point, radius float64) (ring []Block) {
		for i, b := range blocks {
			yaw := 2 * math.Pi * float64(i) / n
			if at := middle.Sub(plan.Front(yaw).Mul(radius)); f.fits(b.bodies(), at, yaw, list.Keep(f.shapes, func(s Shape) bool { return s.Kind != Walk })) {
				ring = append(ring, b.Moved(at, yaw))
			}
		}
		return ring
	}
	var best []Block
	for radius := least; radius < least+widest && len(best) < len(blocks); radius += widen {
		if ring := lay(f.zone(g).Center, radius); len(ring) > len(best) {
			best = ring
		}
	}
	for _, b := range best {
		f.put(b, &placed)
	}
	return placed
}

// overhead spreads blocks evenly over the ceiling.
func (f *Floor) overhead(g scenegraph.Group, blocks []Block) (placed []Block) {
	zone, n := f.zone(g), len(blocks)
	if g.Rows+g.Columns == 0 {
		l := lattice{cell: r2.Point{X: 1, Y: 1}}
		g.Rows, g.Columns = l.shape(g, n, 0, zone.Half.Mul(float64(n+1)/min(zone.Half.X, zone.Half.Y)))
		n = g.Rows * g.Columns
	}
	rows, columns := pattern.Shape(n, max(1, g.Rows), g.Columns)
	for i, b := range blocks[:min(n, rows*columns)] {
		at := zone.World(r2.Point{X: 2 * zone.Half.X * pattern.FromMiddle(i%columns, columns) / float64(columns), Y: -2 * zone.Half.Y * pattern.FromMiddle(i/columns, rows) / float64(rows)})
		frame := plan.Rect{Right: plan.Front(facing(g)).Ortho()}
		for _, shift := range [...]r2.Point{{}, {Y: -0.5}, {Y: 0.5}, {X: 0.5}, {X: -0.5}} { // metres, to pass what hangs there already
			if f.take(b, at.Add(shift).Sub(frame.World(b.bounds().Center())), facing(g), &placed) {
				break
			}
		}
	}
	return placed
}
