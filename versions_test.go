package setpiece

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// currentFiles is contents without the other versions.
func currentFiles(t *testing.T, dir string) map[string]string {
	files := contents(t, dir)
	maps.DeleteFunc(files, func(name, _ string) bool { return strings.HasPrefix(name, "history/") })
	return files
}

func mustEdit(t *testing.T, dir, text string) *Result {
	t.Helper()
	// With no sources at all, the edit can only be using the run's own meshes.
	r, err := Edit(t.Context(), text, Options{Dir: dir, Assets: &AssetConfig{Sources: []string{"user"}}})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestUndoAndRedoWalkTheVersions(t *testing.T) {
	dir := fresh(t, map[string]string{}, supper)
	files := []map[string]string{nil, currentFiles(t, dir)}
	for _, text := range []string{"remove the cake", "make the table red"} {
		mustEdit(t, dir, text)
		files = append(files, currentFiles(t, dir))
	}
	mustCompose(t, "a cat", Options{Dir: dir})
	files = append(files, currentFiles(t, dir))

	walk := func(step func(string) (*Result, error), numbers ...int) {
		t.Helper()
		for _, n := range numbers {
			if _, err := step(dir); err != nil || !maps.Equal(files[n], currentFiles(t, dir)) {
				t.Fatalf("got %v, or other files than those of version %d", err, n)
			}
		}
	}
	ends := func(step func(string) (*Result, error)) {
		t.Helper()
		if _, err := step(dir); !errors.Is(err, ErrInput) {
			t.Errorf("past the end: got %v", err)
		}
	}
	walk(Undo, 3, 2, 1)
	ends(Undo)
	walk(Redo, 2)
	mustEdit(t, dir, "remove the bottle")
	files = append(files, currentFiles(t, dir))
	walk(Undo, 2)
	walk(Redo, 5)
	walk(func(dir string) (*Result, error) { return Restore(dir, 4) }, 4)
	ends(Redo)
	walk(Undo, 3, 2)
	walk(Redo, 3)

	versions, err := Versions(dir)
	if err != nil || len(versions) != 5 || !versions[2].Current || versions[4].Parent != 2 || versions[4].Text != "remove the bottle" || versions[3].Command != "make" {
		t.Fatalf("got %+v, %v", versions, err)
	}
	if r, err := Open(versions[0].Dir); err != nil || r.Scene.Object("cake") == nil || !r.OK() {
		t.Errorf("the first version does not open where it lies: %v", err)
	}
	validate(t, filepath.Join(versions[0].Dir, "scene.glb"))

	if err := errors.Join(os.RemoveAll(versions[1].Dir), os.Remove(filepath.Join(dir, "scene.glb"))); err != nil {
		t.Fatal(err)
	}
	walk(Undo, 1)
}

// diskUse returns the bytes in a folder's files, counting those that are hard links to each other once.
func diskUse(t *testing.T, dir string) (bytes int64) {
	var seen []fs.FileInfo
	for name := range contents(t, dir) {
		info, err := os.Stat(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		if !slices.ContainsFunc(seen, func(other fs.FileInfo) bool { return os.SameFile(info, other) }) {
			seen, bytes = append(seen, info), bytes+info.Size()
		}
	}
	return bytes
}

func TestVersionsShareTheirMeshes(t *testing.T) {
	dir := fresh(t, map[string]string{}, teaParty)
	first := diskUse(t, dir)
	for range 10 {
		mustEdit(t, dir, "turn the teapot 10 degrees")
		mustEdit(t, dir, "move the cat 1 cm left")
	}
	if now := diskUse(t, dir); now > 4*first {
		t.Errorf("20 edits turned %d bytes into %d", first, now)
	}
}

func TestExportsGoWithTheirVersion(t *testing.T) {
	dir := fresh(t, map[string]string{}, supper)
	path, err := Export(t.Context(), FormatOBJ, Options{Dir: dir})
	if err != nil {
		t.Fatal(err)
	}
	want := Move{From: filepath.Join(dir, "export"), To: filepath.Join(dir, "history", "1", "export")}
	r := mustEdit(t, dir, "remove the cake")
	if _, err := os.Stat(path); err == nil || !slices.Equal(r.Moved, []Move{want}) || contents(t, dir)["history/1/export/obj/scene.obj"] == "" {
		t.Errorf("the export of the old scene stayed, or is not where %v says", r.Moved)
	}
}
