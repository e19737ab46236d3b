package blender

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"

	"setpiece/blender/internal/film"
)

// denoise runs the library of Open Image Denoise on a film, by way of a scratch file. It cannot share a process with Debian's Blender.
func (w *work) denoise(ctx context.Context, f *film.Film, library, scratch string, e effort) error {
	if err := os.WriteFile(scratch, f.Guided(), 0o600); err != nil {
		return err
	}
	beside, _ := exec.LookPath(filepath.Join(filepath.Dir(w.options.Path), "python3")) // which needs no shim of pyenv's
	size := f.Size()
	out, err := exec.CommandContext(ctx, cmp.Or(beside, "python3"), "-I", "-S", filepath.Join(filepath.Dir(scratch), "script", "denoise.py"),
		library, scratch, strconv.Itoa(size.X), strconv.Itoa(size.Y), e.Denoise).CombinedOutput()
	if err != nil {
		return cmp.Or(ctx.Err(), fmt.Errorf("the denoiser failed (%w): %.500s; delete %s to do without it", err, out, filepath.Dir(library)))
	}
	clean, err := os.ReadFile(scratch)
	if err == nil {
		f.SetColor(clean)
	}
	return errors.Join(err, os.Remove(scratch))
}
