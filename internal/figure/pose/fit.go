package pose

import (
	"math"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/figure"
)

// give is how far, in metres, a feeler sinks into a thing at no cost, so that flesh bears on what it rests on.
const give = 0.003

// A Region is some of the bones.
type Region func(bone int) bool

// Trunk is all but the arms, and the legs below the knees.
func Trunk(bone int) bool {
	_, own, limb := figure.Limb(bone)
	return !limb || own == figure.Clavicle || own == figure.Thigh
}

// Armless is all but the arms.
func Armless(bone int) bool { return !figure.OfArm(bone) }

// Leg returns the region of one leg.
func Leg(side figure.Side) Region {
	return func(bone int) bool { s, _, _ := figure.Limb(bone); return s == side && figure.OfLeg(bone) }
}

// Arm returns the region of one arm, without its fingers.
func Arm(side figure.Side) Region {
	return func(bone int) bool {
		s, _, _ := figure.Limb(bone)
		return s == side && figure.OfArm(bone) && !figure.OfFinger(bone)
	}
}

// Fingered returns the region of one arm with its fingers.
func Fingered(side figure.Side) Region {
	return func(bone int) bool { s, _, _ := figure.Limb(bone); return s == side && figure.OfArm(bone) }
}

// A Knob is one way in which a pose may be eased.
type Knob struct {
	// Turn changes a pose by an amount, which is about the metres that something moves.
	Turn func(pose *Pose, by float64)
	// Stiffness weighs the square of the amount against that of a metre's overlap. Pull draws it
	// down until something bears it. Most is its limit, either way.
	Stiffness, Pull, Most float64
}

// A gauge measures how a region meets a set.
type gauge struct {
	*Puppet
	set     Set
	feelers []*feeler
	bones   []int
	// own are balls of the rest of the body, which the forearm and the hand keep out of.
	own []ball
}

func (p *Puppet) gauge(set Set, region Region) *gauge {
	g := &gauge{Puppet: p, set: set}
	for i := range p.feelers {
		if f := &p.feelers[i]; !f.loose && region(int(f.Joints[0])) {
			g.feelers = append(g.feelers, f)
		}
	}
	for bone := range figure.Bones {
		if region(bone) {
			g.bones = append(g.bones, bone)
		}
	}
	return g
}

// measure returns the sum of the squares of the overlaps, and the deepest. It may stop once the sum is past a limit.
func (g *gauge) measure(f *Frames, limit float64) (sum, deepest float64) {
	const crossing, ownGive = 0.05, 0.008 // metres: the least that a bone through a surface counts for
	note := func(depth, free float64) {
		if depth > free {
			sum, deepest = sum+(depth-free)*(depth-free), max(deepest, depth)
		}
	}
	for _, bone := range g.bones {
		from, to := g.At(f, bone), f[bone].Apply(g.ends[bone])
		if hit, met := g.set.Cast(from, to); met && figure.OfFinger(bone) {
			note(from.Distance(to)-hit.Distance+give, 0)
		} else if met {
			note(crossing+from.Distance(to)-hit.Distance, 0)
		}
	}
	blends := f.blends()
	for _, feeler := range g.feelers {
		if sum > limit {
			break
		}
		bone := feeler.Joints[0]
		at, core := f.follow(&blends, feeler.Binding).Apply(feeler.at), f[bone].Apply(feeler.core)
		depth := feeler.radius - g.set.Nearness(at, feeler.radius)
		if lever := at.Distance(core); lever > feeler.radius {
			if hit, met := g.set.Cast(core, at); met {
				depth = feeler.radius + lever - hit.Distance
			}
		}
		note(max(depth, feeler.radius-at.Z+g.set.groundAt(at)), give)
		if _, own, _ := figure.Limb(int(bone)); own != figure.Arm && len(g.own) > 0 {
			worst, was := 0.0, deepest
			for _, o := range g.own {
				if reach, apart := o.radius+feeler.radius, o.at.Sub(at).Norm2(); apart < reach*reach {
					worst = max(worst, reach-math.Sqrt(apart))
				}
			}
			note(worst/2, ownGive/2)
			deepest = was
		}
	}
	return sum, deepest
}

// Strain returns about how deep, in metres, a region of a pose is in the set.
func (p *Puppet) Strain(f *Frames, set Set, region Region) float64 {
	_, deepest := p.gauge(set, region).measure(f, math.Inf(1))
	return deepest
}

