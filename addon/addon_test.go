// Package addon holds the Blender add-on, and its test.
package addon

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

func TestBlenderInstallsAndUsesTheAddon(t *testing.T) {
	home, _ := os.UserHomeDir()
	python := cmp.Or(os.Getenv("SETPIECE_BPY"), filepath.Join(cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share")), "setpiece", "blender", "bin", "python"))
	if _, err := os.Stat(python); err != nil || testing.Short() {
		t.Skip("this needs Blender 4.2 or later as a Python module, which `scripts/test-bpy` installs")
	}
	_, _ = filepath.Glob("*.py") // What has been looked at is watched by go test's cache.
	dir := t.TempDir()
	program, zip := filepath.Join(dir, "setpiece"), filepath.Join(dir, "addon.zip")
	for _, args := range [][]string{
		{"go", "build", "-o", program, "setpiece/cmd/setpiece"},
		{"../scripts/package-addon", program, runtime.GOOS + "/" + runtime.GOARCH, zip},
		{python, "-I", "test_addon.py"},
	} {
		cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
		cmd.Env = append(os.Environ(), "ADDON_ZIP="+zip, "BLENDER_USER_RESOURCES="+filepath.Join(dir, "blender"),
			"SETPIECE_SOURCES=user,builtin,placeholder", "SETPIECE_CACHE="+filepath.Join(dir, "cache"), "SETPIECE_DATA="+filepath.Join(dir, "data"))
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v: %v\n%s", args, err, out)
		}
	}
}
