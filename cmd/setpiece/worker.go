package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"setpiece"
	"setpiece/internal/batch"
	"setpiece/internal/batch/cluster"
	"setpiece/internal/fault"
)

// temporalFlags say where a batch's scenes are queued.
type temporalFlags struct {
	cluster.Config
	patience time.Duration
}

func (t *temporalFlags) add(cmd *cobra.Command, usage string) {
	f := cmd.Flags()
	f.StringVar(&t.Address, "temporal", "", usage)
	f.StringVar(&t.Namespace, "temporal-namespace", "default", "the `name` of the Temporal namespace")
	f.StringVar(&t.Queue, "temporal-queue", "setpiece", "the `name` of the Temporal task queue")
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
	return fmt.Errorf("%s is neither beside setpiece nor on the PATH; build both with scripts/setup, or with `go build -o bin/ ./cmd/...`", cluster.Program)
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
		Short: "Make the scenes that `batch --temporal` queues",
		Long: `Make the scenes that "setpiece batch --temporal" queues, until stopped. The batch's folder
must lie at the same path on every machine.

The batch decides what is made. A worker's own flags give only what belongs to its machine:
programs, libraries, the cache, and the model's server and limits.`,
		Example: `  temporal server start-dev &
  setpiece worker --temporal localhost:7233`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if server.Address == "" {
				a.started = false
				return errors.New("give the server's address with --temporal, such as localhost:7233")
			}
			local, err := a.options(cmd)
			if err != nil {
				return err
			}
			local.Assets.Generate.Score = a.pictureScorer() // any batch may generate assets
			local.Render = &setpiece.RenderConfig{Blender: a.render.Blender}
			worker := cluster.Worker{Local: local, Say: func(line string) { fmt.Fprintln(cmd.ErrOrStderr(), printable(line)) }}
			if worker.Slots, err = jobCount(jobs, local); err != nil {
				return err
			}
			if err := server.findProgram(); err != nil {
				return err
			}
			return worker.Serve(cmd.Context(), server.Config)
		},
	}
	server.add(cmd, "the `address` of the Temporal server")
	addJobsFlag(cmd, &jobs)
	// It takes make's flags, so that one command line or config serves both, but hides those that the batch decides.
	a.addMakeFlags(cmd)
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		f.Hidden = !slices.Contains(machineFlags, f.Name) && !strings.HasPrefix(f.Name, "temporal")
	})
	return cmd
}

// machineFlags are the flags that a worker heeds.
var machineFlags = []string{
	"jobs", "blender", "no-gpu", "render-timeout", "libraries", "gltf-transform", "image-to-3d", "images", "generate-timeout", "generate-jobs",
	"objaverse-url", "python", "clip-model", "model-timeout", "fresh", "requests-per-minute", "token-budget",
}
