package batch

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"
	"golang.org/x/sync/errgroup"

	"setpiece"
	"setpiece/blender"
	"setpiece/diagnostic"
	"setpiece/internal/ai/llm"
	"setpiece/internal/runfolder"
	"setpiece/internal/spatial/measure"
	"setpiece/scenegraph"
	"setpiece/supervisor"
)

// A Maker makes scenes with one set of settings, and shares between them one Blender, the loaded
// models and the limits of the language model. It is safe for concurrent use.
type Maker struct {
	options setpiece.Options
	sequel  Sequel
}

// A Sequel makes more of each scene while that is still locked, as a data set makes its pictures.
type Sequel interface {
	// Follow returns the files that it made, from the batch's folder. If one goes, the scene is made again.
	Follow(ctx context.Context, b *Batch, t Task, r *setpiece.Result) (files []string, err error)
	Close()
}

// A SequelFunc starts the sequel that [Settings.Sequel] describes, with this machine's programs.
type SequelFunc func(settings json.RawMessage, local setpiece.Options) (Sequel, error)

// NewMaker returns a maker, or the error that every scene would fail with. Of the local options it
// takes what belongs to this machine: the server and its limits, the cache and the programs.
// Only settings with a sequel need start.
func NewMaker(s Settings, local setpiece.Options, start SequelFunc) (*Maker, error) {
	o, err := s.apply(local)
	if err != nil {
		return nil, err
	}
	if err := o.Validate(); err != nil {
		return nil, err
	}
	if o.Render != nil {
		o.Render.Blender.Warm = nil // A batch keeps its own.
		if o.Render.Process, err = blender.Start(o.Render.Blender); err != nil {
			return nil, fmt.Errorf("%w\nA batch with --no-render needs no Blender", err)
		}
	}
	m := &Maker{options: o}
	if s.Sequel != nil {
		if m.sequel, err = start(s.Sequel, local); err != nil {
			m.Close()
			return nil, err
		}
	}
	return m, nil
}

// Close ends Blender.
func (m *Maker) Close() {
	if m.options.Render != nil {
		_ = m.options.Render.Process.Close() // each scene has told of its own failure
	}
	if m.sequel != nil {
		m.sequel.Close()
	}
}

// Run makes some scenes of a batch, jobs at a time, and tells of each from any goroutine. A scene
// that fails does not stop the rest. A spent token budget does, once the scenes under way are done.
func (m *Maker) Run(ctx context.Context, b *Batch, scenes []int, jobs int, done func(Task, Outcome)) error {
	var group errgroup.Group
	var stopped atomic.Bool
	group.SetLimit(jobs)
	for _, i := range scenes {
		if stopped.Load() || ctx.Err() != nil {
			break
		}
		group.Go(func() error {
			t := b.Task(i)
			outcome, err := m.Make(ctx, b, t)
			if outcome.Status == Pending {
				stopped.Store(true)
				return err
			}
			done(t, outcome)
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}

// Make makes one scene, unless it is made already. The error is that of a failed scene, which is
// recorded, or else the reason that the scene is still pending, which would stop others too.
func (m *Maker) Make(ctx context.Context, b *Batch, t Task) (Outcome, error) {
	pending := Outcome{Status: Pending}
	unlock, err := b.lock(ctx, t.Name)
	if err != nil {
		return pending, err
	}
	defer unlock()
	if outcome := b.Outcome(t); outcome.Status.Made() {
		return outcome, nil
	}
	if err := os.Remove(b.recordPath(t)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return pending, err
	}
	start := time.Now()
	outcome, failure := m.try(ctx, b, t)
	if failure != nil {
		if ctx.Err() != nil || errors.Is(failure, llm.ErrBudget) {
			return pending, failure
		}
		outcome = Outcome{Status: Failed, Error: failure.Error()}
	}
	outcome.Seconds = tenthsOfMillis(time.Since(start).Seconds())
	if err := b.record(t, outcome); err != nil {
		return pending, fmt.Errorf("%s: cannot write there: %w; free some space, and run this again", b.Dir, err)
	}
	return outcome, failure
}

// lock waits until no other process or goroutine holds name. The system frees the locks of a
// process that dies.
func (b *Batch) lock(ctx context.Context, name string) (unlock func(), err error) {
	dir := filepath.Join(b.Dir, locksDir)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, name), flock.SetPermissions(0o666))
	if _, err := lock.TryLockContext(ctx, 50*time.Millisecond); err != nil {
		return nil, err
	}
	return func() { _ = lock.Close() }, nil
}

// try makes a scene that is locked. A panic fails that scene alone.
func (m *Maker) try(ctx context.Context, b *Batch, t Task) (_ Outcome, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a bug in Setpiece: %v; `setpiece make` with this prompt and seed shows where", cause)
		}
	}()
	o := m.options
	o.Dir, o.Seed = b.RunDir(t), t.Seed
	if _, err := os.Stat(o.Dir); err == nil { // and some of its files were deleted
		if err := runfolder.Claim(o.Dir); err != nil {
			return Outcome{}, err
		}
	}
	r, err := b.compose(ctx, t, o)
	if err == nil {
		err = unaided(r)
	}
	if err == nil && o.Render == nil {
		err = b.preview(t, r)
	}
	if err != nil {
		return Outcome{}, err
	}
	outcome, err := outcomeOf(r)
	if err == nil && m.sequel != nil {
		outcome.files, err = m.sequel.Follow(ctx, b, t, r)
	}
	return outcome, err
}

