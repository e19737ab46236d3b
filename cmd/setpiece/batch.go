package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"runtime"

	"github.com/spf13/cobra"

	"setpiece"
	"setpiece/internal/ai/llm"
	"setpiece/internal/base/fault"
	"setpiece/internal/research/batch"
	"setpiece/internal/research/batch/prompts"
	"setpiece/internal/research/dataset"
)

// batchFlags say which scenes a batch has, and how many are made at once.
type batchFlags struct {
	column, shard  string
	seeds, jobs    int
	dryRun, asJSON bool
}

// addRunFlags adds those that say how a batch is run, and change none of its scenes.
func (b *batchFlags) addRunFlags(cmd *cobra.Command) {
	addJobsFlag(cmd, &b.jobs)
	f := cmd.Flags()
	f.StringVar(&b.shard, "shard", "", "make only share `I/N` of the scenes, with that share of the model's limits")
	f.BoolVar(&b.dryRun, "dry-run", false, "say what would be made, and write nothing")
	f.BoolVar(&b.asJSON, "json", false, "print the summary as JSON")
}

const seedsUsage = "scenes for each prompt, with seeds that count up from --seed"

func addColumnFlag(cmd *cobra.Command, column *string) {
	cmd.Flags().StringVar(column, "column", "", "the column or field that holds the prompts, by `name` or by number from 1 (default: by the header)")
}

func addJobsFlag(cmd *cobra.Command, jobs *int) {
	cmd.Flags().IntVarP(jobs, "jobs", "j", 0, "scenes to make at once (default: one for each core, and at least 4 with a model)")
}

// jobCount returns how many scenes to make at once. With a model, most of a scene's time is waiting.
func jobCount(asked int, opts setpiece.Options) (int, error) {
	switch {
	case asked < 0:
		return 0, fault.Inputf("jobs: %d is out of range; give a number from 1", asked)
	case asked > 0:
		return asked, nil
	case opts.Model != nil:
		return max(4, runtime.GOMAXPROCS(0)), nil
	}
	return runtime.GOMAXPROCS(0), nil
}

func (a *app) batchCommand() *cobra.Command {
	var job batchJob
	cmd := &cobra.Command{
		Use:   "batch FILE...",
		Short: "Make a scene for each prompt of a file",
		Long: `Make a scene for each prompt of some files: text with a prompt on each line, CSV, TSV, .xlsx, JSON or
JSON Lines. A folder of scene graphs also serves, and - reads standard input.

The folder gets a run for each scene, results.jsonl, results.csv and the gallery index.html.
The same command goes on where it stopped, and redoes only what is missing, failed or changed.

It exits with 1 if a scene failed, and otherwise with 3 if one has a fault, an unmet relation or a shortfall.`,
		Example: `  setpiece batch prompts.txt -o scenes --seeds 3 --no-render
  setpiece batch study.csv --column caption -o scenes --token-budget 2000000
  setpiece batch prompts.txt -o /shared/scenes --shard $SLURM_ARRAY_TASK_ID/8
  setpiece batch prompts.txt -o /shared/scenes --temporal localhost:7233`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := a.prepare(cmd, &job, args); err != nil {
				return err
			}
			if job.flags.dryRun {
				return job.foretell(cmd)
			}
			summary, err := job.run(cmd)
			if summary.Scenes > 0 {
				err = errors.Join(err, printBatch(cmd.OutOrStdout(), summary, job.flags.asJSON))
			}
			return err
		},
	}
	f := cmd.Flags()
	f.StringVarP(&job.dir, "output", "o", "batch", "the `folder` to write the batch in")
	addColumnFlag(cmd, &job.flags.column)
	f.IntVar(&job.flags.seeds, "seeds", 1, seedsUsage)
	job.flags.addRunFlags(cmd)
	job.server.add(cmd)
	a.addMakeFlags(cmd)
	return cmd
}

// prepare gives a job its shard, its options, with that shard's part of the model's limits, and the prompts of some files.
func (a *app) prepare(cmd *cobra.Command, job *batchJob, files []string) (err error) {
	if job.shard, err = batch.ParseShard(job.flags.shard); err != nil {
		return err
	}
	if job.server.Address != "" && job.shard.Count > 0 {
		return fault.Inputf("--shard and --temporal are two ways to share out a batch; give one")
	}
	a.model.RequestsPerMinute, a.model.TokenBudget = job.shard.Share(a.model.RequestsPerMinute), job.shard.Share(a.model.TokenBudget)
	if job.options, err = a.options(cmd); err != nil {
		return err
	}
	job.prompts, err = readPrompts(cmd, files, job.flags.column)
	return err
}

func readPrompts(cmd *cobra.Command, paths []string, column string) (all []prompts.Prompt, _ error) {
	for _, path := range paths {
		list, err := readList(cmd, path, column)
		if err != nil {
			return nil, err
		}
		warn(cmd, list.Warnings...)
		all = append(all, list.Prompts...)
	}
	return all, nil
}

func readList(cmd *cobra.Command, path, column string) (*prompts.List, error) {
	if path != "-" {
		return prompts.Read(path, column)
	}
	text, err := readStdin(cmd)
	if err != nil {
		return nil, err
	}
	return prompts.Parse("stdin", text, column)
}

