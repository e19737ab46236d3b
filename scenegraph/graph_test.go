package scenegraph

import (
	"bytes"
	"errors"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"setpiece/internal/base/fault"
)

// related returns a graph of a book, a tray and two cats, with relations written "subject type target".
func related(relations ...string) *Graph {
	g := &Graph{Objects: []Object{{ID: "book", Name: "book"}, {ID: "tray", Name: "tray"}, {ID: "cat", Name: "cat", Count: 2}}}
	for _, r := range relations {
		f := append(strings.Fields(r), "")
		g.Relations = append(g.Relations, Relation{Subject: f[0], Type: RelationType(f[1]), Target: f[2]})
	}
	return g
}

func wantProblem(t *testing.T, name string, err error, want string) {
	t.Helper()
	if want == "" && err != nil || want != "" && (!errors.Is(err, fault.ErrInput) || !strings.Contains(err.Error(), want)) {
		t.Errorf("%s: got %v, want %q", name, err, want)
	}
}

func TestValidateRelations(t *testing.T) {
	for relations, want := range map[string]string{
		"book on tray, tray on book":         "book on tray on book",
		"cat on tray, tray on cat#2":         "cat on tray on cat#2",
		"book on tray, book under tray":      "book on tray above book",
		"book left tray, book right tray":    "both left and right",
		"book left tray, tray left book":     "circle",
		"book on book#1":                     "related to itself",
		"cat#3 on tray":                      `no copy "cat#3"`,
		"book onn tray":                      `did you mean "on"?`,
		"wall on tray":                       `no object "wall"`,
		"book near":                          "target: missing",
		"book between tray":                  "second: missing",
		"book between cat#1":                 "second: missing",
		"cat#02 on tray":                     `no object "cat#02"`,
		"book between cat":                   "",
		"book rotation":                      "",
		"cat facing cat, cat#2 on cat#1":     "",
		"cat#1 on tray, tray on cat#2":       "",
		"cat#1 left tray, cat#2 right tray":  "",
		"book facing tray, tray facing book": "",
		"book on tray, tray under book":      "",
		"book mounted-on wall":               "",
	} {
		wantProblem(t, relations, related(strings.Split(relations, ", ")...).Validate(), want)
	}
}

func TestValidateValues(t *testing.T) {
	for want, spoil := range map[string]func(*Graph){
		"used twice":           func(g *Graph) { g.Objects[1].ID = "book" },
		"needs no object":      func(g *Graph) { g.Objects[1].ID = "wall" },
		"limit of 5000":        func(g *Graph) { g.Objects[0].Count, g.Objects[1].Count = math.MaxInt, math.MaxInt },
		"limit of 20000":       func(g *Graph) { g.Prompt = strings.Repeat("é", MaxPrompt+1) },
		"NaN is out of range":  func(g *Graph) { g.Objects[0].Extent = math.NaN() },
		"-1 is out of range":   func(g *Graph) { g.Room = &Room{Width: -1} },
		"cannot be duplicated": func(g *Graph) { g.Room, g.Duplicate = &Room{}, DuplicateX },
		"no objects":           func(g *Graph) { g.Objects = nil },
		"":                     func(g *Graph) { g.Objects, g.Room = nil, &Room{Type: "bedroom"} },
	} {
		g := related()
		spoil(g)
		wantProblem(t, want, g.Validate(), want)
	}
}

const untidy = "\ufeff// mine\r\n" + `{"Objects": [{"ID": "book", "name": "book", "size": null}, {"id": "tray", "name": "tray"},
	{"id": "cat", "name": "cat", "count": "2"}, /* last */ ], "duplicate": "None",
	"relations": [{"subject": "Cat#2", "type": "Leaning On", "target": "TRAY", "distance": null,}]}`

func TestDecodeAsPeopleSave(t *testing.T) {
	want := related("cat#2 leaning-on tray")
	want.Version = Version
	if got, err := Decode([]byte(untidy)); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestDecodeRefuses(t *testing.T) {
	for text, want := range map[string]string{
		"":                                           "no JSON",
		"{\n\"objects\": [\n{'id': 1}]}":             "line 3",
		`{"novelty": 1, "version": 2}`:               "version 2 is newer",
		`{"objects": [{"colour": "red"}]}`:           `objects[0]: unknown field "colour"; did you mean "color"?`,
		`{"objects": [{"extent": "2 m"}]}`:           `objects[0].extent: found "2 m"`,
		`{"objects": [{"count": 1.5}]}`:              "a whole number",
		`{"objects": [], "Objects": []}`:             "given twice",
		`{"objects": [{"pose": {"position": [1]}}]}`: "a list of 3",
		`[]`: "top level",
	} {
		_, err := Decode([]byte(text))
		wantProblem(t, text, err, want)
	}
}

func TestReadFileAnchorsAssets(t *testing.T) {
	dir := t.TempDir()
	g := related()
	g.Objects[0].Asset, g.Objects[1].Asset = `models\kit.glb#a/../b`, "sh3d:Maker#tray"
	data, _ := Encode(g)
	path := filepath.Join(dir, "graph.json")
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
	got, err := ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if o := got.Objects; o[0].Asset != filepath.Join(dir, "models", "kit.glb")+"#a/../b" || o[1].Asset != "sh3d:Maker#tray" || o[2].Asset != "" {
		t.Errorf("got %+v", o)
	}
}

func TestSchemaJudgesGraphs(t *testing.T) {
	parse := func(data []byte) any {
		v, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("graph.json", parse(Schema())); err != nil {
		t.Fatal(err)
	}
	schema := compiler.MustCompile("graph.json")
	for relation, valid := range map[string]bool{"book on tray": true, "book upon tray": false} {
		data, _ := Encode(related(relation))
		if err := schema.Validate(parse(data)); (err == nil) != valid {
			t.Errorf("%s: got %v", relation, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(untidy))
	f.Add([]byte(`{"room": {"width": 3}, "objects": [{"id": "a", "name": "a", "pose": {"position": [0, 1, 2]}}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		g, err := Decode(data)
		if err != nil {
			if !errors.Is(err, fault.ErrInput) {
				t.Fatalf("not an input error: %v", err)
			}
			return
		}
		saved, err := Encode(g)
		if err == nil {
			_, err = Decode(saved)
		}
		if err != nil {
			t.Fatalf("a valid graph did not survive saving: %v", err)
		}
	})
}
