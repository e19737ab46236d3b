package figure

import (
	"cmp"
	"math"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/base/list"
)

// A stranger is a rig with a skeleton of its own.
type stranger struct {
	*geom.Rig
	height float64
	// bearing lists the bones that move some vertex, or have one below them that does.
	bearing []int
	own     map[int]int // the bone of ours that each of some of its bones is
	joints  Skeleton
}

// Adopt returns a rig, which stands upright on z = 0 with its arms out or down, with this package's
// skeleton in the place of its own. Limbs are found by their shape, whatever they are called. It
// reports false for a skeleton that is not that of a person.
func Adopt(rig *geom.Rig) (*geom.Rig, bool) {
	s := &stranger{Rig: rig, height: rig.Mesh.Bounds().Size().Z, own: map[int]int{}}
	s.findBearing()
	for _, side := range Sides {
		if !s.findLeg(side) || !s.findArm(side) {
			return nil, false
		}
	}
	if !s.findTrunk() {
		return nil, false
	}
	out := &geom.Rig{Mesh: rig.Mesh, Bones: s.joints.Rigged()}
	ours := make([]int, len(rig.Bones))
	for bone := range ours {
		ours[bone] = s.boneFor(bone)
	}
	for i, part := range rig.Mesh.Parts {
		bindings := make([]geom.Binding, len(part.Positions))
		for v, b := range rig.Bindings[i] {
			for k, bone := range b.Joints {
				bindings[v] = bindings[v].Plus(ours[bone], float64(b.Weights[k]))
			}
			if b.Weights[0] == 0 { // a hat that only hangs from a bone
				bindings[v] = geom.BoundTo(s.nearest((&geom.Mesh{Parts: rig.Mesh.Parts[i : i+1]}).Bounds().Center()))
				for rest := range bindings {
					bindings[rest] = bindings[v]
				}
				break
			}
			bindings[v] = bindings[v].Normalize()
		}
		out.Bindings = append(out.Bindings, bindings)
	}
	return out, true
}

func (s *stranger) findBearing() {
	bears := make([]bool, len(s.Bones))
	for _, b := range slices.Concat(s.Bindings...) {
		for k, bone := range b.Joints {
			for up := int(bone); b.Weights[k] > 0 && up >= 0 && !bears[up]; up = s.Bones[up].Parent {
				bears[up] = true
			}
		}
	}
	for bone := range bears {
		if bears[bone] {
			s.bearing = append(s.bearing, bone)
		}
	}
}

func (s *stranger) at(bone int) r3.Vector { return s.Bones[bone].At }

// chain returns the bones down to one, from the first that lies to its side of the middle.
func (s *stranger) chain(bone int, side Side) (chain []int) {
	const middle = 0.012 // of the height
	for ; bone >= 0 && side.Sign()*s.at(bone).X > middle*s.height && len(chain) < len(s.Bones); bone = s.Bones[bone].Parent {
		chain = append(chain, bone)
	}
	slices.Reverse(chain)
	return chain
}

func (s *stranger) children(bone int) []int {
	return list.Keep(s.bearing, func(child int) bool { return s.Bones[child].Parent == bone })
}

func (s *stranger) take(ours, theirs int) { s.own[theirs], s.joints[ours] = ours, s.at(theirs) }

// midway returns the bone of a chain that best parts the way between two points in half.
func (s *stranger) midway(chain []int, from, to r3.Vector) int {
	return list.Cheapest(chain, func(bone int) float64 { return s.at(bone).Distance(Lerp(from, to, 0.5)) })
}

func (s *stranger) findLeg(side Side) bool {
	const ankle, lowestHip, highestHip = 0.05, 0.2, 0.62 // of the height
	var leg []int
	drop := func(chain []int) float64 { return s.at(chain[0]).Z - s.at(chain[len(chain)-1]).Z }
	for _, bone := range s.bearing {
		if chain := s.chain(bone, side); len(chain) >= 2 && s.at(chain[0]).Z < highestHip*s.height && (leg == nil || drop(chain) > drop(leg)) {
			leg = chain
		}
	}
	if leg == nil || s.at(leg[0]).Z < lowestHip*s.height {
		return false
	}
	s.take(side.Bone(Thigh), leg[0])
	foot := slices.IndexFunc(leg, func(bone int) bool { return s.at(bone).Z < 2.4*ankle*s.height })
	last := s.at(leg[len(leg)-1])
	if s.joints[side.Bone(Foot)] = (r3.Vector{X: last.X, Y: last.Y, Z: ankle * s.height}); foot >= 2 {
		s.take(side.Bone(Foot), leg[foot])
	} else {
		foot = len(leg)
	}
	s.take(side.Bone(Calf), s.midway(leg[1:foot], s.at(leg[0]), s.joints[side.Bone(Foot)]))
	s.joints[side.Bone(Toes)] = r3.Vector{X: s.joints[side.Bone(Foot)].X, Y: s.joints[side.Bone(Foot)].Y - 0.07*s.height, Z: 0.012 * s.height}
	return true
}

