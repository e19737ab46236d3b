package main

import (
	"github.com/spf13/cobra"

	"setpiece"
)

func (a *app) importCommand() *cobra.Command {
	var dir string
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "import FILE.glb",
		Short: "Make a run of a layout from elsewhere, with its poses kept",
		Long: `Make a run of a glTF layout, such as a scene rearranged in Blender. Each top-level node is an
object and keeps its name and pose. Walls, floor and ceiling become the room, and what rests on
what is read off the geometry. Faults are reported and never mended.`,
		Example: `  setpiece import bedroom.glb -o bedroom
  setpiece questions make bedroom --tasks s2,s3`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			progress := newProgress(cmd)
			result, err := setpiece.Import(cmd.Context(), args[0], setpiece.Options{Dir: dir, Render: a.render.config(), Progress: progress.show})
			progress.clear()
			return summarize(cmd, result, err, asJSON)
		},
	}
	cmd.Flags().StringVarP(&dir, "output", "o", "out", "the `folder` to write the run in")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the summary as JSON")
	a.addRenderFlags(cmd)
	return cmd
}
