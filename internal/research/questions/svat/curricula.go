package svat

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"setpiece/internal/picture/raster"
	"setpiece/internal/research/questions"
)

const curriculaDir = "curricula"

// easier gives, for each curriculum, the levels that its first step has in place of a cell's own.
var easier = map[string]questions.Cell{
	"background":  {"background": "1"},
	"objects":     {"objects": "easy"},
	"distractors": {"distractors": "0"},
	"all":         {"background": "1", "objects": "easy", "distractors": "0"},
}

// A chat is one line of a training file. Its images stand, in order, for the parts of type "image".
type chat struct {
	Messages []message `json:"messages"`
	Images   []string  `json:"images"`
}

type message struct {
	Role    string `json:"role"`
	Content []part `json:"content"`
}

type part struct {
	Type string `json:"type"`
	Text string `json:"text,omitempty"`
}

// curricula writes both steps of each curriculum, with examples drawn from the job's cells.
// Their seeds are not those of any question.
func (a *artist) curricula(ctx context.Context) error {
	j := a.job
	hard, err := a.step(ctx, nil)
	if err != nil {
		return err
	}
	for name, levels := range easier {
		easy, err := a.step(ctx, levels)
		if err != nil {
			return err
		}
		j.Write(path.Join(curriculaDir, name, "step-1.jsonl"), easy)
		j.Write(path.Join(curriculaDir, name, "step-2.jsonl"), hard)
	}
	return nil
}

func (a *artist) step(ctx context.Context, levels questions.Cell) ([]byte, error) {
	j := a.job
	lines := make([]string, j.Training+j.Training%2)
	err := j.Each(ctx, len(lines), func(i int) error {
		cell := questions.Pick(j.Rand("training cell", i/2), j.Cells)
		for factor, level := range levels {
			cell = cell.With(factor, level)
		}
		p, pictures, err := a.pose(ctx, cell, j.Rand("training", levels, i), i%2 == 0)
		asked := append([]part{{"text", p.prompt(cell) + questions.Closing("yes or no")}}, slices.Repeat([]part{{Type: "image"}}, len(pictures))...)
		c := chat{Messages: []message{{"user", asked}, {"assistant", []part{{"text", fmt.Sprint("Answer: ", questions.Word(p.Labels[examples]))}}}}}
		for _, picture := range pictures {
			c.Images = append(c.Images, j.Keep(path.Join(curriculaDir, "pictures"), ".png", raster.PNG(picture)))
		}
		lines[i] = questions.JSON(c) + "\n"
		return err
	})
	return []byte(strings.Join(questions.Shuffled(j.Rand("training order", levels), lines), "")), err
}
