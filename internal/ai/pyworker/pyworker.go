// Package pyworker runs CLIP, ImageReward and a captioner in one long-lived Python process, on
// their usual libraries, so that scores agree with those of the reference implementations. FCL and MuJoCo
// run in another.
package pyworker

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"setpiece/internal/base/fault"
)

// The models of the published protocols, by their names on Hugging Face.
const (
	DefaultCLIP      = "openai/clip-vit-base-patch32"
	DefaultReward    = "THUDM/ImageReward"
	DefaultCaptioner = "Salesforce/blip2-flan-t5-xxl"
)

// A Kind is what a model does.
type Kind string

// The kinds.
const (
	CLIP      Kind = "clip"      // scores a picture by its cosine with a text, times 100
	Reward    Kind = "reward"    // scores a picture for a text as ImageReward does
	Captioner Kind = "captioner" // describes a picture
)

// A Worker is a Python process that starts on first use, and again after a crash or a
// cancellation. It is safe for concurrent use, and answers one request at a time. The process
// ends with this program, if not before.
type Worker struct {
	python, program string
	offline         bool
	turn            chan struct{}
	process         *process
}

// New returns a worker for the Python of an environment that has python/requirements.txt.
// Offline, it loads only models that are in a folder or were downloaded before.
func New(python string, offline bool) *Worker {
	return &Worker{python: python, program: models, offline: offline, turn: make(chan struct{}, 1)}
}

// Close ends the process.
func (w *Worker) Close() {
	w.turn <- struct{}{}
	defer func() { <-w.turn }()
	if w.process != nil {
		w.process.stop()
		w.process = nil
	}
}

// A Model is a model of a worker.
type Model struct {
	Name     string `json:"name"`
	Revision string `json:"revision"` // the commit, or a hash of the folder's listing
	Device   string `json:"device"`

	kind   Kind
	worker *Worker
}

// Load returns a model by its name on Hugging Face, or from a folder.
func (w *Worker) Load(ctx context.Context, kind Kind, name string) (*Model, error) {
	if _, err := os.Stat(name); err != nil && (strings.Count(name, "/") > 1 || strings.IndexAny(name, "./~") == 0) {
		return nil, fault.Inputf("the %s model %s: there is no such folder; give one, or a name on Hugging Face", kind, name)
	}
	r, err := w.call(ctx, request{Kind: kind, Model: name}, nil)
	if cause, ok := errors.AsType[refusal](err); ok {
		return nil, fmt.Errorf("the %s model %s did not load: %w\nCheck its name and the connection, or give a folder that holds it", kind, name, cause)
	} else if err != nil {
		return nil, fmt.Errorf("the %s model %s: %w", kind, name, err)
	}
	return &Model{name, r.Revision, r.Device, kind, w}, nil
}

// Score returns a score for each of some picture files.
func (m *Model) Score(ctx context.Context, text string, pictures [][]byte) ([]float64, error) {
	r, err := m.worker.call(ctx, request{Kind: m.kind, Model: m.Name, Text: text}, pictures)
	return r.Scores, m.check(err, len(r.Scores), len(pictures))
}

// Caption returns a caption for each of some picture files. The same files give the same captions.
func (m *Model) Caption(ctx context.Context, pictures [][]byte) ([]string, error) {
	r, err := m.worker.call(ctx, request{Kind: m.kind, Model: m.Name}, pictures)
	return r.Captions, m.check(err, len(r.Captions), len(pictures))
}

func (m *Model) check(err error, answers, pictures int) error {
	if err == nil && answers != pictures {
		err = fmt.Errorf("%d answers for %d pictures", answers, pictures)
	}
	if err != nil {
		return fmt.Errorf("the %s model %s: %w", m.kind, m.Name, err)
	}
	return nil
}
