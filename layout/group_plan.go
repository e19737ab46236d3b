package layout

import (
	"context"
	"math"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/layout/internal/contact"
	"setpiece/layout/internal/cost"
	"setpiece/layout/internal/floorplan"
	"setpiece/physics"
)

// The passes of a scene with groups. In the first, the furniture that was asked for has the pick of
// the floor, and in the second the groups have. Later ones take what was asked for out of its groups:
// first what has relations that its group cannot see to, and then all of it.
const groupsFirst, tiedApart, allApart = 1, 2, 4

// plans reports whether a thing gets its place from its group.
func (p *pass) plans(t *thing) bool {
	rides := t.host() != nil && !t.host().kind.Covering()
	return t.kind.Group != "" && t.kind.Pose == nil && !rides && p.past == nil && !t.apart
}

// takeApart marks, in a late pass, the units that are to be placed one thing at a time.
func (p *pass) takeApart() {
	if p.number < tiedApart || p.Graph.OnLand() {
		return
	}
	for _, unit := range unitsOf(list.Keep(p.things, p.plans)) {
		tied := func(l *link) bool {
			inside := l.target != nil && l.target.kind.Group == l.subject.kind.Group && l.second == nil
			return !l.implied && !l.subject.kind.Optional && l != l.subject.support && !inside
		}
		apart := slices.ContainsFunc(unit, func(t *thing) bool {
			return !t.kind.Optional && t.kind.Copies() < manyCopies*manyCopies && (p.number >= allApart || slices.ContainsFunc(t.links, tied))
		})
		for _, t := range unit {
			t.apart = apart
		}
	}
}

// runGroups places the groups and all that was asked for, each when its turn comes.
func (p *pass) runGroups(ctx context.Context, order []*thing, tries int) error {
	floor, all := p.newFloor(), planning{}
	lay := func(chosen func(*thing) bool) {
		some := p.plan(floor, chosen)
		for _, b := range some.blocks {
			p.setBlock(b)
		}
		all = all.with(some)
	}
	if err := p.placeAll(ctx, list.Keep(order, (*thing).pinned)); err != nil {
		return err
	}
	lay(func(t *thing) bool { return t.Has(concept.Passage) })
	if p.number != groupsFirst {
		if err := p.placeAll(ctx, p.ready(order)); err != nil {
			return err
		}
	}
	waiting := p.number != groupsFirst && slices.ContainsFunc(order, func(t *thing) bool {
		return !t.kind.Optional && !t.Placed() && !p.plans(t) && t.host() == nil && !p.fitsAnywhere(t)
	})
	lay(func(t *thing) bool { return !waiting || !t.kind.Optional })
	if err := p.placeAll(ctx, p.ready(order)); err != nil {
		return err
	}
	if p.number > groupsFirst {
		p.mend(ctx, order, tries)
	}
	p.setFollowers()
	lay(func(*thing) bool { return true })
	p.setFollowers()
	p.discomfort += cost.Unfurnished.Of(all.lost())
	return p.placeAll(ctx, list.Keep(order, func(t *thing) bool { return !t.kind.Optional && !t.Placed() }))
}

// fitsAnywhere reports whether a thing can wait until the room is furnished.
func (p *pass) fitsAnywhere(t *thing) bool {
	const small = 0.75 // metres
	return max(t.width(), t.depth(), t.height()) < small && t.host() == nil && p.number < tiedApart
}

// ready returns, in order, what was asked for and waits for no group.
func (p *pass) ready(order []*thing) []*thing {
	late := map[*thing]bool{}
	for _, t := range order {
		waits := func(l *link) bool { return late[l.target] || late[l.second] }
		late[t] = !t.Placed() && (p.plans(t) && !t.planned || t.kind.Optional || p.fitsAnywhere(t) || slices.ContainsFunc(t.links, func(l *link) bool {
			return waits(l) && (!l.implied || l == t.support || !l.target.kind.Optional)
		}))
	}
	return list.Keep(order, func(t *thing) bool { return !late[t] && !t.Placed() })
}

func (p *pass) newFloor() *floorplan.Floor {
	const openGround = 3 // times the side of a square that everything would fill, and as many metres
	area := 0.0
	for _, t := range p.things {
		area += t.width() * t.depth()
	}
	floor := floorplan.New(p.world.Site, openGround*(1+math.Sqrt(area)), p.rng)
	floor.Avoid(p.neighbours())
	return floor
}

// A planning is some groups that have been given their places.
type planning struct {
	blocks []block
	// covered is the floor that they cover, and wanted what they would if all had found room.
	covered, wanted float64
	missing         int // things that were asked for
}

func (a planning) with(b planning) planning {
	return planning{slices.Concat(a.blocks, b.blocks), a.covered + b.covered, a.wanted + b.wanted, a.missing + b.missing}
}

func (a planning) lost() float64 { return (a.wanted - a.covered) / max(a.wanted, physics.Skin) }

