package textfile

import (
	"errors"
	"path/filepath"
	"testing"

	"setpiece/internal/base/fault"
)

func TestDecode(t *testing.T) {
	for name, data := range map[string]string{
		"utf-8":           "aé\n",
		"mark and CRLF":   "\ufeffaé\r\n",
		"old Mac":         "aé\r",
		"windows-1252":    "a\xe9\n",
		"utf-16le":        "\xff\xfea\x00\xe9\x00\n\x00",
		"utf-16be":        "\xfe\xff\x00a\x00\xe9\x00\n",
		"utf-16 unmarked": "a\x00\xe9\x00\n\x00",
		"utf-32":          "\xff\xfe\x00\x00a\x00\x00\x00\xe9\x00\x00\x00\n\x00\x00\x00",
	} {
		if got, err := Decode([]byte(data)); got != "aé\n" || err != nil {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestBadInput(t *testing.T) {
	if _, err := Decode([]byte("glTF\x02\x00\x00\x00x")); !errors.Is(err, fault.ErrInput) {
		t.Errorf("binary data: got %v", err)
	}
	if _, err := Read(filepath.Join(t.TempDir(), "absent")); !errors.Is(err, fault.ErrInput) {
		t.Errorf("missing file: got %v", err)
	}
}
