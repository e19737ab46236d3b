package svat

import (
	"bytes"
	"encoding/json"
	"image"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"setpiece/internal/research/questions"
	qt "setpiece/internal/research/questions/questionstest"
	"setpiece/internal/sources/builtin"
)

var labelled = regexp.MustCompile(`Picture \d: (\w+)`)

func labels(prompt string) (list []bool) {
	for _, m := range labelled.FindAllStringSubmatch(prompt, -1) {
		list = append(list, m[1] == "yes")
	}
	return list
}

// infer tries every level and upright line for every object, and answers if all that fit agree.
func infer(centers [][examples + 1][2]int, labels []bool) string {
	verdicts := map[bool]bool{}
	for _, places := range centers {
		for rule := range 4 * side {
			holds := func(at [2]int) bool { return at[rule%2] > rule/4 == (rule/2%2 == 0) }
			fits := true
			for i, label := range labels {
				fits = fits && holds(places[i]) == label
			}
			if fits {
				verdicts[holds(places[examples])] = true
			}
		}
	}
	if len(verdicts) != 1 {
		return "undecided"
	}
	return questions.Word(verdicts[true])
}

func TestTheExamplesDecideEveryPuzzle(t *testing.T) {
	for seed := range uint64(1000) {
		p := newPuzzle(rand.New(rand.NewPCG(seed, 0)), make([]string, 1+seed%5), seed%2 == 0)
		if got := infer(p.Centers, p.Labels[:examples]); got != questions.Word(seed%2 == 0) {
			t.Fatalf("seed %d: %+v gives %s", seed, p, got)
		}
	}
}

func TestThePicturesAloneGiveTheKeyAndTheTextDoesNot(t *testing.T) {
	s := qt.Make(t, Tasks(), "svat", questions.Options{PerCell: 6, With: []string{"background=1", "distractors=0"}})
	qt.Balanced(t, s)
	qt.Solves(t, s, func(q *questions.Question) string {
		var centers [examples + 1][2]int
		for i, name := range q.Images {
			picture, ink := qt.Picture(t, s, name), image.Rectangle{}
			for p := 0; p < side*side; p += 3 {
				if r, g, b, _ := picture.At(p%(side-1), p/(side-1)%side).RGBA(); r&g&b != 0xffff {
					ink = ink.Union(image.Rect(0, 0, 1, 1).Add(image.Pt(p%(side-1), p/(side-1)%side)))
				}
			}
			centers[i] = [2]int{(ink.Min.X + ink.Max.X) / 2, (ink.Min.Y + ink.Max.Y) / 2}
		}
		return infer([][examples + 1][2]int{centers}, labels(q.Prompt))
	})
	for example := range examples {
		qt.AtChance(t, s, 1, func(q *questions.Question, _ *rand.Rand) string {
			if q.Factors["text"] == "none" {
				return "" // its twin with guiding text is the same trial
			}
			return questions.Word(labels(q.Prompt)[example])
		})
	}
}

func TestCurriculaStartEasierAndShareNoPictureWithTheQuestions(t *testing.T) {
	s := qt.Make(t, Tasks(), "svat", questions.Options{PerCell: 2, Training: 2, With: []string{"background=3", "objects=shape", "distractors=2", "text=guide"}})
	for name, levels := range easier {
		for step, file := range []string{"step-1.jsonl", "step-2.jsonl"} {
			data, err := s.ReadFile("curricula/" + name + "/" + file)
			if err != nil || bytes.Count(data, []byte("Answer: yes")) != 1 || bytes.Count(data, []byte("Answer: no")) != 1 {
				t.Fatalf("%s %s: %v\n%s", name, file, err, data)
			}
			for line := range bytes.Lines(data) {
				var c chat
				if err := json.Unmarshal(line, &c); err != nil || len(c.Images) != len(c.Messages[0].Content)-1 {
					t.Fatalf("%v: %s", err, line)
				}
				r, g, b, _ := qt.Picture(t, s, c.Images[0]).At(0, 0).RGBA()
				shaped := slices.ContainsFunc(names("shape"), func(n string) bool { return bytes.Contains(line, []byte("the "+n)) })
				if r&g&b == 0xffff != (step == 0 && levels["background"] != "") || shaped == (step == 0 && levels["objects"] != "") {
					t.Errorf("%s %s has the wrong background or objects: %s", name, file, line)
				}
				if _, err := s.ReadFile(strings.Replace(c.Images[0], "curricula/pictures", "images", 1)); err == nil {
					t.Errorf("%s is also a question's", c.Images[0])
				}
			}
		}
	}
}

func TestEveryObjectIsBuiltIn(t *testing.T) {
	shapes := builtin.Texts()
	for _, name := range names("hard") {
		if shapes[name] == "" {
			t.Error("no built-in", name)
		}
	}
}

func TestASeedRepeats(t *testing.T) {
	qt.Repeats(t, Tasks(), "svat", questions.Options{PerCell: 2, With: []string{"background=3", "objects=tshape", "distractors=2"}})
}
