package layout

import (
	"math"
	"slices"

	"github.com/golang/geo/r2"

	"setpiece/geom"
	"setpiece/internal/measure"
	"setpiece/internal/plan"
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

// A way is one manner of holding a thing up.
type way struct {
	stance stance
	// rounds propose spots with their costs, the likeliest and fewest first.
	rounds []func() []spot
	// reach brings the thing into contact at a spot, and reports whether it could.
	reach func(spot) (measure.Footing, grip)
}

// A grip says how well a thing is held where it was put.
type grip int

const (
	none  grip = iota
	shaky      // it passes as stable, but a rigid shell would rock
	firm
)

// A trial is a valid pose, with what is wrong with it.
type trial struct {
	spot
	pose geom.Pose
	on   []*measure.Item
	grip grip
}

func (a trial) beats(b trial) bool {
	switch {
	case a.grip == none || b.grip == none:
		return a.grip > b.grip
	case a.misses != b.misses:
		return a.misses < b.misses
	}
	return a.cost+0.8*float64(firm-a.grip) < b.cost+0.8*float64(firm-b.grip)
}

// triesPerRound bounds the spots of one round that are tried on the exact meshes.
const triesPerRound = 14

// place gives a thing the first pose that meets all its relations, or else the least bad one.
func (p *pass) place(t *thing) {
	if pin := t.kind.Pose; t.pinned() {
		p.pin(t, t.pose(r2.Point{X: pin.Position[0], Y: pin.Position[1]}, pin.Position[2], pin.Yaw*math.Pi/180))
		return
	}
	var best trial
	for w := range p.ways(t) {
		if best = p.follow(t, w, best); best.grip != none && best.misses == 0 {
			break
		}
	}
	if best.grip == none {
		best = p.lastResort(t)
	}
	p.commit(t, best)
	if best.misses > 0 && (p.world.Outside(t.Item) > physics.Slop || t.host() != nil && !t.support.wish && !p.world.Miss(t.support.Link).Met()) {
		if t.failures = 1; t.follows() {
			t.failures += t.previous.failures
		}
	}
}

// follow tries the spots of one way, and returns the better of what it finds and best.
func (p *pass) follow(t *thing, w way, best trial) trial {
	defer func(own stance) { t.stance = own }(t.stance)
	t.stance = w.stance
	var waiting []spot
	for round, propose := range w.rounds {
		spots := sortedBy(append(waiting, propose()...), func(s spot) float64 { return s.cost })
		waiting = nil
		var failed []spot
		for _, s := range spots {
			if (s.tight || s.misses > 0) && round < len(w.rounds)-1 {
				waiting = append(waiting, s) // a later round may have something better
				continue
			}
			if hopeless := (trial{spot: s, grip: firm}); !hopeless.beats(best) || round > 0 && t.repeats(s, failed) {
				continue
			}
			tried := p.try(t, w, s)
			if tried.beats(best) {
				best = tried
			}
			if failed = append(failed, s); best.misses == 0 && (best.grip == firm || best.grip == shaky && len(failed) > 3) || len(failed) == triesPerRound {
				break
			}
		}
		if best.grip != none && best.misses == 0 {
			break
		}
	}
	return best
}

// repeats reports whether a spot is much like one that failed.
func (t *thing) repeats(s spot, failed []spot) bool {
	return slices.ContainsFunc(failed, func(f spot) bool {
		return f.at.Sub(s.at).Norm() < 0.3*min(t.width(), t.depth()) && math.Abs(f.z-s.z) < t.height()/2 && plan.Turn(f.yaw, s.yaw) < 0.2 && f.tilt == s.tilt
	})
}

// try puts a thing at a spot, measures it there, and takes it away again.
func (p *pass) try(t *thing, w way, s spot) trial {
	defer p.world.Remove(t.Item)
	p.tries++
	if p.without(Magnet) {
		t.Pose(t.pose(s.at, s.z, s.yaw))
		return trial{spot: spot{level: s.level}, pose: t.Body.Pose, grip: firm}
	}
	footing, grip := w.reach(s)
	for range 3 { // boxes only estimate a distance between surfaces
		shift := p.spacingError(t)
		if grip == none || shift.Norm() < physics.Slop {
			break
		}
		s.at = s.at.Add(shift)
		footing, grip = w.reach(s)
	}
	if grip == none || p.world.Outside(t.Item) > physics.Skin {
		return trial{}
	}
	p.world.Add(t.Item, footing.On)
	s.misses = 0
	for _, l := range t.concerns() {
		if !l.wish {
			if miss, _ := p.world.Judge(l.Link); !miss.Met() {
				s.misses++
			}
		}
	}
	return trial{s, t.Body.Pose, slices.Clone(footing.On), grip}
}

// concerns returns the links that can be measured once the thing has a place.
func (t *thing) concerns() []*link {
	live := func(l *link) bool { return l.live(t) }
	return append(keep(t.links, live), keep(t.backlinks, live)...)
}

// spacingError returns the move that would put a posed thing at the distance that it was given.
func (p *pass) spacingError(t *thing) r2.Point {
	for _, l := range t.links {
		if l.Distance != nil && l.target != nil && l.target.Placed() && l != t.support && !l.is(scenegraph.Above) && !t.Rect.Holds(l.target.Rect.Center) {
			away := t.Rect.Center.Sub(l.target.Rect.Center).Normalize()
			if l.is(scenegraph.Left, scenegraph.Right, scenegraph.Front, scenegraph.Behind) {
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
	t.level, t.cost = tr.level, min(tr.cost, 12)
}

// pin puts a thing where it is told to be, whatever is there.
func (p *pass) pin(t *thing, pose geom.Pose) {
	t.Pose(pose)
	if p.opens(t) && !slices.ContainsFunc(p.world.Room.Openings, func(o scene.Opening) bool { return o.ID == t.ID }) {
		p.cutOpening(t)
	}
	var on []*measure.Item
	if !t.Fixed {
		on = p.world.Footing(t.Item).On
	}
	p.world.Add(t.Item, on)
	t.level = p.levelUnder(t)
}

// ways yields the manners in which a thing could be held up, the one that was asked for first.
func (p *pass) ways(t *thing) func(yield func(way) bool) {
	return func(yield func(way) bool) {
		var asked []func() []way
		switch l := t.support; {
		case t.Fixed:
			asked = append(asked, func() []way { return p.holding(t) })
		case t.stacked() && t.previous.Placed():
			asked = append(asked, func() []way { return []way{p.stacking(t, t.previous)} })
		case t.piled() && t.previous.Placed() && (l == nil || !l.is(scenegraph.In)):
			asked = append(asked, func() []way { return []way{p.piling(t)} })
		}
		if full := t.follows() && t.previous.failures >= 2; full {
			return
		} else if !t.Fixed {
			asked = append(asked, func() []way { return p.resting(t) })
		}
		for _, ways := range asked {
			for _, w := range ways() {
				if !yield(w) {
					return
				}
			}
		}
	}
}

// resting returns the ways for a thing that nothing holds: in or on its host, on the surface
// that its neighbour stands on, and on the ground.
func (p *pass) resting(t *thing) []way {
	var ways []way
	sets := p.levelsFor(t)
	if l := t.find(scenegraph.LeaningOn); l != nil && l.live(t) && (l.target != nil || p.indoors()) {
		for _, levels := range sets {
			ways = append(ways, p.leaning(t, l, levels[0])...)
		}
	}
	host := t.host()
	if host != nil && t.support.is(scenegraph.In) {
		ways = append(ways, p.entering(t, host)...)
	}
	if host != nil && perches(t.support) && !p.without(Surfaces) {
		ways = append(ways, p.perching(t, host))
	}
	for _, levels := range sets {
		if levels[0].host == nil && host != nil && t.follows() && t.previous.Placed() && t.previous.failures == 0 && t.mayStackOn(t.previous) {
			ways = append(ways, p.stacking(t, t.previous))
		}
		ways = append(ways, p.standing(t, t.stance, levels))
		if lying := t.find(scenegraph.Under); lying != nil && !lying.wish && t.kind.Posture == "" && !t.Habit.Floor && !t.Habit.Is("animal") && !t.kind.covering() {
			ways = append(ways, p.standing(t, atRest(t.Form, t.Form.Lying()), levels))
		}
	}
	return ways
}
