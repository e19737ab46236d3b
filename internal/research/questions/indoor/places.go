package indoor

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/golang/geo/r2"

	"setpiece"
	"setpiece/internal/research/questions"
)

// placeTruth is the truth of an S1 question.
type placeTruth struct {
	questions.PointsTruth
	Marks map[int][2]float64 `json:"marks,omitempty"`
}

func makePlaces(ctx context.Context, j *questions.Job) error {
	err := j.Each(ctx, j.PerCell, func(item int) error {
		return search(ctx, j, item, func(r *setpiece.Result) bool {
			if r.Scene.Room == nil {
				return false
			}
			random := j.Rand("s1", item)
			st, source := newStage(bare(r.Scene.Room), slant(random)), j.Scene(r)
			g := newGrid(st.room, r2.Point{}, random)
			for _, cell := range j.Cells {
				f := frame{st.room, cell["coordinates"], g}
				ask := askPoint
				if f.marked() {
					ask = askMark
				}
				q := ask(f, cell["ask"], j.Rand("s1", item, cell["ask"]))
				q.Prompt = f.preamble(cell["visual"], false) + "\n\n" + q.Prompt
				q.Factors, q.Scene, q.Images = cell, source, st.pictures(j, cell["visual"], f)
				q.NeedsPicture = f.kind == marks && q.Images != nil
				truth := placeTruth{questions.PointsTruth{Tolerance: 0.5}, f.positions()}
				if f.kind == normalized {
					truth.Tolerance = 0.005
				}
				j.Add(item, q, truth)
			}
			return true
		})
	})
	return j.Explain(err, "a room")
}

// slant returns the azimuth of a perspective view.
func slant(random *rand.Rand) float64 {
	return questions.Pick(random, []float64{-30, -20, 20, 30}) * degree
}

func askPoint(f frame, ask string, random *rand.Rand) questions.Question {
	q := questions.Question{Format: questions.Points}
	if ask == "corners" {
		var corners []string
		for _, c := range f.corners() {
			corners = append(corners, pair(f.point(c)))
		}
		q.Prompt = "What are the coordinates of the four corners of the floor?" + questions.Closing("the four points, each as (x, y)")
		q.Answer = strings.Join(corners, ", ")
		return q
	}
	from := r2.Point{X: (random.Float64() - 0.5) * 0.4 * f.room.Width, Y: (random.Float64() - 0.5) * 0.9 * f.room.Depth}
	offset := (0.05 + 0.24*random.Float64()) * f.room.Width
	q.Prompt = fmt.Sprintf("On the plan, which point lies %s to the %s of %s?", f.sayLength(offset), ask, f.sayPlace(from)) + questions.Closing("the point as (x, y)")
	to := f.point(from) // the sum is of the rounded numbers, which are all that the prompt tells
	if ask == "left" {
		to[0] -= f.length(offset)
	} else {
		to[0] += f.length(offset)
	}
	q.Answer = pair(to)
	return q
}

func askMark(f frame, ask string, random *rand.Rand) questions.Question {
	q, rows, count := questions.Question{Format: questions.Marks}, f.grid.rows, float64(len(f.grid.all()))
	if ask == "corners" {
		top, bottom := rows[0], rows[len(rows)-1]
		q.Prompt = "Which mark is nearest to each of the four corners of the floor?" + questions.Closing("the four numbers, separated by commas")
		q.Answer = fmt.Sprintf("%d, %d, %d, %d", bottom[0].number, bottom[len(top)-1].number, top[len(top)-1].number, top[0].number)
		q.Chance = 24 / max(24, count*(count-1)*(count-2)*(count-3))
		return q
	}
	row := questions.Pick(random, rows)
	from := random.IntN(len(row))
	q.Prompt = fmt.Sprintf("On the plan, which mark is the next one to the %s of mark %d?", ask, row[from].number) + questions.Closing(`its number, or "none" if there is no mark on that side`)
	to := from + 1
	if ask == "left" {
		to = from - 1
	}
	// The best blind guess is "none", which is right for one column.
	if q.Answer, q.Chance = "none", 1/float64(len(row)); to >= 0 && to < len(row) {
		q.Answer = strconv.Itoa(row[to].number)
	}
	return q
}
