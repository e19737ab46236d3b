package grasp

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/golang/geo/r2"

	"setpiece"
	"setpiece/geom"
	"setpiece/internal/picture/raster"
	"setpiece/internal/research/questions"
	qt "setpiece/internal/research/questions/questionstest"
	"setpiece/internal/spatial/plan"
	"setpiece/physics"
	"setpiece/scene"
)

// A listener resolves the words of a request with the saved scene and mask, and with no margins.
type listener struct {
	*setpiece.Result
	ids     map[int]string
	centers map[int]r2.Point
}

var clause = regexp.MustCompile(`^the (.+?) that (is further left than|is further right than|is nearest to|rests on|has the same colour as) (.+)$`)

func (l listener) resolve(words string) (found []int) {
	object := func(mark int) *scene.Object { return l.Scene.Object(l.ids[mark]) }
	color := func(mark int) string { return l.Graph.Object(l.ids[mark]).Color }
	if m := clause.FindStringSubmatch(words); m != nil {
		candidates, anchors := l.resolve("the "+m[1]), l.resolve(m[3])
		if len(anchors) != 1 || len(candidates) < 2 { // there must be a distractor
			return nil
		}
		a := anchors[0]
		away := func(mark int) float64 { return l.centers[mark].Sub(l.centers[a]).Norm() }
		return slices.DeleteFunc(slices.Clone(candidates), func(c int) bool {
			return !map[string]bool{
				"is further left than": l.centers[c].X < l.centers[a].X, "is further right than": l.centers[c].X > l.centers[a].X,
				"is nearest to": !slices.ContainsFunc(candidates, func(o int) bool { return away(o) < away(c) }),
				"rests on":      slices.Contains(object(c).RestingOn, l.ids[a]), "has the same colour as": color(c) == color(a),
			}[m[2]]
		})
	}
	for mark := range l.centers {
		name := object(mark).Name
		if slices.Contains([]string{"the " + name, "the " + color(mark) + " " + name, groupWords[sortOf(name).Group], sortOf(name).Need}, words) {
			found = append(found, mark)
		}
	}
	return found
}

func TestEachExpressionIsTrueOfJustItsKey(t *testing.T) {
	s := qt.Make(t, Tasks(), "grasp-refer", questions.Options{PerCell: 2})
	if len(s.Questions) != 7*2 {
		t.Errorf("%d questions, with warnings %q", len(s.Questions), s.Warnings)
	}
	scenes, request := qt.Scenes(t, s), regexp.MustCompile(`"(?:Hand me )?(.*)\."`)
	qt.Solves(t, s, func(q *questions.Question) string {
		truth := qt.Facts[referTruth](t, q)
		l, counts := listener{scenes(q), truth.Marks, map[int]r2.Point{}}, map[int]float64{}
		for p, mark := range qt.Picture(t, s, truth.Mask).(*image.Gray).Pix {
			if m := int(mark); m > 0 {
				counts[m]++
				l.centers[m] = l.centers[m].Add(r2.Point{X: float64(p % width), Y: float64(p / width)}.Sub(l.centers[m]).Mul(1 / counts[m]))
			}
		}
		return fmt.Sprint("marks ", l.resolve(request.FindStringSubmatch(q.Prompt)[1]))
	})
	qt.AtChance(t, s, 1, func(*questions.Question, *rand.Rand) string { return "1" })
	qt.AtChance(t, s, 5, func(q *questions.Question, random *rand.Rand) string {
		return strconv.Itoa(1 + random.IntN(len(qt.Facts[referTruth](t, q).Marks)))
	})
}

func TestPlansFollowTheRuleOfTheirPrompt(t *testing.T) {
	s := qt.Make(t, Tasks(), "grasp-plan", questions.Options{PerCell: 2})
	scenes, wanted := qt.Scenes(t, s), regexp.MustCompile(`pick up object (\d+)`)
	target := func(q *questions.Question) int {
		mark, _ := strconv.Atoi(wanted.FindStringSubmatch(q.Prompt)[1])
		return mark
	}
	qt.Solves(t, s, func(q *questions.Question) string {
		ids, steps := qt.Facts[planTruth](t, q).Marks, []string{}
		object := func(mark int) *scene.Object { return scenes(q).Scene.Object(ids[mark]) }
		body := func(o *scene.Object) physics.Body {
			return physics.Body{Shape: physics.NewShape(o.Mesh, o.Scale), Pose: o.Pose}
		}
		var remove func(int)
		remove = func(mark int) {
			for other := range ids {
				if slices.Contains(object(other).RestingOn, ids[mark]) {
					remove(other)
				}
			}
			if step := fmt.Sprint("remove ", mark); !slices.Contains(steps, step) {
				steps = append(steps, step)
			}
		}
		for mark, id := range ids {
			if gap, _ := physics.Distance(body(object(mark)), body(object(target(q))), 1); mark != target(q) && gap < 0.02 && !slices.Contains(object(target(q)).RestingOn, id) {
				remove(mark)
			}
		}
		return strings.Join(append(steps, fmt.Sprint("pick ", target(q))), ", ")
	})
	qt.AtChance(t, s, 100, func(q *questions.Question, random *rand.Rand) (steps string) {
		others := slices.DeleteFunc(random.Perm(len(qt.Facts[planTruth](t, q).Marks)), func(i int) bool { return i+1 == target(q) })
		for _, i := range others[:strings.Count(q.Answer, ",")] {
			steps += fmt.Sprint("remove ", i+1, ", ")
		}
		return fmt.Sprint(steps, "pick ", target(q))
	})
}

func TestRankingsAgreeWithAMaskFromAbove(t *testing.T) {
	s := qt.Make(t, Tasks(), "grasp-rank", questions.Options{PerCell: 2})
	scenes := qt.Scenes(t, s)
	qt.Solves(t, s, func(q *questions.Question) string {
		truth := qt.Facts[rankTruth](t, q)
		var others []geom.Instance
		for _, o := range scenes(q).Scene.Objects {
			if o.ID != truth.Target {
				others = append(others, o.Instance)
			}
		}
		view := overhead(scenes(q).Scene.Bounds().Grow(0.05), 1200, 1200)
		mask, contacts := raster.New(others).Mask(view), map[string]int{}
		var order []string
		for i, g := range truth.Grips {
			order = append(order, strconv.Itoa(i+1))
			for _, f := range g.Fingers {
				covered := 0
				for k := range 21 * 21 {
					x, y, _ := view.Project(plan.Lift(f.World(r2.Point{X: f.Half.X * (float64(k%21)/10 - 1), Y: f.Half.Y * (float64(k/21)/10 - 1)}), 0))
					covered += min(1, 1+mask.At(int(math.Floor(x)), int(math.Floor(y))))
				}
				contacts[order[i]] += min(1, covered)
			}
		}
		slices.SortStableFunc(order, func(a, b string) int { return cmp.Compare(contacts[a], contacts[b]) })
		return strings.Join(order, ", ")
	})
	qt.AtChance(t, s, 200, func(q *questions.Question, random *rand.Rand) string {
		return strings.Join(questions.Shuffled(random, strings.Split(q.Answer, ", ")), ", ")
	})
}

func TestASeedRepeats(t *testing.T) {
	qt.Repeats(t, Tasks(), "grasp-refer", questions.Options{PerCell: 1, With: []string{"expression=name"}})
}
