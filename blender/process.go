package blender

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"time"
)

// Options say how to run Blender. The zero value is ready to use.
type Options struct {
	// Path is given to [Find].
	Path string
	// Threads limits the cores that Blender uses. Zero means all.
	Threads int
	// NoGPU keeps rendering on the CPU. Otherwise a GPU is used if Blender finds one.
	NoGPU bool
	// Timeout is the longest wait for any one picture or file. Zero means five minutes, and
	// more for a large picture of high quality.
	Timeout time.Duration
	// Log, if set, receives all that Blender prints.
	Log io.Writer
}

// A Process is a running Blender. It is safe for concurrent use, and does one job at a time.
// If Blender crashes, hangs or is interrupted, the next job starts a new one.
type Process struct {
	options Options
	turn    chan struct{} // held by whoever uses child
	child   *child
	closed  context.Context
	close   context.CancelCauseFunc
}

var errClosed = errors.New("the Blender process is closed")

// Start launches Blender and returns at once, so that its start-up overlaps other work.
func Start(options Options) (*Process, error) {
	var err error
	if options.Path, err = Find(options.Path); err != nil {
		return nil, err
	}
	p := &Process{options: options, turn: make(chan struct{}, 1)}
	if p.child, err = launch(options, "serve.py"); err != nil {
		return nil, err
	}
	p.closed, p.close = context.WithCancelCause(context.Background())
	return p, nil
}

// Close ends Blender, and with it any job under way.
func (p *Process) Close() error {
	p.close(errClosed)
	p.turn <- struct{}{}
	defer func() { <-p.turn }()
	return p.stop()
}

func (p *Process) stop() error {
	if p.child == nil {
		return nil
	}
	defer func() { p.child = nil }()
	return p.child.stop()
}

// Run does a job. An error from Blender ends with the last lines of its log, and names a file
// that holds the rest.
func (p *Process) Run(ctx context.Context, job Job) error {
	select {
	case p.turn <- struct{}{}:
		defer func() { <-p.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	if err := cmp.Or(context.Cause(p.closed), ctx.Err()); err != nil {
		return err
	}
	if p.child == nil {
		var err error
		if p.child, err = launch(p.options, "serve.py"); err != nil {
			return err
		}
	}
	w, err := job.wire(p.child.dir)
	if err != nil {
		return err
	}
	w.GPU = !p.options.NoGPU
	collect, err := p.child.stage(&w)
	if err != nil {
		return err
	}
	line, err := json.Marshal(w)
	if err != nil {
		return err
	}
	p.child.send(line)
	if err := p.follow(ctx, job, w); err != nil {
		return errors.Join(err, p.stop())
	}
	return collect()
}

// patience allows for a machine some thirty times slower than two laptop cores.
func patience(w wireJob) time.Duration {
	samples := 0
	for _, s := range w.Shots {
		samples = max(samples, s.Width*s.Height*s.Samples)
	}
	return 5*time.Minute + time.Duration(samples)*20*time.Microsecond
}

// follow finishes each shot as Blender reports it, until the job ends.
func (p *Process) follow(ctx context.Context, job Job, w wireJob) error {
	limit := cmp.Or(max(p.options.Timeout, 0), patience(w))
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-p.closed.Done():
			return errClosed
		case <-time.After(limit):
			return p.child.failure(fmt.Sprintf("made nothing for %v and was stopped", limit))
		case e, alive := <-p.child.events:
			switch {
			case !alive:
				return p.child.failure(fmt.Sprintf("ended unexpectedly (%v)", p.child.cmd.ProcessState))
			case e.Event == "done":
				return nil
			case e.Event != "shot" || e.Index < 0 || e.Index >= len(job.Shots):
				return p.child.failure("failed: " + e.Error)
			}
			layers := w.Shots[e.Index].Layers
			layers = layers[:min(int(e.Files), len(layers))]
			err := finish(job.Shots[e.Index], layers, e.IDs)
			for _, path := range layers {
				err = errors.Join(err, os.Remove(path))
			}
			if err != nil {
				return err
			}
			if job.Progress != nil {
				job.Progress(e.Index)
			}
		}
	}
}
