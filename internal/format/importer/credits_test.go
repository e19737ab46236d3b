package importer

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"setpiece/assets"
	"setpiece/geom"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/mesh/testmesh"
	"setpiece/internal/runfolder"
	"setpiece/scene"
)

func TestCreditsSurviveAnImport(t *testing.T) {
	want := assets.Credit{Title: "Crate", Author: "Example Studio", License: "CC BY 4.0", URL: "https://example.com/1"}
	run := func(c assets.Credit) *scene.Scene {
		in := geom.Instance{Mesh: testmesh.Block(1, 1, 1), Scale: meshops.Even(1)}
		return &scene.Scene{Version: scene.Version, Objects: []scene.Object{{ID: "crate", Object: "crate", Name: "crate", Credit: c, Instance: in}}}
	}
	for name, c := range map[string]struct{ inGLB, inJSON assets.Credit }{"in the GLB": {inGLB: want}, "in an older run's scene.json": {inJSON: want}} {
		dir := t.TempDir()
		path := filepath.Join(dir, runfolder.GLBFile)
		glb, glbErr := runfolder.GLB(run(c.inGLB))
		text, jsonErr := json.Marshal(run(c.inJSON))
		if err := errors.Join(glbErr, jsonErr, os.WriteFile(path, glb, 0o666), os.WriteFile(filepath.Join(dir, runfolder.SceneFile), text, 0o666)); err != nil {
			t.Fatal(err)
		}
		if _, s, err := Read(path); err != nil || s.Objects[0].Credit != want {
			t.Errorf("%s: got %+v, %v", name, s, err)
		}
	}
}
