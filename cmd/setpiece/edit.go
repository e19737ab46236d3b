package main

import (
	"errors"
	"slices"

	"setpiece/internal/base/textfile"
	"setpiece/operation"

	"github.com/spf13/cobra"

	"setpiece"
)

func (a *app) editCommand() *cobra.Command {
	var undo, redo, asJSON bool
	var restore int
	var operations string
	var travel func(dir string) (*setpiece.Result, error) // to another version
	cmd := &cobra.Command{
		Use:   `edit DIR "TEXT"`,
		Short: "Change a scene in words",
		Long: `Add, remove, replace, move, turn, resize and recolour things, or resize the room. Everything
else keeps its exact pose. What stood on a moved thing goes with it, and what stood on a removed
thing settles. Every version is kept in DIR/history; "setpiece versions" lists them.`,
		Example: `  setpiece edit out "put the cat on the table, remove the broom, make the chair red"
  setpiece edit out "move the left chair 20 cm back and turn it to face the window" --no-render
  setpiece edit out "swap the sofa for a green velvet one, and make the room a metre wider"
  setpiece edit out --undo
  setpiece edit out --restore 3`,
		Args: func(cmd *cobra.Command, args []string) error {
			ways := []bool{len(args) > 1, cmd.Flags().Changed("operations"), undo, redo, cmd.Flags().Changed("restore")}
			if len(args) == 0 || len(slices.DeleteFunc(ways, func(given bool) bool { return !given })) != 1 {
				return errors.New(`give a run's folder, and then either a change in quotes, such as "remove the cat", or --operations, --undo, --redo or --restore`)
			}
			switch { // before a config file can set any of them
			case undo:
				travel = setpiece.Undo
			case redo:
				travel = setpiece.Redo
			case cmd.Flags().Changed("restore"):
				travel = func(dir string) (*setpiece.Result, error) { return setpiece.Restore(dir, restore) }
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if travel != nil {
				result, err := travel(args[0])
				return summarize(cmd, result, err, asJSON)
			}
			opts, err := a.options(cmd)
			if err != nil {
				return err
			}
			change, err := changer(cmd, args[1:], operations)
			if err != nil {
				return err
			}
			progress := newProgress(cmd)
			opts.Dir = args[0]
			progress.watch(&opts)
			result, err := change(opts)
			progress.clear()
			return summarize(cmd, result, err, asJSON)
		},
	}
	cmd.Flags().StringVar(&operations, "operations", "", "a JSON `file` of typed operations, or - for standard input, in place of words")
	cmd.Flags().BoolVar(&undo, "undo", false, "go back to the version before the last edit or make")
	cmd.Flags().BoolVar(&redo, "redo", false, "go on to the version that was undone")
	cmd.Flags().IntVar(&restore, "restore", 0, "go to the version of this `number`")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the summary as JSON")
	a.addMakeFlags(cmd)
	return cmd
}

// changer reads the words or, if there are none, the file of operations, and returns what makes that change.
func changer(cmd *cobra.Command, words []string, file string) (func(setpiece.Options) (*setpiece.Result, error), error) {
	if len(words) > 0 {
		text, err := description(cmd, words)
		return func(opts setpiece.Options) (*setpiece.Result, error) { return setpiece.Edit(cmd.Context(), text, opts) }, err
	}
	var text string
	var err error
	if file == "-" {
		text, err = readStdin(cmd)
	} else {
		text, err = textfile.Read(file)
	}
	var ops operation.List
	if err == nil {
		err = ops.UnmarshalJSON([]byte(text))
	}
	return func(opts setpiece.Options) (*setpiece.Result, error) { return setpiece.Apply(cmd.Context(), ops, opts) }, err
}
