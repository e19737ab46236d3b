package shape_test

import (
	"errors"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/mesh/shape"
)

var others = map[string]string{"red cube": "paint body #f00; box 10 10 10 on 0 0 0", "loop": "use loop", "fork": "use fork; use fork"}

func build(t *testing.T, text string) *geom.Mesh {
	t.Helper()
	mesh, err := shape.Build(text, others)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return mesh
}

// measure returns the volume in cm³ and the area in cm² of the parts that keep accepts.
func measure(mesh *geom.Mesh, keep func(geom.Part) bool) (volume, area float64) {
	for _, part := range mesh.Parts {
		for _, t := range part.Triangles {
			if normal := meshops.Area(&part, t); keep == nil || keep(part) {
				volume, area = volume+1e6*normal.Dot(part.Positions[t[0]].Vector())/6, area+1e4*normal.Norm()/2
			}
		}
	}
	return volume, area
}

// volumes are known from geometry. A surface that is open or inside out would miss them.
var volumes = map[string]float64{
	"box 10 20 30 on 0 0 0":                               6000,
	"box 10 10 10 round 2 on 0 0 0":                       216 + 6*36*2 + 3*math.Pi*4*6 + 4*math.Pi*8/3,
	"box 10 10 10 wall 1 on 0 0 0":                        1000 - 8*8*9,
	"box 10 10 9 taper .5 on 0 0 0":                       3 * (100 + 50 + 25),
	"ball 10 20 30 on 0 0 0":                              math.Pi * 1000,
	"cyl 10 10 wall 1 on 0 0 0":                           math.Pi * (250 - 16*9),
	"cone 10 0 12 on 0 0 0":                               math.Pi * 100,
	"ring 20 8 on 0 0 0":                                  2 * math.Pi * math.Pi * 160,
	"lathe 5 10, 5 0 wall 1":                              math.Pi * (250 - 16*9),
	"tube 10, 0 0 5, 10 0 5":                              math.Pi * (250 + 500.0/3),
	"rod 10, 0 0 0, 0 0 10":                               math.Pi * 250,
	"slab y 2, 0 0, 10 0, 10 4, 4 4,\n 4 10, 0 10":        128,
	"box 2 2 2 on 5 5 0 mirror x y repeat 3 0 0 4":        96,
	"box 2 2 2 on 5 0 0 around 6 scale 1 2 3":             288,
	"box 10 10 10 at 0 0 3":                               800,
	"use red_cube scale 2":                                8000,
	"blend 0 { box 10 10 10 on 0 0 0; cut cyl 6 30 }":     1000 - 90*math.Pi,
	"blend 0 { ball 10 on 0 0 0; ball 10 on 0 0 0 }":      math.Pi * 500 / 3,
	"blend 0 { rod 10, 0 0 0, 0 0 10; ring 2 1 at 0 0 5}": math.Pi * 250,
}

func TestVolumes(t *testing.T) {
	for text, want := range volumes {
		mesh := build(t, text)
		if got, _ := measure(mesh, nil); math.Abs(got/want-1) > 0.04 {
			t.Errorf("%s: got %.1f cm³, want %.1f", text, got, want)
		}
		if !reflect.DeepEqual(mesh, build(t, text)) {
			t.Errorf("%s: a second build differs", text)
		}
	}
}

func TestBlendAgreesWithPlainSolids(t *testing.T) {
	for _, solid := range []string{
		"box 10 14 8 round 2 taper .7", "box 12 12 8 wall 2", "cone 12 6 9 sides 5", "ball 8 12 16 turn 20 30 40",
		"lathe 3 0, 6 4, 2 10 smooth", "slab x 4, 0 0, 10 0, 3 9 round 1", "tube 5, 0 0 0, 8 0 2, 9 6 9 smooth", "ring 10 5 arc 200",
	} {
		want, _ := measure(build(t, solid+" on 0 0 0"), nil)
		if got, _ := measure(build(t, "blend 0 { "+solid+" on 0 0 0 }"), nil); math.Abs(got/want-1) > 0.06 {
			t.Errorf("%s: %.1f cm³ blended, and %.1f plain", solid, got, want)
		}
	}
}

