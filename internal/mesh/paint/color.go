package paint

import (
	"fmt"
	"math"
	"slices"
	"weak"

	"setpiece/geom"
	"setpiece/internal/base/memo"
	"setpiece/internal/mesh/texture"
)

// Knows reports whether words name a colour or a material.
func Knows(words string) bool {
	_, ok := parse(words)
	return ok
}

// IsMaterial reports whether words name a material.
func IsMaterial(words string) bool {
	f, _ := parse(words)
	return f.surface != nil
}

// Color returns the colour that most of a mesh shows, as #rrggbb. It is taken a share of the way to
// white by a positive lighten, and to black by a negative one.
func Color(mesh *geom.Mesh, lighten float64) string { return Shade(mainColor(mesh), lighten) }

func mainColor(mesh *geom.Mesh) rgb {
	mean := rgb{1, 1, 1}
	if main := dominant(coats(mesh)); len(main) > 0 {
		mean = slices.MaxFunc(main, func(a, b *coat) int { return a.seen - b.seen }).color()
	}
	return mean
}

// mainColors spares a batch from decoding the maps of the same few meshes for every scene.
var mainColors = memo.New(4096, func(weak.Pointer[geom.Mesh], rgb) int { return 1 })

func rememberedColor(mesh *geom.Mesh) rgb {
	color, _ := mainColors.Get(weak.Make(mesh), func() (rgb, error) { return mainColor(mesh), nil })
	return color
}

// SetOff returns a mesh in a darker shade of its colour, or a lighter if it is dark, where a thing on it would else be lost against it.
func SetOff(mesh, thing *geom.Mesh) *geom.Mesh {
	const alike, dark, darker, lighter = 0.15, 0.35, -0.5, 0.4 // a distance and a level in sRGB; shares of the way to black and to white
	own, other, apart := rememberedColor(mesh), rememberedColor(thing), 0.0
	for i := range own {
		apart = math.Hypot(apart, texture.SRGB(own[i])-texture.SRGB(other[i]))
	}
	if apart >= alike {
		return mesh
	}
	lighten := darker
	if texture.SRGB(slices.Max(own[:])) < dark {
		lighten = lighter
	}
	mesh, _ = Apply(mesh, Shade(own, lighten), "") // If it does not show, nothing is lost.
	return mesh
}

// Hex returns a linear colour as #rrggbb.
func Hex(color [3]float64) string { return Shade(color, 0) }

// Shade is [Hex] for the colour a share of the way to white, or by a negative one to black.
func Shade(color [3]float64, lighten float64) string {
	text := "#"
	for _, linear := range color {
		c := texture.SRGB(min(1, linear))
		text += fmt.Sprintf("%02x", int(math.Round(255*(c*(1-math.Abs(lighten))+max(0, lighten)))))
	}
	return text
}
