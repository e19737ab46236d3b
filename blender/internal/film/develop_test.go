package film

import (
	"math"
	"math/rand/v2"
	"testing"
)

const side = 64

// truth is a floor of fine stripes, with its right half in shadow.
func truth(i int) (albedo, light float32) {
	return 0.3 + 0.1*float32(i%2), 1 - 0.8*float32(i%side/(side/2))
}

// half renders the truth with light that is off by up to a third.
func half(random *rand.Rand) layers {
	l := layers{side, side, map[string][]float32{}}
	for i := range side * side {
		albedo, light := truth(i)
		lit := albedo * light * (1 + (random.Float32()-0.5)/1.5)
		for name, v := range map[string]float32{
			colorPass + ".R": lit, colorPass + ".G": lit, colorPass + ".B": lit, colorPass + ".A": 1,
			albedoPass + ".R": albedo, albedoPass + ".G": albedo, albedoPass + ".B": albedo,
			normalPass + ".X": 0, normalPass + ".Y": 0, normalPass + ".Z": 1,
		} {
			l.channels[name] = append(l.channels[name], v)
		}
	}
	return l
}

func TestDenoiseKeepsTextureAndShadow(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	miss := func(red []float32) (mean float64) {
		for i, v := range red {
			albedo, light := truth(i)
			mean += math.Abs(float64(v/(albedo*light)-1)) / (side * side)
		}
		return mean
	}
	a, b := half(random), half(random)
	if before, after := miss(a.channels[colorPass+".R"]), miss(denoise(a, b)[0]); after > before/4 {
		t.Errorf("the mean error went from %.3f to %.3f", before, after)
	}
}

func TestToneRisesAndNeverClips(t *testing.T) {
	last := float32(-1)
	for v := float32(0.001); v < 50; v *= 1.1 {
		got := tone([3]float32{v, v, v}, false)[0]
		if got <= last || got >= 1 {
			t.Fatalf("%v became %v, after %v", v, got, last)
		}
		last = got
	}
}
