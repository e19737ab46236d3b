//go:build unix

package setpiece

import (
	"syscall"
	"testing"

	"setpiece/blender"
	"setpiece/scenegraph"
)

// cpuSeconds returns the processor time of this program, or of those that it has run.
func cpuSeconds(who int) float64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(who, &usage) // it fails only for another value of who
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e9
}

// BenchmarkEightObjects times a whole run with warm caches.
func BenchmarkEightObjects(b *testing.B) {
	const text = "A teddy bear sits on a chair next to a table. A teapot and a laptop are on the table, a cat is under it, " +
		"a broom leans against the chair, and a dog is in front of the table."
	cache := b.TempDir()
	warm, err := Compose(b.Context(), text, Options{CacheDir: cache})
	if err != nil {
		b.Fatal(err)
	}
	for _, quality := range []blender.Quality{blender.QualityDraft, blender.QualityStandard} {
		for _, ground := range []scenegraph.Ground{scenegraph.GroundPlain, scenegraph.GroundGrass} {
			b.Run(string(quality)+"/"+string(ground), func(b *testing.B) {
				ours, blenders := cpuSeconds(syscall.RUSAGE_SELF), cpuSeconds(syscall.RUSAGE_CHILDREN)
				for b.Loop() {
					warm.Graph.Ground = ground
					if _, err := ComposeGraph(b.Context(), warm.Graph, Options{CacheDir: cache, Dir: b.TempDir(), Render: &RenderConfig{Quality: quality}}); err != nil {
						b.Fatal(err)
					}
				}
				ours, blenders = cpuSeconds(syscall.RUSAGE_SELF)-ours, cpuSeconds(syscall.RUSAGE_CHILDREN)-blenders
				b.ReportMetric((ours+blenders)/float64(b.N), "cpu-s/op")
				b.ReportMetric(100*blenders/(ours+blenders), "%-in-blender")
			})
		}
	}
}

// BenchmarkEditWarm times the picture after an edit of a furnished room, with Blender running.
func BenchmarkEditWarm(b *testing.B) {
	p, err := blender.Start(blender.Options{})
	if err != nil {
		b.Skip(err)
	}
	defer p.Close()
	opts := Options{CacheDir: b.TempDir(), Dir: b.TempDir(), Assets: &AssetConfig{}, Render: &RenderConfig{Process: p}}
	_, err = Compose(b.Context(), "A living room", opts)
	for i := 0; err == nil && b.Loop(); i++ {
		_, err = Edit(b.Context(), "make the coffee table "+[]string{"red", "blue"}[i%2], opts)
	}
	if err != nil {
		b.Fatal(err)
	}
}
