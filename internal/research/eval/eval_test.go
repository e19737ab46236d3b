package eval

import (
	"encoding/xml"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece"
	"setpiece/geom"
	"setpiece/internal/ai/pyworker"
	"setpiece/internal/format/gltfio"
	"setpiece/internal/research/batch/prompts"
)

func block(name string, x, z, side float64) gltfio.Node {
	mesh := &geom.Mesh{Parts: []geom.Part{geom.BoxPart(geom.Box{Max: r3.Vector{X: side, Y: side, Z: side}}, nil)}}
	return gltfio.Node{Name: name, Instance: geom.Instance{Mesh: mesh, Pose: geom.Pose{Position: r3.Vector{X: x, Z: z}}, Scale: r3.Vector{X: 1, Y: 1, Z: 1}}}
}

func TestAnotherMethodsFileIsMeasuredAboveItsOwnFloor(t *testing.T) {
	dir := t.TempDir()
	glb, err := gltfio.Encode([]gltfio.Node{
		block("Floor.001", 0, -23, 20), block("floor lamp", 0, -3, 1), block("box", 3, -2, 1), block("box", 6, -3, 1), block("box", 6.5, -3, 0.8),
	})
	for name, data := range map[string][]byte{"four_boxes.glb": glb, "torn.glb": glb[:50]} {
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, name), data, 0o666)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	set, err := Open(dir, nil)
	if err != nil {
		t.Fatal(err)
	}
	scores, err := new(Evaluator).Score(t.Context(), set, func() {})
	want := Figures{Made: 100, Sound: 0, Objects: 4, Colliding: 50, Floating: 25, Tipping: 0, OutOfBounds: 0}
	if err != nil || scores[0].Prompt != "four boxes" || !maps.Equal(scores[0].Figures, want) {
		t.Errorf("got %+v, %v; want %v", scores[0], err, want)
	}
	if torn := scores[1]; torn.Error == "" || !maps.Equal(torn.Figures, Figures{Made: 0, Sound: 0}) {
		t.Errorf("got %+v", torn)
	}
}

func TestFilesArePairedWithPrompts(t *testing.T) {
	list := []prompts.Prompt{{ID: "x1", Text: "A cat."}, {Text: "A dog's bowl"}}
	for files, want := range map[string]string{
		"A_dogs_bowl.glb X1.GLB":   "X1.GLB,A_dogs_bowl.glb",
		"a-cat.glb other.glb":      "a-cat.glb,",
		"scene_10.glb scene_9.glb": "scene_9.glb,scene_10.glb",
		"0.glb 1.glb 2.glb":        ",",
	} {
		if got := strings.Join(pair(strings.Fields(files), list), ","); got != want {
			t.Errorf("%s: got %q, want %q", files, got, want)
		}
	}
}

// The mean of 400 fair tosses has a standard error of 0.025.
func TestTheIntervalIsThatOfTheory(t *testing.T) {
	e := estimate(slices.Repeat([]float64{0, 1}, 200))
	if half := 1.96 * 0.025; e.Mean != 0.5 || math.Abs(e.Low-(0.5-half)) > 0.005 || math.Abs(e.High-(0.5+half)) > 0.005 {
		t.Errorf("got %+v", e)
	}
}

func scored(set string, seeds int, shift float64) (scores []Score) {
	for i := range 10 * seeds {
		prompt := i / seeds
		scores = append(scores, Score{Set: set, Subject: Subject{Group: fmt.Sprint("file", prompt%2), Prompt: fmt.Sprint(prompt)}, Figures: Figures{Made: 100, Sound: 9*float64(prompt) + shift}})
	}
	return scores
}

func TestSeedsDoNotNarrowIntervalsAndDifferencesArePaired(t *testing.T) {
	r := Summarize([][]Score{scored("once", 1, 0), scored("often", 20, 2)})
	all := r.rowsOf("")
	once, often := all[0].Figures[Sound], all[1].Figures[Sound]
	if len(r.Rows) != 6 || math.Abs((often.High-often.Low)-(once.High-once.Low)) > 1e-9 || once.High-once.Low < 20 {
		t.Errorf("%d rows; got %+v and %+v", len(r.Rows), once, often)
	}
	if got := all[1].Differences[Sound]; got != (Estimate{2, 2, 2, 10}) || len(r.Warnings) > 0 {
		t.Errorf("got %+v, %q", got, r.Warnings)
	}
	if r := Summarize([][]Score{scored("all", 1, 0), scored("some", 1, 0)[:4]}); len(r.Warnings) != 1 {
		t.Errorf("for different prompts: got %q", r.Warnings)
	}
}

func TestANameStaysTextInEveryFormat(t *testing.T) {
	dir := t.TempDir()
	if err := Summarize([][]Score{scored("=a|<b>&\\input{x}_%\n", 1, 0), scored("plain", 1, 1)}).Write(dir); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		markdownFile: `=a\|\<b>&\\input{x}\_% `, latexFile: `\&\textbackslash{}input\{x\}\_\% `, plotFile: "&lt;b&gt;&amp;", "summary.csv": `"'=a|`, "scores.csv": `"'=a|`,
	} {
		data, _ := os.ReadFile(filepath.Join(dir, name))
		if !strings.Contains(string(data), want) || name == plotFile && xml.Unmarshal(data, new(struct{})) != nil {
			t.Errorf("%s lacks %s, or is malformed:\n%s", name, want, data)
		}
	}
	if err := CheckFolder(dir); err != nil {
		t.Error(err)
	}
	if _ = os.Remove(filepath.Join(dir, summaryFile)); CheckFolder(dir) == nil {
		t.Error("someone else's tables would be replaced")
	}
}

func TestOnlyThePublishedModelIsComparable(t *testing.T) {
	for name, want := range map[string]bool{pyworker.DefaultReward: true, "someone/else": false} {
		if p := (&Evaluator{Reward: &pyworker.Model{Name: name}}).protocols()[qualityProtocol]; p.Comparable != want {
			t.Errorf("%s: got %+v", name, p)
		}
	}
}

func TestTheRingShowsTheWholeSceneFromEverySide(t *testing.T) {
	pictures := ring([]geom.Instance{block("", 0, 0, 1).Instance, block("", 3, 0, 0.5).Instance}, 4)
	for i, p := range pictures {
		drawn := 0
		for at := range ringPixels * ringPixels {
			x, y := at%ringPixels, at/ringPixels
			if p.NRGBAAt(x, y).R == 255 {
				continue
			}
			if drawn++; min(x, y) == 0 || max(x, y) == ringPixels-1 {
				t.Fatalf("view %d is cut off", i)
			}
		}
		if drawn < 1000 || i > 0 && slices.Equal(p.Pix, pictures[i-1].Pix) {
			t.Errorf("view %d has %d pixels drawn, or repeats the last", i, drawn)
		}
	}
}

func TestTable1HasThePapersCounts(t *testing.T) {
	for _, p := range Table1Prompts() {
		parsed, err := setpiece.Parse(t.Context(), p.Text, setpiece.Options{})
		if err != nil {
			t.Fatal(err)
		}
		objects := 0
		for _, o := range parsed.Graph.Objects {
			objects += max(1, o.Count)
		}
		if fmt.Sprint(objects, " objects") != p.Group || len(parsed.Warnings) > 0 {
			t.Errorf("%s: %d objects, %q", p.Group, objects, parsed.Warnings)
		}
	}
}
