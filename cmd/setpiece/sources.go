package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"setpiece"
	"setpiece/internal/sources"
	"setpiece/internal/sources/library"
)

// addAssetFlags is for every command that finds 3D models. They reach the library through options.
func (s *settings) addAssetFlags(cmd *cobra.Command) {
	f, a := cmd.Flags(), &s.assets
	f.StringArrayVar(&a.Paths, "assets", nil, "a model file, a folder of models or a .sh3f library (`path`; repeatable)")
	f.StringSliceVar(&a.Sources, "sources", nil, "the `list` of places to take models from, in order (default "+strings.Join(sources.Default(), ",")+"; also objaverse, generated)")
	f.StringArrayVar(&a.Libraries, "libraries", nil, "the `folder` of installed Sweet Home 3D libraries (repeatable; default: the usual ones)")
}

// assetConfig adds to the flags what is installed on this machine.
func (s *settings) assetConfig() *setpiece.AssetConfig {
	a := &s.assets
	a.Offline = s.offline
	if dir := modelsDir(); exists(dir) && !slices.Contains(a.Paths, dir) {
		a.Paths = append(a.Paths, dir)
	}
	if a.Libraries == nil {
		a.Libraries = libraryDirs()
	}
	if a.GLTFTransform == "" {
		a.GLTFTransform, _ = exec.LookPath("gltf-transform") // without it, a compressed file gets an error that says what to install
	}
	return a
}

// modelsDir is where `setpiece assets add` keeps models. It is empty when the user has no config folder.
func modelsDir() string {
	dir, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "setpiece", "models")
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
