package lighting

import (
	"slices"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/scene"
)

func TestOnlyALampIsGuessedToHaveAShade(t *testing.T) {
	white := geom.BoxPart(geom.Box{Max: r3.Vector{X: 1, Y: 1, Z: 1}}, &geom.Material{Color: [4]float64{1, 1, 1, 1}})
	for name, want := range map[string]bool{"table lamp": true, "fireplace": false} {
		o := &scene.Object{Name: name, Lit: true, Instance: geom.InPlace(&geom.Mesh{Parts: []geom.Part{white}})}
		if got := slices.ContainsFunc(Glow(o, false).Parts, emits); got != want {
			t.Errorf("the white body of a %s glows: %t", name, got)
		}
	}
}
