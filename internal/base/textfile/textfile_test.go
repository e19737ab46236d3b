package textfile

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"setpiece/internal/base/fault"
)

func TestDecode(t *testing.T) {
	for name, data := range map[string]string{
		"utf-8":         "aé\n",
		"mark and CRLF": "\ufeffaé\r\n",
		"old Mac":       "aé\r",
		"windows-1252":  "a\xe9\n",
		"utf-16le":      "\xff\xfea\x00\xe9\x00\n\x00",
		"utf-16be":      "\xfe\xff\x00a\x00\xe9\x00\n",
	} {
		if got, err := Decode([]byte(data)); got != "aé\n" || err != nil {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestALateOrLastLetterDecidesTheEncoding(t *testing.T) {
	for _, before := range []string{"", strings.Repeat("plain\n", 1000)} {
		for data, want := range map[string]string{"café": "café", "caf\xe9": "café", "\x93so\x94": "“so”", strings.Repeat("猫", 500): strings.Repeat("猫", 500)} {
			if got, err := Decode([]byte(before + data)); got != before+want || err != nil {
				t.Errorf("%.9q after %d bytes: got %.9q, %v", data, len(before), strings.TrimPrefix(got, before), err)
			}
		}
	}
}

func TestBadInput(t *testing.T) {
	for name, data := range map[string]string{
		"binary":          "glTF\x02\x00\x00\x00x",
		"utf-16 unmarked": "a\x00\xe9\x00\n\x00",
		"utf-32":          "\xff\xfe\x00\x00a\x00\x00\x00",
		"two encodings":   strings.Repeat("é\n", 1000) + "caf\xe9\n",
	} {
		if _, err := Decode([]byte(data)); !errors.Is(err, fault.ErrInput) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if _, err := Read(filepath.Join(t.TempDir(), "absent")); !errors.Is(err, fault.ErrInput) {
		t.Errorf("missing file: got %v", err)
	}
}
