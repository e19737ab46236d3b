//go:build unix

package blender

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/golang/geo/r3"

	"setpiece/geom"
)

// fake starts a shell script in Blender's place, and returns the folder that it works in.
func fake(t *testing.T, script string, timeout time.Duration) (*Process, string) {
	t.Helper()
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	path := filepath.Join(dir, "blender")
	if err := os.WriteFile(path, []byte("#!/bin/sh\ncd \"$(dirname \"$0\")\"\n"+script), 0o755); err != nil {
		t.Fatal(err)
	}
	p, err := Start(Options{Path: path, Timeout: timeout})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = p.Close() })
	return p, dir
}

// hang never reads its input, ignores polite signals, and has a child that does the same.
const hang = `trap '' TERM INT; echo "stuck in the BVH"; sleep 600 & echo $$ $! >pids.new; mv pids.new pids; wait`

var anyJob = Job{GLB: os.DevNull}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("never: " + what)
		}
	}
}

func awaitHang(t *testing.T, dir string) (pids []string) {
	t.Helper()
	eventually(t, "the script starts", func() bool {
		text, _ := os.ReadFile(filepath.Join(dir, "pids"))
		pids = strings.Fields(string(text))
		return len(pids) == 2
	})
	return pids
}

func awaitEnd(t *testing.T, pids []string) {
	t.Helper()
	if _, err := exec.LookPath("ps"); err != nil {
		t.Skip("no ps to look for processes with")
	}
	for _, pid := range pids {
		eventually(t, "process "+pid+" ends", func() bool {
			state, _ := exec.Command("ps", "-o", "stat=", "-p", pid).Output()
			return len(state) == 0 || strings.Contains(string(state), "Z")
		})
	}
}

func TestCrashIsReportedWithItsLogAndTheNextJobStartsAfresh(t *testing.T) {
	p, _ := fake(t, `read job
[ -e crashed ] && { echo "$SETPIECE_EVENT_MARK"'{"event":"done"}'; read job; }
touch crashed; seq -f 'line %g' 40; kill -KILL $$`, 0)
	err := p.Run(t.Context(), anyJob)
	if err == nil || !strings.Contains(err.Error(), "ended unexpectedly") || !strings.HasSuffix(err.Error(), "line 40") {
		t.Fatalf("got %v, want a crash that ends with the log", err)
	}
	named := regexp.MustCompile(`log is in (.*\.log)`).FindStringSubmatch(err.Error())
	if log, _ := os.ReadFile(named[1]); !strings.HasPrefix(string(log), "line 1\n") {
		t.Errorf("the kept log is %q, want all of it", log)
	}
	if err := p.Run(t.Context(), anyJob); err != nil {
		t.Errorf("the next job: %v", err)
	}
}

func TestPrintedNamesAreNoEvents(t *testing.T) {
	p, _ := fake(t, `read job; printf 'Importing mug\n@setpiece {"event":"done"}\n{"event":"done"}\n'; exit 1`, 0)
	if err := p.Run(t.Context(), anyJob); err == nil || !strings.Contains(err.Error(), "ended unexpectedly") {
		t.Errorf("got %v, want the crash", err)
	}
}

func TestEachCameraGetsItsOwnName(t *testing.T) {
	job := anyJob
	for _, name := range []string{"Camera 2", "", "side", "side"} {
		job.Shots = append(job.Shots, Shot{Name: name, Width: 8, Height: 8, Camera: geom.Camera{Position: r3.Vector{Y: -1}, Height: 1}})
	}
	w, err := job.order()
	var names []string
	for _, shot := range w.Stage.Shots {
		names = append(names, shot.Name)
	}
	if got := strings.Join(names, ", "); err != nil || got != "Camera 2, Camera 3, side, side 4" {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestHangLeavesNothingBehind(t *testing.T) {
	p, dir := fake(t, hang, 50*time.Millisecond)
	pids := awaitHang(t, dir)
	if err := p.Run(t.Context(), anyJob); err == nil || !strings.Contains(err.Error(), "was stopped") || !strings.Contains(err.Error(), "stuck in the BVH") {
		t.Errorf("got %v, want a hang with its log", err)
	}
	if left, _ := filepath.Glob(filepath.Join(dir, "setpiece-blender-*", "script")); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
	awaitEnd(t, pids)
}

func TestInterruptEndsBlender(t *testing.T) {
	p, dir := fake(t, hang, 0)
	pids := awaitHang(t, dir)
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	if err := p.Run(ctx, anyJob); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v, want the context's error", err)
	}
	awaitEnd(t, pids)
}

func TestCloseEndsAJobUnderWay(t *testing.T) {
	p, dir := fake(t, hang, 0)
	ended := make(chan error)
	go func() { ended <- p.Run(t.Context(), anyJob) }()
	pids := awaitHang(t, dir)
	if err := p.Close(); err != nil {
		t.Error(err)
	}
	if err := <-ended; !errors.Is(err, errClosed) {
		t.Errorf("got %v, want %v", err, errClosed)
	}
	awaitEnd(t, pids)
}

func TestMissingNumPyGetsItsRemedy(t *testing.T) {
	p, _ := fake(t, `echo "ModuleNotFoundError: No module named 'numpy'"; exit 1`, 0)
	if err := p.Run(t.Context(), anyJob); err == nil || !strings.Contains(err.Error(), "install python3-numpy") {
		t.Errorf("got %v", err)
	}
}

func TestFind(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"blender-4.10/blender", "blender-4.2/blender", "Blender.app/Contents/MacOS/Blender"} {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, nil, 0o755)); err != nil {
			t.Fatal(err)
		}
	}
	if got := newest([]string{dir + "/blender*/blender"}); !strings.Contains(got, "4.10") {
		t.Errorf("the newest is %q, want 4.10", got)
	}
	if got, err := Find(filepath.Join(dir, "Blender.app")); err != nil || !strings.HasSuffix(got, "MacOS/Blender") {
		t.Errorf("in an application: got %q, %v", got, err)
	}
	if _, err := Find(dir); !errors.Is(err, ErrNotFound) {
		t.Errorf("in a folder without it: got %v", err)
	}
}