func TestModifiersApplyInOrder(t *testing.T) {
	for text, want := range map[string]r3.Vector{
		"box 10 20 30 turn x 90 on 0 0 0":               {X: 0.1, Y: 0.3, Z: 0.2},
		"box 2 2 2 on 10 0 0 mirror x turn z 90":        {X: 0.02, Y: 0.22, Z: 0.02},
		"box 2 2 2 mirror x on 10 0 0":                  {X: 0.02, Y: 0.02, Z: 0.02},
		"box 4 4 4 on 0 0 0; stick box 2 2 2 at 0 0 50": {X: 0.04, Y: 0.04, Z: 0.05},
	} {
		if got := build(t, text).Bounds().Size(); got.Distance(want) > 1e-6 {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
}

func red(p geom.Part) bool { return p.Material.Color == [4]float64{1, 0, 0, 1} }

func TestStains(t *testing.T) {
	for text, want := range map[string]float64{
		"box 10 10 10 on 0 0 0; stain box 20 20 1 at 0 0 3 #f00":                 40,
		"box 10 10 10 on 0 0 0; stain cyl 6 2 at 0 0 10 #f00":                    9 * math.Pi,
		"rod 4, 0 0 0, 0 0 40; stain box 9 9 2 at 0 0 5 repeat 4 0 0 10 #f00":    32 * math.Pi,
		"blend 0 { ball 10 on 0 0 0; stain box 20 20 4 at 0 0 5 #f00 }":          40 * math.Pi,
		"{ box 1 1 1 on 0 0 0 }; { box 1 1 1 on 5 0 0; stain ball 50 #f00 }":     6,
		"box 1 1 1 on 0 0 0 repeat 3 2 0 0 #f00 #00f":                            12,
		"use red_cube; use red_cube body #00f at 20 0 0":                         600,
		"{ paint #f00; box 1 1 1 on 0 0 0 }; box 1 1 1 on 5 0 0 // a note; #f00": 6,
	} {
		if _, got := measure(build(t, text), red); math.Abs(got/want-1) > 0.05 {
			t.Errorf("%s: %.1f cm² are red, want %.1f", text, got, want)
		}
	}
}

func TestNames(t *testing.T) {
	mesh := build(t, "paint body #00f; part top shelf; box 5 5 5 on 20 0 0; part leg; use red_cube")
	var got []string
	for _, part := range mesh.Parts {
		got = append(got, part.Name+"="+part.Material.Name)
	}
	if want := []string{"top shelf=body", "leg=red cube"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

var faults = map[string]string{
	"":                           "there is no solid",
	"\n\nbal 3":                  `line 3: there is no statement "bal"; did you mean "ball"?`,
	"box 1 2":                    "line 1: 2 numbers do not fit here; write box WIDTH DEPTH HEIGHT",
	"box 1 2 -3":                 "with positive numbers",
	"ball NaN":                   "out of range",
	"ball 1e30":                  "out of range",
	"ball 3 on 0 0 0 miror x":    `did you mean "mirror"?`,
	"box 3 3 3 on 0 0 0 round 1": "straight after the solid's numbers",
	"ball 3 #12":                 "#rrggbb",
	"paint body #123 glos":       `did you mean "gloss"?`,
	"ball 3; cut ball 1":         "inside blend 0 { }",
	"{\nball 3":                  "line 1: this block is not closed",
	"ball 3 }":                   "closes nothing",
	"ball 10":                    "under the ground",
	"box .01 .01 .01 on 0 0 0":   "real size in centimetres",
	"blend 0 { ball 3 on 0 0 0; cut ball 9 }": "nothing is left",
	"use red_cub":                              "did you mean red_cube?",
	"use loop":                                 "nested too deeply",
	"use fork":                                 "nested too deeply",
	"ball 1 scale 1000 scale 1000":             "scale is out of range",
	"ball 1 repeat 2.5 1 0 0":                  "whole number",
	"ball 1 around 2000 around 2000":           "over 2000 solids",
	"ball 9 on 0 0 0 around 2000":              "over 100000 triangles",
	"ball 1 mirror" + strings.Repeat(" x", 40): "over 2000 solids",
	"ball 1" + strings.Repeat(" on 0 0 0", 99): "over 64 modifiers",
	strings.Repeat("{", 5000):                  "nested too deeply",
	strings.Repeat("ball 1\n", 5000):           "35000 bytes",
	"blend 9 { lathe 9 0" + strings.Repeat(", 9 9, 8 1", 99) + " smooth around 500 }": "too long to mesh",
}

func TestErrors(t *testing.T) {
	for text, want := range faults {
		if _, err := shape.Build(text, others); !errors.As(err, new(*shape.Error)) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %q", text, err, want)
		}
	}
}

// FuzzBuild checks that any text gives an error or a sound mesh.
func FuzzBuild(f *testing.F) {
	for text := range volumes {
		f.Add(text)
	}
	f.Add("paint a #123 wood; tube 1, 0 0 1, 0 0 1, 0 0 1 0, 0 0 1 smooth; stick { ball 1 } at 1 1 1 a; stain lathe 0 0, 0 0 wall 1 #fff")
	f.Add("slab z 1, 0 0, 0 0, 0 0 round 1 on 0 0 0; rod 1, 0 0 0, 0 0 5, 0 0 0; stain {}; blend 1 { cut ball 1 }")
	f.Fuzz(func(t *testing.T, text string) {
		mesh, err := shape.Build(text, others)
		if err != nil {
			return
		}
		for _, part := range mesh.Parts {
			for i, p := range part.Positions {
				if !(p.Vector().Norm() < 1e7) || !(math.Abs(part.Normals[i].Vector().Norm()-1) < 1e-3) {
					t.Fatalf("vertex %v has the normal %v", p, part.Normals[i])
				}
			}
		}
	})
}
