package prompts

import (
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"setpiece/internal/fault"
)

// headerRows is how far down a header is looked for, below a title and notes.
const headerRows = 20

type row struct {
	line  int
	cells []string
}

// filled counts the cells that hold something.
func (r row) filled() (n int) {
	for _, cell := range r.cells {
		if strings.TrimSpace(cell) != "" {
			n++
		}
	}
	return n
}

// A table is the rows of a text that are not blank, as one separator splits them.
type table struct {
	separator rune
	rows      []row
	err       error // what ended the reading early
	header    int   // the row, or -1
	sureness  int   // of the header
}

// split reads a table. A quote inside a cell is plain text, but one that opens a cell must close
// it, since the rows after it would otherwise vanish into that cell.
func split(text string, separator rune, column string) *table {
	t := &table{separator: separator, header: -1}
	t.rows, t.err = readRows(text, separator, false)
	if t.err != nil && separator == '\t' {
		t.rows, t.err = plainRows(text), nil // many programs write TSV with no quoting at all
	} else if errors.Is(t.err, csv.ErrBareQuote) || errors.Is(t.err, csv.ErrQuote) {
		spans := func(r row) bool {
			return slices.ContainsFunc(r.cells, func(c string) bool { return strings.Contains(c, "\n") })
		}
		if rows, err := readRows(text, separator, true); err == nil && !slices.ContainsFunc(rows[min(len(rows), len(t.rows)):], spans) {
			t.rows, t.err = rows, nil
		}
	}
	for i, r := range t.rows[:min(len(t.rows), headerRows)] {
		sureness, _ := best(r.cells, column)
		if sureness > unrelated && r.filled() > 1 {
			sureness += certain // a title stands alone in its row
		}
		if sureness > t.sureness {
			t.header, t.sureness = i, sureness
		}
		if t.sureness >= certain {
			break
		}
	}
	return t
}

func readRows(text string, separator rune, lazy bool) (rows []row, _ error) {
	in := csv.NewReader(strings.NewReader(text))
	in.Comma, in.FieldsPerRecord, in.LazyQuotes = separator, -1, lazy
	if separator != '\t' && strings.Contains(text, string(separator)+` "`) {
		in.TrimLeadingSpace = true // as in: 1, "a cup, a plate"
	}
	for {
		cells, err := in.Read()
		if err == io.EOF {
			return rows, nil
		} else if err != nil {
			return rows, err
		}
		line, _ := in.FieldPos(0)
		if r := (row{line, cells}); r.filled() > 0 {
			rows = append(rows, r)
		}
	}
}

func plainRows(text string) (rows []row) {
	for i, line := range strings.Split(text, "\n") {
		if r := (row{i + 1, strings.Split(line, "\t")}); r.filled() > 0 {
			rows = append(rows, r)
		}
	}
	return rows
}

// regular reports whether most rows have the same several cells.
func (t *table) regular() bool {
	widths, most := map[int]int{}, 0
	for _, r := range t.rows {
		if widths[len(r.cells)]++; len(r.cells) > 1 {
			most = max(most, widths[len(r.cells)])
		}
	}
	return 2*most > len(t.rows)
}

// detect returns the reading of text with the surest header or, without one, with regular rows.
func detect(text, extension, column string) *table {
	separators := []rune{',', ';', '\t', '|'}
	if extension == ".tsv" || extension == ".tab" {
		separators = []rune{'\t', ',', ';', '|'}
	}
	if first, rest, _ := strings.Cut(text, "\n"); len(first) == len("sep=;") && strings.HasPrefix(first, "sep=") { // Excel's hint
		separators, text = []rune{rune(first[len("sep=")])}, "\n"+rest
	}
	var chosen *table
	for _, separator := range separators {
		t := split(text, separator, column)
		if chosen == nil || t.sureness > chosen.sureness || chosen.header < 0 && t.regular() && !chosen.regular() {
			chosen = t
		}
	}
	return chosen
}

// looksLikeTable reports whether text with no telling extension starts with a header of several columns.
func looksLikeTable(text string) bool {
	first, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return detect(first, "", "").sureness >= certain+likely
}

func (r *reader) readTable(text, extension string) error {
	name := r.column
	number, notNumber := strconv.Atoi(name)
	if notNumber == nil {
		name = ""
	}
	t := detect(text, extension, name)
	if parse, ok := errors.AsType[*csv.ParseError](t.err); ok {
		return fault.Inputf(`%s: line %d: a quote is left open; close it, and write "" for a quote inside a cell`, r.name, parse.StartLine)
	} else if t.err != nil {
		return fault.Inputf("%s: %w; mend its first line", r.name, t.err)
	}
	if len(t.rows) == 0 {
		return nil
	}
	names := t.rows[max(t.header, 0)].cells
	if t.header < 0 {
		widest := slices.MaxFunc(t.rows[:min(len(t.rows), headerRows)], func(a, b row) int { return cmp.Compare(a.filled(), b.filled()) })
		if names = widest.cells; r.column == "" && !t.regular() {
			return r.readColumn(t, 0, -1, 1) // lines of text, some with commas
		}
		if r.column == "" && widest.filled() == 1 {
			return r.readColumn(t, slices.IndexFunc(names, func(c string) bool { return strings.TrimSpace(c) != "" }), -1, len(names))
		}
		if notNumber == nil && number >= 1 && number <= len(names) {
			r.warnf("no header was found, so its first row is taken as a prompt")
			return r.readColumn(t, number-1, -1, len(names))
		}
	}
	prompt, err := promptColumn(names, r.column)
	if err != nil {
		return fault.Inputf("%s: %w", r.name, err)
	}
	return r.readColumn(t, prompt, idColumn(names, prompt), len(names))
}

// readColumn takes the prompts from the rows under the header, which has width cells. When the
// prompt is the last, cells past it are the rest of a sentence that was not quoted.
func (r *reader) readColumn(t *table, prompt, id, width int) error {
	for _, line := range t.rows[t.header+1:] {
		cells := line.cells
		for len(cells) > 0 && strings.TrimSpace(cells[len(cells)-1]) == "" {
			cells = cells[:len(cells)-1]
		}
		cell := func(i int) string {
			if i < 0 || i >= len(cells) {
				return ""
			}
			return cells[i]
		}
		switch {
		case len(cells) <= width:
			r.add(line.line, cell(id), cell(prompt))
		case prompt == width-1:
			r.add(line.line, cell(id), strings.Join(cells[prompt:], string(t.separator)))
		default:
			return fault.Inputf("%s: line %d: it has %d cells, and the header %d; put quotes around a cell that holds %q", r.name, line.line, len(cells), width, t.separator)
		}
	}
	return nil
}
