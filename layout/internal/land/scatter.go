package land

import (
	"math"
	"slices"

	"github.com/golang/geo/r2"

	"setpiece/geom"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/plan"
)

// mostShown bounds the things to which the view is kept clear.
const mostShown = 24

// viewer returns where the viewer stands.
func (l *Land) viewer() r2.Point { return r2.Point{Y: -l.view.Back} }

// nearest returns how far from the viewer the ground comes into the picture.
func (l *Land) nearest() float64 { return 2 * l.view.Eye }

// foreground returns the point of an area at which some blocks look large to the viewer, but not too large to be seen whole.
func (l *Land) foreground(area plan.Rect, blocks []Block) r2.Point {
	const lengths, inset = 4.5, 0.55 // of the blocks together, from the viewer; and the share of the area that they keep to
	span := max(blocks[0].size().Norm(), blocks[0].height()) * math.Sqrt(float64(len(blocks)))
	away := max(lengths*span, 1.5*l.nearest())
	if behind := lengths/2*span - l.view.Back; behind > 0 && area == l.area {
		return r2.Point{Y: min(behind, inset*area.Half.Y)}
	} else if away >= area.Center.Sub(l.viewer()).Norm() {
		return area.Center
	}
	at := area.Local(l.viewer().Add(area.Center.Sub(l.viewer()).Normalize().Mul(away)))
	return area.World(r2.RectFromCenterSize(r2.Point{}, area.Half.Mul(2*inset)).ClampPoint(at))
}

// scatter sets blocks down anywhere in an area. What grows is thicker in some parts than in others, and what is low is thickest near the viewer.
func (l *Land) scatter(o Order, area plan.Rect, blocks []Block, spots []Spot, may permit) {
	const tries, patience, clump, low, spread = 30, 12, 14.0, 1.3, 0.55 // blocks in a row that may fail; metres; metres; and for each metre from the viewer
	may.gap = or(o.Gap, 0.2)
	thickness := noise(l.rng.Uint64())
	for i, failed := 0, 0; i < len(blocks) && failed < patience; i++ {
		b := blocks[i]
		for try := 0; try < tries && !spots[i].Found; try++ {
			at := area.World(r2.Point{X: area.Half.X * (2*l.rng.Float64() - 1), Y: area.Half.Y * (2*l.rng.Float64() - 1)})
			away := l.nearest() + 2*b.size().Norm() + 1.2*l.view.Back*l.rng.Float64()
			if seen := l.viewer().Add(r2.Point{X: spread * (2*l.rng.Float64() - 1), Y: 1}.Mul(away)); i%3 > 0 && try < tries/3 && b.height() < low && area.Holds(seen) {
				at = seen
			}
			if thin := b.Concept.Has(concept.Plant) && thickness.at(at.Mul(1/clump)) < l.rng.Float64()-0.2; !thin && !l.blocksView(b, at) {
				spots[i] = l.take(b, Spot{At: at, Yaw: l.yawOf(o, b, at)}, may)
			}
		}
		if failed++; spots[i].Found {
			failed = 0
		}
	}
}

// blocksView reports whether a block at a point would hide the middle of the site from the viewer, or something that matters.
func (l *Land) blocksView(b Block, at r2.Point) bool {
	const leeway, widening = 1, 0.3 // metres to either side of the viewer; and for each metre ahead
	ahead := at.Y + l.view.Back
	inTheWay := at.Y < 0 && math.Abs(at.X) < leeway+b.size().X/2+widening*math.Abs(ahead) && b.height() > max(1.3, -l.view.Eye*at.Y/l.view.Back)
	return inTheWay || l.looms(b, at) || l.hides(b, at, l.shown) || b.Concept.Has(concept.Canopied) && l.hides(b, at, l.told)
}

// looms reports whether a block at a point would be so near to the viewer as to fill the picture. Buildings and crowns may frame it.
func (l *Land) looms(b Block, at r2.Point) bool {
	const broad, spread = 6, 0.4 // metres; and to either side for each metre ahead
	ahead, radius := at.Y+l.view.Back, b.foot().Size().Norm()/2
	near := l.nearest() + radius + min(b.height(), l.view.Eye)
	return b.height() > knee && radius < broad/2 && ahead > -radius && ahead < near && math.Abs(at.X)-radius < spread*ahead+knee
}

// hides reports whether a block at a point stands between the viewer and one of some things.
func (l *Land) hides(b Block, at r2.Point, things []r2.Point) bool {
	const margin = 1.0 // metres
	return b.height() > knee && slices.ContainsFunc(things, func(thing r2.Point) bool {
		on := geom.Polygon{l.viewer(), thing}.NearestOnLine(at)
		sightline := l.view.Eye * on.Sub(thing).Norm() / l.viewer().Sub(thing).Norm()
		return on.Sub(thing).Norm() > 0.01 && b.height() > sightline && on.Sub(at).Norm() < b.size().X/2+margin
	})
}

// beyond scatters blocks behind the site and to its sides, where they close the view. They stand in a belt that
// is as deep as the order's distance, and as far from the site as its aisle.
func (l *Land) beyond(o Order, blocks []Block, spots []Spot) {
	const tries, usualDepth, widest = 20, 30, 115 * degree // metres of the belt; and from straight ahead
	for i, b := range blocks {
		inner := l.area.Grow(or(o.Aisle, 0) + b.size().X/2).Half
		for try := 0; try < tries && !spots[i].Found; try++ {
			out := plan.Front(math.Pi + widest*(l.rng.Float64()-l.rng.Float64()))
			edge := min(inner.X/math.Abs(out.X), inner.Y/math.Abs(out.Y))
			if at := out.Mul(edge + or(o.Distance, usualDepth)*math.Pow(l.rng.Float64(), 1.5)); !l.hides(b, at, l.shown) {
				spots[i] = l.take(b, Spot{At: at, Yaw: l.yawOf(o, b, at)}, permit{gap: or(o.Gap, 0)})
			}
		}
	}
}