// Fit turns knobs until a region of the pose is as clear of the set as it can be, for as little change
// as will do. It returns the strain that is left.
func (p *Puppet) Fit(pose *Pose, set Set, region Region, knobs ...Knob) float64 {
	const firstStep, lastStep, mostRounds = 0.048, 0.002, 6
	g, start, frames := p.gauge(set, region), *pose, p.Solve(pose)
	if figure.OfArm(g.bones[0]) {
		blends := frames.blends()
		for _, f := range p.feelers {
			if !figure.OfArm(int(f.Joints[0])) {
				g.own = append(g.own, ball{frames.follow(&blends, f.Binding).Apply(f.at), f.radius})
			}
		}
	}
	amounts, best, strain := make([]float64, len(knobs)), math.Inf(1), 0.0
	improves := func() bool {
		trial, cost := start, 0.0
		for i, k := range knobs {
			k.Turn(&trial, amounts[i])
			cost += (k.Stiffness*amounts[i] + k.Pull) * amounts[i]
		}
		p.trunk(frames, &trial)
		for _, side := range figure.Sides {
			if region(side.Bone(figure.Thigh)) {
				p.leg(frames, side, trial.Legs[side])
			}
			if region(side.Bone(figure.Clavicle)) || region(side.Bone(figure.Arm)) {
				p.arm(frames, side, trial.Arms[side])
			}
			if region(side.Finger(0, 0)) {
				p.fingers(frames, side, trial.Arms[side])
			}
		}
		sum, deepest := g.measure(frames, best-cost)
		if cost+sum >= best-1e-9 {
			return false
		}
		*pose, best, strain = trial, cost+sum, deepest
		return true
	}
	improves()
	pulled := false
	for _, k := range knobs {
		pulled = pulled || k.Pull != 0
	}
	for step := firstStep; step > lastStep && (best > 0 || pulled); step /= 2.5 {
		for round, moved := 0, true; moved && round < mostRounds; round++ {
			moved = false
			for i, k := range knobs {
				was := amounts[i]
				for _, by := range [2]float64{-step, step} {
					if amounts[i] = was + by; math.Abs(amounts[i]) <= k.Most && improves() {
						moved = true
						break
					}
					amounts[i] = was
				}
			}
		}
	}
	return strain
}

// Grasp opens each finger of a hand as far as it must to stay out of the set, or else closes it. It reports whether all are clear.
func (p *Puppet) Grasp(pose *Pose, set Set, side figure.Side) (all bool) {
	const step, openest, radius = 0.12, -0.25, 0.005 // of curl; metres
	f := p.Solve(pose)
	free := func(finger int, curl float64) bool {
		p.finger(f, side, finger, curl)
		for phalanx := range figure.Phalanges {
			bone := side.Finger(finger, phalanx)
			end := f[bone].Apply(p.ends[bone])
			if _, met := set.Cast(p.At(f, bone), end); met || set.Nearness(end, radius) < radius || end.Z < set.groundAt(end)+radius {
				return false
			}
		}
		return true
	}
	all = true
	for finger, wanted := range pose.Arms[side].Curl {
		found := false
		for _, by := range []float64{-step, step} {
			for curl := wanted; !found && curl > openest && curl < 1.2; curl += by {
				if found = free(finger, curl); found {
					pose.Arms[side].Curl[finger] = curl
				}
			}
		}
		all = all && found
	}
	return all
}

// Shift returns the knob that moves a point of a pose along a direction.
func Shift(point func(*Pose) *r3.Vector, dir r3.Vector, stiffness, most float64) Knob {
	return Knob{Turn: func(pose *Pose, by float64) { *point(pose) = point(pose).Add(dir.Mul(by)) }, Stiffness: stiffness, Most: most}
}

// Swivel returns the knob that swings an elbow or a knee round the line of its limb.
func Swivel(limb func(*Pose) *Limb, root r3.Vector, stiffness float64) Knob {
	const lever, most = 0.15, 0.18 // metres
	return Knob{Turn: func(pose *Pose, by float64) {
		l := limb(pose)
		l.Pole = geom.AxisAngle(l.To.Sub(root), by/lever).Apply(l.Pole)
	}, Stiffness: stiffness, Most: most}
}

// Bounds returns about the box around a pose.
func (p *Puppet) Bounds(f *Frames) geom.Box {
	box, blends := geom.EmptyBox(), f.blends()
	for _, feeler := range p.feelers {
		at := f.follow(&blends, feeler.Binding).Apply(feeler.at)
		box = box.Union(geom.Box{Min: at, Max: at}.Grow(feeler.radius))
	}
	return box
}
