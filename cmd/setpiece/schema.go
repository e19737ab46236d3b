package main

import (
	"github.com/spf13/cobra"

	"setpiece/scenegraph"
)

func schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "schema",
		Short:   "Print the JSON Schema of graph.json",
		Example: "  setpiece schema > graph.schema.json",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := cmd.OutOrStdout().Write(scenegraph.Schema())
			return err
		},
	}
}
