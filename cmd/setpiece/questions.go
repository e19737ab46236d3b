package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"setpiece/internal/base/fault"
	"setpiece/internal/research/questions"
	"setpiece/internal/research/questions/brick"
	"setpiece/internal/research/questions/grasp"
	"setpiece/internal/research/questions/indoor"
	"setpiece/internal/research/questions/svat"
)

func questionTasks() []questions.Task {
	return slices.Concat(indoor.Tasks(), brick.Tasks(), svat.Tasks(), grasp.Tasks())
}

// paperPreset names the indoor paper's 3,400 questions, which are its three tasks at their defaults.
const paperPreset = "indoor-paper"

func (a *app) questionsCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "questions", Short: "Make, ask and score benchmark questions for vision-language models"}
	cmd.AddCommand(a.questionsMakeCommand(), questionsTasksCommand(), a.questionsAskCommand(), questionsScoreCommand())
	return cmd
}

func (a *app) questionsMakeCommand() *cobra.Command {
	var opts questions.Options
	var names []string
	var preset string
	cmd := &cobra.Command{
		Use:   "make [SCENE...]",
		Short: "Make a set of questions with exact answers",
		Long: `Make a set of questions from scenes that it makes, or from yours: runs, folders of runs, graphs
and .glb layouts. It needs no model and no Blender. "setpiece questions tasks" lists the tasks.`,
		Example: `  setpiece questions make --preset indoor-paper -o indoor
  setpiece questions make --tasks brick,grasping --per-cell 10 -o quick
  setpiece questions make my-room.glb --tasks s2,s3 --with visual=top-down -o mine`,
		PreRunE: func(*cobra.Command, []string) error {
			if (preset == "") == (names == nil) {
				return errors.New("give either --tasks, such as indoor, bricks, demonstrations or grasping, or --preset " + paperPreset)
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if preset == paperPreset {
				names = []string{"s1", "s2", "s3"}
			} else if preset != "" {
				return fault.Inputf("preset: no preset %q; use %s", preset, paperPreset)
			}
			if opts.Tasks, err = questions.Choose(questionTasks(), names); err != nil {
				return err
			}
			opts.From, opts.Assets, opts.CacheDir, opts.DataDir, opts.Progress = args, a.assetConfig(), a.cacheDir(), a.data, ticker(cmd)
			set, err := questions.Make(cmd.Context(), opts)
			if err != nil {
				return err
			}
			warn(cmd, set.Warnings...)
			for _, t := range set.Tasks {
				fmt.Fprintf(cmd.OutOrStdout(), "%s: %s\n", t.Name, count(t.Questions, "question"))
			}
			fmt.Fprintln(cmd.OutOrStdout(), " ", filepath.Join(set.Dir, questions.PageFile))
			return nil
		},
	}
	f := cmd.Flags()
	f.StringVarP(&opts.Dir, "output", "o", "questions", "the new or empty `folder` to write the set in")
	f.StringSliceVar(&names, "tasks", nil, "a `list` of tasks or families: indoor, bricks, demonstrations, grasping")
	f.StringVar(&preset, "preset", "", "the `name` of a published design: "+paperPreset)
	f.StringArrayVar(&opts.With, "with", nil, "`factor=levels` to use, such as visual=sketch,top-down or prompt=all (repeatable)")
	f.StringArrayVar(&opts.Places, "places", nil, "a `description` of the scenes to make, such as \"a busy diner\", or all for every known place (repeatable)")
	f.IntVar(&opts.PerCell, "per-cell", 0, "questions for each combination of levels (default: each task's own)")
	f.IntVar(&opts.Training, "curricula", 0, "for svat: also write its four curricula as training files, with this many `examples` a step")
	f.Uint64Var(&opts.Seed, "seed", 1, "the `number` that chooses the questions; the same one gives the same set")
	a.addAssetFlags(cmd, "assets", "sources", "libraries", "gltf-transform")
	return cmd
}

func questionsTasksCommand() *cobra.Command {
	return &cobra.Command{
		Use: "tasks", Short: "List the tasks, with their factors and levels", Args: cobra.NoArgs,
		Run: func(cmd *cobra.Command, _ []string) {
			for _, t := range questionTasks() {
				fmt.Fprintf(cmd.OutOrStdout(), "%s (%s; %d a cell): %s\n", t.Name, t.Family, t.PerCell, t.About)
				for _, f := range t.Factors {
					line := "  " + f.Name + "=" + strings.Join(f.Levels, ",")
					if f.Default != nil {
						line += " (default " + strings.Join(f.Default, ",") + ")"
					}
					fmt.Fprintln(cmd.OutOrStdout(), line)
				}
			}
		},
	}
}

// ticker returns a function that tells of long work on standard error, every few seconds.
func ticker(cmd *cobra.Command) func(what string, done, total int) {
	last := time.Now()
	return func(what string, done, total int) {
		if time.Since(last) > 3*time.Second && done < total {
			last = time.Now()
			fmt.Fprintf(cmd.ErrOrStderr(), "%s: %d%%\n", what, 100*done/total)
		}
	}
}
