package questions

import (
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"setpiece/internal/ai/llm/llmtest"
	"setpiece/internal/base/fault"
)

// parity asks whether numbers are even, with a picture each.
func parity(format Format, truth any) []Task {
	return []Task{{Name: "parity", Factors: []Factor{{Name: "size", Levels: []string{"small"}}}, PerCell: 6, Make: func(ctx context.Context, j *Job) error {
		return j.Each(ctx, j.PerCell, func(i int) error {
			picture := j.Picture(image.NewGray(image.Rect(0, 0, 1+i, 1)))
			j.Add(i, Question{Prompt: fmt.Sprintf("</script><b>%d", i), Images: []string{picture}, Answer: Word(i%2 == 0), Format: format, Chance: 0.5, Factors: j.Cells[0]}, truth)
			return nil
		})
	}}}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func write(t *testing.T, path, text string) string {
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func overall(t *testing.T, s *Set, a Answers) Row {
	scores, err := s.Score([]Answers{a})
	if err != nil {
		t.Fatal(err)
	}
	return scores.Tables[0].Rows[0]
}

func knowing(r llmtest.Request) llmtest.Reply {
	return llmtest.Text("Answer: " + Word(len(r.Images) == 1 && strings.ContainsAny(r.Last, "024")))
}

func TestAskGoesOnFromWhereItStopped(t *testing.T) {
	s := must(Make(t.Context(), Options{Dir: t.TempDir(), Tasks: parity(YesNo, nil)}))
	opts := AskOptions{File: filepath.Join(s.Dir, "a.jsonl")}
	failing := llmtest.Func(t, func(r llmtest.Request) llmtest.Reply {
		if strings.ContainsAny(r.Last, "23") {
			return llmtest.Failure(400, "not now")
		}
		return knowing(r)
	})
	if asked, _, err := s.Ask(t.Context(), failing.Client(), opts); asked != 4 || err == nil || !strings.Contains(err.Error(), "4 of 6") {
		t.Fatalf("asked %d: %v", asked, err)
	}
	write(t, opts.File, string(must(os.ReadFile(opts.File)))+`{"version":1,"id":"cut sho`)
	if r := overall(t, s, must(ReadAnswers(opts.File))); r.N != 4 || r.Missing != 2 {
		t.Errorf("half way: %+v", r)
	}
	server := llmtest.Func(t, knowing)
	if asked, kept, err := s.Ask(t.Context(), server.Client(), opts); asked != 2 || kept != 4 || err != nil || len(server.Requests()) != 2 {
		t.Fatalf("asked %d and kept %d: %v", asked, kept, err)
	}
	if r := overall(t, s, must(ReadAnswers(opts.File))); r.N != 6 || r.Accuracy != 1 {
		t.Errorf("at the end: %+v", r)
	}
	for text, want := range map[string]string{"my notes": "other than", `{"version":1,"model":"another"}` + "\n": "other than", `{"version":2}` + "\n": "version 2 is newer"} {
		opts.File = write(t, filepath.Join(s.Dir, "other"), text)
		if _, _, err := s.Ask(t.Context(), server.Client(), opts); !errors.Is(err, fault.ErrInput) || !strings.Contains(err.Error(), want) || string(must(os.ReadFile(opts.File))) != text {
			t.Errorf("a file with %q: %v", text, err)
		}
	}
}

func TestTheMajorityOfReadableVotesAnswers(t *testing.T) {
	s := must(Make(t.Context(), Options{Dir: t.TempDir(), Tasks: parity(YesNo, nil), PerCell: 1}))
	server := llmtest.New(t, llmtest.Text("no"), llmtest.Reply{Refusal: "I would rather not"}, llmtest.Text("hm"), llmtest.Text("Yes"), llmtest.Text("hm"), llmtest.Text("yes."))
	opts := AskOptions{File: filepath.Join(s.Dir, "a.jsonl"), Votes: 6, Jobs: 1}
	if _, _, err := s.Ask(t.Context(), server.Client(), opts); err != nil {
		t.Fatal(err)
	}
	if r := overall(t, s, must(ReadAnswers(opts.File))); r.N != 1 || r.Accuracy != 1 {
		t.Errorf("got %+v", r)
	}
}

func TestTheToolRunsAndItsArgumentsAreScored(t *testing.T) {
	a, b := Footprint{Mark: 1, Size: []float64{40, 40}}, Footprint{Mark: 2, Size: []float64{30, 90}}
	truth := ToolTruth{ToolCall{a, b}, map[int][2]float64{1: {0, 0}, 2: {50, 0}}}
	s := must(Make(t.Context(), Options{Dir: t.TempDir(), Tasks: parity(ToolYesNo, truth), PerCell: 1}))
	for _, c := range []struct {
		call      ToolCall
		result    string
		arguments float64
	}{{ToolCall{a, b}, "false", 1}, {ToolCall{b, a}, "false", 0}, {ToolCall{a, Footprint{Mark: 2, Size: []float64{90, 30}}}, "true", 0}, {ToolCall{a, Footprint{Mark: 9}}, "failed", 0}} {
		server, file := llmtest.New(t, llmtest.Text(toolName+"("+JSON(c.call)+")"), llmtest.Text("Answer: yes")), filepath.Join(t.TempDir(), "a.jsonl")
		if _, _, err := s.Ask(t.Context(), server.Client(), AskOptions{File: file}); err != nil {
			t.Fatal(err)
		}
		if r, said := overall(t, s, must(ReadAnswers(file))), server.Requests()[1].Last; !strings.Contains(said, c.result) || r.Metrics["arguments"] != c.arguments || r.Accuracy != 1 {
			t.Errorf("%v: the tool said %q, and the score is %+v", c.call, said, r)
		}
	}
}

func TestAnswersOfOtherHarnessesAreRead(t *testing.T) {
	s := &Set{Dir: ".", Tasks: []TaskHead{{}}, Questions: []Question{{ID: "a", Format: YesNo, Answer: "yes"}, {ID: "b", Format: YesNo, Answer: "no"}, {ID: "c", Format: YesNo}}}
	for name, text := range map[string]string{
		"list.json":   `[{"question_id": "a", "answer": "no", "prediction": true}, {"question_id": "b", "answer": "no", "prediction": null}]`,
		"map.json":    `{"a": "yes", "b": "?"}`,
		"sheet.csv":   "\ufeffID,Response\r\na,\"Well,\nAnswer: yes\"\r\nb,\r\n",
		"excel.csv":   "Our run;\n;\nQuestion ID;Model output\n a ;Fine; Answer: yes\n  \nb\n",
		"table.txt":   "id\treply\na\tyes\nb\t?\n",
		"loose.json":  "// a note\n" + `[{"ID": "a", "Response": "yes"}, {"ID": "b", "Response": "#"},]`,
		"batch.jsonl": `{"id":"x","custom_id":"a","response":{"body":{"choices":[{"message":{"content":"yes"}}]}}}` + "\n" + `{"custom_id":"b","response":null}`,
		"lmms.jsonl":  `{"doc":{"id":"a"},"resps":[["yes"]]}` + "\n\n" + `{"doc":{"id":"b"},"resps":[["eh"]]}`,
	} {
		if r := overall(t, s, must(ReadAnswers(write(t, filepath.Join(t.TempDir(), name), text)))); r.N != 2 || r.Accuracy != 0.5 || r.Unreadable != 1 || r.Missing != 1 {
			t.Errorf("%s: %+v", name, r)
		}
	}
}

func TestAnswersThatWouldBeMisreadAreRefused(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a.jsonl", `{"id": "a", "said": "yes"}`, "fields, id, said,"},
		{"a.jsonl", `{"id": "a", "answer": "yes", "format": "yes-no", "said": "no"}`, `call that one "reply"`},
		{"a.jsonl", `{"id": "a", "reply": "yes"}` + "\nno\n", "reply 2: it is not a JSON object"},
		{"a.jsonl", `{"id": "a", "reply": "yes"}}` + "\n" + `{"id": "b", "reply": "yes"}`, "reply 2: it is not a JSON object"},
		{"a.jsonl", `{"version": 2, "id": "a", "reply": "yes"}`, "version 2 is newer"},
		{"a.csv", "a,yes\n", "no header"},
		{"a.csv", "id,reply\n", "no replies"},
	} {
		if _, err := parseAnswers(c.name, []byte(c.text)); !errors.Is(err, fault.ErrInput) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.text, err, c.want)
		}
	}
}

