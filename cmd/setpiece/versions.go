package main

import (
	"cmp"
	"fmt"
	"strconv"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"setpiece"
)

func versionsCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "versions DIR",
		Short: "List the versions of a run",
		Long: `List every version of a run, with a star on the current one. Each of the others is a whole
run in DIR/history, and "setpiece edit DIR --restore NUMBER" makes it the current one.`,
		Example: `  setpiece versions out
  setpiece versions out --json`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			versions, err := setpiece.Versions(args[0])
			if err != nil {
				return err
			}
			if asJSON {
				return printJSON(cmd.OutOrStdout(), versions)
			}
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			fmt.Fprintln(table, "\tversion\tfrom\ttime\tmade by")
			for _, v := range versions {
				mark, parent, when := "", "-", "-"
				if v.Current {
					mark = "*"
				}
				if v.Parent > 0 {
					parent = strconv.Itoa(v.Parent)
				}
				if !v.Time.IsZero() {
					when = v.Time.Format("2006-01-02 15:04")
				}
				fmt.Fprintf(table, "%s\t%d\t%s\t%s\t%s %.80s\n", mark, v.Number, parent, when, printable(cmp.Or(v.Command, "-")), printable(v.Text))
			}
			return table.Flush()
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the list as JSON")
	return cmd
}
