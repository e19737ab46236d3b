package grasp

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"setpiece/internal/research/questions"
	"setpiece/internal/spatial/measure"
)

// A neighbour blocks a grasp within a finger's thickness. So that nobody must judge millimetres
// from a picture, a target has no neighbour between these two gaps, in metres.
const tight, roomy = 0.012, 0.045

// planTruth is the truth of a planning question.
type planTruth struct {
	questions.PlanTruth
	Marks map[int]string `json:"marks"`
}

// blockers returns what must go before the target is picked, highest first. It reports false if
// anything about that is unclear.
func (c *clutter) blockers(target *thing) (list []*thing, plain bool) {
	for _, t := range c.things {
		if t == target || t.Carries(target.Item) {
			continue
		}
		switch gap := measure.Gap(t.Item, target.Item); {
		case target.Carries(t.Item) || gap <= tight && !slices.ContainsFunc(c.things, func(o *thing) bool { return o.Carries(t.Item) != o.Carries(target.Item) }):
			list = append(list, t)
		case gap < roomy:
			return nil, false
		}
	}
	for _, t := range c.things {
		if t != target && !slices.Contains(list, t) && slices.ContainsFunc(list, func(b *thing) bool { return b.Carries(t.Item) }) {
			list = append(list, t)
		}
	}
	slices.SortStableFunc(list, func(a, b *thing) int { return cmp.Compare(len(a.Pile()), len(b.Pile())) })
	return list, target.plain && !slices.ContainsFunc(list, func(t *thing) bool { return !t.plain })
}

func askPlan(j *questions.Job, cell questions.Cell, c *clutter, random *rand.Rand) (q questions.Question, _ any, ok bool) {
	for _, target := range questions.Shuffled(random, c.visible()) {
		blockers, plain := c.blockers(target)
		if !plain || (len(blockers) == 0) != (cell["setting"] == "isolated") {
			continue
		}
		truth := planTruth{questions.PlanTruth{Before: [][2]int{}}, c.ids()}
		var steps []string
		for _, b := range blockers {
			steps = append(steps, fmt.Sprint("remove ", b.mark))
		}
		for _, upper := range c.visible() {
			for _, lower := range c.visible() {
				if lower.Carries(upper.Item) {
					truth.Before = append(truth.Before, [2]int{upper.mark, lower.mark})
				}
			}
		}
		above := overhead(c.bounds, width, height)
		q = questions.Question{
			Format: questions.Plan, Answer: strings.Join(append(steps, fmt.Sprint("pick ", target.mark)), ", "), Chance: planChance(len(c.visible())-1, len(blockers)),
			Images: append(c.pictures(j), j.Picture(c.marked(c.drawing.Picture(above, questions.Look()), c.drawing.Mask(above)))),
		}
		q.Prompt = fmt.Sprintf("The first picture is what a robot's camera sees. The second is the same view with each object tinted and numbered, and the third is from straight above.\n\n"+
			"The robot must pick up object %d. Whatever rests on it, or stands beside it closer than a finger's thickness (2 cm), has to be removed first; what it rests on does not. "+
			"Nothing can be removed while something rests on it. Give the shortest plan.", target.mark) +
			questions.Closing(fmt.Sprintf(`the steps, separated by commas: a "remove NUMBER" for each object in the way, if there is any, and then "pick %d"`, target.mark))
		return q, truth, true
	}
	return q, nil, false
}

// planChance is that of a guesser who is told how many of the others to remove.
func planChance(others, blockers int) float64 {
	chance := 1.0
	for i := range blockers {
		chance *= float64(i+1) / float64(others-i)
	}
	return chance
}
