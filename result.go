package setpiece

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"

	"setpiece/blender"
	"setpiece/internal/ai/llm"
	"setpiece/internal/picture/pictures"
	"setpiece/internal/picture/report"
	"setpiece/internal/runfolder"
	"setpiece/internal/spatial/lighting"
	"setpiece/internal/spatial/measure"
	"setpiece/layout"
	"setpiece/scene"
	"setpiece/scenegraph"
	"setpiece/supervisor"
)

// A Result is a finished scene.
type Result struct {
	// Graph is the graph in force, after furnishing and corrections.
	Graph *scenegraph.Graph
	// Scene has the poses, the meshes, the score, the unmet relations and every warning.
	Scene *scene.Scene
	// Faults says in words what is physically wrong with the scene.
	Faults []string
	// Review is each round of the review, and the reason that it stopped. It is nil for a run that
	// was read from a folder.
	Review *supervisor.Result
	// Dir is the folder that holds the run, or empty.
	Dir string
	// Moved lists the files of that folder that had to make way, and where they are now.
	Moved []Move
	// After an edit, Changed lists the copies that it changed last, and Renamed has the new id of each
	// copy that has another now. That is empty for one that is gone.
	Changed []string
	Renamed map[string]string

	measured *measure.Report
	stamp    string
}

// Current reports whether r is what its folder holds now.
func (r *Result) Current() bool { return r.stamp != "" && r.stamp == runfolder.Stamp(r.Dir) }

// OK reports whether every relation is met, nothing is physically wrong and there is no shortfall.
func (r *Result) OK() bool {
	return len(r.Faults) == 0 && len(r.Scene.Unmet) == 0 && len(r.Scene.Warnings.Shortfalls()) == 0
}

// GLB returns the scene as a self-contained binary glTF file.
func (r *Result) GLB() ([]byte, error) {
	s := r.Scene.Clone()
	if s.Cameras == nil && r.Graph != nil {
		stage(r.Graph, s, nil, 0)
	}
	return runfolder.GLB(s)
}

// Open reads the run in dir and measures it as it stands, with any pose that was edited by hand.
func Open(dir string) (*Result, error) {
	stamp := runfolder.Stamp(dir) // first, so that a change meanwhile is seen later
	g, s, err := runfolder.Read(dir)
	if err != nil {
		return nil, err
	}
	stored, unmet, penalty := s.Score, len(s.Unmet), s.Warnings.Penalty()
	r := measured(g, s)
	r.Dir, r.stamp = dir, stamp
	if len(s.Unmet) == unmet && len(r.Faults) == 0 {
		s.Score = stored * (penalty / s.Warnings.Penalty()) // it may also hold a reviewer's verdicts
	}
	return r, nil
}

// measured brings what is derived in s up to date, and returns it as a result.
func measured(g *scenegraph.Graph, s *scene.Scene) *Result {
	r := &Result{Graph: g, Scene: s, Faults: []string{}, measured: measure.Check(g, s)}
	r.measured.Record(s)
	s.Warnings = r.measured.Diagnostics(g, s)
	s.Score /= s.Warnings.Penalty()
	for _, f := range r.measured.Faults {
		r.Faults = append(r.Faults, f.Words)
	}
	return r
}

// stats is run.json.
type stats struct {
	Version int               `json:"version"`
	Method  layout.Method     `json:"method"`
	Ablate  []string          `json:"ablate,omitempty"`
	Model   string            `json:"model,omitempty"`
	Tokens  *llm.Usage        `json:"tokens,omitempty"`
	Seconds map[Stage]float64 `json:"seconds"`
	Rounds  int               `json:"rounds"`
	Stop    supervisor.Stop   `json:"stop"`
	Provenance
}

// pictured lists the files that show a run, which go stale when it changes.
func pictured() []string { return append(pictures.Outputs(), report.Page, report.Rounds) }

// deliver makes a result of a reviewed draft and, if there is a folder, writes and renders it.
func (j *job) deliver(ctx context.Context, reviewed *supervisor.Result) (*Result, error) {
	reviewed.Graph = reviewed.Graph.Clone()
	if err := j.settlePanorama(ctx, reviewed.Graph); err != nil {
		return nil, err
	}
	s := reviewed.Scene
	score := s.Score
	s.Warnings = slices.Concat(j.warnings, s.Warnings, reviewed.Warnings).Distinct()
	if lighting.Switch(reviewed.Graph, s); j.folder != nil {
		stage(reviewed.Graph, s, j.before, j.Render.aspect())
	}
	r := measured(reviewed.Graph, s)
	s.Score, r.Review = score/s.Warnings.Penalty(), reviewed
	if j.folder == nil {
		return r, nil
	}
	if err := j.folder.Write(r.Graph, s); err != nil {
		return nil, j.folder.Explain(err)
	}
	if j.studio != nil {
		if err := j.illustrate(ctx, r); ctx.Err() != nil {
			return nil, ctx.Err()
		} else if err != nil {
			return j.salvage(r, err)
		}
	}
	if err := j.commit(ctx, r); err != nil {
		return nil, err
	}
	return r, nil
}

func (j *job) commit(ctx context.Context, r *Result) error {
	j.enter("")
	st := stats{Version: 1, Method: layout.Contact, Ablate: j.Ablate, Seconds: map[Stage]float64{}, Rounds: len(r.Review.Rounds), Stop: r.Review.Stop}
	if st.Provenance = j.Provenance(); j.Method != "" {
		st.Method = j.Method
	}
	for stage, seconds := range j.seconds {
		st.Seconds[stage] = math.Round(seconds*1e4) / 1e4
	}
	if j.client != nil {
		st.Model, st.Tokens = j.client.Model(), new(j.client.Usage())
	}
	if err := errors.Join(ctx.Err(), j.folder.WriteJSON(runfolder.StatsFile, st)); err != nil {
		return j.folder.Explain(err)
	}
	err := j.folder.Commit(j.origin, pictured()...)
	r.Dir, r.Moved, r.stamp = j.Dir, j.moved(), runfolder.Stamp(j.Dir)
	return err
}

// salvage keeps a scene whose pictures failed. It takes the place of an earlier run only if it is
// an edit of that, or that had no pictures either.
func (j *job) salvage(r *Result, failure error) (*Result, error) {
	if err := j.folder.Discard(pictured()...); err != nil {
		return nil, errors.Join(failure, err)
	}
	_, err := os.Stat(filepath.Join(j.Dir, pictures.Hero))
	if runfolder.Is(j.Dir) && j.origin.Command != byEdit && (err == nil || !errors.Is(failure, blender.ErrNotFound)) {
		j.folder.Close()
		j.Dir = filepath.Join(j.Dir, runfolder.Unrendered)
		if j.folder, err = runfolder.Begin(j.Dir); err == nil {
			err = j.folder.Write(r.Graph, r.Scene)
		}
		if err != nil {
			return nil, errors.Join(failure, err)
		}
	}
	if err := j.commit(context.Background(), r); err != nil {
		return nil, errors.Join(failure, err)
	}
	return r, fmt.Errorf("%w\nThe scene is in %s, without pictures; `setpiece render` adds them", failure, j.Dir)
}
