package questions

import (
	"errors"
	"image"
	"io"
	"path/filepath"
	"testing"

	"setpiece/internal/base/fault"
	"setpiece/internal/picture/raster"
)

// everyFormat returns a set with a question of each format, whose id is the format's name.
func everyFormat(t testing.TB) *Set {
	s := &Set{Dir: t.TempDir(), Tasks: []TaskHead{{}}, Questions: []Question{
		{Format: YesNo, Answer: "yes"},
		{Format: ToolYesNo, Answer: "no", Truth: `{"call": {"existing": {"mark": 1, "size": [4, 4]}, "new": {"mark": 2, "size": [3, 9]}}, "marks": {"1": [0, 0], "2": [1, 0]}}`},
		{Format: Points, Answer: "(0, 0), (30, 0.5)", Truth: `{"tolerance": 0.5}`},
		{Format: Marks, Answer: "none"},
		{Format: Bricks, Answer: "I, A, R"},
		{Format: recordedBricks, Answer: "F, W"},
		{Format: Object, Answer: "2", Truth: `{"mask": "marks.png"}`},
		{Format: Plan, Answer: "remove 3, remove 5, pick 2", Truth: `{"before": [[3, 5]]}`},
		{Format: Ranking, Answer: "2, 3, 1", Truth: `{"contacts": [1, 0, 0]}`},
	}}
	for i, q := range s.Questions {
		s.Questions[i].ID = string(q.Format)
	}
	if err := raster.WritePNG(filepath.Join(s.Dir, "marks.png"), &image.Gray{Pix: []uint8{0, 2, 2, 1}, Stride: 2, Rect: image.Rect(0, 0, 2, 2)}); err != nil {
		t.Fatal(err)
	}
	return s
}

// FuzzAnswers takes a text both as one reply to each format, and as a file of replies.
func FuzzAnswers(f *testing.F) {
	f.Add(".txt", "<think>no</think>**Answer:** remove 3 and 5,\nthen pick 2")
	f.Add(".txt", `check_collision({"existing": {"center": [1, 2], "size": [4, 4]}, "new": {"mark": 2}})`)
	f.Add(".csv", "Title\nID;Reply\npoints;\"(0, 0)\n(30, .5)\"\nbricks;I, A\n")
	f.Add(".jsonl", `{"id": "object", "box": [0, 0, 1, 2], "vote": 1}`+"\n"+`{"id": "object", "mask": "marks.png"}`)
	f.Add(".json", `[{"doc": {"id": "ranking"}, "resps": [[3, 2, 1]]}, {"label": "FW", "pred": "So: F."}]`)
	f.Add(".json", `{"yes-no": true, "marks": -1}`)
	s := everyFormat(f)
	f.Fuzz(func(t *testing.T, extension, text string) {
		for i := range s.Questions {
			q := &s.Questions[i]
			runTool(q, text)
			g, err := q.Format.grader()(s, q, Reply{Text: text})
			if err != nil || g.right && g.read == "" {
				t.Errorf("as %s: %+v, %v", q.Format, g, err)
			}
			// Nothing that a model says first may spoil the answer that it ends with.
			if g, _ = q.Format.grader()(s, q, Reply{Text: text + "\n\nAnswer: " + q.Answer}); !g.right && q.Format != recordedBricks {
				t.Errorf("as %s, before the key: %+v", q.Format, g)
			}
		}
		a, err := parseAnswers(filepath.Join(s.Dir, "answers")+filepath.Ext(extension), []byte(text))
		var scores *Scores
		if err == nil {
			scores, err = s.Score([]Answers{a})
		}
		if err != nil {
			if !errors.Is(err, fault.ErrInput) {
				t.Errorf("as a file: %v", err)
			}
			return
		}
		table := scores.Tables[0]
		r := table.Rows[0]
		if r.N+r.Missing != len(s.Questions) || table.Print(io.Discard, filepath.Clean) != nil {
			t.Errorf("as a file: %+v", r)
		}
		r.Metrics["accuracy"] = r.Accuracy
		for name, v := range r.Metrics {
			if !(v >= 0 && v <= 1) {
				t.Errorf("as a file: %s is %v", name, v)
			}
		}
	})
}
