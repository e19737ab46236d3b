package raster

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"strings"

	"setpiece/geom"
)

// A Tile is one picture of a contact sheet. Its caption may have several lines.
type Tile struct {
	Picture image.Image
	Caption string
}

// Sheet lays tiles out in rows on white, each above its caption. Zero columns make it about square.
func Sheet(tiles []Tile, columns int) *image.NRGBA {
	const gap, lineHeight = 6, 17
	if columns <= 0 {
		columns = int(math.Ceil(math.Sqrt(float64(len(tiles)))))
	}
	columns = max(1, min(columns, len(tiles)))
	var size image.Point
	lines := 0
	for _, t := range tiles {
		b := t.Picture.Bounds()
		size = image.Pt(max(size.X, b.Dx()), max(size.Y, b.Dy()))
		if t.Caption != "" {
			lines = max(lines, strings.Count(t.Caption, "\n")+1)
		}
	}
	cell := size.Add(image.Pt(gap, gap+lines*lineHeight))
	sheet := image.NewNRGBA(image.Rect(0, 0, columns*cell.X+gap, (len(tiles)+columns-1)/columns*cell.Y+gap))
	draw.Draw(sheet, sheet.Rect, image.White, image.Point{}, draw.Src)
	for i, t := range tiles {
		corner, b := image.Pt(gap+i%columns*cell.X, gap+i/columns*cell.Y), t.Picture.Bounds()
		draw.Draw(sheet, b.Sub(b.Min).Add(corner).Add(size.Sub(b.Size()).Div(2)), t.Picture, b.Min, draw.Over)
		for j, line := range strings.Split(t.Caption, "\n") {
			Label{Text: line, Size: 13}.Shorten(size.X).Draw(sheet, corner.Add(image.Pt(size.X/2, size.Y+j*lineHeight+lineHeight/2+1)))
		}
	}
	return sheet
}

// Snapshot is a square, shaded picture of all the instances on pale grey, from where a [Direction] points.
func Snapshot(instances []geom.Instance, azimuth, elevation float64, pixels int) *image.NRGBA {
	box := geom.EmptyBox()
	for _, in := range instances {
		if in.Mesh != nil {
			box = box.Union(in.Bounds())
		}
	}
	camera := Fit{From: Direction(azimuth, elevation), Field: math.Pi / 6, Margin: 0.03}.Box(box)
	return New(instances).Picture(View{camera, pixels, pixels}, Style{Outline: true, Background: color.Gray{Y: 232}, Supersample: 2})
}
