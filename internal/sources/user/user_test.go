package user

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/assets"
	"setpiece/geom"
	"setpiece/internal/base/fault"
	"setpiece/internal/base/safefile"
	"setpiece/internal/format/gltfio"
	"setpiece/internal/format/meshcache"
	"setpiece/internal/format/meshfile"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/mesh/testmesh"
	"setpiece/scenegraph"
)

func glb(t testing.TB, mesh *geom.Mesh, names ...string) string {
	var nodes []gltfio.Node
	for _, name := range names {
		nodes = append(nodes, gltfio.Node{Name: name, Instance: geom.Instance{Mesh: mesh, Scale: meshops.Even(1)}})
	}
	data, err := gltfio.Encode(nodes)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func write(t testing.TB, dir string, files map[string]string) string {
	for name, text := range files {
		if err := safefile.Write(filepath.Join(dir, name), []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func source(t testing.TB, cache string, paths ...string) *Source {
	s, err := New(paths, meshfile.Reader{}, meshcache.New(cache))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// find starts afresh each time, as a command does.
func find(t testing.TB, dir, cache, name string) (*assets.Model, error) {
	return source(t, cache, dir).Find(t.Context(), assets.Request{Object: scenegraph.Object{Name: name}})
}

func TestFileNames(t *testing.T) {
	want := map[string]string{
		"sofa": "loungeSofa.glb", "chair": "Chair_2.glb", "coffee table": "tableCoffee.glb", "floor lamp": "lampRoundFloor.glb",
		"table lamp": "lampRoundTable.glb", "bookshelf": "bookcaseOpen.glb", "truck": "RedMilkTruck.glb", "owl": "Old Owl/scene.glb",
		"computer": "appleComputer.GLB", "zorb": "zorb.glb", "kettle": "kit.glb#Kettle", "violin": "a#b.glb", "apple": "", "milk": "", "cat": "",
	}
	block := testmesh.Block(1, 1, 1)
	files := map[string]string{"a#b.glb.json": `{"name": "cello, violin"}`, ".hidden/cat.glb": ""}
	for _, name := range want {
		if name != "" && !strings.HasPrefix(name, "kit") {
			files[name] = glb(t, block, "Node")
		}
	}
	files["kit.glb"] = glb(t, block, "Kettle", "Toaster")
	dir := write(t, t.TempDir(), files)
	if err := os.Symlink(dir, filepath.Join(dir, "loop")); err != nil {
		t.Fatal(err)
	}
	for noun, file := range want {
		m, err := find(t, dir, "", noun)
		if file == "" && !errors.Is(err, assets.ErrNotFound) || file != "" && (err != nil || m.ID != filepath.Join(dir, file)) {
			t.Errorf("%s: got %+v, %v; want %q", noun, m, err, file)
		}
	}
}

func TestUnits(t *testing.T) {
	for _, c := range []struct {
		height, want  float64
		sidecar, says string
	}{
		{0.95, 0.95, "{}", ""}, {95, 0.95, "{}", "centimetres"}, {950, 0.95, "{}", "millimetres"}, {36, 0.9144, "{}", "inches"},
		{0.4, 0.88, "{}", "scaled"}, {95, 95, `{"keep_scale": true}`, ""}, {95, 2, `{"extent": 2}`, ""},
	} {
		mesh := testmesh.Block(c.height/2, c.height/2, c.height)
		m, err := find(t, write(t, t.TempDir(), map[string]string{"chair.glb": glb(t, mesh, ""), "chair.glb.json": c.sidecar}), "", "chair")
		if err != nil {
			t.Fatal(err)
		}
		said := strings.Join(m.Warnings.Lines(), "")
		if got := m.Mesh.Bounds().Size().Z; math.Abs(got-c.want) > 1e-4 || !strings.Contains(said, c.says) || (said == "") != (c.says == "") {
			t.Errorf("%+v: got %v, %q", c, got, said)
		}
	}
}

// spike returns a model whose first vertex lies furthest along +X, +Y and +Z of its file, by 1, 2 and 3.
const spike = "v 1 2 3\nv 0 0 0\nv 0.1 0 0\nf 1 2 3\n"

func TestAxes(t *testing.T) {
	for sidecar, want := range map[string]r3.Vector{
		``:                            {X: 0.5, Y: -1.5, Z: 2},
		`"front": "-z",`:              {X: -0.5, Y: 1.5, Z: 2},
		`"front": "+x",`:              {X: -1.5, Y: -0.5, Z: 2},
		`"up": "+z",`:                 {X: 0.5, Y: 1, Z: 3},
		`"up": "z", "front": "+y",`:   {X: -0.5, Y: -1, Z: 3},
		`"up": "-y", "front": "+z", `: {X: -0.5, Y: -1.5, Z: 0},
	} {
		dir := write(t, t.TempDir(), map[string]string{"zorb.obj": spike, "zorb.obj.json": "{" + sidecar + `"keep_scale": true}`})
		stored := t.TempDir()
		if _, err := source(t, "").Add(t.Context(), filepath.Join(dir, "zorb.obj"), Sidecar{}, stored); err != nil {
			t.Fatal(err)
		}
		for _, from := range []string{dir, stored} {
			m, err := find(t, from, "", "zorb")
			if err != nil {
				t.Fatal(err)
			}
			if got := m.Mesh.Parts[0].Positions[0].Vector(); got.Sub(want).Norm() > 1e-5 {
				t.Errorf("{%s}: the tip is at %v, want %v", sidecar, got, want)
			}
		}
	}
}

func TestBadSidecars(t *testing.T) {
	for sidecar, want := range map[string]string{
		`{"noun": "x"}`: "noun", `{"up": "top"}`: "no axis", `{"front": "+y"}`: "points up", `{"extent": -1}`: "no length",
		`{"extent": 1, "keep_scale": true}`: "only one", `{"version": 2, "colour": 1}`: "version 2", `[`: "line 1",
	} {
		_, err := find(t, write(t, t.TempDir(), map[string]string{"zorb.obj": spike, "zorb.obj.json": sidecar}), "", "zorb")
		if !errors.Is(err, fault.ErrInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", sidecar, err, want)
		}
	}
}

// The name that would find the model is in the sidecar, so no request leads to it.
func TestASidecarThatIsNotReadIsWarnedOf(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"IMG_32.obj.json", `{"name": "van" "extent": 4}`, "IMG_32.obj.json: line 1"},
		{"IMG_32.obj.json", `{"name": "van", "metres": 4}`, "metres"},
		{"IMG_32.json", `{"name": "van"}`, "rename it IMG_32.obj.json"},
		{"IMG_32.obj.json.txt", `{"name": "van"}`, "rename it IMG_32.obj.json"},
		{"IMG_32.obj.json", `{"name": "van"}`, ""},
		{"IMG_32.json", `{"name": "van", "uid": 7}`, ""}, // another program's
	} {
		dir, cache := write(t, t.TempDir(), map[string]string{"IMG_32.obj": spike, c.name: c.text}), t.TempDir()
		for range 2 { // the second listing is from the cache
			if got := strings.Join(source(t, cache, dir).Warnings(t.Context()).Lines(), "\n"); !strings.Contains(got, c.want) || c.want == "" && got != "" {
				t.Errorf("%s with %s: warned %q, want %q", c.name, c.text, got, c.want)
			}
		}
	}
}

func TestTheCacheFollowsChanges(t *testing.T) {
	dir, cache := t.TempDir(), t.TempDir()
	for _, c := range []struct {
		files map[string]string
		noun  string
		red   float64
	}{
		{map[string]string{"zorb.obj": "mtllib a.mtl\nusemtl m\n" + spike, "a.mtl": "newmtl m\nKd 1 0 0"}, "zorb", 1},
		{map[string]string{"a.mtl": "newmtl m\nKd 0 0 1.0"}, "zorb", 0},
		{map[string]string{"zorb.obj.json": `{"name": "blip"}`}, "blip", 0},
	} {
		m, err := find(t, write(t, dir, c.files), cache, c.noun)
		if err != nil || m.Mesh.Parts[0].Material.Color[0] != c.red {
			t.Fatalf("after writing %v: %+v, %v", c.files, m, err)
		}
	}
}

// BenchmarkLargeFolder searches 10,000 models: as a new command does, and within one process.
func BenchmarkLargeFolder(b *testing.B) {
	words := strings.Fields("oak red small round old chair table lamp vase sofa desk bed box plant bottle")
	files := map[string]string{}
	for i := range 10_000 {
		files[fmt.Sprintf("%d/%s_%s_%d.obj", i%50, words[i%5], words[5+i/5%10], i)] = spike
	}
	dir, cache := write(b, b.TempDir(), files), b.TempDir()
	s, _ := New([]string{dir}, meshfile.Reader{}, meshcache.New(cache))
	index, err := s.Index(b.Context())
	if err != nil {
		b.Fatal(err)
	}
	b.Run("command", func(b *testing.B) {
		for b.Loop() {
			if _, err := find(b, dir, cache, "red chair"); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("search", func(b *testing.B) {
		for b.Loop() {
			index.Search(assets.Request{Object: scenegraph.Object{Name: "red chair"}})
		}
	})
}

func TestASidecarIsNoLinkOutOfItsFolder(t *testing.T) {
	store, dir := t.TempDir(), t.TempDir()
	in := func(dir, name string) string { return filepath.Join(dir, name) }
	if err := errors.Join(
		os.WriteFile(in(store, "van.glb"), nil, 0o644), os.WriteFile(in(store, "van.glb.json"), []byte(`{"name": "van"}`), 0o644),
		os.Symlink(in(store, "van.glb"), in(dir, "linked.glb")), os.Symlink(in(store, "van.glb.json"), in(dir, "linked.glb.json")),
		os.WriteFile(in(dir, "own.glb"), nil, 0o644), os.Symlink(in(store, "van.glb.json"), in(dir, "own.glb.json")),
	); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"linked.glb": "van", "own.glb": ""} {
		if s, err := ReadSidecar(in(dir, name)); s.Name != want || (err == nil) != (want != "") {
			t.Errorf("%s: got %+v, %v", name, s, err)
		}
	}
}
