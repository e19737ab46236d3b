package workspace

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"setpiece"
)

func TestSceneNames(t *testing.T) {
	w, err := Open(t.TempDir(), setpiece.Options{})
	if err != nil {
		t.Fatal(err)
	}
	refused := func(name, want string) {
		t.Helper()
		if _, err := w.Existing(name); !errors.Is(err, setpiece.ErrInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
	refused("den", "make one first")
	opts := setpiece.Options{Dir: filepath.Join(w.Root, "den"), Assets: &setpiece.AssetConfig{Sources: []string{"placeholder"}}}
	if _, err := setpiece.Compose(t.Context(), "a box", opts); err != nil {
		t.Fatal(err)
	}
	if _, err := w.Existing("den"); err != nil {
		t.Error(err)
	}
	refused("dne", `did you mean "den"?`)
	refused("den/history", `inside the scene "den"`)
}
