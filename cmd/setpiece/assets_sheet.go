package main

import (
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"setpiece/assets"
	"setpiece/internal/base/fault"
	"setpiece/internal/picture/raster"
	"setpiece/internal/sources"
	"setpiece/internal/sources/sheet"
)

// A sheetJob holds the flags of `assets sheet`.
type sheetJob struct {
	out                      string
	pixels, perPage, matches int
	plain                    bool
}

func (a *app) assetsSheetCommand() *cobra.Command {
	var job sheetJob
	cmd := &cobra.Command{
		Use:   "sheet [NOUN | ID | FILE | FOLDER]...",
		Short: "Draw models with their names, sizes and fronts",
		Long: `Draw a contact sheet: each model with its name, its size and a red arrow where it is taken to face.
A noun shows the model that a scene would get. With no arguments, every model at hand is drawn.
Further pages are written as sheet-2.png and so on.`,
		Example: "  setpiece assets sheet ~/models\n  setpiece assets sheet chair \"floor lamp\" --matches 6 -o picks.png",
		RunE: func(cmd *cobra.Command, args []string) error {
			if job.pixels < 32 || job.pixels > 1024 || job.perPage < 1 || job.perPage > 200 {
				return fault.Inputf("--pixels must be from 32 to 1024, and --per-page from 1 to 200")
			}
			if !strings.EqualFold(filepath.Ext(job.out), ".png") {
				return fault.Inputf("-o %q: a sheet is a PNG picture; end the name in .png", job.out)
			}
			// Files are drawn at the size that they would have when found by name.
			a.assets.Paths = append(a.assets.Paths, slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return !exists(arg) })...)
			chain, err := a.chain(nil)
			if err != nil {
				return err
			}
			rows, err := a.sheetRows(cmd.Context(), chain, args, job.matches)
			if err != nil {
				return err
			}
			tell(cmd, chain.Warnings(cmd.Context()))
			if len(rows) == 0 {
				return fault.Inputf("no models to draw; name a folder that has some, or a noun")
			}
			return job.write(cmd, chain.Resolver(), rows)
		},
	}
	a.addAssetFlags(cmd)
	a.addRenderFlags(cmd, "blender")
	f := cmd.Flags()
	f.StringVarP(&job.out, "output", "o", "sheet.png", "the `file` to write")
	f.IntVar(&job.pixels, "pixels", 200, "the side of each picture")
	f.IntVar(&job.perPage, "per-page", 48, "models on a page")
	f.IntVar(&job.matches, "matches", 1, "models to draw for each noun")
	f.BoolVar(&job.plain, "plain", false, "numbers in place of captions, and no arrows")
	return cmd
}

// sheetRows returns what the arguments mean. A row with no id stands for what its noun gets.
func (a *app) sheetRows(ctx context.Context, chain *sources.Chain, args []string, matches int) (rows []sources.Row, err error) {
	if len(args) == 0 {
		return chain.List(ctx)
	}
	for _, arg := range args {
		more := []sources.Row{{Name: arg}}
		switch {
		case exists(arg):
			var own *sources.Chain
			cfg := sources.Config{Names: []string{"user", "library"}, Paths: []string{arg}, Libraries: []string{}, CacheDir: a.cacheDir(), Convert: a.reader().Convert}
			if own, err = sources.NewChain(cfg); err == nil {
				more, err = own.List(ctx)
			}
		case strings.ContainsAny(arg, `:#/\`) || filepath.Ext(arg) != "":
			more[0].ID = arg
		case matches > 1:
			more, err = chain.Search(ctx, arg)
			if more = more[:min(len(more), matches)]; err == nil {
				more[0].ID = ""
			}
		}
		if err != nil {
			return nil, err
		}
		rows = append(rows, more...)
	}
	return rows, nil
}

// write goes on past a model that does not load, and fails only if none does.
func (job sheetJob) write(cmd *cobra.Command, resolver *assets.Resolver, rows []sources.Row) error {
	drawn, page := 0, 0
	for rows := range slices.Chunk(rows, job.perPage) {
		tiles, errs := make([]raster.Tile, len(rows)), make([]error, len(rows))
		var group errgroup.Group
		group.SetLimit(runtime.GOMAXPROCS(0))
		for i, row := range rows {
			group.Go(func() error {
				tiles[i], errs[i] = job.tile(cmd.Context(), resolver, row, page*job.perPage+i+1)
				return cmd.Context().Err()
			})
		}
		if err := group.Wait(); err != nil {
			return err
		}
		for _, err := range errs {
			if err != nil {
				warn(cmd, err.Error())
			} else {
				drawn++
			}
		}
		path, ext := job.out, filepath.Ext(job.out)
		if page++; page > 1 {
			path = fmt.Sprintf("%s-%d%s", strings.TrimSuffix(path, ext), page, ext)
		}
		if err := raster.WritePNG(path, raster.Sheet(tiles, 0)); err != nil {
			return err
		}
		fmt.Fprintln(cmd.OutOrStdout(), path)
	}
	if drawn == 0 {
		return fault.Inputf("none of the models could be loaded")
	}
	return nil
}

func (job sheetJob) tile(ctx context.Context, resolver *assets.Resolver, row sources.Row, number int) (raster.Tile, error) {
	model, err := sources.Get(ctx, resolver, row.Name, row.ID)
	if err != nil {
		return raster.Tile{Picture: sheet.Blank(job.pixels), Caption: row.Name}, err
	}
	caption := fmt.Sprint(number)
	if !job.plain {
		id := model.ID[strings.LastIndex(model.ID, "#")+1:]
		if filepath.IsAbs(id) {
			id = filepath.Base(id)
		}
		caption = fmt.Sprintf("%s\n%s\n%s: %s", row.Name, sheet.Size(model.Mesh.Bounds().Size()), model.Source, id)
	}
	return raster.Tile{Picture: sheet.Picture(model.Mesh, job.pixels, !job.plain), Caption: caption}, nil
}
