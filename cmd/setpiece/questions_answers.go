package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"setpiece/internal/base/fault"
	"setpiece/internal/research/questions"
)

func (a *app) questionsAskCommand() *cobra.Command {
	var opts questions.AskOptions
	cmd := &cobra.Command{
		Use:   "ask SET",
		Short: "Put a set to a model, and keep its replies",
		Long: `Put a set to the model at OPENAI_BASE_URL, or to OpenAI's with OPENAI_API_KEY. Each reply is saved
as it comes, so the same command goes on from where an earlier one stopped.`,
		Example: `  setpiece questions ask indoor --model qwen3-vl --jobs 8`,
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			set, err := questions.Open(args[0])
			if err != nil {
				return err
			}
			a.model.Fresh = true // the answers file is the cache, and a second file is a second trial
			client, err := a.client()
			if err != nil {
				return err
			} else if client == nil {
				return fault.Inputf("ask needs a model; set OPENAI_API_KEY or OPENAI_BASE_URL, and leave out --offline")
			}
			fmt.Fprintf(cmd.ErrOrStderr(), "Using model %s at %s\n", client.VisionModel(), client.Host())
			if opts.Temperature = a.model.Temperature; opts.File == "" {
				opts.File = set.AnswerFile(client.VisionModel(), opts.Conditions)
			}
			tick := ticker(cmd)
			opts.Progress = func(done, total int) { tick("asking", done, total) }
			asked, kept, err := set.Ask(cmd.Context(), client, opts)
			if err == nil {
				fmt.Fprintf(cmd.OutOrStdout(), "%d asked, %d answered before\n  %s\n", asked, kept, opts.File)
			}
			return err
		},
	}
	f := cmd.Flags()
	f.StringVarP(&opts.File, "output", "o", "", "the `file` of replies (default: SET/answers/MODEL.jsonl)")
	f.IntVarP(&opts.Jobs, "jobs", "j", 4, "requests to send at once")
	f.IntVar(&opts.Votes, "votes", 1, "replies to each question; score takes the majority")
	f.IntVar(&opts.Limit, "limit", 0, "ask only this many questions, a random sample (default: all)")
	f.BoolVar(&opts.NoPictures, "no-pictures", false, "send the prompts alone, to see what the model can guess")
	a.addModelFlags(cmd, "model", "vision-model", "temperature", "model-timeout", "requests-per-minute", "token-budget")
	return cmd
}

func questionsScoreCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "score SET [ANSWERS...]",
		Short: "Score replies, with chance levels and confidence intervals",
		Long: `Score the replies in SET/answers, or in the files given: JSON lines, JSON, CSV, TSV or .xlsx from any
harness, with each question's id, or Inspect's .eval logs.
Brick-world files that carry their own labels need no SET.`,
		Example: `  setpiece questions score indoor
  setpiece questions score indoor other-harness.csv --json`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			set, models, err := readScored(args)
			if err != nil {
				return err
			}
			scores, err := set.Score(models)
			if err != nil {
				return err
			}
			if warn(cmd, scores.Warnings...); asJSON {
				return printJSON(cmd.OutOrStdout(), scores)
			}
			for i, table := range scores.Tables {
				if i > 0 {
					fmt.Fprintln(cmd.OutOrStdout())
				}
				if err := table.Print(cmd.OutOrStdout(), printable); err != nil {
					return err
				}
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the tables as JSON")
	return cmd
}

// readScored returns the set and the answers that the arguments of score name.
func readScored(args []string) (*questions.Set, []questions.Answers, error) {
	if info, err := os.Stat(args[0]); err == nil && !info.IsDir() {
		models, err := readAnswers(args)
		if err != nil {
			return nil, nil, err
		}
		set, err := questions.Recorded(models)
		return set, models, err
	}
	set, err := questions.Open(args[0])
	if err != nil {
		return nil, nil, err
	}
	files := args[1:]
	if len(files) == 0 {
		files = set.AnswerFiles()
	}
	if len(files) == 0 {
		return nil, nil, fault.Inputf("%s: it has no answers yet; run `setpiece questions ask`, or name a file of replies", set.Dir)
	}
	models, err := readAnswers(files)
	return set, models, err
}

// readAnswers names the models by their files or, if two of those have one name, by their paths.
func readAnswers(files []string) (_ []questions.Answers, err error) {
	models, names := make([]questions.Answers, len(files)), map[string]bool{}
	for i, file := range files {
		if models[i], err = questions.ReadAnswers(file); err != nil {
			return nil, err
		}
		names[models[i].Name] = true
	}
	if len(names) < len(models) {
		for i, file := range files {
			models[i].Name = file
		}
	}
	return models, nil
}
