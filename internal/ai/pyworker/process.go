package pyworker

import (
	"context"
	_ "embed" // the program
	"encoding/json"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"time"
)

var (
	//go:embed python/serve.py
	server string
	//go:embed python/models.py
	models string
	//go:embed python/judges.py
	judges string
)

const install = "install it with `scripts/setup --eval`, or name its Python with --python"

type request struct {
	Kind  Kind   `json:"kind"`
	Model string `json:"model"`
	Text  string `json:"text"`
	Sizes []int  `json:"sizes"`
}

type reply struct {
	Error, Revision, Device string
	Scores                  []float64
	Captions                []string
}

// A refusal is an error that the worker reported and survived.
type refusal string

func (r refusal) Error() string { return string(r) }

type process struct {
	cmd     *exec.Cmd
	in      io.Writer
	replies *json.Decoder
	log     tail
}

func (w *Worker) start() (*process, error) {
	// With -P, no file in the working folder can pass for a library.
	p := &process{cmd: exec.Command(w.python, "-P", "-c", server, w.program)}
	p.cmd.Env = append(p.cmd.Environ(), "HF_HUB_DISABLE_TELEMETRY=1", "HF_HUB_DISABLE_PROGRESS_BARS=1", "TOKENIZERS_PARALLELISM=false")
	if w.offline {
		p.cmd.Env = append(p.cmd.Env, "HF_HUB_OFFLINE=1")
	}
	p.cmd.Stderr, p.cmd.WaitDelay = &p.log, time.Second
	in, err := p.cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := p.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := p.cmd.Start(); err != nil {
		return nil, fmt.Errorf("the Python worker is not installed (%w); %s", err, install)
	}
	p.in, p.replies = in, json.NewDecoder(out)
	return p, nil
}

// stop ends the process, and returns how it went.
func (p *process) stop() string {
	_ = p.cmd.Process.Kill() // it may have ended by itself
	_ = p.cmd.Wait()         // its state and its log say more
	return strings.TrimSpace(p.cmd.ProcessState.String() + "\n" + p.log.String())
}

func (w *Worker) call(ctx context.Context, r request, files [][]byte) (answer reply, err error) {
	select {
	case w.turn <- struct{}{}:
		defer func() { <-w.turn }()
	case <-ctx.Done():
		return answer, ctx.Err()
	}
	if w.process == nil {
		if w.process, err = w.start(); err != nil {
			return answer, err
		}
	}
	p := w.process
	keep := context.AfterFunc(ctx, func() { _ = p.cmd.Process.Kill() })
	answer, err = p.exchange(r, files)
	if !keep() || err != nil {
		w.process = nil
		if end := p.stop(); ctx.Err() == nil {
			return answer, fmt.Errorf("the Python worker ended: %s\nIf a library is missing, %s", end, install)
		}
		return answer, ctx.Err()
	}
	if answer.Error != "" {
		return answer, refusal(answer.Error)
	}
	return answer, nil
}

func (p *process) exchange(r request, files [][]byte) (answer reply, _ error) {
	r.Sizes = make([]int, len(files))
	for i, file := range files {
		r.Sizes[i] = len(file)
	}
	if err := json.NewEncoder(p.in).Encode(r); err != nil {
		return answer, err
	}
	for _, file := range files {
		if _, err := p.in.Write(file); err != nil {
			return answer, err
		}
	}
	err := p.replies.Decode(&answer)
	return answer, err
}

// A tail keeps the end of what is written to it.
type tail struct{ data []byte }

func (t *tail) Write(p []byte) (int, error) {
	const kept = 1000
	t.data = append(t.data, p...)
	t.data = t.data[max(0, len(t.data)-kept):]
	return len(p), nil
}

func (t *tail) String() string { return strings.ToValidUTF8(string(t.data), "") }
