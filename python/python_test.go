// Package python holds the Python package, and its test.
package python

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestTheWheelWorksInAnEmptyEnvironment(t *testing.T) {
	if exec.Command("python3", "-c", "import ensurepip").Run() != nil || testing.Short() {
		t.Skip("this needs Python with venv, which `scripts/setup --test` installs")
	}
	_, _ = filepath.Glob("*/*.py") // What has been looked at is watched by go test's cache.
	checkout, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	tests, err := os.ReadFile("test_setpiece.py")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	python := filepath.Join(dir, "venv", "bin", "python")
	for _, args := range [][]string{
		{"python3", "-m", "venv", "venv"},
		{python, "-m", "pip", "install", "--quiet", "--no-compile", checkout},
		{python, "-c", string(tests)},
	} {
		cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "SETPIECE_PROGRAM=", "SETPIECE_CACHE="+filepath.Join(dir, "cache"), "SETPIECE_DATA="+filepath.Join(dir, "data"))
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%.60q: %v\n%s", args, err, out)
		}
	}
}
