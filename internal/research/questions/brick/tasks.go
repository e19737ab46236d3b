package brick

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"setpiece/internal/research/questions"
)

const (
	family   = "bricks"
	pictured = "The picture shows lettered bricks that are stacked in columns."
)

// Tasks returns the tasks of the brick world.
func Tasks() []questions.Task {
	return []questions.Task{{
		Name: "brick", Family: family, About: "The order in which to lift bricks to get one, from text or a picture",
		Factors: []questions.Factor{
			{Name: "columns", Levels: []string{"1", "3"}},
			{Name: "input", Levels: []string{"coordinates", "relations", "color", "bw", "color-apart", "bw-apart"}},
		},
		Skip:    func(c questions.Cell) bool { return c["columns"] == "1" && strings.HasSuffix(c["input"], "-apart") },
		PerCell: 50, Tables: [][]string{{"columns", "input"}}, Make: makeWalls,
	}, {
		Name: "brick-spacing", Family: family, About: "The order in which to lift bricks that are drawn further and further apart",
		Factors: []questions.Factor{
			{Name: "sweep", Levels: []string{"horizontal", "vertical", "both", "plus-0.3", "times-2", "times-4"}},
			{Name: "gap", Levels: strings.Fields("0.1 0.2 0.3 0.4 0.5 0.6 0.7 0.8 0.9 1.0")},
		},
		PerCell: 50, Tables: [][]string{{"sweep"}, {"sweep", "gap"}}, Make: makeWalls,
	}, {
		Name: "brick-scene", Family: family, About: "The order in which to lift things that are stacked in a 3D scene",
		Factors: []questions.Factor{{Name: "visual", Levels: []string{"perspective"}}},
		PerCell: 50, Sites: true, Make: makeStacks,
	}}
}

// makeWalls shows the same walls in every cell, so that only the telling differs.
func makeWalls(ctx context.Context, j *questions.Job) error {
	return j.Each(ctx, j.PerCell, func(item int) error {
		for _, cell := range j.Cells {
			columns := 3
			if cell["columns"] == "1" {
				columns = 1
			}
			random := j.Rand("wall", columns, item)
			w := newWall(random, columns)
			q := removal(w.order())
			q.Factors, q.Scene = cell, j.Layout(w)
			told := pictured
			switch input := cell["input"]; input {
			case "coordinates":
				told = w.coordinates()
			case "relations":
				told = w.relations(random)
			default:
				across, up := gaps(cell)
				q.Images, q.NeedsPicture = []string{j.Picture(w.picture(strings.HasPrefix(input, "color"), across, up))}, true
			}
			q.Prompt = told + request("brick", w.Target)
			j.Add(item, q, map[string]string{"target": w.Target})
		}
		return nil
	})
}

// gaps returns the space between columns and between levels, in widths of a brick.
func gaps(cell questions.Cell) (across, up float64) {
	gap, _ := strconv.ParseFloat(cell["gap"], 64) // zero where the task has no such factor
	switch cell["sweep"] {
	case "horizontal":
		return gap, 0
	case "vertical":
		return 0, gap
	case "both":
		return gap, gap
	case "plus-0.3":
		return gap + 0.3, gap
	case "times-2":
		return 2 * gap, gap
	case "times-4":
		return 4 * gap, gap
	}
	if strings.HasSuffix(cell["input"], "-apart") {
		return 1, 0
	}
	return 0, 0
}

// removal starts a question whose answer is an order. Its chance is that of a guesser who is told
// how many things to name.
func removal(order []string, total int) questions.Question {
	q := questions.Question{Format: questions.Bricks, Answer: strings.Join(order, ", "), Chance: 1}
	for i := 1; i < len(order); i++ {
		q.Chance /= float64(total - i)
	}
	return q
}

func request(noun, target string) string {
	return fmt.Sprintf("\n\nYou lift one %[1]s at a time, and only when nothing is left above it in its stack. You want %[1]s %[2]s, with as few lifts as possible. "+
		"What do you lift, and in which order?", noun, target) + questions.Closing("the letters in that order, separated by commas and ending with "+target)
}
