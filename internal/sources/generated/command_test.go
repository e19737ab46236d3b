//go:build unix

package generated

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/golang/geo/r3"

	"setpiece/internal/base/safefile"
)

// install returns a folder whose Python is a shell script, beside a model and splats that it may copy.
func install(t *testing.T, script string) string {
	dir := filepath.Join(t.TempDir(), "my tools")
	const header = "ply\nformat ascii 1.0\nelement vertex 2\nproperty float "
	const names = "x y z f_dc_0 f_dc_1 f_dc_2 opacity scale_0 scale_1 scale_2 rot_0 rot_1 rot_2 rot_3"
	rows := "0 0 0 0 0 0 9 0 0 0 1 0 0 0\n"
	var err error
	for name, text := range map[string]string{
		".venv/bin/python": "#!/bin/sh\nset -e\ncd \"$(dirname \"$0\")/../..\"\n" + script, "run.py": "", "main.py": "", "main2.py": "", "brick.glb": string(brick()),
		"ball.ply": strings.Replace(header, "2", "3", 1) + strings.ReplaceAll(names, " ", "\nproperty float ") + "\nend_header\n" + rows + rows + "0 1" + rows[3:],
	} {
		err = errors.Join(err, safefile.Write(filepath.Join(dir, name), []byte(text)), os.Chmod(filepath.Join(dir, name), 0o755))
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestCommands(t *testing.T) {
	const custom = `"DIR/.venv/bin/python"  {image} --to={output}`
	for _, c := range []struct {
		backend, script string
		shape           r3.Vector
		fails           string
	}{
		// The brick's file has 1 along X, 4 along Y and 2 along Z; TripoSR has Z up and X to the front.
		{"triposr:DIR", `test -s "$2"; test "$1 $3 $5 $6" = "run.py --output-dir --model-save-format glb"; cp brick.glb "$4/0/mesh.glb"`, r3.Vector{X: 4, Y: 1, Z: 2}, ""},
		{"dreamgaussian:DIR", `test -s "${4#input=}"; out=${5#outdir=}/${6#save_path=}; case $1 in main.py) cp brick.glb "$out"_mesh.glb;; *) cp "$out"_mesh.glb "$out.glb";; esac`, r3.Vector{X: 1, Y: 2, Z: 4}, ""},
		{custom, `cp ball.ply brick.glb "${2#--to=}"; echo '{"front": "+x"}' >"${2#--to=}/brick.glb.json"`, r3.Vector{X: 2, Y: 1, Z: 4}, ""},
		{custom, `cp ball.ply "${2#--to=}"`, r3.Vector{X: 1, Y: 1, Z: 1}, ""},
		{custom, `echo CUDA out of memory >&2; exit 3`, r3.Vector{}, "CUDA out of memory"},
		{custom, `dd if=/dev/null of="${2#--to=}/a.glb" bs=1 seek=268435457`, r3.Vector{}, "256 MiB"},
		{custom, `cd "${2#--to=}"; echo 'mtllib a.mtl' >a.obj; dd if=/dev/null of=a.mtl bs=1 seek=268435456`, r3.Vector{}, "256 MiB"},
		{custom, `true`, r3.Vector{}, "left no model"},
		{custom, `sleep 600 & wait`, r3.Vector{}, "--generate-timeout"},
		{"triposr:DIR/.venv", ``, r3.Vector{}, "triposr:FOLDER"},
	} {
		r := newRig(t)
		if r.ImageTo3D = strings.Replace(c.backend, "DIR", install(t, c.script), 1); c.fails == "--generate-timeout" {
			r.Timeout = 100 * time.Millisecond
		}
		if err := safefile.Write(filepath.Join(r.Images, "frog.png"), drawing(1)); err != nil {
			t.Fatal(err)
		}
		switch m, err := r.frog(); {
		case err != nil || c.fails != "":
			if err == nil || c.fails == "" || !strings.Contains(err.Error(), c.fails) {
				t.Errorf("%s: got %v, want %q", c.script, err, c.fails)
			}
		case m.Mesh.Bounds().Size().Angle(c.shape).Degrees() > 2:
			t.Errorf("%s: size %v, want the shape %v", c.script, m.Mesh.Bounds().Size(), c.shape)
		}
	}
}
