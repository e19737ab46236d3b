package main

import (
	"github.com/spf13/cobra"

	"setpiece"

	"setpiece/internal/mcp"
)

func (a *app) mcpCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "mcp [DIR]",
		Short: "Serve scenes to an assistant, by the Model Context Protocol",
		Long: `Serve tools that make, change, check, render and export scenes, on standard input and output.
Each scene is a folder in DIR, which is "scenes" by default. Nothing outside it is written, apart from the cache
and the data folder.`,
		Example: "  setpiece mcp ~/scenes --quality draft",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			opts, err := a.options(cmd)
			if err != nil {
				return err
			}
			chain, err := a.chain(nil)
			if err != nil {
				return err
			}
			return mcp.Serve(cmd.Context(), mcp.Config{Root: scenesFolder(args), Options: opts, Search: chain.Search, Version: setpiece.ProgramVersion()})
		},
	}
	a.addMakeFlags(cmd)
	return cmd
}
