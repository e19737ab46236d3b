package questions

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"

	"github.com/gofrs/flock"
	"golang.org/x/sync/errgroup"

	"setpiece/internal/ai/llm"
	"setpiece/internal/base/fault"
)

const (
	toolTurns = 3 // calls of the tool that one question may make
	// patience is how many requests may fail in a row before the fault is taken to be the server's.
	patience = 8
)

// AskOptions say how to put a set to a model.
type AskOptions struct {
	// File is where replies are kept. Those it already has are not asked again.
	File  string
	Jobs  int // requests at once; 4 if zero
	Votes int // replies to each question; 1 if zero
	Limit int // only the first questions, which are a random sample; all if zero
	Conditions
	// Progress, if set, is called after each request, by one goroutine at a time.
	Progress func(done, total int)
}

// Ask puts every question to the client's vision model, and adds each reply to the file as it
// comes. It returns how many replies are new, and how many were there before.
func (s *Set) Ask(ctx context.Context, client *llm.Client, opts AskOptions) (asked, kept int, err error) {
	if min(opts.Jobs, opts.Votes, opts.Limit) < 0 || opts.Votes > 100 {
		return 0, 0, fault.Inputf("jobs, votes and limit: give counts above zero, and at most 100 votes")
	}
	log, err := openLog(opts.File, opts.name(client.VisionModel()))
	if err != nil {
		return 0, 0, err
	}
	defer log.close()
	type request struct {
		q    *Question
		vote int
	}
	var pending []request
	for i := range min(len(s.Questions), cmp.Or(opts.Limit, len(s.Questions))) {
		for vote := range cmp.Or(opts.Votes, 1) {
			if log.has[ballot{s.Questions[i].ID, vote}] {
				kept++
			} else {
				pending = append(pending, request{&s.Questions[i], vote})
			}
		}
	}
	var mu sync.Mutex
	var failed, streak int
	var last error
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(cmp.Or(opts.Jobs, 4))
	for _, p := range pending {
		group.Go(func() error {
			if running.Err() != nil {
				return running.Err()
			}
			reply, err := s.converse(running, client, p.q, p.vote, opts.Conditions)
			mu.Lock()
			defer mu.Unlock()
			if err == nil {
				streak, asked = 0, asked+1
				_, err = fmt.Fprintln(log.file, JSON(reply))
			} else if streak++; streak < patience && !errors.Is(err, llm.ErrBudget) && !errors.Is(err, fault.ErrInput) {
				failed, last, err = failed+1, err, nil
			}
			if opts.Progress != nil {
				opts.Progress(asked+failed, len(pending))
			}
			return err
		})
	}
	if err := cmp.Or(group.Wait(), last); err != nil {
		return asked, kept, fmt.Errorf("%w\n%d of %d replies are in %s; the same command asks for the rest", err, asked+kept, len(pending)+kept, opts.File)
	}
	return asked, kept, nil
}

// converse asks one question, and runs the tool for as long as the model calls it.
func (s *Set) converse(ctx context.Context, client *llm.Client, q *Question, vote int, c Conditions) (Reply, error) {
	reply := Reply{Version: Version, ID: q.ID, Model: client.VisionModel(), Vote: vote, Conditions: c}
	request := llm.Request{Model: reply.Model, Vote: vote, Messages: []llm.Message{{Text: q.Prompt}}}
	for _, name := range q.Images {
		if c.NoPictures {
			break
		}
		data, err := s.ReadFile(name)
		if err != nil {
			return reply, err
		}
		request.Messages[0].Images = append(request.Messages[0].Images, data)
	}
	for turn := 0; ; turn++ {
		text, err := client.Text(ctx, request)
		if errors.Is(err, llm.ErrNoReply) { // the model's own doing, so it is scored and not left out
			reply.Text, reply.Error = "", err.Error()
			return reply, nil
		}
		result, called := runTool(q, text)
		if reply.Text = text; err != nil || !called || turn == toolTurns {
			return reply, err
		}
		reply.Turns = append(reply.Turns, text, result)
		request.Messages = append(request.Messages, llm.Message{FromModel: true, Text: text}, llm.Message{Text: result})
	}
}

type ballot struct {
	id   string
	vote int
}

// A replyLog is an answers file that is open for more replies.
type replyLog struct {
	file *os.File
	lock *flock.Flock
	has  map[ballot]bool
}

func openLog(path, model string) (_ *replyLog, err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, err
	}
	l := &replyLog{lock: flock.New(filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".lock")), has: map[ballot]bool{}}
	if locked, err := l.lock.TryLock(); err != nil || !locked {
		return nil, cmp.Or(err, fault.Inputf("%s: another run is writing it; wait for that, or choose another file with -o", path))
	}
	defer func() {
		if err != nil {
			l.close()
		}
	}()
	if l.file, err = os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666); err != nil {
		return nil, err
	}
	data, err := io.ReadAll(l.file)
	if err != nil {
		return nil, err
	}
	whole := bytes.LastIndexByte(data, '\n') + 1
	return l, l.resume(data[:whole], data[whole:], model)
}

// resume notes the replies in some whole lines, and drops a last line that was cut short.
func (l *replyLog) resume(lines, rest []byte, model string) error {
	foreign := fault.Inputf("%s: it holds something other than replies of %s; choose another file with -o", l.file.Name(), model)
	for line := range bytes.Lines(lines) {
		var r Reply
		if err := json.Unmarshal(line, &r); r.Version > Version {
			return fault.Inputf("%s: %w", l.file.Name(), newer(r.Version))
		} else if err != nil || r.name(r.Model) != model || r.Version < 1 {
			return foreign
		}
		l.has[ballot{r.ID, r.Vote}] = true
	}
	if start := []byte(`{"version":`); !bytes.HasPrefix(rest, start) && !bytes.HasPrefix(start, rest) {
		return foreign
	}
	_, err := l.file.Seek(int64(len(lines)), io.SeekStart)
	return cmp.Or(err, l.file.Truncate(int64(len(lines))))
}

func (l *replyLog) close() {
	l.file.Close()
	l.lock.Close()
}
