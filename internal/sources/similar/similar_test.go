package similar

import (
	"testing"

	"github.com/golang/geo/r3"
)

func TestARelativeGetsTheExtentAndNearlyTheHeight(t *testing.T) {
	have := r3.Vector{X: 2, Y: 1, Z: 1}
	for want, scale := range map[r3.Vector]r3.Vector{
		{X: 4, Y: 1, Z: 2.2}: {X: 2, Y: 2, Z: 2.2},
		{X: 4, Y: 1, Z: 0.1}: {X: 2, Y: 2, Z: 2 / maxSquash},
		{X: 1, Y: 1, Z: 4}:   {X: 2, Y: 2, Z: 2 * maxSquash},
	} {
		if got := scaleTo(want, have); got.Distance(scale) > 1e-12 {
			t.Errorf("to %v: got %v, want %v", want, got, scale)
		}
	}
}
