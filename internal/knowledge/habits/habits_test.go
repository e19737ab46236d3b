package habits

import "testing"

func TestTheLongestKnownEndingDecides(t *testing.T) {
	if !Of("Oak Dining-Chairs").Is("chair") || !Of("brass floor lamp").Floor || Of("brass lamp").Floor || len(Of("zorblax").Kinds) > 0 {
		t.Error("a name was misread")
	}
}

func TestEveryKindThatAHabitNamesExists(t *testing.T) {
	known := map[string]bool{}
	for _, h := range things() {
		for _, kind := range h.Kinds {
			known[kind] = true
		}
	}
	for name, h := range things() {
		for _, kinds := range [][]string{h.On, h.Faces, h.Beside, h.Before, h.Flanks, h.Under, h.Over} {
			for _, kind := range kinds {
				if !known[kind] {
					t.Errorf("%s: nothing is a %q", name, kind)
				}
			}
		}
	}
}

func TestParts(t *testing.T) {
	for phrase := range parts() {
		new(Habit).Part(phrase) // panics on a bad field
	}
	if p := Of("bookcase").Part("top shelf"); p.Level != "highest" || !p.Shelf {
		t.Errorf("top shelf: %+v", p)
	}
	if chair, horse := Of("chair").Part("back"), Of("horse").Part("back"); chair.Level != "peak" || horse.Level != "" {
		t.Errorf("the back of a chair is %+v, and of a horse %+v", chair, horse)
	}
}
