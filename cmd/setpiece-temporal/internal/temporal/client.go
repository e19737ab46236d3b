package temporal

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/log"
	sdk "go.temporal.io/sdk/temporal"

	"setpiece/internal/research/batch/cluster/wire"
)

// callTimeout bounds the wait for a server that does not answer.
const callTimeout = 15 * time.Second

// Run does what the first line of in asks, until that is done or in ends.
func Run(in io.Reader, out io.Writer) error {
	input := json.NewDecoder(in)
	var start wire.Start
	if err := input.Decode(&start); err != nil || start.Version != wire.Version {
		return errors.New("setpiece-temporal is started by the setpiece that it was built with; run `setpiece worker`, or build both again with scripts/setup")
	}
	ctx, cancel := context.WithTimeout(context.Background(), callTimeout)
	defer cancel()
	server := start.Server
	c, err := client.DialContext(ctx, client.Options{HostPort: server.Address, Namespace: server.Namespace, Logger: log.NewStructuredLogger(slog.New(slog.DiscardHandler))})
	if err != nil {
		return fmt.Errorf("no Temporal server answers at %s: %w; start one with `temporal server start-dev`, or give another address", server.Address, err)
	}
	defer c.Close()
	if start.Job == nil {
		return serve(c, start, input, json.NewEncoder(out))
	}
	return submit(c, server.Queue, *start.Job, input)
}

// submit starts a job, or joins it if it is running, and waits for its end. If the input just
// ends, the job goes on without us.
func submit(c client.Client, queue string, job wire.Job, input *json.Decoder) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	options := client.StartWorkflowOptions{
		ID: "setpiece " + queue + " " + job.Plan + " " + job.Dir, TaskQueue: queue,
		WorkflowIDConflictPolicy: enums.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING,
	}
	run, err := c.ExecuteWorkflow(ctx, options, workflowName, job)
	if err != nil {
		return fmt.Errorf("the Temporal server refused the batch: %w", err)
	}
	go func() {
		defer cancel()
		if input.Decode(new(wire.Reply)) == nil {
			// Unlike cancelling, this needs no worker, so the next run never joins a job that is dying.
			ending, stop := context.WithTimeout(ctx, callTimeout)
			defer stop()
			_ = c.TerminateWorkflow(ending, options.ID, "", "interrupted") // if it goes on, its work is kept
		}
	}()
	err = run.Get(ctx, nil)
	if trouble, ok := errors.AsType[*sdk.ApplicationError](err); ok {
		return errors.New(trouble.Message())
	}
	return err
}
