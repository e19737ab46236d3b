package main

import (
	"cmp"
	"context"
	"runtime"
	"sync"

	"github.com/spf13/cobra"

	"setpiece/internal/ai/pyworker"
)

const scoringHeading = "Scoring pictures (after scripts/setup --eval)"

// pythonFlags say where the scoring worker is, and which CLIP it runs.
type pythonFlags struct {
	path, clip string
	worker     *pyworker.Worker
}

func (p *pythonFlags) add(cmd *cobra.Command, only ...string) {
	f := newGroup(scoringHeading)
	f.StringVar(&p.path, "python", "", "the `path` of the scoring worker's Python (default: where scripts/setup --eval puts it)")
	f.StringVar(&p.clip, "clip-model", pyworker.DefaultCLIP, "the CLIP model, which also picks among generated pictures: a `name` on Hugging Face, or a folder")
	addGroup(cmd, f, only...)
}

// program returns the worker's Python, which may not be installed.
func (p *pythonFlags) program() string {
	inside := "bin/python"
	if runtime.GOOS == "windows" {
		inside = "Scripts/python.exe"
	}
	return cmp.Or(p.path, installed("eval", inside))
}

// pythonWorker returns the program's one worker, which starts on first use.
func (s *settings) pythonWorker() *pyworker.Worker {
	if s.python.worker == nil {
		s.python.worker = pyworker.New(s.python.program(), s.offline)
	}
	return s.python.worker
}

// pictureScorer returns the function that picks among generated pictures by CLIP, or nil if the
// worker is not installed. A model that does not load is not tried again.
func (s *settings) pictureScorer() func(context.Context, string, [][]byte) ([]float64, error) {
	if s.python.path == "" && !exists(s.python.program()) {
		return nil
	}
	worker := s.pythonWorker()
	var lock sync.Mutex
	var model *pyworker.Model
	var failure error
	load := func(ctx context.Context) (*pyworker.Model, error) {
		lock.Lock()
		defer lock.Unlock()
		if model != nil || failure != nil {
			return model, failure
		}
		loaded, err := worker.Load(ctx, pyworker.CLIP, s.python.clip)
		if ctx.Err() == nil {
			model, failure = loaded, err
		}
		return loaded, err
	}
	return func(ctx context.Context, text string, pictures [][]byte) ([]float64, error) {
		model, err := load(ctx)
		if err != nil {
			return nil, err
		}
		return model.Score(ctx, text, pictures)
	}
}
