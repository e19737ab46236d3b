package layout

import (
	"math"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/layout/internal/contact"
	"setpiece/layout/internal/floorplan"
	"setpiece/physics"
)

// plannedPasses are made with the groups as they are given. If what was asked for is still unmet,
// later passes place that one thing at a time.
const plannedPasses = 2

// plans reports whether a thing gets its place from its group.
func (p *pass) plans(t *thing) bool {
	rides := t.host() != nil && !t.host().kind.Covering()
	return t.kind.Group != "" && t.kind.Pose == nil && !rides && p.past == nil && !p.dissolved[p.outermost(t.kind.Group)]
}

func (p *pass) outermost(id string) string {
	for g := p.Graph.Group(id); g.Group != ""; g = p.Graph.Group(id) {
		id = g.Group
	}
	return id
}

// dissolve gives up, in a late pass, the groups that hold anything which was asked for.
func (p *pass) dissolve() {
	p.dissolved = map[string]bool{}
	for _, k := range p.Kinds {
		if p.number >= plannedPasses && k.Group != "" && !k.Optional && k.Copies() < manyCopies*manyCopies {
			p.dissolved[p.outermost(k.Group)] = true
		}
	}
}

// early returns the things that were asked for and that can be placed before any group, in order.
// Doors and windows go with them, so that they have the pick of the walls.
func (p *pass) early(order []*thing) []*thing {
	late := map[*thing]bool{}
	for _, t := range order {
		late[t] = p.plans(t) || t.kind.Optional || slices.ContainsFunc(t.links, func(l *link) bool {
			return (!l.implied || l == t.support) && (late[l.target] || late[l.second])
		})
	}
	if !slices.ContainsFunc(order, func(t *thing) bool { return !late[t] }) {
		return nil
	}
	return list.Keep(order, func(t *thing) bool { return !late[t] || !t.kind.Optional && p.opens(t) })
}

// plan sets every group down round what has its place already. It reports whether all that was asked for
// found room, and what share of the floor that the groups would cover they do.
func (p *pass) plan() (fits bool, share float64) {
	gr := &grouping{p, map[string][]*thing{}}
	reach := 0.0
	for _, t := range p.things {
		if reach += t.width() * t.depth(); p.plans(t) && !t.Placed() {
			gr.members[t.kind.Group], t.planned = append(gr.members[t.kind.Group], t), true
		}
	}
	const openGround = 3 // times the side of a square that everything would fill, and as many metres
	floor := floorplan.New(p.world.Site, openGround*(1+math.Sqrt(reach)), p.outlines(p.things), p.rng)
	p.blocks, fits = nil, true
	covered, all := 0.0, 0.0
	for _, g := range p.Graph.Groups {
		first := gr.first(g)
		if g.Group != "" || first == nil {
			continue
		}
		g.Pattern = patternOf(g, first)
		copies := list.Keep(gr.copies(g, backed(g.Pattern) && p.Indoors()), func(units []floorplan.Block) bool { return len(units) > 0 })
		if len(copies) == 0 {
			continue
		}
		wanted := p.asked(slices.Concat(copies...))
		laid := floor.Lay(g, copies)
		fits = fits && p.asked(laid) == wanted
		covered, all = covered+floorplan.Area(laid), all+floorplan.Area(slices.Concat(copies...))
		for _, b := range laid {
			p.blocks = append(p.blocks, block{b, g.Loose})
		}
	}
	return fits, covered / max(all, physics.Skin)
}

// A block is a copy of a group, or a unit of one, that has been given its place.
type block struct {
	floorplan.Block
	loose float64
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

// outlines returns the shapes of those of some things that are placed on the floor or a wall.
func (p *pass) outlines(things []*thing) (shapes []floorplan.Shape) {
	for _, t := range things {
		if t.Placed() {
			shapes = p.shapesOf(t, shapes)
		}
	}
	return shapes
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

// setDownOrder puts coverings under all else, and openings before what hangs over them.
func (t *thing) setDownOrder() float64 {
	switch {
	case t.kind.Covering():
		return 0
	case t.Has(concept.Opening):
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
	if grip == contact.Loose || p.world.Outside(t.Item) > physics.Skin {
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
	const mostGrowth, forTheRest, enough, worthIt = 8, 4, 0.92, 0.04 // forTheRest counts steps, and the last two are shares
	best, most := 1.0, -1.0
	for growth, steps := best, 0; len(pr.Graph.Groups) > 0 && pr.roomMayGrow() && pr.past == nil && growth < mostGrowth && steps <= forTheRest; growth *= growthStep {
		fits, share := pr.newPass(0, factors, growth).plan()
		if !fits {
			continue
		}
		if steps++; share > most+worthIt {
			best, most = growth, share
		}
		if share > enough {
			break
		}
	}
	return best
}
