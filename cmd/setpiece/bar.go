package main

import (
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"
)

// A bar shows on standard error how many of some steps are done, and the time left: in place on
// a terminal, and elsewhere on a line now and then. It is safe for concurrent use.
type bar struct {
	*progress
	total int
	start time.Time

	lock  sync.Mutex
	done  int
	shown time.Time
}

func newBar(cmd *cobra.Command, total int) *bar {
	b := &bar{progress: newProgress(cmd), total: total, start: time.Now(), shown: time.Now()}
	if b.terminal && total > 0 {
		b.draw()
	}
	return b
}

func (b *bar) step() {
	const logEvery, drawEvery = 10 * time.Second, 50 * time.Millisecond
	b.lock.Lock()
	defer b.lock.Unlock()
	b.done++
	if since := time.Since(b.shown); since > logEvery && b.done < b.total || b.terminal && since > drawEvery {
		b.draw()
	}
}

func (b *bar) draw() {
	const width = 30
	b.shown = time.Now()
	line := fmt.Sprintf("%d of %d", b.done, b.total)
	if b.done > 0 {
		left := b.shown.Sub(b.start) / time.Duration(b.done) * time.Duration(b.total-b.done)
		line += fmt.Sprintf(", about %s left", left.Round(time.Second))
	}
	if !b.terminal {
		fmt.Fprintln(b.out, line)
		return
	}
	filled := min(width, width*b.done/max(1, b.total))
	b.clear()
	fmt.Fprintf(b.out, "%s%s %s", strings.Repeat("█", filled), strings.Repeat("░", width-filled), line)
}

// say prints a line above the bar.
func (b *bar) say(line string) {
	b.lock.Lock()
	defer b.lock.Unlock()
	b.clear()
	if fmt.Fprintln(b.out, line); b.terminal {
		b.draw()
	}
}

func (b *bar) close() { b.clear() }
