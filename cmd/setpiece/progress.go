package main

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"setpiece"
)

var stageWords = map[setpiece.Stage]string{
	setpiece.StageExtract: "Reading the description",
	setpiece.StageResolve: "Finding models",
	setpiece.StageSolve:   "Placing objects",
	setpiece.StageReview:  "Reviewing",
	setpiece.StageRender:  "Rendering",
}

// A progress tells on standard error of the stages that take long enough to wonder about: on one
// line of a terminal, and elsewhere on a line each.
type progress struct {
	out      io.Writer
	terminal bool

	mu      sync.Mutex
	pending *time.Timer
}

func newProgress(cmd *cobra.Command) *progress {
	file, ok := cmd.ErrOrStderr().(*os.File)
	return &progress{out: cmd.ErrOrStderr(), terminal: ok && term.IsTerminal(int(file.Fd()))}
}

func (p *progress) show(now setpiece.Progress) {
	const noticeable = 400 * time.Millisecond
	line := stageWords[now.Stage] + "…"
	if now.Total > 0 {
		line += fmt.Sprintf(" %d of %d", now.Done, now.Total)
	}
	p.clear()
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.terminal {
		fmt.Fprint(p.out, line)
		return
	}
	var timer *time.Timer
	timer = time.AfterFunc(noticeable, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		if p.pending == timer {
			fmt.Fprintln(p.out, line)
		}
	})
	p.pending = timer
}

// clear takes back what is shown or about to be.
func (p *progress) clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.pending = nil; p.terminal {
		fmt.Fprint(p.out, "\r\x1b[K")
	}
}
