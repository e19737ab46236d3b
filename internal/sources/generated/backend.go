package generated

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"setpiece/geom"
	"setpiece/internal/base/fault"
	"setpiece/internal/format/modelio"
	"setpiece/internal/sources/user"
)

// maxMesh is the most bytes that a generated mesh may have.
const maxMesh = 256 << 20

var errTooLarge = errors.New("its mesh is past the limit of 256 MiB; have it make a smaller one")

// A backend turns a picture into a model file.
type backend interface {
	fmt.Stringer
	// ready returns an error if convert is bound to fail. It costs nothing.
	ready(ctx context.Context) error
	// convert writes a model file somewhere under the folder output. It returns the file's path,
	// and which way the model stands in it.
	convert(ctx context.Context, image, output string) (string, user.Sidecar, error)
	// writesSRGB reports whether its vertex colours are those of the picture, where glTF's are linear.
	writesSRGB() bool
}

func parseBackend(cfg Config) (b backend, err error) {
	text := strings.TrimSpace(cfg.ImageTo3D)
	switch kind, rest, _ := strings.Cut(text, ":"); {
	case kind == "http" || kind == "https":
		b, err = newServer(text, cfg.Offline)
	case presets[kind] != nil:
		b, err = newPreset(kind, rest)
	default:
		b, err = newCommand(text)
	}
	if err != nil {
		return nil, fault.Inputf("--image-to-3d: %w", err)
	}
	return b, nil
}

// run returns the standing mesh that b makes of a PNG file. It leaves no file behind.
func (w *Workshop) run(ctx context.Context, b backend, picture []byte) (*geom.Mesh, error) {
	dir, err := os.MkdirTemp("", "setpiece-generate-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	image, output := filepath.Join(dir, "object_rgba.png"), filepath.Join(dir, "output")
	if err := os.WriteFile(image, picture, 0o600); err != nil {
		return nil, err
	}
	// TripoSR writes into the folder "0", and does not always make it.
	if err := os.MkdirAll(filepath.Join(output, "0"), 0o700); err != nil {
		return nil, err
	}
	limited, cancel := context.WithTimeout(ctx, w.Timeout)
	defer cancel()
	path, axes, err := b.convert(limited, image, output)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil && limited.Err() != nil:
		return nil, fmt.Errorf("no mesh after %v; raise --generate-timeout", w.Timeout)
	case err != nil:
		return nil, err
	}
	file := modelio.Lone(path)
	defer file.Tree.Close()
	if file.Size() > maxMesh {
		return nil, errTooLarge
	}
	m, err := w.Reader.ReadFile(ctx, file, "")
	if file.Tree.Trail.Bytes() > maxMesh {
		return nil, errTooLarge
	}
	if err != nil { // not wrapped: the user's input is not at fault
		return nil, fmt.Errorf("its result cannot be read: %s", strings.ReplaceAll(err.Error(), output+string(filepath.Separator), ""))
	}
	mesh := m.Mesh
	if b.writesSRGB() {
		mesh = withLinearColors(mesh)
	}
	return withoutAccidentalMetal(axes.Orient(mesh, m.ZUp)), nil
}
