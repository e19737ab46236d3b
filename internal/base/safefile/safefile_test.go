package safefile

import (
	"os"
	"path/filepath"
	"testing"
)

func TestWriteReplacesAFileOrLeavesNoTrace(t *testing.T) {
	top := t.TempDir()
	path := filepath.Join(top, "new", "file")
	for _, text := range []string{"the first", "next"} {
		err := Write(path, []byte(text))
		if got, _ := os.ReadFile(path); err != nil || string(got) != text {
			t.Errorf("got %q, %v; want %q", got, err, text)
		}
	}
	err := Write(filepath.Dir(path), []byte("over a folder"))
	if left, _ := os.ReadDir(top); err == nil || len(left) != 1 {
		t.Errorf("got %v, and left %v", err, left)
	}
}
