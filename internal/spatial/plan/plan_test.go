package plan

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/golang/geo/r2"
)

func TestGapAgreesWithSampling(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	random := func() Rect {
		return Rect{r2.Point{X: 3 * rng.Float64(), Y: 3 * rng.Float64()}, r2.Point{X: 0.1 + rng.Float64(), Y: 0.1 + rng.Float64()}, Front(7 * rng.Float64())}
	}
	for range 500 {
		a, b := random(), random()
		corners, least := b.Corners(), math.Inf(1)
		for x := -1.0; x <= 1; x += 1.0 / 32 {
			for y := -1.0; y <= 1; y += 1.0 / 32 {
				least = min(least, Hull(corners[:]).Distance(a.World(r2.Point{X: x * a.Half.X, Y: y * a.Half.Y})))
			}
		}
		if gap := a.Gap(b); gap > least+1e-9 || gap < 0 && least > 0.04 {
			t.Fatalf("%v and %v: got %v, and samples are %v apart", a, b, gap, least)
		}
	}
}

func TestAHullHoldsItsPointsEvenWhenTheyNearlyCoincide(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		var points []r2.Point
		for range 12 {
			p := Front(float64(rng.IntN(6)))
			points = append(points, p.Mul(1+1e-16*float64(rng.IntN(4))), p.Mul(0.5))
		}
		hull := HullOf(slices.Clone(points))
		for _, p := range points {
			if d := hull.Distance(p); !(d < 2e-6) {
				t.Fatalf("%v is %v outside %v", p, d, hull)
			}
		}
	}
}
