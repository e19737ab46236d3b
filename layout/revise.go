package layout

import (
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/base/list"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/layout/internal/contact"
	"setpiece/layout/internal/cost"
	"setpiece/physics"
	"setpiece/scenegraph"
)

// restore puts back every thing that the revision does not concern, and returns the others.
func (p *pass) restore(order []*thing) []*thing {
	byID, moved := map[string]*thing{}, map[*thing]bool{}
	for _, t := range order {
		byID[t.ID] = t
	}
	var moves func(t *thing) bool
	moves = func(t *thing) bool {
		if known, ok := moved[t]; ok || t == nil {
			return known || t == nil
		}
		f := p.past.before[t.ID]
		_, changed := p.past.changes[t.ID]
		moved[t] = f == nil || changed || f.reshaped || f.Fixed != t.Fixed && t.kind.Pose == nil || p.factors[t.kind.Index] != 1
		if !moved[t] && t.kind.Pose == nil {
			prop := t.find(scenegraph.LeaningOn)
			attached := t.Fixed && t.base() != nil && !t.support.is(scenegraph.Above)
			moved[t] = slices.ContainsFunc(f.on, func(id string) bool { return moves(byID[id]) }) ||
				attached && moves(t.base()) ||
				prop != nil && prop.target != nil && moves(prop.target)
		}
		return moved[t]
	}
	kept := list.Keep(order, func(t *thing) bool { return !moves(t) })
	for _, t := range list.SortedBy(kept, func(t *thing) float64 { return p.past.before[t.ID].Position.Z }) {
		t.kept, t.Fixed = true, p.past.before[t.ID].Fixed
		p.pin(t, p.past.before[t.ID].Pose)
	}
	// What leant on a thing that is gone, or lay against it, may not stay up alone.
	if len(p.past.before) < len(p.past.scene.Objects) || len(p.past.changes) > 0 {
		for _, t := range list.Keep(kept, func(t *thing) bool { return !t.Fixed && !t.Upright() && len(t.Riders) == 0 && t.kind.Pose == nil }) {
			if !p.world.Footing(t.Item).Stable(t.Item) {
				p.world.Remove(t.Item)
				t.kept, moved[t] = false, true
			}
		}
	}
	return p.past.reorder(order, moved, byID)
}

// reorder returns the things that move, each after what it rested on, though the graph may not say so.
func (pa *past) reorder(order []*thing, moved map[*thing]bool, byID map[string]*thing) []*thing {
	var rest []*thing
	var visit func(t *thing)
	visit = func(t *thing) {
		if t != nil && moved[t] {
			moved[t] = false
			if _, changed := pa.changes[t.ID]; pa.before[t.ID] != nil && !changed {
				for _, id := range pa.before[t.ID].on {
					visit(byID[id])
				}
			}
			visit(t.base())
			rest = append(rest, t)
		}
	}
	for _, t := range order {
		visit(t)
	}
	return rest
}

