package eval

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A table is text, with its header as the first row.
type table struct {
	title string
	rows  [][]string
}

const (
	allPrompts = "all prompts"
	absent     = "–" // in place of a figure that does not apply
)

// tables lays the report out: one set by its groups, or several sets group by group.
func (r *Report) tables() (list []table) {
	figures := func(row Row) map[Figure]Estimate { return row.Figures }
	if len(r.scores) == 1 {
		name := r.Rows[0].Set
		return []table{r.table(name, r.Rows, headlines, figures), r.table(name+", in detail", r.Rows, details, figures)}
	}
	if slices.ContainsFunc(r.Rows, func(row Row) bool { return row.Group != "" && row.Figures[Made].Prompts > 1 }) {
		for _, group := range r.groups {
			list = append(list, r.table(group, r.rowsOf(group), headlines, figures))
		}
	} else if len(r.groups) > 0 { // each group is one prompt
		for _, c := range r.present(headlines) {
			list = append(list, r.pivot(c))
		}
	}
	all := r.rowsOf("")
	return append(list,
		r.table("All prompts", all, headlines, figures),
		r.table("Paired differences from "+all[0].Set, all[1:], headlines, func(row Row) map[Figure]Estimate { return row.Differences }),
		r.table("In detail", all, details, figures),
	)
}

func (r *Report) rowsOf(group string) []Row {
	return slices.DeleteFunc(slices.Clone(r.Rows), func(row Row) bool { return row.Group != group })
}

// label names a row by what sets it apart from its neighbours.
func (r *Report) label(row Row) string {
	if len(r.scores) == 1 {
		return cmp.Or(row.Group, allPrompts)
	}
	return row.Set
}

func (r *Report) table(title string, rows []Row, among []column, values func(Row) map[Figure]Estimate) table {
	shown := r.present(among)
	t := table{title, [][]string{{"", "Scenes"}}}
	for _, c := range shown {
		t.rows[0] = append(t.rows[0], c.title)
	}
	for _, row := range rows {
		cells := []string{r.label(row), strconv.Itoa(row.Scenes)}
		for _, c := range shown {
			cells = append(cells, c.cell(values(row)[c.figure]))
		}
		t.rows = append(t.rows, cells)
	}
	return t
}

// pivot shows one figure for each set and group, as the paper's Table 1 does.
func (r *Report) pivot(c column) table {
	t := table{c.title, [][]string{append([]string{""}, r.groups...)}}
	for _, set := range r.rowsOf("") {
		cells := []string{set.Set}
		for _, group := range r.groups {
			var e Estimate
			if i := slices.IndexFunc(r.Rows, func(row Row) bool { return row.Set == set.Set && row.Group == group }); i >= 0 {
				e = r.Rows[i].Figures[c.figure]
			}
			cells = append(cells, c.cell(e))
		}
		t.rows = append(t.rows, cells)
	}
	return t
}

// cell shows an estimate, with its interval if that has any width and the figure is a headline.
func (c column) cell(e Estimate) string {
	switch {
	case e.Prompts == 0:
		return absent
	case c.format(e.Low) == c.format(e.High) || !slices.Contains(headlines, c):
		return c.format(e.Mean)
	}
	return fmt.Sprintf("%s [%s, %s]", c.format(e.Mean), c.format(e.Low), c.format(e.High))
}

func (c column) format(v float64) string {
	text := strconv.FormatFloat(v, 'f', c.decimals, 64)
	if strings.Trim(text, "-0.") == "" {
		return strings.TrimPrefix(text, "-")
	}
	return text
}

// notes say how to read the tables.
func (r *Report) notes() (notes []string) {
	if slices.ContainsFunc(r.Rows, func(row Row) bool { return row.Figures[Made].Prompts > 1 }) {
		notes = append(notes, fmt.Sprintf("Means over prompts, with 95%% bootstrap intervals from %d resamples of the prompts.", resamples))
	}
	for _, c := range r.present(headlines) {
		if words := r.provenance(c.figure); words != "" && c.figure != CLIPMax {
			notes = append(notes, cmp.Or(map[Figure]string{CLIPMean: "CLIP", Navigable: "CNT to ACC"}[c.figure], strings.TrimSuffix(c.title, " %"))+": "+words)
		}
	}
	return notes
}

// oneLine keeps a user's text from breaking a table or commanding a terminal.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// Markdown returns the tables and their notes, padded so that they also read well as plain text.
func (r *Report) Markdown() string {
	escaper := strings.NewReplacer(`\`, `\\`, "|", `\|`, "<", `\<`, "*", `\*`, "_", `\_`, "`", "\\`", "](", `]\(`)
	var b strings.Builder
	for _, t := range r.tables() {
		widths := make([]int, len(t.rows[0]))
		for _, row := range t.rows {
			for i, cell := range row {
				row[i] = escaper.Replace(oneLine(cell))
				widths[i] = max(widths[i], utf8.RuneCountInString(row[i]), 3)
			}
		}
		rule := []string{strings.Repeat("-", widths[0])}
		for _, width := range widths[1:] {
			rule = append(rule, strings.Repeat("-", width-1)+":")
		}
		fmt.Fprintf(&b, "### %s\n\n", escaper.Replace(oneLine(t.title)))
		for _, row := range slices.Insert(t.rows, 1, rule) {
			fmt.Fprintf(&b, "| %-*s |", widths[0], row[0])
			for i, cell := range row[1:] {
				fmt.Fprintf(&b, " %*s |", widths[i+1], cell)
			}
			b.WriteByte('\n')
		}
		b.WriteByte('\n')
	}
	for _, note := range r.notes() {
		fmt.Fprintf(&b, "- %s\n", escaper.Replace(oneLine(note)))
	}
	return strings.TrimRight(b.String(), "\n") + "\n"
}

// latex returns the tables for a document that uses booktabs and adjustbox.
func (r *Report) latex() string {
	escaper := strings.NewReplacer(
		`\`, `\textbackslash{}`, "&", `\&`, "%", `\%`, "$", `\$`, "#", `\#`, "_", `\_`, "{", `\{`, "}", `\}`, "~", `\textasciitilde{}`,
		"^", `\textasciicircum{}`, "<", `\textless{}`, ">", `\textgreater{}`, "|", `\textbar{}`, "[", "{[}", "]", "{]}", "*", "{*}",
		"–", "--", "−", "$-$", "×", `$\times$`, "°", `$^\circ$`,
	)
	escape := func(text string) string { return escaper.Replace(oneLine(text)) }
	var b strings.Builder
	b.WriteString("% Needs \\usepackage{booktabs,adjustbox}\n")
	for n, t := range r.tables() {
		caption := t.title + "."
		if n == 0 {
			caption = strings.Join(append([]string{caption}, r.notes()...), " ")
		}
		fmt.Fprintf(&b, "\n\\begin{table}\n\\centering\n\\caption{%s}\n\\adjustbox{max width=\\linewidth}{\\begin{tabular}{l%s}\n\\toprule\n", escape(caption), strings.Repeat("r", len(t.rows[0])-1))
		for i, row := range t.rows {
			for j, cell := range row {
				row[j] = escape(cell)
			}
			if b.WriteString(strings.Join(row, " & ") + " \\\\\n"); i == 0 {
				b.WriteString("\\midrule\n")
			}
		}
		b.WriteString("\\bottomrule\n\\end{tabular}}\n\\end{table}\n")
	}
	return b.String()
}
