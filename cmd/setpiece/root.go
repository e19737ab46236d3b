package main

import (
	"errors"
	"fmt"

	"setpiece"

	"github.com/spf13/cobra"

	"setpiece/diagnostic"
)

// An app holds what every command shares. Each command is a method that returns it.
type app struct {
	settings
	started bool // the command line was accepted, so an error from now on is not one of usage
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "setpiece",
		Short: "Turn a description into a 3D scene that is physically right",
		Long: `Setpiece turns a description into a 3D scene in which every object is there,
sits where the words say, and would stay there under gravity.

It needs no key and no GPU. Set OPENAI_API_KEY or OPENAI_BASE_URL to use a model.
Any flag can also be a variable, such as SETPIECE_NO_RENDER=true, or a key of the config
file, such as {"no-render": true}. Flags beat variables, which beat the file.

Exit codes: 0 done, 1 something failed, 2 bad usage or input,
3 the scene was written but has a fault, an unmet relation or a shortfall.`,
		Example: `  setpiece make "A teapot on a table, and a cat under it" -o tea
  setpiece parse "Two lamps flank a sofa"`,
		Version:       setpiece.ProgramVersion(),
		SilenceUsage:  true,
		SilenceErrors: true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			if err := errors.Join(a.configure(cmd), a.checkLibraries(), a.useKnowledge()); err != nil {
				return err
			}
			a.settleData(cmd)
			return nil
		},
	}
	a.addGlobalFlags(root)
	list := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, cmd := range commands {
			cmd.GroupID = title
			root.AddCommand(cmd)
		}
	}
	cobra.EnableCommandSorting = false
	list("Scenes", a.studioCommand(), a.makeCommand(), a.editCommand(), versionsCommand(), a.checkCommand(), a.renderCommand(), sketchCommand(), a.exportCommand(), a.importCommand(), a.parseCommand(), placesCommand())
	list("Research", a.batchCommand(), a.datasetCommand(), a.workerCommand(), a.evalCommand(), a.questionsCommand())
	root.AddCommand(a.assetsCommand(), a.mcpCommand(), schemaCommand(), a.doctorCommand(), a.keepWarmCommand())
	groupHelp(root)
	a.watch(root)
	completeChoices(root)
	return root
}

// watch notes when any command under parent starts its work, and makes an unknown subcommand of
// a group an error.
func (a *app) watch(parent *cobra.Command) {
	for _, cmd := range parent.Commands() {
		if work := cmd.RunE; work != nil {
			cmd.RunE = func(cmd *cobra.Command, args []string) error {
				a.started = true
				return work(cmd, args)
			}
		} else if cmd.Run == nil {
			cmd.Args = cobra.NoArgs
			cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
		}
		a.watch(cmd)
	}
}

// warn prints warnings on standard error.
func warn(cmd *cobra.Command, warnings ...string) {
	for _, w := range warnings {
		fmt.Fprintln(cmd.ErrOrStderr(), "warning:", printable(w))
	}
}

// tell prints diagnostics on standard error, with the shortfalls last, where they are seen.
func tell(cmd *cobra.Command, all diagnostic.List) {
	warn(cmd, all.Notes().Lines()...)
	for _, line := range all.Shortfalls().Lines() {
		fmt.Fprintln(cmd.ErrOrStderr(), "shortfall:", printable(line))
	}
}
