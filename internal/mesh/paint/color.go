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

// Color returns the colour that most of a mesh shows, as #rrggbb. It is taken a share of the way to
// white by a positive lighten, and to black by a negative one.
func Color(mesh *geom.Mesh, lighten float64) string {
	mean := rgb{1, 1, 1}
	if main := dominant(coats(mesh)); len(main) > 0 {
		most := slices.MaxFunc(main, func(a, b *coat) int { return a.seen - b.seen })
		most.measure(mesh)
		mean = most.color()
	}
	text := "#"
	for _, linear := range mean {
		c := texture.SRGB(min(1, linear))
		text += fmt.Sprintf("%02x", int(math.Round(255*(c*(1-math.Abs(lighten))+max(0, lighten)))))
	}
	return text
}
