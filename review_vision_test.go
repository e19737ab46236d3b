package setpiece

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"setpiece/internal/ai/llm/llmtest"
	"setpiece/internal/ai/vision"
	"setpiece/internal/picture/views"
	"setpiece/scene"
	"setpiece/scenegraph"
	"setpiece/supervisor"
)

// blind returns the vision reviewer of a scripted server, which has no use for pictures.
func blind(server *llmtest.Server) supervisor.Reviewer {
	return vision.Reviewer{Client: server.Client(), Facts: facts, Draw: func(*scenegraph.Graph, *scene.Scene) []views.View { return nil }}
}

// correction spells a correction as a model would, given the JSON of the one field that it uses.
func correction(action, field, value string) string {
	text := fmt.Sprintf(`{"action": %q, "relation": null, "move": null, "degrees": null, "extent": null}`, action)
	return strings.Replace(text, `"`+field+`": null`, `"`+field+`": `+value, 1)
}

func relate(replaces int, kind, target, part string) string {
	return correction("relate", "relation", fmt.Sprintf(`{"replaces": %d, "type": %q, "target": %q, "part": %q, "second": null}`, replaces, kind, target, part))
}

func shift(x, y, z float64) string {
	return correction("move", "move", fmt.Sprintf(`{"x": %g, "y": %g, "z": %g}`, x, y, z))
}

// verdicts is an answer that is negative for the objects that have a correction.
func verdicts(s *scene.Scene, corrections map[string]string) string {
	var list []string
	for _, o := range s.Objects {
		label, c := "positive", "null"
		if corrections[o.ID] != "" {
			label, c = "negative", corrections[o.ID]
		}
		list = append(list, fmt.Sprintf(`{"id": %q, "reason": "as it looks", "label": %q, "correction": %s}`, o.ID, label, c))
	}
	return `{"goal": "", "questions": [], "verdicts": [` + strings.Join(list, ", ") + `]}`
}

func TestTwentySoundCorrectionsAreAppliedAndRaiseTheScore(t *testing.T) {
	type effect func(before, after *scene.Object) bool
	near := func(a, b float64) bool { return math.Abs(a-b) < 0.02 }
	long := func(metres float64) effect {
		return func(_, o *scene.Object) bool { return near(o.Mesh.Bounds().Extent()*o.Scale.X, metres) }
	}
	at := func(height float64) effect {
		return func(_, o *scene.Object) bool { return near(o.Position.Z, height) }
	}
	by := func(x, y float64) effect {
		return func(was, o *scene.Object) bool {
			return near(o.Position.X, was.Position.X+x) && near(o.Position.Y, was.Position.Y+y)
		}
	}
	turned := func(degrees float64) effect {
		return func(was, o *scene.Object) bool {
			return near(math.Remainder(o.Rotation.Heading()-was.Rotation.Heading()-degrees*math.Pi/180, 2*math.Pi), 0)
		}
	}
	replaced := func(was, o *scene.Object) bool { return o.Asset != was.Asset && near(o.Position.Z, was.Position.Z) }
	refaced := func(was, o *scene.Object) bool { return o.Mesh != was.Mesh && turned(0)(was, o) }
	for i, c := range []struct {
		text, id, correction string
		want                 effect
	}{
		{"mug on table", "mug", correction("resize", "extent", "0.2"), long(0.2)},
		{"mug on table", "table", correction("resize", "extent", "2"), long(2)},
		{"bird on chair; chair left table", "chair", correction("resize", "extent", "0.7"), long(0.7)},
		{"ball in bowl; bowl on table", "ball", correction("resize", "extent", "0.12"), long(0.12)},
		{"mug on table", "mug", correction("substitute", "", ""), replaced},
		{"mug on book; book on crate", "mug", correction("substitute", "", ""), replaced},
		{"chair facing table; chair left table", "chair", correction("reface", "degrees", "180"), refaced},
		{"bird on chair; crate right chair", "chair", correction("reface", "degrees", "-90"), refaced},
		{"mug on bookcase bottom shelf", "mug", relate(1, "on", "bookcase", "top"), at(2.1)},
		{"book on bookcase top", "book", relate(1, "on", "bookcase", "bottom shelf"), at(0.1)},
		{"mug near table", "mug", relate(1, "on", "table", ""), at(0.75)},
		{"crate on table; chair left table", "crate", relate(1, "under", "table", ""), at(0)},
		{"ball on table; bowl on table", "ball", relate(1, "in", "bowl", ""), at(0.755)},
		{"chair left table", "chair", relate(0, "facing", "table", ""), func(_, o *scene.Object) bool { return o.Rotation.Front().X > 0.9 }},
		{"mug on table", "mug", shift(0.2, 0, 0), by(0.2, 0)},
		{"mug on book; book on table", "book", shift(-0.25, 0.1, 0), by(-0.25, 0.1)},
		{"bird on chair; chair left table", "chair", shift(-0.15, 0, 0), by(-0.15, 0)},
		{"book on crate; crate front table", "crate", shift(0.1, -0.1, 0.2), by(0.1, -0.1)},
		{"book on table", "book", correction("turn", "degrees", "90"), turned(90)},
		{"bird on chair", "chair", correction("turn", "degrees", "-45"), turned(-45)},
	} {
		b := propBench(t, graphOf(c.text), i)
		server := llmtest.New(t, llmtest.Text(verdicts(b.Scene, map[string]string{c.id: c.correction})), llmtest.Text(verdicts(b.Scene, nil)))
		r := b.review(t, blind(server))
		if len(r.Rounds[0].Faults) > 0 || r.Stop != supervisor.Passed || r.Rounds[1].Score <= r.Rounds[0].Score || !c.want(b.Scene.Object(c.id), r.Scene.Object(c.id)) {
			t.Errorf("%s: %+v ended with %q, and %s at %+v", c.text, r.Rounds[min(1, len(r.Rounds)-1)].Attempts, r.Stop, c.id, r.Scene.Object(c.id).Pose)
		}
	}
}

