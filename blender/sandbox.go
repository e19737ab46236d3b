package blender

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"

	"setpiece/internal/base/safefile"
)

// A Blender from Flatpak sees the user's home, but has a /tmp of its own and lacks other system
// folders. So its scratch folder lies in the user's cache, and every file passes through it.
// The Snap is not confined.

// sandboxed reports whether a program is a script that starts a Flatpak: the launcher that Flatpak
// exports, or the user's own.
func sandboxed(program string) bool {
	file, err := os.Open(program)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 4096)) // What cannot be read is no script.
	return bytes.HasPrefix(start, []byte("#!")) && bytes.Contains(start, []byte("flatpak"))
}

// makeScratch returns a new folder that Blender can see.
func makeScratch(sandboxed bool) (string, error) {
	if !sandboxed {
		return os.MkdirTemp("", "setpiece-blender-")
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	parent := filepath.Join(cache, "setpiece")
	if err := os.MkdirAll(parent, 0o755); err != nil {
		return "", err
	}
	return os.MkdirTemp(parent, "blender-")
}

// stage moves a job's files into the scratch folder of a sandboxed Blender. Once the job is done,
// collect takes out what it made.
func (c *child) stage(o *order) (collect func() error, err error) {
	if !c.sandboxed {
		return func() error { return nil }, nil
	}
	for _, path := range []*string{&o.Stage.GLB, &o.Stage.Rig.Sky.HDRI} {
		if outside := *path; filepath.IsAbs(outside) {
			*path = filepath.Join(c.dir, "scene"+filepath.Ext(outside))
			err = errors.Join(err, copyFile(outside, *path))
		}
	}
	blend := o.Blend
	if blend != "" {
		o.Blend = filepath.Join(c.dir, "scene.blend")
	}
	return func() error { return copyFile(o.Blend, blend) }, err
}

func copyFile(from, to string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return safefile.Write(to, data)
}
