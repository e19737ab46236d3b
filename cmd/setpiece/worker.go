package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"setpiece/internal/base/fault"
	"setpiece/internal/research/batch"
	"setpiece/internal/research/batch/cluster"
	"setpiece/internal/research/dataset"
)

// temporalFlags say where a batch's scenes are queued.
type temporalFlags struct {
	cluster.Config
	patience time.Duration
}

func (t *temporalFlags) add(cmd *cobra.Command, only ...string) {
	f := newGroup("Workers on many machines")
	f.StringVar(&t.Address, "temporal", "", "the `address` of the Temporal server that hands scenes to workers")
	f.StringVar(&t.Namespace, "temporal-namespace", "default", "the `name` of its namespace")
	f.StringVar(&t.Queue, "temporal-queue", "setpiece", "the `name` of its task queue")
	f.DurationVar(&t.patience, "heartbeat-timeout", 20*time.Second, "how long a worker may be silent before its scene goes to another")
	addGroup(cmd, f, only...)
}

// findProgram looks beside this program, and then on the PATH.
func (t *temporalFlags) findProgram() error {
	self, _ := os.Executable() // without it, there is still the PATH
	if target, err := filepath.EvalSymlinks(self); err == nil {
		self = target
	}
	for _, name := range []string{filepath.Join(filepath.Dir(self), cluster.Program), cluster.Program} {
		if path, err := exec.LookPath(name); err == nil {
			t.Program = path
			return nil
		}
	}
	return fmt.Errorf("%s is neither beside setpiece nor on the PATH; build both with scripts/setup, or run `go install -C cmd/setpiece-temporal` in a clone", cluster.Program)
}

func (t temporalFlags) submit(ctx context.Context, b *batch.Batch, scenes []int, done func(batch.Task, batch.Outcome)) error {
	if t.patience < time.Second {
		return fault.Inputf("heartbeat-timeout: %s is too short; give 1s or more", t.patience)
	}
	if err := t.findProgram(); err != nil {
		return err
	}
	return t.Submit(ctx, b, scenes, t.patience, done)
}

func (a *app) workerCommand() *cobra.Command {
	var server temporalFlags
	var jobs int
	cmd := &cobra.Command{
		Use:   "worker --temporal ADDRESS",
		Short: "Make the scenes that a batch queues on a Temporal server",
		Long: `Make the scenes that "setpiece batch --temporal" queues, until stopped. The batch's folder
must lie at the same path on every machine.

The batch decides what is made. A worker's own flags give only what belongs to its machine:
programs, libraries, the cache, and the model's server and limits.`,
		Example: `  temporal server start-dev &
  setpiece worker --temporal localhost:7233`,
		Args: cobra.NoArgs,
		PreRunE: func(*cobra.Command, []string) error {
			if server.Address == "" {
				return errors.New("give the server's address with --temporal, such as localhost:7233")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, _ []string) error {
			client, err := a.client()
			if err != nil {
				return err
			}
			say := func(line string) { fmt.Fprintln(cmd.ErrOrStderr(), printable(line)) }
			if client == nil {
				say("Using no model, so only batches of the built-in grammar can be made")
			} else {
				say("Using each batch's model at " + client.Host())
			}
			worker := cluster.Worker{Local: a.sharedOptions(), Sequel: dataset.Start, Say: say}
			worker.Local.Assets.Generate.Score = a.pictureScorer() // any batch may generate assets
			if worker.Slots, err = jobCount(jobs, worker.Local); err != nil {
				return err
			}
			if err := server.findProgram(); err != nil {
				return err
			}
			return worker.Serve(cmd.Context(), server.Config)
		},
	}
	addJobsFlag(cmd, &jobs)
	server.add(cmd, "temporal", "temporal-namespace", "temporal-queue")
	a.addRenderFlags(cmd, "blender", "no-gpu", "render-timeout")
	a.addModelFlags(cmd, "fresh", "model-timeout", "requests-per-minute", "token-budget")
	a.addAssetFlags(cmd, "libraries", "gltf-transform", "objaverse-url", "polyhaven-url", "image-to-3d", "images", "generate-timeout", "generate-jobs", "python", "clip-model")
	return cmd
}
