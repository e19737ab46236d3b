package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"setpiece/internal/fault"
	"setpiece/internal/questions"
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
			if opts.File == "" {
				opts.File = filepath.Join(set.Dir, questions.AnswersDir, fileName(client.VisionModel())+".jsonl")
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
	a.addModelFlags(cmd, "model", "vision-model", "model-timeout", "requests-per-minute", "token-budget")
	return cmd
}

// fileName makes a model's name, such as "org/model:8b", fit for a file on any system.
func fileName(model string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '.' {
			return r
		}
		return '-'
	}, model)
}

func questionsScoreCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "score SET [ANSWERS...]",
		Short: "Score replies, with chance levels and confidence intervals",
		Long: `Score the replies in SET/answers, or in the files given: JSON lines, JSON, CSV or TSV from any
harness, with each question's id. Brick-world files that carry their own labels need no SET.`,
		Example: `  setpiece questions score indoor
  setpiece questions score indoor other-harness.csv --json`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			set, models, err := readScored(args)
			if err != nil {
				return err
			}
			tables, warnings, err := set.Score(models)
			if err != nil {
				return err
			}
			if warn(cmd, warnings...); asJSON {
				return printJSON(cmd.OutOrStdout(), tables)
			}
			for i, table := range tables {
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
func readScored(files []string) (set *questions.Set, models []questions.Answers, err error) {
	if info, err := os.Stat(files[0]); err != nil || info.IsDir() {
		if set, err = questions.Open(files[0]); err != nil {
			return nil, nil, err
		}
		if files = files[1:]; len(files) == 0 {
			entries, _ := os.ReadDir(filepath.Join(set.Dir, questions.AnswersDir)) // no folder means no answers
			for _, entry := range entries {
				if filepath.Ext(entry.Name()) == ".jsonl" {
					files = append(files, filepath.Join(set.Dir, questions.AnswersDir, entry.Name()))
				}
			}
		}
		if len(files) == 0 {
			return nil, nil, fault.Inputf("%s: it has no answers yet; run `setpiece questions ask`, or name a file of replies", set.Dir)
		}
	}
	for _, file := range files {
		answers, err := questions.ReadAnswers(file)
		if err != nil {
			return nil, nil, err
		}
		models = append(models, answers)
	}
	if set == nil {
		set, err = questions.Recorded(models)
	}
	return set, models, err
}
