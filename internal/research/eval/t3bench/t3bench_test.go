package t3bench

import (
	"context"
	"image"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/ai/llm/llmtest"
)

var one = r3.Vector{X: 1, Y: 1, Z: 1}

func box(low, high r3.Vector) geom.Instance {
	red := &geom.Material{Color: [4]float64{1, 0, 0, 1}}
	return geom.Instance{Mesh: &geom.Mesh{Parts: []geom.Part{geom.BoxPart(geom.Box{Min: low, Max: high}, red)}}, Scale: one}
}

// The points, and the score in the next test, were worked out with trimesh 5.2 and NumPy.
func TestViewpointsAreThoseOfTrimesh(t *testing.T) {
	for _, c := range []struct {
		divisions, count int
		samples          []r3.Vector
	}{
		{0, 12, []r3.Vector{{X: -1.156608, Y: 1.871432}, {Y: 1.156608, Z: -1.871432}, {X: 1.871432, Z: 1.156608}}},
		{2, 162, []r3.Vector{{Z: 2.2}, {Y: 0.601186, Z: 2.116264}, {X: 0.353368, Y: 1.526317, Z: 1.544502}, {X: -0.954555, Y: 1.897871, Z: 0.571762}}},
	} {
		points := icosphere(c.divisions).points
		for _, want := range c.samples {
			if len(points) != c.count || !slices.ContainsFunc(points, func(p r3.Vector) bool { return view(p, 60).Camera.Position.Distance(want) < 1e-5 }) {
				t.Errorf("%d divisions: %d points, and none at %v", c.divisions, len(points), want)
			}
		}
	}
}

func TestSmoothingAgreesWithTrimesh(t *testing.T) {
	s := icosphere(2)
	var scores []float64
	for _, p := range s.points {
		p = p.Mul(radius)
		scores = append(scores, math.Sin(3*p.X)+p.Y*p.Z-0.5*math.Abs(p.Z))
	}
	if got, want := s.quality(scores), 70.5133117195708; math.Abs(got-want) > 1e-9 {
		t.Errorf("got %v, want %v", got, want)
	}
}

// Each of an icosahedron's 12 points has 5 neighbours, and two neighbours share 2 more. A spike of
// 1 leaves 1/6 on six points; then 6/36 on itself and 4/36 on each neighbour; then 26/216 on itself.
func TestSmoothingOfASpike(t *testing.T) {
	scores := make([]float64, 12)
	scores[7] = 1
	if got, want := icosphere(0).quality(scores), 50+20*26.0/216; math.Abs(got-want) > 1e-12 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestNormalizationCentresTheVerticesAndNotTheBox(t *testing.T) {
	cube, far := box(one.Mul(-1), one), box(one.Mul(-0.5), one.Mul(0.5))
	far.Position, far.Scale, far.Rotation = r3.Vector{X: 9}, one.Mul(2), geom.Yaw(math.Pi/2)
	// Cubes of side 2 at x = 0, 0 and 9 have their mean at 3, and reach 7 from it.
	normal := normalize([]geom.Instance{cube, cube, far})
	got := normal[0].Bounds().Union(normal[2].Bounds())
	if got.Min.Distance(r3.Vector{X: -4, Y: -1, Z: -1}.Mul(1.0/7)) > 1e-9 || got.Max.Distance(r3.Vector{X: 7, Y: 1, Z: 1}.Mul(1.0/7)) > 1e-9 {
		t.Errorf("got %v", got)
	}
}

func TestCamerasSeeWhatAPinholeWould(t *testing.T) {
	// A pole of height 2 and width 0.2, whose near face is 2.1 from the camera.
	stage := NewStage([]geom.Instance{box(r3.Vector{X: 4, Y: 4}, r3.Vector{X: 5, Y: 5, Z: 10})})
	for _, degrees := range fields {
		picture, across, down := stage.picture(r3.Vector{X: 1}, degrees), 0.0, 0.0
		for i := range pixels {
			across, down = across+float64(picture.NRGBAAt(i, 256).R)/255, down+float64(picture.NRGBAAt(256, i).R)/255
		}
		width := 512 * 0.1 / 2.1 / math.Tan(degrees*math.Pi/360)
		if corner := picture.NRGBAAt(0, 0); math.Abs(across-width) > 1 || math.Abs(down-min(512, 10*width)) > 1 || corner.R != 0 || corner.A != 255 {
			t.Errorf("at %v°: the pole is %v × %v pixels on %v; want %v wide", degrees, across, down, corner, width)
		}
	}
	if _, y, _ := view(r3.Vector{X: 1}, 60).Project(r3.Vector{Z: 0.5}); y >= 256 {
		t.Error("from the side, Z is not up")
	}
	if _, y, _ := view(r3.Vector{Z: -1}, 60).Project(r3.Vector{Y: 0.5}); y >= 256 {
		t.Error("from a pole, Y is not up")
	}
}

func TestQualityKeepsTheBestOfFiveFields(t *testing.T) {
	var seen atomic.Int64
	got, err := NewStage(nil).Quality(t.Context(), func(_ context.Context, pictures []*image.NRGBA) ([]float64, error) {
		seen.Add(int64(len(pictures)))
		return []float64{-2, -1, -0.5, -1, -2}, nil
	})
	if err != nil || seen.Load() != 810 || math.Abs(got-40) > 1e-9 {
		t.Errorf("got %v from %d pictures, %v; want 40 from 810", got, seen.Load(), err)
	}
}

func TestAlignment(t *testing.T) {
	server := llmtest.New(t, llmtest.JSON(merged{"a red block"}), llmtest.JSON(rating{"", 9}), llmtest.JSON(rating{"most", 4}))
	got, err := Align(t.Context(), server.Client(), "a crimson cube", []string{"a block", "a red thing"})
	if err != nil || got.Score() != 75 {
		t.Fatalf("got %+v, %v", got, err)
	}
	if asked := server.Requests(); strings.Contains(asked[0].Text, "crimson") || !strings.Contains(asked[1].Last, "crimson") || !strings.Contains(asked[1].Last, "a red block") {
		t.Errorf("the merge must not see the prompt, and the rating must; asked %q and %q", asked[0].Last, asked[1].Last)
	}
}

// BenchmarkQualityViews draws the 810 views of a pile of five balls, with 102,400 triangles in all.
func BenchmarkQualityViews(b *testing.B) {
	ball := icosphere(5)
	part := geom.Part{}
	for _, p := range ball.points {
		part.Positions, part.Colors = append(part.Positions, geom.VertexOf(p)), append(part.Colors, [4]float32{float32(p.X * p.X), float32(p.Y * p.Y), 0.5, 1})
	}
	for _, f := range ball.faces {
		part.Triangles = append(part.Triangles, [3]uint32{uint32(f[0]), uint32(f[1]), uint32(f[2])})
	}
	var instances []geom.Instance
	for _, at := range []r3.Vector{{X: 1, Y: 1}, {X: -1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: -1}, {Z: math.Sqrt2}} {
		instances = append(instances, geom.Instance{Mesh: &geom.Mesh{Parts: []geom.Part{part}}, Pose: geom.Pose{Position: at}, Scale: one})
	}
	for b.Loop() {
		if _, err := NewStage(instances).Quality(b.Context(), func(context.Context, []*image.NRGBA) ([]float64, error) { return []float64{0}, nil }); err != nil {
			b.Fatal(err)
		}
	}
}
