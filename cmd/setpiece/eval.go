package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"setpiece"

	"github.com/spf13/cobra"

	"setpiece/internal/ai/pyworker"
	"setpiece/internal/base/fault"
	"setpiece/internal/research/batch/prompts"
	"setpiece/internal/research/eval"
	"setpiece/internal/research/eval/sceneeval"
)

// evalFlags say what is scored, and how.
type evalFlags struct {
	clip, t3bench, quality, alignment bool
	physics                           bool
	labels                            string
	views                             int
	reward, captioner                 string

	make, table1, ablations bool
	prompts                 []string
	batch                   batchFlags

	dir               string
	saveViews, asJSON bool
}

func (a *app) evalCommand() *cobra.Command {
	var e evalFlags
	cmd := &cobra.Command{
		Use:   "eval DIR...",
		Short: "Score a run, a batch or another method's GLB files, and compare several",
		Long: `Score a run, a batch, or a folder of another method's GLB files. Several are compared with
the first. Every method is judged alike, from names and geometry. --physics, --clip and --t3bench need scripts/setup --eval.

With --make, the scenes of --prompts or of --labels are first made in DIR. With --table1 or --ablations,
they are made by each method of that table of the PhiP-G paper, and by Setpiece's own.

The tables are printed, and saved as Markdown, CSV and LaTeX, with a plot and each scene's scores.`,
		Example: `  setpiece eval scenes --clip --t3bench
  setpiece eval scenes their-glbs --prompts prompts.txt --clip -o comparison
  setpiece eval rooms --make --labels annotations.csv --physics
  setpiece eval study --ablations --prompts prompts.txt --clip`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			e.clip = e.clip || e.table1 && !cmd.Flags().Changed("clip")
			return a.evaluate(cmd, e, args)
		},
	}
	f := cmd.Flags()
	f.StringVarP(&e.dir, "output", "o", "", "the `folder` for the results (default: DIR/eval, or comparison for several)")
	f.StringArrayVar(&e.prompts, "prompts", nil, "a `file` of prompts for the GLB files, or to make (repeatable)")
	addColumnFlag(cmd, &e.batch.column)
	f.BoolVar(&e.asJSON, "json", false, "print the summary as JSON")

	f.StringVar(&e.labels, "labels", "", "SceneEval's annotations.csv, to score each scene by that `file`'s labels")

	f = newGroup(scoringHeading)
	f.BoolVar(&e.physics, "physics", false, "also have FCL find collisions, and MuJoCo what moves")
	f.BoolVar(&e.clip, "clip", false, "also score by CLIP, over a ring of views")
	f.IntVar(&e.views, "clip-views", eval.DefaultViews, "views in that ring")
	f.BoolVar(&e.t3bench, "t3bench", false, "also score T3Bench's quality and alignment")
	f.BoolVar(&e.quality, "t3bench-quality", false, "also score its quality alone")
	f.BoolVar(&e.alignment, "t3bench-alignment", false, "also score its alignment alone, with --model as the judge")
	f.BoolVar(&e.saveViews, "save-views", false, "also save a sheet of what the models saw of each scene")
	f.StringVar(&e.reward, "reward-model", pyworker.DefaultReward, "ImageReward, for quality: a `name` on Hugging Face, or a folder")
	f.StringVar(&e.captioner, "caption-model", pyworker.DefaultCaptioner, "BLIP, BLIP-2 or SmolVLM, for alignment: a `name` on Hugging Face, or a folder")
	addGroup(cmd, f)
	a.addModelFlags(cmd)

	f = newGroup("Published tables, whose scenes take the flags that follow")
	f.BoolVar(&e.make, "make", false, "make the scenes of --prompts, or else of --labels, in DIR")
	f.BoolVar(&e.table1, "table1", false, "make four scenes of 3, 4, 6 and 8 objects in DIR, and score them by CLIP")
	f.BoolVar(&e.ablations, "ablations", false, "make the scenes in DIR with each step of the paper's method turned off, and compare")
	f.IntVar(&e.batch.seeds, "seeds", 1, seedsUsage)
	f.IntVarP(&e.batch.jobs, "jobs", "j", 1, "scenes to make at once; more than one blurs their times")
	addGroup(cmd, f)
	a.addLayoutFlags(cmd, "seed", "furnish") // each row has its own method, and nothing is rendered
	a.addReviewFlags(cmd)
	a.addAssetFlags(cmd)
	return cmd
}