// carry tries to give a thing of a revised scene the pose that follows from its old one: moved
// as it was asked, or along with what it stood on, or straight down. If it cannot, it leaves the
// thing a home there, to be placed near.
func (p *pass) carry(t *thing) bool {
	if p.past == nil || p.past.before[t.ID] == nil || t.pinned() {
		return false
	}
	f := p.past.before[t.ID]
	c, changed := p.past.changes[t.ID]
	shifted := c.Move != r3.Vector{} || c.Turn != 0
	pose := p.carried(t, f)
	t.Pose(pose)
	pose = pose.Pivot(t.Box.Center(), geom.Yaw(c.Turn)).Shift(c.Move)
	t.Pose(pose)
	t.home = &home{at: t.Rect.Center, yaw: anyYaw, pull: cost.FormerLoosely}
	if shifted || !changed {
		t.home.yaw, t.home.pull = pose.Rotation.Heading(), cost.Former
	}
	defer func() {
		if !t.Placed() {
			p.world.Remove(t.Item)
		}
	}()
	// Another model may stand otherwise, so it takes only the place and the heading.
	if f.reshaped && t.find(scenegraph.LeaningOn, scenegraph.In) == nil {
		old := f.Instance
		old.Pose = pose
		box := old.Bounds()
		t.Pose(t.pose(plan.Flat(box.Center()), box.Min.Z, pose.Rotation.Heading()))
		t.home.yaw, t.home.pull = pose.Rotation.Heading(), cost.Former
	}
	if changed && !shifted && !f.reshaped || t.Fixed && !f.Fixed {
		return false
	}
	footing, grip := p.resettle(t)
	if grip == contact.Loose || p.world.Outside(t.Item) > physics.Slop {
		return false
	}
	p.commit(t, trial{pose: t.Body.Pose, on: footing.On})
	t.level = p.levelUnder(t)
	// A move is the caller's to answer for. What only went along must still be where it belongs.
	broken := func(l *link) bool {
		binds := l == t.support || l.is(scenegraph.LeaningOn) || changed
		return binds && !l.implied && l.live(t) && !p.met(l)
	}
	if !shifted && !p.opens(t) && !t.Covers() && slices.ContainsFunc(t.links, broken) {
		p.world.Remove(t.Item)
	}
	return t.Placed()
}

// carried returns a thing's old pose, moved as what held it up has moved.
func (p *pass) carried(t *thing, f *former) geom.Pose {
	ids := slices.Clone(f.on)
	if l := t.find(scenegraph.LeaningOn, scenegraph.AttachedTo, scenegraph.HangingFrom, scenegraph.MountedOn); l != nil && l.target != nil {
		ids = append([]string{l.target.ID}, ids...)
	}
	for _, id := range ids {
		if i := slices.IndexFunc(p.things, func(b *thing) bool { return b.ID == id }); i >= 0 && p.past.before[id] != nil {
			if b := p.things[i]; b.Placed() && !b.kept && !b.Covers() {
				return f.Pose.Then(p.past.before[id].Pose.Inverse()).Then(b.Body.Pose)
			}
		}
	}
	return f.Pose
}

// resettle brings a posed thing to rest where it is, after lifting it out of what it cuts.
func (p *pass) resettle(t *thing) (measure.Footing, contact.Grip) {
	switch {
	case p.opens(t):
		if p.world.WallGap(t.Item, p.world.WallOf(t.Item)) > physics.Slop || slices.ContainsFunc(p.world.Near(t.Box, t.Item), func(other *measure.Item) bool { return other.Wall == "" }) {
			return measure.Footing{}, contact.Loose
		}
		return measure.Footing{}, contact.Firm
	case t.Fixed && t.heldBy(scenegraph.TargetWall) && p.Indoors():
		wall := p.world.WallOf(t.Item)
		t.Pose(t.Body.Pose.Shift(p.inward(wall).Mul(physics.Skin - p.world.WallGap(t.Item, wall))))
		return p.mover.Held(t.Item)
	case t.Fixed:
		return p.mover.Held(t.Item)
	case t.Covers():
		return p.unroll(t, spot{at: t.Rect.Center, yaw: plan.YawToward(t.Front)})
	}
	pose := t.Body.Pose.Shift(r3.Vector{Z: max(0, -t.Clearance())})
	for _, lift := range [...]float64{0, 3 * physics.Slop, 0.05 * t.height(), 0.25 * t.height(), 0.6 * t.height()} {
		t.Pose(pose.Shift(r3.Vector{Z: lift}))
		if p.mover.Free(t.Item) {
			if len(p.world.Footing(t.Item).On) == 0 && !t.Grounded() || lift > 0 {
				p.mover.Drop(t.Item)
			}
			footing, grip := p.mover.Rest(t.Item, t.kind.Triangles, contact.MostRock)
			if grip != contact.Loose && len(footing.On) > 0 && p.world.Upsets(t.Item, footing) {
				grip = contact.Loose
			}
			return footing, grip
		}
	}
	return measure.Footing{}, contact.Loose
}
