package main

import (
	"image/color"

	"github.com/spf13/cobra"

	"setpiece"
	"setpiece/internal/picture/raster"
	"setpiece/internal/workspace"
)

func sketchCommand() *cobra.Command {
	var file string
	cmd := &cobra.Command{
		Use:     "sketch DIR",
		Short:   "Draw a run at once, without Blender",
		Long:    "Draw the main picture of a run in plain light, as a PNG file of 800 by 600 pixels. The run is not changed.",
		Example: "  setpiece sketch out -o look.png",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			r, err := setpiece.Open(args[0])
			if err != nil {
				return err
			}
			picture := workspace.Sketch(r, 800, 600, raster.Style{Supersample: 2, Background: color.Gray{Y: 222}})
			if file == "-" {
				_, err = cmd.OutOrStdout().Write(raster.PNG(picture))
				return err
			}
			return raster.WritePNG(file, picture)
		},
	}
	cmd.Flags().StringVarP(&file, "output", "o", "sketch.png", "the `file` to write, or - for standard output")
	return cmd
}
