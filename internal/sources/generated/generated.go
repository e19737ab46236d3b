// Package generated makes a model from nothing but its name: an image model draws it, and an
// image-to-3D program or server turns the best drawing into a mesh.
package generated

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"setpiece/assets"
	"setpiece/diagnostic"
	"setpiece/geom"
	"setpiece/internal/ai/llm"
	"setpiece/internal/base/fault"
	"setpiece/internal/base/safefile"
	"setpiece/internal/format/gltfio"
	"setpiece/internal/format/meshcache"
	"setpiece/internal/format/meshfile"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/picture/raster"
	"setpiece/internal/sources/catalog"
)

const scheme = "generated:"

// The defaults of a Config.
const (
	DefaultTimeout = 15 * time.Minute
	DefaultJobs    = 2
)

// A Config says how models are generated.
type Config struct {
	// ImageTo3D is "triposr:FOLDER", "dreamgaussian:FOLDER", the address of a Hunyuan3D server, or
	// a command with {image} and {output} in it.
	ImageTo3D string
	// Images is the folder of the image library, and Dir that of the finished models. Nothing is
	// kept for one that is empty.
	Images, Dir string
	// Timeout is the most that one image-to-3D job may take, and Jobs how many may run at once.
	Timeout time.Duration
	Jobs    int
	// Score says how well each drawing, a PNG file, shows the text. The highest is kept. If it is nil
	// or fails, the vision model chooses.
	Score func(ctx context.Context, text string, pictures [][]byte) ([]float64, error)

	Offline  bool
	Reader   meshfile.Reader
	Progress func(message string)
}

// A Workshop holds what all generation shares: its limits, and the models made so far.
type Workshop struct {
	Config
	cache   *meshcache.Cache
	resizer *catalog.Resizer
	jobs    chan struct{}
	locks   sync.Map // of a chan struct{} for each name, so that nothing is paid for twice
}

// NewWorkshop returns a Workshop. It opens no connection.
func NewWorkshop(cfg Config, cache *meshcache.Cache) *Workshop {
	cfg.Timeout = cmp.Or(max(cfg.Timeout, 0), DefaultTimeout)
	return &Workshop{Config: cfg, cache: cache, resizer: catalog.NewResizer(), jobs: make(chan struct{}, cmp.Or(max(cfg.Jobs, 0), DefaultJobs))}
}

// Check returns an error if ImageTo3D cannot work. It opens no connection.
func (w *Workshop) Check() error {
	_, err := parseBackend(w.Config)
	return err
}

// Source returns the "generated" source. Without a client it can only use pictures from the image library.
func (w *Workshop) Source(client *llm.Client) assets.Source { return source{w, client} }

type source struct {
	*Workshop
	client *llm.Client
}

func (source) Name() string { return "generated" }

func (s source) Find(ctx context.Context, req assets.Request) (*assets.Model, error) {
	name := req.Object.Name
	backend, err := parseBackend(s.Config)
	if err != nil {
		return nil, err
	}
	lock, _ := s.locks.LoadOrStore(slug(name), make(chan struct{}, 1))
	release, err := acquire(ctx, lock.(chan struct{}))
	if err != nil {
		return nil, err
	}
	defer release()

	picture, warnings, err := s.picture(ctx, name, backend)
	if err != nil {
		return nil, err
	}
	recipe := s.ImageTo3D
	if backend.writesSRGB() {
		recipe += ", made linear" // A mesh stored with its colours unconverted has another id.
	}
	sum := sha256.Sum256(append([]byte(recipe), picture.Pix...))
	id := fmt.Sprintf("%s-%x", slug(name), sum[:4])
	if slices.Contains(req.Avoid, scheme+id) {
		return nil, assets.ErrNotFound
	}
	entry, err := s.cache.Remember(scheme+id, func() (meshcache.Entry, error) {
		if stored, err := s.read(id); err == nil {
			return stored, nil
		}
		return s.build(ctx, id, name, raster.PNG(picture), backend)
	})
	if err != nil {
		return nil, err
	}
	return s.model(id, entry.Mesh, req, append(warnings, diagnostic.Each(diagnostic.BadFile, entry.Warnings...)...)), nil
}

func (s source) Open(_ context.Context, req assets.Request) (*assets.Model, error) {
	id, ok := strings.CutPrefix(req.Object.Asset, scheme)
	if !ok {
		return nil, assets.ErrNotFound
	}
	entry, err := s.cache.Remember(scheme+id, func() (meshcache.Entry, error) { return s.read(id) })
	if err != nil {
		return nil, fault.Inputf("asset %q is not among the generated models; make it again with `setpiece assets generate`", req.Object.Asset)
	}
	return s.model(id, entry.Mesh, req, nil), nil
}

// model scales a mesh to the noun's size, since a picture has none.
func (w *Workshop) model(id string, mesh *geom.Mesh, req assets.Request, warnings diagnostic.List) *assets.Model {
	size := catalog.TypicalSize(req)
	model := &assets.Model{ID: scheme + id, Mesh: mesh, Warnings: warnings}
	return w.resizer.Scale(model, meshops.Even(catalog.Longest(size)/mesh.Bounds().Extent()))
}

func (w *Workshop) read(id string) (meshcache.Entry, error) {
	if w.Dir == "" || strings.ContainsAny(id, `/\:`) {
		return meshcache.Entry{}, os.ErrNotExist
	}
	mesh, err := gltfio.ReadMesh(filepath.Join(w.Dir, id+".glb"), "")
	if err != nil {
		return meshcache.Entry{}, err
	}
	return meshcache.Entry{Mesh: withoutAccidentalMetal(mesh)}, nil // It may have been stored as metal.
}

// build runs the back end on a PNG file, and stores the result whole or not at all.
func (w *Workshop) build(ctx context.Context, id, name string, picture []byte, b backend) (meshcache.Entry, error) {
	release, err := acquire(ctx, w.jobs)
	if err != nil {
		return meshcache.Entry{}, err
	}
	defer release()
	w.tell("%s: building a mesh with %s", name, b)
	mesh, err := w.run(ctx, b, picture)
	if err != nil {
		return meshcache.Entry{}, fmt.Errorf("%s: %w", b, err)
	}
	w.tell("%s: built, with %d triangles", name, mesh.TriangleCount())
	glb, err := gltfio.Encode([]gltfio.Node{{Name: name, Instance: geom.Instance{Mesh: mesh, Scale: meshops.Even(1)}}})
	if err == nil && w.Dir != "" {
		if err = safefile.Write(filepath.Join(w.Dir, id+".glb"), glb); err == nil {
			return w.read(id) // so that the first run gives what later ones will
		}
	}
	entry := meshcache.Entry{Mesh: mesh}
	if err != nil {
		entry.Warnings = []string{fmt.Sprintf("the model of %q could not be kept, and will be built again next time: %v", name, err)}
	}
	return entry, nil
}

func (w *Workshop) tell(format string, args ...any) {
	if w.Progress != nil {
		w.Progress(fmt.Sprintf(format, args...))
	}
}

// acquire waits for a free place in slots.
func acquire(ctx context.Context, slots chan struct{}) (release func(), err error) {
	select {
	case slots <- struct{}{}:
		return func() { <-slots }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
