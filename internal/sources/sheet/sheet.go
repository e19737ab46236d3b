// Package sheet draws models side by side, so that a person can check what each one is, how
// large it is and which way it faces.
package sheet

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/picture/raster"
)

// The camera stands a little to the right of the model's front, and above it.
const azimuth, elevation = 30 * math.Pi / 180, 22 * math.Pi / 180

var (
	paper      = color.Gray{Y: 226}
	arrowColor = &geom.Material{Color: [4]float64{0.9, 0.05, 0.02, 1}, Roughness: 1}
)

// Picture returns a square picture of a standing mesh. With arrow, a red arrow on the ground
// points the way that the mesh is taken to face.
func Picture(mesh *geom.Mesh, pixels int, arrow bool) *image.NRGBA {
	instances := []geom.Instance{{Mesh: mesh, Scale: meshops.Even(1)}}
	box := mesh.Bounds()
	corners := box.Corners()
	points := corners[:]
	if arrow {
		part := frontArrow(box)
		instances = append(instances, geom.Instance{Mesh: &geom.Mesh{Parts: []geom.Part{part}}, Scale: meshops.Even(1)})
		points = append(points, part.Positions[0].Vector())
	}
	camera := raster.Fit{From: raster.Direction(azimuth, elevation), Field: math.Pi / 8, Margin: 0.02}.Points(points)
	return raster.New(instances).Picture(raster.View{Camera: camera, Width: pixels, Height: pixels}, raster.Style{Background: paper, Supersample: 2})
}

// Blank returns the picture for a model that could not be loaded.
func Blank(pixels int) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, pixels, pixels))
	draw.Draw(picture, picture.Rect, image.NewUniform(paper), image.Point{}, draw.Src)
	raster.Label{Text: "not loaded"}.Draw(picture, image.Pt(pixels/2, pixels/2))
	return picture
}

// frontArrow returns a flat arrow before box, whose first vertex is its tip.
func frontArrow(box geom.Box) geom.Part {
	unit := box.Extent() / 20
	part := geom.Part{Material: arrowColor, Triangles: [][3]uint32{{0, 1, 2}, {3, 4, 5}, {3, 5, 6}}}
	for _, p := range [][2]float64{{0, 5}, {1.3, 3}, {-1.3, 3}, {-0.4, 3}, {0.4, 3}, {0.4, 0.5}, {-0.4, 0.5}} {
		part.Positions = append(part.Positions, geom.VertexOf(r3.Vector{X: p[0] * unit, Y: box.Min.Y - p[1]*unit}))
	}
	return part
}

// Size writes a width, depth and height in metres as people say them.
func Size(size r3.Vector) string {
	switch extent := max(size.X, size.Y, size.Z); {
	case extent == 0:
		return "-"
	case extent < 0.1:
		return fmt.Sprintf("%.1f×%.1f×%.1f cm", 100*size.X, 100*size.Y, 100*size.Z)
	case extent < 10:
		return fmt.Sprintf("%.0f×%.0f×%.0f cm", 100*size.X, 100*size.Y, 100*size.Z)
	}
	return fmt.Sprintf("%.1f×%.1f×%.1f m", size.X, size.Y, size.Z)
}
