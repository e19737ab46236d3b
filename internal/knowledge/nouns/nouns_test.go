package nouns

import (
	"slices"
	"strings"
	"testing"
)

func TestData(t *testing.T) {
	if len(All()) < 900 {
		t.Errorf("only %d nouns", len(All()))
	}
	for _, n := range All() {
		if min(n.Size.X, n.Size.Y, n.Size.Z) <= 0 || n.Spread <= 1 || n.Group == "" {
			t.Errorf("%s: size %v, spread %v, group %q", n.Name, n.Size, n.Spread, n.Group)
		}
		for _, name := range append([]string{n.Name}, n.Synonyms...) {
			if other := Exact(name); other != n {
				t.Errorf("%q names both %s and %s", name, n.Name, other.Name)
			}
		}
		links := []string{n.Broader, n.Like}
		for _, kind := range n.places {
			links = append(links, kind)
		}
		for _, link := range links {
			if other := Exact(link); link != "" && (other == nil || other.Name != link || other == n) {
				t.Errorf("%s: %q is not another noun's first name", n.Name, link)
			}
		}
		steps := 0
		for up := n; up != nil; up = Exact(up.Broader) {
			if steps++; steps > 6 {
				t.Fatalf("%s is a kind of itself", n.Name)
			}
		}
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
