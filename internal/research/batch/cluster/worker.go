package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"sync"

	"setpiece"
	"setpiece/internal/ai/llm"
	"setpiece/internal/research/batch"
	"setpiece/internal/research/batch/cluster/wire"
)

// A Worker makes the scenes that a queue hands it.
type Worker struct {
	// Local gives this machine's model server, limits, cache and programs. All else is the batch's.
	Local setpiece.Options
	// Sequel starts what a data set makes of each scene.
	Sequel batch.SequelFunc
	Slots  int // scenes at once
	// Say is told, from any goroutine, that the worker is connected and how each scene went.
	Say func(line string)

	mu    sync.Mutex
	desks map[string]*desk // by folder and plan
}

// A desk is an open batch, with the Blender and the loaded models that its scenes share.
type desk struct {
	batch *batch.Batch
	maker *batch.Maker
	users int
}

// Serve works until ctx ends or the token budget is spent. Scenes under way then go to other workers.
func (w *Worker) Serve(parent context.Context, c Config) error {
	l, err := c.start(wire.Start{Slots: w.Slots})
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancelCause(parent)
	defer stop(nil)
	context.AfterFunc(ctx, func() { _ = l.in.Close() })
	w.desks = map[string]*desk{}
	var scenes sync.WaitGroup
	var cancels sync.Map
	for orders := json.NewDecoder(l.out); ; {
		var order wire.Order
		if orders.Decode(&order) != nil {
			break
		}
		switch cancel, running := cancels.Load(order.ID); {
		case order.Ready:
			w.Say(fmt.Sprintf("Taking scenes from queue %s at %s, %d at a time", c.Queue, c.Address, w.Slots))
		case order.Cancel && running:
			cancel.(context.CancelFunc)()
		case order.Scene != nil:
			scene, cancel := context.WithCancel(ctx)
			cancels.Store(order.ID, cancel)
			scenes.Go(func() {
				defer cancels.Delete(order.ID)
				defer cancel()
				reply := wire.Reply{ID: order.ID}
				trouble, err := w.make(scene, *order.Scene)
				if errors.Is(err, llm.ErrBudget) {
					stop(err)
				} else if err != nil && scene.Err() == nil {
					reply.Trouble, reply.Message = trouble, err.Error()
					w.Say(reply.Message)
				}
				w.mu.Lock()
				defer w.mu.Unlock()
				if ctx.Err() == nil {
					l.send(reply)
				}
			})
		}
	}
	err = l.wait()
	stop(err)
	scenes.Wait()
	w.closeIdle()
	if parent.Err() != nil {
		return nil
	}
	return context.Cause(ctx)
}

// make makes one scene. Where another try would be no use, its error has no trouble.
func (w *Worker) make(ctx context.Context, s wire.Scene) (wire.Trouble, error) {
	host, _ := os.Hostname() // only for the message
	d, trouble, err := w.open(s)
	if err != nil {
		return trouble, fmt.Errorf("the worker on %s: %w", host, err)
	}
	defer w.leave(d)
	t := d.batch.Task(s.Index)
	switch outcome, err := d.maker.Make(ctx, d.batch, t); {
	case err == nil:
		w.Say(fmt.Sprintf("%s: %s", outcome.Status, t.Name))
		return "", nil
	case outcome.Status == batch.Pending:
		return wire.Unable, fmt.Errorf("the worker on %s: %w", host, err)
	case errors.Is(err, setpiece.ErrInput):
		return "", fmt.Errorf("failed: %s: %w", t.Name, err)
	default:
		return wire.Failed, fmt.Errorf("failed: %s: %w", t.Name, err)
	}
}

func (w *Worker) open(s wire.Scene) (*desk, wire.Trouble, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	superseded := fmt.Errorf("%s: another command has changed the batch; wait for that one", s.Dir)
	d := w.desks[s.Dir+" "+s.Plan]
	if d == nil {
		b, err := batch.Open(s.Dir)
		if err != nil {
			return nil, wire.Unable, fmt.Errorf("%w, at the same path on every machine", err)
		}
		if b.ID != s.Plan {
			return nil, wire.Superseded, superseded
		}
		w.closeIdle()
		maker, err := batch.NewMaker(b.Settings, w.Local, w.Sequel)
		if err != nil {
			return nil, wire.Unable, err
		}
		d = &desk{batch: b, maker: maker}
		w.desks[s.Dir+" "+b.ID] = d
	}
	if d.batch.Superseded() || s.Index < 0 || s.Index >= d.batch.Len() {
		return nil, wire.Superseded, superseded
	}
	d.users++
	return d, "", nil
}

func (w *Worker) leave(d *desk) {
	w.mu.Lock()
	defer w.mu.Unlock()
	d.users--
}

func (w *Worker) closeIdle() {
	for key, d := range w.desks {
		if d.users == 0 {
			d.maker.Close()
			delete(w.desks, key)
		}
	}
}
