package setpiece

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/qmuntal/gltf"

	"setpiece/blender"
	"setpiece/geom"
	"setpiece/internal/picture/raster"
	"setpiece/internal/spatial/framing"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// share returns how much of the main picture the things of a kind take.
func share(r *Result, kind string) float64 {
	const width, height = 200, 150
	st, c := framing.New(r.Graph, r.Scene), r.Scene.Cameras[0]
	counts, pixels := st.Drawing(framing.Shot{Hide: c.Hide}).Mask(raster.View{Camera: c.View(), Width: width, Height: height}).Counts(), 0
	for _, o := range kindsOf(r.Scene, kind) {
		pixels += counts[slices.IndexFunc(st.Objects, func(other scene.Object) bool { return other.ID == o.ID })]
	}
	return float64(pixels) / (width * height)
}

func TestCamerasStandWhereTheWordsPutThem(t *testing.T) {
	t.Parallel()
	pitch := func(c geom.Camera) float64 { _, _, forward := c.Axes(); return math.Asin(forward.Z) * 180 / math.Pi }
	for text, holds := range map[string]func(*Result, geom.Camera) bool{
		"a chair, from a low angle":          func(_ *Result, c geom.Camera) bool { return c.Position.Z < 0.2 && pitch(c) > 10 },
		"a flat lay of a book and a mug":     func(_ *Result, c geom.Camera) bool { return pitch(c) < -89 },
		"an isometric bedroom":               func(_ *Result, c geom.Camera) bool { return c.Field == 0 && math.Abs(pitch(c)+35.26) < 0.1 },
		"a chair seen from behind":           func(_ *Result, c geom.Camera) bool { return c.Position.Y > 1 },
		"a chair, 50 mm lens":                func(_ *Result, c geom.Camera) bool { return math.Abs(c.Field-2*math.Atan(13.5/50)) < 1e-6 },
		"a close-up of a mug on a table":     func(r *Result, _ geom.Camera) bool { return share(r, "mug") > 0.2 },
		"a living room with a tv and a sofa": func(r *Result, _ geom.Camera) bool { return min(share(r, "television"), share(r, "sofa")) > 0.002 },
		"a room with only a tv on the front wall and a sofa against the back wall": func(r *Result, _ geom.Camera) bool {
			return min(share(r, "television"), share(r, "sofa")) > 0
		},
		"a bedroom, from the doorway": func(r *Result, c geom.Camera) bool {
			return c.Position.Distance(kindsOf(r.Scene, "door")[0].Bounds().Center()) < 1 && share(r, "bed") > 0.02
		},
	} {
		if r := mustCompose(t, text, Options{Dir: t.TempDir()}); !r.OK() || !holds(r, r.Scene.Cameras[0].View()) {
			t.Errorf("%q: got %+v, with %q", text, r.Scene.Cameras[0], r.Scene.Warnings.Lines())
		}
	}
}

func TestTheCameraStaysThroughEditsUnlessItMust(t *testing.T) {
	t.Parallel()
	opts := Options{Dir: t.TempDir(), Assets: testAssets}
	last := mustCompose(t, "A lamp and a mug on a table next to a chair", opts)
	for _, step := range []struct {
		text  string
		moves bool
		holds func(*scene.Scene) bool
	}{
		{"remove the mug", false, nil},
		{"make it night and turn off the lamp", false, func(s *scene.Scene) bool { return s.Light.Time == "night" && !s.Object("lamp").Lit }},
		{"switch the lamp back on", false, func(s *scene.Scene) bool { return s.Object("lamp").Lit }},
		{"blur the background", false, func(s *scene.Scene) bool { return s.Cameras[0].Aperture > 0 }},
		{"move the chair 4 m to the right", true, nil},
		{"zoom in on the lamp", true, nil},
		{"move the chair 1 m to the left", false, nil},
		{"move the camera to the left", true, nil},
		{"remove the lamp", false, nil},
		{"reset the camera", true, nil},
	} {
		r, err := Edit(t.Context(), step.text, opts)
		if err != nil {
			t.Fatal(err)
		}
		if moved := r.Scene.Cameras[0].View() != last.Scene.Cameras[0].View(); moved != step.moves || !r.OK() || step.holds != nil && !step.holds(r.Scene) {
			t.Errorf("%q: moved %v, with the light %+v and %q", step.text, moved, r.Scene.Light, r.Scene.Warnings.Lines())
		}
		last = r
	}
	if _, err := Edit(t.Context(), "turn off the chair", opts); !errors.Is(err, ErrInput) {
		t.Errorf("a chair was switched off: %v", err)
	}
}

func TestWordsSwitchLamps(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]bool{
		"an unlit candle": false, "a candle": true, "a street lamp": false, "a street lamp at night": true,
		"a tv that is on": true, "a floor lamp, switched off": false, "a candlelit table": true,
	} {
		r := mustCompose(t, text, Options{})
		if lit := slices.ContainsFunc(r.Scene.Objects, func(o scene.Object) bool { return o.Lit }); lit != want || !r.OK() {
			t.Errorf("%q: lit %v, with %q", text, lit, r.Scene.Warnings.Lines())
		}
	}
}

