package layout

import (
	"math"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/fault"
	"setpiece/internal/measure"
	"setpiece/internal/plan"
	"setpiece/physics"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// A past is the scene that a revision starts from. A nil past has nothing in it.
type past struct {
	scene *scene.Scene
	// before maps the id that each copy has now to what it was.
	before  map[string]*former
	changes map[string]Change
}

// A former is a copy as it was.
type former struct {
	*scene.Object
	// on lists what held it up, by the ids that those have now. One that is gone has an empty id.
	on []string
	// reshaped is set when its model or size is another now.
	reshaped bool
}

func (pr *problem) recall() (*past, error) {
	for _, o := range pr.From.Objects {
		if o.Mesh == nil {
			return nil, fault.Inputf("object %q: the scene to revise has no mesh for it", o.ID)
		}
	}
	_, old, _ := measure.Load(pr.From)
	index, now := map[string]int{}, map[string]string{}
	for i, o := range pr.From.Objects {
		index[o.ID] = i
	}
	pa := &past{pr.From, map[string]*former{}, map[string]Change{}}
	known := map[string]bool{}
	for _, k := range pr.kinds {
		for rank, id := range pr.graph.CopyIDs(*k.Object) {
			known[id] = true
			i, ok := index[id]
			if !ok && rank == 0 { // a lone cat becomes cat#1 when it gets company, and back
				if i, ok = index[k.ID]; !ok {
					i, ok = index[k.ID+"#1"]
				}
			}
			if ok {
				o := &pr.From.Objects[i]
				pa.before[id], now[o.ID] = &former{Object: o, reshaped: k.differsFrom(o, slices.ContainsFunc(pr.Changes, func(c Change) bool { return c == Change{ID: id} }))}, id
			}
		}
	}
	for _, f := range pa.before {
		for _, below := range old[index[f.ID]].On {
			f.on = append(f.on, now[below.ID])
		}
	}
	for _, c := range pr.Changes {
		if !known[c.ID] {
			return nil, fault.Inputf("change: no copy %q in the graph", c.ID)
		}
		if sum := c.Move.Norm() + c.Turn; math.IsNaN(sum) || math.IsInf(sum, 0) {
			return nil, fault.Inputf("change of %q: its move or turn is not a number", c.ID)
		}
		pa.changes[c.ID] = c
	}
	return pa, nil
}

// differsFrom reports whether the kind has another shape than an old copy of it or, if that is
// to be placed afresh, another size. A scale that was edited by hand is otherwise kept.
func (k *kind) differsFrom(o *scene.Object, afresh bool) bool {
	apart := func(a, b r3.Vector) bool { return a.Sub(b).Norm() > 1e-6*(1+a.Norm()) }
	if o.Mesh != k.model.Mesh && (apart(o.Mesh.Bounds().Size(), k.native) || o.Mesh.TriangleCount() != k.model.Mesh.TriangleCount()) {
		return true
	}
	return afresh && k.Extent+k.Width+k.Depth+k.Height > 0 && apart(o.Scale, k.scale)
}

func (pa *past) room() *scene.Room {
	if pa == nil {
		return nil
	}
	return pa.scene.Room
}

// scaleOf returns the scale that a copy keeps, if it does.
func (pa *past) scaleOf(id string) (r3.Vector, bool) {
	if pa == nil || pa.before[id] == nil || pa.before[id].reshaped {
		return r3.Vector{}, false
	}
	return pa.before[id].Scale, true
}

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
		moved[t] = f == nil || changed || f.reshaped || f.Fixed != t.Fixed && t.kind.Pose == nil || p.factors[t.kind.index] != 1
		if !moved[t] && t.kind.Pose == nil {
			prop := t.find(scenegraph.LeaningOn)
			moved[t] = slices.ContainsFunc(f.on, func(id string) bool { return moves(byID[id]) }) ||
				t.Fixed && t.base() != nil && !t.support.is(scenegraph.Above) && moves(t.base()) || prop != nil && prop.target != nil && moves(prop.target)
		}
		return moved[t]
	}
	kept := keep(order, func(t *thing) bool { return !moves(t) })
	for _, t := range sortedBy(kept, func(t *thing) float64 { return p.past.before[t.ID].Position.Z }) {
		t.kept, t.Fixed = true, p.past.before[t.ID].Fixed
		p.pin(t, p.past.before[t.ID].Pose)
	}
	// What leant on a thing that is gone, or lay against it, may not stay up alone.
	if len(p.past.before) < len(p.past.scene.Objects) || len(p.past.changes) > 0 {
		for _, t := range keep(kept, func(t *thing) bool { return !t.Fixed && !t.Upright() && len(t.Riders) == 0 && t.kind.Pose == nil }) {
			if !p.world.Footing(t.Item).Stable(t.Item) {
				p.world.Remove(t.Item)
				t.kept, moved[t] = false, true
			}
		}
	}
	// Whatever rested on another comes after it, though the graph may not say so.
	var rest []*thing
	var visit func(t *thing)
	visit = func(t *thing) {
		if t != nil && moved[t] {
			moved[t] = false
			if _, changed := p.past.changes[t.ID]; p.past.before[t.ID] != nil && !changed {
				for _, id := range p.past.before[t.ID].on {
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
	t.home = &home{at: t.Rect.Center, yaw: math.NaN(), weight: 0.6}
	if shifted || !changed {
		t.home.yaw, t.home.weight = pose.Rotation.Heading(), 4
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
		t.home.yaw, t.home.weight = pose.Rotation.Heading(), 4
	}
	if changed && !shifted && !f.reshaped || t.Fixed && !f.Fixed {
		return false
	}
	footing, grip := p.resettle(t)
	if grip == none || p.world.Outside(t.Item) > physics.Slop {
		return false
	}
	p.commit(t, trial{pose: t.Body.Pose, on: footing.On})
	t.level = p.levelUnder(t)
	// A move is the caller's to answer for. What only went along must still be where it belongs.
	if l := t.support; !shifted && slices.ContainsFunc(t.links, func(other *link) bool {
		miss, _ := p.world.Judge(other.Link)
		return (other == l || other.is(scenegraph.LeaningOn) || changed) && !other.wish && other.live(t) && !miss.Met()
	}) && !p.opens(t) && !t.Covers() {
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
func (p *pass) resettle(t *thing) (measure.Footing, grip) {
	switch {
	case p.opens(t):
		if p.world.WallGap(t.Item, p.world.WallOf(t.Item)) > physics.Slop || len(p.world.Near(t.Box, t.Item)) > 1 {
			return measure.Footing{}, none
		}
		return measure.Footing{}, firm
	case t.Fixed && t.support.Place == scenegraph.TargetWall && p.indoors():
		wall := p.world.WallOf(t.Item)
		t.Pose(t.Body.Pose.Shift(wall.Inward().Mul(physics.Skin - p.world.WallGap(t.Item, wall))))
		return p.held(t)
	case t.Fixed:
		return p.held(t)
	case t.Covers():
		return p.unroll(t, spot{at: t.Rect.Center, yaw: plan.YawToward(t.Front)})
	}
	pose := t.Body.Pose.Shift(r3.Vector{Z: max(0, -t.Box.Min.Z)})
	for _, lift := range [...]float64{0, 0.003, 0.05 * t.height(), 0.25 * t.height(), 0.6 * t.height()} {
		if t.Pose(pose.Shift(r3.Vector{Z: lift})); p.free(t) {
			if len(p.world.Footing(t.Item).On) == 0 && !t.Grounded() || lift > 0 {
				p.drop(t)
			}
			return p.rest(t, mostRock)
		}
	}
	return measure.Footing{}, none
}
