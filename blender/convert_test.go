package blender

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/internal/format/gltfio"
)

func TestBlenderConverts(t *testing.T) {
	o := Options{Path: os.Getenv("SETPIECE_BLENDER")}
	program, err := Find(o.Path)
	if err != nil || testing.Short() {
		t.Skip("it needs Blender, and is slow")
	}
	dir := t.TempDir()
	var wood bytes.Buffer
	if err := errors.Join(png.Encode(&wood, image.NewGray(image.Rect(0, 0, 4, 4))), os.WriteFile(filepath.Join(dir, "wood.png"), wood.Bytes(), 0o666)); err != nil {
		t.Fatal(err)
	}
	save := command(t.Context(), program, "--python", must(filepath.Abs(filepath.Join("testdata", "crates.py"))))
	save.Dir = dir
	if log, err := save.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, log)
	}
	crates := must(filepath.Glob(filepath.Join(dir, "crate.*")))
	if len(crates) < 2 {
		t.Fatalf("only %q were saved", crates)
	}
	for _, path := range crates {
		// The texture is where the file says, but must only be used if it is handed over.
		for _, allowed := range []bool{true, false} {
			glb, err := o.Convert(t.Context(), path, must(os.ReadFile(path)), func(from, name string) (string, []byte, error) {
				if !allowed || from != path || !strings.HasSuffix(name, "wood.png") {
					return "", nil, fs.ErrNotExist
				}
				return "wood.png", wood.Bytes(), nil
			})
			if err != nil {
				t.Fatalf("%s: %v", path, err)
			}
			mesh := must(must(gltfio.Decode(path, glb)).Mesh(""))
			size, textured := mesh.Bounds().Size(), len(mesh.Parts[0].Material.Textures()) > 0
			if size.Distance(r3.Vector{X: 0.5, Y: 0.4, Z: 0.3}) > 1e-4 || textured != allowed {
				t.Errorf("%s, with its texture allowed %v: it measures %v, and is textured %v", path, allowed, size, textured)
			}
		}
	}
	if _, err := os.Stat(filepath.Join(dir, "ran")); err == nil {
		t.Error("a script of the .blend file was run")
	}
	if _, err := o.Convert(t.Context(), "a.fbx", []byte("not a model"), nil); err == nil || !strings.Contains(err.Error(), "export it as GLB") {
		t.Errorf("a damaged file gave %v", err)
	}
}
