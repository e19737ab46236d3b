package setpiece

import (
	"context"
	"errors"
	"path/filepath"

	"setpiece/internal/format/importer"
	"setpiece/internal/runfolder"
	"setpiece/supervisor"
)

// Import makes a run of a layout from elsewhere, a .glb or .gltf file in metres. Each top-level node
// is an object and keeps its name and pose; walls, floor and ceiling become the room. Faults are
// reported and not mended. Of the options it uses only Dir, Render, Progress and Moved.
func Import(ctx context.Context, path string, opts Options) (*Result, error) {
	g, s, err := importer.Read(path)
	if err != nil {
		return nil, err
	}
	j, err := Options{Dir: opts.Dir, Render: opts.Render, Progress: opts.Progress, Moved: opts.Moved, Ablate: []string{supervisorStep}}.begin()
	if err != nil {
		return nil, err
	}
	defer j.end()
	j.origin = runfolder.Origin{Command: byImport, Text: filepath.Base(path)}
	reviewed, err := j.review(ctx, supervisor.Draft{Graph: g, Scene: s})
	if err = errors.Join(err, ctx.Err()); err != nil {
		return nil, err
	}
	return j.deliver(ctx, reviewed)
}
