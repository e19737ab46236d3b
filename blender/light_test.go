package blender

import (
	"context"
	"image"
	"math"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/format/gltfio"
	"setpiece/scene"
	"setpiece/scenegraph"
)

func (r rig) lit(t *testing.T, light scenegraph.Light) image.Image {
	return r.render(t, Job{GLB: writeGLB(t, node("cube", cube(0.6, 0.6, 0.6))), Scene: &scene.Scene{Ground: scenegraph.GroundConcrete, Light: light}}, Shot{})
}

func (r rig) hours(t *testing.T) {
	noon, night, sunset := at(r.lit(t, scenegraph.Light{Time: "noon"}), top), at(r.lit(t, scenegraph.Light{Time: "night"}), top), at(r.lit(t, scenegraph.Light{Time: "sunset"}), top)
	if night.G > noon.G/2 || night.G < 35 || night.B <= night.R || sunset.R <= sunset.G+10 {
		t.Errorf("a grey cube is %v at noon, %v at sunset and %v at night", noon, sunset, night)
	}
	if more := at(r.lit(t, scenegraph.Light{Time: "night", Exposure: 2}), top); more.G < night.G+40 {
		t.Errorf("two stops made %v of %v", more, night)
	}
	if c := at(r.lit(t, scenegraph.Light{HDRI: "forest"}), top); c.G < 120 || c == noon {
		t.Errorf("under a panorama it is %v", c)
	}
	left, right := r3.Vector{X: -0.55}, r3.Vector{X: 0.55}
	if picture := r.lit(t, scenegraph.Light{From: scenegraph.FromRight}); at(picture, left).G+20 > at(picture, right).G {
		t.Errorf("lit from the right, the ground is %v to its left and %v to its right", at(picture, left), at(picture, right))
	}
}

func (r rig) fog(t *testing.T) {
	near, far := r3.Vector{X: -0.8, Y: -0.7}, r3.Vector{X: -1.2, Y: 2.6}
	job := Job{GLB: writeGLB(t, node("cube", cube(0.6, 0.6, 0.6))), Scene: &scene.Scene{Ground: scenegraph.GroundAsphalt, Light: scenegraph.Light{Weather: "fog"}}}
	if picture := r.render(t, job, Shot{}); at(picture, far).G < at(picture, near).G+25 {
		t.Errorf("asphalt is %v near by and %v far away", at(picture, near), at(picture, far))
	}
}

func (r rig) snow(t *testing.T) {
	red := node("cube", cube(0.6, 0.04, 0.04))
	for _, c := range []struct {
		name    string
		ground  scenegraph.Ground
		weather scenegraph.Weather
		capped  bool
	}{
		{"crate", scenegraph.GroundGrass, "snow", true},
		{"cat", scenegraph.GroundAsphalt, "snow", false},
		{"bush", scenegraph.GroundSnow, "", true},
		{"crate", scenegraph.GroundSnow, "", false},
	} {
		s := &scene.Scene{Ground: c.ground, Light: scenegraph.Light{Weather: c.weather}, Objects: []scene.Object{{ID: "cube", Name: c.name, Instance: red.Instance}}}
		picture := r.render(t, Job{GLB: writeGLB(t, red), Scene: s}, Shot{Quality: QualityDraft})
		if ground, lid := at(picture, aside), at(picture, top); ground.B < 130 || ground.B < ground.G-5 || (lid.G > 150) != c.capped {
			t.Errorf("%+v: the ground is %v, and the top %v", c, ground, lid)
		}
	}
}

