package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"setpiece/diagnostic"
	"setpiece/internal/runfolder"
	"setpiece/internal/spatial/measure"
)

func (a *app) checkCommand() *cobra.Command {
	var asJSON bool
	var explain string
	cmd := &cobra.Command{
		Use:   "check DIR",
		Short: "Measure the collisions, support and relations of a run",
		Long: `Measure a run as it stands, with any pose that was edited in scene.json: collisions,
support and relations, and in a room also bounds, free floor and access. It changes nothing.
The exit code is 3 if there is a physical fault, an unmet relation or a shortfall.`,
		Example: `  setpiece check out
  setpiece check out --json
  setpiece check out --explain chair#2`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			g, s, err := runfolder.Read(args[0])
			if err != nil {
				return err
			}
			if explain != "" {
				return explainPlace(cmd.OutOrStdout(), g, s, explain, asJSON)
			}
			report := measure.Check(g, s)
			shortfalls := report.Diagnostics(g, s).Shortfalls()
			ok := report.OK() && len(shortfalls) == 0
			tell(cmd, shortfalls)
			if asJSON {
				err = printJSON(cmd.OutOrStdout(), struct {
					OK         bool            `json:"ok"`
					Shortfalls diagnostic.List `json:"shortfalls"`
					*measure.Report
				}{ok, shortfalls, report})
			} else {
				printReport(cmd.OutOrStdout(), report, len(g.Relations), len(shortfalls))
			}
			if err == nil && !ok {
				return errFaulty
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print every measure as JSON")
	cmd.Flags().StringVar(&explain, "explain", "", "say why the copy with this `id` stands where it does")
	return cmd
}

func printReport(out io.Writer, r *measure.Report, relations, shortfalls int) {
	words := func(faults []measure.Fault) (lines []string) {
		for _, f := range faults {
			lines = append(lines, f.Words)
		}
		return lines
	}
	unmet := r.Unmet()
	fmt.Fprintln(out, tally(r.Objects, relations, len(unmet), len(r.Faults), shortfalls))
	printFew(out, "fault", words(r.Faults))
	printUnmet(out, unmet)
	if room := r.Room; room != nil {
		fmt.Fprintf(out, "room: %.1f%% of the free floor is connected; %d of %d things have their working side clear\n", 100*room.Connected, room.Accessible, room.Usable)
		printFew(out, "room", words(room.Problems))
		printFew(out, "cannot be walked to", room.Unreached)
	}
}
