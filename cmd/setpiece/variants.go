package main

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"path/filepath"

	"github.com/spf13/cobra"

	"setpiece"
	"setpiece/internal/picture/raster"
	"setpiece/internal/spatial/framing"
)

const (
	variantsSheet = "variants.png"
	mostVariants  = 36
)

// makeVariants makes a run for each of n seeds, without Blender, and draws them side by side.
func makeVariants(cmd *cobra.Command, n int, opts setpiece.Options, compose func(setpiece.Options) (*setpiece.Result, error)) error {
	const width, height = 560, 420
	var tiles []raster.Tile
	var faulty error
	dir, out := opts.Dir, cmd.OutOrStdout()
	for opts.Render = nil; len(tiles) < n; opts.Seed++ {
		name := fmt.Sprint("seed-", opts.Seed)
		opts.Dir = filepath.Join(dir, name)
		r, err := compose(opts)
		if err = summarize(cmd, r, err, false); errors.Is(err, errFaulty) {
			faulty = cmp.Or(faulty, err)
		} else if err != nil {
			return err
		}
		stage := framing.New(r.Graph, r.Scene)
		shot := stage.Hero(float64(width) / height)
		picture := stage.Drawing(shot).Picture(raster.View{Camera: shot.Camera, Width: width, Height: height}, raster.Style{Background: color.Gray{Y: 175}, Supersample: 2})
		tiles = append(tiles, raster.Tile{Picture: picture, Caption: name})
	}
	sheet := filepath.Join(dir, variantsSheet)
	if err := raster.WritePNG(sheet, raster.Sheet(tiles, 0)); err != nil {
		return err
	}
	fmt.Fprintf(out, "Choose from %s, and then render that one with: setpiece render %s\n", sheet, filepath.Join(dir, "seed-N"))
	return faulty
}
