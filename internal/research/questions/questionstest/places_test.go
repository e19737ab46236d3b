package questionstest

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"setpiece/internal/base/fault"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/research/questions"
	"setpiece/scene"
)

func TestQuestionsAreSetInChosenPlacesWithTheirPeople(t *testing.T) {
	s := Make(t, allTasks(), "s2 s3", questions.Options{
		Places: []string{"A man standing in a living room"}, PerCell: 2, With: strings.Fields("visual=top-down coordinates=absolute shown=empty"),
	})
	Balanced(t, s)
	scenes, person := Scenes(t, s), func(o scene.Object) bool { return concept.For(o.Name).Has(concept.Person) }
	for _, q := range s.Questions {
		if source := scenes(&q).Scene; source.Room.Type != "living room" || !slices.ContainsFunc(source.Objects, person) || strings.Contains(q.Prompt, `"man"`) {
			t.Errorf("in a %s, the man is missing or is taken for furniture:\n%s", source.Room.Type, q.Prompt)
		}
	}
}

func TestPlacesThatCannotServeAreRefused(t *testing.T) {
	for want, opts := range map[string]questions.Options{
		"none of the given places": {Places: []string{"An apple"}},
		"either":                   {Places: []string{"A kitchen"}, From: []string{t.TempDir()}},
	} {
		opts.Dir, opts.Tasks, opts.PerCell, opts.Assets = t.TempDir(), allTasks()[:1], 1, builtin()
		if _, err := questions.Make(t.Context(), opts); !errors.Is(err, fault.ErrInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
