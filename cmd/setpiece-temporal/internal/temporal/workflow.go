// Package temporal runs a batch as a Temporal workflow, with one activity for each scene.
package temporal

import (
	"errors"
	"time"

	sdk "go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"setpiece/internal/research/batch/cluster/wire"
)

// The names that the server knows.
const (
	workflowName = "setpiece.batch"
	activityName = "setpiece.scene"
)

const (
	// window is the most scenes that are queued or under way at once.
	window = 256
	// stretch is the number of scenes after which the workflow starts anew, to keep its history short.
	stretch = 2000
	// attempts is how often a scene is tried, counting those whose worker died.
	attempts = 5
)

// batchWorkflow tries every scene of a job. Outcomes are in the folder, so it returns only the
// trouble that ended it early: the plan has changed, or no worker was able to take a scene.
func batchWorkflow(ctx workflow.Context, job wire.Job) error {
	ctx = workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		StartToCloseTimeout: 24 * time.Hour, // each stage has its own limit
		HeartbeatTimeout:    job.Patience,
		RetryPolicy:         &sdk.RetryPolicy{MaximumAttempts: attempts, NonRetryableErrorTypes: []string{string(wire.Superseded)}},
	})
	var fatal error
	selector, running := workflow.NewSelector(ctx), 0
	finish := func(f workflow.Future) {
		running--
		trouble, ok := errors.AsType[*sdk.ApplicationError](f.Get(ctx, nil))
		if ok && trouble.Type() != string(wire.Failed) && fatal == nil {
			fatal = trouble
		}
	}
	now := job.Scenes[:min(len(job.Scenes), stretch)]
	for _, index := range now {
		if running == window {
			selector.Select(ctx)
		}
		if fatal != nil || ctx.Err() != nil {
			break
		}
		running++
		selector.AddFuture(workflow.ExecuteActivity(ctx, activityName, wire.Scene{Dir: job.Dir, Plan: job.Plan, Index: index}), finish)
	}
	for running > 0 && fatal == nil {
		selector.Select(ctx)
	}
	switch job.Scenes = job.Scenes[len(now):]; {
	case ctx.Err() != nil:
		return ctx.Err()
	case fatal != nil:
		return fatal
	case len(job.Scenes) > 0:
		return workflow.NewContinueAsNewError(ctx, workflowName, job)
	}
	return nil
}
