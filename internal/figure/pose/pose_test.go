package pose_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/figure"
	"setpiece/internal/figure/body"
	"setpiece/internal/figure/dress"
	"setpiece/internal/figure/pose"
	"setpiece/internal/knowledge/action"
	"setpiece/physics"
)

var whole = r3.Vector{X: 1, Y: 1, Z: 1}

func standing(t *testing.T) (*pose.Puppet, pose.Pose) {
	look := dress.Choose(dress.Wish{Words: "bald man", Height: 1.75}, 1)
	rig, err := look.On(body.Plain(look.Build))
	if err != nil {
		t.Fatal(err)
	}
	p := pose.New(rig)
	return p, p.Stance(action.Named(action.Stand), r3.Vector{}, 0, func(r3.Vector) float64 { return 0 })
}

func TestHandsReachTheirPointsAndBonesKeepTheirLengths(t *testing.T) {
	p, stance := standing(t)
	rest := p.Solve(&stance)
	for seed := range uint64(50) {
		r, side := rand.New(rand.NewPCG(seed, 0)), figure.Side(seed%2)
		way := r3.Vector{X: r.Float64() - 0.5, Y: -1, Z: 2*r.Float64() - 1}.Normalize()
		to := p.At(rest, side.Bone(figure.Arm)).Add(way.Mul(0.3 + 0.15*r.Float64()))
		reaching := stance
		reaching.Arms[side].To = to
		f := p.Solve(&reaching)
		if miss := p.Palm(f, side).Distance(to); miss > 0.03 {
			t.Errorf("seed %d: the hand is %.1f cm from its point", seed, 100*miss)
		}
		for bone := 1; bone < figure.Bones; bone++ {
			length := func(f *pose.Frames) float64 { return p.At(f, bone).Distance(p.At(f, figure.Parent(bone))) }
			if math.Abs(length(f)-length(rest)) > 1e-6 {
				t.Fatalf("seed %d: %s is %.3f m from its parent, and was %.3f", seed, figure.Name(bone), length(f), length(rest))
			}
		}
	}
}

// A wall is pushed a known depth into a figure's back.
func TestPressTellsTheDepthAndLeavesNoOverlap(t *testing.T) {
	p, stance := standing(t)
	free, _ := p.Press(p.Solve(&stance), pose.Set{})
	for _, want := range []float64{0, 0.005, 0.015, 0.03} {
		box := geom.Box{Min: r3.Vector{X: -1, Y: free.Bounds().Max.Y - want + 1e-4}, Max: r3.Vector{X: 1, Y: 1, Z: 2}}
		wall := physics.Body{Shape: physics.NewShape(&geom.Mesh{Parts: []geom.Part{geom.BoxPart(box, nil)}}, whole)}
		mesh, depth := p.Press(p.Solve(&stance), pose.Set{Solids: []pose.Solid{pose.SolidOf(wall)}})
		if cuts := physics.Overlaps(physics.Body{Shape: physics.NewShape(mesh, whole)}, wall); cuts || math.Abs(depth-want) > 0.001 {
			t.Errorf("pushed %.3f m in: the depth is %.4f, and the mesh cuts the wall: %t", want, depth, cuts)
		}
	}
}
