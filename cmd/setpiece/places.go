package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"setpiece/internal/knowledge/place"
)

func placesCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "places",
		Short:   "List the places that can be furnished",
		Long:    "List the rooms, and then the floors and the places outdoors, whose contents are known, each with its other names. --knowledge adds more.",
		Example: "  setpiece places",
		Args:    cobra.NoArgs,
		Run: func(cmd *cobra.Command, _ []string) {
			places := place.All()
			for _, site := range place.Sites() {
				places = append(places, &site.Place)
			}
			for _, p := range places {
				fmt.Fprintln(cmd.OutOrStdout(), printable(strings.Join(append([]string{p.Name}, p.Also...), ", ")))
			}
		},
	}
}
