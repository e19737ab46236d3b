package setpiece

import (
	"slices"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/internal/spatial/plan"
	"setpiece/scene"
)

// A job of work is a scene in which a tool is to touch its work or, if it pours, to have its spout over that.
type jobOfWork struct {
	text, tool, work string
	pours            bool
}

var jobsOfWork = []jobOfWork{
	{"An artist painting at an easel", "paintbrush", "easel", false},
	{"A chef slicing bread on a kitchen counter", "kitchen-knife", "bread", false},
	{"A builder hammering a nail into a plank", "hammer", "plank", false},
	{"A woman hammering", "hammer", "plank", false},
	{"A man sawing a log", "saw", "log", false},
	{"A maid ironing a shirt", "clothes-iron", "shirt", false},
	{"A man writing", "pencil", "notebook", false},
	{"A woman cooking", "spatula", "frying-pan", false},
	{"A woman pouring", "teapot", "cup", true},
	{"A gardener watering a potted plant", "watering-can", "potted-plant", true},
}

// miss returns how far, in metres, the tool is from the work: for a spout, which is what is farthest from the doer, as seen from above.
func (j jobOfWork) miss(t *testing.T, s *scene.Scene) float64 {
	t.Helper()
	doer, tool, work := &s.Objects[0], s.Object(j.tool), s.Object(j.work)
	if tool == nil || work == nil {
		t.Fatalf("%s: no %s, or no %s", j.text, j.tool, j.work)
	}
	if !j.pours {
		return gapBetween(tool, work)
	}
	spout := slices.MaxFunc(pointsOf(tool), func(a, b r3.Vector) int { return int(1e6 * a.Sub(b).Dot(doer.Rotation.Front())) })
	return max(0, plan.Of(work.Bounds()).Gap(plan.Rect{Center: plan.Flat(spout), Right: plan.Front(0)}), work.Bounds().Max.Z-spout.Z)
}

func TestAToolMeetsItsWork(t *testing.T) {
	withEachBody(t, func(t *testing.T, compose func(string) *Result) {
		for _, j := range jobsOfWork {
			s := compose(j.text).Scene
			miss, held := j.miss(t, s), gapBetween(&s.Objects[0], s.Object(j.tool))
			if t.Logf("%4.1f cm: %s", 100*miss, j.text); miss > 0.02 || held > 0.01 {
				t.Errorf("%s: the %s is %.1f cm from the %s, and %.1f cm from the hand", j.text, j.tool, 100*miss, j.work, 100*held)
			}
		}
	})
}

func TestGarmentsAndCasesAreLaidDown(t *testing.T) {
	if size := mustCompose(t, "A suitcase on a bed", Options{}).Scene.Object("suitcase").Bounds().Size(); size.Z > min(size.X, size.Y) {
		t.Errorf("a suitcase on a bed has the size %v", size)
	}
	for _, text := range []string{"A shirt on an ironing board", "A shirt on a bed"} {
		if size := mustCompose(t, text, Options{}).Scene.Object("shirt").Bounds().Size(); size.Z > 0.2 {
			t.Errorf("%s: it stands %.2f m high", text, size.Z)
		}
	}
}
