package setpiece

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"setpiece/internal/spatial/measure"
)

// BenchmarkRooms lays out the SceneEval descriptions in ../shared, and reports how well the rooms work.
func BenchmarkRooms(b *testing.B) {
	data, err := os.ReadFile("../shared/data/prompts/sceneeval.jsonl")
	if err != nil {
		b.Skip("no shared prompts")
	}
	var seconds []float64
	var sound, relations, unmet, outside, usable, accessible, rooms int
	var connected float64
	for line := range strings.Lines(string(data)) {
		var row struct{ Prompt string }
		if err := json.Unmarshal([]byte(line), &row); err != nil {
			b.Fatal(err)
		}
		began := map[Stage]time.Time{}
		r, err := Compose(b.Context(), row.Prompt, Options{Seed: 1, Assets: testAssets, Progress: func(p Progress) {
			if began[p.Stage].IsZero() {
				began[p.Stage] = time.Now()
			}
		}})
		if err != nil {
			b.Fatal(err)
		}
		seconds = append(seconds, began[StageReview].Sub(began[StageSolve]).Seconds())
		if relations, unmet = relations+len(r.Graph.Relations), unmet+len(r.Scene.Unmet); r.OK() {
			sound++
		}
		if slices.ContainsFunc(r.measured.Faults, func(f measure.Fault) bool { return f.Kind == measure.OutOfBounds }) {
			outside++
		}
		if room := r.measured.Room; room != nil {
			rooms, connected, usable, accessible = rooms+1, connected+room.Connected, usable+room.Usable, accessible+room.Accessible
		}
	}
	slices.Sort(seconds)
	b.Logf("%d of %d sound, %d with something out of bounds; %d of %d relations met; %.1f%% connected; %d of %d accessible; solved in %.2f s at the median and %.1f s at most",
		sound, len(seconds), outside, relations-unmet, relations, 100*connected/float64(rooms), accessible, usable, seconds[len(seconds)/2], seconds[len(seconds)-1])
}
