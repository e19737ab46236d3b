package physics

import (
	"math"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/mesh/testmesh"
)

func dropped(a, onto Body) Body {
	d, _ := Sweep(a, onto, down, 10)
	return a.Shift(down.Mul(d - Skin))
}

func TestABlockBalancesUntilItsCentrePassesTheEdge(t *testing.T) {
	table := bodyAt(testmesh.Table(1, 1, 0.7), 0, 0, 0)
	for x, want := range map[float64]bool{0: true, 0.48: true, 0.52: false} {
		block := dropped(bodyAt(testmesh.Block(0.2, 0.2, 0.1), x, 0, 2), table)
		if got := Balanced(block, Contacts(block, table, Slop)); got != want {
			t.Errorf("at x = %g, Balanced = %v, want %v", x, got, want)
		}
	}
}

// A block slides once the tangent of the slope passes the coefficient of friction.
func TestFrictionHoldsOnAGentleSlopeOnly(t *testing.T) {
	for slope, want := range map[float64]bool{Friction * 0.9: true, Friction * 1.2: false} {
		tilt := geom.AxisAngle(r3.Vector{X: 1, Y: 0.3}, math.Atan(slope))
		ramp, block := bodyAt(testmesh.Block(2, 2, 0.1), 0, 0, 0), bodyAt(testmesh.Block(0.2, 0.2, 0.02), 0, 0, 2)
		ramp.Pose.Rotation, block.Pose.Rotation = tilt, tilt
		block = dropped(block, ramp)
		if got := Balanced(block, Contacts(block, ramp, Slop)); got != want {
			t.Errorf("on a slope of %g, Balanced = %v, want %v", slope, got, want)
		}
	}
}

func TestATiltedBlockSettlesFlat(t *testing.T) {
	block := bodyAt(testmesh.Block(0.3, 0.2, 0.1), 0, 0, 1)
	block.Pose.Rotation = geom.AxisAngle(r3.Vector{X: 1, Y: 0.5}, 0.4)
	block = dropped(block, Ground())
	if _, ok := Settle(block, []Body{Ground()}, 0.1); ok {
		t.Error("it settled within a turn too small to lie flat")
	}
	pose, ok := Settle(block, []Body{Ground()}, math.Pi)
	if !ok || pose.Rotation.Up().Z < 0.9999 || pose.Position.Z > Slop || pose.Position.Z < 0 {
		t.Errorf("Settle = %+v, %v, want it flat on the ground", pose, ok)
	}
}

func TestABallRollsToTheFloorOfABowl(t *testing.T) {
	bowl := bodyAt(testmesh.Cup(0.05, 0.15, 0.08), 0, 0, 0)
	ball := dropped(bodyAt(testmesh.Ball(0.03, 32), 0.075, 0.01, 1), bowl)
	var ok bool
	ball.Pose, ok = Settle(ball, []Body{bowl}, math.Pi)
	if z := ball.Center().Z; !ok || math.Abs(z-0.035) > 1.5*Slop {
		t.Errorf("settled = %v with its centre at %g, want one radius over the floor, 0.035", ok, z)
	}
}
