package datadir

import (
	"os"
	"path/filepath"
	"testing"

	"setpiece/internal/base/safefile"
)

func TestCarryOver(t *testing.T) {
	cache, data := t.TempDir(), filepath.Join(t.TempDir(), "data")
	must := func(err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	must(safefile.Write(filepath.Join(cache, "meshes/a"), []byte("converted")))
	must(CarryOver(cache, data))
	if _, err := os.Stat(data); err == nil {
		t.Error("the data folder was made with nothing to put in it")
	}

	for _, name := range []string{"replies/a", "replies/fresh", "replies/unwanted", "images/frog.png", "generated/frog.glb"} {
		must(safefile.Write(filepath.Join(cache, name), []byte("old")))
	}
	must(safefile.Write(filepath.Join(data, "replies/fresh"), []byte("new")))
	must(CarryOver(cache, data))
	must(safefile.Write(filepath.Join(cache, "programs/zorb.shape"), []byte("later")))
	must(CarryOver(cache, data))
	must(os.Remove(filepath.Join(data, "replies/unwanted")))
	must(CarryOver(cache, data))
	must(os.RemoveAll(cache))
	for name, want := range map[string]string{
		"replies/a": "old", "images/frog.png": "old", "generated/frog.glb": "old", "programs/zorb.shape": "later",
		"replies/fresh": "new", "replies/unwanted": "", "meshes/a": "",
	} {
		if got, _ := os.ReadFile(filepath.Join(data, name)); string(got) != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
