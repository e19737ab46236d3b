//go:build unix

package blender

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

func TestAnotherPythonOnThePathIsLeftAlone(t *testing.T) {
	path, err := Find(os.Getenv("SETPIECE_BLENDER"))
	if err != nil || testing.Short() {
		t.Skip("this needs Blender, and is slow")
	}
	// Python knows an installation by its program and its os.py.
	other := t.TempDir()
	for minor := 9; minor <= 14; minor++ {
		for _, file := range []string{"bin/python3.%d", "lib/python3.%d/os.py"} {
			file = filepath.Join(other, fmt.Sprintf(file, minor))
			if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, nil, 0o755)); err != nil {
				t.Fatal(err)
			}
		}
	}
	t.Setenv("PATH", filepath.Join(other, "bin")+":"+os.Getenv("PATH"))
	p := must(Start(Options{Path: path}))
	defer p.Close()
	if err := p.Run(t.Context(), Job{GLB: writeGLB(t, node("cube", cube(1, 0, 0)))}); err != nil {
		t.Error(err)
	}
}
