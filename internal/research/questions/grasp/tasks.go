// Package grasp asks what a robot must know to pick a thing out of clutter, after "Towards
// Open-World Grasping with Large Vision-Language Models": which thing is meant, what to clear away
// first, and which grasp meets no neighbour.
package grasp

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"

	"setpiece"
	"setpiece/internal/picture/raster"
	"setpiece/internal/research/questions"
)

const family = "grasping"

// Tasks returns the grasping tasks.
func Tasks() []questions.Task {
	return []questions.Task{{
		Name: "grasp-refer", Family: family, About: "Which marked object an expression refers to",
		Factors: []questions.Factor{{Name: "expression", Levels: []string{byName, byAttribute, bySpace, byLook, byMeaning, byHops, byAffordance}}},
		PerCell: 25, Tables: [][]string{{"expression"}}, Sites: true, Make: each(askReferent),
	}, {
		Name: "grasp-plan", Family: family, About: "What to remove before an object can be picked",
		Factors: []questions.Factor{{Name: "setting", Levels: []string{"isolated", "cluttered"}}},
		PerCell: 25, Tables: [][]string{{"setting"}}, Sites: true, Make: each(askPlan),
	}, {
		Name: "grasp-rank", Family: family, About: "The order of top-down grasps, by their contact with neighbours",
		Factors: []questions.Factor{{Name: "grasps", Levels: []string{"3", "4"}}},
		PerCell: 25, Tables: [][]string{{"grasps"}}, Sites: true, Make: each(askRanking),
	}}
}

// An asker returns a question of a cell about some clutter, with its truth, if the clutter allows one.
type asker func(*questions.Job, questions.Cell, *clutter, *rand.Rand) (q questions.Question, truth any, ok bool)

// each gives every cell its question from the first of an item's scenes that allows it, so that
// the cells share scenes and pictures.
func each(ask asker) func(context.Context, *questions.Job) error {
	return func(ctx context.Context, j *questions.Job) error {
		err := j.Each(ctx, j.PerCell, func(item int) error {
			random, open := j.Rand("grasp", item), slices.Clone(j.Cells)
			err := j.Search(ctx, "table", item, inventTable, func(r *setpiece.Result) bool {
				c, ok := newClutter(r, random)
				open = slices.DeleteFunc(open, func(cell questions.Cell) bool {
					if !ok {
						return false
					}
					q, truth, found := ask(j, cell, c, random)
					if found {
						q.Factors, q.Scene, q.NeedsPicture = cell, j.Scene(r), true
						j.Add(item, q, truth)
					}
					return found
				})
				return len(open) == 0
			})
			if errors.Is(err, questions.ErrUnsuited) && len(open) < len(j.Cells) {
				for _, cell := range open {
					j.Warn("the scenes allow too few clear questions with %s", questions.JSON(cell))
				}
				return nil
			}
			return err
		})
		return j.Explain(err, "three or more small things close together that allow a clear question")
	}
}

// referTruth is the truth of a referring question.
type referTruth struct {
	questions.ObjectTruth
	Phrase phrase         `json:"phrase"`
	Marks  map[int]string `json:"marks"`
}

func askReferent(j *questions.Job, cell questions.Cell, c *clutter, random *rand.Rand) (q questions.Question, truth any, ok bool) {
	things := c.visible()
	for _, p := range questions.Shuffled(random, phrases(cell["expression"], things)) {
		target := p.refer(things)
		if target == nil {
			continue
		}
		request := "Hand me " + p.String() + "."
		if p.Need != "" {
			request = p.String()
		}
		q = questions.Question{Format: questions.Object, Answer: strconv.Itoa(target.mark), Chance: 1 / float64(len(things)), Images: c.pictures(j)}
		q.Prompt = fmt.Sprintf("The first picture is what a robot's camera sees. The second is the same view with each object tinted and numbered. "+
			"Left and right are as in the pictures.\n\nSomeone says to the robot: %q Which object should it pick up?", request) + questions.Closing("that object's number")
		return q, referTruth{questions.ObjectTruth{Mask: j.Keep("masks", ".png", raster.PNG(c.marks()))}, p, c.ids()}, true
	}
	return q, nil, false
}

// pictures returns the plain and the marked picture, which are drawn once.
func (c *clutter) pictures(j *questions.Job) []string {
	if c.saved == nil {
		plain := c.drawing.Picture(c.view, questions.Look())
		c.saved = []string{j.Picture(plain), j.Picture(c.marked(plain, c.mask))}
	}
	return slices.Clip(c.saved)
}
