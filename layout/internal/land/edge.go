package land

import (
	"math"
	"slices"
	"strings"

	"github.com/golang/geo/r2"

	"setpiece/geom"
	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/place"
	"setpiece/internal/spatial/plan"
	"setpiece/layout/internal/floorplan"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// An edge is a stretch of one side of a feature, which lies to the right of its track.
type edge struct {
	track
	from, to float64
	aside    float64 // metres from the track to the edge
	closed   bool
}

// at returns a point of the edge, and the direction that leads out of the feature there.
func (e edge) at(s float64) (at, out r2.Point) {
	if e.closed {
		s -= e.length() * math.Floor(s/e.length())
	}
	at, ahead := e.track.at(s)
	return at.Add(ahead.Ortho().Mul(e.aside)), ahead.Ortho()
}

// edges returns the sides of a feature that lie in the site, the one that faces the viewer most last.
// With a direction, it returns only what looks that way.
func (l *Land) edges(f *feature, toward r2.Point) (all []edge) {
	if len(f.Line) == 0 {
		loop := loopOf(f.Outline)
		return []edge{loop.facing(toward)}
	}
	back := slices.Clone(f.Line)
	slices.Reverse(back)
	for i, line := range []geom.Polygon{back, f.Line} {
		e := edge{track: trackOf(line), aside: f.width / 2}
		e.from, e.to = e.within(l.area)
		if i == 0 || f.kind.Form != place.Shore {
			all = append(all, e)
		}
	}
	out := func(e edge) r2.Point { return e.points[len(e.points)-1].Sub(e.points[0]).Normalize().Ortho() }
	if some := list.Keep(all, func(e edge) bool { return out(e).Dot(toward) > 0.3 }); len(some) > 0 {
		return some
	}
	return list.SortedBy(all, func(e edge) float64 { return -out(e).Y })
}

// facing returns the longest stretch of a loop that looks in a direction, or all of it if that is zero.
func (t track) facing(toward r2.Point) edge {
	const step, agreement = 0.25, 0.6 // metres; and a cosine
	whole := edge{track: t, to: t.length(), closed: true}
	best, from := edge{}, 0.0
	for s := 0.0; s < 2*t.length(); s += step {
		if _, out := whole.at(s); out.Dot(toward) < agreement {
			from = s + step
		} else if s-from > best.to-best.from {
			best = edge{t, from, s, 0, true}
		}
	}
	if best.points == nil {
		return whole
	}
	return best
}

// sideOf returns the direction from a feature that an order names, or zero.
func sideOf(o Order) (toward r2.Point) {
	sides := map[scenegraph.RelationType]scene.Wall{scenegraph.Left: scene.LeftWall, scenegraph.Right: scene.RightWall, scenegraph.Front: scene.FrontWall, scenegraph.Behind: scene.BackWall}
	for _, side := range scene.Walls() {
		if side == sides[o.Type] || strings.Contains(o.Part, string(side)) {
			toward = toward.Sub(plan.Flat(side.Inward()))
		}
	}
	return toward.Normalize()
}

// along lines blocks up at the edges of a feature: within it if they belong on it, and otherwise outside and facing it.
func (l *Land) along(o Order, f *feature, blocks []Block, spots []Spot) {
	const step, few, tall = 0.4, 3, 2.5 // metres; blocks that keep to one side; and metres
	lead, toward := blocks[0], sideOf(o)
	lined := o.Type == scenegraph.Along || o.Type == scenegraph.Around || o.Type == scenegraph.In || o.Type == scenegraph.On
	if toward == (r2.Point{}) && !lined { // What is tall stands behind it, and the rest where the viewer sees it.
		toward = r2.Point{X: -0.6, Y: -0.8}
		if lead.height() > tall && lead.Concept.Has(concept.Large) && lead.size().Norm() > 2*tall {
			toward = r2.Point{X: 0.3, Y: 0.95}
		}
	}
	within := lined && o.Type != scenegraph.Around && place.Among(lead.Concept, f.kind.Holds)
	edges := l.edges(f, toward)
	if len(blocks) < few || lead.Required && !within && lead.height() > 2*tall && len(blocks) <= 2*few && toward == (r2.Point{}) {
		edges = edges[:1] // nor do a few houses hide their street
	}
	for i, b := range blocks {
		e := edges[i%len(edges)]
		n := (len(blocks) - i%len(edges) + len(edges) - 1) / len(edges)
		length, pitch := e.to-e.from, (e.to-e.from)/float64(n)
		if span := max(b.size().X, b.size().Y); o.Gap != nil {
			pitch = min(pitch, b.size().X+*o.Gap)
		} else if b.Required && o.Type != scenegraph.Around {
			pitch = min(pitch, 1.3*span+2)
		}
		ideal := (e.from+e.to)/2 + pitch*(float64(i/len(edges))-float64(n-1)/2+o.Loose*(l.rng.Float64()-0.5))
		if o.Gap != nil {
			ideal = (e.from + e.to) / 2
		}
		reach := length/2 + math.Abs(ideal-(e.from+e.to)/2)
		for k := 0.0; k*step/2 <= reach && !spots[i].Found; k++ {
			if s := ideal + step*math.Ceil(k/2)*(1-2*math.Mod(k, 2)); s >= e.from && s <= e.to {
				spots[i] = l.atEdge(o, f, b, e, s, within)
			}
		}
		if !spots[i].Found && b.Required {
			l.anywhereBy(o, f, b, within, &spots[i])
		}
	}
}

// anywhereBy sets a block down at any free spot by a feature, beyond the site if need be.
func (l *Land) anywhereBy(o Order, f *feature, b Block, within bool, spot *Spot) {
	const tries = 400
	edges := l.edges(f, r2.Point{})
	for try := 0; try < tries && !spot.Found; try++ {
		e := edges[try%len(edges)]
		if s := (e.from+e.to)/2 + (e.to-e.from)*(l.rng.Float64()-0.5)*(1+float64(try)/50); e.closed || s >= 0 && s <= e.length() {
			*spot = l.atEdge(o, f, b, e, s, within)
		}
	}
}

// atEdge sets a block down at some distance along an edge, if it fits there.
func (l *Land) atEdge(o Order, f *feature, b Block, e edge, s float64, within bool) Spot {
	const kerb, stepBack, garden, large = 0.2, 0.4, 2.0, 3.0 // metres: gaps to the edge; and the least side of a building
	at, out := e.at(s)
	foot, may := b.foot(), permit{gap: or(o.Gap, min(0.3, b.size().Norm()/10)) - 0.02, open: true}
	if within {
		may.within = f
		back := min(foot.Size().X, foot.Size().Y)/2 + or(o.Distance, kerb)
		return l.takeUnseen(b, Spot{At: at.Sub(out.Mul(back)), Yaw: lengthwise(b, out.Ortho())}, may)
	}
	gap, building := stepBack, min(foot.Size().X, foot.Size().Y) > large
	switch {
	case building && f.verge != nil:
		gap = vergeWidth(f.kind) + or(o.Distance, garden) + 0.02
	case building:
		gap = or(o.Distance, garden)
	default:
		gap, may.also = or(o.Distance, gap), []*feature{f.verge}
	}
	spot := Spot{Yaw: plan.YawToward(out.Mul(-1))}
	if o.Type != scenegraph.Along && o.Type != scenegraph.Around && o.Facing == "" && !b.Concept.Has(concept.Seat) || b.Concept.Has(concept.Plant) && b.Shapes[0].Round || b.Rigid {
		spot.Yaw = l.yawOf(o, b, at)
	}
	spot.Yaw += o.Angle * degree
	turned := plan.Rect{Center: spot.frame().World(foot.Center()), Half: foot.Size().Mul(0.5), Right: spot.frame().Right}
	gap += o.Loose * l.rng.Float64() * min(turned.Reach(out), garden)
	spot.At = at.Add(out.Mul(gap + 0.02 + turned.Reach(out) - turned.Center.Dot(out)))
	return l.takeUnseen(b, spot, may)
}

// takeUnseen is take, but for a block that only furnishes and would be in the viewer's way.
func (l *Land) takeUnseen(b Block, at Spot, may permit) Spot {
	if !b.Required && (l.looms(b, at.At) || l.hides(b, at.At, l.shown) && !b.Concept.Has(concept.Seat)) {
		return Spot{}
	}
	return l.take(b, at, may)
}

// across lays blocks over a feature, where other lines cross it if any do.
func (l *Land) across(f *feature, blocks []Block, spots []Spot) {
	const step = 0.25 // metres
	var places []Spot
	for _, other := range l.features {
		if other == f || other.width == 0 || other == f.verge {
			continue
		}
		t := trackOf(other.Line)
		from, to := t.within(l.area)
		first, last := math.Inf(1), math.Inf(-1)
		for s := from; s <= to; s += step {
			if at, _ := t.at(s); f.Outline.Holds(at) {
				first, last = min(first, s), s
			}
		}
		if at, ahead := t.at((first + last) / 2); first <= last {
			places = append(places, Spot{At: at, Yaw: lengthwise(blocks[0], ahead)})
		}
	}
	for i, b := range blocks {
		at, over := f.frame.World(r2.Point{X: f.frame.Half.X * (2*float64(i) + 1 - float64(len(blocks))) / float64(len(blocks))}), f.frame.Front()
		if len(f.Line) > 0 {
			at = f.Line.NearestOnLine(at)
			over = f.Line.NearestOnLine(at.Add(f.frame.Right)).Sub(at).Ortho()
		}
		if f.kind.Form == place.Shore { // it juts out from the land
			at = at.Add(over.Normalize().Mul(max(b.size().X, b.size().Y)/2 - 1))
		}
		if places = append(places, Spot{At: at, Yaw: lengthwise(b, over)}); len(places) > i {
			spots[i] = l.take(b, places[i], permit{anywhere: true})
		}
	}
}

// enclose sets panels end to end along a feature's edges, stretched to fit between what is in the way.
// One alone is a gate, in the middle of the side that faces the viewer.
func (l *Land) enclose(o Order, f *feature, blocks []Block, spots []Spot) {
	size := blocks[0].size()
	aside, may := or(o.Distance, 0)+size.Y/2+0.02, permit{also: []*feature{f, f.verge}}
	if f.width > 0 {
		aside += vergeWidth(f.kind)
	}
	toward := sideOf(o)
	if len(blocks) == 1 && toward == (r2.Point{}) {
		toward = r2.Point{Y: -1}
	}
	next := 0
	for _, e := range l.edges(f, toward) {
		if len(blocks) == 1 {
			at, out := e.at((e.from + e.to) / 2)
			spots[0] = l.take(blocks[0], Spot{At: at.Add(out.Mul(aside)), Yaw: plan.YawToward(out)}, permit{anywhere: true})
			return
		}
		corners := e.corners(size.X, aside)
		for i := 1; i < len(corners); i++ {
			for _, run := range l.freeRuns(corners[i-1], corners[i], blocks[0], may) {
				next += l.fillRun(run, blocks[next:], spots[next:])
			}
		}
	}
}

// corners returns the line, some metres outside an edge, that straight runs of panels follow.
func (e edge) corners(panel, aside float64) (line geom.Polygon) {
	const straight = 0.999 // a cosine
	stops := []float64{e.from}
	for lap := 0.0; lap < 2; lap++ {
		for _, gone := range e.gone[1:] {
			if s := gone + lap*e.length(); s-stops[len(stops)-1] > 0.8*panel && e.to-s > 0.8*panel {
				stops = append(stops, s)
			}
		}
	}
	for _, s := range append(stops, e.to) {
		at, _ := e.at(s)
		_, before := e.at(s - 0.01)
		_, after := e.at(s + 0.01)
		if out := before.Add(after).Normalize(); before.Dot(after) < straight || s == e.from || s == e.to || len(e.points) > 8 {
			line = append(line, at.Add(out.Mul(aside/max(0.5, out.Dot(after)))))
		}
	}
	return line
}

// freeRuns returns the stretches between two points along which a panel could stand.
func (l *Land) freeRuns(from, to r2.Point, panel Block, may permit) (runs [][2]r2.Point) {
	const step = 0.05 // metres
	ahead, length := to.Sub(from).Normalize(), to.Sub(from).Norm()
	slice := Block{Concept: panel.Concept, Required: true, Shapes: []floorplan.Shape{{Rect: plan.Rect{Half: r2.Point{X: step, Y: panel.size().Y / 2}, Right: r2.Point{X: 1}}, Top: panel.height()}}}
	open := false
	for s := 0.0; s <= length; s += step {
		at := from.Add(ahead.Mul(s))
		fits := l.fits(slice, Spot{At: at, Yaw: plan.YawToward(ahead.Ortho())}, may)
		if fits && !open {
			runs = append(runs, [2]r2.Point{at, at})
		} else if fits {
			runs[len(runs)-1][1] = at
		}
		open = fits
	}
	return runs
}

// fillRun sets down as many panels as fill a stretch, and returns their number.
func (l *Land) fillRun(run [2]r2.Point, panels []Block, spots []Spot) int {
	const seam, shortest = 0.004, 0.3 // metres between panels; and the least share of its length that one is made
	if len(panels) == 0 {
		return 0
	}
	span := run[1].Sub(run[0])
	n := max(1, math.Round(span.Norm()/panels[0].size().X))
	stretch := math.Floor(500*(span.Norm()/n-seam)/panels[0].size().X) / 500
	if stretch < shortest {
		return 0
	}
	for i := range min(int(n), len(panels)) {
		at := Spot{At: run[0].Add(span.Mul((float64(i) + 0.5) / n)), Yaw: plan.YawToward(span.Ortho()), Stretch: stretch, Found: true}
		shape := floorplan.Shape{Rect: plan.Rect{Half: r2.Point{X: stretch * panels[i].size().X / 2, Y: panels[i].size().Y / 2}, Right: r2.Point{X: 1}}, Top: panels[i].height()}
		l.Avoid([]floorplan.Shape{shape.In(at.frame())}, false)
		spots[i] = at
	}
	return min(int(n), len(panels))
}
