package film

import (
	"image"
	"math"
	"slices"
	"sync"
)

// A Look is how a film is developed.
type Look struct {
	Gain  float32
	Fog   [3]float32 // the colour of what the mist pass hides, if there is one
	Bloom float32    // the share of the brightest light that spreads round it
	// Vignette is the share of the light that the corners lose.
	Vignette float32
}

// Level returns how brightly most of what the film shows is lit, whatever its colour: 1 makes white of white.
// It is zero if the film shows only the sky.
func (f *Film) Level() float64 {
	const share, darkest = 0.7, 0.03 // of the surfaces that are less lit; and the albedo below which light cannot be told
	color, albedo, normal := f.pass(colorPass, "RGBA"), f.pass(albedoPass, "RGB"), f.pass(normalPass, "XYZ")
	var levels []float32
	for i := range color[0] {
		own := luminance(albedo, i)
		if own > darkest && normal[0][i]*normal[0][i]+normal[1][i]*normal[1][i]+normal[2][i]*normal[2][i] > 0.25 && color[3][i] > 0.5 {
			levels = append(levels, luminance(color, i)/own)
		}
	}
	if len(levels) == 0 {
		return 0
	}
	slices.Sort(levels)
	return float64(levels[int(share*float64(len(levels)))])
}

func luminance(rgb [][]float32, i int) float32 {
	return 0.2126*rgb[0][i] + 0.7152*rgb[1][i] + 0.0722*rgb[2][i]
}

// Picture returns the film in sRGB.
func (f *Film) Picture(look Look) *image.NRGBA {
	linear, mist, glow := f.pass(colorPass, "RGBA"), f.pass(mistPass, "Z"), f.glow(look)
	out := image.NewNRGBA(image.Rect(0, 0, f.width, f.height))
	eachRow(f.height, func(y int) {
		for x := range f.width {
			i := y*f.width + x
			alpha := min(1, linear[3][i])
			if alpha < 1.0/512 {
				continue
			}
			u, v := 2*float32(x)/float32(f.width)-1, 2*float32(y)/float32(f.height)-1
			rgb, gain := glow.at(x, y), look.Gain*(1-look.Vignette*(u*u+v*v)/2)
			for c := range rgb {
				v := linear[c][i] / alpha
				if mist != nil && alpha == 1 {
					v += thickest * mist[0][i] * (look.Fog[c] - v)
				}
				rgb[c] += v * gain
			}
			// Noise of under one step keeps smooth skies and floors free of bands.
			dither := float32(uint16(x*49471+y*37345)) / (1 << 16)
			for c, v := range tone(rgb, look.Bloom > 0) {
				out.Pix[4*i+c] = uint8(sRGB()[int(max(0, min(1, v))*float32(len(sRGB())-1))] + dither)
			}
			out.Pix[4*i+3] = uint8(alpha*255 + 0.5)
		}
	})
	return out
}

// thickest is the most that fog hides, so that a little of the sky shows through it.
const thickest = 0.85

// A halo is light that has spread, on a coarse grid.
type halo struct {
	cells               [][3]float32
	width, height, side int
}

// glow returns the halo of all that is brighter than white, or nil for a look without bloom.
func (f *Film) glow(look Look) *halo {
	const rows, white, brightest, passes = 90, 0.8, 4, 5
	if look.Bloom == 0 {
		return nil
	}
	h := &halo{side: max(1, f.height/rows)}
	h.width, h.height = f.width/h.side+2, f.height/h.side+2
	h.cells = make([][3]float32, h.width*h.height)
	linear, weight := f.pass(colorPass, "RGB"), look.Bloom/float32(h.side*h.side)
	for i := range linear[0] {
		if peak := look.Gain * max(linear[0][i], linear[1][i], linear[2][i]); peak > white {
			cell := &h.cells[(i/f.width+h.side/2)/h.side*h.width+(i%f.width+h.side/2)/h.side]
			for c := range cell {
				cell[c] += weight * look.Gain * linear[c][i] * min(brightest, peak-white) / peak
			}
		}
	}
	for pass := range 2 * passes {
		step, was := []int{1, h.width}[pass%2], slices.Clone(h.cells)
		for i := step; i < len(was)-step; i++ {
			for c := range 3 {
				h.cells[i][c] = (was[i-step][c] + was[i][c] + was[i+step][c]) / 3
			}
		}
	}
	return h
}

func (h *halo) at(x, y int) (rgb [3]float32) {
	if h == nil {
		return rgb
	}
	i, u, v := y/h.side*h.width+x/h.side, float32(x%h.side)/float32(h.side), float32(y%h.side)/float32(h.side)
	for c := range rgb {
		rgb[c] = (h.cells[i][c]*(1-u)+h.cells[i+1][c]*u)*(1-v) + (h.cells[i+h.width][c]*(1-u)+h.cells[i+h.width+1][c]*u)*v
	}
	return rgb
}

// tone is the Khronos PBR Neutral curve, with a gentler toe so that black things keep their form.
// It leaves lit colours as they are, and rolls highlights off towards white without ever clipping.
func tone(c [3]float32, dark bool) [3]float32 {
	const reflection, knee, fade = 0.028, 0.76, 0.15
	offset := float32(reflection)
	if dark { // There is no bright sky for surfaces to reflect.
		offset = 0
	} else if least := max(0, min(c[0], c[1], c[2])); least < 2*reflection {
		offset = least - least*least/(4*reflection)
	}
	c = [3]float32{c[0] - offset, c[1] - offset, c[2] - offset}
	peak := max(c[0], c[1], c[2])
	if peak < knee {
		return c
	}
	rolled := 1 - (1-knee)*(1-knee)/(peak+1-2*knee)
	kept := 1 / (fade*(peak-rolled) + 1)
	for i, v := range c {
		c[i] = v*rolled/peak*kept + rolled*(1-kept)
	}
	return c
}

// sRGB maps evenly spaced linear values to the range 0 to 255.
var sRGB = sync.OnceValue(func() *[1 << 14]float32 {
	table := new([1 << 14]float32)
	for i := range table {
		v := float64(i) / float64(len(table)-1)
		table[i] = float32(255 * min(12.92*v, 1.055*math.Pow(max(v, 0.0031308), 1/2.4)-0.055))
	}
	return table
})
