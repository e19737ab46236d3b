package building

import (
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"setpiece/assets"
	"setpiece/geom"
	"setpiece/internal/base/fault"
	"setpiece/internal/knowledge"
	"setpiece/internal/mesh/shape"
	"setpiece/scenegraph"
)

func design(kind string, o scenegraph.Object, seed uint64) Design {
	return Choose(kind, assets.Request{Object: o, Seed: seed}, func(Design) bool { return false })
}

// drawn returns the mesh as it is written, before it is fitted to its box.
func drawn(t *testing.T, d Design) *geom.Mesh {
	t.Helper()
	mesh, err := shape.Build(d.Text(), nil)
	if err != nil {
		t.Fatalf("%s: %v", d.Name(), err)
	}
	return mesh
}

func TestEveryKindFillsItsBoxUnstretched(t *testing.T) {
	for _, kind := range Kinds() {
		for seed := range uint64(3) {
			d := design(kind, scenegraph.Object{}, seed)
			mesh := drawn(t, d)
			size := mesh.Bounds().Size().Mul(100)
			if off := max(math.Abs(size.X/d.width-1), math.Abs(size.Y/d.depth-1), math.Abs(size.Z/d.height-1)); off > 0.025 {
				t.Errorf("%s is drawn at %.0f×%.0f×%.0f", d.Name(), size.X, size.Y, size.Z)
			}
			if n := mesh.TriangleCount(); n > 6500 {
				t.Errorf("%s has %d triangles", d.Name(), n)
			}
			if again, err := Parse(d.Name(), scenegraph.Object{}); err != nil || again.Text() != d.Text() {
				t.Errorf("%s is read as %s, %v", d.Name(), again.Name(), err)
			}
		}
	}
}

func TestAnySoundDesignBuilds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(list []string) string { return list[random.IntN(len(list))] }
	side := func() float64 {
		return math.Round(shortest * math.Pow(longest/shortest, math.Pow(random.Float64(), 2)))
	}
	for built := 0; built < 120; {
		d := Design{pick(Kinds()), pick(keys(table().Styles)), pick(keys(roofs)), 1 + random.IntN(1+random.IntN(mostStoreys))/(1+random.IntN(40)), built, side(), side(), side(),
			set([]string{pick(keys(features)), pick(keys(features)), pick(keys(features))})}
		if d.sound() {
			built++
			if _, err := d.Mesh(); err != nil {
				t.Error(err)
			}
		}
	}
}

func TestALargerHouseHasMoreWindowsAndTheSameDoor(t *testing.T) {
	measure := func(o scenegraph.Object) (panes int, door float64) {
		d, err := Parse("house/brick-gable-1-900x800x600-4", o)
		if err != nil {
			t.Fatal(err)
		}
		mesh, _ := d.Mesh()
		if size := mesh.Bounds().Size(); math.Abs(size.X-o.Width)+math.Abs(size.Z-o.Height) > 1e-3 {
			t.Errorf("%+v is %v", o, size)
		}
		for _, part := range mesh.Parts {
			if part.Name == "door" && part.Material.Name == "accent" {
				door = (&geom.Mesh{Parts: []geom.Part{part}}).Bounds().Size().Z
			} else if part.Material.Name == "window" {
				panes += len(part.Triangles) / 12
			}
		}
		return panes, door
	}
	few, low := measure(scenegraph.Object{Width: 7, Height: 6})
	many, high := measure(scenegraph.Object{Width: 16, Height: 11.5})
	if many < 4*few || math.Abs(low-2.05) > 0.03 || math.Abs(high-2.05) > 0.03 {
		t.Errorf("%d and %d windows, and doors of %.2f and %.2f m", few, many, low, high)
	}
}

