// Package spreadsheet reads CSV, TSV and Excel workbooks as people save them, and writes CSV that is safe to open.
package spreadsheet

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// HeaderRows is how far down a header is looked for, below a title and notes.
const HeaderRows = 20

// A Match is how surely a name is that of a column that is sought.
type Match int

// The matches, from the weakest.
const (
	Unrelated Match = iota
	Possible
	Likely
	Certain
)

// A Row is one record, with the line that it starts on.
type Row struct {
	Line  int
	Cells []string
}

// Filled counts the cells that hold something.
func (r Row) Filled() (n int) {
	for _, cell := range r.Cells {
		if strings.TrimSpace(cell) != "" {
			n++
		}
	}
	return n
}

// A Table is the rows of a text that are not blank, as one separator splits them.
type Table struct {
	Sheet     string // its name, in a workbook
	Separator rune
	Rows      []Row
	Header    int // the row, or -1

	sureness Match // of the header: its best name, and Certain more if it has several
	err      error // what ended the reading early
}

// IsExtension reports whether a file's extension, with its dot, is that of a table.
func IsExtension(extension string) bool {
	return slices.Contains([]string{".csv", ".tsv", ".tab"}, strings.ToLower(extension))
}

// Read splits text at commas, semicolons, tabs or bars: at the one that gives the surest header, as
// match judges its names, or else regular rows. The file's extension only breaks ties.
func Read(text, extension string, match func(name string) Match) (*Table, error) {
	if inside, fenced := strings.CutSuffix(strings.TrimSpace(text), "\n```"); fenced && strings.HasPrefix(text, "```") { // as a chat gives it
		text = strings.TrimLeftFunc(inside, func(r rune) bool { return r != '\n' })
	}
	t := detect(text, strings.ToLower(extension), match)
	if parse, ok := errors.AsType[*csv.ParseError](t.err); ok {
		return nil, fmt.Errorf(`line %d: a quote is left open; close it, and write "" for a quote inside a cell`, parse.StartLine)
	} else if t.err != nil {
		return nil, fmt.Errorf("%w; mend its first line", t.err)
	}
	return t, nil
}

// StartsWithHeader reports whether the first line of text has several names, and a likely one among them.
func StartsWithHeader(text string, match func(name string) Match) bool {
	first, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return detect(first, "", match).sureness >= Certain+Likely
}

// Regular reports whether most rows have the same several cells.
func (t *Table) Regular() bool {
	widths, most := map[int]int{}, 0
	for _, r := range t.Rows {
		if widths[len(r.Cells)]++; len(r.Cells) > 1 {
			most = max(most, widths[len(r.Cells)])
		}
	}
	return 2*most > len(t.Rows)
}

// Cells returns the cells of a row under a header of some width. If the last column holds free text,
// cells past it are the rest of a sentence that was not quoted; otherwise they are an error.
func (t *Table) Cells(r Row, width int, endsInText bool) ([]string, error) {
	cells := slices.Clone(r.Cells)
	for len(cells) > width && strings.TrimSpace(cells[len(cells)-1]) == "" {
		cells = cells[:len(cells)-1]
	}
	switch {
	case len(cells) <= width:
		return append(cells, make([]string, width-len(cells))...), nil
	case endsInText:
		return append(cells[:width-1], strings.Join(cells[width-1:], string(t.Separator))), nil
	}
	return nil, fmt.Errorf("line %d: it has %d cells, and the header %d; put quotes around a cell that holds %q", r.Line, len(cells), width, t.Separator)
}

func detect(text, extension string, match func(string) Match) *Table {
	separators := []rune{',', ';', '\t', '|'}
	if extension == ".tsv" || extension == ".tab" {
		separators = []rune{'\t', ',', ';', '|'}
	}
	if first, rest, _ := strings.Cut(text, "\n"); len(first) == len("sep=;") && strings.HasPrefix(first, "sep=") { // Excel's hint
		separators, text = []rune{rune(first[len("sep=")])}, "\n"+rest
	}
	var chosen *Table
	for _, separator := range separators {
		t := split(text, separator)
		t.findHeader(match)
		if chosen == nil || t.sureness > chosen.sureness || chosen.Header < 0 && t.Regular() && !chosen.Regular() {
			chosen = t
		}
	}
	return chosen
}

func (t *Table) findHeader(match func(string) Match) {
	t.Header = -1
	for i, r := range t.Rows[:min(len(t.Rows), HeaderRows)] {
		sureness := Unrelated
		for _, name := range r.Cells {
			sureness = max(sureness, match(name))
		}
		if sureness > Unrelated && r.Filled() > 1 {
			sureness += Certain // a title stands alone in its row
		}
		if sureness > t.sureness {
			t.Header, t.sureness = i, sureness
		}
		if t.sureness >= Certain {
			return
		}
	}
}

// split takes a quote inside a cell as plain text. One that opens a cell must close it, since the
// rows after it would otherwise vanish into that cell.
func split(text string, separator rune) *Table {
	t := &Table{Separator: separator}
	t.Rows, t.err = readRows(text, separator, false)
	if t.err != nil && separator == '\t' {
		t.Rows, t.err = plainRows(text), nil // many programs write TSV with no quoting at all
	} else if errors.Is(t.err, csv.ErrBareQuote) || errors.Is(t.err, csv.ErrQuote) {
		spans := func(r Row) bool {
			return slices.ContainsFunc(r.Cells, func(c string) bool { return strings.Contains(c, "\n") })
		}
		if rows, err := readRows(text, separator, true); err == nil && !slices.ContainsFunc(rows[min(len(rows), len(t.Rows)):], spans) {
			t.Rows, t.err = rows, nil
		}
	}
	return t
}

func readRows(text string, separator rune, lazy bool) (rows []Row, _ error) {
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
		if r := (Row{line, cells}); r.Filled() > 0 {
			rows = append(rows, r)
		}
	}
}

func plainRows(text string) (rows []Row) {
	for i, line := range strings.Split(text, "\n") {
		if r := (Row{i + 1, strings.Split(line, "\t")}); r.Filled() > 0 {
			rows = append(rows, r)
		}
	}
	return rows
}
