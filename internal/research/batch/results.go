package batch

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"setpiece/internal/base/safefile"
	"setpiece/internal/format/spreadsheet"
)

const tableHeader = "group id prompt seed status score objects placeholders relations relations_met faults seconds dir problems warnings shortfalls"

// A Result is one line of results.jsonl.
type Result struct {
	Version int    `json:"version"`
	Group   string `json:"group"`
	ID      string `json:"id,omitempty"`
	Prompt  string `json:"prompt"`
	Seed    uint64 `json:"seed"`
	Dir     string `json:"dir,omitempty"` // of the run, from the batch's folder
	Outcome
}

// A Summary counts the scenes of a batch.
type Summary struct {
	Dir     string `json:"dir"`
	Scenes  int    `json:"scenes"`
	OK      int    `json:"ok"`
	Faulty  int    `json:"faulty"`
	Failed  int    `json:"failed"`
	Pending int    `json:"pending"`
	// Short counts the faulty scenes that have a shortfall.
	Short int `json:"short,omitempty"`
	// Warned counts the scenes with any other warning.
	Warned int `json:"warned"`
	Tokens int `json:"tokens"`
}

func (s *Summary) add(o Outcome) {
	s.Scenes++
	switch o.Status {
	case OK:
		s.OK++
	case Faulty:
		s.Faulty++
	case Failed:
		s.Failed++
	default:
		s.Pending++
	}
	if len(o.Shortfalls) > 0 {
		s.Short++
	}
	if len(o.Warnings) > 0 {
		s.Warned++
	}
	if o.Tokens != nil {
		s.Tokens += o.Tokens.InputTokens + o.Tokens.OutputTokens
	}
}

// Collect writes the results and the gallery from the records as they stand, with a row for every
// scene in the plan's order. Shards take turns, so the last to end writes the whole.
func (b *Batch) Collect() (Summary, error) {
	summary := Summary{Dir: b.Dir}
	unlock, err := b.lock(context.Background(), ResultsFile)
	if err != nil {
		return summary, err
	}
	defer unlock()
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	encoder.SetEscapeHTML(false)
	rows := [][]string{strings.Fields(tableHeader)}
	var cards []card
	for i := range b.Len() {
		t := b.Task(i)
		r := Result{Version: Version, Group: t.Group, ID: t.ID, Prompt: t.Text, Seed: t.Seed, Outcome: b.Outcome(t)}
		if r.Status.Made() {
			r.Dir = path.Join(runsDir, t.Name)
		}
		if err := encoder.Encode(r); err != nil {
			return summary, err
		}
		summary.add(r.Outcome)
		rows, cards = append(rows, r.cells()), append(cards, b.card(i, r))
	}
	return summary, errors.Join(
		safefile.Write(filepath.Join(b.Dir, ResultsFile), lines.Bytes()),
		safefile.Write(filepath.Join(b.Dir, TableFile), spreadsheet.CSV(rows)),
		b.writeGallery(summary, cards),
	)
}

// problems lists why a scene is not ok.
func (o Outcome) problems() (list []string) {
	if o.Error != "" {
		list = append(list, o.Error)
	}
	return slices.Concat(list, o.Faults, o.Unmet, o.Shortfalls.Lines())
}

// cells returns a row of results.csv, under tableHeader.
func (r Result) cells() []string {
	figures, shortfalls := make([]string, 7), ""
	if r.Score != nil {
		shortfalls = strconv.Itoa(len(r.Shortfalls))
		figures = []string{
			strconv.FormatFloat(*r.Score, 'f', 4, 64), strconv.Itoa(r.Objects), strconv.Itoa(r.Placeholders), strconv.Itoa(r.Relations),
			strconv.Itoa(r.RelationsMet), strconv.Itoa(len(r.Faults)), strconv.FormatFloat(r.Seconds, 'f', 3, 64),
		}
	}
	text := spreadsheet.Text
	return slices.Concat(
		[]string{text(r.Group), text(r.ID), text(r.Prompt), strconv.FormatUint(r.Seed, 10), string(r.Status)},
		figures,
		[]string{r.Dir, text(strings.Join(r.problems(), "; ")), text(strings.Join(r.Warnings, "; ")), shortfalls},
	)
}
