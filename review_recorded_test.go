package setpiece

import (
	"context"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/golang/geo/r3"

	"setpiece/assets"
	"setpiece/geom"
	"setpiece/internal/ai/llm/llmtest"
	"setpiece/internal/sources/library"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// A recording is a scene with a fault that geometry cannot see, and what a vision model said of it.
type recording struct {
	Prompt    string
	Relations string // as graphOf reads them
	// The model of the object Spoiled is that of another thing, or is turned by degrees, or scaled.
	Spoiled, Instead string
	Turn, Scale      float64
	Replies          []json.RawMessage
}

// careless is a source that serves one bad model, unless it is asked to avoid it.
type careless struct {
	object string
	model  *assets.Model
}

func (careless) Name() string { return "careless" }

func (c careless) Find(_ context.Context, req assets.Request) (*assets.Model, error) {
	if req.Object.ID != c.object || slices.Contains(req.Avoid, c.model.ID) {
		return nil, assets.ErrNotFound
	}
	return c.model, nil
}

func libraryMesh(t *testing.T, cache, name string) *geom.Mesh {
	t.Helper()
	r, err := ComposeGraph(t.Context(), &scenegraph.Graph{Objects: []scenegraph.Object{{ID: "it", Name: name}}}, Options{CacheDir: cache})
	if err != nil {
		t.Fatal(err)
	}
	return r.Scene.Objects[0].Mesh
}

func (c recording) spoil(t *testing.T, cache string, right *geom.Mesh) *assets.Model {
	mesh, scale := right, c.Scale
	if c.Instead != "" {
		mesh = libraryMesh(t, cache, c.Instead)
		scale = right.Bounds().Extent() / mesh.Bounds().Extent()
	}
	mesh = mesh.Transformed(r3.Vector{X: scale, Y: scale, Z: scale}, geom.Pose{Rotation: geom.Yaw(c.Turn * math.Pi / 180)})
	return &assets.Model{ID: "careless:1", Source: "careless", Mesh: mesh}
}

// mended reports whether o is another real model, or the right one facing forward at about its size.
func (c recording) mended(o *scene.Object, right *geom.Mesh) bool {
	ratio := o.Mesh.Bounds().Extent() * o.Scale.X / right.Bounds().Extent()
	if sized := ratio > 0.6 && ratio < 1/0.6; o.Source != "careless" || c.Instead != "" {
		return sized && o.Source != "careless" && o.Source != "placeholder"
	} else if !sized {
		return false
	}
	for i, v := range right.Parts[0].Positions {
		if o.Mesh.Parts[0].Positions[i].Vector().Mul(1/c.Scale).Distance(v.Vector()) > 0.01 {
			return false
		}
	}
	return true
}

// TestRecordedReviews replays a model's answers. With SETPIECE_TEST_BASE_URL it asks that server
// instead, with OPENAI_API_KEY and SETPIECE_VISION_MODEL, and so measures any model.
func TestRecordedReviews(t *testing.T) {
	if _, err := os.Stat(library.SystemFolder); err != nil || testing.Short() {
		t.Skip("it needs the furniture library, and takes a while")
	}
	files, _ := filepath.Glob(filepath.Join("testdata", "reviews", "*.json"))
	if len(files) == 0 {
		t.Fatal("no recordings")
	}
	cache := t.TempDir()
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			var c recording
			if data, err := os.ReadFile(file); err != nil || json.Unmarshal(data, &c) != nil {
				t.Fatal("cannot read it:", err)
			}
			model := &ModelConfig{BaseURL: os.Getenv("SETPIECE_TEST_BASE_URL")}
			if model.BaseURL != "" {
				model.APIKey, model.Vision, model.Timeout = os.Getenv("OPENAI_API_KEY"), os.Getenv("SETPIECE_VISION_MODEL"), time.Hour
			} else {
				var replies []llmtest.Reply
				for _, reply := range c.Replies {
					replies = append(replies, llmtest.JSON(reply))
				}
				model.BaseURL = llmtest.New(t, replies...).URL
			}
			g := graphOf(c.Relations)
			g.Prompt = c.Prompt
			for i, o := range g.Objects {
				g.Objects[i].Name = strings.ReplaceAll(o.ID, "-", " ")
			}
			right := libraryMesh(t, cache, g.Object(c.Spoiled).Name)
			source := careless{c.Spoiled, c.spoil(t, cache, right)}
			// The answers are about the library's models, and none of them writes a shape.
			sources := &AssetConfig{Custom: []assets.Source{source}, Sources: []string{source.Name(), "library", "similar", "placeholder"}}
			r, err := ComposeGraph(t.Context(), g, Options{Model: model, Assets: sources, CacheDir: cache})
			if err != nil {
				t.Fatal(err)
			}
			for _, round := range r.Review.Rounds {
				t.Logf("score %.3f, corrections %+v, faults %v, verdicts %+v", round.Score, round.Attempts, round.Faults, round.Verdicts)
			}
			if len(r.Faults)+len(r.Scene.Unmet) > 0 || !c.mended(r.Scene.Object(c.Spoiled), right) {
				t.Errorf("%s is not mended; the review ended with %q, and said %v", c.Spoiled, r.Review.Stop, r.Scene.Warnings)
			}
		})
	}
}
