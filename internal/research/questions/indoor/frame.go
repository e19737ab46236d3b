package indoor

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/golang/geo/r2"

	"setpiece/internal/research/questions"
	"setpiece/scene"
)

// A grid is numbered marks on the floor, in rows from the highest Y and each from the lowest X.
type grid struct {
	rows [][]mark
	step float64
}

type mark struct {
	number int
	at     r2.Point
}

// newGrid has a mark at the given point, so that an object there needs no rounding and no move.
func newGrid(room *scene.Room, through r2.Point, random *rand.Rand) grid {
	const along = 7 // marks on the longer side: more would crowd at eye level
	g := grid{step: math.Ceil(100*max(room.Width, room.Depth)/along) / 100}
	line := func(through, length float64) (places []float64) {
		reach := max(length/2-g.step/8, math.Abs(through)+1e-9)
		for k := -2 * along; k <= 2*along; k++ {
			if at := through + float64(k)*g.step; math.Abs(at) <= reach {
				places = append(places, at)
			}
		}
		return places
	}
	xs, ys := line(through.X, room.Width), line(through.Y, room.Depth)
	numbers := random.Perm(len(xs) * len(ys))
	for _, y := range slices.Backward(ys) {
		var row []mark
		for _, x := range xs {
			row, numbers = append(row, mark{numbers[0] + 1, r2.Point{X: x, Y: y}}), numbers[1:]
		}
		g.rows = append(g.rows, row)
	}
	return g
}

func (g grid) all() []mark { return slices.Concat(g.rows...) }

func (g grid) nearest(p r2.Point) mark {
	return slices.MinFunc(g.all(), func(a, b mark) int { return cmp.Compare(a.at.Sub(p).Norm(), b.at.Sub(p).Norm()) })
}

// A frame is one way of naming the places of a room.
type frame struct {
	room *scene.Room
	kind string // a level of the coordinates
	grid grid
}

func (f frame) marked() bool { return f.kind == marks || f.kind == marksText }

// length turns metres into whole centimetres or into thousandths of the room's longer side.
func (f frame) length(metres float64) float64 {
	if f.kind == normalized {
		return math.Round(1000*metres/max(f.room.Width, f.room.Depth)) / 1000
	}
	return math.Round(100 * metres)
}

func (f frame) size(s r2.Point) []float64 { return []float64{f.length(s.X), f.length(s.Y)} }

func (f frame) point(p r2.Point) []float64 { return f.size(p.Add(f.half())) }

func (f frame) half() r2.Point { return r2.Point{X: f.room.Width / 2, Y: f.room.Depth / 2} }

// corners go anticlockwise from the origin.
func (f frame) corners() [4]r2.Point {
	return r2.RectFromCenterSize(r2.Point{}, f.half().Mul(2)).Vertices()
}

func (f frame) sayLength(metres float64) string {
	if f.kind == normalized {
		return figure(f.length(metres))
	}
	return figure(f.length(metres)) + " cm"
}

func (f frame) sayPlace(p r2.Point) string {
	if f.marked() {
		return "mark " + strconv.Itoa(f.grid.nearest(p).number)
	}
	return pair(f.point(p))
}

func figure(v float64) string { return strconv.FormatFloat(math.Round(1000*v)/1000, 'f', -1, 64) }

func pair(v []float64) string { return "(" + figure(v[0]) + ", " + figure(v[1]) + ")" }

// positions returns where each mark is, or nil in a frame without marks.
func (f frame) positions() map[int][2]float64 {
	if !f.marked() {
		return nil
	}
	at := map[int][2]float64{}
	for _, m := range f.grid.all() {
		at[m.number] = [2]float64(f.point(m.at))
	}
	return at
}

var pictureWords = map[string]string{
	sketch:      "The picture is a sketch of the room's plan.",
	topDown:     "The picture shows the room from straight above.",
	perspective: "The picture shows the room at a slant from above, with the nearer walls taken away.",
	eyeLevel:    "The picture shows the room from eye level, with the nearest wall taken away.",
}

// preamble tells of the room, the picture and the coordinates. With no picture to carry them, plain
// marks are listed by their numbers, which keeps the question answerable and is not the table.
func (f frame) preamble(visual string, table bool) string {
	var text strings.Builder
	fmt.Fprintf(&text, "A rectangular room measures %s along X and %s along Y. ", f.sayLength(f.room.Width), f.sayLength(f.room.Depth))
	text.WriteString("On its plan the origin is the bottom left corner, X grows to the right and Y grows towards the top. ")
	if f.kind == normalized {
		text.WriteString("All lengths and coordinates are fractions of the room's longer side.")
	} else {
		text.WriteString("Lengths and coordinates are in centimetres.")
	}
	if visual != noPicture {
		text.WriteString(" " + pictureWords[visual] + " Arrows show the two axes.")
	}
	if !f.marked() {
		return text.String()
	}
	fmt.Fprintf(&text, "\n\nMarks lie on the floor in a square grid, %s apart, and are numbered at random.", f.sayLength(f.grid.step))
	if visual != noPicture {
		text.WriteString(" The picture shows every mark, in grey where furniture stands over it or before it.")
	}
	if table || f.kind == marksText {
		text.WriteString(" Here they are as on the plan, with the top row first:")
		for _, row := range f.grid.rows {
			text.WriteString("\n" + questions.JSON(numbersOf(row)))
		}
	} else if visual == noPicture {
		text.WriteString(" They are at:")
		for _, m := range slices.SortedFunc(slices.Values(f.grid.all()), func(a, b mark) int { return a.number - b.number }) {
			fmt.Fprintf(&text, " %d=%s", m.number, pair(f.point(m.at)))
		}
	}
	return text.String()
}

func numbersOf(row []mark) (numbers []int) {
	for _, m := range row {
		numbers = append(numbers, m.number)
	}
	return numbers
}

// bearing returns the paper's angle of a direction: whole degrees clockwise from +Y.
func bearing(front r2.Point) int {
	return (int(math.Round(math.Atan2(front.X, front.Y)*180/math.Pi)) + 360) % 360
}
