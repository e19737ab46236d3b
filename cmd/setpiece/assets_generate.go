package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"setpiece/assets"
	"setpiece/internal/sources"
	"setpiece/scenegraph"
)

func (a *app) assetsGenerateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "generate NOUN...",
		Short: "Make models from pictures, drawing the pictures if need be",
		Long: `Make a model of each noun now, so that scenes with "generated" among their --sources find it ready.
A picture in the --images folder that is named for the noun is used as it is. Otherwise the image
model draws five, which costs money. Put quotes around a noun of several words.
With --sources program or --sources objaverse, that source makes or fetches them instead.`,
		Example: "  setpiece assets generate gargoyle \"steam engine\" --image-to-3d triposr:/opt/TripoSR",
		Args:    needs(`no noun; give one, such as "gargoyle"`),
		RunE: func(cmd *cobra.Command, names []string) error {
			client, err := a.client()
			if err != nil {
				return err
			}
			if !cmd.Flags().Changed("sources") || !onlyMakes(a.assets.Sources) {
				a.assets.Sources = []string{"generated"}
			}
			chain, err := a.chain(client)
			if err != nil {
				return err
			}
			g := &scenegraph.Graph{}
			for i, name := range names {
				g.Objects = append(g.Objects, scenegraph.Object{ID: fmt.Sprint(i+1, " ", name), Name: name})
			}
			models, err := chain.Resolver().Resolve(cmd.Context(), g, assets.Options{})
			if err != nil {
				return err
			}
			var rows []sources.Row
			for _, o := range g.Objects {
				tell(cmd, models[o.ID].Warnings)
				rows = append(rows, sources.RowOf(o.Name, models[o.ID]))
			}
			return printRows(cmd, rows, false)
		},
	}
	a.addAssetFlags(cmd)
	a.addModelFlags(cmd)
	return cmd
}

// onlyMakes reports whether every source is one that makes or fetches a new model. A list that
// has others comes from the configuration for scenes.
func onlyMakes(names []string) bool {
	for _, name := range names {
		if name != "generated" && name != "program" && name != "objaverse" {
			return false
		}
	}
	return len(names) > 0
}
