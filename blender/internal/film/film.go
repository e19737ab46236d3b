// Package film turns Cycles' linear layers into pictures. It removes noise where Blender has
// no denoiser, and maps tones the same way whatever Blender's version.
package film

import (
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"runtime"
	"sync"
)

// A Film is one finished render, or two independent halves of one.
type Film struct {
	halves []layers
}

// Load reads a film from its OpenEXR files.
func Load(paths []string) (*Film, error) {
	f := &Film{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		l, err := readEXR(data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		guided := l.pass(albedoPass, "RGB") != nil && l.pass(normalPass, "XYZ") != nil
		if l.pass(colorPass, "RGBA") == nil || len(paths) > 1 && !guided {
			return nil, fmt.Errorf("%s: a pass is missing", path)
		}
		f.halves = append(f.halves, l)
	}
	if len(f.halves) == 0 {
		return nil, errors.New("no layers")
	}
	return f, nil
}

// The names that Cycles gives its passes.
const (
	colorPass  = "Combined"
	albedoPass = "Denoising Albedo"
	normalPass = "Denoising Normal"
)

// Picture returns the film in sRGB.
func (f *Film) Picture() *image.NRGBA {
	first := f.halves[0]
	linear := first.pass(colorPass, "RGBA")
	if len(f.halves) > 1 {
		linear = denoise(first, f.halves[1])
	}
	out := image.NewNRGBA(image.Rect(0, 0, first.width, first.height))
	eachRow(first.height, func(y int) {
		for x := range first.width {
			i := y*first.width + x
			alpha := min(1, linear[3][i])
			if alpha < 1.0/512 {
				continue
			}
			// Noise of under one step keeps smooth skies and floors free of bands.
			dither := float32(uint16(x*49471+y*37345)) / (1 << 16)
			for c, v := range tone([3]float32{linear[0][i] / alpha, linear[1][i] / alpha, linear[2][i] / alpha}) {
				out.Pix[4*i+c] = uint8(sRGB()[int(max(0, min(1, v))*float32(len(sRGB())-1))] + dither)
			}
			out.Pix[4*i+3] = uint8(alpha*255 + 0.5)
		}
	})
	return out
}

// tone is the Khronos PBR Neutral curve, with a gentler toe so that black things keep their form.
// It leaves lit colours as they are, and rolls highlights off towards white without ever clipping.
func tone(c [3]float32) [3]float32 {
	const reflection, knee, fade = 0.028, 0.76, 0.15
	offset := float32(reflection)
	if least := max(0, min(c[0], c[1], c[2])); least < 2*reflection {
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

// Passes are what each pixel shows, row by row from the top.
type Passes struct {
	Depth  []float32    // along the camera's forward axis; +Inf for the sky
	Normal [][3]float32 // unit vectors in the world; zero for the sky
	Index  []uint16     // of the object
}

// Passes returns the passes of a film that was rendered with them.
func (f *Film) Passes() (Passes, error) {
	l := f.halves[0]
	depth, normal, index := l.pass("Depth", "Z"), l.pass("Normal", "XYZ"), l.pass("IndexOB", "X")
	if index == nil {
		index = l.pass("Object Index", "X") // its name from Blender 5
	}
	if depth == nil || normal == nil || index == nil {
		return Passes{}, errors.New("a pass is missing")
	}
	p := Passes{depth[0], make([][3]float32, len(depth[0])), make([]uint16, len(depth[0]))}
	for i, d := range p.Depth {
		if d <= 0 || d > 1e9 {
			p.Depth[i] = float32(math.Inf(1))
		}
		x, y, z := normal[0][i], normal[1][i], normal[2][i]
		if length := sqrt(x*x + y*y + z*z); length > 0 {
			p.Normal[i] = [3]float32{x / length, y / length, z / length}
		}
		p.Index[i] = uint16(index[0][i] + 0.5)
	}
	return p, nil
}

func sqrt(v float32) float32 { return float32(math.Sqrt(float64(v))) }

// eachRow calls do for every row, on all cores.
func eachRow(height int, do func(y int)) {
	var wg sync.WaitGroup
	n := runtime.GOMAXPROCS(0)
	for band := range n {
		wg.Go(func() {
			for y := band * height / n; y < (band+1)*height/n; y++ {
				do(y)
			}
		})
	}
	wg.Wait()
}
