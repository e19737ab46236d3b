package meshfile

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"setpiece/internal/base/fault"
	"setpiece/internal/format/gltfio"
	"setpiece/internal/format/modelio"
)

// unpackTime is the most that gltf-transform may take on one file.
const unpackTime = 5 * time.Minute

// unpack reads a compressed file through gltf-transform. That program follows any path in a
// file, so it is given a self-contained copy.
func (r Reader) unpack(ctx context.Context, file *modelio.File, packed *gltfio.CompressedError, node string) (Model, error) {
	whole, err := gltfio.Embed(file)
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
	open, failure := gltfio.OpenFile, r.transform(ctx, packed.Command(), in, out)
	untextured := failure != nil && packed.Textures
	if untextured { // most often the ktx program is missing, and the shape is still worth having
		open, failure = gltfio.OpenWithoutKTX2, r.transform(ctx, "copy", in, out)
	}
	if ctx.Err() != nil {
		return Model{}, ctx.Err()
	}
	if failure != nil {
		return Model{}, fault.Inputf("%s: gltf-transform failed (%w) on a file %w", packed.Path, failure, packed)
	}
	unpacked := modelio.Lone(out)
	defer unpacked.Tree.Close()
	f, err := open(unpacked)
	var m Model
	if err == nil {
		m, err = modelOf(f, node)
	}
	if both, ok := errors.AsType[*gltfio.CompressedError](err); ok && both.Textures && !packed.Textures {
		return r.unpack(ctx, file, &gltfio.CompressedError{Path: packed.Path, Textures: true}, node)
	}
	if err != nil {
		return m, fault.Inputf("%s", strings.ReplaceAll(err.Error(), out, packed.Path))
	}
	for i, warning := range m.Warnings {
		m.Warnings[i] = strings.ReplaceAll(warning, out, packed.Path)
	}
	if m.Provisional = untextured; untextured {
		m.Warnings = append(m.Warnings, fmt.Sprintf("%s: its textures are left out, as they are %v", packed.Path, packed))
	}
	return m, nil
}

func (r Reader) transform(ctx context.Context, command, in, out string) error {
	ctx, cancel := context.WithTimeout(ctx, unpackTime)
	defer cancel()
	cmd := exec.CommandContext(ctx, r.Transform, command, in, out)
	cmd.WaitDelay = time.Second
	if log, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %.300s", err, strings.Join(strings.Fields(string(log)), " "))
	}
	return nil
}
