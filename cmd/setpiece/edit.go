package main

import (
	"errors"

	"github.com/spf13/cobra"

	"setpiece"
)

func (a *app) editCommand() *cobra.Command {
	var undo, asJSON bool
	cmd := &cobra.Command{
		Use:   `edit DIR "TEXT"`,
		Short: "Change a scene in words",
		Long: `Add, remove, replace, move, turn, resize and recolour things. Everything else keeps its
exact pose. What stood on a moved thing goes with it, and what stood on a removed thing settles.
Earlier versions are kept in DIR/history.`,
		Example: `  setpiece edit out "put the cat on the table, remove the broom, make the chair red"
  setpiece edit out "move the left chair 20 cm back and turn it to face the window" --no-render
  setpiece edit out --undo`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 || undo != (len(args) == 1) {
				return errors.New(`give a run's folder, and then either a change in quotes, such as "remove the cat", or --undo`)
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 { // and not whenever a config file sets undo
				result, err := setpiece.Undo(args[0])
				return summarize(cmd, result, err, asJSON)
			}
			opts, err := a.options(cmd)
			if err != nil {
				return err
			}
			text, err := description(cmd, args[1:])
			if err != nil {
				return err
			}
			progress := newProgress(cmd)
			opts.Dir, opts.Progress = args[0], progress.show
			result, err := setpiece.Edit(cmd.Context(), text, opts)
			progress.clear()
			return summarize(cmd, result, err, asJSON)
		},
	}
	cmd.Flags().BoolVar(&undo, "undo", false, "go back to the version before the last edit")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the summary as JSON")
	a.addMakeFlags(cmd)
	return cmd
}
