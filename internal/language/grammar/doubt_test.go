package grammar

import (
	"slices"
	"testing"
)

// Each text is read rightly, and then spoilt as a reader might spoil it. The review must tell of that, and of nothing before.
func TestAMisreadingIsDoubted(t *testing.T) {
	recount := func(i, count int) func(*world) {
		return func(w *world) { w.things[i].count, w.things[i].apiece = count, 0 }
	}
	for _, c := range []struct {
		text  string
		spoil func(*world)
		want  reason
	}{
		{"Seven apples on a table", recount(0, 3), uncounted},
		{"Desks in 4 rows of 6", func(w *world) { w.things[0].Rows, w.things[0].Columns = 0, 0 }, uncounted},
		{"A bedroom of 18 m2", func(w *world) { w.room.Area = 0 }, unsized},
		{"A lamp 2 m from a sofa", func(w *world) { w.facts[0].distance = nil }, unsized},
		{"A 4 x 5 m den with a sofa", func(w *world) {
			w.things[0].Measures, w.room.Width, w.room.Depth = w.sentences[0][0].Noun.Measures, 0, 0
		}, outsized},
		{"Three desks with a lamp on each", recount(1, 1), undealt},
		{"Three desks, and each of them has a stool", recount(1, 1), undealt},
		{"A door with a plant on both sides", recount(1, 1), undealt},
		{"Three plates, each with a cookie except the last", func(w *world) { w.things[1].count, w.excepted = 3, nil }, unexcepted},
		{"A desk with no lamp", func(w *world) { (&reader{world: w}).introduce(w.sentences[0][1].Noun) }, undenied},
		{"A desk and a lamp", func(w *world) { w.things = w.things[:1] }, lost},
		{"Eight apples on two plates", func(w *world) { w.facts[0].subject, w.facts[0].target = w.facts[0].target, w.facts[0].subject }, upended},
		{"Two desks and two lamps", recount(1, 1), uncounted},
		{"A cup on a tray", func(w *world) { w.facts, w.things[0].facts = nil, nil }, unborne},
	} {
		doubts := func(spoil func(*world)) bool {
			w, _ := read(c.text)
			spoil(w)
			w.doubt(w.graph())
			return slices.ContainsFunc(w.entries, func(e entry) bool { return e.reason == c.want })
		}
		if right, wrong := doubts(func(*world) {}), doubts(c.spoil); right || !wrong {
			t.Errorf("%s: the right reading is doubted: %t; the wrong one: %t", c.text, right, wrong)
		}
	}
}
