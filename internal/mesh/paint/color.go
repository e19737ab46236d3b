package paint

import (
	"fmt"
	"math"
	"slices"

	"setpiece/geom"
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
func Color(mesh *geom.Mesh, lighten float64) string {
	mean := rgb{1, 1, 1}
	if main := dominant(coats(mesh)); len(main) > 0 {
		most := slices.MaxFunc(main, func(a, b *coat) int { return a.seen - b.seen })
		most.measure(mesh)
		mean = most.color()
	}
	return Shade(mean, lighten)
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
