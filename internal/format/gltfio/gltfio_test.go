package gltfio

import (
	"bytes"
	"errors"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/format/modelio"
	"setpiece/internal/mesh/texture"
)

func sampleNodes() []Node {
	wood := func() *geom.Material {
		return &geom.Material{Name: "wood", Color: [4]float64{0.5, 0.25, 0.1, 1}, Roughness: 0.7, Alpha: geom.Cutout, ColorMap: texture.PNG(image.NewNRGBA(image.Rect(0, 0, 2, 2)))}
	}
	chair := func() *geom.Mesh {
		return &geom.Mesh{Parts: []geom.Part{
			geom.BoxPart(geom.Box{Min: r3.Vector{X: -0.1, Y: -0.7}, Max: r3.Vector{X: 0.3, Y: 1.0 / 3, Z: 0.9}}, nil),
			{
				Name: "seat", Material: wood(), Triangles: [][3]uint32{{0, 1, 2}},
				Positions: []geom.Vertex{{0.1, 0.2, 0.3}, {1, 0, 0.3}, {0, 1, 0.3}},
				Normals:   []geom.Vertex{{0, 0, 1}, {0, 0.6, 0.8}, {0, 0, 1}},
				UVs:       [][2]float32{{0, 0}, {1, 0}, {0, 2}},
				Colors:    [][4]float32{{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 0.5}},
			},
		}}
	}
	one, still := r3.Vector{X: 1, Y: 1, Z: 1}, geom.Pose{Rotation: geom.Rotation{W: 1}}
	turned := geom.Pose{Position: r3.Vector{X: 1, Y: 0.1, Z: 3}, Rotation: geom.AxisAngle(r3.Vector{X: 1, Y: 2, Z: 3}, 0.7)}
	return []Node{
		{Name: "chair", ID: "chair#1", Object: "chair", Instance: geom.Instance{Mesh: chair(), Pose: turned, Scale: r3.Vector{X: 1, Y: 2, Z: 3}}},
		{Name: `"ø" <b>`, ID: "chair#2", Object: "chair", Fixed: true, Instance: geom.Instance{Mesh: chair(), Pose: still, Scale: one}},
		{Name: "ground", Instance: geom.Instance{Mesh: &geom.Mesh{Parts: chair().Parts[1:]}, Pose: still, Scale: one}},
	}
}

func TestRoundTripKeepsEveryBit(t *testing.T) {
	want := sampleNodes()
	data, err := Encode(want)
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "scene.glb")
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
	got, err := ReadNodes(path)
	if err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("read back %+v\nwant %+v", got, want)
	}
	if got[0].Mesh != got[1].Mesh || got[0].Mesh.Parts[1].Material != got[2].Mesh.Parts[0].Material {
		t.Error("equal meshes and materials are not shared")
	}
	if again, _ := Encode(got); !bytes.Equal(again, data) {
		t.Error("encoding what was read gives other bytes")
	}
	flat, err := ReadMesh(path, "chair")
	if err != nil {
		t.Fatal(err)
	}
	checkBox(t, flat.Bounds(), want[0].Bounds())
}

func checkBox(t *testing.T, got, want geom.Box) {
	t.Helper()
	if off := got.Min.Distance(want.Min) + got.Max.Distance(want.Max); off > 1e-5 || got.IsEmpty() {
		t.Errorf("bounds are %.5g, want %.5g", got, want)
	}
}

// TestSampleFiles reads public files, and checks the two ways of reading against each other.
func TestSampleFiles(t *testing.T) {
	root := "../../../../shared/data"
	if _, err := os.Stat(root); err != nil {
		t.Skip("the sample files are absent")
	}
	err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if ext := filepath.Ext(path); ext != ".glb" && ext != ".gltf" {
			return err
		}
		t.Run(strings.TrimPrefix(path, root), func(t *testing.T) {
			mesh, err := ReadMesh(path, "")
			if _, ok := errors.AsType[*CompressedError](err); ok || errors.Is(err, modelio.ErrNoTriangles) {
				t.Skip(err)
			}
			if err != nil {
				t.Fatal(err)
			}
			nodes, err := ReadNodes(path)
			if err != nil {
				t.Fatal(err)
			}
			got, want := geom.EmptyBox(), mesh.Bounds()
			for _, n := range nodes {
				got = got.Union(n.Bounds())
			}
			k := 1 / want.Extent()
			checkBox(t, geom.Box{Min: got.Min.Mul(k), Max: got.Max.Mul(k)}, geom.Box{Min: want.Min.Mul(k), Max: want.Max.Mul(k)})
		})
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
