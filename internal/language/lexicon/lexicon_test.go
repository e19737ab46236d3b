package lexicon

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"setpiece/internal/knowledge"
)

func TestInflections(t *testing.T) {
	for _, want := range []Word{
		{Text: "chairs", Lemma: "chair", Plural: true},
		{Text: "shelves", Lemma: "shelf", Plural: true},
		{Text: "cookies", Lemma: "cookie", Plural: true},
		{Text: "buses", Lemma: "bus", Plural: true},
		{Text: "benchs", Lemma: "bench", Plural: true},
		{Text: "mice", Lemma: "mouse", Plural: true},
		{Text: "coffee tables", Lemma: "coffee table", Plural: true},
		{Text: "cactus", Lemma: "cactus"},
		{Text: "scissors", Lemma: "scissors"},
		{Text: "snarfs", Lemma: "snarf", Plural: true, Form: Third},
		{Text: "stands", Lemma: "stand", Plural: true, Form: Third},
		{Text: "sitting", Lemma: "sitting", Form: Ing},
		{Text: "stuck", Lemma: "stuck", Form: Past},
		{Text: "looking at", Lemma: "looking at", Form: Ing},
	} {
		if got := Lookup(want.Text); got.Lemma != want.Lemma || got.Plural != want.Plural || got.Form != want.Form {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func useFile(t *testing.T, text string) error {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "mine.toml"), []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = knowledge.Use() }) // No folder cannot fail.
	return knowledge.Use(folder)
}

func TestAUsersKnowledgeGivesWords(t *testing.T) {
	err := useFile(t, `
concepts."mash tun" = { is = "barrel", also = ["kieve"] }
relations = [{ name = "near", words.plain = ["hard by"] }]
senses = [{ is = ["adjective", "color"], words = ["puce"] }]`)
	if err != nil {
		t.Fatal(err)
	}
	if w := Lookup("mash tuns"); !w.Is(Container) || !w.Plural || !Lookup("kieve").Covers(w) || !OpensPhrase("mash") {
		t.Errorf("the concept gives %+v", w)
	}
	if Lookup("hard by").Value(Preposition) != "near" || !Lookup("puce").Is(Color) {
		t.Error("the preposition or the colour is not known")
	}
}

func TestBadSenses(t *testing.T) {
	for entry, want := range map[string]string{
		`is = ["nuon"]`:                `mine.toml:1: senses.0: no tag "nuon"; did you mean "noun"`,
		`with = { prep = "underr" }`:   `prep: no value "underr"`,
		`with = { number = "plenty" }`: `"plenty" is no number`,
		`words = ["Mid-Century"]`:      "can never be read",
	} {
		if err := useFile(t, "[[senses]]\n"+entry); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", entry, err, want)
		}
	}
}

func TestSynonymsAreAlike(t *testing.T) {
	for _, pair := range [][2]string{{"cat", "kitty"}, {"sofa", "couches"}, {"trash can", "trashcan"}} {
		if a, b := Lookup(pair[0]), Lookup(pair[1]); !a.Covers(b) || a.Is(Being) != b.Is(Being) || a.Is(Furniture) != b.Is(Furniture) {
			t.Errorf("%v differ", pair)
		}
	}
}

func TestCorrect(t *testing.T) {
	for slip, want := range map[string]string{
		"chiars": "chairs", "tabble": "table", "bedrom": "bedroom", "wardrob": "wardrobe", "telivision": "television", "onthe": "on the",
		"gable": "", "sisal": "", "zorblax": "", "cta": "",
	} {
		if got := Correct(slip); got != want {
			t.Errorf("%s: got %q, want %q", slip, got, want)
		}
	}
}
