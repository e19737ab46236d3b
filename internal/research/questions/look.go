package questions

import (
	"image/color"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/picture/raster"
)

// Look returns the style of every picture of a 3D scene.
func Look() raster.Style {
	return raster.Style{Outline: true, Background: color.White, Supersample: 2}
}

// Floor returns a floor under a box, in a grey that sets off wooden furniture.
func Floor(under geom.Box) geom.Instance { return slab(under, [4]float64{0.5, 0.52, 0.53, 1}) }

// Tabletop is like [Floor], in a tan that sets off steel and paper.
func Tabletop(under geom.Box) geom.Instance { return slab(under, [4]float64{0.4, 0.3, 0.2, 1}) }

func slab(under geom.Box, color [4]float64) geom.Instance {
	under.Min.Z, under.Max.Z = -0.02, -0.0005
	paint := &geom.Material{Color: color, Roughness: 1}
	return geom.Instance{Mesh: &geom.Mesh{Parts: []geom.Part{geom.BoxPart(under, paint)}}, Scale: r3.Vector{X: 1, Y: 1, Z: 1}}
}
