package main

import (
	"github.com/spf13/cobra"

	"setpiece/internal/mcp"
)

func (a *app) mcpCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "mcp [DIR]",
		Short: "Serve scenes to an assistant, by the Model Context Protocol",
		Long: `Serve make, edit, check, render, export and asset search on standard input and output.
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
			root := "scenes"
			if len(args) > 0 {
				root = args[0]
			}
			return mcp.Serve(cmd.Context(), mcp.Config{Root: root, Options: opts, Search: chain.Search, Version: buildVersion()})
		},
	}
	a.addMakeFlags(cmd)
	return cmd
}
