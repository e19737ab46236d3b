package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"setpiece/geom"
	"setpiece/internal/base/fault"
	"setpiece/internal/base/safefile"
	"setpiece/internal/format/gltfio"
	"setpiece/internal/mesh/meshops"
)

func (a *app) assetsConvertCommand() *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:     "convert FILE -o FILE.glb",
		Short:   "Write any model, or Gaussian splats, as a plain GLB",
		Long:    "Write a model as a self-contained GLB, at its own size and place. Gaussian splats become a coloured mesh.",
		Example: "  setpiece assets convert splats.ply -o mesh.glb",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			from, _ := os.Stat(args[0])
			if to, err := os.Stat(out); !strings.EqualFold(filepath.Ext(out), ".glb") || err == nil && os.SameFile(from, to) {
				return fault.Inputf("-o %q: give the name of another file, ending in .glb", out)
			}
			m, err := a.files().Read(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			warn(cmd, m.Warnings...)
			glb, err := gltfio.Encode([]gltfio.Node{{Instance: geom.Instance{Mesh: m.Mesh, Scale: meshops.Even(1)}}})
			if err != nil {
				return err
			}
			if err := safefile.Write(out, glb); err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "%s: %d triangles\n", out, m.Mesh.TriangleCount())
			return nil
		},
	}
	cmd.Flags().StringVarP(&out, "output", "o", "", "the `file` to write")
	a.addAssetFlags(cmd, "gltf-transform")
	a.addRenderFlags(cmd, "blender")
	return cmd
}
