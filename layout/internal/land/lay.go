package land

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/golang/geo/r2"

	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/place"
	"setpiece/internal/spatial/plan"
	"setpiece/layout/internal/pattern"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// An Order says where some like blocks belong.
type Order struct {
	// Relation is to a feature or to the ground. It has no type if nothing says where they are.
	scenegraph.Relation
	scenegraph.Group
	At *scenegraph.Offset
	// Facing is the id of a feature that they are to face.
	Facing string
}

// Lay sets blocks down, and returns a spot for each. Those that are required must come first.
func (l *Land) Lay(o Order, blocks []Block) []Spot {
	lead := blocks[0]
	if o.Type == "" && o.At == nil && o.Pattern == "" && lead.Required {
		o.Relation = l.habit(lead.Concept, o.Facing)
	}
	f, spots := l.feature(o.Target), make([]Spot, len(blocks))
	inside := slices.Contains([]scenegraph.RelationType{scenegraph.In, scenegraph.On, scenegraph.CenterAligned, scenegraph.Corner, scenegraph.Under}, o.Type)
	switch {
	case o.At != nil:
		l.exactly(o, blocks, spots)
	case f == nil && o.Type == scenegraph.Around:
		l.beyond(o, blocks, spots)
	case f == nil || inside || o.Type == scenegraph.Far:
		l.over(o, f, blocks, spots)
	case lead.Concept.Has(concept.Enclosing) && (o.Type == scenegraph.Around || o.Type == scenegraph.Along):
		l.enclose(o, f, blocks, spots)
	case o.Type == scenegraph.Across:
		l.across(f, blocks, spots)
	default:
		l.along(o, f, blocks, spots)
	}
	return spots
}

// habit returns where a thing belongs that nothing places: by what it faces, or on or along a feature that has its like.
func (l *Land) habit(c *concept.Concept, facing string) scenegraph.Relation {
	if facing != "" {
		return scenegraph.Relation{Type: scenegraph.Near, Target: facing}
	}
	for _, f := range slices.Backward(l.features) {
		switch holds := place.Among(c, f.kind.Holds); {
		case holds && f.width == 0 || holds && f.Ground == scenegraph.GroundWater:
			return scenegraph.Relation{Type: scenegraph.In, Target: f.ID}
		case holds || place.Among(c, f.kind.Lines):
			return scenegraph.Relation{Type: scenegraph.Along, Target: f.ID}
		}
	}
	return scenegraph.Relation{}
}

func or(given *float64, usual float64) float64 { return *cmp.Or(given, &usual) }

// wander returns a point within a radius of the origin.
func (l *Land) wander(radius float64) r2.Point {
	return plan.Front(2 * math.Pi * l.rng.Float64()).Mul(radius * math.Sqrt(l.rng.Float64()))
}

// exactly sets blocks down at an offset, in a line or in rows, or as near to it as there is room.
func (l *Land) exactly(o Order, blocks []Block, spots []Spot) {
	const tries, stray = 40, 0.08 // metres for each try
	frame := plan.Rect{Right: r2.Point{X: 1}}
	if f := l.feature(o.At.From); f != nil {
		frame = f.frame
	}
	middle, yaw := frame.World(r2.Point{X: o.At.X, Y: o.At.Y}), frame.Yaw()+o.At.Turn*degree
	switch turned := (plan.Rect{Center: middle, Right: plan.Front(yaw).Ortho()}); {
	case o.At.Step != [2]float64{} || len(blocks) == 1:
	case o.Pattern == scenegraph.InARing:
		l.ring(o, middle, blocks, spots, permit{anywhere: true})
		return
	case o.Pattern == scenegraph.Scatter:
		l.gather(o, middle, blocks, spots, permit{within: l.feature(o.At.From)})
		return
	default:
		l.rows(o, turned.Grow(l.area.Half.Norm()), blocks, spots, permit{anywhere: true})
		return
	}
	for i, b := range blocks {
		steps := pattern.FromMiddle(i, len(blocks))
		at := frame.World(r2.Point{X: o.At.X + steps*o.At.Step[0], Y: o.At.Y + steps*o.At.Step[1]})
		for try := 0.0; try < tries && !spots[i].Found && (try == 0 || !b.Concept.Has(concept.Enclosing)); try++ {
			spots[i] = l.take(b, Spot{At: at.Add(l.wander(try * stray)), Yaw: yaw}, permit{anywhere: true})
		}
	}
	if len(blocks) == 1 && spots[0].Found && len(l.told) < mostShown && l.area.Holds(spots[0].At) {
		l.told = append(l.told, spots[0].At)
	}
}

