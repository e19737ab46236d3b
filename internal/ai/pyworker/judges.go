package pyworker

import (
	"context"
	"encoding/json"
	"fmt"
)

// Judges are the two physics libraries. Their names are those on PyPI, and their revisions their versions.
type Judges struct{ FCL, MuJoCo *Model }

// LoadJudges starts them with the worker's Python, in a process of their own that the caller must close.
func (w *Worker) LoadJudges(ctx context.Context) (_ *Judges, err error) {
	own, j := New(w.python, true), new(Judges)
	own.program = judges
	if j.FCL, err = own.Load(ctx, "physics", "python-fcl"); err == nil {
		j.MuJoCo, err = own.Load(ctx, "physics", "mujoco")
	}
	if err != nil {
		own.Close()
		return nil, err
	}
	return j, nil
}

// Close ends their process.
func (j *Judges) Close() { j.FCL.worker.Close() }

// Colliding returns 1 for each mesh that cuts another, and else 0. A mesh is the corners of its triangles, as little-endian float32s.
func (j *Judges) Colliding(ctx context.Context, meshes [][]byte) ([]float64, error) {
	return j.FCL.Score(ctx, "", meshes)
}

// Movements returns the metres that each loose body of an MJCF moves in five seconds.
func (j *Judges) Movements(ctx context.Context, main string, files map[string][]byte) ([]float64, error) {
	names, contents := []string{}, [][]byte{files[main]}
	for name, data := range files {
		if name != main {
			names, contents = append(names, name), append(contents, data)
		}
	}
	text, err := json.Marshal(names)
	if err != nil {
		return nil, err
	}
	r, err := j.MuJoCo.worker.call(ctx, request{Kind: j.MuJoCo.kind, Model: j.MuJoCo.Name, Text: string(text)}, contents)
	if err != nil {
		return nil, fmt.Errorf("MuJoCo: %w", err)
	}
	return r.Scores, nil
}
