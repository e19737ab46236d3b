package vision

import (
	"cmp"
	"context"
	"errors"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/ai/llm/llmtest"
	"setpiece/internal/base/fault"
	"setpiece/internal/mesh/testmesh"
	"setpiece/internal/picture/raster"
	"setpiece/internal/picture/views"
	"setpiece/scene"
	"setpiece/scenegraph"
	"setpiece/supervisor"
)

// review has a model that gives the replies judge one chair.
func review(t *testing.T, r Reviewer, replies ...llmtest.Reply) (supervisor.Verdict, []llmtest.Request) {
	t.Helper()
	server := llmtest.New(t, replies...)
	r.Client, r.Facts = cmp.Or(r.Client, server.Client()), func(supervisor.Draft) []string { return []string{"chair rests on ground"} }
	r.Draw = views.Draw
	chair := scene.Object{ID: "chair", Object: "chair", Name: "chair", Instance: geom.Instance{Mesh: testmesh.Chair(), Scale: r3.Vector{X: 1, Y: 1, Z: 1}}}
	verdicts, err := r.Review(t.Context(), supervisor.Brief{
		Draft: supervisor.Draft{
			Graph: &scenegraph.Graph{Prompt: "A lone chair", Objects: []scenegraph.Object{{ID: "chair", Name: "chair"}}},
			Scene: &scene.Scene{Objects: []scene.Object{chair}},
		},
		MaxMove: 0.5, Failures: []string{"an earlier try"},
		Try: func(_ context.Context, c supervisor.Correction) string { return c.String() + " would collide" },
	})
	if err != nil {
		t.Fatal(err)
	}
	return verdicts[0], server.Requests()
}

// says returns a verdict on the chair, which is negative if it has a correction.
func says(c *correction) llmtest.Reply {
	v := verdict{ID: "chair", Label: "positive", Correction: c}
	if c != nil {
		v.Label = "negative"
	}
	return llmtest.JSON(answer{Questions: []question{}, Verdicts: []verdict{v}})
}

var turn, resize = &correction{Action: "turn", Degrees: new(90.0)}, &correction{Action: "resize", Extent: new(1.0)}

func TestTheModelIsShownPicturesAndFacts(t *testing.T) {
	_, requests := review(t, Reviewer{}, says(nil))
	for _, want := range []string{"A lone chair", "centre (0.00, 0.00, 0.00), size 0.44 × 0.44 × 0.90 m", "chair rests on ground", "an earlier try"} {
		if !strings.Contains(requests[0].Last, want) {
			t.Errorf("no %q in:\n%s", want, requests[0].Last)
		}
	}
	if n := len(requests[0].Images); n != 7 {
		t.Errorf("got %d pictures, want three axes twice and the hero", n)
	}
}

func TestAQuestionIsAnsweredByGeometry(t *testing.T) {
	asks := llmtest.JSON(answer{Questions: []question{{"chair", *turn}}, Verdicts: []verdict{}})
	v, requests := review(t, Reviewer{}, asks, says(resize))
	if !strings.Contains(requests[1].Last, "turn chair by 90° would collide") || v.Correction.Action != supervisor.Resize {
		t.Errorf("the model was told %q, and the verdict is %+v", requests[1].Last, v)
	}
}

func TestAMoveTooFarGoesBackToTheModel(t *testing.T) {
	v, requests := review(t, Reviewer{}, says(&correction{Action: "move", Move: &offset{X: 3}}), says(nil))
	if !strings.Contains(requests[1].Last, "at most 0.5 m") || v.Negative {
		t.Errorf("the model was told %q, and the verdict is %+v", requests[1].Last, v)
	}
}

func TestVotes(t *testing.T) {
	if v, _ := review(t, Reviewer{Votes: 3}, says(turn), says(nil), says(nil)); v.Negative {
		t.Errorf("one of three made the verdict %+v", v)
	}
	v, _ := review(t, Reviewer{Votes: 4}, says(turn), says(nil), says(resize), says(resize))
	if !v.Negative || v.Correction.Action != supervisor.Resize {
		t.Errorf("got %+v, want the correction that most propose", v)
	}
}

func TestExamples(t *testing.T) {
	dir := t.TempDir()
	picture := image.NewNRGBA(image.Rect(0, 0, 2000, 100))
	err := errors.Join(
		raster.WritePNG(filepath.Join(dir, "wrong", "bird-on-backrest.png"), picture), raster.WritePNG(filepath.Join(dir, "right", "1.PNG"), picture),
		os.WriteFile(filepath.Join(dir, "right", "1.txt"), []byte("Mugs go at the right hand.\n"), 0o644))
	examples, readErr := ReadExamples(dir)
	if err = errors.Join(err, readErr); err != nil {
		t.Fatal(err)
	}
	_, requests := review(t, Reviewer{Examples: examples}, says(nil))
	text := requests[0].Text
	if len(requests[0].Images) != 9 || !strings.Contains(text, `right: "Mugs go at the right hand."`) || !strings.Contains(text, `wrong: "bird on backrest"`) {
		t.Errorf("got %d pictures and:\n%s", len(requests[0].Images), text)
	}
	if err := os.WriteFile(filepath.Join(dir, "wrong", "torn.jpg"), []byte("no picture"), 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := ReadExamples(dir); !errors.Is(err, fault.ErrInput) || !strings.Contains(err.Error(), "torn.jpg") {
		t.Errorf("got %v, want the broken file named", err)
	}
}
