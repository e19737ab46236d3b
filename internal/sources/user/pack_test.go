package user

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/assets"
	"setpiece/geom"
	"setpiece/scenegraph"
)

// A block is a named box of an OBJ file: its width, depth and height, and the height of its base.
type block struct {
	name          string
	w, d, h, base float64
}

func obj(scale float64, zUp bool, blocks ...block) string {
	var text strings.Builder
	for _, b := range blocks {
		fmt.Fprintln(&text, "o", b.name)
		part := geom.BoxPart(geom.Box{Min: r3.Vector{X: -b.w / 2, Y: -b.d / 2, Z: b.base}, Max: r3.Vector{X: b.w / 2, Y: b.d / 2, Z: b.base + b.h}}, nil)
		for _, p := range part.Positions {
			v := p.Vector().Mul(scale)
			if !zUp {
				v.Y, v.Z = v.Z, -v.Y
			}
			fmt.Fprintln(&text, "v", v.X, v.Y, v.Z)
		}
		for _, c := range part.Triangles {
			n := len(part.Positions)
			fmt.Fprintln(&text, "f", int(c[0])-n, int(c[1])-n, int(c[2])-n)
		}
	}
	return text.String()
}

func zipOf(t *testing.T, files map[string]string) string {
	var buf bytes.Buffer
	w := zip.NewWriter(&buf)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file, err := w.Create(name)
		if err == nil {
			_, err = file.Write([]byte(files[name]))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return buf.String()
}

var (
	chair, table, barrel = block{"chair", 0.45, 0.5, 0.9, 0}, block{"table", 1.3, 0.8, 0.75, 0}, block{"barrel", 0.55, 0.55, 0.8, 0}
	bottle, zorb, vase   = block{"bottle", 0.1, 0.1, 0.33, 0}, block{"zorb", 0.3, 0.2, 0.6, 0}, block{"vase", 0.16, 0.16, 0.3, 0}
)

// measures checks that each block is found by its name at one scale, which it returns.
func measures(t *testing.T, dir string, blocks ...block) (scale float64) {
	t.Helper()
	for _, b := range blocks {
		m, err := find(t, dir, "", b.name)
		if err != nil {
			t.Fatalf("%s: %v", b.name, err)
		}
		got, want := m.Mesh.Bounds().Size(), r3.Vector{X: b.w, Y: b.d, Z: b.h}
		if scale == 0 {
			scale = got.Norm() / want.Norm()
		}
		if got.Distance(want.Mul(scale)) > 1e-4 {
			t.Errorf("%s measures %v, want %v times %v", b.name, got, want, scale)
		}
	}
	return scale
}

func isTrueSize(t *testing.T, dir string, blocks ...block) {
	t.Helper()
	if scale := measures(t, dir, blocks...); math.Abs(scale-1) > 1e-4 {
		t.Errorf("%s is %v times its size", blocks[0].name, scale)
	}
}

func TestAPackSharesAScaleAndAnUpAxis(t *testing.T) {
	// The crate floats about its origin, so that only its pack can tell which way is up.
	blocks := []block{chair, table, barrel, bottle, zorb, {"crate", 0.5, 0.4, 0.45, -0.225}}
	for _, layout := range []string{"tavern/%s.obj", "tavern/%s/model.obj", "tavern pack/%[1]s things/OBJ/%[1]s.obj"} {
		for _, zUp := range []bool{false, true} {
			files := map[string]string{}
			for _, b := range blocks {
				files[fmt.Sprintf(layout, b.name)] = obj(2.5, zUp, b)
			}
			for _, files := range []map[string]string{files, {"a.zip": zipOf(t, files)}} {
				if scale := measures(t, write(t, t.TempDir(), files), blocks...); !within(scale, 1, 1.2) {
					t.Errorf("%s, Z up %v: they are %v times life size", layout, zUp, scale)
				}
			}
		}
	}
}

func TestUnrelatedFilesKeepTheirOwnUnitsAndAxes(t *testing.T) {
	isTrueSize(t, write(t, t.TempDir(), map[string]string{
		"chair.obj": obj(1/0.0254, false, chair), "table.obj": obj(100, true, table), "barrel.obj": obj(100, false, barrel),
		"bottle.obj": obj(100, false, bottle), "vase.obj": obj(100, false, vase), "zorb.obj": obj(100, false, zorb), "crate.obj": obj(1, false, block{"", 0.5, 0.4, 0.35, 0}),
	}), chair, table, barrel, bottle, vase, zorb, block{"crate", 0.5, 0.4, 0.35, 0})
}

func TestAScanIsNamedByItsFolderAndKeepsItsSize(t *testing.T) {
	small := block{"mustard bottle", 0.06, 0.04, 0.13, -0.003}
	dir := write(t, t.TempDir(), map[string]string{
		"006_mustard_bottle/google_16k/textured.obj": obj(1, true, small), "006_mustard_bottle/google_64k/textured.obj": obj(1, true, small),
		"006_mustard_bottle/google_16k/nontextured.stl": "",
	})
	isTrueSize(t, dir, small)
	if index, err := source(t, "", dir).Index(t.Context()); err != nil || len(index.Entries) != 1 {
		t.Errorf("got %+v, %v; want one model", index, err)
	}
}

func TestAThingOnAWallIsNotTakenForALyingOne(t *testing.T) {
	// With Z up, this has its back at z = 0 and its middle at y = 0.
	dir := write(t, t.TempDir(), map[string]string{"mirror.obj": obj(1, true, block{"", 0.6, 0.9, 0.03, 0})})
	isTrueSize(t, dir, block{"mirror", 0.6, 0.03, 0.9, 0})
}

func TestBackdropsGoAndRugsStay(t *testing.T) {
	plane, rug := block{"Plane", 3, 3, 0, -0.01}, block{"rug", 2, 1.4, 0, 0}
	for _, c := range []struct {
		parts []block
		want  block
	}{
		{[]block{vase, plane}, vase},
		{[]block{zorb, {"Floor", 3, 3, 0.01, -0.01}}, zorb},
		{[]block{vase, {"vase_2", 1, 1, 0, 0}}, vase},
		{[]block{chair, {"shadow", 0.6, 0.6, 0, 0}}, chair},
		{[]block{vase, {"Backdrop", 4, 4, 3, -0.1}}, vase},
		{[]block{{"Plane", 2, 1.4, 0, 0}}, rug},
		{[]block{{"Plane", 2, 1.4, 0, 0}, {"knot", 0.1, 0.1, 0.01, 0}}, block{"rug", 2, 1.4, 0.01, 0}},
		{[]block{{"top", 0.8, 0.6, 0.75, 0}, rug}, block{"table", 2, 1.4, 0.75, 0}},
		{[]block{{"leg", 0.1, 0.1, 0.75, 0}, {"Plane", 1.3, 0.8, 0, 0.75}}, table},
	} {
		isTrueSize(t, write(t, t.TempDir(), map[string]string{c.want.name + ".obj": obj(1, false, c.parts...)}), c.want)
	}
}

// gltf returns a file whose mesh 0 is a triangle that spans a unit cube.
func gltf(asset, nodes string) string {
	corners, _ := binary.Append(nil, binary.LittleEndian, []float32{0, 0, 0, 1, 1, 0, 0, 1, 1})
	return fmt.Sprintf(`{"asset": {"version": "2.0" %s}, "scenes": [{"nodes": [0]}], "nodes": [%s], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
		"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}], "bufferViews": [{"buffer": 0, "byteLength": 36}],
		"buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64,%s"}]}`, asset, nodes, base64.StdEncoding.EncodeToString(corners))
}

func TestKits(t *testing.T) {
	// The wrappers turn Z up to Y up, and centimetres to metres.
	nested := gltf("", `{"name": "Sketchfab_model", "rotation": [-0.70710678, 0, 0, 0.70710678], "children": [1]},
		{"name": "a1b2.fbx", "scale": [0.01, 0.01, 0.01], "children": [2, 3, 7]}, {"name": "Camera"}, {"name": "Furniture", "children": [4, 6]},
		{"name": "Chair", "children": [5]}, {"name": "Chair_Glass_0", "mesh": 0, "scale": [45, 50, 90]},
		{"name": "Table.001", "mesh": 0, "scale": [130, 80, 75]}, {"name": "Barrel", "mesh": 0, "scale": [55, 55, 80]}`)
	for name, text := range map[string]string{
		"tavern_kit/scene.gltf": nested, "zorbs.gltf": nested, "props.obj": obj(100, true, chair, table, barrel), "zorbs.obj": obj(1, false, chair, table, barrel),
	} {
		isTrueSize(t, write(t, t.TempDir(), map[string]string{name: text}), chair, table, barrel)
	}
	dir := write(t, t.TempDir(), map[string]string{"zorb.obj": obj(1, false, block{"wheel", 1, 1, 0.5, 0}, block{"door", 1, 1, 1, 0.4})})
	if m, err := find(t, dir, "", "door"); err == nil {
		t.Errorf("a part of one thing serves as a model: %s", m.ID)
	}
}

func TestTheUsersOwnWordWins(t *testing.T) {
	model := obj(1, false, zorb)
	dir := write(t, t.TempDir(), map[string]string{
		"Bull.obj": model, "Cow_Brown.obj": model, "building-church.obj": model, "building-type-b.obj": model, "Chairs/poang.obj": model, "Chairs/z.obj": model,
		"8f3a/scene.gltf": gltf(`, "extras": {"title": "Old Lantern"}`, `{"mesh": 0}`), "blender.obj": model,
	})
	for noun, want := range map[string]string{
		"cow": "Cow_Brown.obj", "bulls": "Bull.obj", "house": "building-type-b.obj", "chair": "Chairs/poang.obj", "lantern": "8f3a/scene.gltf", "blender": "blender.obj",
	} {
		if m, err := find(t, dir, "", noun); err != nil || m.ID != filepath.Join(dir, want) {
			t.Errorf("%s: got %+v, %v; want %s", noun, m, err, want)
		}
	}
}

func TestEachModelIsGivenOnceOrWarnedOf(t *testing.T) {
	model := obj(1, false, chair)
	dir := write(t, t.TempDir(), map[string]string{
		"Models/GLB format/chair.glb": "damaged", "Models/OBJ format/chair.obj": model, "Models/FBX format/chair.fbx": "", "Source/chair.max": "",
		"sofa.skp": "", "trees.rar": "", "broken.zip": "<html>", "mystery.glb": "damaged", "notes.pdf": "",
	})
	if err := os.Symlink(write(t, t.TempDir(), map[string]string{"bed.obj": model}), filepath.Join(dir, "linked")); err != nil {
		t.Fatal(err)
	}
	s := source(t, "", dir)
	var warned []string
	for _, warning := range s.Warnings(t.Context()).Lines() {
		name, _, _ := strings.Cut(warning, " is not used")
		warned = append(warned, filepath.Base(name))
	}
	if slices.Sort(warned); !slices.Equal(warned, []string{"broken.zip", "linked", "mystery.glb", "sofa.skp", "trees.rar"}) {
		t.Errorf("warned of %q", warned)
	}
	req := assets.Request{Object: scenegraph.Object{Name: "chair"}}
	index, _ := s.Index(t.Context())
	m, err := s.Find(t.Context(), req)
	if err != nil || len(index.Search(req)) != 1 || filepath.Ext(m.ID) != ".obj" || !strings.Contains(strings.Join(m.Warnings.Lines(), ""), "chair.glb") {
		t.Errorf("got %+v, %v; want the OBJ, once, in place of the damaged GLB", m, err)
	}
}

func TestAZipIsPinnedAndAdded(t *testing.T) {
	dir := write(t, t.TempDir(), map[string]string{
		"tavern.zip": zipOf(t, map[string]string{"chair.obj": obj(3, true, chair), "table.obj": obj(3, true, table), "zorb.obj": obj(3, true, zorb), "License.txt": "Created by Ann\nCC0"}),
		"one.zip":    zipOf(t, map[string]string{"source/model.zip": zipOf(t, map[string]string{"model.obj": obj(1, false, table)})}),
	})
	for id, want := range map[string]string{"tavern.zip": "", "tavern.zip#table.obj": "", "one.zip": "", "tavern.zip#bed.obj": "holds no", "none.zip": "check the path"} {
		m, err := source(t, "").Open(t.Context(), assets.Request{Object: scenegraph.Object{Name: "table", Asset: filepath.Join(dir, id)}})
		if want == "" && (err != nil || !within(m.Mesh.Bounds().Size().Z, table.h, 1.05)) || want != "" && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%s: got %+v, %v", id, m, err)
		}
	}
	stored := t.TempDir()
	if added, err := source(t, "").Add(t.Context(), filepath.Join(dir, "tavern.zip"), Sidecar{}, stored); err != nil || len(added) != 3 {
		t.Fatalf("added %+v, %v", added, err)
	}
	m, _ := find(t, stored, "", "zorb")
	if scale := measures(t, stored, chair, table, zorb); !within(scale, 1, 1.05) || m.Credit != (assets.Credit{Title: "zorb", Author: "Ann", License: "CC0 1.0"}) {
		t.Errorf("stored at %v times life size, with %+v", scale, m.Credit)
	}
}

func TestTheCacheFollowsWhatWasFound(t *testing.T) {
	dir, cache := t.TempDir(), t.TempDir()
	for _, c := range []struct {
		files map[string]string
		red   float64
	}{
		{map[string]string{"kit/obj/zorb.obj": "mtllib C:\\art\\A.mtl\nusemtl m\n" + spike, "materials/a.mtl": "newmtl m\nKd 1 0 0"}, 1},
		{map[string]string{"materials/a.mtl": "newmtl m\nKd 0 0 1.0"}, 0},
		{map[string]string{"kit/materials.zip": zipOf(t, map[string]string{"a.mtl": "newmtl m\nKd 1 0 0"})}, 1},
		{map[string]string{"kit/materials.zip": zipOf(t, map[string]string{"deep/a.mtl": "newmtl m\nKd 0 0 1"})}, 0},
	} {
		m, err := find(t, write(t, dir, c.files), cache, "zorb")
		if err != nil || m.Mesh.Parts[0].Material.Color[0] != c.red {
			t.Fatalf("after writing %v: %+v, %v", slices.Collect(maps.Keys(c.files)), m, err)
		}
	}
}
