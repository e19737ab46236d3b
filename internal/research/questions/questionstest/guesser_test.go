package questionstest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"setpiece/internal/research/questions"
	"setpiece/internal/research/questions/brick"
	"setpiece/internal/research/questions/grasp"
	"setpiece/internal/research/questions/indoor"
	"setpiece/internal/research/questions/svat"
)

func allTasks() []questions.Task {
	return slices.Concat(indoor.Tasks(), brick.Tasks(), svat.Tasks(), grasp.Tasks())
}

func TestTheGuesserFindsAPlantedHintAndNoOther(t *testing.T) {
	coin := rand.New(rand.NewPCG(1, 1))
	for name, c := range map[string]struct {
		answer func(colour string, a, b int) string
		caught bool
	}{
		"none":   {func(string, int, int) string { return questions.Word(coin.IntN(2) == 0) }, false},
		"word":   {func(colour string, _, _ int) string { return questions.Word(colour == "red") }, true},
		"number": {func(_ string, a, b int) string { return questions.Word(a > b) }, true},
		"copy":   {func(_ string, _, b int) string { return fmt.Sprint(b) }, true},
	} {
		s, random := &questions.Set{Tasks: []questions.TaskHead{{Name: name}}}, rand.New(rand.NewPCG(3, 4))
		for i := range 80 {
			colour, a, b := questions.Pick(random, []string{"red", "blue"}), random.IntN(500), random.IntN(500)
			q := questions.Question{
				ID: fmt.Sprint(i), Scene: fmt.Sprint(i), Task: name, Prompt: fmt.Sprintf("A %s box is %d by %d.", colour, a, b),
				Answer: c.answer(colour, a, b), Format: questions.YesNo, Chance: 0.5,
			}
			if name == "copy" {
				q.Format = questions.Marks
			}
			s.Questions = append(s.Questions, q)
		}
		if found := Guessable(t, s); len(found) > 0 != c.caught {
			t.Errorf("%s: found %v", name, found)
		}
	}
}

func TestNoFamilyCanBeGuessedFromItsText(t *testing.T) {
	for _, c := range []struct {
		tasks   string
		perCell int
		with    string
	}{
		{"s1 s2", 14, "visual=sketch coordinates=marks shown=empty"},
		{"s3", 16, "visual=top-down coordinates=absolute"},
		{"brick brick-spacing", 30, "input=bw sweep=both gap=0.5"},
		{"brick-scene grasping", 5, "expression=name,attribute setting=cluttered grasps=3"},
		{"svat", 20, "background=1 objects=easy distractors=0"},
	} {
		t.Run(c.tasks, func(t *testing.T) {
			Unguessable(t, Make(t, allTasks(), c.tasks, questions.Options{PerCell: c.perCell, With: strings.Fields(c.with)}))
		})
	}
}

// These faults are not in the default set because this test finds them.
func TestTheGuesserCatchesFaultsThatTheNumbersTell(t *testing.T) {
	s := Make(t, allTasks(), "s3", questions.Options{PerCell: 48, With: []string{"faults=numeric", "visual=top-down", "coordinates=absolute"}})
	if len(Guessable(t, s)) == 0 {
		t.Error("the guesser found nothing")
	}
}

// BenchmarkGuessing is the test of the families at their default sizes, which takes minutes.
func BenchmarkGuessing(b *testing.B) {
	for _, task := range allTasks() {
		if task.Name == "s2-tool" { // its tool stands in for the picture
			continue
		}
		b.Run(task.Name, func(b *testing.B) {
			for b.Loop() {
				Unguessable(b, Make(b, allTasks(), task.Name, questions.Options{Seed: 1}))
			}
		})
	}
}
