package eval

import (
	"maps"
	"os"
	"path/filepath"
	"testing"

	"setpiece"
	"setpiece/internal/ai/pyworker"
	"setpiece/internal/ai/pyworker/tiny"
	"setpiece/internal/format/gltfio"
	"setpiece/internal/research/eval/exhibit"
)

func scoreOf(t *testing.T, path string) Score {
	t.Helper()
	set, err := Open(path, nil)
	if err != nil {
		t.Fatal(err)
	}
	scores, err := new(Evaluator).Score(t.Context(), set, func() {})
	if err != nil {
		t.Fatal(err)
	}
	return scores[0]
}

func TestARunAndItsBareGLBGetTheSameScores(t *testing.T) {
	for _, text := range []string{
		"A bedroom with a painting over the bed, a ceiling light, a wall shelf with a book on it, and curtains", "A lantern hanging from a tree", "A dog in a rowing boat on water",
	} {
		run, bare := t.TempDir(), filepath.Join(t.TempDir(), "theirs.glb")
		if _, err := setpiece.Compose(t.Context(), text, setpiece.Options{Dir: run, Unfurnished: true}); err != nil {
			t.Fatal(err)
		}
		nodes, err := gltfio.ReadNodes(filepath.Join(run, "scene.glb"))
		for i, n := range nodes {
			nodes[i] = gltfio.Node{Name: n.Name, Instance: n.Instance}
		}
		if glb, unwritten := gltfio.Encode(nodes); err != nil || unwritten != nil || os.WriteFile(bare, glb, 0o666) != nil {
			t.Fatal(err, unwritten)
		}
		ours, theirs := scoreOf(t, run), scoreOf(t, bare)
		maps.DeleteFunc(ours.Figures, func(f Figure, _ float64) bool { return f == RelationsMet || f == Shortfalls || f == Placeholders })
		if !maps.Equal(ours.Figures, theirs.Figures) || ours.Figures[Sound] != 100 {
			t.Errorf("%s: the run has %v, and its GLB %v", text, ours.Figures, theirs.Figures)
		}
		if by := ours.MadeBy; by == nil || by.Library == "" || by.Settings["furnish"] != false {
			t.Errorf("it was made by %+v", by)
		}
	}
}

func TestFCLAndMuJoCoFindWhatIsWrong(t *testing.T) {
	judges, err := pyworker.New(tiny.Python(t), true).LoadJudges(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer judges.Close()
	e, err := exhibit.Of([]gltfio.Node{
		block("box", 0, 0, 1), block("box", 0.2, 0.999, 0.5), // which only touch
		block("box", 300, 0, 1), block("box", 300.5, 0, 0.8), block("box", 8, 0.5, 0.5),
	})
	f := Figures{}
	if err == nil {
		err = f.judged(t.Context(), e, judges)
	}
	if want := (Figures{FCLColliding: 40, MuJoCoStill: 40}); err != nil || !maps.Equal(f, want) {
		t.Errorf("got %v, %v; want %v", f, err, want)
	}
}