func (s *stranger) findArm(side Side) bool {
	const shoulder, lowest = 0.1, 0.45 // of the height: from the middle, and from the ground
	var arm []int
	span := func(chain []int) float64 { return s.at(chain[0]).Distance(s.at(chain[len(chain)-1])) }
	for _, bone := range s.bearing {
		if chain := s.chain(bone, side); len(chain) >= 3 && s.at(chain[0]).Z > max(lowest*s.height, s.joints[side.Bone(Thigh)].Z+shoulder*s.height) && (arm == nil || span(chain) > span(arm)) {
			arm = chain
		}
	}
	if arm == nil {
		return false
	}
	wrist := len(arm) - 1
	for i := 2; i < wrist; i++ { // It is where fingers part, or where the last long bone ends.
		if len(s.children(arm[i])) > 2 || s.at(arm[i]).Distance(s.at(arm[wrist])) < 0.3*span(arm) && s.at(arm[i]).Distance(s.at(arm[i+1])) < 0.7*s.at(arm[i]).Distance(s.at(arm[i-1])) {
			wrist = i
		}
	}
	top := slices.Index(arm, list.Cheapest(arm[:wrist-1], func(bone int) float64 { return math.Abs(math.Abs(s.at(bone).X) - shoulder*s.height) }))
	s.take(side.Bone(Arm), arm[top])
	s.take(side.Bone(Hand), arm[wrist])
	s.take(side.Bone(Forearm), s.midway(arm[top+1:wrist], s.at(arm[top]), s.at(arm[wrist])))
	if s.joints[side.Bone(Clavicle)] = (r3.Vector{X: s.at(arm[top]).X / 6, Y: s.at(arm[top]).Y, Z: s.at(arm[top]).Z}); top > 0 {
		s.take(side.Bone(Clavicle), arm[top-1])
	}
	s.findFingers(side, arm[wrist])
	return true
}

// findFingers takes five chains of three bones, from the front. A hand without them is stiff, with its palm down.
func (s *stranger) findFingers(side Side, hand int) {
	var fingers [][]int
	for _, first := range s.children(hand) {
		chain := []int{first}
		for next := s.children(first); len(next) == 1; next = s.children(next[0]) {
			chain = append(chain, next[0])
		}
		if len(chain) >= Phalanges {
			fingers = append(fingers, chain[len(chain)-Phalanges:])
		}
	}
	slices.SortStableFunc(fingers, func(a, b []int) int { return cmp.Compare(s.at(a[1]).Y, s.at(b[1]).Y) })
	along := s.at(hand).Sub(s.joints[side.Bone(Forearm)]).Normalize().Mul(s.height)
	for finger := range Fingers {
		for phalanx := range Phalanges {
			if len(fingers) == Fingers {
				s.take(side.Finger(finger, phalanx), fingers[finger][phalanx])
			} else {
				s.joints[side.Finger(finger, phalanx)] = s.at(hand).Add(along.Mul(0.04 + 0.002*float64(phalanx))).Add(r3.Vector{Y: 0.002 * s.height * float64(finger-2)})
			}
		}
	}
}

// findTrunk spreads the spine from the hips to the neck, and takes the bones that are nearest to it.
func (s *stranger) findTrunk() bool {
	const leastTrunk, neck, head = 0.12, 0.04, 0.085 // of the height; the last two are over the shoulders
	hips, shoulders := s.joints.Between(Thigh), s.joints.Between(Arm)
	if trunk := shoulders.Sub(hips); trunk.Z < leastTrunk*s.height || math.Abs(trunk.Y) > trunk.Z/2 {
		return false
	}
	for bone, share := range []float64{0.02, 0.2, 0.35, 0.55} {
		s.joints[bone] = Lerp(hips, shoulders, share)
	}
	s.joints[Neck], s.joints[Head] = shoulders.Add(r3.Vector{Z: neck * s.height}), shoulders.Add(r3.Vector{Z: head * s.height})
	var above []int
	for _, bone := range s.bearing {
		if at := s.at(bone); len(s.chain(bone, Left))+len(s.chain(bone, Right)) > 0 {
			continue
		} else if at.Z > shoulders.Z-neck*s.height/2 {
			above = append(above, bone)
		} else {
			s.own[bone] = list.Cheapest([]int{Pelvis, Loins, Waist, Chest}, func(ours int) float64 { return math.Abs(s.joints[ours].Z - at.Z) })
		}
	}
	above = list.SortedBy(above, func(bone int) float64 { return s.at(bone).Z })
	for i, bone := range above {
		if s.own[bone] = Head; i == 0 && len(above) > 1 {
			s.own[bone] = Neck
		}
	}
	return true
}

// boneFor returns the bone of ours that one of theirs moves with. One that hangs far from its parent,
// as a foot that an animator drags does, goes by where it is.
func (s *stranger) boneFor(bone int) int {
	for up, steps := bone, 0; up >= 0 && steps <= len(s.Bones); up, steps = s.Bones[up].Parent, steps+1 {
		if ours, ok := s.own[up]; ok && (ours != Pelvis || s.at(bone).Z > s.joints.Between(Calf).Z || up == bone) {
			return ours
		}
	}
	return s.nearest(s.at(bone))
}

func (s *stranger) nearest(at r3.Vector) (best int) {
	for bone, joint := range s.joints {
		if !OfFinger(bone) && joint.Distance(at) < s.joints[best].Distance(at) {
			best = bone
		}
	}
	return best
}
