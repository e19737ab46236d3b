package splat

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/format/gltfio"
	"setpiece/internal/mesh/meshops"
	"setpiece/physics"
)

func file(rows ...string) []byte {
	header := fmt.Sprintf("ply\nformat ascii 1.0\nelement vertex %d\nproperty float %s\nend_header\n", len(rows), strings.Join(columns, "\nproperty float "))
	return []byte(header + strings.Join(rows, "\n") + "\n")
}

// post is a unit tall along the file's Y, red above and blue below. Its splats are long in X, and
// then given a quarter turn about Y.
func post() []byte {
	var rows []string
	for i := range 201 {
		red := math.Copysign(1.7, float64(i-100))
		rows = append(rows, fmt.Sprintf("0 %v 0 %v -1.7 %v 9 %v %v %v 1 0 1 0", float64(i)/200, red, -red, math.Log(0.02), math.Log(0.01), math.Log(0.01)))
	}
	return file(rows...)
}

func TestPost(t *testing.T) {
	mesh, err := Mesh(post())
	if err != nil || !Is(post()) {
		t.Fatal(err)
	}
	// On the axis the sum is 200·0.01·√(2π), and it falls to 1 at √(2 ln of that) deviations.
	deviations := math.Sqrt(2 * math.Log(2*math.Sqrt(2*math.Pi)))
	if got, want := mesh.Bounds().Size(), (r3.Vector{X: 0.02 * deviations, Y: 0.04 * deviations, Z: 1.02}); got.Distance(want) > 0.01 {
		t.Errorf("size %v, want %v", got, want)
	}
	part := mesh.Parts[0]
	for i, v := range part.Positions {
		if c := part.Colors[i]; v[2] > 0.6 && c[0] < 0.9 || v[2] < 0.4 && c[2] < 0.9 {
			t.Fatalf("colour %v at %v", c, v)
		}
	}
}

func TestRefusals(t *testing.T) {
	const shape = " -3 -3 -3 1 0 0 0"
	for want, data := range map[string][]byte{
		"is visible": file("0 0 0 0 0 0 -9" + shape),
		"one point":  file("1 1 1 0 0 0 9" + shape),
		"too faint":  file("0 0 0 0 0 0 -2"+shape, "0 1 0 0 0 0 -2"+shape),
		`no "rot_3"`: []byte(strings.Replace(string(post()), "rot_3", "other", 1)),
	} {
		if _, err := Mesh(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzMesh(f *testing.F) {
	const rest = " 0 0 0 9 -3 -3 -3 1 0 0 0"
	f.Add(file("0 0 0"+rest, "0 0.01 0"+rest, "0 1 0"+rest))
	f.Fuzz(func(t *testing.T, data []byte) {
		if mesh, err := Mesh(data); err == nil && !(mesh.Bounds().Extent() >= 0) {
			t.Errorf("bounds %v", mesh.Bounds())
		}
	})
}

var public = filepath.Join("..", "..", "..", "..", "shared", "data")

func bottle(t testing.TB) []byte {
	data, err := os.ReadFile(filepath.Join(public, "splats", "bottle.ply"))
	if err != nil {
		t.Skip("no public data")
	}
	return data
}

// meanDistance returns the mean distance from the surface of a to that of b, by area.
func meanDistance(a, b *geom.Mesh) float64 {
	const speck = 1e-5
	to := physics.Body{Shape: physics.NewShape(b, meshops.Even(1))}
	point := physics.NewShape(&geom.Mesh{Parts: []geom.Part{geom.BoxPart(geom.Box{Max: meshops.Even(speck)}, nil)}}, meshops.Even(1))
	var sum, area float64
	for _, part := range a.Parts {
		for i := 0; i < len(part.Triangles); i += 23 {
			tri := part.Triangles[i]
			centre := part.Positions[tri[0]].Vector().Add(part.Positions[tri[1]].Vector()).Add(part.Positions[tri[2]].Vector()).Mul(1.0 / 3)
			d, _ := physics.Distance(physics.Body{Shape: point, Pose: geom.Pose{Position: centre}}, to, 1)
			weight := meshops.Area(&part, tri).Norm()
			sum, area = sum+weight*d, area+weight
		}
	}
	return sum / area
}

func TestBottleMatchesDreamGaussian(t *testing.T) {
	ours, err := Mesh(bottle(t))
	if err != nil {
		t.Fatal(err)
	}
	theirs, err := gltfio.ReadMesh(filepath.Join(public, "models", "generated", "dreamgaussian_bottle.glb"), "")
	if err != nil {
		t.Fatal(err)
	}
	length := theirs.Bounds().Extent()
	there, back := meanDistance(ours, theirs)/length, meanDistance(theirs, ours)/length
	if t.Logf("mean distance: %.2f%% of its length one way, %.2f%% the other", 100*there, 100*back); max(there, back) > 0.01 {
		t.Fail()
	}
}

func BenchmarkBottle(b *testing.B) {
	data := bottle(b)
	for b.Loop() {
		if _, err := Mesh(data); err != nil {
			b.Fatal(err)
		}
	}
}
