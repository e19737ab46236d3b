package export

import (
	"errors"
	"fmt"
	"image"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/base/safefile"
	"setpiece/internal/format/meshfile"
	"setpiece/internal/mesh/testmesh"
	"setpiece/internal/mesh/texture"
)

// lantern is a one-sided block whose colours and glow lie in different ways on its second UVs.
func lantern() *geom.Mesh {
	laid := func(by geom.UVTransform) *geom.Texture {
		t := texture.PNG(image.NewGray(image.Rect(0, 0, 1, 1)))
		t.Sampling = geom.Sampling{SecondUVs: true, Transform: by, Wrap: [2]geom.Wrap{geom.Clamp, geom.Clamp}}
		return t
	}
	mesh := testmesh.Block(1, 1, 1)
	part := &mesh.Parts[0]
	for range part.Positions {
		part.UVs, part.UVs2 = append(part.UVs, [2]float32{}), append(part.UVs2, [2]float32{0.25, 0.5})
	}
	part.Material = &geom.Material{
		Color: [4]float64{1, 1, 1, 1}, Emission: [3]float64{1, 0.5, 0}, OneSided: true, Alpha: geom.Cutout, Cutoff: 0.75,
		ColorMap:    laid(geom.UVTransform{Scale: [2]float64{2, 4}, Offset: [2]float64{0.5, 0.25}}),
		EmissionMap: laid(geom.UVTransform{}),
	}
	part.Material.SetFactor("emissive_strength", "emissiveStrength", 8)
	part.Material.SetFactor("clearcoat", "clearcoatFactor", 1)
	return mesh
}

func TestOBJKeepsWhereEachMapLies(t *testing.T) {
	files, err := OBJ(row(lantern(), "lantern"))
	dir := t.TempDir()
	for name, data := range files {
		err = errors.Join(err, safefile.Write(filepath.Join(dir, name), data))
	}
	back, readErr := meshfile.Reader{}.Read(t.Context(), filepath.Join(dir, OBJFile), "")
	if err != nil || readErr != nil {
		t.Fatal(err, readErr)
	}
	part := back.Mesh.Parts[0]
	m, u, v := part.Material, float64(part.UVs[0][0]), float64(part.UVs[0][1])
	got := fmt.Sprint(m.Glow(), m.Factor("clearcoat", "clearcoatFactor", 0), m.ColorMap.Wrap[0] == geom.Clamp)
	for _, picture := range m.Textures() {
		got += ", " + fmt.Sprint(picture.Transform.Apply(u, v))
	}
	if want := "[8 4 0] 1 true, 1 2.25, 0.25 0.5"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestUSDSaysWhatAPreviewSurfaceCan(t *testing.T) {
	files, err := USD(t.Context(), row(lantern(), "lantern"))
	for _, want := range []string{
		"doubleSided = false", "primvars:st1 = [(0.25, 0.5)", `varname = "st1"`, "float2 inputs:scale = (2, 4)", "translation = (0.5, -3.25)",
		`wrapS = "clamp"`, "emissiveColor = (8, 4, 0)", "clearcoat = 1", "opacityThreshold = 0.75",
	} {
		if !strings.Contains(string(files[USDFile]), want) {
			t.Errorf("it lacks %s: %v", want, err)
		}
	}
}

func TestANormalMapsStrengthIsBakedForUSD(t *testing.T) {
	tilted := texture.PNG(&image.NRGBA{Pix: []uint8{218, 128, 218, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)})
	tilted.Strength = 0.5
	baked, err := atFullStrength(tilted)
	if err != nil {
		t.Fatal(err)
	}
	img, _ := texture.Pixels(baked, 1, false)
	if slope := (float64(img.Pix[0]) - 127.5) / (float64(img.Pix[2]) - 127.5); math.Abs(slope-0.5) > 0.01 {
		t.Errorf("a slope of 1 at half strength is %v", slope)
	}
}

func TestPrincipalAxesGiveTheInertiaBack(t *testing.T) {
	tensor := func(moments r3.Vector, axes geom.Rotation) (sum [6]float64) {
		for a, k := range map[r3.Vector]float64{{X: 1}: moments.X, {Y: 1}: moments.Y, {Z: 1}: moments.Z} {
			a = axes.Apply(a)
			for i, v := range [6]float64{a.X * a.X, a.Y * a.Y, a.Z * a.Z, a.X * a.Y, a.X * a.Z, a.Y * a.Z} {
				sum[i] += k * v
			}
		}
		return sum
	}
	for _, moments := range []r3.Vector{{X: 2, Y: 3, Z: 4}, {X: 1, Y: 1, Z: 2}, {X: 1, Y: 1, Z: 1}} {
		for _, axes := range []geom.Rotation{{W: 1}, geom.Yaw(math.Pi / 4), geom.AxisAngle(r3.Vector{X: 1, Y: 2, Z: 3}, 2)} {
			want := tensor(moments, axes)
			for i, got := range tensor(principal(want)) {
				if !(math.Abs(got-want[i]) < 1e-7) {
					t.Errorf("%v about %v: element %d is %v, want %v", moments, axes, i, got, want[i])
				}
			}
		}
	}
}
