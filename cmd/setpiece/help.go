package main

import (
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"
)

// headingKey is the annotation that puts a flag under a heading of --help.
const headingKey = "heading"

// newGroup returns a set of flags that --help lists together, in the order of their definition.
func newGroup(heading string) *pflag.FlagSet {
	group := pflag.NewFlagSet(heading, pflag.ContinueOnError)
	group.SortFlags = false
	return group
}

// addGroup gives cmd the flags of a group or, if any are named, just those.
func addGroup(cmd *cobra.Command, group *pflag.FlagSet, only ...string) {
	group.VisitAll(func(f *pflag.Flag) {
		if only == nil || slices.Contains(only, f.Name) {
			f.Annotations = map[string][]string{headingKey: {group.Name()}}
			cmd.Flags().AddFlag(f)
		}
	})
}

// groupHelp makes the help of every command list its own flags first, and then each group.
func groupHelp(root *cobra.Command) {
	cobra.AddTemplateFunc("flagHelp", flagHelp)
	root.SetUsageTemplate(strings.Replace(root.UsageTemplate(), "Flags:\n{{.LocalFlags.FlagUsages", "{{flagHelp .", 1))
}

func flagHelp(cmd *cobra.Command) string {
	groups, local := []*pflag.FlagSet{newGroup("Flags")}, cmd.LocalFlags()
	cmd.Flags().SortFlags = false
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		if local.Lookup(f.Name) == nil {
			return
		}
		at := 0
		if heading := f.Annotations[headingKey]; heading != nil {
			if at = slices.IndexFunc(groups, func(g *pflag.FlagSet) bool { return g.Name() == heading[0] }); at < 0 {
				at, groups = len(groups), append(groups, newGroup(heading[0]))
			}
		}
		groups[at].AddFlag(f)
	})
	width, _, _ := term.GetSize(int(os.Stdout.Fd())) // zero, for no wrapping, without a terminal
	var sections []string
	for _, g := range groups {
		sections = append(sections, g.Name()+":\n"+g.FlagUsagesWrapped(width))
	}
	return strings.Join(sections, "\n")
}
