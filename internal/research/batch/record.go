package batch

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"setpiece/diagnostic"
	"setpiece/internal/ai/llm"
	"setpiece/internal/base/safefile"
	"setpiece/internal/picture/pictures"
	"setpiece/internal/runfolder"
	"setpiece/scenegraph"
)

// A Status is how far a scene has come.
type Status string

// The statuses.
const (
	OK      Status = "ok"      // every relation is met, nothing is physically wrong, and there is no shortfall
	Faulty  Status = "faulty"  // made, with an unmet relation, a physical fault or a shortfall
	Failed  Status = "failed"  // not made; it is tried again by the next run
	Pending Status = "pending" // not tried with these settings
)

// Made reports whether there is a run.
func (s Status) Made() bool { return s == OK || s == Faulty }

// An Outcome is how the making of one scene went.
type Outcome struct {
	Status       Status          `json:"status"`
	Error        string          `json:"error,omitempty"`
	Score        *float64        `json:"score"` // the supervisor's; nil without a run
	Objects      int             `json:"objects"`
	Placeholders int             `json:"placeholders"` // objects that no source had a model for
	Relations    int             `json:"relations"`
	RelationsMet int             `json:"relations_met"`
	Faults       []string        `json:"faults,omitempty"`
	Unmet        []string        `json:"unmet,omitempty"`
	Shortfalls   diagnostic.List `json:"shortfalls,omitempty"`
	Warnings     []string        `json:"warnings,omitempty"`

	Seconds       float64    `json:"seconds"`
	LayoutSeconds float64    `json:"layout_seconds"` // the part spent placing and reviewing
	Tokens        *llm.Usage `json:"tokens,omitempty"`

	files []string // of the sequel
}

// A record is an outcome, with hashes of what led to it.
type record struct {
	Version  int      `json:"version"`
	Scene    string   `json:"scene_key"`
	Pictures string   `json:"pictures_key,omitempty"`
	Files    []string `json:"files,omitempty"`
	Outcome
}

func (b *Batch) recordPath(t Task) string { return filepath.Join(b.Dir, recordsDir, t.Name+".json") }

// key returns a hash of all that decides a task's scene.
func (b *Batch) key(t Task) string {
	if t.Graph == "" {
		return digest([]any{b.settingsKey, t.Seed, t.Text})
	}
	return digest([]any{b.settingsKey, t.Seed, t.Revision})
}

// revision returns a hash of a graph's file and of the models that it pins.
func revision(path string) string {
	data, _ := os.ReadFile(path) // a graph that cannot be read fails when it is made
	var pinned []string
	if g, err := scenegraph.ReadFile(path); err == nil {
		for _, o := range g.Objects {
			file, _, _ := strings.Cut(o.Asset, "#")
			pinned = append(pinned, file)
		}
	}
	return digest([]any{data, stamps(pinned...)})
}

// Outcome returns how a task went with the batch's present settings. A run that has pictures also
// serves a batch that wants none.
func (b *Batch) Outcome(t Task) Outcome {
	var r record
	data, err := os.ReadFile(b.recordPath(t))
	if err != nil || json.Unmarshal(data, &r) != nil || r.Scene != b.key(t) {
		return Outcome{Status: Pending}
	}
	files := []string{runfolder.GraphFile, runfolder.SceneFile, runfolder.GLBFile}
	if b.pictureKey != "" {
		files = append(files, pictures.Hero)
	}
	for i, name := range files {
		files[i] = filepath.Join(runsDir, t.Name, name)
	}
	files = append(files, r.Files...)
	missing := func(name string) bool {
		info, err := os.Stat(filepath.Join(b.Dir, name))
		return err != nil || info.Size() == 0
	}
	if r.Status.Made() && (b.pictureKey != "" && r.Pictures != b.pictureKey || slices.ContainsFunc(files, missing)) {
		return Outcome{Status: Pending}
	}
	return r.Outcome
}

func (b *Batch) record(t Task, o Outcome) error {
	data, err := json.Marshal(record{Version, b.key(t), b.pictureKey, o.files, o})
	if err != nil {
		return err
	}
	return safefile.Write(b.recordPath(t), append(data, '\n'))
}
