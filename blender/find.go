package blender

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
)

// ErrNotFound is matched by the error for a Blender that is not installed, or not where it was
// said to be.
var ErrNotFound = errors.New("no Blender found")

// places lists where each system's installers put Blender. A pattern that starts with ~ lies
// in the user's home folder.
var places = map[string][]string{
	"linux": {
		"/snap/bin/blender", "/opt/[Bb]lender*/blender", "/usr/local/[Bb]lender*/blender", "~/[Bb]lender*/blender",
		"~/.local/bin/blender", "~/.steam/steam/steamapps/common/Blender/blender",
		"/var/lib/flatpak/exports/bin/org.blender.Blender", "~/.local/share/flatpak/exports/bin/org.blender.Blender",
	},
	"darwin": {
		"/Applications/Blender*.app/Contents/MacOS/Blender", "~/Applications/Blender*.app/Contents/MacOS/Blender",
		"~/Library/Application Support/Steam/steamapps/common/Blender/Blender.app/Contents/MacOS/Blender",
	},
	"windows": {
		`C:\Program Files\Blender Foundation\Blender*\blender.exe`, `~\scoop\apps\blender\current\blender.exe`,
		`C:\Program Files (x86)\Steam\steamapps\common\Blender\blender.exe`,
	},
}

var remedies = map[string]string{
	"linux":   "install it (on Debian or Ubuntu: apt install blender python3-numpy)",
	"darwin":  "install it (brew install --cask blender)",
	"windows": "install it (winget install BlenderFoundation.Blender)",
}

// Find returns the Blender program at path, which may be a command's name, a folder that holds
// the program, or a macOS application. An empty path looks on the PATH and then in the usual
// places, where the highest version wins.
func Find(path string) (string, error) {
	if path != "" {
		for _, candidate := range []string{path, filepath.Join(path, "blender"), filepath.Join(path, "Contents", "MacOS", "Blender")} {
			if program, err := exec.LookPath(candidate); err == nil {
				return filepath.Abs(program)
			}
		}
		return "", fmt.Errorf("%w at %s; give the path of the program", ErrNotFound, path)
	}
	if program, err := exec.LookPath("blender"); err == nil {
		return program, nil
	}
	if program := newest(places[runtime.GOOS]); program != "" {
		return program, nil
	}
	return "", fmt.Errorf("%w; %s, or name it in SETPIECE_BLENDER", ErrNotFound, cmp.Or(remedies[runtime.GOOS], "install it"))
}

var versionPattern = regexp.MustCompile(`(?i)blender\W?(\d+)\.(\d+)`)

// newest returns the program, among those that match, whose path names the highest version.
func newest(patterns []string) string {
	var found []string
	for _, pattern := range patterns {
		if pattern[0] == '~' {
			home, err := os.UserHomeDir()
			if err != nil {
				continue
			}
			pattern = home + pattern[1:]
		}
		matches, _ := filepath.Glob(pattern) // fails only for a malformed pattern
		found = append(found, slices.DeleteFunc(matches, func(path string) bool {
			_, err := exec.LookPath(path)
			return err != nil
		})...)
	}
	if len(found) == 0 {
		return ""
	}
	return slices.MaxFunc(found, func(a, b string) int { return slices.Compare(versionIn(a), versionIn(b)) })
}

func versionIn(path string) (version []int) {
	for _, digits := range versionPattern.FindStringSubmatch(path) {
		if n, err := strconv.Atoi(digits); err == nil {
			version = append(version, n)
		}
	}
	return version
}
