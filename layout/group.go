package layout

import (
	"fmt"
	"math"
	"slices"

	"github.com/golang/geo/r2"

	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/measure"
	"setpiece/layout/internal/brief"
	"setpiece/layout/internal/cost"
	"setpiece/layout/internal/floorplan"
	"setpiece/layout/internal/pattern"
	"setpiece/physics"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// A grouping makes the blocks of a pass's groups. Each different unit is solved once, in a room of
// its own, and then repeated.
type grouping struct {
	*pass
	members map[string][]*thing // by group
}

// patternOf returns a group's pattern, or the one that suits its first thing.
func patternOf(g scenegraph.Group, first *thing) scenegraph.Pattern {
	switch {
	case g.Pattern != "":
		return g.Pattern
	case first.heldBy(scenegraph.TargetCeiling):
		return scenegraph.OnCeiling
	case g.Rows+g.Columns > 0 || g.Faces != "" || g.BackToBack:
		return scenegraph.InRows
	case first.Has(concept.Corner | concept.Passage):
		return scenegraph.InCorners
	case first.Fixed || first.wantsWall() || len(g.Walls) > 0:
		return scenegraph.AtWalls
	}
	return scenegraph.InRows
}

func backed(p scenegraph.Pattern) bool {
	return p == scenegraph.AtWalls || p == scenegraph.InARun || p == scenegraph.InCorners
}

// first returns the first thing of a group or of the groups within it, or nil.
func (gr *grouping) first(g scenegraph.Group) *thing {
	if members := gr.members[g.ID]; len(members) > 0 {
		return members[0]
	}
	for _, inner := range gr.within(g) {
		if t := gr.first(inner); t != nil {
			return t
		}
	}
	return nil
}

func (gr *grouping) within(g scenegraph.Group) []scenegraph.Group {
	return list.Keep(gr.Graph.Groups, func(inner scenegraph.Group) bool { return inner.Group == g.ID })
}

// copies returns the units of each copy of a group. One that has been dealt nothing has none.
func (gr *grouping) copies(g scenegraph.Group, atWall bool) [][]floorplan.Block {
	n := g.Copies()
	dealt, units := make([][]*thing, n), make([][]floorplan.Block, n)
	for _, t := range gr.members[g.ID] {
		c := t.rank * n / t.kind.Copies()
		dealt[c] = append(dealt[c], t)
	}
	seen := map[string]bool{}
	for c, things := range dealt {
		for _, unit := range unitsOf(things) {
			if b := gr.block(unit, atWall); len(b.Items) > 0 {
				b.Spare, seen[unit[0].kind.Name] = seen[unit[0].kind.Name] && !b.Required, true
				units[c] = append(units[c], b)
			}
		}
	}
	for _, inner := range gr.within(g) {
		shares := make([][]floorplan.Block, n)
		for i, own := range gr.copies(inner, atWall && inner.Faces == "") {
			if c := i * n / inner.Copies(); len(own) > 0 {
				shares[c] = append(shares[c], floorplan.Line(own))
			}
		}
		for c, share := range shares {
			if len(share) > 0 {
				units[c] = append(units[c], floorplan.Nest(inner, share, atWall))
			}
		}
	}
	return units
}

// unitsOf divides things into the sets that stated relations and offsets join, in order.
func unitsOf(things []*thing) (units [][]*thing) {
	left := map[*thing]bool{}
	for _, t := range things {
		left[t] = true
	}
	kinds := map[string]bool{} // that an offset joins
	for _, t := range things {
		if t.kind.At != nil {
			kinds[t.kind.ID], kinds[t.kind.At.From] = true, true
		}
	}
	offset := list.Keep(things, func(t *thing) bool { return kinds[t.kind.ID] })
	for _, t := range things {
		if !left[t] {
			continue
		}
		unit := []*thing{t}
		delete(left, t)
		for i := 0; i < len(unit); i++ {
			for _, l := range slices.Concat(unit[i].links, unit[i].backlinks) {
				for _, other := range [...]*thing{l.subject, l.target, l.second} {
					if !l.implied && left[other] {
						unit = append(unit, other)
						delete(left, other)
					}
				}
			}
			for _, other := range offset {
				if left[other] && (other.measuredFrom(unit[i]) || unit[i].measuredFrom(other)) {
					unit = append(unit, other)
					delete(left, other)
				}
			}
		}
		units = append(units, list.SortedBy(unit, func(t *thing) float64 { return float64(t.number) }))
	}
	return units
}

func (t *thing) measuredFrom(other *thing) bool {
	return t.kind.At != nil && t.kind.At.From == other.kind.ID
}

// block returns a unit as it stands in its own frame.
func (gr *grouping) block(unit []*thing, atWall bool) floorplan.Block {
	if len(unit) == 1 && gr.Graph.OnLand() && !unit[0].Fixed {
		return gr.alone(unit[0])
	}
	key := fmt.Sprint(atWall, gr.world.Site.Ceiling())
	for _, t := range unit {
		key += fmt.Sprint(" ", t.kind.Index, gr.factors[t.kind.Index])
	}
	b, ok := gr.units[key]
	if !ok {
		b = gr.solve(unit, atWall)
		gr.units[key] = b
	}
	return gr.dealt(b, unit)
}

// dealt returns a block that was solved for a like unit, with the things of this one.
func (*pass) dealt(b floorplan.Block, unit []*thing) floorplan.Block {
	b.Items = slices.Clone(b.Items)
	for i, item := range b.Items {
		b.Items[i].Number, b.Required = unit[item.Number].number, b.Required || !unit[item.Number].kind.Optional
	}
	return b
}

// solve lays a unit out in an empty room, whose far walls are out of reach. The items of the block
// are numbered by their places in the unit.
func (gr *grouping) solve(unit []*thing, atWall bool) (b floorplan.Block) {
	const side = 40 // metres
	first := unit[0]
	g := graphOf(unit)
	g.Room = &scenegraph.Room{Width: side, Depth: side, Height: min(gr.world.Site.Ceiling(), side)}
	if gr.Graph.OnLand() {
		g.Room = nil
	}
	own := gr.Part(g)
	p := (&problem{Options: Options{Seed: gr.Seed}, Brief: own}).newPass(0, gr.factorsOf(own), 1)
	p.chooseSides()
	order := p.order()
	p.reserveRoom(order)
	p.placeAt(p.things[0], r2.Point{}, 0, atWall)
	for _, t := range slices.Concat(list.Keep(p.things, func(t *thing) bool { return t.kind.At != nil }), order) {
		p.placeInUnit(t, atWall)
	}
	gr.mover.Tries += p.mover.Tries

	for i, t := range p.things {
		if t.Placed() && (g.Room == nil || t.Rect.Gap(p.things[0].Rect) < side/8) {
			b.Items, b.Shapes = append(b.Items, floorplan.Item{Number: i, Pose: t.Body.Pose}), p.shapesOf(t, b.Shapes)
			if load := unit[i].screenHeight(); load > 0 { // A television will hide the wall behind it.
				b.Shapes = append(b.Shapes, floorplan.Shape{Rect: t.Rect, Bottom: t.Box.Max.Z, Top: t.Box.Max.Z + load, Kind: floorplan.Slight})
			}
		}
	}
	if len(b.Items) == 0 {
		return b
	}
	b.Shapes = slices.DeleteFunc(b.Shapes, p.farSide)
	b.Entrance = first.Has(concept.Passage)
	b.Focal = first.Has(concept.Focal) || first.Fixed && !b.Entrance
	return b.Moved(r2.Point{Y: -side / 2}, 0).Centred(atWall)
}

// screenHeight returns the height of the tallest screen that is to stand on a thing, or zero.
func (t *thing) screenHeight() (height float64) {
	for _, l := range t.backlinks {
		if l.subject.host() == t && l.subject.Has(concept.Viewing) {
			height = max(height, l.subject.height())
		}
	}
	return height
}

// farSide reports whether a shape is the floor along a narrow bed, the first thing of a unit, on the side
// away from its companions. That side may be against a wall.
func (p *pass) farSide(s floorplan.Shape) bool {
	const narrow = 1.2 // metres
	bed, companions := p.things[0], 0.0
	if bed.Concept.Use != concept.FromSides || bed.width() > narrow || s.Kind != floorplan.Walk {
		return false
	}
	for _, t := range list.Keep(p.things, (*thing).Placed) {
		companions += t.Rect.Center.X - bed.Rect.Center.X
	}
	return math.Abs(companions) > narrow/4 && (bed.Rect.Center.X-s.Rect.Center.X)*math.Copysign(1, companions) > bed.width()/2
}

// graphOf returns the graph of one unit: its things, the relations among them, and what holds them up.
func graphOf(unit []*thing) *scenegraph.Graph {
	g, done := new(scenegraph.Graph), map[int]bool{}
	for _, t := range unit {
		if o := g.Object(t.kind.ID); o != nil {
			o.Count++
			continue
		}
		o := *t.kind.Object
		o.Count, o.Group, o.Rows, o.Columns = 1, "", 0, 0
		g.Objects = append(g.Objects, o)
	}
	for _, t := range unit {
		for _, l := range list.Keep(t.links, func(l *link) bool { return !l.implied }) {
			r := *l.Relation
			r.Subject = t.kind.ID
			switch inside := slices.Contains(unit, l.target) && (l.second == nil || slices.Contains(unit, l.second)); {
			case done[l.Index]:
			case inside:
				if r.Target = l.target.kind.ID; r.Second != "" {
					r.Second = l.second.kind.ID
				}
				g.Relations, done[l.Index] = append(g.Relations, r), true
			case l.target == nil && (measure.Holding(r) && (l.Place == scenegraph.TargetWall || l.Place == scenegraph.TargetCeiling || l.Place == scenegraph.TargetGround) || l.is(scenegraph.Rotation) && l.Place == "" && t.kind.Group == ""):
				r.Part, r.Second = "", ""
				g.Relations, done[l.Index] = append(g.Relations, r), true
			}
		}
	}
	return g
}

// factorsOf returns by how much this pass has resized each kind of a part of its brief.
func (p *pass) factorsOf(part *brief.Brief) (factors []float64) {
	for _, k := range part.Kinds {
		factors = append(factors, p.factors[p.Kind(k.ID).Index])
	}
	return factors
}

// placeInUnit puts a thing at its offset, or else where its relations say.
func (p *pass) placeInUnit(t *thing, atWall bool) {
	if mark, _ := p.markOf(t); mark != nil {
		p.placeInUnit(mark, atWall)
	}
	switch at, yaw, ok := p.offset(t); {
	case t.Placed():
	case ok:
		p.placeAt(t, at, yaw, atWall && t.Fixed && !t.heldBy(scenegraph.TargetCeiling))
	default:
		p.place(t)
	}
}

// markOf returns the thing that a thing's offset is measured from, or nil, and how many steps it is from the middle of its like.
func (p *pass) markOf(t *thing) (mark *thing, steps float64) {
	marks := list.Keep(p.things, t.measuredFrom)
	if len(marks) == 0 {
		return nil, 0
	}
	each := (t.kind.Copies() + len(marks) - 1) / len(marks)
	return marks[t.rank/each], pattern.FromMiddle(t.rank%each, each)
}

// offset returns where a thing's offset puts it, once its mark has a place.
func (p *pass) offset(t *thing) (at r2.Point, yaw float64, ok bool) {
	mark, steps := p.markOf(t)
	if mark == nil || !mark.Placed() {
		return at, 0, false
	}
	o := t.kind.At
	return mark.Rect.World(r2.Point{X: o.X + steps*o.Step[0], Y: o.Y + steps*o.Step[1]}), mark.Rect.Yaw() + o.Turn*degree, true
}

// spotAt returns the spot over a point of the floor, at the height that suits a thing.
func (p *pass) spotAt(t *thing, at r2.Point, yaw float64) spot {
	s := spot{at: at, yaw: yaw, level: p.ground}
	switch {
	case t.heldBy(scenegraph.TargetCeiling):
		s.z = p.world.Site.Ceiling() - t.height() - physics.Skin
	case t.Fixed:
		t.stance, s.z = p.mounting(t).stance, (&judge{pass: p, t: t}).mountingHeight()
		if t.kind.At != nil && t.kind.At.Z > 0 {
			s.z = t.kind.At.Z
		}
		s.z = max(0, min(s.z, p.ground.headroom-t.height()-frameMargin))
	}
	return s
}

// placeAt puts a thing over a point of the floor, or where that point meets the back wall.
func (p *pass) placeAt(t *thing, at r2.Point, yaw float64, atWall bool) {
	s := p.spotAt(t, at, yaw)
	if atWall {
		s.at.Y = p.world.Site.Face(scene.BackWall).Middle.Y - t.depth()/2 - p.standOff(t)
	}
	p.commit(t, trial{spot: s, pose: t.pose(s.at, s.z, yaw)})
}

// shapesOf adds what a placed thing takes and needs of a floor plan.
func (p *pass) shapesOf(t *thing, shapes []floorplan.Shape) []floorplan.Shape {
	const shallow = 0.2 // metres that a thing may stand out of a wall, and be in nobody's way
	if !p.Indoors() && !t.Covers() {
		return append(shapes, p.outlineOf(t, t.Body.Pose)...)
	}
	kind := floorplan.Solid
	switch {
	case t.Covers():
		kind = floorplan.Covering
	case t.Fixed && 2*min(t.Rect.Half.X, t.Rect.Half.Y) < shallow, t.Box.Max.Z < measure.StepOver, p.opens(t):
		kind = floorplan.Slight
	}
	shapes = append(shapes, floorplan.Shape{Rect: t.Rect, Bottom: t.Box.Min.Z, Top: t.Box.Max.Z, Kind: kind, Reach: t.Reach()})
	for _, z := range p.zonesOf(t, nil) {
		kind := floorplan.Walk
		if z.term == cost.Swing || z.term == cost.Daylight || z.term == cost.Display {
			kind = floorplan.Sight
		}
		if z.term != cost.Reserved {
			shapes = append(shapes, floorplan.Shape{Rect: z.rect, Bottom: z.bottom, Top: z.top, Kind: kind})
		}
	}
	return shapes
}
