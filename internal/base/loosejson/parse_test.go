package loosejson

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
)

func TestWhatPeopleWriteReadsAsJSON(t *testing.T) {
	want := Object{{"a#1", []any{json.Number("1.0"), "// é", true, nil}}}
	for _, text := range []string{
		`{"a#1": [1.0, "// é", true, null]}`,
		"/* # \"\n */ {\"a#1\": [1.0, \"// \\u00e9\", true, null,],} // end",
		"```json\n{\"a#1\": [1.0, \"// é\", true, null]}\n```\n",
		"# a \"note [\n{\"a#1\":\u00a0[1.0, \"// é\", true, null]} # end",
	} {
		got, err := Parse(text)
		clean := Clean(text)
		if again, _ := Parse(clean); err != nil || !reflect.DeepEqual(got, want) || !reflect.DeepEqual(again, want) || !json.Valid([]byte(clean)) {
			t.Errorf("%q: got %v, %v, and cleaned %q", text, got, err, clean)
		}
	}
}

func TestProblemsGiveTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"// nothing\n":                   "line 1: there is no JSON here",
		"# note\n{\n\"a\": 1\n\"b\": 2}": "line 4: invalid character",
		"{\n\"a\": “b”}":                 "line 2: ",
		"{\n\"a\": [\n":                  "line 2: parsing value: unexpected EOF; check the brackets",
		strings.Repeat(`["]",`, 100_000): "limit of 64 levels",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %q", text, err, want)
		}
	}
}

func TestUnmarshalTakesNumbersAsPeopleSaveThem(t *testing.T) {
	type thing struct {
		ID       string
		Seed     uint64
		Position []float64
	}
	var got []thing
	err := Unmarshal(`[{"id": "1.0", "seed": 9007199254740993.0, "position": ["0.50", 1.0, " -1e-3"]}, {"Seed": "7",}]`, &got)
	if want := []thing{{"1.0", 9007199254740993, []float64{0.5, 1, -0.001}}, {Seed: 7}}; err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
	for text, want := range map[string]string{`{"position": ["2 m"]}`: "Position: found", `{"seed": 7.5}`: "Seed: found", `{"id": []}`: "double quotes", "{\n?": "line 2"} {
		if err := Unmarshal(text, new(thing)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
