package setpiece

import (
	"os"
	"strings"
	"testing"

	"setpiece/physics"
)

// BenchmarkPeople makes the scenes of testdata/people.txt with MakeHuman's mesh, if that is installed, and reports how deep limbs are in things.
func BenchmarkPeople(b *testing.B) {
	text, err := os.ReadFile("testdata/people.txt")
	if err != nil {
		b.Fatal(err)
	}
	var figures, cutting, whole, deepest float64
	for b.Loop() {
		figures, cutting, whole = 0, 0, 0
		for prompt := range strings.Lines(string(text)) {
			r, err := Compose(b.Context(), strings.TrimSpace(prompt), Options{Assets: testAssets, DataDir: installedData(), Seed: 1})
			if err != nil {
				b.Fatal(err)
			}
			if r.OK() {
				whole++
			}
			for _, o := range r.Scene.Objects {
				if o.Action == "" {
					continue
				}
				figures, deepest = figures+1, max(deepest, o.Pressed)
				for _, other := range r.Scene.Objects {
					if other.ID != o.ID && o.Bounds().Meets(other.Bounds()) && physics.Overlaps(bodyOf(&o), bodyOf(&other)) {
						cutting++
					}
				}
			}
		}
	}
	b.ReportMetric(whole, "whole-scenes")
	b.ReportMetric(figures, "figures")
	b.ReportMetric(100*deepest, "deepest-cm")
	b.ReportMetric(cutting, "cuts")
}
