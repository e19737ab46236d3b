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
	panelWidth  = 240
	valueWidth  = 52 // of the column of means beside a panel
	panelGap    = 36
	panelsInRow = 3
	lineHeight  = 26
	panelMargin = 36 // above and below the lines of a panel
	letterWidth = 7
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
		left = max(left, 24+letterWidth*utf8.RuneCountInString(labels[i]))
	}
	const across = panelWidth + valueWidth + panelGap
	down := lineHeight*len(rows) + 2*panelMargin
	width, bottom := left+min(len(shown), panelsInRow)*across, down*((len(shown)-1)/panelsInRow+1)
	var b strings.Builder
	fmt.Fprintf(&b, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="Helvetica, Arial, sans-serif" font-size="12" fill="#1f2328">`+"\n", width, bottom+lineHeight)
	fmt.Fprintf(&b, "<desc>%s</desc>\n"+`<rect width="100%%" height="100%%" fill="#fff"/>`+"\n", html.EscapeString(oneLine(strings.Join(r.notes(), " "))))
	for i, c := range shown {
		fmt.Fprintf(&b, `<g transform="translate(%d %d)">`+"\n", left+i%panelsInRow*across, i/panelsInRow*down+panelMargin)
		if i%panelsInRow == 0 {
			for j, label := range labels {
				fmt.Fprintf(&b, `<text x="-14" y="%d" dy="4" text-anchor="end">%s</text>`+"\n", middleOf(j), html.EscapeString(label))
			}
		}
		c.panel(&b, rows)
		b.WriteString("</g>\n")
	}
	fmt.Fprintf(&b, `<text x="%d" y="%d" fill="#656d76">Means over prompts, with 95%% bootstrap intervals.</text>`+"\n", left, bottom+lineHeight/2)
	return b.String() + "</svg>\n"
}

func middleOf(row int) int { return row*lineHeight + lineHeight/2 }

// span returns what a panel's axis must cover: all of a share, a time from zero, or else the intervals.
func (c column) span(rows []Row) (low, high float64) {
	if strings.HasSuffix(c.title, "%") {
		return 0, 100
	}
	low, high = math.Inf(1), math.Inf(-1)
	for _, row := range rows {
		if e := row.Figures[c.figure]; e.Prompts > 0 {
			low, high = min(low, e.Low), max(high, e.High)
		}
	}
	if c.figure == Seconds {
		low = 0
	}
	return low, high
}

func (c column) panel(b *strings.Builder, rows []Row) {
	first, last, step := ticks(c.span(rows))
	x := func(v float64) float64 { return (v/step - first) / (last - first) * panelWidth }
	bottom := len(rows) * lineHeight
	fmt.Fprintf(b, `<text y="-12" font-weight="bold">%s</text>`+"\n", c.title)
	for n := first; n <= last; n++ {
		at := x(n * step)
		fmt.Fprintf(b, `<line x1="%.1f" x2="%.1f" y2="%d" stroke="#e2e0da"/>`, at, at, bottom)
		fmt.Fprintf(b, `<text x="%.1f" y="%d" dy="16" text-anchor="middle" fill="#656d76">%.5g</text>`+"\n", at, bottom, n*step)
	}
	for i, row := range rows {
		e, y, value := row.Figures[c.figure], middleOf(i), absent
		if e.Prompts > 0 {
			fmt.Fprintf(b, `<line x1="%.1f" x2="%.1f" y1="%d" y2="%d" stroke="#2f5fd0" stroke-width="2"/>`, x(e.Low), x(e.High), y, y)
			fmt.Fprintf(b, `<circle cx="%.1f" cy="%d" r="4" fill="#2f5fd0"/>`, x(e.Mean), y)
			value = c.format(e.Mean)
		}
		fmt.Fprintf(b, `<text x="%d" y="%d" dy="4" text-anchor="end">%s</text>`+"\n", panelWidth+valueWidth, y, value)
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
