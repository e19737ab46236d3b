package batch

import (
	"encoding/csv"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"setpiece"
	"setpiece/internal/ai/llm"
	"setpiece/internal/ai/llm/llmtest"
	"setpiece/internal/research/batch/prompts"
)

// plain are options that need nothing installed.
func plain() setpiece.Options {
	return setpiece.Options{Assets: &setpiece.AssetConfig{Sources: []string{"builtin", "placeholder"}, Libraries: []string{}}}
}

func plan(o setpiece.Options, seeds int, texts ...string) Plan {
	p := Plan{Settings: SettingsOf(o), Seed: 1, Seeds: seeds}
	for _, text := range texts {
		p.Prompts = append(p.Prompts, prompts.Prompt{Group: "test", Text: text})
	}
	return p
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// run makes what a batch lacks, and returns the batch and the number of scenes that were tried.
func run(t *testing.T, dir string, p Plan, o setpiece.Options) (*Batch, int, error) {
	b := must(New(dir, p))
	m := must(NewMaker(b.Settings, o, nil))
	defer m.Close()
	if err := b.Save(); err != nil {
		t.Fatal(err)
	}
	todo, _ := b.Todo(Shard{})
	return b, len(todo), m.Run(t.Context(), b, todo, 1, func(Task, Outcome) {})
}

func TestOnlyWhatIsMissingOrChangedIsMadeAgain(t *testing.T) {
	dir, o, texts := t.TempDir(), plain(), []string{"a cup on a table", "a book"}
	expect := func(about string, want int, p Plan) *Batch {
		t.Helper()
		b, tried, err := run(t, dir, p, o)
		if s := b.Count(Shard{}); err != nil || tried != want || s.OK+s.Faulty != s.Scenes {
			t.Fatalf("%s: tried %d, want %d; %+v, %v", about, tried, want, s, err)
		}
		return b
	}
	b := expect("at first", 2, plan(o, 1, texts...))
	expect("again", 0, plan(o, 1, texts...))
	expect("another seed", 2, plan(o, 2, texts...))
	expect("a new first line, and one twice", 2, plan(o, 1, "a vase", texts[1], texts[0], texts[1]))
	if err := errors.Join(os.Remove(filepath.Join(b.RunDir(b.Task(0)), "scene.glb")), os.WriteFile(b.recordPath(b.Task(1)), []byte(`{"sta`), 0o666)); err != nil {
		t.Fatal(err)
	}
	expect("a lost file and a torn record", 2, plan(o, 1, texts...))
	o.Ablate = []string{"magnet"}
	expect("another setting", 2, plan(o, 1, texts...))

	models := t.TempDir()
	o.Assets.Paths = []string{models}
	expect("an empty folder of models", 0, plan(o, 1, texts...))
	if err := os.WriteFile(filepath.Join(models, "wedge.obj"), []byte("v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	expect("a new model", 2, plan(o, 1, texts...))
	o.Render = &setpiece.RenderConfig{}
	if todo, _ := must(New(dir, plan(o, 1, texts...))).Todo(Shard{}); len(todo) != 2 {
		t.Errorf("with pictures wanted, %d scenes are to do, want 2", len(todo))
	}
}

// A change to this hash would make every stored batch look unmade.
func TestStoredKeysStayValid(t *testing.T) {
	o := plain()
	o.Assets.Sources = []string{"placeholder"}
	b := must(New(t.TempDir(), plan(o, 1, "A cup on a table")))
	if got, want := b.Task(0).Name+" "+b.key(b.Task(0)), "a-cup-on-a-table-474abe72-s1 9aa2e37f6c20da652c98d379"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAGraphIsMadeAgainWhenItChangesAndFailsAlone(t *testing.T) {
	graphs, dir := t.TempDir(), t.TempDir()
	for _, step := range []struct {
		file, content string
		tried, failed int
	}{
		{"cup.json", `{"objects": [{"id": "cup", "name": "cup"}]}`, 1, 0},
		{"broken.json", `{"objects": [`, 1, 1},
		{"cup.json", `{"objects": [{"id": "cup", "name": "cup", "count": 2}]}`, 2, 1},
	} {
		if err := os.WriteFile(filepath.Join(graphs, step.file), []byte(step.content), 0o666); err != nil {
			t.Fatal(err)
		}
		p := plan(plain(), 1)
		p.Prompts = must(prompts.Read(graphs, "")).Prompts
		b, tried, err := run(t, dir, p, plain())
		if s := b.Count(Shard{}); err != nil || tried != step.tried || s.Failed != step.failed || s.OK != 1 {
			t.Errorf("after %s: tried %d; %+v, %v", step.content, tried, s, err)
		}
	}
}

func TestShardsShareOutEverySceneOnce(t *testing.T) {
	b := must(New(t.TempDir(), plan(plain(), 5, "a", "b")))
	for _, shards := range []string{"1/3 2/3 3/3", "0/3 1/3 2/3", "1/1"} {
		var all []int
		for _, text := range strings.Fields(shards) {
			todo, _ := b.Todo(must(ParseShard(text)))
			all = append(all, todo...)
		}
		if slices.Sort(all); !slices.Equal(all, []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}) {
			t.Errorf("%s: got %v", shards, all)
		}
	}
	for _, text := range []string{"4/3", "-1/3", "1/0", "2", "/8"} {
		if _, err := ParseShard(text); !errors.Is(err, setpiece.ErrInput) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

const cupReply = `{"reasoning": "", "duplicate": "none", "left_out": [], "relations": [],
	"objects": [{"id": "cup", "name": "cup", "description": "a cup", "count": 1, "size": "small", "extent": 0.1}]}`

func withModel(t *testing.T, budget int) (setpiece.Options, *llmtest.Server) {
	server := llmtest.Func(t, func(llmtest.Request) llmtest.Reply { return llmtest.Text(cupReply) })
	o := plain()
	o.Model, o.Review = &setpiece.ModelConfig{BaseURL: server.URL, APIKey: "secret-key", TokenBudget: budget}, &setpiece.ReviewConfig{GeometryOnly: true}
	return o, server
}

func TestOneTokenBudgetStopsTheBatchAndLosesNothing(t *testing.T) {
	dir, texts := t.TempDir(), []string{"a cup", "one cup", "a single cup", "just a cup", "only a cup"}
	o, server := withModel(t, 2*(llmtest.InputTokens+llmtest.OutputTokens))
	b, _, err := run(t, dir, plan(o, 1, texts...), o)
	if s := b.Count(Shard{}); !errors.Is(err, llm.ErrBudget) || s.OK != 2 || s.Pending != 3 || len(server.Requests()) != 2 {
		t.Fatalf("%+v after %d requests, %v", s, len(server.Requests()), err)
	}
	todo, _ := b.Todo(Shard{})
	expected, _ := b.Calls(todo)
	o, server = withModel(t, 0)
	if _, tried, err := run(t, dir, plan(o, 1, texts...), o); err != nil || tried != 3 || len(server.Requests()) != expected {
		t.Errorf("tried %d with %d requests, where %d were foretold; %v", tried, len(server.Requests()), expected, err)
	}
	if stored := string(must(os.ReadFile(filepath.Join(dir, PlanFile)))); strings.Contains(stored, "secret") || strings.Contains(stored, "http") {
		t.Errorf("the plan holds a key or an address:\n%s", stored)
	}
}

func TestASceneWhoseReviewFailedIsNotDone(t *testing.T) {
	o, _ := withModel(t, 0)
	o.Review = nil // the server answers the vision model's question with a graph
	b, _, err := run(t, t.TempDir(), plan(o, 1, "a cup"), o)
	if got := b.Outcome(b.Task(0)); err != nil || got.Status != Failed || !strings.Contains(got.Error, "review failed") {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestTwoMakersMakeASceneOnce(t *testing.T) {
	o, server := withModel(t, 0)
	b := must(New(t.TempDir(), plan(o, 1, "a cup")))
	var makers sync.WaitGroup
	for range 4 {
		makers.Go(func() {
			if got, err := must(NewMaker(b.Settings, o, nil)).Make(t.Context(), b, b.Task(0)); err != nil || got.Status != OK {
				t.Errorf("got %+v, %v", got, err)
			}
		})
	}
	if makers.Wait(); len(server.Requests()) != 1 {
		t.Errorf("the scene was made %d times", len(server.Requests()))
	}
}

func TestSeedsThatRunAtOnceShareOneReadingOfTheirPrompt(t *testing.T) {
	server := llmtest.Func(t, func(llmtest.Request) llmtest.Reply {
		time.Sleep(100 * time.Millisecond) // for the others to start
		return llmtest.Text(cupReply)
	})
	o := plain()
	o.Model, o.Review, o.CacheDir = &setpiece.ModelConfig{BaseURL: server.URL}, &setpiece.ReviewConfig{GeometryOnly: true}, t.TempDir()
	b, all := must(New(t.TempDir(), plan(o, 4, "a cup"))), []int{0, 1, 2, 3}
	err := must(NewMaker(b.Settings, o, nil)).Run(t.Context(), b, all, len(all), func(Task, Outcome) {})
	if foretold, _ := b.Calls(all); err != nil || b.Count(Shard{}).OK != len(all) || len(server.Requests()) != foretold {
		t.Errorf("%d requests, where %d were foretold; %v", len(server.Requests()), foretold, err)
	}
}

func TestUsersTextStaysText(t *testing.T) {
	texts := []string{`=HYPERLINK("x") a cup`, "../../a book <script>alert(1)</script>", "??"}
	b, _, err := run(t, t.TempDir(), plan(plain(), 1, texts...), plain())
	if s := must(b.Collect()); err != nil || s.Failed != 1 || s.Pending != 0 {
		t.Fatalf("%+v, %v", s, err)
	}
	rows := must(csv.NewReader(must(os.Open(filepath.Join(b.Dir, TableFile)))).ReadAll())
	if len(rows) != 4 || rows[1][2] != "'"+texts[0] || rows[2][2] != texts[1] {
		t.Errorf("got %q", rows)
	}
	page := string(must(os.ReadFile(filepath.Join(b.Dir, GalleryFile))))
	if strings.Contains(page, "<script>alert") || !strings.Contains(page, "&lt;script&gt;alert") || !exists(filepath.Join(b.Dir, previewPath(b.Task(1)))) {
		t.Errorf("got %s", page)
	}
	if name := b.Task(1).Name; filepath.Base(name) != name {
		t.Errorf("a run is named %q", name)
	}
}

func TestFoldersThatAreNotOursAreLeftAlone(t *testing.T) {
	for file, want := range map[string]string{"thesis.tex": "not a batch", PlanFile: "version 99 is newer"} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, file), []byte(`{"version": 99, "seeds": "many"}`), 0o666); err != nil {
			t.Fatal(err)
		}
		if _, err := New(dir, plan(plain(), 1, "a cup")); !errors.Is(err, setpiece.ErrInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", file, err)
		}
	}
}

// BenchmarkShortPrompts makes scenes of two and three built-in shapes, without pictures. Models are
// loaded in the first 16 and shared by the rest.
func BenchmarkShortPrompts(b *testing.B) {
	var texts []string
	for _, small := range []string{"a cup", "a book", "a vase", "two apples"} {
		for _, large := range []string{"desk", "table", "bench", "nightstand"} {
			texts = append(texts, small+" on a "+large)
		}
	}
	o := setpiece.Options{Assets: &setpiece.AssetConfig{Sources: []string{"builtin"}, Libraries: []string{}}}
	scenes := must(New(b.TempDir(), plan(o, MaxScenes/len(texts), texts...)))
	m := must(NewMaker(scenes.Settings, o, nil))
	defer m.Close()
	for i := 0; b.Loop(); i++ {
		if _, err := m.Make(b.Context(), scenes, scenes.Task(i%len(texts)*scenes.Seeds+i/len(texts))); err != nil {
			b.Fatal(err)
		}
	}
}