// plan gives places, round what has its own already, to the groups that have a chosen thing.
func (p *pass) plan(floor *floorplan.Floor, chosen func(*thing) bool) (all planning) {
	gr, things := &grouping{p, map[string][]*thing{}}, map[string][]*thing{}
	for _, t := range p.things {
		switch {
		case t.Placed() && !t.planned:
			floor.Avoid(p.shapesOf(t, nil))
		case p.plans(t) && !t.planned:
			top := p.outermost(t.kind.Group)
			gr.members[t.kind.Group], things[top] = append(gr.members[t.kind.Group], t), append(things[top], t)
		}
	}
	for _, g := range p.Graph.Groups {
		if !slices.ContainsFunc(things[g.ID], chosen) {
			continue
		}
		for _, t := range things[g.ID] {
			t.planned = true
		}
		g.Pattern = patternOf(g, gr.first(g))
		copies := list.Keep(gr.copies(g, backed(g.Pattern) && p.Indoors()), func(units []floorplan.Block) bool { return len(units) > 0 })
		if len(copies) == 0 {
			continue
		}
		wanted := slices.Concat(copies...)
		laid := floor.Lay(g, copies)
		if lead := gr.first(g); len(laid) == 0 && len(wanted) == 1 && len(wanted[0].Items) > 1 && !lead.Fixed { // a bed without its nightstands is better than none
			laid = floor.Lay(g, [][]floorplan.Block{{gr.block([]*thing{lead}, backed(g.Pattern) && p.Indoors())}})
			for _, t := range things[g.ID] {
				t.apart, t.planned = t != lead && len(laid) > 0, t == lead || len(laid) == 0
			}
		}
		// A few copies less are missed little, and a whole group much.
		all = all.with(planning{nil, math.Sqrt(floorplan.Area(laid) * floorplan.Area(wanted)), floorplan.Area(wanted), p.asked(wanted) - p.asked(laid)})
		for _, b := range laid {
			all.blocks = append(all.blocks, block{b, g.Loose})
		}
	}
	return all
}

func (p *pass) outermost(id string) string {
	for g := p.Graph.Group(id); g.Group != ""; g = p.Graph.Group(id) {
		id = g.Group
	}
	return id
}

// A block is a copy of a group, or a unit of one, that has been given its place.
type block struct {
	floorplan.Block
	loose float64
}

// setFollowers puts what furnishes, of the units that were taken apart, at its offset if that is free.
func (p *pass) setFollowers() {
	for _, t := range p.things {
		if !t.kind.Optional || !t.apart || t.kind.At == nil || t.Placed() || t.leftOut {
			continue
		}
		if at, yaw, ok := p.offset(t); ok {
			s := p.spotAt(t, at, yaw)
			t.leftOut = !p.settleAt(t, t.pose(s.at, s.z, yaw)) && (t.Fixed || !t.Has(concept.Furniture)) // furniture may find a place of its own
		}
	}
}

// asked counts the things in some blocks that are not optional.
func (p *pass) asked(blocks []floorplan.Block) (n int) {
	for _, b := range blocks {
		for _, item := range b.Items {
			if !p.things[item.Number].kind.Optional {
				n++
			}
		}
	}
	return n
}

// setBlock puts the things of a block where it says, as far as the exact meshes allow. Without its
// first thing, what only furnishes is left out.
func (p *pass) setBlock(b block) {
	for _, item := range list.SortedBy(b.Items, func(item floorplan.Item) float64 { return p.things[item.Number].setDownOrder() }) {
		t := p.things[item.Number]
		if t.kind.Optional && t.orphaned() {
			t.leftOut = true
			continue
		}
		poses := []geom.Pose{item.Pose}
		if b.loose > 0 && t.Has(concept.DrawnUp) && t.kind.Optional {
			poses = []geom.Pose{p.nudged(item.Pose, b.loose), item.Pose}
		}
		t.leftOut = !slices.ContainsFunc(poses, func(pose geom.Pose) bool { return p.settleAt(t, pose) }) && t.kind.Optional
	}
}

// setDownOrder puts coverings under all else, and openings and wall cupboards before what hangs by them.
func (t *thing) setDownOrder() float64 {
	switch {
	case t.kind.Covering():
		return 0
	case t.Has(concept.Opening), t.Fixed && t.Concept.Opens:
		return 1
	}
	return 2
}

// orphaned reports whether what a thing is placed by has been left out.
func (t *thing) orphaned() bool {
	return slices.ContainsFunc(t.links, func(l *link) bool { return (!l.implied || l == t.support) && l.target != nil && l.target.leftOut })
}

// nudged returns the pose of a seat that someone has pushed back and turned.
func (p *pass) nudged(pose geom.Pose, loose float64) geom.Pose {
	const back, turn = 0.18, 24 * degree // at the most
	pushed := pose.Shift(pose.Rotation.Apply(r3.Vector{Y: back * loose * p.rng.Float64()}))
	return pushed.Pivot(pushed.Position, geom.Yaw(turn*loose*(2*p.rng.Float64()-1)))
}

// settleAt brings a thing to rest at a pose that was planned for it, and reports whether it could.
func (p *pass) settleAt(t *thing, pose geom.Pose) bool {
	t.Pose(pose)
	footing, grip := p.resettle(t)
	if grip == contact.Loose || p.world.Outside(t.Item) > physics.Skin || t.apart && p.inDoorway(t) || t.Fixed && !t.Concept.Opens && !p.opens(t) && p.inSweep(t, footing) {
		p.world.Remove(t.Item)
		return false
	}
	p.commit(t, trial{pose: t.Body.Pose, on: footing.On})
	t.level = p.levelUnder(t)
	return true
}

// planRoom returns the growth at which the room holds the groups that were asked for, and a little more
// if much of the rest needs that.
func (pr *problem) planRoom(factors []float64) float64 {
	const mostGrowth, forTheRest, enough, worthIt = 8, 3, 0.88, 0.05 // forTheRest counts steps; the last two are shares, of all and for each step
	best, most := 1.0, -1.0
	for growth, steps := best, 0; len(pr.Graph.Groups) > 0 && pr.roomMayGrow() && pr.past == nil && growth < mostGrowth && steps <= forTheRest; growth *= growthStep {
		p := pr.newPass(0, factors, growth)
		all := p.plan(p.newFloor(), func(*thing) bool { return true })
		if all.missing > 0 {
			continue
		}
		share := 1 - all.lost()
		if merit := share - worthIt*float64(steps); merit > most {
			best, most = growth, merit
		}
		steps++
		if share > enough {
			break
		}
	}
	return best
}
