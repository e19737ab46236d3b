package questions

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"setpiece"
	"setpiece/assets"
	"setpiece/internal/picture/raster"
	"setpiece/internal/runfolder"
	"setpiece/scenegraph"
)

// A Job is the making of one task's questions. Its methods are safe for concurrent use, and the
// order of the calls does not show in the set.
type Job struct {
	Cells   []Cell
	PerCell int
	// Sources are the user's scenes. Without any, a task makes its own.
	Sources []*setpiece.Result
	// Places are those that the user wants scenes of.
	Places []string
	// Training is the number of examples to write for each step of a curriculum.
	Training int

	task Task
	*writer
}

// A writer gathers a set's questions and writes its files, each once.
type writer struct {
	opts Options

	mu        sync.Mutex
	questions []Question
	written   map[string]bool
	credits   []assets.Credit
	warnings  []string
	err       error // the first failure to write, which ends the job
}

// Rand returns the random numbers that belong to the set's seed and to some labels.
func (j *Job) Rand(labels ...any) *rand.Rand {
	return rand.New(rand.NewChaCha8(sha256.Sum256([]byte(JSON([]any{j.opts.Seed, labels})))))
}

// Pairs returns how many pairs of a yes and a no the cell with an index gets. An odd PerCell is
// rounded up and down by turns, so that every cell is balanced and the total is kept.
func (j *Job) Pairs(cell int) int { return max(1, (j.PerCell+1-cell%2)/2) }

// Each calls work for 0 to n−1 on every core.
func (j *Job) Each(ctx context.Context, n int, work func(i int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	done := 0
	for i := range n {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := work(i); err != nil {
				return err
			}
			j.mu.Lock()
			defer j.mu.Unlock()
			if done++; j.opts.Progress != nil {
				j.opts.Progress(j.task.Name, done, n)
			}
			return j.err
		})
	}
	return group.Wait()
}

// Add puts a question into the set. The item tells it apart from the others of its cell.
func (j *Job) Add(item int, q Question, truth any) {
	q.Family, q.Task, q.Seed, q.Truth = j.task.Family, j.task.Name, j.opts.Seed, JSON(truth)
	q.Images = append([]string{}, q.Images...)
	q.ID = "q" + digest([]byte(JSON([]any{item, q}))) // with the letter, no spreadsheet takes it for a number
	j.mu.Lock()
	defer j.mu.Unlock()
	j.questions = append(j.questions, q)
}

// Picture saves a picture that questions show, and returns its name.
func (j *Job) Picture(picture image.Image) string {
	return j.Keep(imagesDir, ".png", raster.PNG(picture))
}

// Layout saves the scene of a question that has no 3D scene, and returns its name.
func (j *Job) Layout(v any) string { return j.Keep(scenesDir, ".json", []byte(JSON(v)+"\n")) }

// Keep saves data in a folder of the set. The name, which it returns, is a hash that tells nothing.
func (j *Job) Keep(folder, extension string, data []byte) string {
	name := path.Join(folder, digest(data)+extension)
	j.Write(name, data)
	return name
}

// Write saves a file of the set, unless one of that name was saved before.
func (w *writer) Write(name string, data []byte) {
	if !w.claim(name) {
		return
	}
	file := filepath.Join(w.opts.Dir, filepath.FromSlash(name))
	w.fail(os.MkdirAll(filepath.Dir(file), 0o777))
	w.fail(os.WriteFile(file, data, 0o666))
}

// Scene saves a scene as a run folder within the set, and returns its name.
func (j *Job) Scene(r *setpiece.Result) string {
	name := path.Join(scenesDir, digest([]byte(JSON(r.Scene))))
	if !j.claim(name) {
		return name
	}
	j.Credit(r)
	graph, err := scenegraph.Encode(r.Graph)
	j.fail(err)
	glb, err := r.GLB()
	j.fail(err)
	j.Write(path.Join(name, runfolder.GraphFile), graph)
	j.Write(path.Join(name, runfolder.SceneFile), []byte(JSON(r.Scene)+"\n"))
	j.Write(path.Join(name, runfolder.GLBFile), glb)
	return name
}

// Credit notes that the models of a scene appear in the set.
func (j *Job) Credit(r *setpiece.Result) {
	j.mu.Lock()
	defer j.mu.Unlock()
	for _, o := range r.Scene.Objects {
		j.credits = append(j.credits, o.Credit)
	}
}

// Compose makes a scene in memory, with no language model.
func (j *Job) Compose(ctx context.Context, g *scenegraph.Graph, seed uint64) (*setpiece.Result, error) {
	r, err := setpiece.ComposeGraph(ctx, g, j.opts.composing(seed))
	if err == nil {
		detach(r)
	}
	return r, err
}

// Warn tells the user where the set is less than was asked for.
func (j *Job) Warn(format string, args ...any) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.warnings = append(j.warnings, j.task.Name+": "+fmt.Sprintf(format, args...))
}

func (w *writer) claim(name string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	first := !w.written[name]
	w.written[name] = true
	return first
}

func (w *writer) fail(err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.err == nil {
		w.err = err
	}
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:8])
}

// Pick returns one of some choices, of which there must be one.
func Pick[T any](random *rand.Rand, choices []T) T { return choices[random.IntN(len(choices))] }

// Shuffled returns a copy of list in a random order.
func Shuffled[T any](random *rand.Rand, list []T) []T {
	out := make([]T, len(list))
	for i, from := range random.Perm(len(list)) {
		out[i] = list[from]
	}
	return out
}
