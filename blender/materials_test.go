package blender

import (
	"image"
	"image/color"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/mesh/texture"
)

// materials puts a shell round a red cube, and looks at what shows from above.
func (r rig) materials(t *testing.T) {
	pixel := func(rgba ...uint8) *geom.Texture {
		return texture.PNG(&image.NRGBA{Pix: rgba, Stride: 4, Rect: image.Rect(0, 0, 1, 1)})
	}
	extension := func(name, factor string, value float64) map[string]geom.Extension {
		return map[string]geom.Extension{name: {Factors: map[string][]float64{factor: {value}}}}
	}
	white, blue := [4]float64{1, 1, 1, 1}, [4]float64{0, 0, 0.6, 1}
	isRed := func(c color.NRGBA) bool { return c.R > 140 && c.R > c.G+60 && c.R > c.B+60 }
	isBlue := func(c color.NRGBA) bool { return c.B > 140 && c.R < 100 }
	for name, c := range map[string]struct {
		shell     geom.Material
		insideOut bool
		right     func(color.NRGBA) bool
	}{
		"outline":   {geom.Material{Color: [4]float64{3: 1}, OneSided: true}, true, isRed},
		"one-sided": {geom.Material{Color: blue, Roughness: 1, OneSided: true}, false, isBlue},
		"two-sided": {geom.Material{Color: blue, Roughness: 1}, true, isBlue},
		"unlit":     {geom.Material{Color: blue, Extensions: map[string]geom.Extension{"unlit": {}}}, false, isBlue},
		"glass":     {geom.Material{Color: white, OneSided: true, Extensions: extension("transmission", "transmissionFactor", 1)}, false, isRed},
		"cut away":  {geom.Material{Color: white, Alpha: geom.Cutout, Cutoff: 0.9, ColorMap: pixel(0, 0, 255, 200)}, false, isRed},
		"glow": {geom.Material{
			Roughness: 1, Emission: [3]float64{0, 0, 0.1}, EmissionMap: pixel(255, 255, 255, 255), Extensions: extension("emissive_strength", "emissiveStrength", 8),
		}, false, isBlue},
	} {
		shell := geom.BoxPart(geom.Box{Min: r3.Vector{X: -.33, Y: -.33}, Max: r3.Vector{X: .33, Y: .33, Z: .63}}, &c.shell)
		shell.UVs = make([][2]float32, len(shell.Positions))
		for i, corners := range shell.Triangles {
			if c.insideOut {
				shell.Triangles[i] = [3]uint32{corners[0], corners[2], corners[1]}
			}
		}
		picture := r.render(t, Job{GLB: writeGLB(t, node("cube", cube(0.6, 0.04, 0.04), shell))}, Shot{Quality: QualityDraft})
		if got := at(picture, top); !c.right(got) {
			t.Errorf("%s came out as %v", name, got)
		}
	}
}
