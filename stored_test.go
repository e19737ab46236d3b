package setpiece

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"
)

// Each folder in testdata/runs was written by a release, and is never changed. Every later one
// must open it whole, edit it, undo that and the edit before, and export it.
func TestRunsOfEarlierReleasesStillWork(t *testing.T) {
	stored, _ := filepath.Glob("testdata/runs/*")
	if len(stored) == 0 {
		t.Fatal("there is no stored run")
	}
	for _, from := range stored {
		dir := t.TempDir()
		if err := os.CopyFS(dir, os.DirFS(from)); err != nil {
			t.Fatal(err)
		}
		r, err := Open(dir)
		if err != nil {
			t.Fatalf("%s: %v", from, err)
		}
		if !r.OK() || len(r.Scene.Objects) != 6 || len(r.Scene.Room.Openings) != 1 || r.Graph.Object("mug").Color != "red" {
			t.Errorf("%s: %v", from, summary(r))
		}
		if _, err := Edit(t.Context(), "remove the painting", Options{Dir: dir}); err != nil {
			t.Errorf("%s: %v", from, err)
		}
		for range 2 {
			if r, err = Undo(dir); err != nil {
				t.Fatalf("%s: %v", from, err)
			}
		}
		if versions, err := Versions(dir); err != nil || len(versions) != 3 || !versions[0].Current {
			t.Errorf("%s: got %+v, %v", from, versions, err)
		}
		if _, err := Export(t.Context(), FormatUSD, Options{Dir: dir}); err != nil || r.Graph.Object("mug").Color != "" {
			t.Errorf("%s: %v, or it did not go back to its first version", from, err)
		}
	}
}

// Such a run has no record of which files are Setpiece's own, so any may be the user's.
func TestNothingIsOverwrittenInARunOfAnEarlierRelease(t *testing.T) {
	dir := t.TempDir()
	err := errors.Join(
		os.CopyFS(dir, os.DirFS("testdata/runs/version-1")),
		os.CopyFS(dir, fstest.MapFS{"scene.blend": {Data: []byte("my work")}, "export/obj/scene.obj": {Data: []byte("my mesh")}}),
	)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := Export(t.Context(), FormatOBJ, Options{Dir: dir}); err != nil {
		t.Fatal(err)
	}
	mustEdit(t, dir, "remove the painting")
	if files := contents(t, dir); files["kept/1/export/obj/scene.obj"] != "my mesh" || files["history/2/scene.blend"] != "my work" {
		t.Errorf("got %v", slices.Sorted(maps.Keys(files)))
	}
}
