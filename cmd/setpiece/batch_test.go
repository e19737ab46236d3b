package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"setpiece/internal/research/batch"
)

// A workshop runs the program in a folder of its own, on a list of prompts that need no library.
type workshop struct {
	*testing.T
	dir     string
	prompts int
}

func newWorkshop(t *testing.T, prompts int) workshop {
	w := workshop{t, t.TempDir(), prompts}
	var lines strings.Builder
	for i := range prompts {
		fmt.Fprintf(&lines, "%d books on a table, and %d cups near the table\n", i%5+1, i/5+1)
	}
	w.check(os.WriteFile(filepath.Join(w.dir, "prompts.txt"), []byte(lines.String()), 0o666))
	return w
}

func (w workshop) check(err error) {
	if w.Helper(); err != nil {
		w.Fatal(err)
	}
}

// command returns a setpiece that is ended with the test.
func (w workshop) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(w.Context(), "setpiece", args...)
	cmd.Dir, cmd.Env = w.dir, []string{"HOME=" + w.dir, "PATH=" + w.dir + string(os.PathListSeparator) + os.Getenv("PATH")}
	return cmd
}

func (w workshop) batch(dir string, args ...string) *exec.Cmd {
	return w.command(append([]string{"batch", "prompts.txt", "-o", dir, "--no-render", "--sources", "builtin,placeholder"}, args...)...)
}

func (w workshop) finish(cmd *exec.Cmd) string {
	w.Helper()
	out, err := cmd.CombinedOutput()
	if err != nil && cmd.ProcessState.ExitCode() != exitFaulty {
		w.Fatalf("%v\n%s", err, out)
	}
	return string(out)
}

// scenes returns the content of each run that the results list.
func (w workshop) scenes(dir string) map[string]string {
	results, err := os.ReadFile(filepath.Join(w.dir, dir, batch.ResultsFile))
	w.check(err)
	scenes := map[string]string{}
	for line := range bytes.Lines(results) {
		var r batch.Result
		w.check(json.Unmarshal(line, &r))
		for _, name := range []string{"graph.json", "scene.json", "scene.glb"} {
			data, err := os.ReadFile(filepath.Join(w.dir, dir, r.Dir, name))
			w.check(err)
			scenes[r.Dir] += string(data)
		}
	}
	runs, err := os.ReadDir(filepath.Join(w.dir, dir, "runs"))
	if rows := bytes.Count(results, []byte("\n")); err != nil || rows != w.prompts || len(scenes) != rows || len(runs) != rows {
		w.Fatalf("%s: %d prompts gave %d rows, %d scenes and %d folders; %v", dir, w.prompts, rows, len(scenes), len(runs), err)
	}
	return scenes
}

func (w workshop) records(dir string) int {
	found, _ := filepath.Glob(filepath.Join(w.dir, dir, "records", "*-s1.json"))
	return len(found)
}

func (w workshop) await(what string, done func() bool) {
	w.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			w.Fatal("gave up waiting for", what)
		}
	}
}

func TestABatchKilledTwentyTimesEndsAsOneNeverStopped(t *testing.T) {
	w := newWorkshop(t, 80)
	start := time.Now()
	w.finish(w.batch("whole", "--jobs", "2"))
	perScene, cut := time.Since(start)/time.Duration(w.prompts), 0
	for range 20 {
		cmd := w.batch("killed", "--jobs", "2")
		said, err := cmd.StderrPipe()
		w.check(err)
		w.check(cmd.Start())
		for lines := bufio.NewScanner(said); lines.Scan(); {
			if strings.Contains(lines.Text(), "to make") {
				break
			}
		}
		time.Sleep(rand.N(4 * perScene))
		if _ = cmd.Process.Kill(); cmd.Wait() != nil && !cmd.ProcessState.Exited() {
			cut++
		}
	}
	made := w.records("killed")
	if said := w.finish(w.batch("killed")); !strings.Contains(said, fmt.Sprintf(": %d made already", made)) {
		t.Errorf("%d scenes were made, but it said:\n%s", made, said)
	}
	if t.Logf("%d kills came before the end, and left %d scenes", cut, made); cut == 0 || !maps.Equal(w.scenes("killed"), w.scenes("whole")) {
		t.Error("the scenes differ, or nothing was killed")
	}
}

