package measure

import (
	"maps"
	"math"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/diagnostic"
	"setpiece/geom"
	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/mesh/joints"
	"setpiece/internal/spatial/form"
	"setpiece/internal/spatial/plan"
	"setpiece/physics"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// Compartments returns the floors of the drawers, or the shelves behind the doors, that being in a part of b means.
func Compartments(b *Item, part string) (inside []*form.Surface) {
	if b.Concept.Opens || b.Concept.Part(part).Moves != "" {
		for _, j := range b.Form.Into(part) {
			inside = append(inside, list.Keep(b.Form.Inside(j), func(s *form.Surface) bool { return !slices.Contains(inside, s) })...)
		}
	}
	return inside
}

// stowed measures a link to be in a thing with drawers or doors. It reports false where those do not decide.
func stowed(l *Link, b *Item) (miss Miss, decided bool) {
	a, named := l.Subject, b.Form.Called(l.Part)
	drawers := slices.ContainsFunc(named, func(j form.Joint) bool { return j.Slides })
	if !drawers {
		named = b.Form.Joints()
	}
	holds := func(j form.Joint) bool {
		if j.Slides {
			return b.holdsIn(j, a)
		}
		return slices.ContainsFunc(b.Form.Inside(j), func(s *form.Surface) bool { return RestsAt(a, b, s) })
	}
	if slices.ContainsFunc(named, holds) && b.Carries(a) {
		return Miss{}, true
	}
	return fails(a, "it is not in that drawer"), drawers
}

// holdsIn reports whether the foot of a is within what a joint of the item moves.
func (it *Item) holdsIn(j form.Joint, a *Item) bool {
	box := j.Moving.Box
	return box.Add(it.Local(plan.Lift(plan.Flat(a.Body.Center()), a.Box.Min.Z))) == box
}

// Sweep returns the space before a placed or sketched item that its doors and drawers need, if they need any.
func (it *Item) Sweep() (rect plan.Rect, bottom, top float64, ok bool) {
	const slight = 0.08 // metres, which a handle may take
	if !it.Concept.Opens || it.Has(concept.Opening) || it.state >= posed && !it.Upright() {
		return rect, 0, 0, false
	}
	core, swept := it.Form.Core, geom.EmptyBox()
	for _, j := range it.Form.Joints() {
		if j.Simple && j.Sweep.Min.Y < core.Min.Y-slight && j.Sweep.Min.Z < core.Max.Z-slight { // and not a lid
			swept = swept.Union(j.Sweep)
		}
	}
	if swept.IsEmpty() {
		return rect, 0, 0, false
	}
	const flush = 0.01 // metres by which a neighbour's front may be proud
	swept.Min.X, swept.Max.X, swept.Max.Y = max(swept.Min.X, core.Min.X)+flush, min(swept.Max.X, core.Max.X)-flush, core.Min.Y
	yaw := it.Rect.Yaw()
	rect = plan.Turned(swept, it.Rect.Center.Sub(plan.Flat(geom.Yaw(yaw).Apply(plan.Lift(plan.Flat(core.Center()), 0)))), yaw)
	floor := it.Box.Min.Z - it.Form.Box.Min.Z
	return rect, floor + swept.Min.Z, floor + swept.Max.Z, true
}

// InSweepOf returns how deep a posed item stands in the way of the doors and drawers of another. What is put in that, and a
// seat that is drawn up to it, are not in the way.
func (it *Item) InSweepOf(owner *Item) float64 {
	rect, bottom, top, ok := owner.Sweep()
	if !ok || it.Covers() || it.Has(concept.Drapery|concept.Being) || it.Serves(owner) || owner.Carries(it) {
		return 0
	}
	girth, there := it.Girth(bottom, top)
	if !there || it.Box.Max.Z <= bottom {
		return 0
	}
	return max(0, -girth.Gap(rect))
}

// A Travel is how far a joint of a placed item can go toward some value.
type Travel struct {
	To float64
	// Riders are in the drawer or on the door, and go with it.
	Riders []*Item
	// Obstacle is what stops it short, or nil.
	Obstacle *Item
}

// Travel moves a joint in small steps, on the exact meshes, until it is at a value or would hit something.
func (w *World) Travel(it *Item, j form.Joint, to float64) Travel {
	const steps = 50
	moving := physics.Body{Shape: j.Moving.Shape, Pose: it.Body.Pose}
	t := Travel{To: j.At}
	if level := j.Slides || math.Abs(j.Axis.Z) > uprightCosine; level {
		for _, rider := range it.Riders {
			if gap, _ := physics.Distance(rider.Body, moving, 2*physics.Slop); gap < 2*physics.Slop && it.holdsIn(j, rider) {
				t.Riders = slices.Concat(t.Riders, []*Item{rider}, rider.Pile())
			}
		}
	}
	still := physics.Body{Shape: it.Form.Without(j), Pose: it.Body.Pose}
	for i := 1; i <= steps; i++ {
		next := j.At + (to-j.At)*float64(i)/steps
		move := it.Move(j, next)
		hit := func(b physics.Body) *Item {
			b.Pose = b.Pose.Then(move)
			for _, other := range w.Near(b.Bounds(), it) {
				if !slices.Contains(t.Riders, other) && physics.Overlaps(b, other.Body) {
					return other
				}
			}
			return nil
		}
		t.Obstacle = hit(moving)
		for _, rider := range t.Riders {
			if t.Obstacle == nil {
				t.Obstacle = hit(rider.Body)
			}
			if t.Obstacle == nil && physics.Overlaps(physics.Body{Shape: rider.Body.Shape, Pose: rider.Body.Pose.Then(move)}, still) {
				t.Obstacle = rider
			}
		}
		if t.Obstacle != nil {
			return t
		}
		t.To = next
	}
	t.To = to
	return t
}

// Move returns what taking a joint of a posed item to a value does to its parts, in the world.
func (it *Item) Move(j form.Joint, to float64) geom.Pose {
	return it.Body.Pose.Inverse().Then(j.Motion(to)).Then(it.Body.Pose)
}

// IsSo reports whether a model with no joint is open or shut as it is asked to be, by the way that it was made.
func IsSo(o *scene.Object, part string, share float64) bool {
	kind, where := concept.For(o.Name), concept.PartOfAnything(part)
	whole := part == scenegraph.OpenMain || part == scenegraph.OpenAll || where.Level == concept.Highest && where.Moves == concept.Swings
	if gapes := whole && kind.Has(concept.Container) && len(FormOf(o).Cavity()) > 0; gapes || share > 0 {
		return gapes && share > 0
	}
	return kind.Opens && kind.Has(concept.Container|concept.Deep|concept.Floor|concept.Opening)
}

// NotOpened returns the shortfall of an object that has no such joint.
func NotOpened(o *scene.Object, part string, share float64) diagnostic.Diagnostic {
	what, done := "no "+part+" that moves", "opened"
	if part == scenegraph.OpenMain || part == scenegraph.OpenAll {
		what = "no door, drawer or lid that moves"
	}
	if share == 0 {
		done = "shut"
	}
	remedy := "pin a model that has joints, such as a URDF or a shape with a hinge"
	if all := o.Mesh.Joints(); len(all) > 0 {
		remedy = "name one that it has, such as " + all[len(all)-1].Name
	}
	return diagnostic.New(diagnostic.NotOpened, "%s cannot be %s, as its model has %.80s", o.ID, done, what).About(o.Object).Try("%s", remedy)
}

// unopened tells of each part that the graph opens or shuts, and that its model lacks.
func unopened(g *scenegraph.Graph, s *scene.Scene) (l diagnostic.List) {
	for _, o := range list.Keep(g.Objects, func(o scenegraph.Object) bool { return len(o.Opened()) > 0 && !o.Optional }) {
		placed := s.Object(g.CopyIDs(o)[0])
		if placed == nil {
			continue
		}
		_, unknown := joints.Shares(placed.Mesh, o.Opened())
		for _, part := range slices.Sorted(maps.Keys(o.Opened())) {
			if slices.Contains(unknown, part) && !IsSo(placed, part, o.Opened()[part]) {
				l = append(l, NotOpened(placed, part, o.Opened()[part]))
			}
		}
	}
	return l
}

// Arm returns the base of a sketched or posed item that is a jointed arm, and how far from there it can work.
func (it *Item) Arm() (base r3.Vector, reach float64, is bool) {
	const bent = 0.85 // of its stretched length, at which it can still turn its hand
	const leastJoints = 3
	all := it.Form.Joints()
	var longest []form.Joint // from the hand to the base
	for _, j := range all {
		chain := []form.Joint{j}
		for up := j.Parent; up != nil; up = up.Parent {
			chain = append(chain, all[slices.IndexFunc(all, func(other form.Joint) bool { return other.Name == up.Name })])
		}
		if len(chain) > len(longest) {
			longest = chain
		}
	}
	if len(longest) < leastJoints || it.Has(concept.Being) {
		return base, 0, false
	}
	if hand := longest[0]; hand.Moving.Box != (geom.Box{}) {
		reach = hand.Origin.Distance(hand.Moving.Box.Center())
	}
	for i := range longest[:len(longest)-2] { // The first link only raises the shoulder.
		reach += longest[i].Origin.Distance(longest[i+1].Origin)
	}
	root, core := longest[len(longest)-1].Origin, it.Form.Core
	if it.state >= posed {
		return it.Body.Pose.Apply(root), bent * reach, true
	}
	off := geom.Yaw(it.Rect.Yaw()).Apply(root.Sub(plan.Lift(plan.Flat(core.Center()), core.Min.Z)))
	return plan.Lift(it.Rect.Center, it.Box.Min.Z).Add(off), bent * reach, true
}
