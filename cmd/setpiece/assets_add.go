package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"setpiece/assets"
	"setpiece/geom"
	"setpiece/internal/fault"
	"setpiece/internal/gltfio"
	"setpiece/internal/meshfile"
	"setpiece/internal/meshops"
	"setpiece/internal/safefile"
	"setpiece/internal/sources"
	"setpiece/internal/sources/user"
	"setpiece/scenegraph"
)

func (a *app) assetsAddCommand() *cobra.Command {
	var (
		given user.Sidecar
		to    string
	)
	cmd := &cobra.Command{
		Use:   "add FILE...",
		Short: "Add a model of your own, and name or correct it",
		Long: `Copy models into your own collection, where every later scene looks first.
A file may be glTF, GLB, OBJ, STL, PLY or Gaussian splats, or one node, as in kit.glb#Chair.
Adding the same file again replaces the copy and its settings. The original is never changed.`,
		Example: "  setpiece assets add van.glb --front -z --extent 5\n  setpiece assets add scan.ply --name \"garden gnome\" --up +y",
		Args:    needs("no model; give the path of a file"),
		RunE: func(cmd *cobra.Command, files []string) error {
			dir, err := filepath.Abs(cmp.Or(to, configPath("models")))
			if err != nil || to == "" && configPath("models") == "" {
				return fault.Inputf("there is no config folder to keep models in; name a folder with --to")
			}
			var errs []error
			for _, file := range files {
				errs = append(errs, a.addModel(cmd, file, given, dir))
			}
			return errors.Join(errs...)
		},
	}
	f := cmd.Flags()
	f.StringVar(&given.Name, "name", "", "the `noun` that it serves; commas divide several (default: from the file's name)")
	f.StringVar(&given.Up, "up", "", "the file's `axis` that points up, such as +z (default +y, and +z for STL and PLY meshes)")
	f.StringVar(&given.Front, "front", "", "the file's `axis` that it faces along, such as -z (default +z, and -y for STL and PLY meshes)")
	f.Float64Var(&given.Extent, "extent", 0, "its longest side in `metres`")
	f.BoolVar(&given.KeepScale, "keep-scale", false, "the file is in metres, however odd its size")
	f.StringSliceVar(&given.Tags, "tags", nil, "`words` that tell it from others of its name")
	f.StringVar(&given.Title, "title", "", "what its maker calls it, for CREDITS.txt (default: from the file's name)")
	f.StringVar(&given.Author, "author", "", "who made it, for CREDITS.txt")
	f.StringVar(&given.License, "license", "", "its licence, for CREDITS.txt")
	f.StringVar(&given.URL, "url", "", "where it is from, for CREDITS.txt")
	f.StringVar(&to, "to", "", "the `folder` to keep it in (default setpiece/models in your config folder)")
	return cmd
}

func (a *app) reader() meshfile.Reader {
	return meshfile.Reader{Transform: a.assetConfig().GLTFTransform}
}

func (a *app) addModel(cmd *cobra.Command, file string, given user.Sidecar, dir string) error {
	if info, err := os.Stat(file); err == nil && info.IsDir() {
		return fault.Inputf("%s is a folder; name its files, or use it where it is with --assets", file)
	}
	added, err := user.Add(cmd.Context(), a.reader(), file, given, dir)
	if err != nil {
		return err
	}
	warn(cmd, added.Warnings...)
	resolver, err := sources.NewResolver(sources.Config{Names: []string{"user"}, Paths: []string{added.Path}, CacheDir: a.cacheDir()})
	if err != nil {
		return err
	}
	return printModel(cmd, resolver, added.Name, added.Path)
}

func (a *app) assetsGenerateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "generate NOUN...",
		Short: "Make models from pictures, drawing the pictures if need be",
		Long: `Make a model of each noun now, so that scenes with "generated" among their --sources find it ready.
A picture in the --images folder that is named for the noun is used as it is. Otherwise the image
model draws five, which costs money. Put quotes around a noun of several words.`,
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
				warn(cmd, models[o.ID].Warnings...)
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
			m, err := a.reader().Read(cmd.Context(), args[0], "")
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
	return cmd
}
