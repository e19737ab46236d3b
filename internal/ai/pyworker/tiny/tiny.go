// Package tiny gives tests the worker's Python, and tiny models for it.
package tiny

import (
	_ "embed" // the builder
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

//go:embed tiny.py
var builder string

// Models are tiny models with random weights, in the subfolders clip, blip, blip2 and reward of
// Dir, and in partial a CLIP that lacks a weight. The reward model needs Dir on PYTHONPATH.
type Models struct {
	Python, Dir string
	// CLIP and Reward are the scores that direct calls of the libraries gave the pictures.
	CLIP, Reward []float64
}

// Python returns that of the worker. It skips the test if it is to be short, or if `scripts/setup --eval` has not installed that.
func Python(t *testing.T) string {
	home, _ := os.UserHomeDir() // without one, nothing is found
	python := filepath.Join(home, ".local", "share", "setpiece", "eval", "bin", "python")
	if _, err := os.Stat(python); err != nil || testing.Short() {
		t.Skip("needs the Python worker: scripts/setup --eval")
	}
	return python
}

// Build makes the models and has them score some picture files.
func Build(t *testing.T, text string, pictures ...[]byte) Models {
	m := Models{Python: Python(t), Dir: t.TempDir()}
	args := []string{"-c", builder, m.Dir, text}
	for i, picture := range pictures {
		args = append(args, filepath.Join(m.Dir, fmt.Sprint("picture", i)))
		if err := os.WriteFile(args[len(args)-1], picture, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if log, err := exec.CommandContext(t.Context(), m.Python, args...).CombinedOutput(); err != nil {
		t.Fatalf("building the models: %v\n%s", err, log)
	}
	expected, err := os.ReadFile(filepath.Join(m.Dir, "expected.json"))
	if err == nil {
		err = json.Unmarshal(expected, &m)
	}
	if err != nil {
		t.Fatal(err)
	}
	return m
}
