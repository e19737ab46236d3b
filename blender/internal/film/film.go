// Package film turns Cycles' linear layers into pictures. It removes noise where there is
// no denoiser, and maps tones the same way whatever Blender's version.
package film

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"runtime"
	"sync"
)

// A Film is one render.
type Film struct{ layers }

// Load reads a film of some size from an OpenEXR file, or from two independent halves, whose noise it removes.
func Load(paths []string, size image.Point) (*Film, error) {
	var halves []layers
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		l, err := readEXR(data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		if l.pass(colorPass, "RGBA") == nil || l.pass(albedoPass, "RGB") == nil || l.pass(normalPass, "XYZ") == nil || image.Pt(l.width, l.height) != size {
			return nil, fmt.Errorf("%s: a pass is missing, or it is not of size %v", path, size)
		}
		halves = append(halves, l)
	}
	if len(halves) > 1 {
		for c, channel := range denoise(halves[0], halves[1]) {
			halves[0].channels[colorPass+"."+"RGBA"[c:c+1]] = channel
		}
	}
	return &Film{halves[0]}, nil
}

// The names that Cycles gives its passes.
const (
	colorPass  = "Combined"
	albedoPass = "Denoising Albedo"
	normalPass = "Denoising Normal"
	mistPass   = "Mist"
)

// Size returns the film's, in pixels.
func (f *Film) Size() image.Point { return image.Pt(f.width, f.height) }

// Guided returns the colour, the albedo and the normals one after another, each as three little-endian floats a pixel.
func (f *Film) Guided() []byte {
	data := make([]byte, 0, 3*12*f.width*f.height)
	for _, pass := range [][][]float32{f.pass(colorPass, "RGB"), f.pass(albedoPass, "RGB"), f.pass(normalPass, "XYZ")} {
		for i := range pass[0] {
			for _, channel := range pass {
				data = binary.LittleEndian.AppendUint32(data, math.Float32bits(channel[i]))
			}
		}
	}
	return data
}

// SetColor takes the colour from data like that of [Film.Guided].
func (f *Film) SetColor(data []byte) {
	for c, channel := range f.pass(colorPass, "RGB") {
		for i := range channel {
			channel[i] = math.Float32frombits(binary.LittleEndian.Uint32(data[4*(3*i+c):]))
		}
	}
}

// Passes are what each pixel shows, row by row from the top.
type Passes struct {
	Depth  []float32    // along the camera's forward axis; +Inf for the sky
	Normal [][3]float32 // unit vectors in the world; zero for the sky
	Index  []uint16     // of the object
}

// Passes returns the passes of a film that was rendered with them.
func (f *Film) Passes() (Passes, error) {
	l := f.layers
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
