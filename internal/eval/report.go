package eval

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"setpiece/internal/fault"
	"setpiece/internal/safefile"
	"setpiece/internal/spreadsheet"
)

// Version is the version of the files of an evaluation.
const Version = 1

// The files of an evaluation.
const (
	SummaryFile  = "summary.json"
	MarkdownFile = "tables.md"
	LaTeXFile    = "tables.tex"
	PlotFile     = "plot.svg"
)

// A Report sums up the scores of some sets. It marshals to summary.json.
type Report struct {
	Version   int                 `json:"version"`
	Protocols map[string]Protocol `json:"protocols"`
	Rows      []Row               `json:"rows"`
	Warnings  []string            `json:"warnings"`

	scores [][]Score // of each set
	groups []string  // none, if no set has several
}

// A Row is the figures of one set, for one group of prompts or, with no group, for all.
type Row struct {
	Set     string              `json:"set"`
	Group   string              `json:"group,omitempty"`
	Scenes  int                 `json:"scenes"`
	Figures map[Figure]Estimate `json:"figures"`
	// Differences are from the first set, paired over the prompts that both have.
	Differences map[Figure]Estimate `json:"differences,omitempty"`
}

// Summarize sums up the scores of each of some sets, none of them empty.
func Summarize(sets [][]Score) *Report {
	r := &Report{Version: Version, Protocols: sets[0][0].Protocols, Warnings: []string{}, scores: sets}
	several := false
	for _, scores := range sets {
		for _, s := range scores {
			if several = several || s.Group != scores[0].Group; !slices.Contains(r.groups, s.Group) {
				r.groups = append(r.groups, s.Group)
			}
		}
		r.warn(scores)
	}
	if !several {
		r.groups = nil
	}
	for _, group := range append(slices.Clone(r.groups), "") {
		for i, scores := range sets {
			if row := newRow(within(scores, group), within(sets[0], group), i > 0); row.Scenes > 0 {
				row.Set, row.Group = scores[0].Set, group
				r.Rows = append(r.Rows, row)
			}
		}
	}
	return r
}

func within(scores []Score, group string) []Score {
	return slices.DeleteFunc(slices.Clone(scores), func(s Score) bool { return group != "" && s.Group != group })
}

func newRow(scores, baseline []Score, compare bool) Row {
	row := Row{Scenes: len(scores), Figures: map[Figure]Estimate{}, Differences: map[Figure]Estimate{}}
	for _, c := range columns {
		values := byPrompt(scores, c.figure)
		if len(values) > 0 {
			row.Figures[c.figure] = estimate(slices.Collect(maps.Values(values)))
		}
		if paired := differences(values, byPrompt(baseline, c.figure)); compare && len(paired) > 0 {
			row.Differences[c.figure] = estimate(paired)
		}
	}
	return row
}

func (r *Report) warn(scores []Score) {
	name := scores[0].Set
	if unmade := slices.DeleteFunc(slices.Clone(scores), func(s Score) bool { return s.Error == "" }); len(unmade) > 0 {
		r.Warnings = append(r.Warnings, fmt.Sprintf("%s: %d of its %d scenes are missing, and are scored as empty; for %.60q: %s", name, len(unmade), len(scores), unmade[0].key(), unmade[0].Error))
	}
	own, first := byPrompt(scores, Made), byPrompt(r.scores[0], Made)
	if shared := len(differences(own, first)); shared < max(len(own), len(first)) {
		r.Warnings = append(r.Warnings, fmt.Sprintf("%s has %d prompts and %s has %d, of which they share %d; only their differences compare like with like", name, len(own), r.scores[0][0].Set, len(first), shared))
	}
}

// CheckFolder refuses a folder in which an evaluation would replace files that are not its own.
func CheckFolder(dir string) error {
	var earlier struct{ Version int }
	data, _ := os.ReadFile(filepath.Join(dir, SummaryFile)) // without it, no file is an evaluation's
	if json.Unmarshal(data, &earlier) == nil && earlier.Version > Version {
		return fault.Inputf("%s: version %d is newer than %d, which this Setpiece writes; upgrade Setpiece, or give another folder with -o", filepath.Join(dir, SummaryFile), earlier.Version, Version)
	}
	for _, name := range fileNames {
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil && earlier.Version == 0 {
			return fault.Inputf("%s: it has a %s that no evaluation wrote; give another folder with -o", dir, name)
		}
	}
	return nil
}

// fileNames are in the order of writing. The summary is first, as it marks the folder.
var fileNames = []string{SummaryFile, "scores.jsonl", "scores.csv", "summary.csv", MarkdownFile, LaTeXFile, PlotFile}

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

// present returns those of some columns that any row has.
func (r *Report) present(among []column) []column {
	return slices.DeleteFunc(slices.Clone(among), func(c column) bool {
		return !slices.ContainsFunc(r.Rows, func(row Row) bool { return row.Figures[c.figure].Prompts > 0 })
	})
}

// provenance returns what a figure's protocol is, on one line, or nothing if it needs no model.
func (r *Report) provenance(f Figure) string {
	name := map[Figure]string{CLIPMean: clipProtocol, CLIPMax: clipProtocol, Quality: qualityProtocol, Alignment: alignmentProtocol}[f]
	if p, ok := r.Protocols[name]; ok {
		return fmt.Sprintf("%s Views: %s. Score: %s.", p.label(), p.Views, p.Method)
	}
	if f == Average {
		return "The mean of quality and alignment, and as comparable as both."
	}
	return ""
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
