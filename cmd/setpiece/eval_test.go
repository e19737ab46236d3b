package main

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"setpiece/internal/ai/llm/llmtest"
	"setpiece/internal/ai/pyworker/tiny"
	"setpiece/internal/research/eval"
)

// Quality is left to the tests of its parts, as its 810 pictures are slow to score.
func TestEvalScoresWithModelsAndSaysWhatIsComparable(t *testing.T) {
	models := tiny.Build(t, "a cube", []byte("P6 4 4 255\n"+strings.Repeat("abc", 16)))
	judge := llmtest.Func(t, func(r llmtest.Request) llmtest.Reply {
		if strings.Contains(r.Last, "Prompt:") {
			return llmtest.Text(`{"reason": "about half", "rating": 3}`)
		}
		return llmtest.Text(`{"caption": "a table"}`)
	})
	w := newWorkshop(t, 1)
	w.finish(w.batch("scenes"))
	cmd := w.command("eval", "scenes", "--clip", "--clip-views", "3", "--t3bench-alignment", "--python", models.Python, "--clip-model", filepath.Join(models.Dir, "clip"),
		"--caption-model", filepath.Join(models.Dir, "blip2"))
	cmd.Env = append(cmd.Env, "OPENAI_BASE_URL="+judge.URL, "HF_HUB_OFFLINE=1")
	if said := w.finish(cmd); strings.Count(said, "Not comparable with published figures") != 2 {
		t.Errorf("it said:\n%s", said)
	}
	data, err := os.ReadFile(filepath.Join(w.dir, "scenes", "eval", "scores.jsonl"))
	w.check(err)
	var s eval.Score
	w.check(json.Unmarshal(data, &s))
	if len(s.CLIPViews) != 3 || len(s.Protocols) != 2 || len(s.Alignment.Captions) != 12 {
		t.Fatalf("got %s", data)
	}
	f, v := s.Figures, s.CLIPViews
	if f[eval.CLIPMax] != max(v[0], v[1], v[2]) || math.Abs(f[eval.CLIPMean]-(v[0]+v[1]+v[2])/3) > 1e-9 || f[eval.Alignment] != 50 {
		t.Errorf("got %v from %v", f, v)
	}
}
