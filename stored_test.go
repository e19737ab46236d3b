package setpiece

import (
	"os"
	"path/filepath"
	"testing"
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
		if _, err := Export(t.Context(), FormatUSD, Options{Dir: dir}); err != nil || r.Graph.Object("mug").Color != "" {
			t.Errorf("%s: %v, or it did not go back to its first version", from, err)
		}
	}
}
