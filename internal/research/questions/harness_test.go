package questions

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"setpiece/internal/base/fault"
)

func threeQuestions() *Set {
	return &Set{Tasks: []TaskHead{{}}, Questions: []Question{{ID: "a", Format: YesNo, Answer: "yes"}, {ID: "b", Format: YesNo, Answer: "no"}, {ID: "c", Format: YesNo, Answer: "no"}}}
}

// inspectLog returns an archive of names and texts, as Inspect writes one.
func inspectLog(entries ...string) string {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	archive.RegisterCompressor(zstd.ZipMethodWinZip, zstd.ZipCompressor())
	for entry := range slices.Chunk(entries, 2) {
		must(io.WriteString(must(archive.CreateHeader(&zip.FileHeader{Name: entry[0], Method: zstd.ZipMethodWinZip})), entry[1]))
	}
	must(0, archive.Close())
	return data.String()
}

// In each file, a is right, b is unreadable, and the request for c failed.
func TestWhatTheThreeHarnessesWriteIsRead(t *testing.T) {
	const (
		a = `{"id": "a", "epoch": 1, "target": "yes", "output": {"completion": "So.\n\nAnswer: yes"}}`
		b = `{"id": "b", "epoch": 1, "target": "no", "output": {"completion": ""}}`
		c = `{"id": "c", "epoch": 1, "target": "no", "output": {"completion": ""}, "error": {"message": "timed out"}}`
	)
	for name, text := range map[string]string{
		"inspect.eval": inspectLog("header.json", `{"eval": {}}`, "samples/a_epoch_1.json", strings.Replace(a, `: yes`, `: no`, 1),
			"samples/a_epoch_1.json", a, "samples/b_epoch_1.json", b, "samples/c_epoch_1.json", c),
		"inspect.json": "{\n" + `"version": 2, "eval": {"model": "m"}, "samples": [` + a + "," + b + "," + c + "]}",
		"lmms.jsonl": `{"doc_id": 7, "question_id": "a", "target": "yes", "filtered_resps": "yes"}` + "\n" + `{"doc_id": 8, "question_id": "b", "filtered_resps": "eh"}` +
			"\n" + `{"doc_id": 9, "question_id": "c", "filtered_resps": "[LMMS_EVAL_REQUEST_FAILED after 5 retries] no"}`,
		"lmms-rows.jsonl": `{"doc_id": 1, "target": "no", "filtered_resps": ["eh"]}` + "\n" + `{"doc_id": 0, "target": "yes", "filtered_resps": ["yes"]}`,
		"vlmeval.tsv":     "index\tquestion\tprediction\na\tWell?\tyes\nb\tWell?\teh\nc\tWell?\tFailed to obtain answer via API.\n",
		"spaced.csv":      "index, answer, prediction\n0, yes, yes\n1, no, eh\n",
		"pandas.csv":      "index,answer,prediction\n0.0,yes,yes\n1.0,no,eh\n",
		"vlmeval.csv":     "index,answer,prediction\n0,yes,yes\n1,no,eh\n",
	} {
		if r := overall(t, threeQuestions(), must(ReadAnswers(write(t, filepath.Join(t.TempDir(), name), text)))); r.N != 2 || r.Accuracy != 0.5 || r.Unreadable != 1 || r.Missing != 1 {
			t.Errorf("%s: %+v", name, r)
		}
	}
}

func TestRowsOfAnotherSetAndBrokenLogsAreRefused(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"other.jsonl": {`{"doc_id": 0, "target": "no", "filtered_resps": "no"}`, "another key"},
		"from-1.csv":  {"index,prediction\n1,yes\n2,no\n3,no\n", "count from 0"},
		"cut.eval":    {"PK", "finished writing"},
		"empty.eval":  {inspectLog("header.json", "{}"), "no replies"},
		"bad.eval":    {inspectLog("samples/a_epoch_1.json", "{"), "damaged"},
	} {
		a, err := ReadAnswers(write(t, filepath.Join(t.TempDir(), name), c.text))
		if err == nil {
			_, err = threeQuestions().Score([]Answers{a})
		}
		if !errors.Is(err, fault.ErrInput) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}

func TestASetHasTheFilesOfEachHarness(t *testing.T) {
	s := must(Make(t.Context(), Options{Dir: t.TempDir(), Tasks: parity(YesNo, nil)}))
	for _, name := range []string{"inspect_task.py", "lmms_task.py", "setpiece.yaml"} {
		if _, err := s.ReadFile("harness/" + name); err != nil {
			t.Error(err)
		}
	}
	table := csv.NewReader(bytes.NewReader(must(s.ReadFile("harness/" + vlmEvalFile))))
	table.Comma = '\t'
	rows, q := must(table.ReadAll()), s.Questions[0]
	if len(rows) != 1+len(s.Questions) || !slices.Equal(rows[1], []string{q.ID, q.Prompt, `["` + q.Images[0] + `"]`, "parity"}) {
		t.Errorf("got %q", rows)
	}
}
