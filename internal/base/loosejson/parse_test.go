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
