package program_test

import (
	"errors"
	"math"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"setpiece/assets"
	"setpiece/internal/ai/llm/llmtest"
	"setpiece/internal/base/fault"
	"setpiece/internal/format/meshcache"
	"setpiece/internal/mesh/shape"
	"setpiece/internal/sources"
	"setpiece/internal/sources/program"
	"setpiece/scenegraph"
)

const small, large = "box 10 10 30 on 0 0 0", "box 10 10 50 on 0 0 0"

func draft(text string) llmtest.Reply { return llmtest.JSON(map[string]any{"plan": "", "text": text}) }

func review(text string) llmtest.Reply {
	return llmtest.JSON(map[string]any{"faults": "", "good": text == "", "text": text})
}

func request(name string) assets.Request {
	return assets.Request{Object: scenegraph.Object{Name: name}}
}

func TestDesign(t *testing.T) {
	for name, c := range map[string]struct {
		thing   string
		replies []llmtest.Reply
		height  float64
		told    string // to the model, in the second request
		warning string
	}{
		"accepted":     {"zorb", []llmtest.Reply{draft(small), review("")}, 0.3, "10×10×30 cm", ""},
		"revised once": {"zorb", []llmtest.Reply{draft(small), review(large)}, 0.5, "", ""},
		"repaired":     {"zorb", []llmtest.Reply{draft("ball 3 on 0 0 0\nbax 1 1 1"), draft(small), review("")}, 0.3, `line 2: there is no statement "bax"; did you mean "box"?`, ""},
		"in metres":    {"harp", []llmtest.Reply{draft("box .5 .9 1.7 on 0 0 0"), draft(large), review("")}, 0.5, "write lengths in centimetres", ""},
		"no vision":    {"zorb", []llmtest.Reply{draft(small), llmtest.Failure(http.StatusUnauthorized, "no")}, 0.3, "", "first draft"},
	} {
		t.Run(name, func(t *testing.T) {
			server := llmtest.New(t, c.replies...)
			source := program.New(program.Config{Client: server.Client(), Cache: meshcache.New("")})
			m, err := source.Find(t.Context(), request(c.thing))
			if err != nil {
				t.Fatal(err)
			}
			if said := strings.Join(m.Warnings.Lines(), ""); math.Abs(m.Mesh.Bounds().Max.Z-c.height) > 1e-6 || !strings.Contains(said, c.warning) || c.warning == "" && said != "" {
				t.Errorf("got %v with %q", m.Mesh.Bounds(), said)
			}
			asked := server.Requests()
			if !strings.Contains(asked[1].Last, c.told) || len(asked[len(asked)-1].Images) != 3 {
				t.Errorf("the model was told %q, and shown %d pictures", asked[1].Last, len(asked[len(asked)-1].Images))
			}
			if again, _ := source.Find(t.Context(), request(c.thing)); again.Mesh != m.Mesh {
				t.Error("the mesh is not shared")
			}
		})
	}
}

func TestExamplesAreValid(t *testing.T) {
	server := llmtest.New(t, draft(small), review(""))
	if _, err := program.New(program.Config{Client: server.Client(), Cache: meshcache.New("")}).Find(t.Context(), request("zorb")); err != nil {
		t.Fatal(err)
	}
	prompt, _, _ := strings.Cut(server.Requests()[0].Text, "Object:")
	examples := strings.Split(prompt, "EXAMPLE: ")[1:]
	for _, example := range examples {
		example, _, _ = strings.Cut(example, "\n\n")
		name, text, _ := strings.Cut(example, "\n")
		if _, err := shape.Build(text, nil); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	if len(examples) == 0 {
		t.Error("there are no examples")
	}
}

func TestBadRevisionKeepsTheDraft(t *testing.T) {
	server := llmtest.Func(t, func(r llmtest.Request) llmtest.Reply {
		if len(r.Images) > 0 {
			return review("ball 1 repeat 2000 1 0 0 repeat 2000 0 1 0")
		}
		return draft(small)
	})
	m, err := program.New(program.Config{Client: server.Client(), Cache: meshcache.New("")}).Find(t.Context(), request("zorb"))
	if err != nil || m.Mesh.TriangleCount() != 12 || !strings.Contains(strings.Join(m.Warnings.Lines(), ""), "over 2000 solids") {
		t.Errorf("got %+v, %v", m, err)
	}
}

func get(t *testing.T, cfg sources.Config, name, id string) (*assets.Model, error) {
	cfg.Libraries = []string{}
	resolver, err := sources.NewResolver(cfg)
	if err != nil {
		t.Fatal(err)
	}
	return sources.Get(t.Context(), resolver, name, id)
}

func TestChainFallsBack(t *testing.T) {
	server := llmtest.Func(t, func(llmtest.Request) llmtest.Reply { return draft("import os") })
	m, err := get(t, sources.Config{Client: server.Client()}, "zorb", "")
	if err != nil || m.Source != "placeholder" || !strings.Contains(strings.Join(m.Warnings.Lines(), ""), `no statement "import"`) {
		t.Errorf("got %+v, %v", m, err)
	}
	before := len(server.Requests())
	for name, cfg := range map[string]sources.Config{"zorb": {Client: server.Client(), Offline: true}, "frog": {Client: server.Client()}} {
		if _, err := get(t, cfg, name, ""); err != nil || len(server.Requests()) != before {
			t.Errorf("%s: the model was asked, or %v", name, err)
		}
	}
}

func TestPinning(t *testing.T) {
	dir := t.TempDir()
	m, err := get(t, sources.Config{Client: llmtest.New(t, draft(small), review("")).Client(), DataDir: dir}, "../Zorb", "")
	if err != nil || !strings.HasPrefix(m.ID, "program:zorb-") {
		t.Fatalf("got %+v, %v", m, err)
	}
	offline := sources.Config{DataDir: dir, Offline: true}
	if pinned, err := get(t, offline, "zorb", m.ID); err != nil || pinned.Mesh.Bounds() != m.Mesh.Bounds() {
		t.Errorf("pinned: got %+v, %v", pinned, err)
	}
	kept := filepath.Join(dir, "programs", strings.TrimPrefix(m.ID, "program:")+".shape")
	if file, err := get(t, offline, "zorb", kept); err != nil || file.Mesh.Bounds() != m.Mesh.Bounds() {
		t.Errorf("as a file: got %+v, %v", file, err)
	}
	if err := os.WriteFile(filepath.Join(dir, "outside.shape"), []byte(small), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, id := range []string{"program:zorb-0", "program:../outside"} {
		if _, err := get(t, offline, "zorb", id); !errors.Is(err, fault.ErrInput) {
			t.Errorf("%s: got %v", id, err)
		}
	}
}

func TestRejectedShapeIsWrittenAgain(t *testing.T) {
	server := llmtest.New(t, draft(small), review(""), draft(large), review(""))
	source, req := program.New(program.Config{Client: server.Client(), Cache: meshcache.New("")}), request("zorb")
	first, _ := source.Find(t.Context(), req)
	req.Avoid = []string{first.ID}
	if second, err := source.Find(t.Context(), req); err != nil || second.ID == first.ID {
		t.Errorf("got %+v, %v", second, err)
	}
}
