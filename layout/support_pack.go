package layout

import (
	"math"
	"slices"

	"github.com/golang/geo/r2"

	"setpiece/diagnostic"
	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/layout/internal/contact"
	"setpiece/layout/internal/pattern"
	"setpiece/physics"
	"setpiece/scenegraph"
)

// leastCrowd is the number of copies from which they are packed, if they must be.
const leastCrowd = 12

// A berth is the place of one copy on a level that is packed with them. Their boxes may overlap, so no judge is asked.
type berth struct {
	spot
	// onto is the copy that it is stacked on, if any, and surplus is set if there is no room for it at all.
	onto    *thing
	surplus bool
}

// crowd returns the copies of the most numerous kind among the guests of a level, if they are too many for easy rows.
func crowd(guests []*thing, lv *level) []*thing {
	most := list.Cheapest(guests, func(t *thing) float64 { return -float64(t.kind.Copies()) })
	copies := list.Keep(guests, func(t *thing) bool { return t.kind == most.kind })
	room, k := lv.capacity(most), most.kind
	if lv.round() {
		room *= math.Pi / 4
	}
	for _, t := range guests {
		room -= t.frontage() * t.depth() / most.depth()
	}
	ordered := k.Rows+k.Columns > 0 || k.Arrangement == scenegraph.Row || k.Arrangement == scenegraph.Stack || k.Arrangement == scenegraph.Pile
	turned := most.find(scenegraph.Facing, scenegraph.Rotation) != nil
	if len(copies) < leastCrowd || room >= 0 || ordered || turned || k.Optional || len(lv.host.Form.Shelves()) > 0 || lv.host.hollow() {
		return nil
	}
	return copies
}

// pack gives as many copies a berth on a level as fit there, round the homes of the other guests. What is flat goes in stacks.
func (p *pass) pack(copies, others []*thing, lv *level) {
	first := copies[0]
	var taken []plan.Rect
	for _, t := range others {
		taken = append(taken, t.rect(t.home.at, lv.region.Yaw()))
	}
	for _, it := range p.world.Near(lv.region.Box(lv.z+2*physics.Slop, lv.z+first.height()), lv.host.Item) {
		if slices.Contains(it.On, lv.host.Item) {
			taken = append(taken, it.Rect)
		}
	}
	var spots []spot
	for _, degrees := range [...]float64{0, 90, 45, 30, 60} { // At a slant, a handle goes between its neighbours.
		for _, stagger := range [...]float64{0, 0.5} {
			if len(spots) < len(copies) {
				if more := first.latticeOn(lv, degrees*degree, stagger, taken); len(more) > len(spots) {
					spots = more
				}
			}
		}
	}
	layers := 1
	if first.stackable() && !first.Has(concept.Animal) {
		layers = int(tower * first.unit() / first.height())
	}
	for i, t := range copies {
		switch {
		case i < len(spots):
			t.berth = &berth{spot: spots[i]}
		case i < layers*len(spots):
			t.berth = &berth{onto: copies[i-len(spots)]}
		case len(spots) > 0:
			t.berth = &berth{surplus: true}
		}
	}
}

// latticeOn returns the spots, from the back, of copies that stand as close as their meshes allow. They are turned by yaw against
// the level, and every second row is shifted by a share of the pitch.
func (t *thing) latticeOn(lv *level, yaw, stagger float64, taken []plan.Rect) (spots []spot) {
	const gap = 3 * physics.Slop // so that none touches another
	body, far := physics.Body{Shape: t.Form.Shape, Pose: t.pose(r2.Point{}, 0, yaw)}, t.width()+t.depth()
	apart := func(aside, along r2.Point) float64 {
		free, _ := physics.Sweep(body.Shift(plan.Lift(aside.Add(along.Mul(far)), 0)), body, plan.Lift(along.Mul(-1), 0), far)
		return far - free + gap
	}
	pitch := r2.Point{X: apart(r2.Point{}, r2.Point{X: 1}), Y: apart(r2.Point{}, r2.Point{Y: 1}) / 2}
	for _, column := range [...]float64{-2, -1, 0, 1} {
		pitch.Y = max(pitch.Y, apart(r2.Point{X: (column + stagger) * pitch.X}, r2.Point{Y: 1}))
	}
	box := plan.Of(body.Bounds())
	if least := min(box.Half.X, box.Half.Y); min(pitch.X, pitch.Y) < least/2 { // sheets that pass each other edge on
		return nil
	}
	for _, local := range pattern.Packed(lv.region.Half.Sub(box.Half), pitch, stagger) {
		rect := plan.Rect{Center: lv.region.World(local), Half: box.Half, Right: lv.region.Right}
		if lv.overhang(rect) == 0 && !slices.ContainsFunc(taken, func(r plan.Rect) bool { return rect.Gap(r) < gap }) {
			s := spot{at: lv.region.World(local.Sub(box.Center)), yaw: lv.region.Yaw() + yaw, level: lv}
			s.z, _ = lv.floor(s.at)
			spots = append(spots, s)
		}
	}
	return spots
}

// berthing is the approach of a thing to its berth.
func (p *pass) berthing(t *thing) []approach {
	if below := t.berth.onto; below != nil && below.Placed() {
		return []approach{p.stacking(t, below)}
	} else if below != nil {
		return nil
	}
	only := func() []spot { return []spot{t.berth.spot} }
	return []approach{{stance: t.stance, rounds: []round{only}, reach: func(s spot) (measure.Footing, contact.Grip) { return p.setDown(t, s, contact.MostRock) }}}
}

// overfull tells of each kind whose support was packed, and still had too little room.
func (p *pass) overfull() (warnings diagnostic.List) {
	for i, t := range p.things {
		if surplus := func(t *thing) bool { return t.berth != nil && t.berth.surplus }; surplus(t) && !surplus(p.things[i-1]) && t.host() != nil && p.past == nil {
			peers := len(t.support.Peers)
			warnings = append(warnings, diagnostic.New(diagnostic.Note, "%s has room for %d of the %d copies of %s, packed as closely as they stand", t.host().ID, t.support.Rank, peers, t.kind.ID).
				About(t.kind.ID).Try("ask for fewer, or for a larger %s", t.host().kind.Name))
		}
	}
	return warnings
}
