package lexicon

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strconv"
	"strings"
	"testing"

	"setpiece/scenegraph"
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

// declared returns the values of the string constants in tag.go.
func declared(t *testing.T) (values []string) {
	file, err := parser.ParseFile(token.NewFileSet(), "tag.go", nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	for node := range ast.Preorder(file) {
		if literal, ok := node.(*ast.BasicLit); ok {
			values = append(values, strings.Trim(literal.Value, `"`))
		}
	}
	return values
}

func TestDataIsWellFormed(t *testing.T) {
	known := declared(t)
	for entry, senses := range load().senses {
		if entry == "" || entry != strings.Join(strings.Fields(strings.ToLower(entry)), " ") || strings.ContainsAny(entry, ",-") || len(strings.Fields(entry)) > LongestPhrase {
			t.Errorf("entry %q is misspelt", entry)
		}
		for _, s := range senses {
			for i, tag := range s.tags {
				value, valid := s.values[i], slices.Contains(known, string(tag))
				switch tag {
				case Verb, Preposition:
					valid = slices.Contains(known, value) || slices.Contains(scenegraph.RelationTypes(), scenegraph.RelationType(value))
				case Region:
					valid = slices.Contains(scenegraph.RelationTypes(), scenegraph.RelationType(value))
				case Setting, Floor:
					valid = slices.Contains(scenegraph.Grounds(), scenegraph.Ground(value))
				case Number, Ordinal, Group, Unit:
					_, err := strconv.ParseFloat(value, 64)
					valid = err == nil || value == "degree"
				}
				if !valid {
					t.Errorf("%q has the unknown tag %s=%s", entry, tag, value)
				}
			}
		}
	}
}
