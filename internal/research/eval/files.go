package eval

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"setpiece/internal/base/fault"
	"setpiece/internal/base/safefile"
	"setpiece/internal/format/spreadsheet"
)

// Version is the version of the files of an evaluation.
const Version = 1

// The files of an evaluation.
const (
	summaryFile  = "summary.json"
	markdownFile = "tables.md"
	latexFile    = "tables.tex"
	plotFile     = "plot.svg"
)

// CheckFolder refuses a folder in which an evaluation would replace files that are not its own.
func CheckFolder(dir string) error {
	var earlier struct{ Version int }
	data, _ := os.ReadFile(filepath.Join(dir, summaryFile)) // without it, no file is an evaluation's
	if json.Unmarshal(data, &earlier) == nil && earlier.Version > Version {
		return fault.Inputf("%s: version %d is newer than %d, which this Setpiece writes; upgrade Setpiece, or give another folder with -o", filepath.Join(dir, summaryFile), earlier.Version, Version)
	}
	for _, name := range fileNames {
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil && earlier.Version == 0 {
			return fault.Inputf("%s: it has a %s that no evaluation wrote; give another folder with -o", dir, name)
		}
	}
	return nil
}

// fileNames are in the order of writing. The summary is first, as it marks the folder.
var fileNames = []string{summaryFile, "scores.jsonl", "scores.csv", "summary.csv", markdownFile, latexFile, plotFile}

// Write saves the scores, the summary, the tables and the plot in dir.
func (r *Report) Write(dir string) error {
	summary, err := json.MarshalIndent(r, "", "  ")
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	encoder.SetEscapeHTML(false)
	for _, s := range slices.Concat(r.scores...) {
		err = errors.Join(err, encoder.Encode(s))
	}
	for i, data := range [][]byte{append(summary, '\n'), lines.Bytes(), r.scoresCSV(), r.summaryCSV(), []byte(r.Markdown()), []byte(r.latex()), []byte(r.plot())} {
		if err == nil {
			err = safefile.Write(filepath.Join(dir, fileNames[i]), data)
		}
	}
	if err != nil {
		return fmt.Errorf("%s: cannot write there: %w; give another folder with -o", dir, err)
	}
	return nil
}

func number(v float64) string { return strconv.FormatFloat(v, 'f', 4, 64) }

func (r *Report) scoresCSV() []byte {
	shown := r.present(columns)
	rows := [][]string{{"set", "group", "id", "prompt", "seed", "path", "error"}}
	for _, c := range shown {
		rows[0] = append(rows[0], string(c.figure))
	}
	for _, s := range slices.Concat(r.scores...) {
		row := []string{spreadsheet.Text(s.Set), spreadsheet.Text(s.Group), spreadsheet.Text(s.ID), spreadsheet.Text(s.Prompt), strconv.FormatUint(s.Seed, 10), spreadsheet.Text(s.Path), spreadsheet.Text(s.Error)}
		for _, c := range shown {
			if v, ok := s.Figures[c.figure]; ok {
				row = append(row, number(v))
			} else {
				row = append(row, "")
			}
		}
		rows = append(rows, row)
	}
	return spreadsheet.CSV(rows)
}

func (r *Report) summaryCSV() []byte {
	cells := func(e Estimate) []string {
		if e.Prompts == 0 {
			return make([]string, 3)
		}
		return []string{number(e.Mean), number(e.Low), number(e.High)}
	}
	rows := [][]string{{"set", "group", "figure", "prompts", "mean", "low", "high", "difference", "difference_low", "difference_high", "protocol"}}
	for _, row := range r.Rows {
		for _, c := range columns {
			if e := row.Figures[c.figure]; e.Prompts > 0 {
				head := []string{spreadsheet.Text(row.Set), spreadsheet.Text(row.Group), string(c.figure), strconv.Itoa(e.Prompts)}
				rows = append(rows, slices.Concat(head, cells(e), cells(row.Differences[c.figure]), []string{spreadsheet.Text(r.provenance(c.figure))}))
			}
		}
	}
	return spreadsheet.CSV(rows)
}
