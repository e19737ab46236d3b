package paint

import (
	"math"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/mesh/texture"
	"setpiece/internal/picture/raster"
)

// Shares of what is seen of a model that must have a colour for the model to have it.
const (
	leastShown = 0.3
	// leastOfBody holds where the model's maker said what takes the colour, such as a flower's head.
	leastOfBody = 0.02
)

// leastShare returns the share of what is seen of a model with these coats that must have a colour.
// A red television has a black screen.
func leastShare(coats []*coat) float64 {
	paintable := 0.0
	for _, c := range coats {
		if c.isBody() {
			return leastOfBody
		}
		if !c.isSpared() {
			paintable += c.share
		}
	}
	return max(leastOfBody, leastShown*paintable)
}

// views returns those from which people mostly see a model.
func views(mesh *geom.Mesh) (all []raster.View) {
	const side = 64 // pixels
	for _, from := range []r3.Vector{{X: 0.5, Y: -1, Z: 0.55}, {X: -1, Y: -0.6, Z: 0.3}} {
		all = append(all, raster.View{Camera: raster.Fit{From: from.Normalize()}.Box(mesh.Bounds()), Width: side, Height: side})
	}
	return all
}

// shown returns the share of a model, as seen from outside with its textures and vertex colours,
// that passes for a colour. What is see-through counts for as much as it hides.
func shown(mesh *geom.Mesh, color rgb) float64 {
	scene := raster.New([]geom.Instance{{Mesh: mesh, Scale: meshops.Even(1)}})
	var passing, seen float64
	for _, view := range views(mesh) {
		pix := scene.Picture(view, raster.Style{Unlit: true}).Pix
		for i := 0; i < len(pix); i += 4 {
			seen += float64(pix[i+3])
			if passesFor(linear(pix[i], pix[i+1], pix[i+2]), color) {
				passing += float64(pix[i+3])
			}
		}
	}
	if seen == 0 { // too thin to judge
		return 1
	}
	return passing / seen
}

// passesFor reports whether a patch of one colour would be called by the name of another. Light and
// shade may differ much, and hue little: least of all from grey, which beige is not.
func passesFor(have, want rgb) bool {
	const lighter, tinge, greyTinge, black = 0.25, 0.25, 0.12, 0.2 // in sRGB
	light := func(c rgb) float64 { return texture.SRGB(max(c[0], c[1], c[2])) }
	switch {
	case light(want) < black: // too dark to have a hue
		return light(have) < black+lighter/2
	case math.Abs(light(have)-light(want)) > lighter:
		return false
	case hueDistance(want, rgb{1, 1, 1}) < greyTinge:
		return hueDistance(have, want) < greyTinge
	}
	return hueDistance(have, want) < tinge
}

// hueDistance returns how two colours differ once they are made equally light.
func hueDistance(a, b rgb) float64 {
	brightest := func(c rgb) rgb { return c.times(1 / max(c[0], c[1], c[2], 1e-4)) }
	return distance(brightest(a), brightest(b))
}