// A batchJob is one run of a batch.
type batchJob struct {
	dir     string
	prompts []prompts.Prompt
	options setpiece.Options
	flags   batchFlags
	shard   batch.Shard
	server  temporalFlags
	set     *dataset.Set // that the batch makes the scenes of, if any
}

func (j batchJob) plan() batch.Plan {
	if j.set != nil {
		return j.set.Plan(j.options, j.prompts)
	}
	return batch.Plan{Settings: batch.SettingsOf(j.options), Seed: j.options.Seed, Seeds: j.flags.seeds, Prompts: j.prompts}
}

func (j batchJob) foretell(cmd *cobra.Command) error {
	b, err := batch.New(j.dir, j.plan())
	if err = errors.Join(err, j.options.Validate()); err == nil {
		j.announce(cmd.OutOrStdout(), b)
	}
	return err
}

// announce says what is left to do and what it will cost, and returns the scenes to make.
func (j batchJob) announce(out io.Writer, b *batch.Batch) []int {
	todo, all := b.Todo(j.shard)
	fmt.Fprintf(out, "%s, %s", count(len(b.Prompts), "prompt"), count(b.Len(), "scene"))
	if j.shard.Count > 0 {
		fmt.Fprintf(out, ", %d in this shard", all)
	}
	fmt.Fprintf(out, ": %d made already, %d to make; ", all-len(todo), len(todo))
	if least, most := b.Calls(todo); least == most {
		fmt.Fprintf(out, "expect %s\n", count(least, "model call"))
	} else {
		fmt.Fprintf(out, "expect %d model calls, or up to %d if every review uses all its rounds\n", least, most)
	}
	return todo
}

// run makes what is missing, and writes the results even when it is stopped. Its error also tells
// of this shard's failed and faulty scenes.
func (j batchJob) run(cmd *cobra.Command) (summary batch.Summary, err error) {
	jobs, err := jobCount(j.flags.jobs, j.options)
	if err != nil {
		return summary, err
	}
	b, err := batch.New(j.dir, j.plan())
	if err != nil {
		return summary, err
	}
	var maker *batch.Maker
	if j.server.Address != "" {
		err = j.options.Validate()
	} else if maker, err = batch.NewMaker(b.Settings, j.options, dataset.Start); err == nil {
		defer maker.Close()
	}
	if err == nil {
		err = b.Save()
	}
	if err != nil {
		return summary, err
	}
	todo := j.announce(cmd.ErrOrStderr(), b)
	bar := newBar(cmd, len(todo))
	done := func(t batch.Task, o batch.Outcome) {
		if o.Status == batch.Failed {
			bar.say(fmt.Sprintf("failed: %s: %s", t.Name, printable(o.Error)))
		}
		bar.step()
	}
	if maker != nil {
		err = maker.Run(cmd.Context(), b, todo, jobs, done)
	} else if len(todo) > 0 {
		bar.say("Waiting for workers: start `setpiece worker --temporal " + j.server.Address + "` on each machine")
		err = j.server.submit(cmd.Context(), b, todo, done)
	}
	bar.close()
	if errors.Is(err, llm.ErrBudget) {
		err = fmt.Errorf("%w; the same command goes on from here, with a new budget", llm.ErrBudget)
	}
	summary, unwritten := b.Collect()
	if err = errors.Join(err, unwritten); err != nil {
		return summary, err
	}
	if j.shard.Count > 0 {
		return summary, verdict(b.Count(j.shard))
	}
	return summary, verdict(summary)
}

// verdict returns the error that a batch ends with, if any of its scenes is not sound.
func verdict(s batch.Summary) error {
	switch unmade := s.Failed + s.Pending; {
	case unmade > 0:
		return fmt.Errorf("%d of %s %w; the same command tries them again", unmade, count(s.Scenes, "scene"), errUnmade)
	case s.Faulty > 0:
		return errFaulty
	}
	return nil
}

// errUnmade is matched by the error of a batch that ran to its end, but in which some scenes failed.
var errUnmade = errors.New("could not be made")

func printBatch(out io.Writer, s batch.Summary, asJSON bool) error {
	if asJSON {
		return printJSON(out, s)
	}
	fmt.Fprintf(out, "%s: %d ok, %d faulty, %d failed", count(s.Scenes, "scene"), s.OK, s.Faulty, s.Failed)
	if s.Pending > 0 {
		fmt.Fprintf(out, ", %d pending", s.Pending)
	}
	if s.Short > 0 {
		fmt.Fprintf(out, "; %d with shortfalls", s.Short)
	}
	if s.Warned > 0 {
		fmt.Fprintf(out, "; %d with warnings, which the results list", s.Warned)
	}
	if s.Tokens > 0 {
		fmt.Fprintf(out, "; %d tokens", s.Tokens)
	}
	fmt.Fprintln(out)
	for _, name := range []string{batch.GalleryFile, batch.TableFile, batch.ResultsFile} {
		fmt.Fprintln(out, " ", filepath.Join(s.Dir, name))
	}
	return nil
}
