package blender

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/format/gltfio"
	"setpiece/internal/mesh/testmesh"
	"setpiece/internal/picture/raster"
	"setpiece/scene"
	"setpiece/scenegraph"
)

const width, height = 96, 72

var camera = geom.Camera{Position: r3.Vector{Y: -3, Z: 2}, Target: r3.Vector{Z: 0.3}, Field: 0.6}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func node(id string, parts ...geom.Part) gltfio.Node {
	return gltfio.Node{Name: id, ID: id, Object: id, Instance: geom.Instance{Mesh: &geom.Mesh{Parts: parts}, Scale: r3.Vector{X: 1, Y: 1, Z: 1}}}
}

// cube is 0.6 m a side, with its top at 0.6 m.
func cube(red, green, blue float64) geom.Part {
	box := geom.Box{Min: r3.Vector{X: -.3, Y: -.3}, Max: r3.Vector{X: .3, Y: .3, Z: .6}}
	return geom.BoxPart(box, &geom.Material{Color: [4]float64{red, green, blue, 1}, Roughness: 0.9})
}

func writeGLB(t *testing.T, nodes ...gltfio.Node) string {
	path := filepath.Join(t.TempDir(), "scène 1.glb")
	if err := os.WriteFile(path, must(gltfio.Encode(nodes)), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func readPNG(path string) image.Image {
	file := must(os.Open(path))
	defer file.Close()
	return must(png.Decode(file))
}

// at returns the colour with which a picture from the camera shows a point.
func at(picture image.Image, p r3.Vector) color.NRGBA {
	x, y, _ := raster.View{Camera: camera, Width: width, Height: height}.Project(p)
	return color.NRGBAModel.Convert(picture.At(int(x), int(y))).(color.NRGBA)
}

var top, aside = r3.Vector{Z: 0.6}, r3.Vector{X: -0.9, Y: -0.4}

// A rig is a real Blender.
type rig struct{ *Process }

// render does a job with one shot, to which it adds the camera, and returns the picture.
func (r rig) render(t *testing.T, job Job, shot Shot) image.Image {
	t.Helper()
	shot.Camera, shot.Width, shot.Height, shot.Picture = camera, width, height, filepath.Join(t.TempDir(), "picture.png")
	job.Shots = []Shot{shot}
	if err := r.Run(t.Context(), job); err != nil {
		t.Fatal(err)
	}
	return readPNG(shot.Picture)
}

// TestBlender runs on the Blender that SETPIECE_BLENDER names, or else on the one installed.
func TestBlender(t *testing.T) {
	home, _ := os.UserHomeDir()
	denoiser, _ := filepath.Glob(filepath.Join(cmp.Or(os.Getenv("XDG_DATA_HOME"), home+"/.local/share"), "setpiece/denoiser/libOpenImageDenoise.so.2"))
	p, err := Start(Options{Path: os.Getenv("SETPIECE_BLENDER"), NoGPU: true, Denoiser: strings.Join(denoiser, "")})
	if errors.Is(err, ErrNotFound) && os.Getenv("SETPIECE_BLENDER") == "" {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	defer p.Close()
	r := rig{p}
	t.Run("grounds", r.grounds)
	t.Run("noise", r.noise)
	t.Run("passes", r.passes)
	t.Run("transparent", r.transparent)
	t.Run("materials", r.materials)
	t.Run("coincident faces", r.coincident)
	t.Run("a hull keeps water out", r.hull)
	t.Run("room and files", r.room)
	t.Run("hours", r.hours)
	t.Run("fog", r.fog)
	t.Run("snow", r.snow)
	t.Run("a lamp lights what is near", r.lamp)
	t.Run("walls have their colour", r.walls)
	t.Run("only what changed is rendered again", r.amend)
	t.Run("shared", r.shared)
	t.Run("a broken file", r.broken)
}

func (r rig) grounds(t *testing.T) {
	red := node("cube", cube(0.6, 0.04, 0.04))
	glb, seen, objects := writeGLB(t, red), map[color.NRGBA]bool{}, []scene.Object{{ID: "cube", Name: "cube", Instance: red.Instance}}
	for _, ground := range scenegraph.Grounds() {
		picture := r.render(t, Job{GLB: glb, Scene: &scene.Scene{Ground: ground, Objects: objects}}, Shot{Quality: QualityDraft})
		if c := at(picture, top); c.R < 170 || c.R > 245 || c.G > 90 || c.B > 90 {
			t.Errorf("%s: a red of 203 came out as %v", ground, c)
		}
		c := at(picture, aside)
		hue := map[scenegraph.Ground]bool{
			scenegraph.GroundGrass: c.G > c.R && c.G > c.B, scenegraph.GroundWater: c.B > c.R, scenegraph.GroundSnow: c.R > 190,
			scenegraph.GroundWood: c.R > c.B+40, scenegraph.GroundSand: c.R > c.B+30,
		}
		if right, known := hue[ground]; known && !right || seen[c] || min(c.R, c.G, c.B) == 255 {
			t.Errorf("%s came out as %v", ground, c)
		}
		seen[c] = true
	}
}

// noise compares neighbouring pixels on the shaded side of a cube, which only bounced light reaches.
func (r rig) noise(t *testing.T) {
	turned := node("cube", cube(0.6, 0.6, 0.6))
	turned.Rotation = geom.Yaw(math.Pi / 4)
	for _, quality := range []Quality{QualityDraft, QualityStandard} {
		picture := r.render(t, Job{GLB: writeGLB(t, turned), Scene: &scene.Scene{Ground: scenegraph.GroundSand}}, Shot{Quality: quality})
		roughness, last := 0.0, 0.0
		for i := range 13 {
			level := float64(at(picture, r3.Vector{X: 0.21, Y: -0.21, Z: 0.1 + 0.03*float64(i)}).R)
			if i > 0 {
				roughness += math.Abs(level-last) / 12
			}
			last = level
		}
		if roughness > 3 {
			t.Errorf("%s: neighbours differ by %.1f levels", quality, roughness)
		}
	}
}

// passes takes every pixel of the cube back to the world through its depth and the camera's matrices.
func (r rig) passes(t *testing.T) {
	dir := t.TempDir()
	r.render(t, Job{GLB: writeGLB(t, node("cube#1", cube(1, 1, 1)))}, Shot{Passes: dir})
	var c calibration
	if err := json.Unmarshal(must(os.ReadFile(filepath.Join(dir, "camera.json"))), &c); err != nil {
		t.Fatal(err)
	}
	depths, mask := must(os.ReadFile(filepath.Join(dir, "depth.npy")))[128:], readPNG(filepath.Join(dir, "mask.png")).(*image.Gray16)
	box, marked, astray := geom.Box{Min: r3.Vector{X: -.3, Y: -.3}, Max: r3.Vector{X: .3, Y: .3, Z: .6}}, 0, 0
	for i := range width * height {
		if int(mask.Gray16At(i%width, i/width).Y) != c.MaskValues["cube#1"] {
			continue
		}
		z, k := float64(math.Float32frombits(binary.LittleEndian.Uint32(depths[4*i:]))), c.Intrinsics
		var world r3.Vector
		for axis, v := range []float64{(float64(i%width) + 0.5 - k[0][2]) / k[0][0] * z, (float64(i/width) + 0.5 - k[1][2]) / k[1][1] * z, z} {
			row := c.WorldToCamera[axis]
			world = world.Add(r3.Vector{X: row[0], Y: row[1], Z: row[2]}.Mul(v - row[3]))
		}
		point := geom.Box{Min: world, Max: world}
		if marked++; !box.Grow(0.04).Meets(point) || box.Grow(-0.04).Meets(point) {
			astray++
		}
	}
	if marked < 400 || astray > 0 {
		t.Errorf("%d of the cube's %d pixels lie off its surface", astray, marked)
	}
	if n := at(readPNG(filepath.Join(dir, "normal.png")), top); n.B < 250 || n.R < 120 || n.R > 136 {
		t.Errorf("the normal of the top is %v, want +Z", n)
	}
}

func (r rig) transparent(t *testing.T) {
	picture := r.render(t, Job{GLB: writeGLB(t, node("cube", cube(1, 1, 1))), Scene: &scene.Scene{Ground: scenegraph.GroundGrass}}, Shot{Transparent: true})
	if cube, ground, shadow := at(picture, top).A, at(picture, aside).A, at(picture, r3.Vector{X: 0.5, Y: 0.2}).A; cube < 250 || ground > 30 || shadow < 60 {
		t.Errorf("opacity: cube %d, ground %d, shadow %d", cube, ground, shadow)
	}
}

func (r rig) coincident(t *testing.T) {
	picture := r.render(t, Job{GLB: writeGLB(t, node("cube", cube(0.6, 0.6, 0.6), cube(0.7, 0.7, 0.7)))}, Shot{})
	if c := at(picture, top); c.G < 170 {
		t.Errorf("a pale top came out as %v", c)
	}
}

func (r rig) hull(t *testing.T) {
	tub := testmesh.Cup(0.7, 0.8, 0.2).Parts[0]
	tub.Material = cube(0.8, 0.05, 0.05).Material
	picture := r.render(t, Job{GLB: writeGLB(t, node("tub", tub)), Scene: &scene.Scene{Ground: scenegraph.GroundWater, Waterline: 0.12}}, Shot{Quality: QualityDraft})
	if in, out := at(picture, r3.Vector{}), at(picture, r3.Vector{Y: -0.75, Z: 0.03}); in.R < 2*min(127, in.B) || out.R > 150 {
		t.Errorf("its floor came out as %v, and its side under the water as %v", in, out)
	}
}

func (r rig) room(t *testing.T) {
	room := &scene.Room{Width: 3, Depth: 3, Height: 2.5, Openings: []scene.Opening{{Kind: "window", Wall: scene.BackWall, Width: 1, Sill: 1, Height: 1}}}
	nodes := []gltfio.Node{node("cube", cube(0.04, 0.04, 0.6))}
	for _, w := range scene.Walls() {
		nodes = append(nodes, node(w.ID(), room.Wall(w).Mesh.Parts...))
	}
	dir := t.TempDir()
	job := Job{GLB: writeGLB(t, nodes...), Scene: &scene.Scene{Room: room}, Blend: filepath.Join(dir, "a.blend")}
	if c := at(r.render(t, job, Shot{Hide: []string{scene.FrontWall.ID()}}), top); c.B < 150 || c.R > 110 {
		t.Errorf("through the wall that is cut away, a blue cube came out as %v", c)
	}
	if size := must(os.Stat(job.Blend)).Size(); size < 10_000 {
		t.Errorf("the .blend file has %d bytes", size)
	}
}

func (r rig) broken(t *testing.T) {
	path := filepath.Join(t.TempDir(), "broken.glb")
	t.Setenv("TMPDIR", filepath.Dir(path)) // for the kept log
	if err := os.WriteFile(path, []byte("glTF, but no more"), 0o644); err != nil {
		t.Fatal(err)
	}
	if err := r.Run(t.Context(), Job{GLB: path}); err == nil || !strings.Contains(err.Error(), "its log is in") {
		t.Errorf("got %v, want a failure with a log", err)
	}
}
