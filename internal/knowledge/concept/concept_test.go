package concept

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"setpiece/internal/base/fault"
	"setpiece/internal/knowledge"
)

func TestEveryThingHasABelievableMass(t *testing.T) {
	if len(All()) < 900 {
		t.Errorf("only %d concepts", len(All()))
	}
	for _, c := range All() {
		if c.Density > 9000 {
			t.Errorf("%s: its box would be denser than iron, at %.0f kg/m³", c.Name, c.Density)
		}
	}
	if mug, kitten := For("mug"), For("kitten"); math.Abs(mug.Mass(mug.Size)-0.34) > 1e-9 || kitten.Mass(kitten.Size) > 1 {
		t.Errorf("a mug weighs %v kg and a kitten %v", mug.Mass(mug.Size), kitten.Mass(kitten.Size))
	}
}

func TestTraitsAreInheritedAndCanBeTakenAway(t *testing.T) {
	for _, c := range []struct {
		phrase     string
		has, lacks Trait
	}{
		{"Oak Dining-Chairs", Seat | DrawnUp | Surrounds | Floor, Wall},
		{"kitty", Animal | Profile, Floor},
		{"brass floor lamp", Floor | Luminous, Ceiling},
		{"puppy", Animal, Large},
		{"hot dog", 0, Animal},
		{"toy elephant", Profile, Floor | Animal},
		{"laptop stand", Surface, Floor},
		{"newspaper stand", Floor, 0},
		{"zorblax", 0, ^Trait(0)},
	} {
		if got := For(c.phrase); !got.HasAll(c.has) || got.Has(c.lacks) {
			t.Errorf("%s is %q, with the traits %b", c.phrase, got.Name, got.traits)
		}
	}
	if For("kitty") != For("cats") || Of("stand") != nil {
		t.Error("synonyms differ, or a vague word has a size")
	}
}

func TestParts(t *testing.T) {
	if p := For("bookcase").Part("top shelf"); p.Level != Highest || !p.Shelf {
		t.Errorf("top shelf: %+v", p)
	}
	if chair, horse := For("chair").Part("back"), For("pony").Part("back"); chair.Level != Peak || horse.Level != "" || !horse.Top {
		t.Errorf("the back of a chair is %+v, and of a pony %+v", chair, horse)
	}
}

func use(t *testing.T, text string) error {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "mine.toml"), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = knowledge.Use() })
	return knowledge.Use(dir)
}

func TestAUsersFolderAddsAndAmends(t *testing.T) {
	before := Version()
	err := use(t, "\ufeff"+`[concepts."milking stool"]
also = ["cracket"]
is = "stool"
size = [30, 30, 25]
traits = ["corner", "-drawn-up"]

[concepts]
stool = { also = ["perch", "seat"], mass = 7 }
`)
	if err != nil {
		t.Fatal(err)
	}
	c, stool := For("two old crackets"), For("stool")
	if !c.IsA(stool) || !c.HasAll(Seat|Corner) || c.Has(DrawnUp) || c.Density != stool.Density || For("seat") != stool || stool.Mass(stool.Size) < 6.99 || Version() == before {
		t.Errorf("got %+v", c)
	}
}

func TestAFaultInAFileIsGivenWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"[concepts]\n\nx = { is = \"stol\" }":                `mine.toml:3: concepts.x: no concept or category "stol"; did you mean "stool"?`,
		"[concepts]\nx = { is = \"couch\" }":                 `give its first name, "sofa"`,
		"[concepts.a]\n[concepts.x]\ntraits = [\"flor\"]":    `mine.toml:2: concepts.x: no trait "flor"; did you mean "floor"?`,
		"[concepts.couch]\nalso = [\"squab\"]":               `"couch" is a name of sofa; amend that`,
		"[concepts.x]\nsise = [1, 2, 3]":                     `mine.toml:2: no field "sise" in concepts; did you mean "size"?`,
		"\n[concept.x]":                                      `mine.toml:2: no section "concept"; did you mean "concepts"?`,
		"[concepts.x]\nsize = [1, 2]":                        "give the width, depth and height",
		"[concepts.x]\nsize = \"big\"":                       "mine.toml:2: ",
		"[concepts]\nx = { is = \"y\" }\ny = { is = \"x\" }": "a kind of itself",
		"[concepts]\nx = { on = [\"tabel\"] }":               `nothing has the role "tabel"; did you mean "table"?`,
		"[concepts]\nx = { like = \"stand\" }":               "not another concept with a size",
		"[concepts]\nx = { mass = 3 }":                       "a mass and no size",
		"[parts]\nx = { level = \"top\" }":                   `parts.x: no level "top"`,
		"[concepts]\nx = {":                                  "mine.toml:2: ",
	} {
		if err := use(t, text); !errors.Is(err, fault.ErrInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
		if For("x").Name != "" {
			t.Errorf("%q was taken in part", text)
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		knowledge.Define(data, load)()
	}
}

func TestOf(t *testing.T) {
	for phrase, want := range map[string]string{
		"old floor lamps": "floor lamp", "bowl of apples": "bowl", "pair of boots": "boot", "Bookshelves": "bookcase",
		"oak chest of drawers": "dresser", "teddy bear": "teddy bear", "night stand": "nightstand", "TVs": "television",
		"glasses": "glasses", "wine glasses": "wine glass", "Rubik's cube": "rubik cube", "mug with a handle": "mug",
		"slice of pizza": "pizza", "skis": "ski", "flux capacitor": "", "": "", "of": "",
	} {
		got := ""
		if n := Of(phrase); n != nil {
			got = n.Name
		}
		if got != want {
			t.Errorf("Of(%q) = %q, want %q", phrase, got, want)
		}
	}
}

func TestWords(t *testing.T) {
	for text, want := range map[string]string{"loungeSofa_2": "lounge sofa", "TVStand": "tv stand", "Chair_2": "chair", "café-table": "café table"} {
		if got := Words(text); !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("Words(%q) = %q, want %q", text, got, want)
		}
	}
}
