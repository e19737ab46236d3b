package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"setpiece/internal/spatial/measure"
	"setpiece/scenegraph"
)

// The graph is drawn in columns, with each subject to the left of its target. A relation is a chain
// of cells, one in each column that it crosses, so that its line and its label cover no object.
const (
	maxDrawn    = 80 // objects or relations
	longestName = 28 // characters
	// In pixels.
	letter, padding, rowHeight, columnGap = 7.6, 24.0, 42.0, 36.0
)

// A diagram is a graph laid out for SVG. It has no cells if the graph is too large to draw.
type diagram struct {
	Width, Height float64
	Cells         []*cell
	Lines         []line
}

// A cell is an object, a relation's label or, with no text, a point that a line passes.
type cell struct {
	Text, Class string
	X, Y, Width float64 // X is its left side and Y its middle
	column      int
	neighbours  []*cell
}

// Middle is the x of the cell's middle.
func (c *cell) Middle() float64 { return c.X + c.Width/2 }

type line struct{ Path, Class string }

func newCell(text, class string, column int) *cell {
	if utf8.RuneCountInString(text) > longestName {
		text = fmt.Sprintf("%.*s…", longestName-1, text)
	}
	width := padding
	for _, r := range text {
		if width += letter; r >= 0x2e80 { // East Asian scripts and emoji
			width += letter
		}
	}
	return &cell{Text: text, Class: class, Width: width, column: column}
}

func draw(g *scenegraph.Graph, measured *measure.Report) (d diagram) {
	if len(g.Objects) > maxDrawn || len(g.Relations) > maxDrawn {
		return d
	}
	nodes := map[string]*cell{}
	node := func(ref, class string) *cell {
		id, _ := scenegraph.SplitCopy(ref)
		if nodes[id] == nil {
			text := id
			if o := g.Object(id); o != nil && o.Copies() > 1 {
				text = fmt.Sprintf("%d × %s", o.Copies(), id)
			}
			nodes[id] = newCell(text, class, 0)
			d.Cells = append(d.Cells, nodes[id])
		}
		return nodes[id]
	}
	for _, o := range g.Objects {
		node(o.ID, "object")
	}
	ends := make([][2]*cell, len(g.Relations))
	for i, r := range g.Relations {
		ends[i] = [2]*cell{node(r.Subject, "object"), node(cmp.Or(r.Target, r.Subject), "place")}
	}
	rank(ends)

	var chains [][]*cell
	for i, r := range g.Relations {
		class := "met"
		if slices.ContainsFunc(measured.Relations, func(f measure.Finding) bool { return f.Index == i && !f.Met }) {
			class = "unmet"
		}
		chain := link(ends[i][0], ends[i][1], label(r), class)
		d.Cells, chains = append(d.Cells, chain[1:len(chain)-1]...), append(chains, chain)
	}
	d.arrange()
	for _, chain := range chains {
		d.Lines = append(d.Lines, line{path(chain), chain[1].Class})
	}
	return d
}

func label(r scenegraph.Relation) string {
	text := string(r.Type)
	if r.Type == scenegraph.Rotation {
		text = fmt.Sprintf("turned %g°", r.Angle)
	}
	if extra := strings.TrimSpace(r.Part + " " + r.Second); extra != "" {
		text += " (" + extra + ")"
	}
	return text
}

// rank gives each object an even column. A relation that would close a loop runs backward.
func rank(ends [][2]*cell) {
	targets := map[*cell][]*cell{}
	var reaches func(from, to *cell, seen map[*cell]bool) bool
	reaches = func(from, to *cell, seen map[*cell]bool) bool {
		if from == to || seen[from] {
			return from == to
		}
		seen[from] = true
		return slices.ContainsFunc(targets[from], func(next *cell) bool { return reaches(next, to, seen) })
	}
	var forward [][2]*cell
	for _, e := range ends {
		if !reaches(e[1], e[0], map[*cell]bool{}) {
			targets[e[0]], forward = append(targets[e[0]], e[1]), append(forward, e)
		}
	}
	for range forward {
		for _, e := range forward {
			e[1].column = max(e[1].column, e[0].column+2)
		}
	}
	for range forward { // then each subject closes up on its nearest target
		for _, e := range forward {
			e[0].column = slices.MinFunc(targets[e[0]], func(a, b *cell) int { return a.column - b.column }).column - 2
		}
	}
}

// link returns the cells from a subject to its target, of which the second is the label.
func link(from, to *cell, text, class string) []*cell {
	step := cmp.Or(cmp.Compare(to.column, from.column), 1)
	chain := []*cell{from, newCell(text, class, from.column+step)}
	for column := from.column + 2*step; (to.column-column)*step > 0; column += step {
		chain = append(chain, newCell("", class, column))
	}
	chain = append(chain, to)
	for i, c := range chain[1:] {
		c.neighbours, chain[i].neighbours = append(c.neighbours, chain[i]), append(chain[i].neighbours, c)
	}
	return chain
}

// arrange sets every cell's place, sorting each column by where its cells' neighbours are.
func (d *diagram) arrange() {
	var columns [][]*cell
	for _, c := range d.Cells {
		for len(columns) <= c.column {
			columns = append(columns, nil)
		}
		c.Y, columns[c.column] = float64(len(columns[c.column])), append(columns[c.column], c)
		d.Height = max(d.Height, rowHeight*float64(len(columns[c.column])))
	}
	for sweep := range 7 {
		side := 1 - 2*(sweep%2)
		for i := range columns {
			if side > 0 {
				i = len(columns) - 1 - i
			}
			slices.SortStableFunc(columns[i], func(a, b *cell) int { return cmp.Compare(a.pull(side), b.pull(side)) })
			for row, c := range columns[i] {
				c.Y = d.Height * (float64(row) + 0.5) / float64(len(columns[i]))
			}
		}
	}
	for _, column := range columns {
		width := 0.0
		for _, c := range column {
			width = max(width, c.Width)
		}
		for _, c := range column {
			if c.Text == "" {
				c.Width = width
			}
			c.X = d.Width + columnGap/2 + (width-c.Width)/2
		}
		d.Width += width + columnGap
	}
}

// pull is the mean height of the cell's neighbours on one side, or its own if it has none there.
func (c *cell) pull(side int) float64 {
	sum, n := 0.0, 0.0
	for _, other := range c.neighbours {
		if other.column == c.column+side {
			sum, n = sum+other.Y, n+1
		}
	}
	if n == 0 {
		return c.Y
	}
	return sum / n
}

// path returns the SVG path through a chain.
func path(chain []*cell) string {
	var b strings.Builder
	for i, to := range chain[1:] {
		from := chain[i]
		x1, x2, through := from.X+from.Width, to.X, to.X+to.Width
		if to.column < from.column {
			x1, x2, through = from.X, to.X+to.Width, to.X
		}
		fmt.Fprintf(&b, "M%.0f %.0fC%.0f %.0f %.0f %.0f %.0f %.0f", x1, from.Y, (x1+x2)/2, from.Y, (x1+x2)/2, to.Y, x2, to.Y)
		if to.Text == "" {
			fmt.Fprintf(&b, "H%.0f", through)
		}
	}
	return b.String()
}
