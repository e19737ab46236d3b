package raster

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/geom"
)

var one = r3.Vector{X: 1, Y: 1, Z: 1}

func block(lo, hi r3.Vector, m *geom.Material) geom.Instance {
	return geom.Instance{Mesh: &geom.Mesh{Parts: []geom.Part{geom.BoxPart(geom.Box{Min: lo, Max: hi}, m)}}, Scale: one}
}

// card stands in the plane of a given y and fills the front view.
func card(y float32, m *geom.Material) geom.Instance {
	return geom.Instance{Scale: one, Mesh: &geom.Mesh{Parts: []geom.Part{{
		Positions: []geom.Vertex{{-1, y, 1}, {1, y, 1}, {1, y, -1}, {-1, y, -1}},
		UVs:       [][2]float32{{0, 0}, {1, 0}, {1, 1}, {0, 1}},
		Triangles: [][3]uint32{{0, 1, 2}, {0, 2, 3}}, Material: m,
	}}}}
}

var front = View{geom.Camera{Position: r3.Vector{Y: -5}, Height: 2}, 2, 2}

// entry is the slow, obvious answer: how far along a ray it first meets a box's surface.
func entry(b geom.Box, from, dir r3.Vector) float64 {
	in, out := math.Inf(-1), math.Inf(1)
	for _, a := range [][4]float64{{b.Min.X, b.Max.X, from.X, dir.X}, {b.Min.Y, b.Max.Y, from.Y, dir.Y}, {b.Min.Z, b.Max.Z, from.Z, dir.Z}} {
		s, t := (a[0]-a[2])/a[3], (a[1]-a[2])/a[3]
		in, out = max(in, min(s, t)), min(out, max(s, t))
	}
	switch {
	case in > out || out < near:
		return math.Inf(1)
	case in < near:
		return out
	}
	return in
}

// unproject returns the point that is seen at (x, y) at a depth along the line of sight.
func (v View) unproject(x, y, depth float64) r3.Vector {
	l := v.lens()
	metres := 1 / l.focal
	if l.perspective {
		metres *= depth
	}
	right, up, forward := v.Camera.Axes()
	return v.Camera.Position.Add(forward.Mul(depth)).Add(right.Mul((x - l.cx) * metres)).Add(up.Mul((l.cy - y) * metres))
}

func TestMaskAgreesWithRays(t *testing.T) {
	for seed := range uint64(40) {
		rng := rand.New(rand.NewPCG(seed, 0))
		point := func() r3.Vector { return r3.Vector{X: rng.Float64(), Y: rng.Float64(), Z: rng.Float64()}.Mul(4) }
		var instances []geom.Instance
		for range 6 {
			lo := point()
			instances = append(instances, block(lo, lo.Add(point().Mul(0.5)), nil))
		}
		// The camera stands among the boxes, so many triangles cross the near plane.
		v := View{geom.Camera{Position: point(), Target: point(), Field: float64(seed % 2), Height: 5}, 24, 16}
		m := New(instances).Mask(v)
		for i, got := range m.IDs {
			x, y := float64(i%v.Width)+0.5, float64(i/v.Width)+0.5
			from := v.unproject(x, y, 0)
			want, depth := None, math.Inf(1)
			for j, in := range instances {
				if d := entry(in.Bounds(), from, v.unproject(x, y, 1).Sub(from)); d < depth {
					want, depth = j, d
				}
			}
			if int(got) != want || math.Abs(float64(m.Depth[i])-depth) > 1e-4 {
				t.Fatalf("seed %d, pixel %d: got %d at %v, want %d at %v", seed, i, got, m.Depth[i], want, depth)
			}
		}
	}
}

// In a picture of odd size, the diagonals of a square pass through the centres of pixels.
func TestNoCrackOpensBetweenTriangles(t *testing.T) {
	cube := block(one.Mul(-1), one, nil)
	for _, field := range []float64{0, 1} {
		v := View{geom.Camera{Position: r3.Vector{Y: -2}, Field: field, Height: 1}, 33, 33}
		m := New([]geom.Instance{cube}).Mask(v)
		for i, depth := range m.Depth {
			if math.Abs(float64(depth)-1) > 1e-6 {
				t.Fatalf("at a field of %v, pixel %d has depth %v, want 1", field, i, depth)
			}
		}
	}
}

func TestTexturesCutoutsAndGlass(t *testing.T) {
	texture := image.NewNRGBA(image.Rect(0, 0, 2, 2))
	copy(texture.Pix, []uint8{255, 0, 0, 255, 0, 128, 0, 255, 0, 0, 255, 255, 9, 9, 9, 0})
	leaf := &geom.Material{Color: [4]float64{1, 1, 1, 1}, Alpha: geom.Cutout, ColorMap: &geom.Texture{Data: PNG(texture)}}
	smoke := &geom.Material{Color: [4]float64{0, 0, 0, 0.5}, Alpha: geom.Blend}
	s := New([]geom.Instance{card(0, leaf), card(1, smoke)})
	got := s.Picture(front, Style{Unlit: true, Background: color.White})
	for i, want := range []color.NRGBA{{255, 0, 0, 255}, {0, 128, 0, 255}, {0, 0, 255, 255}, {188, 188, 188, 255}} {
		if c := got.NRGBAAt(i%2, i/2); c != want {
			t.Errorf("pixel %d is %v, want %v", i, c, want)
		}
	}
	if counts := s.Only(func(i int) bool { return i == 0 }).Mask(front).Counts(); counts[0] != 3 || counts[1] != 0 {
		t.Errorf("the leaf alone covers %v pixels, want [3 0]", counts)
	}
}

