// Package figure has the one skeleton that every person is posed with. Below it, body makes a bare
// body, dress clothes it, and pose bends it against the things around it.
//
// At rest a figure stands on z = 0 and faces −Y, so its left is +X.
package figure

import (
	"fmt"
	"math"

	"github.com/golang/geo/r3"

	"setpiece/geom"
)

// The bones of the trunk, each the parent of the next.
const (
	Pelvis = iota
	Loins
	Waist
	Chest
	Neck
	Head
	trunkBones
)

// The bones of either side, for [Side.Bone].
const (
	Clavicle = iota
	Arm
	Forearm
	Hand
	Thigh
	Calf
	Foot
	Toes
	firstFinger
	sideBones = firstFinger + Fingers*Phalanges
)

// The numbers of bones. The thumb is the first finger.
const (
	Fingers   = 5
	Phalanges = 3
	Bones     = trunkBones + 2*sideBones
)

// Stature is the height, in metres, of the figure for which lengths in the data are given.
const Stature = 1.7

// A Side is the figure's own left or right.
type Side int

// The sides.
const (
	Left Side = iota
	Right
)

// Sides lists both.
var Sides = [2]Side{Left, Right}

// Bone returns the index of one of the side's bones.
func (s Side) Bone(bone int) int { return trunkBones + int(s)*sideBones + bone }

// Finger returns the index of a bone of one of the side's fingers.
func (s Side) Finger(finger, phalanx int) int {
	return s.Bone(firstFinger + finger*Phalanges + phalanx)
}

// Sign returns the sign of x on that side.
func (s Side) Sign() float64 { return float64(1 - 2*s) }

// Limb returns the side of a bone and which of that side's it is, or false for one of the trunk.
func Limb(bone int) (side Side, own int, ok bool) {
	return Side((bone - trunkBones) / sideBones), (bone - trunkBones) % sideBones, bone >= trunkBones
}

// OfArm reports whether a bone lies beyond a shoulder.
func OfArm(bone int) bool {
	_, own, ok := Limb(bone)
	return ok && own != Clavicle && !OfLeg(bone)
}

// OfLeg reports whether a bone lies beyond a hip.
func OfLeg(bone int) bool {
	_, own, ok := Limb(bone)
	return ok && own >= Thigh && own <= Toes
}

// OfFinger reports whether a bone is one of a finger.
func OfFinger(bone int) bool {
	_, own, ok := Limb(bone)
	return ok && own >= firstFinger
}

// Parent returns the bone that another hangs from, or −1.
func Parent(bone int) int {
	switch side, own, ok := Limb(bone); {
	case !ok:
	case own == Clavicle:
		return Chest
	case own == Thigh:
		return Pelvis
	case own >= firstFinger && (own-firstFinger)%Phalanges == 0:
		return side.Bone(Hand)
	}
	return bone - 1
}

// Name returns what a bone is called, as in "calf_l". The names are those of MakeHuman's rig for games.
func Name(bone int) string {
	side, own, ok := Limb(bone)
	switch {
	case !ok:
		return [...]string{"pelvis", "spine_01", "spine_02", "spine_03", "neck_01", "head"}[bone]
	case own < firstFinger:
		return fmt.Sprintf("%s_%c", [...]string{"clavicle", "upperarm", "lowerarm", "hand", "thigh", "calf", "foot", "ball"}[own], "lr"[side])
	}
	own -= firstFinger
	return fmt.Sprintf("%s_0%d_%c", [...]string{"thumb", "index", "middle", "ring", "pinky"}[own/Phalanges], own%Phalanges+1, "lr"[side])
}

// A Skeleton is where each bone starts.
type Skeleton [Bones]r3.Vector

// Rigged returns the skeleton as a rig has it.
func (s *Skeleton) Rigged() []geom.Bone {
	joints := make([]geom.Bone, Bones)
	for bone, at := range s {
		joints[bone] = geom.Bone{Name: Name(bone), Parent: Parent(bone), At: at}
	}
	return joints
}

// Between returns the point midway between a bone's joints on the two sides.
func (s *Skeleton) Between(bone int) r3.Vector {
	return Lerp(s[Left.Bone(bone)], s[Right.Bone(bone)], 0.5)
}

// Share returns how much of a binding is on the bones that pass a test.
func Share(b geom.Binding, test func(bone int) bool) (share float64) {
	for k, bone := range b.Joints {
		if test(int(bone)) {
			share += float64(b.Weights[k])
		}
	}
	return share
}

// Lerp returns the point that lies a share of the way from a to b.
func Lerp(a, b r3.Vector, share float64) r3.Vector { return a.Add(b.Sub(a).Mul(share)) }

// Along returns how far from a to b, as a share of the way, the point nearest to p lies on their line.
func Along(p, a, b r3.Vector) float64 {
	return p.Sub(a).Dot(b.Sub(a)) / math.Max(b.Sub(a).Norm2(), 1e-12)
}

// Ease rises smoothly from 0 where x is from to 1 where it is to.
func Ease(x, from, to float64) float64 {
	t := max(0, min(1, (x-from)/(to-from)))
	return t * t * (3 - 2*t)
}
