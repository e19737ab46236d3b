package brick

import (
	"cmp"
	"encoding/json"
	"image"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"setpiece/internal/research/questions"
	qt "setpiece/internal/research/questions/questionstest"
	"setpiece/scene"
)

var (
	wanted   = regexp.MustCompile(`You want \w+ (\w)`)
	position = regexp.MustCompile(`(\w) sits at \((\d+), (\d+)\)`)
	relation = regexp.MustCompile(`(\w) (lies on|is directly left of|is directly right of) (\w)\.`)
)

func liftOrder(at map[string]image.Point, target string) string {
	var order []string
	for letter, p := range at {
		if p.X == at[target].X && p.Y >= at[target].Y {
			order = append(order, letter)
		}
	}
	slices.SortFunc(order, func(a, b string) int { return at[b].Y - at[a].Y })
	return strings.Join(order, ", ")
}

func solveText(prompt string) string {
	target := wanted.FindStringSubmatch(prompt)[1]
	at := map[string]image.Point{target: {}}
	for _, m := range position.FindAllStringSubmatch(prompt, -1) {
		x, _ := strconv.Atoi(m[2])
		y, _ := strconv.Atoi(m[3])
		at[m[1]] = image.Pt(x, y)
	}
	facts := relation.FindAllStringSubmatch(prompt, -1)
	for range facts {
		for _, m := range facts {
			step := map[string]image.Point{"lies on": {0, 1}, "is directly left of": {-1, 0}, "is directly right of": {1, 0}}[m[2]]
			if p, ok := at[m[3]]; ok {
				at[m[1]] = p.Add(step)
			} else if p, ok := at[m[1]]; ok {
				at[m[3]] = p.Sub(step)
			}
		}
	}
	return liftOrder(at, target)
}

func TestThePromptAloneSolvesTextQuestions(t *testing.T) {
	s := qt.Make(t, Tasks(), "brick", questions.Options{With: []string{"input=coordinates,relations"}, PerCell: 200})
	qt.Solves(t, s, func(q *questions.Question) string { return solveText(q.Prompt) })
}

func savedWall(t *testing.T, s *questions.Set, q *questions.Question) (at map[string]image.Point) {
	var w wall
	if data, err := s.ReadFile(q.Scene); err != nil || json.Unmarshal(data, &w) != nil {
		t.Fatal(q.Scene, err)
	}
	at = map[string]image.Point{}
	for x, column := range w.Columns {
		for y, b := range column {
			at[b.Letter] = image.Pt(x, y)
		}
	}
	return at
}

func TestPicturedWallsAgreeWithTheirLayoutsAndCannotBeGuessed(t *testing.T) {
	s := qt.Make(t, Tasks(), "brick", questions.Options{With: []string{"input=color,bw-apart"}, PerCell: 20})
	qt.Solves(t, s, func(q *questions.Question) string {
		return liftOrder(savedWall(t, s, q), wanted.FindStringSubmatch(q.Prompt)[1])
	})
	if r := qt.Score(t, s, func(q *questions.Question) string { return solveText(q.Prompt) }); r.Accuracy > 0 {
		t.Errorf("the text of pictured walls gives away %.2f", r.Accuracy)
	}
	qt.AtChance(t, s, 60, func(q *questions.Question, random *rand.Rand) string {
		at, target := savedWall(t, s, q), wanted.FindStringSubmatch(q.Prompt)[1]
		others := slices.DeleteFunc(alphabet(random), func(l string) bool { _, ok := at[l]; return !ok || l == target })
		return strings.Join(others[:strings.Count(q.Answer, ",")], ", ")
	})
}

func TestSweepsSpaceTheBricks(t *testing.T) {
	w := wall{Columns: [][]brick{{{Letter: "A"}, {Letter: "B"}}, {{Letter: "C"}}}}
	tight := w.picture(false, 0, 0).Bounds().Max
	for sweep, want := range map[string]image.Point{"horizontal": {30, 0}, "vertical": {0, 30}, "both": {30, 30}, "plus-0.3": {48, 30}, "times-2": {60, 30}, "times-4": {120, 30}} {
		across, up := gaps(questions.Cell{"sweep": sweep, "gap": "0.5"})
		if got := w.picture(false, across, up).Bounds().Max.Sub(tight); got != want {
			t.Errorf("%s adds %v pixels, want %v", sweep, got, want)
		}
	}
}

func TestStacksAgreeWithTheBoundsOfTheirScenes(t *testing.T) {
	s := qt.Make(t, Tasks(), "brick-scene", questions.Options{PerCell: 2})
	scenes := qt.Scenes(t, s)
	qt.Solves(t, s, func(q *questions.Question) string {
		truth := qt.Facts[struct {
			Target  string
			Letters map[string]string
		}](t, q)
		shaft := scenes(q).Scene.Object(truth.Target).Bounds().Grow(-0.02)
		shaft.Max.Z = 10
		above := slices.DeleteFunc(slices.Clone(scenes(q).Scene.Objects), func(o scene.Object) bool { return !o.Bounds().Meets(shaft) })
		slices.SortFunc(above, func(a, b scene.Object) int { return cmp.Compare(b.Bounds().Min.Z, a.Bounds().Min.Z) })
		var order []string
		for _, o := range above {
			order = append(order, truth.Letters[o.ID])
		}
		return strings.Join(order, ", ")
	})
}

func TestASeedRepeats(t *testing.T) {
	qt.Repeats(t, Tasks(), "bricks", questions.Options{PerCell: 1, With: []string{"gap=0.3"}})
}