func TestSupersamplingGivesCoverage(t *testing.T) {
	half := card(0, nil)
	half.Position.X = 0.5
	if a := New([]geom.Instance{half}).Picture(front, Style{Supersample: 2}).NRGBAAt(0, 0).A; a != 128 {
		t.Errorf("a half-covered pixel has opacity %d, want 128", a)
	}
}

func TestFitIsTightAndCentred(t *testing.T) {
	box := geom.Box{Min: r3.Vector{X: 3, Y: -1}, Max: r3.Vector{X: 4, Y: 2, Z: 5}}
	for _, field := range []float64{0, 0.6} {
		v := View{Fit{From: Direction(0.4, 0.4), Field: field, Aspect: 2, Margin: 0.1}.Box(box), 200, 100}
		seen := geom.EmptyBox()
		for _, p := range box.Corners() {
			x, y, _ := v.Project(p)
			seen = seen.Add(r3.Vector{X: x, Y: y})
		}
		if math.Abs(seen.Min.Y-10)+math.Abs(seen.Max.Y-90)+math.Abs(seen.Center().X-100) > 1e-3 {
			t.Errorf("field %v: the box covers %v, want y from 10 to 90 and x centred on 100", field, seen)
		}
	}
}

func TestAnchorLiesDeepInside(t *testing.T) {
	v := View{front.Camera, 21, 21}
	m := New([]geom.Instance{card(0, nil), card(1, nil)}).Mask(v)
	if got := m.Anchors(); got[0] != (Anchor{image.Pt(10, 10), 11}) || got[1].Room != 0 {
		t.Errorf("anchors are %v, want the centre and none", got)
	}
}

func TestSheetHoldsTilesAndCaptions(t *testing.T) {
	tile := Tile{Snapshot([]geom.Instance{block(r3.Vector{}, one, nil)}, 0.4, 0.4, 60), "a caption far too long for its tile"}
	sheet := Sheet([]Tile{tile, tile, tile}, 2)
	if got := sheet.At(36+66, 36); got != tile.Picture.At(30, 30) {
		t.Errorf("the second tile's centre is %v, want %v", got, tile.Picture.At(30, 30))
	}
	ink := 0
	for i := range 60 * 17 {
		if sheet.NRGBAAt(6+i%60, 66+i/60).R < 128 {
			ink++
		}
	}
	if ink < 30 {
		t.Errorf("the caption has %d dark pixels", ink)
	}
}

// BenchmarkUnlit draws one 512×512 view that a textured ball of 100,000 triangles fills.
func BenchmarkUnlit(b *testing.B) {
	const rows, columns = 200, 250
	part := geom.Part{Material: &geom.Material{Color: [4]float64{1, 1, 1, 1}, ColorMap: &geom.Texture{Data: PNG(image.NewGray(image.Rect(0, 0, 512, 512)))}}}
	for i := range uint32((rows + 1) * (columns + 1)) {
		u, v := float64(i%(columns+1))/columns, float64(i/(columns+1))/rows
		part.Positions = append(part.Positions, geom.VertexOf(Direction(2*math.Pi*u, math.Pi*(v-0.5))))
		part.UVs = append(part.UVs, [2]float32{float32(u), float32(v)})
		if u < 1 && v < 1 {
			part.Triangles = append(part.Triangles, [3]uint32{i, i + 1, i + columns + 1}, [3]uint32{i + 1, i + columns + 2, i + columns + 1})
		}
	}
	s := New([]geom.Instance{{Mesh: &geom.Mesh{Parts: []geom.Part{part}}, Scale: one}})
	v := View{geom.Camera{Position: Direction(1, 0.3).Mul(2.2), Field: math.Pi / 3}, 512, 512}
	for b.Loop() {
		s.Picture(v, Style{Unlit: true, Background: color.Black})
	}
}

func TestMaterialsAreDrawnAsTheySay(t *testing.T) {
	stripes := &image.NRGBA{Pix: []uint8{255, 0, 0, 255, 0, 0, 255, 200}, Stride: 8, Rect: image.Rect(0, 0, 2, 1)}
	thrice := geom.UVTransform{Scale: [2]float64{3, 3}}
	for want, m := range map[string]struct {
		geom.Material
		geom.Sampling
	}{
		"rbrbrb": {Sampling: geom.Sampling{Transform: thrice}},
		"rbbbbb": {Sampling: geom.Sampling{Transform: thrice, Wrap: [2]geom.Wrap{geom.Clamp}}},
		"rbbrrb": {Sampling: geom.Sampling{Transform: thrice, Wrap: [2]geom.Wrap{geom.Mirror}}},
		"rrr...": {geom.Material{Alpha: geom.Cutout, Cutoff: 0.9}, geom.Sampling{Nearest: true}},
		"......": {Material: geom.Material{OneSided: true}}, // the card has its back to the camera
	} {
		m.Color, m.ColorMap = [4]float64{1, 1, 1, 1}, &geom.Texture{Data: PNG(stripes), Sampling: m.Sampling}
		picture, got := New([]geom.Instance{card(0, &m.Material)}).Picture(View{front.Camera, 6, 6}, Style{Unlit: true}), ""
		for x := range 6 {
			got += map[color.NRGBA]string{{R: 255, A: 255}: "r", {B: 255, A: 255}: "b", {}: "."}[picture.NRGBAAt(x, 3)]
		}
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