func TestTheGLBHasItsFloorLightsCamerasAndGrain(t *testing.T) {
	t.Parallel()
	g := &scenegraph.Graph{
		Room: &scenegraph.Room{WallMaterial: "brick"}, Ground: scenegraph.GroundWood, Light: scenegraph.Light{Time: "night"},
		Objects: []scenegraph.Object{{ID: "sofa", Name: "sofa", Asset: "builtin:sofa"}, {ID: "lamp", Name: "floor lamp"}},
		Cameras: []scenegraph.Camera{{}, {Name: "exact", Position: &[3]float64{1, -1, 1}, Target: &[3]float64{1, 1, 1}, FOV: 40}},
	}
	r := composed(t, g, Options{Dir: t.TempDir()})
	doc, err := gltf.Open(filepath.Join(r.Dir, "scene.glb"))
	if err != nil {
		t.Fatal(err)
	}
	nodes := map[string]*gltf.Node{}
	for _, n := range doc.Nodes {
		nodes[n.Name] = n
	}
	for _, name := range []string{"Floor", "sofa", "wall#back"} {
		if m := doc.Materials[*doc.Meshes[*nodes[name].Mesh].Primitives[0].Material]; m.NormalTexture == nil || m.PBRMetallicRoughness.BaseColorTexture == nil {
			t.Errorf("%s has no grain", name)
		}
	}
	if c := nodes["exact"]; c.Camera == nil || c.Translation != [3]float64{1, 1, 1} || c.RotationOrDefault() != [4]float64{0, 0, 0, 1} {
		t.Errorf("a camera that looks along +y is %+v", c)
	}
	if l := nodes["lamp light"]; l == nil || l.Extensions["KHR_lights_punctual"] == nil || l.Extras != nil || nodes["Floor"].Extras != nil {
		t.Errorf("the lamp's light is %+v", l)
	}
	if again, err := Open(r.Dir); err != nil || !reflect.DeepEqual(again.Scene.Cameras, r.Scene.Cameras) {
		t.Errorf("the cameras were not read back: %v", err)
	}
}

func TestAPanoramaOutsideTheFolderIsRefusedIfConfined(t *testing.T) {
	for hdri, want := range map[string]string{"../sky.hdr": "escapes", "absent.exr": "no such file", "notes.txt": "no .hdr", "polyhaven:x": "cache"} {
		g := &scenegraph.Graph{Objects: []scenegraph.Object{{ID: "mug", Name: "mug"}}, Light: scenegraph.Light{HDRI: hdri}}
		if _, err := ComposeGraph(t.Context(), g, Options{Assets: testAssets, AssetDir: t.TempDir(), ConfineAssets: true}); !errors.Is(err, ErrInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", hdri, err)
		}
	}
}

func TestBlenderFileIsAnArtistsFile(t *testing.T) {
	t.Parallel()
	program, err := blender.Find(os.Getenv("SETPIECE_BLENDER"))
	if err != nil || testing.Short() {
		t.Skip("no Blender, or no time for it:", err)
	}
	r := mustCompose(t, "A bedroom at night with only a table lamp on a wooden table, and two chairs", Options{Dir: t.TempDir()})
	var got struct {
		Objects          map[string]struct{ Parent, Collection, Data, Type string }
		Materials, Loose []string
		Images           int
	}
	lastJSON(t, &got, program, "--background", "--factory-startup", "--python-exit-code", "1", "--python", "testdata/blender_outline.py", "--", exported(t, r.Dir, FormatBlend))
	lamp, light := got.Objects["table-lamp"], got.Objects["table-lamp light"]
	if lamp.Parent != "table" || lamp.Collection != "Bedroom" || light.Parent != "table-lamp" || light.Collection != "Lights" || got.Objects[r.Scene.Cameras[0].Name].Type != "CAMERA" {
		t.Errorf("the outline is %+v", got.Objects)
	}
	if a, b := got.Objects["chair#1"].Data, got.Objects["chair#2"].Data; a != "Chair" || b != a {
		t.Errorf("the chairs have the meshes %q and %q", a, b)
	}
	if junk := regexp.MustCompile(`_|\.\d|\d\d\d`); slices.ContainsFunc(got.Materials, junk.MatchString) || got.Images == 0 || len(got.Loose) > 0 {
		t.Errorf("materials %q, with %d pictures, of which %q are not packed", got.Materials, got.Images, got.Loose)
	}
}

func TestThingsOutdoorsAreWhatPeopleMean(t *testing.T) {
	t.Parallel()
	if o := mustCompose(t, "An oak tree", Options{}).Graph.Objects[0]; o.Material != "" || o.Name != "oak tree" {
		t.Errorf("an oak tree is %+v", o)
	}
	if lamp := mustCompose(t, "A bench under a street lamp", Options{}).Scene.Object("street-lamp"); lamp.Position.Z > 0.001 {
		t.Errorf("the lamp is at %v", lamp.Position)
	}
	for text, want := range map[string]scenegraph.Ground{"Two sheep in a field": scenegraph.GroundGrass, "A tractor in a field": scenegraph.GroundFurrows} {
		if s := mustCompose(t, text, Options{Unfurnished: true}).Scene; s.Site.Features[0].Ground != want {
			t.Errorf("%s: its ground is %s", text, s.Site.Features[0].Ground)
		}
	}
}
