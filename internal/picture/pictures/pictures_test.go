package pictures

import (
	"errors"
	"image"
	"image/gif"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/blender"
	"setpiece/geom"
	"setpiece/internal/base/fault"
	"setpiece/internal/format/gltfio"
	"setpiece/internal/mesh/testmesh"
	"setpiece/internal/spatial/framing"
	"setpiece/scene"
	"setpiece/scenegraph"
)

func study() *scene.Scene {
	return &scene.Scene{
		Room: &scene.Room{Width: 4, Depth: 2, Height: 2.5, Openings: []scene.Opening{{Kind: "window", Wall: scene.BackWall, Center: 1, Width: 1, Sill: 1, Height: 1}}},
		Objects: []scene.Object{{ID: "table", Object: "table", Name: "table", Instance: geom.Instance{
			Mesh: testmesh.Table(1.2, 0.8, 0.75), Pose: geom.Pose{Position: r3.Vector{X: -1}}, Scale: r3.Vector{X: 1, Y: 1, Z: 1},
		}}},
	}
}

func TestMakeWritesEveryPictureOfARoom(t *testing.T) {
	p, err := blender.Start(blender.Options{Path: os.Getenv("SETPIECE_BLENDER")})
	if err != nil {
		t.Skip(err)
	}
	defer p.Close()
	s, dir := study(), t.TempDir()
	s.Cameras = []scene.Camera{framing.New(nil, s).Camera(scenegraph.Camera{}, 50.0/90)}
	var nodes []gltfio.Node
	for _, o := range framing.New(nil, s).Objects {
		nodes = append(nodes, gltfio.Node{Name: o.ID, ID: o.ID, Instance: o.Instance})
	}
	data, err := gltfio.Encode(nodes)
	glb := filepath.Join(dir, "scene.glb")
	if err := errors.Join(err, os.WriteFile(glb, data, 0o644)); err != nil {
		t.Fatal(err)
	}
	if err := Make(t.Context(), p, nil, s, glb, Settings{Quality: blender.QualityDraft, Width: 50, Height: 90, Turntable: 3, Passes: true}, dir); err != nil {
		t.Fatal(err)
	}
	open := func(name string) *os.File {
		file, err := os.Open(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = file.Close() })
		return file
	}
	for _, name := range []string{Blend, TopDown, Perspective, EyeLevel, FloorPlan, "views/x.png", "passes/depth.npy", "turntable/002/camera.json"} {
		open(name)
	}
	if c, _, err := image.DecodeConfig(open(Hero)); err != nil || c.Width != 50 || c.Height != 90 {
		t.Errorf("the hero picture is %d×%d: %v", c.Width, c.Height, err)
	}
	if animation, err := gif.DecodeAll(open(Animation)); err != nil || len(animation.Image) != 3 {
		t.Errorf("want three frames: %v", err)
	}
}

func TestPlanIsToScale(t *testing.T) {
	picture := Plan(study(), 800)
	inside, glass := image.Rectangle{}, image.Rectangle{}
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			switch pixel := image.Rect(x, y, x+1, y+1); picture.NRGBAAt(x, y) {
			case paper:
				inside = inside.Union(pixel)
			case glazing:
				glass = glass.Union(pixel)
			}
		}
	}
	near := func(a, b int) bool { return max(a-b, b-a) <= 2 }
	metre := inside.Dx() / 4
	if !near(inside.Dy(), 2*metre) || !near(glass.Dx(), metre) || !near(glass.Max.X, inside.Max.X-metre/2) || !near(glass.Max.Y, inside.Min.Y) {
		t.Errorf("a 4 × 2 m room is at %v, and its window at %v", inside, glass)
	}
}

func TestBadSettingsAreRefusedByName(t *testing.T) {
	for want, s := range map[string]Settings{"quality": {Quality: "best"}, "resolution": {Width: 20000}, "turntable": {Turntable: -1}} {
		if err := s.Check(); !errors.Is(err, fault.ErrInput) || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%+v: got %v", s, err)
		}
	}
}
