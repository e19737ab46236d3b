package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/golang/geo/r3"
	"github.com/spf13/cobra"

	"setpiece/assets"
	"setpiece/internal/sources"
	"setpiece/internal/sources/sheet"
)

func (a *app) assetsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "assets",
		Short: "List, search, add, generate and draw 3D models",
	}
	cmd.AddCommand(a.assetsListCommand(), a.assetsSearchCommand(), a.assetsAddCommand(),
		a.assetsGenerateCommand(), a.assetsSheetCommand(), a.assetsConvertCommand())
	return cmd
}

func (a *app) assetsListCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the models at hand",
		Example: "  setpiece assets list --assets ~/models --sources user",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			chain, err := a.chain(nil)
			if err != nil {
				return err
			}
			rows, err := chain.List(cmd.Context())
			if err != nil {
				return err
			}
			tell(cmd, chain.Warnings(cmd.Context()))
			if len(rows) == 0 {
				warn(cmd, "no models; give a folder with --assets, or install the package sweethome3d-furniture")
			}
			return printRows(cmd, rows, asJSON)
		},
	}
	a.addAssetFlags(cmd)
	a.addRenderFlags(cmd, "blender")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func (a *app) assetsSearchCommand() *cobra.Command {
	var (
		asJSON bool
		limit  int
	)
	cmd := &cobra.Command{
		Use:   "search NOUN",
		Short: "Show the models that fit a noun, the one that a scene would get first",
		Long: `Show the models that fit a noun, beginning with the one that a scene would get.
Put an id in a graph's "asset" field to pin that model.`,
		Example: "  setpiece assets search floor lamp\n  setpiece assets search \"round wooden table\" --json",
		Args:    needs(`no noun; give one, such as "floor lamp"`),
		RunE: func(cmd *cobra.Command, args []string) error {
			chain, err := a.chain(nil)
			if err != nil {
				return err
			}
			rows, err := chain.Search(cmd.Context(), strings.Join(args, " "))
			if err != nil {
				return err
			}
			warn(cmd, rows[0].Warnings...)
			if limit > 0 {
				rows = rows[:min(len(rows), limit)]
			}
			return printRows(cmd, rows, asJSON)
		},
	}
	a.addAssetFlags(cmd)
	a.addRenderFlags(cmd, "blender")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.Flags().IntVar(&limit, "limit", 10, "most models to show; 0 for all")
	return cmd
}

// needs accepts any arguments but blank ones or none.
func needs(complaint string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) == 0 || slices.ContainsFunc(args, func(arg string) bool { return strings.TrimSpace(arg) == "" }) {
			return errors.New(complaint)
		}
		return nil
	}
}

func printRows(cmd *cobra.Command, rows []sources.Row, asJSON bool) error {
	if asJSON {
		return printJSON(cmd.OutOrStdout(), append([]sources.Row{}, rows...))
	}
	table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	for _, r := range rows {
		var size r3.Vector
		if r.Size != nil {
			size = r3.Vector{X: r.Size[0], Y: r.Size[1], Z: r.Size[2]}
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", r.Source, printable(r.Name), sheet.Size(size), printable(r.ID))
	}
	return table.Flush()
}

// printModel prints the row of the model that a noun or a pinned id gets.
func printModel(cmd *cobra.Command, resolver *assets.Resolver, name, id string) error {
	model, err := sources.Get(cmd.Context(), resolver, name, id)
	if err != nil {
		return err
	}
	tell(cmd, model.Warnings)
	return printRows(cmd, []sources.Row{sources.RowOf(name, model)}, false)
}
