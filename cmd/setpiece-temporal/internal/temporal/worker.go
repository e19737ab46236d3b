package temporal

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/client"
	sdk "go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"setpiece/internal/research/batch/cluster/wire"
)

// A relay hands each activity to setpiece as an order, and waits for the reply.
type relay struct {
	mu      sync.Mutex
	orders  *json.Encoder
	last    int
	waiting map[int]chan wire.Reply
}

// serve works on the queue until the input ends.
func serve(c client.Client, start wire.Start, input *json.Decoder, orders *json.Encoder) error {
	r := &relay{orders: orders, waiting: map[int]chan wire.Reply{}}
	ended := make(chan error, 2)
	w := worker.New(c, start.Server.Queue, worker.Options{MaxConcurrentActivityExecutionSize: start.Slots, OnFatalError: func(err error) { ended <- err }})
	w.RegisterWorkflowWithOptions(batchWorkflow, workflow.RegisterOptions{Name: workflowName})
	w.RegisterActivityWithOptions(r.scene, activity.RegisterOptions{Name: activityName})
	if err := w.Start(); err != nil {
		return fmt.Errorf("the Temporal server refused the worker: %w", err)
	}
	defer w.Stop()
	r.send(wire.Order{Ready: true})
	go func() {
		for {
			var reply wire.Reply
			if input.Decode(&reply) != nil {
				ended <- nil
				return
			}
			r.deliver(reply)
		}
	}()
	return <-ended
}

func (r *relay) send(o wire.Order) {
	r.mu.Lock()
	defer r.mu.Unlock()
	_ = r.orders.Encode(o) // if setpiece is gone, the input ends too
}

func (r *relay) expect() (id int, reply <-chan wire.Reply) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.last++
	r.waiting[r.last] = make(chan wire.Reply, 1)
	return r.last, r.waiting[r.last]
}

func (r *relay) deliver(reply wire.Reply) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if waiting, ok := r.waiting[reply.ID]; ok {
		waiting <- reply
		delete(r.waiting, reply.ID)
	}
}

// scene is the activity. Its heartbeats tell the server that this worker lives, and bring back
// the news that the scene is no longer wanted.
func (r *relay) scene(ctx context.Context, s wire.Scene) error {
	id, replied := r.expect()
	r.send(wire.Order{ID: id, Scene: &s})
	pulse := time.NewTicker(time.Second / 2) // the SDK thins these out to suit the timeout
	defer pulse.Stop()
	for {
		select {
		case <-pulse.C:
			activity.RecordHeartbeat(ctx)
		case <-ctx.Done():
			r.send(wire.Order{ID: id, Cancel: true})
			return sdk.NewApplicationError("the worker stopped", string(wire.Failed))
		case reply := <-replied:
			if reply.Trouble != "" {
				return sdk.NewApplicationError(reply.Message, string(reply.Trouble))
			}
			return nil
		}
	}
}