func TestASetKeepsTextAsTextAndStaysInItsFolder(t *testing.T) {
	s := must(Make(t.Context(), Options{Dir: filepath.Join(t.TempDir(), "set"), Tasks: parity(YesNo, nil)}))
	if page := string(must(s.ReadFile(PageFile))); strings.Count(page, "</script>") != 1 || !strings.Contains(page, s.Questions[0].Images[0]) {
		t.Errorf("the page is\n%s", page)
	}
	write(t, filepath.Join(s.Dir, "..", "beside.png"), "private")
	s.Questions[0].Images[0] = "../beside.png"
	if _, _, err := s.Ask(t.Context(), llmtest.New(t).Client(), AskOptions{File: filepath.Join(s.Dir, "a.jsonl"), Limit: 1}); !errors.Is(err, fault.ErrInput) {
		t.Errorf("a picture outside the set: %v", err)
	}
	write(t, filepath.Join(s.Dir, headFile), `{"version": 2, "tasks": "of another shape"}`)
	if _, err := Open(s.Dir); err == nil || !strings.Contains(err.Error(), "version 2 is newer") {
		t.Errorf("a newer set: %v", err)
	}
}

func TestAFailedSetLeavesNothing(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "set")
	failing := Task{Make: func(context.Context, *Job) error { return ErrUnsuited }}
	if _, err := Make(t.Context(), Options{Dir: dir, Tasks: append(parity(YesNo, nil), failing)}); !errors.Is(err, ErrUnsuited) {
		t.Fatal(err)
	}
	if _, err := os.Stat(dir); err == nil {
		t.Error("the folder is still there")
	}
}
