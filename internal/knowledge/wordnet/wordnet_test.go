package wordnet

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const index = "  1 licence\nbird n 1 0 1 0 00000080\nfinch n 2 1 @ 2 0 00000240 00000160\nzebra_finch n 1 0 1 0 00000160\n"

func data() (text string) {
	for _, line := range []string{
		"  1 licence", "00000080 05 n 01 bird 0 000 | flies",
		"00000160 05 n 02 finch 0 Zebra_finch 0 001 @ 00000080 n 0000 | sings", "00000240 10 n 01 finch 0 000 | a word",
	} {
		text += fmt.Sprintf("%-79s\n", line)
	}
	return text
}

func database(t *testing.T, index, data string) string {
	dir := t.TempDir()
	for name, text := range map[string]string{"index.noun": index, "data.noun": data} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestKinds(t *testing.T) {
	dir := database(t, index, data())
	for noun, want := range map[string]string{"finch": "zebra finch,bird", "zebra finch": "finch,bird", "bird": "", "fin": "", "zzz": "", "": ""} {
		if got := strings.Join(Kinds(dir, noun, 3), ","); got != want {
			t.Errorf("%q: got %q, want %q", noun, got, want)
		}
	}
}

func TestASynonymThatMostlyMeansAnotherThingIsLeftOut(t *testing.T) {
	text := ""
	for _, line := range []string{"  1 licence", "00000080 06 n 01 paint 0 001 @ 00000160 n 0000 | a", "00000160 06 n 02 coating 0 coat 0 000 | b", "00000240 06 n 01 coat 0 000 | worn"} {
		text += fmt.Sprintf("%-79s\n", line)
	}
	dir := database(t, "  1 licence\ncoat n 2 0 2 0 00000240 00000160\npaint n 1 0 1 0 00000080\n", text)
	if got := Kinds(dir, "paint", 3); !slices.Equal(got, []string{"coating"}) {
		t.Errorf("got %q", got)
	}
}

func FuzzKinds(f *testing.F) {
	f.Add(index, data())
	f.Fuzz(func(t *testing.T, index, data string) {
		if names := Kinds(database(t, index, data), "finch", 3); slices.Contains(names, "finch") {
			t.Error(names)
		}
	})
}
