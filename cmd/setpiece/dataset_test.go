package main

import (
	"encoding/json"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"setpiece/blender"
)

func TestDatasetResumesAndIsTheSameOnTemporal(t *testing.T) {
	if _, err := blender.Find(""); err != nil {
		t.Skip(err)
	}
	w := newWorkshop(t, 1)
	address := w.temporal()
	run := func(dir, pictures string, args ...string) string {
		return w.finish(w.command(append([]string{
			"dataset", "prompts.txt", "-o", dir, "-n", pictures, "--views", "2", "--categories", "table,cup",
			"--width", "96", "--height", "72", "--quality", "draft", "--sources", "builtin,placeholder",
		}, args...)...))
	}
	read := func(path ...string) []byte {
		data, err := os.ReadFile(filepath.Join(w.dir, filepath.Join(path...)))
		w.check(err)
		return data
	}
	find := func(pattern string) []string {
		paths, _ := filepath.Glob(filepath.Join(w.dir, pattern))
		return paths
	}
	halves := "--split=1,1,0"
	run("local", "2", halves)
	if said := run("local", "3", halves); !strings.Contains(said, "1 made already, 1 to make") || len(find("local/images/train/*")) != 2 || len(find("local/labels/val/*")) != 1 {
		t.Errorf("a larger set has %q: %s", find("local/images/*/*"), said)
	}
	worker := w.command("worker", "--temporal", address)
	w.check(worker.Start())
	t.Cleanup(func() { _ = worker.Wait() })
	run("queued", "3", halves, "--temporal", address)
	for _, name := range []string{"annotations/instances_train.json", "annotations/amodal_val.json", "bop/val/000001/scene_gt.json"} {
		if string(read("local", name)) != string(read("queued", name)) {
			t.Errorf("%s differs", name)
		}
	}

	// Blender's depth, under the mask that Setpiece draws, is within the thing's own reach.
	var poses map[int][]struct {
		Model int        `json:"obj_id"`
		At    [3]float64 `json:"cam_t_m2c"`
	}
	var models map[int]struct{ Diameter float64 }
	w.check(json.Unmarshal(read("local/bop/train/000000/scene_gt.json"), &poses))
	w.check(json.Unmarshal(read("local/bop/models/models_info.json"), &models))
	depth, err := png.Decode(strings.NewReader(string(read("local/bop/train/000000/depth/000001.png"))))
	w.check(err)
	mask, err := png.Decode(strings.NewReader(string(read("local/bop/train/000000/mask_visib/000001_000000.png"))))
	w.check(err)
	pose, all, near := poses[1][0], 0, 0
	for i := range 96 * 72 {
		if mask.At(i%96, i/96) != (color.Gray{}) {
			z, _, _, _ := depth.At(i%96, i/96).RGBA()
			if all++; math.Abs(float64(z)-pose.At[2]) < models[pose.Model].Diameter/2 {
				near++
			}
		}
	}
	if all == 0 || near < all*9/10 {
		t.Errorf("%d of %d pixels have the thing's depth", near, all)
	}

	if said := run("local", "3", "--split", "0,0,1"); !strings.Contains(said, "0 to make") || len(find("local/images/test/*")) != 3 || len(find("local/*/train")) != 0 {
		t.Errorf("another split leaves %q: %s", find("local/images/*/*"), said)
	}
	w.check(os.Remove(find("local/scenes/shots/*/0/depth.png")[0]))
	if said := run("local", "3", "--dry-run"); !strings.Contains(said, "1 to make") {
		t.Errorf("a file is gone: %s", said)
	}
}

func TestDatasetWithoutBlenderSaysSoAndWritesNothing(t *testing.T) {
	w := newWorkshop(t, 1)
	said, _ := w.command("dataset", "prompts.txt", "-o", "set", "--blender", "nowhere").CombinedOutput()
	if !strings.Contains(string(said), blender.ErrNotFound.Error()) || exists(filepath.Join(w.dir, "set")) {
		t.Errorf("it said: %s", said)
	}
}
