package runfolder

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/base/fault"
	"setpiece/internal/mesh/testmesh"
	"setpiece/scene"
	"setpiece/scenegraph"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// staged returns an update of dir with a run of one block, which has the given id.
func staged(t *testing.T, dir, id string) *Update {
	u, err := Begin(dir)
	must(t, err)
	t.Cleanup(u.Close)
	block := geom.Instance{Mesh: testmesh.Block(1, 1, 1), Scale: r3.Vector{X: 1, Y: 1, Z: 1}}
	must(t, u.Write(
		&scenegraph.Graph{Objects: []scenegraph.Object{{ID: id, Name: "block"}}},
		&scene.Scene{Version: scene.Version, Objects: []scene.Object{{ID: id, Object: id, Name: "block", Instance: block}}},
	))
	return u
}

func written(t *testing.T, id string) string {
	dir := filepath.Join(t.TempDir(), "run")
	u := staged(t, dir, id)
	must(t, u.Commit(Origin{}))
	u.Close()
	return dir
}

func TestACommitThatIsCutShortIsFinishedByTheNextReader(t *testing.T) {
	dir := written(t, "old")
	u := staged(t, dir, "new")
	must(t, os.Rename(u.Path(""), filepath.Join(dir, incoming)))
	must(t, os.Rename(filepath.Join(dir, incoming, GLBFile), filepath.Join(dir, GLBFile)))
	must(t, os.Remove(filepath.Join(dir, SceneFile)))
	u.Close()
	g, s, err := Read(dir)
	must(t, err)
	if g.Objects[0].ID != "new" || s.Objects[0].ID != "new" || s.Objects[0].Mesh == nil {
		t.Errorf("got a mix of runs: %+v and %+v", g.Objects, s.Objects)
	}
}

func TestAFolderTakesOneWriterAtATime(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "run")
	first := staged(t, dir, "first")
	if _, err := Begin(dir); err == nil || !strings.Contains(err.Error(), "another run") {
		t.Errorf("got %v", err)
	}
	if first.Close(); exists(dir) {
		t.Error("an update that was never committed left its folder behind")
	}
}

func TestAFolderFromSomeoneElseCannotRemoveFilesOutsideIt(t *testing.T) {
	dir := written(t, "block")
	outside := filepath.Join(filepath.Dir(dir), "outside")
	must(t, os.WriteFile(outside, nil, 0o666))
	must(t, os.Mkdir(filepath.Join(dir, incoming), 0o777))
	must(t, os.WriteFile(filepath.Join(dir, incoming, staleFile), []byte("../outside"), 0o666))
	if _, _, err := Read(dir); err == nil || !exists(outside) {
		t.Errorf("got %v, and the file outside exists: %v", err, exists(outside))
	}
}

func TestHandEdits(t *testing.T) {
	dir := written(t, "block")
	path := filepath.Join(dir, SceneFile)
	original, err := os.ReadFile(path)
	must(t, err)
	for _, c := range []struct{ old, edit, complaint string }{
		{`"position": [0, 0, 0]`, `"position": [0, 0, 2,] /* up */`, ""},
		{`"position": [0, 0, 0]`, `"position": [0, 2]`, "give x, y and z"},
		{`"position": [0, 0, 0]`, `"position": [0, 0, 1e300]`, "past the limit"},
		{`"position": [0, 0, 0]`, `"position": [0, 0 0]`, "line"},
		{`"scale": [1, 1, 1]`, `"scale": [1, 0, 1]`, "three positive numbers"},
		{`"id": "block",` + "\n      " + `"object": "block"`, `"id": "ball"`, `no mesh for "ball"`},
	} {
		must(t, os.WriteFile(path, []byte("\ufeff"+strings.Replace(string(original), c.old, c.edit, 1)), 0o666))
		_, s, err := Read(dir)
		if c.complaint == "" && (err != nil || s.Objects[0].Position.Z != 2) || c.complaint != "" && (!errors.Is(err, fault.ErrInput) || !strings.Contains(err.Error(), c.complaint)) {
			t.Errorf("%s: got %v, want %q", c.edit, err, c.complaint)
		}
	}
}
