package layout

import (
	"math"
	"slices"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/layout/internal/contact"
	"setpiece/layout/internal/cost"
	"setpiece/physics"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// A spot is a proposed place for a thing, before any triangle is looked at.
type spot struct {
	at     r2.Point // the middle of its plan
	z, yaw float64
	level  *level     // that it would stand on
	wall   scene.Wall // that it would have its back to
	// toward is the direction in which it would lean or be pushed, and tilt how far it would lean.
	toward r2.Point
	tilt   float64

	cost   float64
	misses int  // stated relations that would not hold
	tight  bool // its box would cut another's
}

// A trial is a valid pose, with what is wrong with it.
type trial struct {
	spot
	pose geom.Pose
	on   []*measure.Item
	grip contact.Grip
}

// sound reports whether the trial is a valid pose in which every stated relation holds.
func (a trial) sound() bool { return a.grip != contact.Loose && a.misses == 0 }

func (a trial) beats(b trial) bool {
	switch {
	case a.grip == contact.Loose || b.grip == contact.Loose:
		return a.grip > b.grip
	case a.misses != b.misses:
		return a.misses < b.misses
	}
	return a.cost+cost.Shaky.Of(float64(contact.Firm-a.grip)) < b.cost+cost.Shaky.Of(float64(contact.Firm-b.grip))
}

// mostCost bounds what one thing adds to the discomfort of its pass.
const mostCost = 12

// triesPerRound bounds the spots of one round that are tried on the exact meshes.
const triesPerRound = 14

// place gives a thing the first pose that meets all its relations, or else the least bad one.
func (p *pass) place(t *thing) {
	if pin := t.kind.Pose; t.pinned() && p.shell != nil && p.opens(t) {
		p.pin(t, p.inWall(t, r3.Vector{X: pin.Position[0], Y: pin.Position[1], Z: pin.Position[2]}))
		return
	} else if t.pinned() {
		p.pin(t, t.pose(r2.Point{X: pin.Position[0], Y: pin.Position[1]}, pin.Position[2], pin.Yaw*degree))
		for below := t.host(); below != nil && below.host() != nil && !below.Placed(); below = below.host() { // Its host is drawn by their relation.
			below.host().home = &home{at: t.Rect.Center, yaw: anyYaw, pull: cost.Stated}
		}
		return
	}
	if p.mayLeaveOut(t) {
		p.offer(t)
		return
	}
	if base := t.base(); base != nil && !base.Placed() {
		t.links, t.support = list.Keep(t.links, func(l *link) bool { return l != t.support }), nil
	}
	var best trial
	for _, w := range p.approaches(t) {
		if best = p.follow(t, w, best); best.sound() {
			break
		}
	}
	if best.grip == contact.Loose {
		best = p.lastResort(t)
	}
	p.commit(t, best)
	if best.misses > 0 && p.crowdedOut(t) {
		t.failures = 1
		if t.follows() {
			t.failures += t.previous.failures
		}
	}
}

// crowdedOut reports whether a placed thing is outside its room, or off the support that it was given.
func (p *pass) crowdedOut(t *thing) bool {
	return p.world.Outside(t.Item) > physics.Slop || t.host() != nil && !t.support.implied && !p.world.Miss(t.support.Link).Met()
}

// follow tries the spots of one approach, and returns the better of what it finds and best.
func (p *pass) follow(t *thing, w approach, best trial) trial {
	const triesForFirm = 4 // after which a shaky pose will do
	defer func(own stance) { t.stance = own }(t.stance)
	t.stance = w.stance
	var waiting []spot
	for n, propose := range w.rounds {
		spots := byCost(append(waiting, propose()...))
		waiting = nil
		var tried []spot
		for _, s := range spots {
			if (s.tight || s.misses > 0) && n < len(w.rounds)-1 {
				waiting = append(waiting, s) // a later round may have something better
				continue
			}
			if atBest := (trial{spot: s, grip: contact.Firm}); !atBest.beats(best) || n > 0 && t.repeats(s, tried) {
				continue
			}
			if result := p.try(t, w, s); result.beats(best) {
				best = result
			}
			tried = append(tried, s)
			if best.sound() && (best.grip == contact.Firm || len(tried) >= triesForFirm) || len(tried) == triesPerRound {
				break
			}
		}
		if best.sound() {
			break
		}
	}
	return best
}

func byCost(spots []spot) []spot { return list.SortedBy(spots, func(s spot) float64 { return s.cost }) }

// repeats reports whether a spot is much like one that failed.
func (t *thing) repeats(s spot, failed []spot) bool {
	const sameShare, sameTurn = 0.3, 0.2 // of its shorter side, and in radians
	return slices.ContainsFunc(failed, func(f spot) bool {
		samePlace := f.at.Sub(s.at).Norm() < sameShare*min(t.width(), t.depth()) && math.Abs(f.z-s.z) < t.height()/2
		return samePlace && plan.Turn(f.yaw, s.yaw) < sameTurn && f.tilt == s.tilt
	})
}

// try puts a thing at a spot, measures it there, and takes it away again.
func (p *pass) try(t *thing, w approach, s spot) trial {
	defer p.world.Remove(t.Item)
	p.mover.Tries++
	if p.without(Magnet) {
		t.Pose(t.pose(s.at, s.z, s.yaw))
		return trial{spot: spot{level: s.level}, pose: t.Body.Pose, grip: contact.Firm}
	}
	footing, grip := w.reach(s)
	for range 3 { // boxes only estimate a distance between surfaces
		shift := p.spacingError(t)
		if grip == contact.Loose || shift.Norm() < physics.Slop {
			break
		}
		s.at = s.at.Add(shift)
		footing, grip = w.reach(s)
	}
	if grip == contact.Loose || p.world.Outside(t.Item) > physics.Skin || p.inDoorway(t) || p.inSweep(t, footing) || p.yielding && p.hinders(t, s) || p.careful && p.upsets(t, footing) {
		return trial{}
	}
	p.world.Add(t.Item, footing.On)
	s.misses = 0
	for _, l := range t.concerns() {
		if !l.implied && (l.subject == t || !l.subject.kind.Optional) && !p.met(l) {
			s.misses++
		}
	}
	return trial{s, t.Body.Pose, slices.Clone(footing.On), grip}
}

// mayLeaveOut reports whether a thing only furnishes. In a revision it is there already, and stays unless it had to make way.
func (p *pass) mayLeaveOut(t *thing) bool { return t.kind.Optional && (p.past == nil || t.displaced) }

// inDoorway reports whether a posed thing that only furnishes is in the way of a door or, if it was taken out of its group, of a walkway.
func (p *pass) inDoorway(t *thing) bool {
	return p.mayLeaveOut(t) && (p.blocksDoor(t) || t.apart && p.cutsWalkway(t))
}

// blocksDoor reports whether a posed thing is in the way of a door, or of a way in from next door.
func (p *pass) blocksDoor(t *thing) bool {
	const reach = 1 // metres; no door sweeps further
	if !p.Indoors() || t.host() != nil && !t.host().Covers() || t.Covers() || p.opens(t) {
		return false
	}
	return slices.ContainsFunc(p.ways, func(way zone) bool { return way.intrusion(t.Rect, t.Box.Min.Z, t.Box.Max.Z) > 0 }) ||
		slices.ContainsFunc(p.world.Near(t.Box.Grow(reach), t.Item), func(door *measure.Item) bool { return door.Has(concept.Passage) && t.Blocks(door) > 0 })
}

// inSweep reports whether a posed thing that only furnishes would keep a door or a drawer from opening.
func (p *pass) inSweep(t *thing, footing measure.Footing) bool {
	const reach = 1 // metres
	return p.mayLeaveOut(t) && slices.ContainsFunc(p.jointed, func(owner *thing) bool {
		return owner.Placed() && owner.Box.Grow(reach).Meets(t.Box) && !slices.Contains(footing.On, owner.Item) && t.InSweepOf(owner.Item) > 0
	})
}

// upsets reports whether a posed thing would give way with what bears it. That is slow to find, and cannot be
// so for what stands upright on something far heavier.
func (p *pass) upsets(t *thing, footing measure.Footing) bool {
	const heavier = 5 // times
	light := func(below *measure.Item) bool {
		return !below.Fixed && !below.Covers() && below.Mass() < heavier*t.Mass()
	}
	doubtful := !t.Upright() && !t.Has(concept.Stemmed) && t.find(scenegraph.In) == nil || slices.ContainsFunc(footing.On, light)
	return !t.Fixed && len(footing.On) > 0 && doubtful && t.few() && p.world.Upsets(t.Item, footing)
}

// few reports whether a thing has so few copies that each is worth a slow test.
func (t *thing) few() bool { return t.kind.Copies() < manyCopies*manyCopies }

// spacingError returns the move that would put a posed thing at the distance that it was given.
func (p *pass) spacingError(t *thing) r2.Point {
	for _, l := range t.links {
		b := l.target
		if l.Distance == nil || b == nil || !b.Placed() {
			continue
		}
		if beside := l != t.support && !l.is(scenegraph.Above) && !t.Rect.Holds(b.Rect.Center); beside {
			away := t.Rect.Center.Sub(b.Rect.Center).Normalize()
			if l.is(directions...) {
				away = l.Axis()
			}
			return away.Mul(max(*l.Distance, 2*physics.Skin) - measure.Gap(t.Item, l.Target))
		}
	}
	return r2.Point{}
}

func (p *pass) commit(t *thing, tr trial) {
	t.Pose(tr.pose)
	switch {
	case p.opens(t):
		p.cutOpening(t)
	case t.Covers():
		p.liftOnto(t)
	}
	if t.Fixed {
		tr.on = nil
	}
	p.world.Add(t.Item, tr.on)
	t.level, t.cost = tr.level, min(tr.cost, mostCost)
}

// pin puts a thing where it is told to be, whatever is there.
func (p *pass) pin(t *thing, pose geom.Pose) {
	t.Pose(pose)
	if p.opens(t) && !p.world.Site.HasHole(t.ID) {
		p.cutOpening(t)
	}
	var on []*measure.Item
	if !t.Fixed {
		on = p.world.Footing(t.Item).On
	}
	p.world.Add(t.Item, on)
	t.level = p.levelUnder(t)
}
