package sources_test

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"setpiece/assets"
	"setpiece/internal/base/safefile"
	"setpiece/internal/knowledge/wordnet"
	"setpiece/internal/sources"
	"setpiece/scenegraph"
)

const wedge = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"

func TestFallingBack(t *testing.T) {
	dir := t.TempDir()
	if err := safefile.Write(filepath.Join(dir, "bird.obj"), []byte(wedge)); err != nil {
		t.Fatal(err)
	}
	resolver, err := sources.NewResolver(sources.Config{Names: []string{"user", "similar", "placeholder"}, Paths: []string{dir}})
	if err != nil {
		t.Fatal(err)
	}
	type want struct {
		source string
		extent float64
	}
	cases := map[string]want{"bird": {"user", 0.2}, "sparrow": {"similar", 0.17}, "armchair": {"placeholder", 0.88}, "zorb": {"placeholder", 0.4}}
	if _, err := os.Stat(wordnet.SystemFolder); err == nil {
		cases["nightingales"] = want{"similar", 0.2}
	}
	for name, want := range cases {
		m, err := sources.Get(t.Context(), resolver, name, "")
		if err != nil || m.Source != want.source || math.Abs(m.Mesh.Bounds().Extent()-want.extent) > 1e-4 {
			t.Fatalf("%s: got %+v, %v; want %v", name, m, err, want)
		}
		if said := strings.Join(m.Warnings.Lines(), ""); want.source != "user" && !strings.Contains(said, "assets add FILE") {
			t.Errorf("%s: no remedy in %q", name, said)
		}
		if again, _ := sources.Get(t.Context(), resolver, name, ""); again.Mesh != m.Mesh {
			t.Errorf("%s: the mesh is not shared", name)
		}
	}
}

func TestLibraryPicks(t *testing.T) {
	needLibrary(t)
	chain, err := sources.NewChain(sources.Config{Names: []string{"library"}})
	if err != nil {
		t.Fatal(err)
	}
	index, _ := chain.Catalogs()[0].Index(t.Context())
	for name, want := range map[string]string{
		"chair": "chair", "table": "table", "lamp": "table lamp", "floor lamp": "floor lamp", "tree": "tree", "bookshelf": "bookcase",
		"couch": "sofa", "kettle": "kettle", "apple": "", "keyboard": "", "bear": "", "computer tower": "",
	} {
		got := ""
		if matches := index.Search(assets.Request{Object: scenegraph.Object{Name: name}}); len(matches) > 0 {
			got = matches[0].Names[0]
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

// BenchmarkEightObjects resolves a scene as a command does with a warm cache, and as a batch does.
func BenchmarkEightObjects(b *testing.B) {
	needLibrary(b)
	g := &scenegraph.Graph{}
	for _, name := range []string{"teddy bear", "chair", "table", "teapot", "cat", "broom", "bicycle", "tree"} {
		g.Objects = append(g.Objects, scenegraph.Object{ID: name, Name: name})
	}
	g.Objects[1].Color = "red"
	cfg := sources.Config{CacheDir: b.TempDir()}
	var resolver *assets.Resolver
	resolve := func(fresh bool) {
		if fresh {
			resolver, _ = sources.NewResolver(cfg)
		}
		if _, err := resolver.Resolve(b.Context(), g, assets.Options{}); err != nil {
			b.Fatal(err)
		}
	}
	resolve(true)
	for _, name := range []string{"command", "batch"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				resolve(name == "command")
			}
		})
	}
}

func TestOutdoorNounsGetOurOwnModels(t *testing.T) {
	needLibrary(t)
	resolver, err := sources.NewResolver(sources.Config{})
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"tree": "tree", "pine tree": "pine", "fir": "spruce", "oak": "oak", "snowy pine": "pine/snowy", "lemon tree": "apple tree/lemon",
		"bush": "bush", "hedge": "hedge", "fence": "fence", "shed": "shed/", "house": "house/",
	} {
		m, err := sources.Get(t.Context(), resolver, name, "")
		if err != nil {
			t.Fatal(err)
		}
		if want = "builtin:" + want; m.ID != want && (!strings.HasSuffix(want, "/") || !strings.HasPrefix(m.ID, want)) {
			t.Errorf("%s: got %s, want %s", name, m.ID, want)
		}
	}
}
