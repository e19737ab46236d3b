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
		Long:    "List the rooms, and then the floors and the places outdoors, whose contents are known.\nEach has its other names after it. --knowledge adds more.",
		Example: "  setpiece places",
		Args:    cobra.NoArgs,
		Run: func(cmd *cobra.Command, _ []string) {
			out := cmd.OutOrStdout()
			list := func(p *place.Place) {
				fmt.Fprintln(out, " ", printable(strings.Join(append([]string{p.Name}, p.Also...), ", ")))
			}
			fmt.Fprintln(out, "Rooms:")
			for _, room := range place.All() {
				list(room)
			}
			fmt.Fprintln(out, "\nFloors, and places outdoors:")
			for _, site := range place.Sites() {
				list(&site.Place)
			}
		},
	}
}
