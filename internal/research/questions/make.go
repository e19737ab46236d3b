package questions

import (
	"bytes"
	"cmp"
	"context"
	_ "embed" // the page
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"setpiece"
	"setpiece/assets"
	"setpiece/internal/base/fault"
	"setpiece/internal/picture/report"
	"setpiece/internal/runfolder"
)

// pageTemplate gives index.html, which needs no server and nothing from the network.
//
//go:embed page.html
var pageTemplate string

// mostPerCell keeps a slip of the hand from filling a disk.
const mostPerCell = 100_000

// Options say what set to make.
type Options struct {
	Dir   string // new or empty
	Seed  uint64
	Tasks []Task
	// With chooses levels of factors, as in "visual=sketch,top-down" or "prompt=all".
	With []string
	// PerCell is the number of questions for each combination of levels. Zero means each task's own.
	PerCell int
	// Training is the number of examples in each step of a curriculum, for tasks that have any.
	Training int
	// From lists runs, folders of runs, graphs and glTF layouts. Without any, scenes are made.
	From []string
	// Places describes the scenes to make, in place of each task's own. "all" is any that is known.
	Places   []string
	Assets   *setpiece.AssetConfig
	CacheDir string
	DataDir  string
	// Progress, if set, is called as a task advances, by one goroutine at a time.
	Progress func(task string, done, total int)
}

// Make writes a set. The same options and models give the same bytes. If it fails, the folder is
// left as it was.
func Make(ctx context.Context, opts Options) (_ *Set, err error) {
	opts.Assets = cmp.Or(opts.Assets, &setpiece.AssetConfig{})
	w := &writer{opts: opts, written: map[string]bool{}}
	jobs, err := w.plan(ctx)
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(opts.Dir)
	fresh := errors.Is(err, fs.ErrNotExist)
	if len(entries) > 0 || err != nil && !fresh {
		return nil, fault.Inputf("%s: it is not an empty folder, and a set is never written over anything; choose another with -o", opts.Dir)
	}
	defer func() {
		if err != nil {
			w.undo(fresh)
		}
	}()
	s := &Set{Version: Version, Seed: opts.Seed, Provenance: opts.provenance(), Dir: opts.Dir}
	for _, j := range jobs {
		before := len(w.questions)
		if err := cmp.Or(j.task.Make(ctx, j), w.err); err != nil {
			return nil, err
		}
		if n := repeats(w.questions[before:]); n > 0 && len(j.Sources) > 0 {
			j.Warn("%d questions repeat another of their cell, which narrows its interval unduly; give more scenes, or a lower --per-cell", n)
		}
		s.Tasks = append(s.Tasks, TaskHead{j.task.Name, j.task.About, len(w.questions) - before, j.task.Tables})
	}
	w.finish(s)
	return s, w.err
}

// composing returns the options that scenes are made with.
func (o Options) composing(seed uint64) setpiece.Options {
	return setpiece.Options{Assets: o.Assets, CacheDir: o.CacheDir, DataDir: o.DataDir, Seed: seed}
}

// provenance counts the user's scenes, and does not name them: a set is for sharing.
func (o Options) provenance() setpiece.Provenance {
	p := o.composing(o.Seed).Provenance()
	maps.Copy(p.Settings, map[string]any{
		"with": append([]string{}, o.With...), "places": append([]string{}, o.Places...),
		"per-cell": o.PerCell, "curricula": o.Training, "scenes": len(o.From),
	})
	return p
}

