package setpiece

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"image/png"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"setpiece/blender"
)

const teaParty = "A teddy bear sits on a chair next to a table. A teapot is on the table, a cat is under it, and a broom leans against the chair."

// testAssets is shared, so that each model is loaded once.
var testAssets = &AssetConfig{}

func mustCompose(t *testing.T, text string, opts Options) *Result {
	t.Helper()
	opts.Assets = testAssets
	r, err := Compose(t.Context(), text, opts)
	if err != nil {
		t.Fatal(err)
	}
	if !r.OK() {
		t.Fatalf("%q: faults %q, unmet %v", text, r.Faults, r.Scene.Unmet)
	}
	return r
}

// contents returns every file of a folder but the private ones.
func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.Contains(path, ".setpiece") {
			var data []byte
			data, err = os.ReadFile(filepath.Join(dir, path))
			files[path] = string(data)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// validate runs the Khronos validator, which scripts/test installs.
func validate(t *testing.T, glbs ...string) {
	t.Helper()
	if _, err := os.Stat("scripts/validator/node_modules"); err != nil {
		t.Skip("no glTF validator; run scripts/test")
	}
	if out, err := exec.Command("node", append([]string{"scripts/validator/validate.js"}, glbs...)...).CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestRunsRepeatAndPassTheKhronosValidator(t *testing.T) {
	var glbs []string
	for _, text := range []string{teaParty, "A lamp on a desk, copied face to face", "A cozy bedroom"} {
		first, second := t.TempDir(), t.TempDir()
		mustCompose(t, text, Options{Dir: first, Seed: 3})
		mustCompose(t, text, Options{Dir: second, Seed: 3})
		a, b := contents(t, first), contents(t, second)
		for _, name := range []string{"graph.json", "scene.json", "scene.glb", "CREDITS.txt"} {
			if a[name] == "" || a[name] != b[name] {
				t.Errorf("%q: %s is missing, or differs between two runs", text, name)
			}
		}
		r, err := Open(first)
		if err != nil {
			t.Fatal(err)
		}
		if glb, _ := r.GLB(); !r.OK() || string(glb) != a["scene.glb"] {
			t.Errorf("%q: read back, it has faults %q or another GLB", text, r.Faults)
		}
		glbs = append(glbs, filepath.Join(first, "scene.glb"))
	}
	validate(t, glbs...)
}

func TestAFailedRunLeavesTheEarlierOneWhole(t *testing.T) {
	dir := t.TempDir()
	mustCompose(t, "a mug on a table", Options{Dir: dir})
	for _, name := range []string{"hero.png", "notes.txt"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("kept"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	before := contents(t, dir)

	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	_, err := Compose(ctx, "a cat", Options{Dir: dir, Assets: testAssets, Progress: func(p Progress) {
		if p.Stage == StageReview {
			interrupt()
		}
	}})
	if !errors.Is(err, context.Canceled) || !maps.Equal(before, contents(t, dir)) {
		t.Errorf("interrupted: got %v, or the folder changed", err)
	}

	noBlender := &RenderConfig{Blender: blender.Options{Path: filepath.Join(dir, "absent")}}
	r, err := Compose(t.Context(), "a cat", Options{Dir: dir, Assets: testAssets, Render: noBlender})
	after := contents(t, dir)
	if !errors.Is(err, blender.ErrNotFound) || r == nil || after["unrendered/scene.glb"] == "" || after["scene.glb"] != before["scene.glb"] || after["hero.png"] != "kept" {
		t.Errorf("without Blender: got %v, and the earlier run is gone or the new one was not kept", err)
	}

	mustCompose(t, "a cat", Options{Dir: dir})
	if after = contents(t, dir); after["notes.txt"] != "kept" || after["hero.png"] != "" || after["kept/1/hero.png"] != "kept" || after["history/1/unrendered/scene.glb"] == "" {
		t.Error("a new run should put the stale files aside and leave the user's own")
	}
}

func TestBlenderRendersARunAndAgainAfterAHandEdit(t *testing.T) {
	p, err := blender.Start(blender.Options{Path: os.Getenv("SETPIECE_BLENDER")})
	if err != nil || testing.Short() {
		t.Skip("no Blender, or no time for it:", err)
	}
	defer p.Close()
	opts := Options{Dir: t.TempDir(), Render: &RenderConfig{Process: p, Quality: blender.QualityDraft, Width: 160}}
	r := mustCompose(t, "a mug on a table", opts)
	before := contents(t, opts.Dir)
	for _, name := range []string{"views/x.png", "views/y.png", "views/z.png", "scene.blend", "report.html", "rounds/review.json"} {
		if before[name] == "" {
			t.Errorf("%s is missing", name)
		}
	}
	if hero, err := png.DecodeConfig(strings.NewReader(before["hero.png"])); err != nil || hero.Width != 160 {
		t.Errorf("hero.png is %+v: %v", hero, err)
	}

	r.Scene.Object("mug").Position.Z += 0.3
	edited, _ := json.Marshal(r.Scene)
	if err := os.WriteFile(filepath.Join(opts.Dir, "scene.json"), edited, 0o666); err != nil {
		t.Fatal(err)
	}
	again, err := Render(t.Context(), opts)
	if err != nil {
		t.Fatal(err)
	}
	want, _ := r.GLB()
	after := contents(t, opts.Dir)
	if len(again.Faults) != 1 || !bytes.Equal(want, []byte(after["scene.glb"])) || after["hero.png"] == before["hero.png"] || after["history/1/rounds/review.json"] != before["rounds/review.json"] {
		t.Errorf("the edit was not honoured, or the review was lost; faults %q", again.Faults)
	}
}