func TestWordsAreFollowed(t *testing.T) {
	for text, want := range map[string]string{
		"a three-storey brick house with a flat roof":   "house/brick-flat-3-",
		"half-timbered, gabled, with 4 floors":          "house/medieval-gable-4-",
		"a single story stone house, hipped, wood door": "house/stone-hip-1-",
		"twenty-two storeys of glass":                   "house/glass-flat-22-",
		"a house with a glass door and log walls":       "house/log-",
		"a house with a thatched roof":                  "house/thatched-",
		"a log house with balconies":                    "-balconies",
	} {
		for seed := range uint64(5) {
			if got := design("house", scenegraph.Object{Name: "house", Description: text}, seed).Name(); !strings.Contains(got, want) {
				t.Errorf("%q gives %s, want %s", text, got, want)
			}
		}
	}
	if d := design("house", scenegraph.Object{Description: "a house without a chimney", Material: "stone"}, 0); d.has("chimney") || d.style != "stone" {
		t.Errorf("got %s", d.Name())
	}
}

func TestAModelOfAHouseKeepsItsProportions(t *testing.T) {
	usual := design("house", scenegraph.Object{}, 3)
	for _, o := range []scenegraph.Object{{Extent: 0.3}, {Height: 0.4}, {Width: 0.5}, {Width: 5000}} {
		if got := design("house", o, 3); got.Name() != usual.Name() {
			t.Errorf("%+v gives %s, want %s", o, got.Name(), usual.Name())
		}
	}
	if d := design("house", scenegraph.Object{Extent: 15}, 3); max(d.width, d.depth, d.height) != 1500 {
		t.Errorf("a house 15 m long is %s", d.Name())
	}
}

func TestObjectsSeedsAndAvoidingVary(t *testing.T) {
	first := design("house", scenegraph.Object{ID: "a"}, 1).Name()
	other := Choose("house", assets.Request{Object: scenegraph.Object{ID: "a"}, Seed: 1}, func(d Design) bool { return d.Name() == first })
	names := []string{first, other.Name(), design("house", scenegraph.Object{ID: "b"}, 1).Name(), design("house", scenegraph.Object{ID: "a"}, 2).Name()}
	if len(set(names)) != len(names) || design("house", scenegraph.Object{ID: "a"}, 1).Name() != first {
		t.Errorf("got %q", names)
	}
}

func TestBadNames(t *testing.T) {
	for name, want := range map[string]string{
		"house/brick":                           "as in",
		"house/brik-gable-1-900x800x600-4":      `"brick"`,
		"house/brick-gable-1-900x800x600-4-por": "not known",
		"house/brick-gable-9-900x800x600-4":     "do not fit",
		"house/brick-gable-0-0x0x0-4":           "do not fit",
	} {
		if _, err := Parse(name, scenegraph.Object{}); !errors.Is(err, fault.ErrInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", name, err, want)
		}
	}
}

func TestOwnKindsAreChecked(t *testing.T) {
	use := func(text string) error {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "mine.toml"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return knowledge.Use(dir)
	}
	t.Cleanup(func() { _ = knowledge.Use() })
	const dairy = "[concepts.dairy]\nis = 'barn'\n[buildings.dairy]\nstoreys = [1, 1]\nstorey = 300\ndoor = 'barn'\nstyles = ['stone']\n"
	for _, c := range [][3]string{{"'stone'", "'ston'", `mine.toml:3: buildings.dairy: no style "ston"`}, {"300", "3", "centimetres"}, {"[1, 1]", "[2, 1]", "least"}, {"buildings.dairy", "buildings.mug", "no concept"}} {
		if err := use(strings.Replace(dairy, c[0], c[1], 1)); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s: got %v, want %s", c[1], err, c[2])
		}
	}
	if err := use(dairy); err != nil || !slices.Contains(Kinds(), "dairy") {
		t.Errorf("a dairy is not known: %v", err)
	}
}

func BenchmarkHouse(b *testing.B) {
	d := design("house", scenegraph.Object{}, 0)
	for b.Loop() {
		if _, err := d.Mesh(); err != nil {
			b.Fatal(err)
		}
	}
}