func TestShardsAtOnceMakeTheWholeBatch(t *testing.T) {
	w := newWorkshop(t, 7)
	other := w.batch("shards", "--shard", "1/2")
	w.check(other.Start())
	w.finish(w.batch("shards", "--shard", "2/2"))
	_ = other.Wait() // its scenes tell
	if w.finish(w.batch("whole")); !maps.Equal(w.scenes("shards"), w.scenes("whole")) {
		t.Error("the scenes differ")
	}
}

// temporal starts a real server on loopback, and builds the program that speaks to it.
func (w workshop) temporal() (address string) {
	server, err := exec.LookPath("temporal")
	if cache, _ := os.UserCacheDir(); err != nil {
		server, err = exec.LookPath(filepath.Join(cache, "setpiece-tools", "temporal", "bin", "temporal"))
	}
	if err != nil || testing.Short() {
		w.Skip("needs Temporal's command-line program: scripts/setup --test")
	}
	build := exec.Command("go", "build", "-C", "../setpiece-temporal", "-o", w.dir)
	build.Env = append(build.Environ(), "CGO_ENABLED=0") // as scripts/setup has built it
	if log, err := build.CombinedOutput(); err != nil {
		w.Fatalf("%v\n%s", err, log)
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	w.check(err)
	address = free.Addr().String()
	w.check(free.Close())
	cmd := exec.CommandContext(w.Context(), server, "server", "start-dev", "--headless", "--ip", "127.0.0.1", "--port", strings.TrimPrefix(address, "127.0.0.1:"))
	cmd.Env = []string{"HOME=" + w.dir}
	said, err := cmd.StdoutPipe()
	w.check(err)
	w.check(cmd.Start())
	w.Cleanup(func() { _ = cmd.Wait() })
	for lines := bufio.NewScanner(said); lines.Scan(); {
		if strings.Contains(lines.Text(), strings.TrimPrefix(address, "127.0.0.1")) {
			return address
		}
	}
	w.Fatal("the server did not start")
	return ""
}

func TestTemporalLosesAndDoublesNothingWhenAWorkerIsKilled(t *testing.T) {
	w := newWorkshop(t, 40)
	address := w.temporal()
	w.finish(w.batch("whole"))
	var workers [2]*exec.Cmd
	var logs [2]string
	for i := range workers {
		workers[i], logs[i] = w.command("worker", "--temporal", address, "--jobs", "2"), filepath.Join(w.dir, fmt.Sprint("worker", i))
		log, err := os.Create(logs[i])
		w.check(err)
		defer log.Close()
		workers[i].Stderr = log
		w.check(workers[i].Start())
	}
	said := func(i int) string {
		data, _ := os.ReadFile(logs[i])
		return string(data)
	}
	w.await("the workers", func() bool { return strings.Contains(said(0), "Taking") && strings.Contains(said(1), "Taking") })

	// The first submitter is killed too, and the second joins its workflow.
	args := []string{"--temporal", address, "--heartbeat-timeout", "2s"}
	first := w.batch("queued", args...)
	w.check(first.Start())
	w.await("some scenes", func() bool { return strings.Count(said(0), "-s1") >= 3 })
	for _, cmd := range []*exec.Cmd{workers[0], first} {
		w.check(cmd.Process.Kill())
		_ = cmd.Wait()
	}
	early := map[string]time.Time{}
	records, _ := filepath.Glob(filepath.Join(w.dir, "queued", "records", "*-s1.json"))
	for _, path := range records {
		info, err := os.Stat(path)
		w.check(err)
		early[path] = info.ModTime()
	}
	w.finish(w.batch("queued", args...))

	if t.Logf("killed after %d of %d scenes", len(early), w.prompts); !maps.Equal(w.scenes("queued"), w.scenes("whole")) {
		t.Error("the scenes differ")
	}
	for path, written := range early {
		if info, err := os.Stat(path); err != nil || !info.ModTime().Equal(written) {
			t.Errorf("%s was made twice; %v", path, err)
		}
	}
	w.check(workers[1].Process.Signal(os.Interrupt))
	if err := workers[1].Wait(); err != nil {
		t.Errorf("the other worker: %v\n%s", err, said(1))
	}
}
