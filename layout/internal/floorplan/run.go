package floorplan

import (
	"math"
	"slices"

	"setpiece/internal/base/list"
	"setpiece/internal/spatial/plan"
	"setpiece/scenegraph"
)

// run sets units down one after another. Where the walls are too short, spare ones make room for the
// others, so that a small kitchen has its sink.
func (f *Floor) run(g scenegraph.Group, units []Block) []Block {
	for i := range units {
		units[i] = units[i].withAisle(or(g.Aisle, walkway), false)
	}
	for before := len(f.shapes); ; f.shapes, f.ways = f.shapes[:before], nil {
		placed := f.runAlong(g, units)
		spare := len(placed) - 1
		for spare >= 0 && !units[spare].Spare {
			spare--
		}
		needed := slices.IndexFunc(units[len(placed):], func(b Block) bool { return !b.Spare })
		switch {
		case needed > 0:
			units = slices.Delete(units, len(placed), len(placed)+needed)
		case needed == 0 && spare >= 0:
			units = slices.Delete(units, spare, spare+1)
		default:
			return placed
		}
	}
}

// runAlong sets down as many of the first units as it can, passing over what is in the way. It starts
// from the corner between its first two walls, so that it turns there without a gap.
func (f *Floor) runAlong(g scenegraph.Group, units []Block) (placed []Block) {
	walls, before, gap := f.walls(g), len(f.shapes), max(seam, or(g.Gap, 0))
	length := -gap
	for _, b := range units {
		length += b.width() + gap
	}
	for i, w := range walls {
		// Toward the corner that it shares with the second wall, or else with the first.
		toCorner := -w.Along.Dot(walls[min(len(walls)-1, max(0, 1-i))].Inward)
		if toCorner == 0 {
			toCorner = math.Copysign(1, f.rng.Float64()-0.5)
		}
		from := w.Half - 3*seam
		if low := slices.IndexFunc(units, Block.turnsCorner); i == 1 && low > 0 { // so that nothing tall cuts the worktop off there
			units[0], units[low] = units[low], units[0]
		}
		if i < 2 && len(walls) > 1 && len(units) > 0 && !units[0].turnsCorner() {
			from += units[0].bounds().Y.Lo
		}
		if len(walls) == 1 && length < 2*from && f.fits(Line(units), w.Middle, plan.YawToward(w.Inward), f.shapes) {
			from = length / 2
		}
		for len(units) > 0 && from-units[0].width() >= -w.Half {
			b := units[0]
			at, yaw := on(w, toCorner*(from-b.width()/2))
			// Its own units may stand in each other's way, as they do in any corner.
			switch {
			case !f.fits(b, at, yaw, f.shapes[:before]) || clashes(b.bodies().Moved(at, yaw), list.Keep(f.shapes[before:], Shape.body)):
				from -= step / 2
			case !b.Required && or(g.Aisle, walkway) > 0 && !f.LeavesWay(b.Moved(at, yaw)):
				from -= walkway / 2
			default:
				f.put(b.Moved(at, yaw), &placed)
				from, units = from-b.width()-gap, units[1:]
			}
		}
	}
	return placed
}

// turnsCorner reports whether a unit may stand right in a corner, as those under one worktop do. What
// is tall, shallow or sat at would lose its front there, so it leaves the corner empty.
func (b Block) turnsCorner() bool {
	const shallow, deep = 0.5, 0.8 // metres
	first, depth := b.Shapes[0], -b.bounds().Y.Lo
	return first.Kind != Solid || first.Top <= bodyHeight && shallow < depth && depth < deep
}

func (b Block) bodies() Block { return Block{Shapes: list.Keep(b.Shapes, Shape.body)} }
