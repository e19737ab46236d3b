package blender

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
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
	// Denoiser is the library of Open Image Denoise 2, for a Blender that was built without it. It needs python3.
	Denoiser string
	// Log, if set, receives all that Blender prints.
	Log io.Writer
	// Warm, if set, connects to a process that another program keeps with [Process.Share]. Only if that
	// fails, or is busy, is a Blender started here.
	Warm func(context.Context) (net.Conn, error)
}

// A Process is a running Blender. It is safe for concurrent use, and does one job at a time.
// If Blender crashes, hangs or is interrupted, the next job starts a new one.
type Process struct {
	options Options
	turn    chan struct{} // held by whoever uses child
	child   *child
	last    *negative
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
	p.closed, p.close = context.WithCancelCause(context.Background())
	if options.Warm != nil {
		go func() { // It may have to start too.
			if conn, err := options.Warm(p.closed); err == nil {
				_ = conn.Close()
			}
		}()
	} else if p.child, err = launch(options, "serve.py"); err != nil {
		return nil, err
	}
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
	defer func() { p.child, p.last = nil, nil }()
	return p.child.stop()
}

// Run does a job. An error from Blender ends with the last lines of its log, and names a file
// that holds the rest.
func (p *Process) Run(ctx context.Context, job Job) error {
	o, err := job.order()
	if err != nil {
		return err
	}
	if p.options.Warm != nil && p.closed.Err() == nil {
		if done, err := p.borrow(ctx, o, job.Progress); done {
			return err
		}
	}
	return p.run(ctx, o, job.Progress)
}

func (p *Process) run(ctx context.Context, o order, progress func(shot int)) error {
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
	if err := p.do(ctx, o, progress); err != nil {
		return errors.Join(err, p.stop())
	}
	return nil
}

// patience allows for a machine some thirty times slower than two laptop cores.
func (o order) patience() time.Duration {
	samples := 0
	for i, s := range o.Shots {
		samples = max(samples, s.Width*s.Height*o.Efforts[i].Samples)
	}
	return 5*time.Minute + time.Duration(samples)*20*time.Microsecond
}

// call sends the script a request, and waits for its answer.
func (w *work) call(ctx context.Context, request any) (event, error) {
	line, err := json.Marshal(request)
	if err != nil {
		return event{}, err
	}
	w.child.send(line)
	limit := cmp.Or(max(w.options.Timeout, 0), w.patience())
	select {
	case <-ctx.Done():
		return event{}, ctx.Err()
	case <-w.closed.Done():
		return event{}, errClosed
	case <-time.After(limit):
		return event{}, w.child.failure(fmt.Sprintf("made nothing for %v and was stopped", limit))
	case e, alive := <-w.child.events:
		if !alive {
			return e, w.child.failure(fmt.Sprintf("ended unexpectedly (%v)", w.child.cmd.ProcessState))
		} else if e.Event != "done" {
			return e, w.child.failure("failed: " + e.Error)
		}
		return e, nil
	}
}
