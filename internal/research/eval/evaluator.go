package eval

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"setpiece"

	"golang.org/x/sync/errgroup"

	"setpiece/geom"
	"setpiece/internal/ai/llm"
	"setpiece/internal/ai/pyworker"
	"setpiece/internal/base/fault"
	"setpiece/internal/base/list"
	"setpiece/internal/base/safefile"
	"setpiece/internal/format/gltfio"
	"setpiece/internal/picture/raster"
	"setpiece/internal/research/batch"
	"setpiece/internal/research/eval/exhibit"
	"setpiece/internal/research/eval/sceneeval"
	"setpiece/internal/research/eval/t3bench"
	"setpiece/internal/runfolder"
)

// An Evaluator scores scenes by geometry, and with each model that it has.
type Evaluator struct {
	Judges *pyworker.Judges
	Labels sceneeval.Key

	CLIP  *pyworker.Model
	Views int // in CLIP's ring

	Reward *pyworker.Model // for T3Bench's quality

	Captioner *pyworker.Model // for T3Bench's alignment, together with Judge
	Judge     *llm.Client

	// CacheDir keeps what the models said of each scene, so that a stopped evaluation goes on.
	CacheDir string
	// ViewsDir, if set, gets a sheet of what CLIP and the captioner saw of each scene.
	ViewsDir string
}

// A Score is all that was measured of one scene.
type Score struct {
	Version int    `json:"version"`
	Set     string `json:"set"`
	Subject
	MadeBy    *setpiece.Provenance `json:"made_by,omitempty"` // as a run records it
	Figures   Figures              `json:"figures"`
	CLIPViews []float64            `json:"clip_views,omitempty"`
	Alignment *t3bench.Alignment   `json:"alignment,omitempty"`
	Protocols map[string]Protocol  `json:"protocols,omitempty"`
}

// Score scores every scene of a set, and calls step from any goroutine as each is done.
//
// A scene that is missing or cannot be read is not sound, and the models see it as empty
// pictures, so a method gains nothing by failing on hard prompts. A model that fails is an error.
func (e *Evaluator) Score(ctx context.Context, set *Set, step func()) ([]Score, error) {
	protocols := e.protocols()
	for _, s := range set.Subjects {
		if s.Prompt == "" && s.Error == "" && e.looks() {
			return nil, fault.Inputf(`%s: it has no prompt to be compared with; add "prompt" to its graph`, s.Path)
		}
	}
	if unlabelled := list.Keep(set.Subjects, func(s Subject) bool { _, ok := e.Labels.For(s.Prompt); return !ok }); e.Labels != nil && len(unlabelled) > 0 {
		return nil, fault.Inputf("%s: %d of its prompts are no description of the labels, such as %.60q; make the scenes from those descriptions, or give them with --prompts",
			set.Name, len(unlabelled), unlabelled[0].Prompt)
	}
	scores := make([]Score, len(set.Subjects))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, subject := range set.Subjects {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			defer step()
			scores[i] = Score{Version: Version, Set: set.Name, Subject: subject, Protocols: protocols}
			instances, err := e.measure(ctx, &scores[i])
			if err != nil || !e.looks() {
				return err
			}
			return e.look(ctx, &scores[i], instances, fmt.Sprintf("%s-%d", batch.Slug(set.Name), i+1))
		})
	}
	return scores, group.Wait()
}

// measure fills in the figures of geometry, and returns the objects to look at.
func (e *Evaluator) measure(ctx context.Context, s *Score) (instances []geom.Instance, _ error) {
	s.Figures = Figures{Made: 0, Sound: 0}
	shown := s.open()
	if labels, ok := e.Labels.For(s.Prompt); ok {
		s.Figures.labelled(shown, labels)
	}
	if shown == nil {
		return nil, nil
	}
	for _, t := range shown.Things {
		instances = append(instances, t.Instance)
	}
	if e.Judges == nil {
		return instances, nil
	}
	if err := s.Figures.judged(ctx, shown, e.Judges); err != nil {
		return nil, fmt.Errorf("%s: %w", s.Path, err)
	}
	return instances, nil
}

// open returns the exhibit of a scene and gives it its physical figures, or says in Error why there is none.
func (s *Score) open() (shown *exhibit.Exhibit) {
	if s.Error != "" {
		return nil
	}
	nodes, g, own, err := s.load()
	if err == nil {
		shown, err = exhibit.Of(nodes)
	}
	if err != nil {
		s.Error = err.Error()
		return nil
	}
	if s.Figures = physical(shown); own != nil {
		s.Figures.promised(g, own)
		var maker setpiece.Provenance
		if runfolder.ReadStats(s.Path, &maker) == nil && maker.Program != "" { // The first release recorded none.
			s.MadeBy = &maker
		}
	}
	maps.Copy(s.Figures, s.times)
	return shown
}

