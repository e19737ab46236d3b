package setpiece

import (
	"bytes"
	"cmp"
	"encoding/json"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"setpiece/blender"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// readerPython returns the Python with MuJoCo, PyBullet and usd-core that scripts/test installs.
func readerPython(t testing.TB) string {
	home, _ := os.UserHomeDir()
	python := filepath.Join(cmp.Or(os.Getenv("XDG_CACHE_HOME"), filepath.Join(home, ".cache")), "setpiece-tools", "readers", "bin", "python")
	if _, err := os.Stat(python); err != nil || testing.Short() {
		t.Skip("no MuJoCo and usd-core, or no time for them; run scripts/test")
	}
	return python
}

// lastJSON runs a program and reads the last line of JSON that it prints.
func lastJSON(t testing.TB, into any, program string, args ...string) {
	t.Helper()
	cmd := exec.Command(program, args...)
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err == nil {
		err = json.NewDecoder(bytes.NewReader(out[bytes.LastIndex(out, []byte("\n{"))+1:])).Decode(into)
	}
	if err != nil {
		t.Fatalf("%v\n%s%s", err, out, &complaints)
	}
}

// exported returns the main file of an export, after moving its folder away from the run.
func exported(t testing.TB, dir string, format Format) string {
	t.Helper()
	path, err := Export(t.Context(), format, Options{Dir: dir, Render: &RenderConfig{Blender: blender.Options{Path: os.Getenv("SETPIECE_BLENDER")}}})
	if err != nil {
		t.Fatal(err)
	}
	away := filepath.Join(t.TempDir(), "away")
	if err := os.Rename(filepath.Dir(path), away); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(away, filepath.Base(path))
}

type reopened struct {
	Bounds   map[string][6]float64
	Textures int
	Problems []string
	Loose    []string
}

func (got reopened) compare(t *testing.T, s *scene.Scene, name func(id string) string) {
	t.Helper()
	textured := false
	for _, o := range s.Objects {
		b := o.Bounds()
		for i, want := range [6]float64{b.Min.X, b.Min.Y, b.Min.Z, b.Max.X, b.Max.Y, b.Max.Z} {
			if bounds, ok := got.Bounds[name(o.ID)]; !ok || math.Abs(bounds[i]-want) > 1e-4 {
				t.Fatalf("%s: got %v, want %v", o.ID, bounds, b)
			}
		}
		for _, part := range o.Mesh.Parts {
			textured = textured || part.Material != nil && part.Material.ColorMap != nil
		}
	}
	if len(got.Problems) > 0 || textured && got.Textures == 0 {
		t.Errorf("%d textures, and problems %q", got.Textures, got.Problems)
	}
}

// oddID must stay text in XML and in USD.
const oddID = `</a> "x" & @y@ \ 猫`

func oddRoom(t *testing.T) *Result {
	g := mustCompose(t, "A room with two chairs at a table, a broom leaning on the table, a window and a cat", Options{}).Graph
	g.Objects = append(g.Objects, scenegraph.Object{ID: oddID, Name: "mug", Width: 0.1, Height: 0.2})
	r, err := ComposeGraph(t.Context(), g, Options{Dir: t.TempDir(), Assets: testAssets})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// waterside returns a run with something on a slope, something behind a kerb and something afloat.
func waterside(t *testing.T) *Result {
	g := graphOf("crate in street; box in pond; barrel far street")
	g.Objects = slices.DeleteFunc(g.Objects, func(o scenegraph.Object) bool { return o.ID == "street" || o.ID == "pond" })
	g.Site = &scenegraph.Site{Relief: 1.5, Features: []scenegraph.Feature{{ID: "street", Name: "street"}, {ID: "pond", Name: "pond"}}}
	r := composed(t, g, Options{Dir: t.TempDir()})
	mustBeSound(t, r)
	return r
}

func TestUSDOpensWithTheSameBounds(t *testing.T) {
	t.Parallel()
	python, r := readerPython(t), oddRoom(t)
	var got reopened
	lastJSON(t, &got, python, "testdata/usd_bounds.py", exported(t, r.Dir, FormatUSD))
	got.compare(t, r.Scene, func(id string) string { return id })
	if !slices.Contains(got.Loose, oddID) || slices.Contains(got.Loose, "window") {
		t.Errorf("the rigid bodies are %q", got.Loose)
	}
}

func TestBlenderReopensBlendAndOBJWithTheSameBounds(t *testing.T) {
	t.Parallel()
	program, err := blender.Find(os.Getenv("SETPIECE_BLENDER"))
	if err != nil || testing.Short() {
		t.Skip("no Blender, or no time for it:", err)
	}
	r := mustCompose(t, teaParty, Options{Dir: t.TempDir()})
	for format, name := range map[Format]func(string) string{FormatBlend: func(id string) string { return id }, FormatOBJ: strings.NewReplacer("-", "_").Replace} {
		var got reopened
		lastJSON(t, &got, program, "--background", "--factory-startup", "--python-exit-code", "1", "--python", "testdata/blender_bounds.py", "--", exported(t, r.Dir, format))
		got.compare(t, r.Scene, name)
	}
}

type simulated struct {
	Bodies   map[string]struct{ Moved, Turned, Height float64 }
	Joints   map[string]float64
	Warnings int
}

func (s simulated) stayed(id string) bool {
	b, ok := s.Bodies[id]
	return ok && s.Warnings == 0 && b.Moved < 0.01 && b.Turned < 0.1
}

func TestScenesStayPutInMuJoCo(t *testing.T) {
	t.Parallel()
	python := readerPython(t)
	for _, r := range []*Result{mustCompose(t, teaParty, Options{Dir: t.TempDir()}), oddRoom(t), waterside(t)} {
		var got simulated
		lastJSON(t, &got, python, "testdata/simulate.py", exported(t, r.Dir, FormatMJCF))
		for _, o := range r.Scene.Objects {
			if got.stayed(o.ID) == o.Fixed {
				t.Errorf("%s, which is fixed: %v, ended as %+v, with %d warnings", o.ID, o.Fixed, got.Bodies[o.ID], got.Warnings)
			}
		}
	}
}

func TestABallReachesTheBottomInMuJoCo(t *testing.T) {
	t.Parallel()
	python := readerPython(t)
	for _, vessel := range []string{"bowl", "mug", "bucket"} {
		r := mustCompose(t, "a "+vessel, Options{Dir: t.TempDir()})
		var got simulated
		lastJSON(t, &got, python, "testdata/simulate.py", "--ball", vessel, exported(t, r.Dir, FormatMJCF))
		const radius = 0.01
		if ball := got.Bodies["dropped ball"]; ball.Height-radius < 0.0005 || ball.Height-radius > 0.3*r.Scene.Bounds().Max.Z || ball.Moved > 0.41 {
			t.Errorf("%s: the ball ended as %+v", vessel, ball)
		}
	}
}

// BenchmarkSharedScenesInMuJoCo reports how much of the scenes in ../shared stays put. It takes minutes.
func BenchmarkSharedScenesInMuJoCo(b *testing.B) {
	files, _ := filepath.Glob("../shared/scenes/*.json")
	if len(files) == 0 {
		b.Skip("no shared scenes")
	}
	python := readerPython(b)
	var loose, stayed, leaning, leant float64
	for _, file := range files {
		g, err := scenegraph.ReadFile(file)
		if err != nil {
			b.Fatal(err)
		}
		r, err := ComposeGraph(b.Context(), g, Options{Dir: b.TempDir(), AssetDir: filepath.Dir(file), Seed: 1, Assets: testAssets})
		if err != nil {
			b.Fatal(err)
		}
		var got simulated
		lastJSON(b, &got, python, "testdata/simulate.py", exported(b, r.Dir, FormatMJCF))
		for id := range got.Bodies {
			leans := slices.ContainsFunc(g.Relations, func(r scenegraph.Relation) bool { return r.Subject == id && r.Type == scenegraph.LeaningOn })
			if loose++; leans {
				leaning++
			}
			if !got.stayed(id) {
				b.Logf("%s: %s: %+v", filepath.Base(file), id, got.Bodies[id])
			} else if stayed++; leans {
				leant++
			}
		}
	}
	b.Logf("%v of %v stayed, and %v of the %v that lean", stayed, loose, leant, leaning)
	b.ReportMetric(100*stayed/loose, "%stayed")
}
