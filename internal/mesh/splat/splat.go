// Package splat turns the Gaussian splats of one object into a coloured mesh.
package splat

import (
	"bytes"
	"errors"
	"fmt"
	"math"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/format/ply"
)

// headerBytes is how much of the start of a file [Is] looks at.
const headerBytes = 4096

// Is reports whether data begins a PLY file of Gaussian splats.
func Is(data []byte) bool {
	header, _, _ := bytes.Cut(data[:min(len(data), headerBytes)], []byte("end_header"))
	return bytes.Contains(header, []byte(" f_dc_0"))
}

var columns = []string{"x", "y", "z", "f_dc_0", "f_dc_1", "f_dc_2", "opacity", "scale_0", "scale_1", "scale_2", "rot_0", "rot_1", "rot_2", "rot_3"}

const (
	// faint is the opacity up to which a splat is left out.
	faint = 0.005
	// harmonic0 is the constant spherical harmonic, which turns a coefficient into a colour.
	harmonic0 = 0.2820948
)

type gaussian struct {
	centre  r3.Vector
	axes    [3]r3.Vector // of unit length
	sigma   [3]float64   // along each axis
	opacity float64
	color   [3]float64 // sRGB
}

// decode returns the visible splats, turned from the file's Y-up frame into ours.
func decode(data []byte) ([]gaussian, error) {
	f, err := ply.Decode(data, columns...)
	if err != nil {
		return nil, err
	}
	var table [14][]float32
	for i, name := range columns {
		if table[i] = f.Columns[name]; len(table[i]) != len(table[0]) {
			return nil, fmt.Errorf("its splats have no %q; export it as an uncompressed Gaussian-splat PLY", name)
		}
	}
	upright := func(v r3.Vector) r3.Vector { return r3.Vector{X: v.X, Y: -v.Z, Z: v.Y} }
	var all []gaussian
	for row := range table[0] {
		var v [14]float64
		sum := 0.0
		for i := range v {
			v[i] = float64(table[i][row])
			sum += v[i]
		}
		g := gaussian{centre: upright(r3.Vector{X: v[0], Y: v[1], Z: v[2]}), opacity: 1 / (1 + math.Exp(-v[6]))}
		if math.IsNaN(sum) || math.IsInf(sum, 0) || g.opacity <= faint {
			continue
		}
		turn := r3.Vector{X: v[11], Y: v[12], Z: v[13]}
		var rotation geom.Rotation
		if turn.Norm2() > 0 {
			rotation = geom.AxisAngle(turn.Normalize(), 2*math.Atan2(turn.Norm(), v[10]))
		}
		for i, axis := range []r3.Vector{{X: 1}, {Y: 1}, {Z: 1}} {
			g.axes[i], g.sigma[i] = upright(rotation.Apply(axis)), math.Exp(v[7+i])
			g.color[i] = min(max(0.5+harmonic0*v[3+i], 0), 1)
		}
		all = append(all, g)
	}
	if len(all) == 0 {
		return nil, errors.New("none of its splats is visible; generate it again")
	}
	return all, nil
}