func (a *app) evaluate(cmd *cobra.Command, e evalFlags, paths []string) error {
	study := e.make || e.table1 || e.ablations
	switch {
	case study && len(paths) > 1:
		return fault.Inputf("give one folder to make the table's scenes in")
	case e.table1 && len(e.prompts) > 0:
		return fault.Inputf("--table1 has its own prompts; leave out --prompts, or use --ablations")
	case e.make && len(e.prompts) == 0 && e.labels == "":
		return fault.Inputf("--make has nothing to make; give --prompts or --labels")
	case e.views < 1 || e.views > 360:
		return fault.Inputf("clip-views: %d is out of range; give a number from 1 to 360", e.views)
	}
	if study && !e.table1 && len(e.prompts) == 0 && e.labels != "" {
		e.prompts, e.batch.column = []string{e.labels}, sceneeval.DescriptionColumn
	}
	list, err := readPrompts(cmd, e.prompts, e.batch.column)
	if err != nil {
		return err
	}
	var sets []*eval.Set
	if !study {
		if sets, err = openSets(paths, list); err != nil {
			return err
		}
	}
	e.dir = cmp.Or(e.dir, evalFolder(paths))
	if err := eval.CheckFolder(e.dir); err != nil {
		return err
	}
	defer a.pythonWorker().Close()
	evaluator, err := a.evaluator(cmd, e)
	if err != nil {
		return err
	}
	if e.physics {
		if evaluator.Judges, err = a.pythonWorker().LoadJudges(cmd.Context()); err != nil {
			return err
		}
		defer evaluator.Judges.Close()
	}
	if study {
		if sets, err = a.makeStudy(cmd, e, paths[0], list); err != nil {
			return err
		}
	}
	report, err := scoreSets(cmd, evaluator, sets)
	if err != nil {
		return err
	}
	report.Provenance = setpiece.Provenance{Program: setpiece.ProgramVersion(), Settings: map[string]any{
		"physics": e.physics, "labels": e.labels != "", "clip-views": e.views, "table1": e.table1, "ablations": e.ablations,
	}}
	warn(cmd, report.Warnings...)
	if e.asJSON {
		err = printJSON(cmd.OutOrStdout(), report)
	} else {
		fmt.Fprint(cmd.OutOrStdout(), report.Markdown())
	}
	if err = errors.Join(err, report.Write(e.dir)); err == nil {
		fmt.Fprintln(cmd.ErrOrStderr(), "The scores, tables and plot are in", e.dir)
	}
	return err
}

func evalFolder(paths []string) string {
	if len(paths) > 1 {
		return "comparison"
	}
	if info, err := os.Stat(paths[0]); err == nil && !info.IsDir() {
		return paths[0] + "-eval"
	}
	return filepath.Join(paths[0], "eval")
}

// openSets names the sets by their folders or, if two of those have one name, by their paths.
func openSets(paths []string, list []prompts.Prompt) ([]*eval.Set, error) {
	sets, names := make([]*eval.Set, len(paths)), map[string]bool{}
	for i, path := range paths {
		if slices.Contains(paths[:i], path) {
			return nil, fault.Inputf("%s: it is given twice; give each folder once", path)
		}
		var err error
		if sets[i], err = eval.Open(path, list); err != nil {
			return nil, err
		}
		names[sets[i].Name] = true
	}
	if list != nil && !slices.ContainsFunc(sets, (*eval.Set).Foreign) {
		return nil, fault.Inputf("prompts: runs and batches have their own; leave out --prompts, which is for GLB files, --make and --ablations")
	}
	if len(names) < len(sets) {
		for i, set := range sets {
			set.Name = paths[i]
		}
	}
	return sets, nil
}

