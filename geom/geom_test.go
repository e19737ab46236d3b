package geom_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/geom"
)

func TestPosesComposeAndInvert(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	vector := func() r3.Vector { return r3.Vector{X: rng.NormFloat64(), Y: rng.NormFloat64(), Z: rng.NormFloat64()} }
	pose := func() geom.Pose {
		return geom.Pose{Position: vector(), Rotation: geom.AxisAngle(vector(), 7*rng.Float64())}
	}
	for range 200 {
		a, b, p, q := pose(), pose(), vector(), vector()
		for what, off := range map[string]float64{
			"Then":    a.Then(b).Apply(p).Distance(b.Apply(a.Apply(p))),
			"Inverse": a.Inverse().Apply(a.Apply(p)).Distance(p),
			"Pivot":   a.Pivot(a.Apply(p), b.Rotation).Apply(p).Distance(a.Apply(p)),
			"Align":   geom.Align(p, q).Apply(p).Normalize().Distance(q.Normalize()),
			"Heading": math.Abs(math.Remainder(geom.Yaw(p.X).Heading()-p.X, 2*math.Pi)),
		} {
			if !(off < 1e-9) {
				t.Fatalf("%s is off by %v", what, off)
			}
		}
	}
}

func ExampleYaw() {
	front := geom.Yaw(math.Pi / 2).Front()
	fmt.Printf("a quarter turn anticlockwise faces x = %.0f\n", front.X)
	// Output: a quarter turn anticlockwise faces x = 1
}