func oneOf[T any](random *rand.Rand, items ...T) T { return items[random.IntN(len(items))] }

// wild returns a correction that is well formed but for its sense, and now and then not even that.
func wild(random *rand.Rand, s *scene.Scene) string {
	number := func() float64 { return oneOf(random, random.NormFloat64()/8, random.NormFloat64()/8, 0.28, -0.28, 0) }
	target := oneOf(random, oneOf(random, s.Objects...).ID, oneOf(random, s.Objects...).ID, oneOf(random, "ground", "wall", "../moon"))
	return oneOf(random,
		shift(number(), number(), number()), shift(0, 0, oneOf(random, -0.5, 0.5, 1e300)),
		correction(oneOf(random, "turn", "reface"), "degrees", fmt.Sprint(random.IntN(740)-370)),
		correction("resize", "extent", fmt.Sprint(oneOf(random, 0.005, 0.3, 3, 100, -1))),
		relate(random.IntN(2)*random.IntN(6), string(oneOf(random, scenegraph.RelationTypes()...)), target, oneOf(random, "", "seat", "leg", "\\u0000")),
		relate(1, oneOf(random, "above", "attached-to", "hanging-from"), target, ""),
		correction(oneOf(random, "substitute", "place", "move", "delete"), "", ""))
}

func TestTwoHundredHostileReviewsEndNoWorse(t *testing.T) {
	applied, stops := 0, map[supervisor.Stop]int{}
	for seed := range 200 {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		b := propBench(t, graphOf(tableaux[seed%len(tableaux)]), seed)
		if seed%3 == 0 {
			b, _ = oneOf(random, spoilers...).spoil(b)
		}
		asked := 0
		server := llmtest.Func(t, func(llmtest.Request) llmtest.Reply {
			// Fewer complaints after the first make a wild correction look like a gain, so that it is kept.
			corrections := map[string]string{}
			for range max(random.IntN(2), 3-asked) {
				corrections[oneOf(random, b.Scene.Objects...).ID] = wild(random, b.Scene)
			}
			asked += random.IntN(3)
			text := verdicts(b.Scene, corrections)
			if random.IntN(8) > 0 {
				return llmtest.Text(text)
			}
			return oneOf(random, llmtest.Text(text[:random.IntN(len(text))]), llmtest.Text("null"), llmtest.Text(strings.ReplaceAll(text, "bird", "dodo")),
				llmtest.Reply{Refusal: "no"}, llmtest.Failure(500, "down"), llmtest.Reply{Status: 200, Body: "<html>"})
		})
		r := b.review(t, blind(server))
		before := b.mender.Faults(b.Draft)
		for _, f := range b.mender.Faults(r.Draft) {
			if f.Physical && !slices.ContainsFunc(before, func(old supervisor.Fault) bool { return old.ID == f.ID && old.Physical && old.Degree >= f.Degree }) {
				t.Errorf("seed %d: now %s", seed, f.Text)
			}
		}
		for _, o := range r.Scene.Objects {
			if o.Fixed {
				t.Errorf("seed %d: %s is held in the air by %+v", seed, o.ID, r.Graph.Relations)
			}
		}
		if err := r.Graph.Validate(); err != nil || len(r.Scene.Objects) != len(b.Scene.Objects) {
			t.Errorf("seed %d: %d objects became %d; %v", seed, len(b.Scene.Objects), len(r.Scene.Objects), err)
		}
		if stops[r.Stop]++; seed%3 != 0 && moved(b.Scene, r.Scene) != nil {
			applied++
		}
	}
	t.Logf("%d good scenes were changed; the runs ended with %v", applied, stops)
	if applied < 20 {
		t.Error("too few corrections got through for this test to mean anything")
	}
}
