package main

import (
	"fmt"
	"io"
	"text/tabwriter"

	"setpiece/internal/spatial/measure"
	"setpiece/layout"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// explainPlace prints why one copy stands where it does.
func explainPlace(out io.Writer, g *scenegraph.Graph, s *scene.Scene, id string, asJSON bool) error {
	e, err := layout.Explain(g, s, id)
	if err != nil {
		return err
	}
	if asJSON {
		return printJSON(out, e)
	}
	for _, fact := range measure.Check(g, s).Facts {
		if fact.ID == id {
			fmt.Fprintln(out, printable(fact.Words))
		}
	}
	say := func(label string, reasons []layout.Reason) {
		for _, r := range reasons {
			verdict := "holds"
			if !r.Met {
				verdict = "does not hold"
			}
			fmt.Fprintf(out, "%s: %s %s\n", label, printable(r.Relation), verdict)
		}
	}
	say("stated", e.Stated)
	say("habit", e.Habits)
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "cost\tterm\tweight\tbecause of\treason")
	for _, c := range e.Costs {
		fmt.Fprintf(table, "%.2f\t%s\t%g\t%s\t%s\n", c.Cost, c.Term, c.Weight, printable(c.Cause), c.Reason)
	}
	return table.Flush()
}
