package questions

import (
	"bytes"
	"embed"
	"encoding/csv"
	"io/fs"
	"path"
)

const (
	harnessDir = "harness"
	// vlmEvalFile has a word in its name without which VLMEvalKit would tell some models to pick a letter.
	vlmEvalFile = "setpiece_openended.tsv"
)

// harnessFiles are the tasks of lmms-eval and Inspect, which are the same for every set.
//
//go:embed harness/*.py harness/*.yaml
var harnessFiles embed.FS

// writeHarnesses saves what other harnesses need to run the set.
func (w *writer) writeHarnesses(s *Set) {
	names, err := fs.Glob(harnessFiles, harnessDir+"/*")
	w.fail(err)
	for _, name := range names {
		data, err := harnessFiles.ReadFile(name)
		w.fail(err)
		w.Write(name, data)
	}
	rows := [][]string{{"index", "question", "image_path", "category"}}
	for _, q := range s.Questions {
		rows = append(rows, []string{q.ID, q.Prompt, JSON(q.Images), q.Task})
	}
	var text bytes.Buffer
	table := csv.NewWriter(&text)
	table.Comma = '\t'
	w.fail(table.WriteAll(rows))
	w.Write(path.Join(harnessDir, vlmEvalFile), text.Bytes())
}
