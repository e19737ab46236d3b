//go:build unix

package blender

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/geom"
)

func TestAFlatpakIsGivenOnlyFilesInTheHome(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CACHE_HOME", "")
	p, outside := fake(t, `# flatpak run org.blender.Blender
for script; do :; done
read -r job
field() { printf %s "$job" | sed "s/.*\"$1\":\"\([^\"]*\)\".*/\1/"; }
glb=$(field glb)
echo "$SETPIECE_EVENT_MARK"'{"event":"done"}'; read -r job
for path in "$script" "$glb" "$(field save)"; do
  case $path in "$HOME"/*) ;; *) echo "cannot see $path"; exit 1;; esac
done
cp "$glb" "$(field save)"
echo "$SETPIECE_EVENT_MARK"'{"event":"done"}'; read -r job`, 0)
	job := Job{
		GLB: filepath.Join(outside, "a.glb"), Blend: filepath.Join(outside, "out", "a.blend"),
		Shots: []Shot{{Camera: geom.Camera{Target: r3.Vector{Y: 1}, Field: 1}, Width: 8, Height: 8}},
	}
	if err := os.WriteFile(job.GLB, []byte("scene"), 0o600); err != nil {
		t.Fatal(err)
	}
	err := p.Run(t.Context(), job)
	if got, _ := os.ReadFile(job.Blend); err != nil || string(got) != "scene" {
		t.Errorf("got %q, %v", got, err)
	}
}
