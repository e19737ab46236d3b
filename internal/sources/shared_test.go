package sources_test

import (
	"math"
	"os"
	"path/filepath"
	"testing"

	"setpiece/assets"
	"setpiece/internal/sources"
	"setpiece/internal/sources/library"
	"setpiece/scenegraph"
)

// sharedPath returns a path in the folder of public data beside the repository, or skips the test.
func sharedPath(t testing.TB, parts ...string) string {
	path := filepath.Join(append([]string{"..", "..", "..", "shared"}, parts...)...)
	if _, err := os.Stat(path); err != nil {
		t.Skip("no public data")
	}
	return path
}

func needLibrary(t testing.TB) {
	if _, err := os.Stat(library.SystemFolder); err != nil {
		t.Skip("no furniture library")
	}
}

func TestPinnedScenes(t *testing.T) {
	needLibrary(t)
	dir := sharedPath(t, "scenes")
	files, _ := filepath.Glob(filepath.Join(dir, "*.json"))
	resolver, err := sources.NewResolver(sources.Config{})
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		data, _ := os.ReadFile(file)
		g, err := scenegraph.Decode(data)
		if err != nil {
			t.Fatal(err)
		}
		models, err := resolver.Resolve(t.Context(), g, assets.Options{Dir: dir})
		if err != nil {
			t.Errorf("%s: %v", file, err)
		}
		for id, m := range models {
			box := m.Mesh.Bounds()
			if c := box.Center(); math.Abs(c.X)+math.Abs(c.Y)+math.Abs(box.Min.Z) > 1e-4 || m.Source == "placeholder" {
				t.Errorf("%s: %s from %s has bounds %v", file, id, m.Source, box)
			}
		}
	}
}
