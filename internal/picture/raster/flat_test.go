package raster

import (
	"image/color"
	"slices"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/geom"
)

// A background that is a shade short of opaque takes the general path.
func TestFlatPicturesAreThoseOfTheGeneralPath(t *testing.T) {
	one := r3.Vector{X: 1, Y: 1, Z: 1}
	solid := geom.BoxPart(geom.Box{Max: one}, &geom.Material{Color: [4]float64{0.8, 0.3, 0.1, 1}})
	for _, v := range solid.Positions {
		solid.Colors = append(solid.Colors, [4]float32{v[0], v[1], v[2], 1})
	}
	glass := geom.BoxPart(geom.Box{Min: one.Mul(0.5), Max: one.Mul(1.5)}, &geom.Material{Color: [4]float64{0, 0.5, 1, 0.4}, Alpha: geom.Blend})
	in := geom.Instance{Mesh: &geom.Mesh{Parts: []geom.Part{solid, glass}}, Scale: one}
	s, v := New([]geom.Instance{in}), View{Fit{From: Direction(0.5, 0.5), Field: 1}.Box(in.Bounds()), 64, 48}
	got := s.Picture(v, Style{Unlit: true, Background: color.NRGBA{40, 90, 200, 255}})
	want := s.Picture(v, Style{Unlit: true, Background: color.NRGBA{40, 90, 200, 254}})
	if !slices.EqualFunc(got.Pix, want.Pix, func(a, b uint8) bool { return max(a, b)-min(a, b) <= 1 }) {
		t.Error("the pictures differ")
	}
}
