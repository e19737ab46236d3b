package sceneeval

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/format/gltfio"
	"setpiece/internal/mesh/testmesh"
	"setpiece/internal/research/eval/exhibit"
)

// block stands at x, y, z, turned by so many quarters.
func block(name string, width, depth, height, x, y, z, quarters float64) gltfio.Node {
	in := geom.InPlace(testmesh.Block(width, depth, height))
	in.Pose = geom.Pose{Position: r3.Vector{X: x, Y: y, Z: z}, Rotation: geom.Yaw(quarters * math.Pi / 2)}
	return gltfio.Node{Name: name, Instance: in}
}

// furnished returns a room of 6 by 4 m.
func furnished(t *testing.T, things ...gltfio.Node) *exhibit.Exhibit {
	t.Helper()
	e, err := exhibit.Of(append(things,
		block("Floor", 6.2, 4.2, 0.1, 0, 0, -0.1, 0),
		block("Wall back", 6, 0.1, 2.5, 0, 2.05, 0, 0), block("Wall front", 6, 0.1, 2.5, 0, -2.05, 0, 0),
		block("Wall left", 0.1, 4, 2.5, -3.05, 0, 0, 0), block("Wall right", 0.1, 4, 2.5, 3.05, 0, 0, 0),
	))
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestEachLabelGetsTheAnswerThatThePlanGives(t *testing.T) {
	e := furnished(t,
		block("double bed", 1.6, 2, 0.5, -2, 1, 0, 0), block("bedside table", 0.4, 0.4, 0.5, -0.9, 1.8, 0, 0), block("table lamp", 0.2, 0.2, 0.4, -0.9, 1.8, 0.5, 0),
		block("painting", 1, 0.03, 0.6, -2, 1.985, 1.2, 0), block("chandelier", 0.5, 0.5, 0.5, 0, 0, 2, 0), block("door", 0.9, 0.1, 2, 2.4, -2.05, 0, 0),
		block("dining table", 1.2, 0.8, 0.75, 1.5, 0, 0, 0), block("chair.001", 0.4, 0.4, 0.7, 1.5, 0.9, 0, 0), block("chair.002", 0.4, 0.4, 0.7, 1.5, -0.9, 0, 2),
		block("chair.003", 0.4, 0.4, 0.7, 0.6, 0, 0, 1), block("chair.004", 0.4, 0.4, 0.7, 2.4, 0, 0, 1),
	)
	const counts = "eq,1,bed; eq,1,nightstand; eq,1,lamp; eq,1,painting; eq,1,chandelier; eq,1,dining_table; ge,3,chair; lt,1,sofa"
	for label, want := range map[string]bool{
		"eq,1,right,0,bed,nightstand": true, "eq,1,left_side,0,bed,nightstand": false, "eq,1,right_of,1,nightstand,bed": true,
		"eq,1,on_top_of,0,nightstand,lamp": true, "eq,1,on,0,bed,lamp": false, "eq,1,outside,0,bed,lamp": true,
		"eq,1,next_to,0,bed,nightstand": true, "eq,1,near,0,bed,nightstand": false, "eq,1,across,0,bed,dining_table": true, "eq,1,far,0,bed,dining_table": false,
		"eq,3,face,0,dining_table,chair": true, "eq,2,long_side,0,dining_table,chair": true, "eq,1,short_side,0,dining_table,chair": false,
		"eq,1,surround,0,dining_table,chair:0,chair:1,chair:2,chair:3": true, "ge,1,surround,0,bed,chair:0,chair:1,chair:2,chair:3": false,
		"eq,1,matching,0,bed,lamp": true, "eq,0,near,0,bed,sofa": false,
		"eq,1,corner,bed,room": true, "eq,1,corner,dining_table,room": false, "eq,1,middle,chandelier,room": true, "eq,1,middle,nightstand,room": false,
		"eq,1,on,painting,wall": true, "eq,1,on,lamp,wall": false, "eq,1,against,lamp,wall": true, "eq,1,against,dining_table,wall": false,
		"eq,1,hang,chandelier,ceiling": true, "eq,1,hang,painting,ceiling": false, "eq,1,near,dining_table,door": true, "eq,1,next,bed,window": false,
	} {
		between, withRoom := label, ""
		if strings.Count(label, ",") == 4 {
			between, withRoom = "", label
		}
		labels, err := parseRow(counts, between, withRoom)
		if all, a, b := Fidelity(e, labels); err != nil || all != (Tally{8, 8}) || a.Of+b.Of != 1 || (a.Passed+b.Passed == 1) != want {
			t.Errorf("%s: got %v, %v, %v, %v; want %v", label, all, a, b, err, want)
		}
	}
}

func TestPlausibility(t *testing.T) {
	e := furnished(t,
		block("wardrobe", 4, 0.6, 2, -1.7, 0, 0, 1), // It parts the room, and its front is to the right.
		block("box", 2, 0.5, 0.5, -1.1, -1, 0, 1), block("cup", 0.1, 0.1, 0.1, -1.1, -1, 0.5, 0), block("book", 0.2, 0.2, 0.03, -0.8, -1.5, 0.5, 0),
		block("vase", 0.1, 0.1, 0.3, 1, 1, 0.03, 0), block("mirror", 0.5, 0.02, 0.5, 0, 1.99, 1, 0), block("ball", 0.2, 0.2, 0.2, 3, 0, 0, 0),
	)
	if got := Supported(e); got != (Tally{5, 7}) {
		t.Errorf("%v are supported; want all but the book over the edge and the vase in the air", got)
	}
	if out := Outside(e); len(out) != 1 || out[0].Name != "ball" {
		t.Errorf("%d things are outside", len(out))
	}
	const left, right = 0.8 * 3.8, 4.2*3.8 - 0.65*1.99
	if got := Navigable(e); math.Abs(got-right/(left+right)) > 0.02 {
		t.Errorf("%.3f of the floor is navigable", got)
	}
	if got, ok := Accessible(e); !ok || math.Abs(got-0.5) > 0.01 {
		t.Errorf("%.2f of the wardrobe's front is free, where a box is before half of it", got)
	}
}

func TestReadKey(t *testing.T) {
	const head = "\ufeffID,Description,ObjCount,ObjAttr,OORel,OARel\r\n"
	path := filepath.Join(t.TempDir(), "annotations.csv")
	for text, want := range map[string]string{
		head + `0,"A bed,  alone.","eq,1,bed; eq,0,lamp",,,"eq,1,corner,bed,room "` + "\r\n": "",
		head + `0,A bed.,"one,bed",,,`:              `:2: cannot read the label "one,bed"`,
		head + `0,A bed.,,,"eq,1,near,2,bed,lamp",`: "cannot read the label",
		"Description,Obj Count,OO_Rel,OA Rel\n\"A bed, alone\u2024\",\"eq,1,bed;eq,0,lamp\",,\"eq,1,corner,bed,room\"": "",
		"ID,Description\n0,A bed.\n": "lacks one of the columns",
	} {
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		key, err := ReadKey(path)
		if labels, _ := key.For("a bed, alone."); want == "" && (err != nil || len(labels.Counts) != 2 || len(labels.WithRoom) != 1) || want != "" && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%q: got %+v, %v", text, labels, err)
		}
	}
}