// over sets blocks down on a feature, or on the open ground if that is nil or to be kept far from.
func (l *Land) over(o Order, f *feature, blocks []Block, spots []Spot) {
	area, may, lead := l.area, permit{}, blocks[0]
	switch {
	case f != nil && o.Type == scenegraph.Far:
		const far = 12 // metres
		area.Center = f.frame.Center.Add(r2.Point{X: -1, Y: -1}.Normalize().Mul(f.frame.Half.Norm() + far + lead.size().Norm()))
	case f != nil:
		area, may.within = f.frame, f
	}
	area = zoneOf(area, cmp.Or(string(o.Zone), o.Part))
	inRows := o.Pattern == scenegraph.InRows || o.Pattern == "" && (o.Rows+o.Columns > 0 || o.Faces != "" || f != nil && f.kind.Rows && len(blocks) > 3 && lead.Concept.Has(concept.Plant))
	switch {
	case may.within != nil && len(f.bays) > 0 && place.Among(lead.Concept, f.kind.Holds):
		l.park(f, blocks, spots)
	case inRows:
		l.rows(o, area, blocks, spots, may)
	case o.Pattern == scenegraph.InARing:
		l.ring(o, area.Center, blocks, spots, may)
	case may.within != nil && f.width > 0 && f.Ground != scenegraph.GroundWater && place.Among(lead.Concept, f.kind.Holds):
		o.Distance = new(f.width/4 - min(lead.size().X, lead.size().Y)/2) // in the middle of a lane
		l.along(o, f, blocks, spots)
	case may.within != nil && f.width > 0 && lead.size().Norm() > f.width/2 && !lead.Concept.Has(concept.Plant):
		l.onLine(f, blocks, spots)
	case !lead.Required && (len(blocks) > 1 || o.Pattern == scenegraph.Scatter):
		l.scatter(o, area, blocks, spots, may)
	}
	if lead.Required || len(blocks) == 1 {
		if area == l.area || may.within != nil && o.Part == "" && o.Type != scenegraph.CenterAligned {
			area.Center = l.foreground(area, blocks)
		}
		l.gather(o, area.Center, blocks, spots, may)
	}
}

// onLine sets long blocks down along the middle of a line, from the point that is nearest to the middle of the site. They may overhang it.
func (l *Land) onLine(f *feature, blocks []Block, spots []Spot) {
	const step = 0.5 // metres
	t := trackOf(f.Line)
	from, to := t.within(l.area)
	for i, b := range blocks {
		for k := 0.0; k*step < to-from && !spots[i].Found; k++ {
			at, ahead := t.at((from+to)/2 + step*math.Ceil(k/2)*(1-2*math.Mod(k, 2)))
			spots[i] = l.take(b, Spot{At: at, Yaw: lengthwise(b, ahead)}, permit{anywhere: true, gap: b.size().Norm() / 4})
		}
	}
}

// zoneOf returns the half or the quarter of an area that some words name.
func zoneOf(r plan.Rect, words string) plan.Rect {
	for word := range strings.FieldsSeq(words) {
		if side := scene.Wall(word); slices.Contains(scene.Walls(), side) {
			out := r.Local(r.Center.Sub(plan.Flat(side.Inward())))
			if math.Abs(out.X) > math.Abs(out.Y) {
				r.Center, r.Half.X = r.World(r2.Point{X: math.Copysign(r.Half.X/2, out.X)}), r.Half.X/2
			} else {
				r.Center, r.Half.Y = r.World(r2.Point{Y: math.Copysign(r.Half.Y/2, out.Y)}), r.Half.Y/2
			}
		}
	}
	return r
}

// yawOf returns which way a block faces at a point: as its order says, any way if it lives or is scattered, or else to the viewer.
func (l *Land) yawOf(o Order, b Block, at r2.Point) float64 {
	const astray, long = 55 * degree, 1.5 // by which what is so many times as long as it is wide turns from the viewer, to show its side
	switch f := l.feature(o.Facing); {
	case f != nil:
		return plan.YawToward(f.Outline.Nearest(at).Sub(at))
	case o.Faces != "":
		return plan.YawToward(plan.Flat(scene.Wall(o.Faces).Inward()).Mul(-1))
	case b.Concept.Has(concept.Plant), o.Pattern == scenegraph.Scatter, !b.Required && b.Wild:
		return 2 * math.Pi * l.rng.Float64()
	case b.size().Y > long*b.size().X && b.height() < 2*b.size().X+b.size().Y/4 || b.Concept.Has(concept.Animal):
		return math.Copysign(astray*(0.7+0.7*l.rng.Float64()), l.rng.Float64()-0.5)
	case b.Concept.Has(concept.Being):
		return astray * (l.rng.Float64() - 0.5)
	}
	return 0
}

