package questions

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"setpiece"
	"setpiece/internal/base/fault"
	"setpiece/internal/runfolder"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// load returns the scenes at a path: a run, a folder of runs, a graph or a glTF layout.
func (o Options) load(ctx context.Context, path string) ([]*setpiece.Result, error) {
	one := func(r *setpiece.Result, err error) ([]*setpiece.Result, error) { return []*setpiece.Result{r}, err }
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, fault.Inputf("%w; give a run, a folder of runs, a graph or a .glb file", err)
	case runfolder.Is(path):
		return one(setpiece.Open(path))
	case slices.Contains([]string{".glb", ".gltf"}, strings.ToLower(filepath.Ext(path))):
		return one(setpiece.Import(ctx, path, setpiece.Options{}))
	case !info.IsDir():
		g, err := scenegraph.ReadFile(path)
		if err != nil {
			return nil, err
		}
		return one(setpiece.ComposeGraph(ctx, g, o.composing(o.Seed)))
	}
	var runs []*setpiece.Result
	err := filepath.WalkDir(path, func(dir string, entry os.DirEntry, err error) error {
		if err != nil || !entry.IsDir() || !runfolder.Is(dir) {
			return err
		}
		r, err := setpiece.Open(dir)
		if err != nil {
			return err
		}
		runs = append(runs, r)
		return filepath.SkipDir
	})
	if err == nil && runs == nil {
		err = fault.Inputf("%s: it holds no run; give a folder that `setpiece make`, `batch` or `import` wrote", path)
	}
	return runs, err
}

// detach points the models that are files on this machine at the scene's own GLB. A set is for
// sharing, and names no folder of its maker's.
func detach(r *setpiece.Result) {
	r.Graph = r.Graph.Clone()
	for i, o := range r.Graph.Objects {
		if filepath.IsAbs(o.Asset) {
			r.Graph.Objects[i].Asset = runfolder.GLBFile + "#" + r.Graph.CopyIDs(o)[0]
		}
	}
	for i, o := range r.Scene.Objects {
		if filepath.IsAbs(o.Asset) {
			r.Scene.Objects[i].Asset = runfolder.GLBFile + "#" + o.ID
		}
	}
}

// ErrUnsuited means that no scene allowed the question that was sought.
var ErrUnsuited = errors.New("no scene suits")

// Search offers scenes to try until it takes one: the user's in turn, starting from the item's own,
// or else sound ones made of the chosen places, or from the graphs that invent returns. Items of the
// same topic and number get the same scenes in every task.
func (j *Job) Search(ctx context.Context, topic string, item int, invent func(*rand.Rand) *scenegraph.Graph, try func(*setpiece.Result) bool) error {
	const inventions = 40
	for i := range j.Sources {
		if try(j.Sources[(item+i)%len(j.Sources)]) {
			return nil
		}
	}
	for attempt := 0; attempt < inventions && len(j.Sources) == 0; attempt++ {
		r, err := j.invented(ctx, j.Rand(topic, item, attempt), invent)
		if err != nil {
			return err
		}
		if len(r.Faults) == 0 && !slices.ContainsFunc(r.Scene.Objects, StandIn) && try(r) {
			return nil
		}
	}
	return ErrUnsuited
}

func (j *Job) invented(ctx context.Context, random *rand.Rand, invent func(*rand.Rand) *scenegraph.Graph) (*setpiece.Result, error) {
	if len(j.Places) > 0 {
		return j.place(ctx, random, j.task.Sites)
	}
	return j.Compose(ctx, invent(random), random.Uint64()>>32)
}

// StandIn reports whether an object's model may not look like what it is called.
func StandIn(o scene.Object) bool { return o.Source == "placeholder" || o.Source == "similar" }

// Explain turns [ErrUnsuited] into an error that says what the task needs of a scene.
func (j *Job) Explain(err error, needs string) error {
	switch {
	case !errors.Is(err, ErrUnsuited):
		return err
	case len(j.Sources) > 0:
		return fault.Inputf("%s: none of the given scenes has %s; give others, or none to have scenes made", j.task.Name, needs)
	case len(j.Places) > 0:
		return fault.Inputf("%s: none of the given places has %s; give others, or leave out --places", j.task.Name, needs)
	}
	return fault.Inputf("%s: the models at hand made no scene with %s; widen --sources, or give scenes of your own", j.task.Name, needs)
}
