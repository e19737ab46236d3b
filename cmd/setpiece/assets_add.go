package main

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"setpiece/blender"
	"setpiece/internal/base/fault"
	"setpiece/internal/format/meshcache"
	"setpiece/internal/format/meshfile"
	"setpiece/internal/sources"
	"setpiece/internal/sources/user"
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
A file may be glTF, GLB, OBJ, FBX, DAE, USD, .blend, STL, PLY or Gaussian splats, a zip of
those, or one piece, as in kit.glb#Chair or pack.zip#models/chair.obj.
Adding the same file again replaces the copy and its settings. The original is never changed.`,
		Example: "  setpiece assets add van.glb --front -z --extent 5\n  setpiece assets add scan.ply --name \"garden gnome\" --up +y",
		Args:    needs("no model; give the path of a file"),
		RunE: func(cmd *cobra.Command, files []string) error {
			if to = cmp.Or(to, configPath("models")); to == "" {
				return fault.Inputf("there is no config folder to keep models in; name a folder with --to")
			}
			dir, err := filepath.Abs(to)
			if err != nil {
				return err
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
	f.StringVar(&given.Up, "up", "", "the file's `axis` that points up, such as +z (default: +y, and +z for STL and PLY meshes)")
	f.StringVar(&given.Front, "front", "", "the file's `axis` that it faces along, such as -z (default: +z, and -y for STL and PLY meshes)")
	f.Float64Var(&given.Extent, "extent", 0, "its longest side in `metres`")
	f.BoolVar(&given.KeepScale, "keep-scale", false, "the file is in metres, however odd its size")
	f.StringSliceVar(&given.Tags, "tags", nil, "`words` that tell it from others of its name")
	f.StringVar(&given.Title, "title", "", "its own `title`, for CREDITS.txt (default: from the file's name)")
	f.StringVar(&given.Author, "author", "", "the `name` of its maker, for CREDITS.txt")
	f.StringVar(&given.License, "license", "", "its `licence`, for CREDITS.txt")
	f.StringVar(&given.URL, "url", "", "the `address` that it is from, for CREDITS.txt")
	f.StringVar(&to, "to", "", "the `folder` to keep it in (default: setpiece/models in your config folder)")
	a.addAssetFlags(cmd, "gltf-transform")
	a.addRenderFlags(cmd, "blender")
	return cmd
}

func (a *app) reader() meshfile.Reader {
	config := a.assetConfig()
	return meshfile.Reader{Transform: config.GLTFTransform, Convert: blender.Options{Path: config.Blender}.Convert}
}

// files returns a source that reads the files that are named to it, and no others.
func (a *app) files() *user.Source {
	source, _ := user.New(nil, a.reader(), meshcache.New(a.cacheDir())) // only a path can be wrong
	return source
}

func (a *app) addModel(cmd *cobra.Command, file string, given user.Sidecar, dir string) error {
	if info, err := os.Stat(file); err == nil && info.IsDir() {
		return fault.Inputf("%s is a folder; name its files, or use it where it is with --assets", file)
	}
	all, failure := a.files().Add(cmd.Context(), file, given, dir)
	for _, added := range all {
		warn(cmd, added.Warnings...)
		resolver, err := sources.NewResolver(sources.Config{Names: []string{"user"}, Paths: []string{added.Path}, CacheDir: a.cacheDir()})
		if err == nil {
			err = printModel(cmd, resolver, added.Name, added.Path)
		}
		failure = errors.Join(failure, err)
	}
	return failure
}
