package pyworker

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/png"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"setpiece/internal/ai/pyworker/tiny"
	"setpiece/internal/base/fault"
)

func stripes(width, period int) []byte {
	picture := image.NewNRGBA(image.Rect(0, 0, width, 100))
	for i := range picture.Pix {
		if picture.Pix[i] = byte(i % period * 255 / period); i%4 == 3 {
			picture.Pix[i] = 255
		}
	}
	var file bytes.Buffer
	_ = png.Encode(&file, picture)
	return file.Bytes()
}

func TestModels(t *testing.T) {
	const text = "a red cube on a table"
	pictures := [][]byte{stripes(100, 4), stripes(300, 1200), stripes(64, 1<<20)}
	models := tiny.Build(t, text, pictures...)
	t.Setenv("PYTHONPATH", models.Dir)
	w, ctx := New(models.Python, true), t.Context()
	defer w.Close()
	load := func(t *testing.T, kind Kind, folder string) *Model {
		m, err := w.Load(ctx, kind, filepath.Join(models.Dir, folder))
		if err != nil {
			t.Fatal(err)
		}
		return m
	}
	for kind, want := range map[Kind][]float64{CLIP: models.CLIP, Reward: models.Reward} {
		t.Run(string(kind)+" agrees with its library", func(t *testing.T) {
			const tolerance = 0.001
			if slices.Max(want)-slices.Min(want) < 10*tolerance {
				t.Fatalf("the model does not tell the pictures apart: %v", want)
			}
			got, err := load(t, kind, string(kind)).Score(ctx, text, pictures)
			if err != nil || !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < tolerance }) {
				t.Errorf("got %v, %v; want %v", got, err, want)
			}
		})
	}
	t.Run("a long text is cut", func(t *testing.T) {
		if _, err := load(t, CLIP, "clip").Score(ctx, strings.Repeat("a cube\n", 500), pictures); err != nil {
			t.Error(err)
		}
	})
	for _, folder := range []string{"blip", "blip2"} {
		t.Run(folder+" repeats its captions", func(t *testing.T) {
			m := load(t, Captioner, folder)
			first, err := m.Caption(ctx, pictures)
			again, _ := m.Caption(ctx, pictures)
			if err != nil || strings.Join(first, "") == "" || !slices.Equal(first, again) {
				t.Errorf("got %q and then %q, %v", first, again, err)
			}
		})
	}
	t.Run("a missing or partial model is named", func(t *testing.T) {
		for name, cause := range map[string]string{"nobody/no-such-clip": "did not load", filepath.Join(models.Dir, "partial"): "lacks 1 weights", filepath.Join(models.Dir, "blip"): "does not compare"} {
			if _, err := w.Load(ctx, CLIP, name); err == nil || !strings.Contains(err.Error(), name) || !strings.Contains(err.Error(), cause) {
				t.Errorf("%s: got %v", name, err)
			}
		}
	})
	t.Run("it outlives a bad picture and a crash", func(t *testing.T) {
		m := load(t, CLIP, "clip")
		if _, err := m.Score(ctx, text, [][]byte{[]byte("no picture")}); err == nil {
			t.Error("text was scored as a picture")
		}
		_ = w.process.cmd.Process.Kill()
		if _, err := m.Score(ctx, text, pictures); err == nil || !strings.Contains(err.Error(), "ended") {
			t.Errorf("after a crash: got %v", err)
		}
		stopped, stop := context.WithCancel(ctx)
		stop()
		if _, err := m.Score(stopped, text, pictures); !errors.Is(err, context.Canceled) {
			t.Errorf("when cancelled: got %v", err)
		}
		if _, err := m.Score(ctx, text, pictures); err != nil {
			t.Error(err)
		}
	})
}

func TestWithoutAWorkerTheErrorNamesTheModelAndTheRemedy(t *testing.T) {
	w := New(filepath.Join(t.TempDir(), "python"), true)
	if _, err := w.Load(t.Context(), CLIP, DefaultCLIP); err == nil || !strings.Contains(err.Error(), DefaultCLIP) || !strings.Contains(err.Error(), "setup --eval") {
		t.Errorf("got %v", err)
	}
	if _, err := w.Load(t.Context(), CLIP, "./no/folder"); !errors.Is(err, fault.ErrInput) {
		t.Errorf("got %v", err)
	}
}
