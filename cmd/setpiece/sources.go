package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"setpiece"
	"setpiece/blender"
	"setpiece/internal/ai/llm"
	"setpiece/internal/base/fault"
	"setpiece/internal/sources"
	"setpiece/internal/sources/generated"
	"setpiece/internal/sources/library"
	"setpiece/internal/sources/objaverse"
)

// addAssetFlags is for every command that finds 3D models. They reach the library through options.
func (s *settings) addAssetFlags(cmd *cobra.Command, only ...string) {
	f, a := newGroup("3D models"), &s.assets
	f.StringArrayVar(&a.Paths, "assets", nil, "the `path` of a model, a folder or zip of models, or a .sh3f library (repeatable)")
	f.StringSliceVar(&a.Sources, "sources", nil, "a `list` of places to take models from, in order; polyhaven, objaverse and generated only if named (default: "+strings.Join(sources.Default(), ",")+")")
	f.StringArrayVar(&a.Libraries, "libraries", nil, "a `folder` of installed Sweet Home 3D libraries (repeatable; default: the usual ones)")
	f.StringVar(&a.GLTFTransform, "gltf-transform", "", "the `path` of the program that unpacks Draco, meshopt and KTX2 (default: on the PATH)")
	addGroup(cmd, f, only...)

	f = newGroup("With --sources polyhaven")
	f.StringVar(&a.PolyHavenURL, "polyhaven-url", "", "the `address` of a mirror of its API")
	addGroup(cmd, f, only...)

	f = newGroup("With --sources objaverse")
	f.StringVar(&a.Objaverse.URL, "objaverse-url", "", "the `address` of a mirror")
	f.BoolVar(&a.Objaverse.NonCommercial, "non-commercial", false, "also take models that may not be used commercially")
	addGroup(cmd, f, only...)

	f = newGroup("With --sources generated")
	f.StringVar(&a.Generate.ImageTo3D, "image-to-3d", "", "triposr:FOLDER, dreamgaussian:FOLDER, a Hunyuan3D server's address, or a `command` with {image} and {output}")
	f.StringVar(&a.Generate.Images, "images", "", "the `folder` of pictures to build from (default: setpiece/images in your config folder)")
	f.DurationVar(&a.Generate.Timeout, "generate-timeout", generated.DefaultTimeout, "the time limit for one mesh")
	f.IntVar(&a.Generate.Jobs, "generate-jobs", generated.DefaultJobs, "meshes to build at once")
	addGroup(cmd, f, only...)

	s.python.add(cmd, only...)
	a.Progress = func(message string) { fmt.Fprintln(os.Stderr, printable(message)) }
}

// chain is for the commands that look into the sources themselves. The client may be nil.
func (s *settings) chain(client *llm.Client) (*sources.Chain, error) {
	a := s.assetConfig()
	g := a.Generate
	return sources.NewChain(sources.Config{
		Names: a.Sources, Paths: a.Paths, Libraries: a.Libraries, Transform: a.GLTFTransform,
		Convert:  blender.Options{Path: a.Blender}.Convert,
		CacheDir: s.cacheDir(), DataDir: s.data, Client: client, Offline: a.Offline, Progress: a.Progress,
		Generate:     generated.Config{ImageTo3D: g.ImageTo3D, Images: g.Images, Timeout: g.Timeout, Jobs: g.Jobs, Score: g.Score},
		Objaverse:    objaverse.Config{URL: a.Objaverse.URL, NonCommercial: a.Objaverse.NonCommercial},
		PolyHavenURL: a.PolyHavenURL,
	})
}

// assetConfig adds to the flags what is installed on this machine.
func (s *settings) assetConfig() *setpiece.AssetConfig {
	a := &s.assets
	a.Offline, a.Blender = s.offline, s.render.Blender.Path
	if dir := configPath("models"); exists(dir) && !slices.Contains(a.Paths, dir) {
		a.Paths = append(a.Paths, dir)
	}
	a.Generate.Images = cmp.Or(a.Generate.Images, configPath("images"))
	if a.Generate.Score == nil && slices.Contains(a.Sources, "generated") {
		a.Generate.Score = s.pictureScorer()
	}
	if a.Libraries == nil {
		a.Libraries = libraryDirs()
	}
	if a.GLTFTransform == "" {
		a.GLTFTransform, _ = exec.LookPath("gltf-transform") // without it, a compressed file gets an error that says what to install
	}
	return a
}

// checkLibraries refuses a library that the user named and that is not there. Only the usual
// folders may be missing.
func (s *settings) checkLibraries() error {
	for _, path := range s.assets.Libraries {
		if path != "" && !exists(path) {
			return fault.Inputf("--libraries: %s: no such file or folder; check the path", path)
		}
	}
	return nil
}

// configPath returns where the user's own models or images are kept, or "" if there is no config folder.
func configPath(name string) string {
	dir, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "setpiece", name)
}

// libraryDirs returns where Linux packages, and Sweet Home 3D on each system, put libraries.
func libraryDirs() []string {
	dirs := []string{library.SystemFolder}
	if home, err := os.UserHomeDir(); err == nil {
		dirs = append(dirs, filepath.Join(home, ".eteks", "sweethome3d", "furniture"))
	}
	if config, err := os.UserConfigDir(); err == nil {
		dirs = append(dirs, filepath.Join(config, "eTeks", "Sweet Home 3D", "furniture"))
	}
	return dirs
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
