package eval

import (
	"fmt"
	"html"
	"math"
	"strings"
	"unicode/utf8"
)

// The plot's measures, in pixels.
const (
	panelWidth  = 250
	panelGap    = 36
	panelsInRow = 3
	lineHeight  = 26
	panelMargin = 36 // above and below the lines of a panel
)

// plot returns an SVG with a panel for each headline figure, and in it each row's mean and interval.
func (r *Report) plot() string {
	rows, shown := r.Rows, r.present(headlines)
	if len(r.scores) > 1 {
		rows = r.rowsOf("")
	}
	labels, left := make([]string, len(rows)), 0
	for i, row := range rows {
		labels[i] = fmt.Sprintf("%.48s", oneLine(r.label(row)))
		left = max(left, 24+7*utf8.RuneCountInString(labels[i]))
	}
	height := lineHeight*len(rows) + 2*panelMargin
	width, bottom := left+min(len(shown), panelsInRow)*(panelWidth+panelGap), height*((len(shown)-1)/panelsInRow+1)
	var b strings.Builder
	fmt.Fprintf(&b, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="Helvetica, Arial, sans-serif" font-size="12" fill="#1f2328">`+"\n", width, bottom+8)
	fmt.Fprintf(&b, "<desc>%s</desc>\n"+`<rect width="100%%" height="100%%" fill="#fff"/>`+"\n", html.EscapeString(oneLine(strings.Join(r.notes(), " "))))
	for i, c := range shown {
		fmt.Fprintf(&b, `<g transform="translate(%d %d)">`+"\n", left+i%panelsInRow*(panelWidth+panelGap), i/panelsInRow*height+panelMargin)
		for j, label := range labels {
			if i%panelsInRow == 0 {
				fmt.Fprintf(&b, `<text x="-14" y="%d" text-anchor="end">%s</text>`+"\n", j*lineHeight+lineHeight/2+4, html.EscapeString(label))
			}
		}
		c.panel(&b, rows)
		b.WriteString("</g>\n")
	}
	return b.String() + "</svg>\n"
}

func (c column) panel(b *strings.Builder, rows []Row) {
	low, high := math.Inf(1), math.Inf(-1)
	for _, row := range rows {
		if e := row.Figures[c.figure]; e.Prompts > 0 {
			low, high = min(low, e.Low), max(high, e.High)
		}
	}
	if strings.HasSuffix(c.title, "%") {
		low, high = 0, 100
	}
	first, last, step := ticks(low, high)
	x := func(v float64) float64 { return (v/step - first) / (last - first) * panelWidth }
	bottom := len(rows) * lineHeight
	fmt.Fprintf(b, `<text y="-12" font-weight="bold">%s</text>`+"\n", c.title)
	for n := first; n <= last; n++ {
		at := x(n * step)
		fmt.Fprintf(b, `<line x1="%.1f" x2="%.1[1]f" y2="%d" stroke="#e2e0da"/><text x="%.1[1]f" y="%[3]d" text-anchor="middle" fill="#656d76">%.5[4]g</text>`+"\n", at, bottom, bottom+16, n*step)
	}
	for i, row := range rows {
		if e := row.Figures[c.figure]; e.Prompts > 0 {
			y := i*lineHeight + lineHeight/2
			fmt.Fprintf(b, `<line x1="%.1f" x2="%.1f" y1="%d" y2="%d" stroke="#2f5fd0" stroke-width="2"/>`, x(e.Low), x(e.High), y, y)
			fmt.Fprintf(b, `<circle cx="%.1f" cy="%d" r="4" fill="#2f5fd0"/>`+"\n", x(e.Mean), y)
		}
	}
}

// ticks returns a round step, and the whole multiples of it that enclose a range.
func ticks(low, high float64) (first, last, step float64) {
	const most = 5
	span := high - low
	if span < 1e-6 {
		span = 1
	}
	unit := math.Pow(10, math.Floor(math.Log10(span/most)))
	for _, multiple := range []float64{1, 2, 5, 10} {
		if step = multiple * unit; span/step <= most {
			break
		}
	}
	first = math.Floor(low / step)
	return first, max(first+1, math.Ceil(high/step)), step
}
