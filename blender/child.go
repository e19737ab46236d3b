package blender

import (
	"bytes"
	"context"
	"crypto/rand"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"time"
)

//go:embed script/*.py
var script embed.FS

const (
	keptLog     = 1 << 20  // bytes
	shownLog    = 12       // lines
	longestLine = 16 << 20 // bytes: more than an event with the ids of the largest scene
)

// A child is one run of the Blender program.
type child struct {
	cmd    *exec.Cmd
	dir    string // holds the script and the layers not yet developed
	input  io.WriteCloser
	events chan event // closed once the program has ended
	sink   io.Writer
	// mark starts the lines on which the script reports. It is random, because Blender also prints
	// names from the scene, and those must not pass for events.
	mark string
	// sandboxed is set if dir may be the only folder that it shares with us.
	sandboxed bool

	mu      sync.Mutex
	log     []byte
	partial []byte // the line being received
}

// launch starts Blender on the named file of the script.
func launch(o Options, main string) (*child, error) {
	confined := sandboxed(o.Path)
	dir, err := makeScratch(confined)
	if err != nil {
		return nil, err
	}
	c := &child{dir: dir, sandboxed: confined, events: make(chan event), sink: o.Log, mark: rand.Text()}
	if err := c.start(o, main); err != nil {
		return nil, errors.Join(fmt.Errorf("starting %s: %w", o.Path, err), os.RemoveAll(dir))
	}
	return c, nil
}

func (c *child) start(o Options, main string) (err error) {
	if err := os.CopyFS(c.dir, script); err != nil {
		return err
	}
	c.cmd = command(context.Background(), o.Path, "--threads", strconv.Itoa(max(o.Threads, 0)), "--python", filepath.Join(c.dir, "script", main))
	c.cmd.Env = append(c.cmd.Env, "TMPDIR="+c.dir, "TEMP="+c.dir) // Blender's own scratch goes with ours
	c.cmd.Env = append(c.cmd.Env, "SETPIECE_EVENT_MARK="+c.mark)
	c.cmd.Stdout, c.cmd.Stderr, c.cmd.WaitDelay = c, c, time.Second
	c.cmd.SysProcAttr = attributes()
	if c.input, err = c.cmd.StdinPipe(); err != nil {
		return err
	}
	started := make(chan error)
	go func() {
		runtime.LockOSThread() // Linux kills the child when the thread that started it ends
		defer runtime.UnlockOSThread()
		defer close(c.events)
		err := c.cmd.Start()
		started <- err
		if err == nil {
			_ = c.cmd.Wait() // ProcessState tells the rest
			killGroup(c.cmd.Process)
		}
	}()
	return <-started
}

// send hands over a job without waiting, since a hung program may never read it.
func (c *child) send(line []byte) {
	go func() { _, _ = c.input.Write(append(line, '\n')) }() // a dead program shows on events
}

// Write takes the program's output, and parts the events from the log.
func (c *child) Write(p []byte) (int, error) {
	c.partial = append(c.partial, p...)
	for {
		line, rest, whole := bytes.Cut(c.partial, []byte("\n"))
		if !whole && len(line) < longestLine {
			return len(p), nil
		}
		c.partial = rest
		var e event
		if text, marked := bytes.CutPrefix(line, []byte(c.mark)); marked && json.Unmarshal(text, &e) == nil {
			c.events <- e
		} else if len(bytes.TrimSpace(line)) > 0 {
			c.record(string(line) + "\n")
		}
	}
}

func (c *child) record(line string) {
	if c.sink != nil {
		_, _ = io.WriteString(c.sink, line) // a full log must not fail a render
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.log = append(c.log, line...)
	c.log = c.log[max(0, len(c.log)-keptLog):]
}

// failure describes what went wrong, and saves the log where it outlives the child.
func (c *child) failure(what string) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	lines := strings.Split(strings.TrimSpace(string(c.log)), "\n")
	message := fmt.Sprintf("Blender (%s) %s", c.cmd.Path, what)
	if bytes.Contains(c.log, []byte("No module named 'numpy'")) {
		message += "; install python3-numpy"
	}
	if len(c.log) == 0 {
		return errors.New(message + "; it printed nothing")
	}
	if file, err := os.CreateTemp("", "setpiece-blender-*.log"); err == nil {
		if _, err := file.Write(c.log); errors.Join(err, file.Close()) == nil {
			message += "; its log is in " + file.Name()
		}
	}
	return errors.New(message + ":\n  " + strings.Join(lines[max(0, len(lines)-shownLog):], "\n  "))
}

// stop kills the program and waits for it to end.
func (c *child) stop() error {
	_ = c.cmd.Process.Kill() // it may have ended already
	for open := true; open; {
		_, open = <-c.events
	}
	return os.RemoveAll(c.dir)
}
