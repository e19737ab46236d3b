package lighting

import (
	"image"
	"image/color"
	"math"
	"sync"

	"setpiece/geom"
	"setpiece/internal/mesh/texture"
)

// show makes a screen glow with the picture that it has, or else with a view of hills.
func show(screen *geom.Part, m *geom.Material) {
	const brightness = 0.6
	m.Emission, m.EmissionMap = [3]float64{brightness, brightness, brightness}, m.ColorMap
	if m.ColorMap != nil {
		return
	}
	box := (&geom.Mesh{Parts: []geom.Part{*screen}}).Bounds()
	size := box.Size()
	m.EmissionMap, screen.UVs = hills(), make([][2]float32, len(screen.Positions))
	for i, p := range screen.Positions {
		screen.UVs[i] = [2]float32{float32((float64(p[0]) - box.Min.X) / max(size.X, 1e-6)), float32((box.Max.Z - float64(p[2])) / max(size.Z, 1e-6))}
	}
}

// hills draws three ridges under an evening sky.
var hills = sync.OnceValue(func() *geom.Texture {
	const width, height = 192, 108
	ridges := []color.NRGBA{{104, 112, 186, 255}, {58, 76, 150, 255}, {24, 42, 98, 255}}
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			u, v := float64(x)/width, float64(y)/height
			glow := min(1, v/0.6)
			c := color.NRGBA{uint8(60 + 195*glow*glow), uint8(130 + 65*glow), uint8(240 - 80*glow*glow), 255}
			for i, ridge := range ridges {
				if n := float64(i); v > 0.52+0.15*n+0.07*math.Sin(7*u+2.4*n)+0.025*math.Sin(19*u+n) {
					c = ridge
				}
			}
			img.SetNRGBA(x, y, c)
		}
	}
	return texture.PNG(img)
})
