// Package svat asks for a rule that is shown and never told, after "Can Vision Language Models Learn
// from Visual Demonstrations of Ambiguous Spatial Reasoning?".
package svat

import (
	"context"
	"fmt"
	"image"
	"image/draw"
	"math/rand/v2"
	"slices"
	"strconv"

	"setpiece/internal/research/questions"
)

// Tasks returns the one task. Its defaults are the columns of the paper's table.
func Tasks() []questions.Task {
	return []questions.Task{{
		Name: "svat", Family: "demonstrations", About: "Whether an object is well placed, judging by four labelled examples",
		Factors: []questions.Factor{
			{Name: "background", Levels: []string{"1", "2", "3", "4", "5"}, Default: []string{"5"}},
			{Name: "objects", Levels: []string{"easy", "shape", "tshape", "tool", "hard"}},
			{Name: "distractors", Levels: []string{"0", "1", "2", "3", "4"}, Default: []string{"0", "2"}},
			{Name: "text", Levels: []string{"none", "guide"}},
		},
		PerCell: 20, Tables: [][]string{{"background"}, {"distractors", "text"}, {"distractors", "text", "objects"}}, Trains: true, Make: makeAll,
	}}
}

func makeAll(ctx context.Context, j *questions.Job) error {
	a, most := &artist{job: j}, 2*j.Pairs(0)
	err := j.Each(ctx, most*len(j.Cells), func(n int) error {
		cell, item := j.Cells[n/most], n%most
		if item >= 2*j.Pairs(n/most) {
			return nil
		}
		// The text is no part of the seed, so the cells that differ only in it share their pictures.
		p, pictures, err := a.pose(ctx, cell, j.Rand("svat", cell.With("text", ""), item), item%2 == 0)
		if err != nil {
			return err
		}
		q := questions.Question{
			Prompt: p.prompt(cell) + questions.Closing("yes or no"), Format: questions.YesNo, Answer: questions.Word(p.Labels[examples]),
			Chance: 0.5, NeedsPicture: true, Factors: cell, Scene: j.Layout(p),
		}
		for _, picture := range pictures {
			q.Images = append(q.Images, j.Picture(picture))
		}
		j.Add(item, q, map[string]string{"target": p.Objects[0]})
		return nil
	})
	if err != nil || j.Training == 0 {
		return err
	}
	return a.curricula(ctx)
}

// pose returns a puzzle of a cell with its five pictures, which have the same background and objects.
func (a *artist) pose(ctx context.Context, cell questions.Cell, random *rand.Rand, answer bool) (puzzle, []*image.NRGBA, error) {
	distractors, _ := strconv.Atoi(cell["distractors"]) // the levels are numbers
	p := newPuzzle(random, questions.Shuffled(random, names(cell["objects"]))[:1+distractors], answer)
	background, err := a.background(ctx, cell["background"], random)
	if err != nil {
		return p, nil, err
	}
	pictures := make([]*image.NRGBA, examples+1)
	for i := range pictures {
		pictures[i] = &image.NRGBA{Pix: slices.Clone(background.Pix), Stride: background.Stride, Rect: background.Rect}
	}
	for o, name := range p.Objects {
		sprite, err := a.sprite(ctx, cell["objects"], name, random)
		if err != nil {
			return p, nil, err
		}
		for i, at := range p.Centers[o] {
			draw.Draw(pictures[i], sprite.Rect.Add(image.Pt(at[0]-spriteSide/2, at[1]-spriteSide/2)), sprite, image.Point{}, draw.Over)
		}
	}
	return p, pictures, nil
}

func (p puzzle) prompt(cell questions.Cell) string {
	question := "Is everything as it should be?"
	if cell["text"] == "guide" {
		question = fmt.Sprintf("Is the %s where it should be?", p.Objects[0])
	}
	text := fmt.Sprintf("The same question is asked of five pictures, and the same unstated rule answers it each time: %q\n", question)
	for i, label := range p.Labels[:examples] {
		text += fmt.Sprintf("\nPicture %d: %s", i+1, questions.Word(label))
	}
	return text + "\n\nWhat is the answer for picture 5?"
}