// plan checks the options, and returns a job for each task.
func (w *writer) plan(ctx context.Context) ([]*Job, error) {
	o := w.opts
	if min(o.PerCell, o.Training) < 0 || max(o.PerCell, o.Training) > mostPerCell {
		return nil, fault.Inputf("per-cell and curricula: give a count from 1 to %d", mostPerCell)
	}
	if o.Training > 0 && !slices.ContainsFunc(o.Tasks, func(t Task) bool { return t.Trains }) {
		return nil, fault.Inputf("curricula: none of the chosen tasks has any; add svat to --tasks")
	}
	if len(o.Places) > 0 && len(o.From) > 0 {
		return nil, fault.Inputf("places: give either --places or scenes of your own")
	}
	chosen, err := parseLevels(o.Tasks, o.With)
	if err != nil {
		return nil, err
	}
	var sources []*setpiece.Result
	for _, path := range o.From {
		more, err := o.load(ctx, path)
		if err != nil {
			return nil, err
		}
		for _, r := range more {
			detach(r)
			sources = append(sources, r)
		}
	}
	var jobs []*Job
	for _, t := range o.Tasks {
		j := &Job{Cells: t.cells(chosen), PerCell: cmp.Or(o.PerCell, t.PerCell), Sources: sources, Places: o.Places, Training: o.Training, task: t, writer: w}
		if len(j.Cells) == 0 {
			j.Warn("left out, as it has none of the chosen levels")
			continue
		}
		jobs = append(jobs, j)
	}
	if jobs == nil {
		return nil, fault.Inputf("with: no chosen task has those levels together; `setpiece questions tasks` lists them")
	}
	return jobs, nil
}

// repeats counts the questions that show a model just what an earlier one of their cell does.
func repeats(list []Question) int {
	seen := map[string]bool{}
	for _, q := range list {
		seen[JSON([]any{q.Factors, q.Prompt, q.Images})] = true
	}
	return len(list) - len(seen)
}

// undo removes what was written, and the folder too if it is new.
func (w *writer) undo(fresh bool) {
	for name := range w.written {
		top, _, _ := strings.Cut(name, "/")
		_ = os.RemoveAll(filepath.Join(w.opts.Dir, top)) // the failure that led here is the one to report
	}
	if fresh {
		_ = os.Remove(w.opts.Dir)
	}
}

// finish writes the files that describe the whole set, and last the one that makes it a set.
func (w *writer) finish(s *Set) {
	s.Questions, s.Warnings = w.questions, append([]string{}, distinct(w.warnings)...)
	// An id is a hash, so this order is a shuffle.
	slices.SortFunc(s.Questions, func(a, b Question) int { return cmp.Compare(a.ID, b.ID) })
	factors := Cell{}
	for _, q := range s.Questions {
		for name := range q.Factors {
			factors[name] = ""
		}
	}
	var rows bytes.Buffer
	for i := range s.Questions {
		q := &s.Questions[i]
		for name := range factors {
			q.Factors = q.Factors.With(name, q.Factors[name])
		}
		fmt.Fprintln(&rows, JSON(q))
	}
	w.Write(MetadataFile, rows.Bytes())
	slices.SortFunc(w.credits, func(a, b assets.Credit) int { return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
	w.Write(runfolder.CreditsFile, []byte(assets.CreditsText(w.credits)))
	w.writeHarnesses(s)
	w.Write("README.md", s.card())
	page, err := report.Fill(pageTemplate, s)
	w.fail(err)
	w.Write(PageFile, page)
	head, err := json.MarshalIndent(s, "", "  ")
	w.fail(err)
	w.Write(headFile, append(head, '\n'))
}

// card returns the dataset card, whose header tells Hugging Face which files are the data.
func (s *Set) card() []byte {
	files := MetadataFile
	if slices.ContainsFunc(s.Questions, func(q Question) bool { return len(q.Images) > 0 }) {
		files += ", " + imagesDir + "/*"
	}
	text := fmt.Appendf(nil, "---\nconfigs:\n- config_name: default\n  data_files:\n  - split: test\n    path: [%s]\n---\n", files)
	text = fmt.Appendf(text, "# Spatial questions\n\nMade by Setpiece with seed %d. Show a model `prompt` and then the images; the other columns may give "+
		"the answer away. `%s` shows every question, and `%s` names the makers of the 3D models.\n\n| Task | Questions | Asks |\n|---|---|---|\n", s.Seed, PageFile, runfolder.CreditsFile)
	for _, t := range s.Tasks {
		text = fmt.Appendf(text, "| %s | %d | %s |\n", t.Name, t.Questions, t.About)
	}
	return text
}
