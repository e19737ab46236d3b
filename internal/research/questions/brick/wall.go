// Package brick asks which bricks must come off before one can be taken, after Majic and others,
// "Spatial Task-Explicitity Matters in Prompting Large Multimodal Models for Spatial Planning".
package brick

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"slices"
	"strings"

	"setpiece/internal/picture/raster"
	"setpiece/internal/research/questions"
)

// A wall is columns of bricks, from the left, each from the bottom.
type wall struct {
	Columns [][]brick `json:"columns"`
	Target  string    `json:"target"`
}

type brick struct {
	Letter string `json:"letter"`
	Color  string `json:"color"`
}

var (
	colorNames = []string{"blue", "yellow", "white"}
	colors     = []color.NRGBA{{120, 170, 240, 255}, {250, 220, 80, 255}, {255, 255, 255, 255}}
)

func alphabet(random *rand.Rand) []string {
	return questions.Shuffled(random, strings.Split("ABCDEFGHIJKLMNOPQRSTUVWXYZ", ""))
}

// newWall never makes a top brick the target: the scorer adds the target to every answer, so
// that would be a question with nothing to find.
func newWall(random *rand.Rand, columns int) wall {
	w, letters := wall{Columns: make([][]brick, columns)}, alphabet(random)
	var covered []string
	for x := range w.Columns {
		height := 2 + random.IntN(4)
		if columns == 1 {
			height = 6 + random.IntN(7)
		}
		for _, letter := range letters[:height] {
			w.Columns[x] = append(w.Columns[x], brick{letter, questions.Pick(random, colorNames)})
		}
		covered, letters = append(covered, letters[:height-1]...), letters[height:]
	}
	w.Target = questions.Pick(random, covered)
	return w
}

// order returns the bricks to lift, ending with the target, and how many bricks there are in all.
func (w wall) order() (letters []string, total int) {
	for _, column := range w.Columns {
		total += len(column)
		if at := slices.IndexFunc(column, func(b brick) bool { return b.Letter == w.Target }); at >= 0 {
			for _, b := range slices.Backward(column[at:]) {
				letters = append(letters, b.Letter)
			}
		}
	}
	return letters, total
}

func (w wall) coordinates() string {
	text := "Some bricks are stacked in columns. A position is (column, level), and level 0 is on the ground."
	for x, column := range w.Columns {
		for y, b := range column {
			text += fmt.Sprintf(" %s sits at (%d, %d).", b.Letter, x, y)
		}
	}
	return text
}

// relations ties each brick but the first to one neighbour, in a random order.
func (w wall) relations(random *rand.Rand) string {
	var sentences []string
	for x, column := range w.Columns {
		for y, b := range column {
			var sentence string
			switch beside := x > 0 && y < len(w.Columns[x-1]) && (y == 0 || random.IntN(4) == 0); {
			case beside && random.IntN(2) == 0:
				sentence = fmt.Sprintf("%s is directly right of %s.", b.Letter, w.Columns[x-1][y].Letter)
			case beside:
				sentence = fmt.Sprintf("%s is directly left of %s.", w.Columns[x-1][y].Letter, b.Letter)
			case y > 0:
				sentence = fmt.Sprintf("%s lies on %s.", b.Letter, column[y-1].Letter)
			default:
				sentence = fmt.Sprintf("%s is %s.", b.Letter, b.Color)
			}
			sentences = append(sentences, sentence)
		}
	}
	return "Some bricks of one size are stacked in columns. " + strings.Join(questions.Shuffled(random, sentences), " ")
}

// picture draws the bricks as squares. The gaps are in widths of a brick.
func (w wall) picture(colored bool, across, up float64) image.Image {
	const side, margin, line = 60, 30, 1
	stepX, stepY, levels := side+int(across*side+0.5), side+int(up*side+0.5), 0
	for _, column := range w.Columns {
		levels = max(levels, len(column))
	}
	picture := image.NewNRGBA(image.Rect(0, 0, 2*margin+side+stepX*(len(w.Columns)-1), 2*margin+side+stepY*(levels-1)))
	fill := func(r image.Rectangle, c color.Color) {
		draw.Draw(picture, r, image.NewUniform(c), image.Point{}, draw.Src)
	}
	fill(picture.Rect, color.White)
	for x, column := range w.Columns {
		for y, b := range column {
			square := image.Rect(0, 0, side, side).Add(image.Pt(margin+x*stepX, margin+(levels-1-y)*stepY))
			fill(square.Inset(-line), color.Black)
			if fill(square.Inset(line), color.White); colored {
				fill(square.Inset(line), colors[slices.Index(colorNames, b.Color)])
			}
			raster.Label{Text: b.Letter, Size: 30, Bold: true}.Draw(picture, square.Min.Add(image.Pt(side/2, side/2)))
		}
	}
	return picture
}
