package physics

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/geom"
)

func TestNearnessIsTheDistanceToABox(t *testing.T) {
	box := geom.Box{Min: r3.Vector{X: -1, Y: -0.5}, Max: r3.Vector{X: 1, Y: 0.5, Z: 0.25}}
	body := bodyAt(&geom.Mesh{Parts: []geom.Part{geom.BoxPart(box, nil)}}, 0, 0, 0)
	for seed := range uint64(200) {
		p := randomVector(rand.New(rand.NewPCG(seed, 0))).Mul(2)
		d := p.Sub(box.Center()).Abs().Sub(box.Size().Mul(0.5))
		want := min(1, r3.Vector{X: max(d.X, 0), Y: max(d.Y, 0), Z: max(d.Z, 0)}.Norm()-min(0, max(d.X, d.Y, d.Z)))
		if got := Nearness(body, p, 1); math.Abs(got-want) > 1e-6 {
			t.Errorf("seed %d: got %g, want %g", seed, got, want)
		}
	}
}

func TestGrazesAgreesWithOverlaps(t *testing.T) {
	eachRandomPair(t, func(seed uint64, _ *rand.Rand, a, b Body) {
		grazes := false
		for _, corners := range worldTriangles(a) {
			grazes = grazes || Grazes(b, corners, 1e-4)
		}
		if gap := slowDistance(a, b); Overlaps(a, b) && !grazes || gap > 0.01 && grazes {
			t.Errorf("seed %d: grazes is %t at a gap of %g", seed, grazes, gap)
		}
	})
}