// evaluator loads every model that was asked for, so that a missing one is found before any work.
func (a *app) evaluator(cmd *cobra.Command, e evalFlags) (_ *eval.Evaluator, err error) {
	evaluator := &eval.Evaluator{Views: e.views, CacheDir: a.cacheDir()}
	if e.labels != "" {
		if evaluator.Labels, err = sceneeval.ReadKey(e.labels); err != nil {
			return nil, err
		}
	}
	if e.saveViews {
		evaluator.ViewsDir = filepath.Join(e.dir, "views")
	}
	if e.alignment || e.t3bench {
		if evaluator.Judge, err = a.client(); err != nil {
			return nil, err
		} else if evaluator.Judge == nil {
			return nil, fault.Inputf("T3Bench's alignment needs a language model to judge captions; set OPENAI_API_KEY or OPENAI_BASE_URL, or use --t3bench-quality")
		}
		fmt.Fprintf(cmd.ErrOrStderr(), "Using model %s at %s as the judge, with 2 calls for each scene\n", evaluator.Judge.Model(), evaluator.Judge.Host())
	}
	for _, m := range []struct {
		wanted     bool
		kind       pyworker.Kind
		name, flag string
		into       **pyworker.Model
	}{
		{e.clip, pyworker.CLIP, a.python.clip, "--clip-model", &evaluator.CLIP},
		{e.quality || e.t3bench, pyworker.Reward, e.reward, "--reward-model", &evaluator.Reward},
		{e.alignment || e.t3bench, pyworker.Captioner, e.captioner, "--caption-model", &evaluator.Captioner},
	} {
		if !m.wanted {
			continue
		}
		fmt.Fprintf(cmd.ErrOrStderr(), "Loading %s (%s)…\n", m.name, m.flag)
		if *m.into, err = a.pythonWorker().Load(cmd.Context(), m.kind, m.name); err != nil {
			return nil, err
		}
	}
	return evaluator, nil
}

// makeStudy makes a batch in dir for each row of one of the paper's tables, or dir itself as the only one.
func (a *app) makeStudy(cmd *cobra.Command, e evalFlags, dir string, list []prompts.Prompt) (sets []*eval.Set, _ error) {
	opts, err := a.options(cmd)
	if err != nil {
		return nil, err
	}
	if list == nil {
		list = eval.Table1Prompts()
	}
	row := func(v eval.Variant) batchJob {
		opts.Render, opts.Method, opts.Ablate = nil, v.Method, v.Ablate
		return batchJob{dir: filepath.Join(dir, v.Folder), prompts: list, options: opts, flags: e.batch}
	}
	variants := []eval.Variant{{Name: "Setpiece"}}
	if e.table1 || e.ablations {
		warm := row(eval.WarmUp())
		warm.flags.seeds, variants = 1, eval.Variants(e.ablations)
		if err := warm.runRow(cmd, eval.WarmUp().Name); err != nil {
			return nil, err
		}
	}
	for _, v := range variants {
		job := row(v)
		if err := job.runRow(cmd, v.Name); err != nil {
			return nil, err
		}
		set, err := eval.Open(job.dir, nil)
		if err != nil {
			return nil, err
		}
		set.Name, sets = v.Name, append(sets, set)
	}
	return sets, nil
}

// runRow makes a batch whose failed and faulty scenes are results, and no error.
func (j batchJob) runRow(cmd *cobra.Command, name string) error {
	fmt.Fprintf(cmd.ErrOrStderr(), "%s: ", name)
	if _, err := j.run(cmd); !errors.Is(err, errFaulty) && !errors.Is(err, errUnmade) {
		return err
	}
	return nil
}

func scoreSets(cmd *cobra.Command, evaluator *eval.Evaluator, sets []*eval.Set) (*eval.Report, error) {
	var warnings []string
	total := 0
	for _, set := range sets {
		total, warnings = total+len(set.Subjects), append(warnings, set.Warnings...)
	}
	bar := newBar(cmd, total)
	defer bar.close()
	scores := make([][]eval.Score, len(sets))
	for i, set := range sets {
		var err error
		if scores[i], err = evaluator.Score(cmd.Context(), set, bar.step); err != nil {
			return nil, err
		}
	}
	report := eval.Summarize(scores)
	report.Warnings = append(report.Warnings, warnings...)
	return report, nil
}
