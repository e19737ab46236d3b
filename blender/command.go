package blender

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// command runs the Blender program without a window or the user's preferences.
func command(ctx context.Context, program string, args ...string) *exec.Cmd {
	common := []string{"--background", "--factory-startup", "--disable-autoexec", "-noaudio", "--python-exit-code", "1"}
	cmd := exec.CommandContext(ctx, program, append(common, args...)...)
	// A Blender that brings no Python, such as Debian's, takes the libraries of the first one on
	// the PATH. That must be the one beside it, and not that of an active conda, pyenv or venv.
	if target, err := filepath.EvalSymlinks(program); err == nil {
		program = target
	}
	cmd.Env = append(cmd.Environ(), "PATH="+filepath.Dir(program)+string(os.PathListSeparator)+os.Getenv("PATH"))
	return cmd
}

// Version runs the Blender that [Find] gives for path, and returns its version, such as "3.4.1".
// It fails if that Blender lacks NumPy, which Debian's needs for glTF but does not install.
func Version(ctx context.Context, path string) (string, error) {
	program, err := Find(path)
	if err != nil {
		return "", err
	}
	const mark = "setpiece found "
	probe := fmt.Sprintf("import bpy, numpy; print(%q + bpy.app.version_string)", mark)
	out, err := command(ctx, program, "--python-expr", probe).CombinedOutput()
	for line := range strings.Lines(string(out)) {
		if version, ok := strings.CutPrefix(line, mark); ok {
			return strings.TrimSpace(version), nil
		}
	}
	if strings.Contains(string(out), "numpy") {
		return "", fmt.Errorf("%s lacks NumPy; install python3-numpy", program)
	}
	return "", fmt.Errorf("%s does not run (%v); reinstall it, or name another with --blender", program, err) //nolint:errorlint // it may be nil
}
