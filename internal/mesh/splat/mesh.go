package splat

import (
	"errors"
	"math"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/mesh/isosurface"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/mesh/texture"
)

const (
	// cells is the number of grid cells along the object's longest side, and margin the number
	// around it, in which the surface closes.
	cells, margin = 115, 7
	// level is the summed opacity at which the surface lies.
	level = 1.0
	// reach is how many standard deviations of a splat count.
	reach = 3
	// A splat's standard deviations are kept within these, in cells: a thinner one would slip
	// between the grid's points, and a wider one is haze that would take long to sum.
	thinnest, widest = 0.35, 6
	// crumb is the share of the largest piece below which a loose one is noise.
	crumb = 0.01
	// triangles is the size of the result, enough to carry its colours at the vertices.
	triangles = 24_000
)

// Mesh returns the surface of the splats in a PLY file, at the file's size and origin, with Y taken as up.
func Mesh(data []byte) (*geom.Mesh, error) {
	gaussians, err := decode(data)
	if err != nil {
		return nil, err
	}
	box := geom.Box{Min: gaussians[0].centre, Max: gaussians[0].centre}
	for _, g := range gaussians {
		box = box.Union(geom.Box{Min: g.centre, Max: g.centre})
	}
	step := box.Extent() / cells
	if step <= 1e-6*max(box.Min.Norm(), box.Max.Norm()) || step < 1e-12 {
		return nil, errors.New("all of its splats lie at one point; generate it again")
	}
	pad := meshops.Even(margin * step)
	f := field{Grid: isosurface.NewGrid(geom.Box{Min: box.Min.Sub(pad), Max: box.Max.Add(pad)}, step)}
	f.colors = make([][4]float32, len(f.Values))
	for i := range gaussians {
		f.add(&gaussians[i])
	}
	for i, sums := range f.colors {
		f.Values[i] = sums[3] - level
	}
	f.Clean(crumb)
	part := f.Surface()
	if len(part.Triangles) == 0 {
		return nil, errors.New("its splats are too faint to make a surface; generate it again")
	}
	part = meshops.Simplify(part, triangles)
	part.Material = &geom.Material{Name: "splat", Color: [4]float64{1, 1, 1, 1}, Roughness: 0.8}
	for _, v := range part.Positions {
		part.Colors = append(part.Colors, f.colorAt(v.Vector()))
	}
	return &geom.Mesh{Parts: []geom.Part{meshops.Smooth(part, math.Pi)}}, nil
}

// A field holds, at each point, the sums of the splats' weighted colours and of their weights.
type field struct {
	*isosurface.Grid
	colors [][4]float32
}

// add leaves the grid's faces empty, so that the surface is closed.
func (f *field) add(g *gaussian) {
	centre := g.centre.Sub(f.Origin).Mul(1 / f.Step)
	var scaled [3]r3.Vector
	var variance r3.Vector
	for i, axis := range g.axes {
		sigma := min(max(g.sigma[i]/f.Step, thinnest), widest)
		scaled[i] = axis.Mul(1 / sigma)
		variance = variance.Add(r3.Vector{X: axis.X * axis.X, Y: axis.Y * axis.Y, Z: axis.Z * axis.Z}.Mul(sigma * sigma))
	}
	span := func(axis int, at, variance float64) (from, to int) {
		radius := reach * math.Sqrt(variance)
		return max(int(math.Ceil(at-radius)), 1), min(int(at+radius), f.Size[axis]-2)
	}
	x0, x1 := span(0, centre.X, variance.X)
	y0, y1 := span(1, centre.Y, variance.Y)
	z0, z1 := span(2, centre.Z, variance.Z)
	for z := z0; z <= z1; z++ {
		for y := y0; y <= y1; y++ {
			for x := x0; x <= x1; x++ {
				d := r3.Vector{X: float64(x), Y: float64(y), Z: float64(z)}.Sub(centre)
				squared := r3.Vector{X: d.Dot(scaled[0]), Y: d.Dot(scaled[1]), Z: d.Dot(scaled[2])}.Norm2()
				if squared > reach*reach {
					continue
				}
				weight, sums := g.opacity*math.Exp(-squared/2), &f.colors[f.Index(x, y, z)]
				for k, c := range g.color {
					sums[k] += float32(weight * c)
				}
				sums[3] += float32(weight)
			}
		}
	}
}

// colorAt returns the mean colour of the splats around a point of the surface, in linear light.
func (f *field) colorAt(p r3.Vector) [4]float32 {
	p = p.Sub(f.Origin).Mul(1 / f.Step)
	var sums [4]float64
	for c := range 8 {
		at, weight := [3]int{}, 1.0
		for axis, v := range [3]float64{p.X, p.Y, p.Z} {
			at[axis] = min(max(int(v)+c>>axis&1, 0), f.Size[axis]-1)
			weight *= max(1-math.Abs(v-float64(at[axis])), 0)
		}
		for k, v := range f.colors[f.Index(at[0], at[1], at[2])] {
			sums[k] += weight * float64(v)
		}
	}
	color := [4]float32{3: 1}
	for k := range 3 {
		color[k] = float32(texture.Linear(min(sums[k]/max(sums[3], 1e-9), 1)))
	}
	return color
}