func (b *Batch) compose(ctx context.Context, t Task, o setpiece.Options) (*setpiece.Result, error) {
	if t.Graph != "" {
		g, err := scenegraph.ReadFile(t.Graph)
		if err != nil {
			return nil, err
		}
		o.AssetDir = filepath.Dir(t.Graph)
		return setpiece.ComposeGraph(ctx, g, o)
	}
	if o.Model != nil && !o.Model.Fresh {
		// One seed reads the prompt while the others wait for its reply to be cached. Otherwise each
		// would pay for a call, and might get another graph.
		unlock, err := b.lock(ctx, "prompt-"+digest(t.Text))
		if err != nil {
			return nil, err
		}
		unlock = sync.OnceFunc(unlock)
		defer unlock()
		o.Progress = func(p setpiece.Progress) {
			if p.Stage != setpiece.StageExtract {
				unlock()
			}
		}
	}
	return setpiece.Compose(ctx, t.Text, o)
}

// unaided returns an error for a scene that was finished without a model's help that it was to
// have. Alone that is a warning, but in a batch it would pass for the same method as the others.
func unaided(r *setpiece.Result) error {
	if r.Scene.Warnings.Has(diagnostic.OverBudget) {
		return llm.ErrBudget
	}
	if r.Review.Stop == supervisor.ReviewerFailed {
		return errors.New(strings.Join(r.Review.Warnings.Lines(), "; "))
	}
	return nil
}

func outcomeOf(r *setpiece.Result) (Outcome, error) {
	s := r.Scene
	o := Outcome{
		Status: Faulty, Score: new(s.Score), Objects: len(s.Objects), Faults: r.Faults, Shortfalls: s.Warnings.Shortfalls(), Warnings: s.Warnings.Notes().Lines(),
		Relations: len(r.Graph.Relations), RelationsMet: len(r.Graph.Relations) - len(s.Unmet),
	}
	if r.OK() {
		o.Status = OK
	}
	for _, u := range s.Unmet {
		o.Unmet = append(o.Unmet, measure.Say(u.Relation)+": "+u.Reason)
	}
	for _, object := range s.Objects {
		if object.Source == "placeholder" {
			o.Placeholders++
		}
	}
	var stats struct {
		Tokens  *llm.Usage
		Seconds map[setpiece.Stage]float64
	}
	err := runfolder.ReadStats(r.Dir, &stats)
	o.Tokens, o.LayoutSeconds = stats.Tokens, tenthsOfMillis(stats.Seconds[setpiece.StageSolve]+stats.Seconds[setpiece.StageReview])
	return o, err
}

func tenthsOfMillis(seconds float64) float64 { return math.Round(seconds*1e4) / 1e4 }
