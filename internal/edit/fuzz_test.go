package edit

import (
	"context"
	"errors"
	"os"
	"strings"
	"testing"

	"setpiece/assets"
	"setpiece/internal/base/fault"
	"setpiece/internal/language/command"
	"setpiece/internal/mesh/testmesh"
	"setpiece/internal/spatial/measure"
	"setpiece/layout"
	"setpiece/scenegraph"
)

func blocks(_ context.Context, g *scenegraph.Graph, _ map[string][]string) (map[string]*assets.Model, error) {
	models := map[string]*assets.Model{}
	for _, o := range g.Objects {
		if models[o.ID] = (&assets.Model{Mesh: testmesh.Block(0.1, 0.1, 0.1)}); o.Name == "table" {
			models[o.ID].Mesh = testmesh.Table(1.6, 0.9, 0.75)
		}
	}
	return models, nil
}

// Any text either is refused as bad input, or leaves a valid graph whose every copy is in the scene.
func FuzzCommands(f *testing.F) {
	for _, text := range []string{
		"put the cat on the table and the left mug under it", "remove mug#2, then make all the mugs red and the cat blue",
		"move the second mug on the table 20 cm to the right", "add two more mugs next to the cat", "swap the cat for a dog",
		"turn the table 45 degrees clockwise", "make the cat 50% taller", "hang a clock above the table", "take one mug off the table",
		"lean the cat against the table", "put the table on the cat", "move the cat away from the mugs",
		"swap the cat and the first mug", "copy the cat twice", "stack the mugs", "clear the table", "remove everything except the cat",
		"the cat should be on the table", "make the floor sand", "replace the mugs with two cups", "put a coaster under mug#1", "add a spoon in each mug",
		"the cat is too big, make it half the size of the table", "two mugs instead of three", "swap the cat for a green one", "fewer mugs, and the cat too",
		"move the cat to the other side of the table", "fill the left mug with pens", "don't move the table, just give it a walnut finish", "push the back wall out",
	} {
		f.Add(text)
	}
	g := &scenegraph.Graph{
		Objects:   []scenegraph.Object{{ID: "table", Name: "table"}, {ID: "mug", Name: "mug", Count: 3}, {ID: "cat", Name: "cat"}},
		Relations: []scenegraph.Relation{{Subject: "mug", Type: scenegraph.On, Target: "table"}, {Subject: "cat", Type: scenegraph.Under, Target: "table"}},
	}
	models, _ := blocks(f.Context(), g, nil)
	s, err := layout.Solve(f.Context(), g, models, layout.Options{})
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, text string) {
		e := New(g, s, layout.Options{}, blocks)
		if err := e.Do(t.Context(), text); err != nil {
			if !errors.Is(err, fault.ErrInput) {
				t.Fatalf("%q: %v", text, err)
			}
			return
		}
		if err := errors.Join(e.Graph.Validate(), e.agree()); err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		for _, fault := range measure.Check(e.Graph, e.Scene).Faults {
			if fault.Kind == measure.Missing || fault.Kind == measure.Floating {
				t.Fatalf("%q: %s", text, fault.Words)
			}
		}
	})
}

// Every run of words from a command is read without a panic, however it starts or breaks off.
func TestBrokenOffCommandsAreReadOrRefused(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads some thousand commands")
	}
	data, err := os.ReadFile("../../testdata/edits.txt")
	if err != nil {
		t.Fatal(err)
	}
	nouns := strings.NewReplacer("sofa", "table", "armchair", "box", "chair", "mug", "vase", "lamp", "cat", "bear", "book", "mug")
	e, seen := newDen(t), map[string]bool{}
	e.Last = []string{"mug#1"}
	for line := range strings.Lines(nouns.Replace(string(data))) {
		text, _, isEdit := strings.Cut(line, " | ")
		words := strings.Fields(text)
		for i := 0; isEdit && i < len(words); i++ {
			for _, part := range []string{strings.Join(words[:i], " "), strings.Join(words[i:], " ")} {
				if seen[part] {
					continue
				}
				seen[part] = true
				for c, err := range command.Read(part, "make the table red", view{e}) {
					if err != nil && !errors.Is(err, fault.ErrInput) || err != nil && len(c.Operations) > 0 {
						t.Errorf("%q: got %v, %v", part, c.Operations, err)
					}
				}
			}
		}
	}
}
