// Package cluster shares a batch out to workers through a Temporal server. The server only says
// who makes which scene; every machine reads and writes the batch's folder itself.
package cluster

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"setpiece/internal/research/batch"
	"setpiece/internal/research/batch/cluster/wire"
)

// Program is the name of the program that speaks to the server.
const Program = "setpiece-temporal"

// A Config says how to reach the server.
type Config struct {
	wire.Server
	Program string // the path of [Program]
}

// A link is a running [Program].
type link struct {
	cmd    *exec.Cmd
	in     io.WriteCloser
	out    io.Reader
	errors bytes.Buffer
}

func (c Config) start(first wire.Start) (_ *link, err error) {
	l := &link{cmd: exec.Command(c.Program)}
	l.cmd.Stderr = &l.errors
	if l.in, err = l.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	if l.out, err = l.cmd.StdoutPipe(); err != nil {
		return nil, err
	}
	if err := l.cmd.Start(); err != nil {
		return nil, err
	}
	first.Version, first.Server = wire.Version, c.Server
	l.send(first)
	return l, nil
}

// send leaves it to wait to tell why the program is gone.
func (l *link) send(message any) { _ = json.NewEncoder(l.in).Encode(message) }

func (l *link) wait() error {
	err := l.cmd.Wait()
	if said := strings.TrimSpace(l.errors.String()); err != nil && said != "" {
		return errors.New(said)
	} else if err != nil {
		return fmt.Errorf("%s: %w", Program, err)
	}
	return nil
}

// Submit has workers make some scenes of a batch, and tells of each as it appears in the folder.
// A worker that is silent for patience loses its scene to another. Cancelling ends the job.
func (c Config) Submit(ctx context.Context, b *batch.Batch, scenes []int, patience time.Duration, done func(batch.Task, batch.Outcome)) error {
	dir, err := filepath.Abs(b.Dir)
	if err != nil {
		return err
	}
	l, err := c.start(wire.Start{Job: &wire.Job{Dir: dir, Plan: b.ID, Scenes: scenes, Patience: patience}})
	if err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() { l.send(wire.Reply{}) })()
	ended := make(chan error, 1)
	go func() { ended <- l.wait() }()

	left := slices.Clone(scenes)
	look := func(most int, over func(batch.Status) bool) {
		left = slices.DeleteFunc(left, func(i int) bool {
			if most == 0 {
				return false
			}
			t := b.Task(i)
			outcome := b.Outcome(t)
			if !over(outcome.Status) {
				most--
				return false
			}
			done(t, outcome)
			return true
		})
	}
	for tick := time.Tick(time.Second); ; {
		select {
		case <-tick:
			const ahead = 500 // scenes are made roughly in order, so those further on can wait
			look(ahead, batch.Status.Made)
		case err := <-ended:
			if err == nil {
				look(len(left), func(s batch.Status) bool { return s != batch.Pending })
			}
			return err
		}
	}
}
