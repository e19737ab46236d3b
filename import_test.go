package setpiece

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/format/gltfio"
	"setpiece/internal/mesh/testmesh"
	"setpiece/internal/spatial/measure"
	"setpiece/scenegraph"
)

func importFile(t *testing.T, glb []byte, err error) *Result {
	t.Helper()
	path, dir := filepath.Join(t.TempDir(), "layout.glb"), t.TempDir()
	if err != nil || os.WriteFile(path, glb, 0o666) != nil {
		t.Fatal(err)
	}
	imported, err := Import(t.Context(), path, Options{Dir: dir})
	if err != nil {
		t.Fatal(err)
	}
	r, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	if !r.OK() || !imported.OK() {
		t.Errorf("faults %q, unmet %v", r.Faults, r.Scene.Unmet)
	}
	return r
}

func TestImportBringsBackARoomUnchanged(t *testing.T) {
	made, err := ComposeGraph(t.Context(), &scenegraph.Graph{Room: &scenegraph.Room{Type: "bedroom"}}, Options{Assets: &AssetConfig{Sources: []string{"builtin"}}})
	if err != nil {
		t.Fatal(err)
	}
	glb, err := made.GLB()
	imported := importFile(t, glb, err)
	got, want := imported.Scene, made.Scene
	if got.Room == nil || got.Room.Inside().Size().Sub(want.Room.Inside().Size()).Norm() > 1e-3 || len(got.Room.Openings) != 2 || len(got.Objects) != len(want.Objects) {
		t.Fatalf("room %+v with %d objects, want %+v with %d", got.Room, len(got.Objects), want.Room, len(want.Objects))
	}
	for _, w := range want.Objects {
		o := got.Object(w.ID)
		if o == nil || o.Position.Sub(w.Position).Norm()+o.Rotation.Front().Sub(w.Rotation.Front()).Norm() > 1e-5 || o.Fixed != w.Fixed || !slices.Equal(o.RestingOn, w.RestingOn) {
			t.Errorf("%s came back as %+v", w.ID, o)
		}
	}
	again, err := ComposeGraph(t.Context(), imported.Graph, Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, o := range imported.Graph.Objects {
		if o.Pose == nil {
			continue
		}
		if a, b := again.Scene.Object(o.ID).Bounds(), want.Object(o.ID).Bounds(); a.Min.Sub(b.Min).Norm()+a.Max.Sub(b.Max).Norm() > 0.01 {
			t.Errorf("made again from the imported graph, %s fills %v and not %v", o.ID, a, b)
		}
	}
}

func TestImportFindsAnUnnamedRoomAwayFromTheOrigin(t *testing.T) {
	block := func(name string, x0, y0, z0, x1, y1, z1 float64) gltfio.Node { // a cube with its origin in its middle, scaled
		b := geom.Box{Min: r3.Vector{X: x0, Y: y0, Z: z0}, Max: r3.Vector{X: x1, Y: y1, Z: z1}}
		cube := &geom.Mesh{Parts: []geom.Part{geom.BoxPart(geom.Box{}.Grow(0.5), nil)}}
		return gltfio.Node{Name: name, Instance: geom.Instance{Mesh: cube, Pose: geom.Pose{Position: b.Center()}, Scale: b.Size()}}
	}
	glb, err := gltfio.Encode([]gltfio.Node{
		block("Plane", 0, 0, -0.1, 5, 4, 0), block("Cube", -0.1, 0, 0, 0, 4, 2.5), block("Cube.001", 5, 0, 0, 5.1, 4, 2.5), block("Cube.002", 0, 4, 0, 5, 4.1, 2.5),
		block("CoffeeTable_01", 1, 1, 0, 2, 2, 0.4), block("book", 1.2, 1.2, 0.4, 1.4, 1.5, 0.45), block("book", 3, 1, 0, 3.2, 1.3, 0.05),
		block("WallClock#7", 2, 3.95, 1.5, 2.3, 4, 1.8), block("Ground", -90, -90, -0.2, 90, 90, -0.1), block("Shade.001", -9, -9, 3, 9, 9, 9),
	})
	r := importFile(t, glb, err)
	if room := r.Scene.Room; room == nil || room.Width != 5 || room.Depth != 4 || room.Height != 2.5 || !strings.Contains(strings.Join(r.Scene.Warnings.Lines(), ""), "(-2.500, -2.000, 0.000)") {
		t.Fatalf("room %+v, warnings %q", room, r.Scene.Warnings)
	}
	if table := r.Scene.Object("CoffeeTable_01"); table.Name != "coffee table" || table.Position.Sub(r3.Vector{X: -1, Y: -0.5}).Norm() > 1e-5 || r.Scene.Object("book-2") == nil {
		t.Errorf("the objects are %+v", r.Graph.Objects)
	}
	var said []string
	for _, relation := range r.Graph.Relations {
		said = append(said, measure.Say(relation))
	}
	if len(said) != 2 || said[0] != "book on CoffeeTable_01" || !r.Scene.Object("WallClock-7").Fixed {
		t.Errorf("the relations are %q", said)
	}
}

func TestImportLeavesOutWhatHasNoSurface(t *testing.T) {
	cube, unit := testmesh.Block(1, 1, 1), r3.Vector{X: 1, Y: 1, Z: 1}
	glb, err := gltfio.Encode([]gltfio.Node{
		{Name: "hidden", Instance: geom.Instance{Mesh: &geom.Mesh{Parts: []geom.Part{geom.BoxPart(geom.Box{}, nil)}}, Scale: unit}},
		{Name: "crate", Instance: geom.Instance{Mesh: cube, Scale: unit}},
	})
	if s := importFile(t, glb, err).Scene; len(s.Objects) != 1 || !strings.Contains(s.Warnings[0].Text, `"hidden" is left out`) {
		t.Errorf("%d objects, with the warnings %q", len(s.Objects), s.Warnings)
	}
}
