package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"setpiece"
)

func (a *app) exportCommand() *cobra.Command {
	var format string
	cmd := &cobra.Command{
		Use:   "export DIR --to blend|usd|mjcf|urdf|sdf|obj|sceneeval",
		Short: "Write a run for Blender, a simulator or another program",
		Long: `Write a run, with any pose that was edited in scene.json, into DIR/export/FORMAT, and print
the path of the main file. That folder can be moved anywhere. Only blend needs Blender.`,
		Example: `  setpiece export out --to usd
  python -m mujoco.viewer --mjcf "$(setpiece export out --to mjcf)"`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			opts := setpiece.Options{Dir: args[0], Render: &setpiece.RenderConfig{Blender: a.render.Blender}, Moved: func(m setpiece.Move) { noteMove(cmd, m) }}
			path, err := setpiece.Export(cmd.Context(), setpiece.Format(format), opts)
			if err == nil {
				fmt.Fprintln(cmd.OutOrStdout(), path)
			}
			return err
		},
	}
	cmd.Flags().StringVar(&format, "to", "", "the `format`: blend, usd, mjcf, urdf, sdf, obj or sceneeval")
	_ = cmd.MarkFlagRequired("to") // it was just defined
	a.addRenderFlags(cmd, "blender")
	return cmd
}
