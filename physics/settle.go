package physics

import (
	"math"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
)

// Settle lets a, which must overlap none of the others, fall, slide and tip without momentum
// until its contacts with them are [Balanced]. The others do not move. It gives up, and reports
// false, once a has turned by more than maxTurn radians or a counted number of steps is spent.
// The pose it returns overlaps nothing either way.
func Settle(a Body, others []Body, maxTurn float64) (geom.Pose, bool) {
	// A body that has not sunk in stallSteps is only rocking between contacts.
	const maxSteps, stallSteps = 60, 8
	start := a.Pose.Rotation.Inverse()
	longest := max(a.Shape.radius/16, Slop)
	stride := Slop // most bodies are at rest already, and a short look finds that soonest
	height := a.Center().Z
	for step := 1; step <= maxSteps; step++ {
		if step%stallSteps == 0 {
			if height-a.Center().Z < Skin {
				break
			}
			height = a.Center().Z
		}
		var near []Contact
		for _, b := range others {
			near = append(near, obstacles(a, b, stride)...)
		}
		touching := slices.DeleteFunc(slices.Clone(near), func(c Contact) bool { return c.Gap > Slop*0.8 })
		if Balanced(a, touching) {
			return a.Pose, true
		}
		moved, share := advance(a, others, nextMove(a, near, stride))
		if share == 0 {
			break
		}
		a = moved
		stride = min(longest, max(Slop/2, stride*share*4))
		if 2*math.Acos(min(1, math.Abs(start.Then(a.Pose.Rotation).W))) > maxTurn {
			break
		}
	}
	return a.Pose, false
}

// obstacles returns the contacts that a move of some length must mind: all that are close, or else
// the nearest point. The farther ones cost much to list on dense meshes, and advance finds them out.
func obstacles(a, b Body, stride float64) []Contact {
	if stride <= Slop || len(a.Shape.faces) < coarse || len(b.Shape.faces) < coarse {
		return Contacts(a, b, max(stride, Slop))
	}
	if touching := Contacts(a, b, Slop); len(touching) > 0 {
		return touching
	}
	if nearest, ok := nearestContact(a, b, stride); ok {
		return []Contact{nearest}
	}
	return nil
}

// coarse is the number of triangles below which a shape has few contacts to list.
const coarse = 200

// advance takes as much of a move as overlaps nothing, and returns that share of it. A move is
// planned on a sample of the contacts, taken as flat, so the whole of it may not be free.
func advance(a Body, others []Body, move column) (Body, float64) {
	shift, turn := r3.Vector{X: move[0], Y: move[1], Z: move[2]}, r3.Vector{X: move[3], Y: move[4], Z: move[5]}
	for share := 1.0; share > 1.0/64 && move != (column{}); share /= 2 {
		pose := a.Pose.Pivot(a.Center(), geom.AxisAngle(turn, share*turn.Norm()/arm(a))).Shift(shift.Mul(share))
		moved := Body{a.Shape, pose}
		if !slices.ContainsFunc(others, func(b Body) bool { return Overlaps(moved, b) }) {
			return moved, share
		}
	}
	return a, 0
}

// nextMove returns the move nearest to free fall that the contacts allow, cut short so that no
// point of the body goes farther than stride.
func nextMove(a Body, contacts []Contact, stride float64) column {
	// Falling much farther than the stride keeps progress brisk on gentle slopes.
	fall := 8 * stride
	move, ok := nearestAllowed(a, contacts, fall, -Skin)
	if !ok { // wedged too tightly to win the skin back
		move, _ = nearestAllowed(a, contacts, fall, 0)
	}
	shift := math.Sqrt(move[0]*move[0] + move[1]*move[1] + move[2]*move[2])
	swing := math.Sqrt(move[3]*move[3]+move[4]*move[4]+move[5]*move[5]) * a.Shape.radius / arm(a)
	var cut column
	cut.add(min(1, stride/max(shift+swing, tie)), &move)
	return cut
}

// nearestAllowed finds the move m nearest to a fall d with push · m ≥ −room for every push,
// where room is the contact's gap less the skin, and at least leastRoom. With m = d + x this is
// a least-distance problem in x, which one call of leftOver solves.
func nearestAllowed(a Body, contacts []Contact, fall, leastRoom float64) (column, bool) {
	rows := pushes(a, contacts)
	for i := range rows {
		rows[i][6] = rows[i][2] - max(contacts[i/edgesPerCone].Gap-Skin, leastRoom)/fall
	}
	left := leftOver(rows, column{6: 1})
	if left[6] < 1e-3 {
		return column{}, false
	}
	move := column{2: -fall}
	move.add(-fall/left[6], &left)
	move[6] = 0
	return move, true
}