// gather sets the blocks that have no spot yet down about a point, as near as leaves each some room.
func (l *Land) gather(o Order, middle r2.Point, blocks []Block, spots []Spot, may permit) {
	const tries, widening, spread = 150, 1.03, 0.9 // spread is the radius of a herd, in lengths of a block for each along its side
	for i, b := range blocks {
		span := b.size().Norm()
		radius := spread * span * math.Sqrt(float64(len(blocks)-1))
		for try := 0; try < tries && !spots[i].Found; try++ {
			may.gap = or(o.Gap, min(1, span/4)) * (1 - float64(try)/tries)
			if at := middle.Add(l.wander(radius)); b.Required || o.At != nil && !l.hides(b, at, l.shown) || !l.blocksView(b, at) {
				spots[i] = l.take(b, Spot{At: at, Yaw: l.yawOf(o, b, at)}, may)
			}
			if radius = widening*radius + 0.1; may.within != nil {
				radius = min(radius, 2*may.within.frame.Half.Norm())
			}
		}
	}
}

// rows sets blocks down on a lattice in the middle of an area, or all over it if there are enough.
func (l *Land) rows(o Order, area plan.Rect, blocks []Block, spots []Spot, may permit) {
	const border, usualGap, askew = 0.3, 0.6, 0.06 // metres; and the share of its pitch by which a plant is off its place
	if o.Faces != "" {
		corners := area.Corners()
		area = plan.Rect{Right: plan.Front(l.yawOf(o, blocks[0], area.Center)).Ortho()}.Around(corners[:])
	}
	var cell r2.Point
	for _, b := range blocks {
		cell = r2.Point{X: max(cell.X, b.size().X), Y: max(cell.Y, b.size().Y)}
	}
	grows, n := blocks[0].Concept.Has(concept.Plant), float64(len(blocks))
	gap := r2.Point{X: or(o.Gap, min(usualGap, cell.X/4)), Y: or(o.Aisle, min(usualGap, cell.Y/2))}
	pitch := cell.Add(gap).Add(r2.Point{X: 0.01, Y: 0.01})
	most := func(half, gap, pitch float64) float64 { return max(1, math.Floor((2*(half-border)+gap)/pitch)) }
	mostColumns, mostRows := most(area.Half.X, gap.X, pitch.X), most(area.Half.Y, gap.Y, pitch.Y)
	columns := min(mostColumns, n, math.Ceil(math.Sqrt(n*mostColumns/mostRows)))
	if o.Rows+o.Columns > 0 {
		columns = cmp.Or(float64(o.Columns), math.Ceil(n/float64(max(1, o.Rows))))
	}
	rows, next := cmp.Or(float64(o.Rows), min(mostRows, math.Ceil(n/columns))), 0
	for row := 0.0; row < rows; row++ {
		for column := 0.0; column < columns && next < len(blocks); column++ {
			b := blocks[next]
			at := Spot{At: area.World(r2.Point{X: (column - (columns-1)/2) * pitch.X, Y: (row - (rows-1)/2) * pitch.Y}), Yaw: area.Yaw()}
			if grows && math.Abs(math.Log(cell.X/cell.Y)) < 0.3 && b.Shapes[0].Round {
				at.At, at.Yaw = at.At.Add(l.wander(min(gap.X/2, askew*pitch.X))), 2*math.Pi*l.rng.Float64()
			}
			if b.Concept.Has(concept.Canopied) && l.hides(b, at.At, l.shown) {
				continue
			}
			if spots[next] = l.take(b, at, may); spots[next].Found {
				next++
			}
		}
	}
}

// ring sets blocks down in a circle, facing its middle. The group's aisle is its least radius.
func (l *Land) ring(o Order, middle r2.Point, blocks []Block, spots []Spot, may permit) {
	size, n := blocks[0].size(), float64(len(blocks))
	radius := max(or(o.Aisle, 0), n*(size.X+or(o.Gap, 0.5))/(2*math.Pi)) + size.Y/2
	for i, b := range blocks {
		out := plan.Front(2 * math.Pi * (float64(i) + 0.5) / n) // which leaves a gap toward the viewer
		spots[i] = l.take(b, Spot{At: middle.Add(out.Mul(radius)), Yaw: plan.YawToward(out.Mul(-1))}, may)
	}
}

// lengthwise returns the yaw that lays a block's longer side along a direction, with its front ahead if that is at one end.
func lengthwise(b Block, dir r2.Point) float64 {
	if size := b.size(); size.X > size.Y {
		dir = dir.Ortho()
	}
	return plan.YawToward(dir)
}

// park puts blocks in the bays of a feature, any of them and either way round.
func (l *Land) park(f *feature, blocks []Block, spots []Spot) {
	next, order := 0, l.rng.Perm(len(f.bays))
	if blocks[0].Required { // they keep together, toward the viewer
		order = list.SortedBy(order, func(i int) float64 { return f.bays[i].Center.Sub(l.viewer()).Norm() * (1 + l.rng.Float64()/3) })
	}
	for _, i := range order {
		if next == len(blocks) {
			return
		}
		bay := f.bays[i]
		yaw := lengthwise(blocks[next], bay.Front()) + math.Pi*float64(l.rng.IntN(2))
		if spots[next] = l.take(blocks[next], Spot{At: bay.Center, Yaw: yaw}, permit{within: f}); spots[next].Found {
			next++
		}
	}
}
