package mcp

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"setpiece"
)

func TestSceneNames(t *testing.T) {
	cfg := Config{Root: t.TempDir()}
	refused := func(name, want string) {
		t.Helper()
		if _, err := cfg.existing(name); !errors.Is(err, setpiece.ErrInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
	refused("den", "call make first")
	opts := setpiece.Options{Dir: filepath.Join(cfg.Root, "den"), Assets: &setpiece.AssetConfig{Sources: []string{"placeholder"}}}
	if _, err := setpiece.Compose(t.Context(), "a box", opts); err != nil {
		t.Fatal(err)
	}
	if _, err := cfg.existing("den"); err != nil {
		t.Error(err)
	}
	refused("dne", `did you mean "den"?`)
	refused("den/history", `inside the scene "den"`)
}
