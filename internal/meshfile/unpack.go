package meshfile

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"setpiece/internal/fault"
	"setpiece/internal/gltfio"
)

// unpackTime is the most that gltf-transform may take on one file.
const unpackTime = 5 * time.Minute

// unpack reads a compressed file through gltf-transform. That program follows any path in a
// file, so it is given a self-contained copy.
func (r Reader) unpack(ctx context.Context, packed *gltfio.CompressedError, node string) (Model, error) {
	whole, err := gltfio.Embed(packed.Path)
	if err != nil {
		return Model{}, err
	}
	dir, err := os.MkdirTemp("", "setpiece-unpack-")
	if err != nil {
		return Model{}, err
	}
	defer os.RemoveAll(dir)
	in, out := filepath.Join(dir, "packed.gltf"), filepath.Join(dir, "unpacked.glb")
	if err := os.WriteFile(in, whole, 0o600); err != nil {
		return Model{}, err
	}
	limited, cancel := context.WithTimeout(ctx, unpackTime)
	defer cancel()
	log, err := exec.CommandContext(limited, r.Transform, packed.Command(), in, out).CombinedOutput()
	if ctx.Err() != nil {
		return Model{}, ctx.Err()
	}
	if err != nil {
		said := strings.Join(strings.Fields(string(log)), " ")
		return Model{}, fault.Inputf("%s: gltf-transform failed (%w: %.300s) on a file %w", packed.Path, err, said, packed)
	}
	m, err := readGLTF(out, node)
	if err != nil {
		return m, fault.Inputf("%w", errors.New(strings.ReplaceAll(err.Error(), out, packed.Path)))
	}
	for i, warning := range m.Warnings {
		m.Warnings[i] = strings.ReplaceAll(warning, out, packed.Path)
	}
	return m, nil
}
