package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/spf13/cobra"

	"setpiece/internal/base/datadir"
)

// cacheDir is empty, so that nothing is cached, when the user has no cache folder.
func (s *settings) cacheDir() string {
	if dir, err := os.UserCacheDir(); s.cache == "" && err == nil {
		return filepath.Join(dir, "setpiece")
	}
	return s.cache
}

// settleData chooses the data folder, and carries over to it what a model made and the cache
// holds. Where it cannot be made, the cache serves.
func (s *settings) settleData(cmd *cobra.Command) {
	s.data = cmp.Or(s.data, usualDataDir(), s.cacheDir())
	err := datadir.CarryOver(s.cacheDir(), s.data)
	if err == nil && s.data != "" && s.modelConfig() != nil {
		err = os.MkdirAll(s.data, 0o777)
	}
	if err != nil {
		warn(cmd, fmt.Sprintf("what a model makes is kept in the cache: %v; give --data a folder that you can write", err))
		s.data = s.cacheDir()
	}
}

// usualDataDir returns our folder among the user's data, or "" if they have none. On Windows it
// is not under LocalAppData, which is the cache folder.
func usualDataDir() string {
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return filepath.Join(dir, "setpiece")
	}
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return configPath("data")
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return ""
	}
	return filepath.Join(home, ".local", "share", "setpiece")
}

// installed returns where scripts/setup puts a file, on any system.
func installed(folder, file string) string {
	home, _ := os.UserHomeDir() // without one, the path does not exist
	return filepath.Join(cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share")), "setpiece", folder, file)
}