func (r rig) lamp(t *testing.T) {
	shade := geom.BoxPart(geom.Box{Min: r3.Vector{X: -.1, Y: -.1, Z: .3}, Max: r3.Vector{X: .1, Y: .1, Z: .5}}, &geom.Material{Color: [4]float64{1, 1, 1, 1}, Emission: [3]float64{1, 1, 1}})
	lamp, near, far := node("lamp", shade), r3.Vector{X: 0.3, Y: -0.3}, r3.Vector{X: -1.3, Y: 2}
	for _, on := range []bool{true, false} {
		s := &scene.Scene{Light: scenegraph.Light{Time: "night"}, Objects: []scene.Object{{ID: "lamp", Name: "table lamp", Instance: lamp.Instance, Lit: on}}}
		picture := r.render(t, Job{GLB: writeGLB(t, lamp), Scene: s}, Shot{})
		if a, b := at(picture, near), at(picture, far); on != (int(a.R) > 2*int(b.R)) || on != (a.R > a.B) {
			t.Errorf("on %v: the ground is %v by the lamp and %v far from it", on, a, b)
		}
	}
}

func (r rig) walls(t *testing.T) {
	room := &scene.Room{Width: 3, Depth: 2, Height: 2.5, WallColor: "green"}
	var nodes []gltfio.Node
	for _, wall := range room.Shell() {
		nodes = append(nodes, node(wall.ID, wall.Mesh.Parts...))
	}
	picture := r.render(t, Job{GLB: writeGLB(t, nodes...), Scene: &scene.Scene{Room: room}}, Shot{Hide: []string{scene.FrontWall.ID()}})
	if c := at(picture, r3.Vector{Y: 1, Z: 0.6}); c.G < 80 || c.G < c.R+30 || c.G < c.B+30 {
		t.Errorf("a green wall came out as %v", c)
	}
}

// amend moves one of two cubes, and compares the picture that is patched with one that is rendered whole.
func (r rig) amend(t *testing.T) {
	take := func(x float64, amend bool) image.Image {
		small, still := node("small", cube(0.6, 0.04, 0.04)), node("still", cube(0.04, 0.04, 0.6))
		small.Scale, small.Position, still.Position.X = small.Scale.Mul(0.3), r3.Vector{X: x, Y: -0.5}, -0.7
		shot := Shot{Camera: camera, Width: 200, Height: 150, Picture: filepath.Join(t.TempDir(), "picture.png")}
		if err := r.Run(t.Context(), Job{GLB: writeGLB(t, small, still), Shots: []Shot{shot}, Amend: amend}); err != nil {
			t.Fatal(err)
		}
		return readPNG(shot.Picture)
	}
	before, patched, whole := take(0.3, false), take(0.7, true), take(0.7, false)
	kept, astray, moved := 0, 0, 0
	for i := range 200 * 150 {
		green := func(picture image.Image) float64 {
			_, g, _, _ := picture.At(i%200, i/200).RGBA()
			return float64(g >> 8)
		}
		if green(before) == green(patched) {
			kept++
		}
		if math.Abs(green(patched)-green(whole)) > 20 {
			astray++
		}
		if math.Abs(green(before)-green(whole)) > 20 {
			moved++
		}
	}
	if kept < 200*150*2/3 || astray > moved/20 {
		t.Errorf("%d pixels were kept; %d are wrong, of %d that changed", kept, astray, moved)
	}
}

// shared has another process, whose own Blender would fail, borrow this one.
func (r rig) shared(t *testing.T) {
	socket := filepath.Join(t.TempDir(), "s")
	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan bool)
	listener := must(net.Listen("unix", socket))
	go func() { r.Share(ctx, listener, time.Hour); close(ended) }()
	defer func() { stop(); <-ended }()
	borrower := must(Start(Options{Path: os.Args[0], Warm: func(context.Context) (net.Conn, error) { return net.Dial("unix", socket) }}))
	defer borrower.Close()
	told := 0
	job := Job{GLB: writeGLB(t, node("cube", cube(0.6, 0.04, 0.04))), Scene: &scene.Scene{Room: &scene.Room{Width: 9, Depth: 9, Height: 3}}, Progress: func(int) { told++ }}
	if c := at(rig{borrower}.render(t, job, Shot{}), top); c.R < 150 || c.G > 90 || told != 1 {
		t.Errorf("got %v, and was told of %d pictures", c, told)
	}
}