func (e *Evaluator) looks() bool { return e.CLIP != nil || e.Reward != nil || e.Captioner != nil }

// look adds the scores that need a model.
func (e *Evaluator) look(ctx context.Context, s *Score, instances []geom.Instance, name string) (err error) {
	content, err := fingerprint(instances)
	if err != nil {
		return err
	}
	slot := func(protocol string) string { return e.slot(s.Protocols[protocol], s.Prompt, content) }
	if e.CLIP != nil {
		s.CLIPViews, err = remember(slot(clipProtocol), func() ([]float64, error) { return e.CLIP.Score(ctx, s.Prompt, files(ring(instances, e.Views))) })
		if err != nil {
			return err
		}
		s.Figures[CLIPMean], s.Figures[CLIPMax] = mean(s.CLIPViews), slices.Max(s.CLIPViews)
	}
	stage := t3bench.NewStage(instances)
	if e.Reward != nil {
		s.Figures[Quality], err = remember(slot(qualityProtocol), func() (float64, error) {
			return stage.Quality(ctx, func(ctx context.Context, pictures []*image.NRGBA) ([]float64, error) {
				return e.Reward.Score(ctx, s.Prompt, files(pictures))
			})
		})
		if err != nil {
			return err
		}
	}
	if e.Captioner != nil {
		captions, err := remember(slot(alignmentProtocol), func() ([]string, error) { return e.Captioner.Caption(ctx, files(stage.CaptionViews())) })
		if err != nil {
			return err
		}
		alignment, err := t3bench.Align(ctx, e.Judge, s.Prompt, captions)
		if err != nil {
			return fmt.Errorf("judging %q: %w", s.Prompt, err)
		}
		if s.Alignment, s.Figures[Alignment] = &alignment, alignment.Score(); e.Reward != nil {
			s.Figures[Average] = (s.Figures[Quality] + s.Figures[Alignment]) / 2
		}
	}
	return e.saveViews(name, instances, stage)
}

func (e *Evaluator) saveViews(name string, instances []geom.Instance, stage t3bench.Stage) (err error) {
	save := func(suffix string, pictures []*image.NRGBA) {
		tiles := make([]raster.Tile, len(pictures))
		for i, p := range pictures {
			tiles[i].Picture = p
		}
		err = errors.Join(err, raster.WritePNG(filepath.Join(e.ViewsDir, name+suffix), raster.Sheet(tiles, 4)))
	}
	if e.ViewsDir != "" && e.CLIP != nil {
		save("-clip.png", ring(instances, e.Views))
	}
	if e.ViewsDir != "" && (e.Reward != nil || e.Captioner != nil) {
		save("-t3bench.png", stage.CaptionViews())
	}
	return err
}

// fingerprint returns a hash of all that a picture of some instances could show.
func fingerprint(instances []geom.Instance) (sum [sha256.Size]byte, _ error) {
	if len(instances) == 0 {
		return sum, nil
	}
	nodes := make([]gltfio.Node, len(instances))
	for i, in := range instances {
		nodes[i].Instance = in
	}
	glb, err := gltfio.Encode(nodes)
	return sha256.Sum256(glb), err
}

// slot returns the file for what a model says of a scene, or nothing without a cache.
func (e *Evaluator) slot(p Protocol, prompt string, content [sha256.Size]byte) string {
	if e.CacheDir == "" {
		return ""
	}
	key := sha256.Sum256(fmt.Appendf(nil, "%d %q %x", Version, []string{p.Model.Name, p.Model.Revision, p.Views, p.Method, prompt}, content))
	return filepath.Join(e.CacheDir, "scores", fmt.Sprintf("%x.json", key[:16]))
}

// remember returns the value in a file, or else computes it and keeps it there.
func remember[T any](path string, compute func() (T, error)) (value T, err error) {
	if data, err := os.ReadFile(path); err == nil && json.Unmarshal(data, &value) == nil {
		return value, nil
	}
	if value, err = compute(); err != nil || path == "" {
		return value, err
	}
	if data, err := json.Marshal(value); err == nil {
		_ = safefile.Write(path, data) // it can be computed again
	}
	return value, nil
}
