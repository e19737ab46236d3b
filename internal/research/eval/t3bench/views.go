// Package t3bench is the protocol of T3Bench (He et al., 2023): its cameras and pictures, and how
// the scores of single pictures become a quality and an alignment.
package t3bench

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/picture/raster"
)

const (
	radius = 2.2 // of the cameras, around a scene that fills the cube from −1 to 1
	pixels = 512
)

// fields are the vertical fields of view, in degrees, of the pictures from each viewpoint.
var fields = [...]float64{60, 45, 36, 30, 24}

// A sphere is viewpoints of unit length, and the triangles between them.
type sphere struct {
	points []r3.Vector
	faces  [][3]int
}

// icosphere returns an icosahedron, turned as trimesh has it, whose faces are quartered some times.
func icosphere(divisions int) sphere {
	var s sphere
	for _, a := range []float64{-1, 1} {
		for _, b := range []float64{-math.Phi, math.Phi} {
			s.points = append(s.points, r3.Vector{X: a, Y: b}.Normalize(), r3.Vector{Y: a, Z: b}.Normalize(), r3.Vector{X: b, Z: a}.Normalize())
		}
	}
	adjacent := func(i, j int) bool { return s.points[i].Dot(s.points[j]) > 0 }
	for i := range s.points {
		for j := range i {
			for k := range j {
				if adjacent(i, j) && adjacent(j, k) && adjacent(k, i) {
					s.faces = append(s.faces, [3]int{i, j, k})
				}
			}
		}
	}
	for range divisions {
		s.divide()
	}
	return s
}

func (s *sphere) divide() {
	middles := map[[2]int]int{}
	middle := func(i, j int) int {
		edge := [2]int{min(i, j), max(i, j)}
		if _, ok := middles[edge]; !ok {
			middles[edge], s.points = len(s.points), append(s.points, s.points[i].Add(s.points[j]).Normalize())
		}
		return middles[edge]
	}
	var faces [][3]int
	for _, f := range s.faces {
		a, b, c := middle(f[0], f[1]), middle(f[1], f[2]), middle(f[2], f[0])
		faces = append(faces, [3]int{f[0], a, c}, [3]int{f[1], b, a}, [3]int{f[2], c, b}, [3]int{a, b, c})
	}
	s.faces = faces
}

// regions returns each point together with its neighbours.
func (s sphere) regions() [][]int {
	regions := make([][]int, len(s.points))
	for _, f := range s.faces {
		for _, i := range f {
			regions[i] = append(regions[i], f[:]...)
		}
	}
	for i, region := range regions {
		slices.Sort(region)
		regions[i] = slices.Compact(region)
	}
	return regions
}

// normalize moves the mean of the vertices to the origin, and scales their largest coordinate to 1.
func normalize(instances []geom.Instance) []geom.Instance {
	sum, count, box := r3.Vector{}, 0.0, geom.EmptyBox()
	for _, in := range instances {
		for _, part := range in.Mesh.Parts {
			for _, v := range part.Positions {
				p := in.World(v)
				sum, count, box = sum.Add(p), count+1, box.Add(p)
			}
		}
	}
	if count == 0 || box.Extent() == 0 {
		return nil
	}
	mean := sum.Mul(1 / count)
	high, low := box.Max.Sub(mean), mean.Sub(box.Min)
	scale := 1 / max(high.X, high.Y, high.Z, low.X, low.Y, low.Z)
	normal := slices.Clone(instances)
	for i, in := range normal {
		normal[i].Position, normal[i].Scale = in.Position.Sub(mean).Mul(scale), in.Scale.Mul(scale)
	}
	return normal
}

// A Stage is a scene made ready for T3Bench's cameras. Without instances, its pictures are black,
// which is how T3Bench scores a scene that a method failed to make.
type Stage struct{ scene *raster.Scene }

// NewStage returns the stage of some instances, with Z up.
func NewStage(instances []geom.Instance) Stage { return Stage{raster.New(normalize(instances))} }

func view(from r3.Vector, degrees float64) raster.View {
	return raster.View{Camera: geom.Camera{Position: from.Mul(radius), Field: degrees * math.Pi / 180}, Width: pixels, Height: pixels}
}

func (s Stage) picture(from r3.Vector, degrees float64) *image.NRGBA {
	return s.scene.Picture(view(from, degrees), raster.Style{Unlit: true, Background: color.Black})
}
