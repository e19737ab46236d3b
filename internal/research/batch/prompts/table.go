package prompts

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"setpiece/internal/base/fault"
	"setpiece/internal/base/textfile"
	"setpiece/internal/format/spreadsheet"
)

func looksLikeTable(text string) bool {
	return spreadsheet.StartsWithHeader(text, func(name string) spreadsheet.Match { return rank(name, "") })
}

// match ranks the names of a header. A column chosen by its number says nothing of them.
func (r *reader) match(name string) spreadsheet.Match {
	if _, err := strconv.Atoi(r.column); err == nil {
		return rank(name, "")
	}
	return rank(name, r.column)
}

func (r *reader) readTable(text, extension string) error {
	t, err := spreadsheet.Read(text, extension, r.match)
	if err != nil {
		return fault.Inputf("%s: %w", r.name, err)
	}
	return r.addTable(t)
}

// readWorkbook makes a group of each sheet, if several hold prompts.
func (r *reader) readWorkbook() error {
	data, err := textfile.ReadBytes(r.name)
	if err != nil {
		return err
	}
	tables, skipped, err := spreadsheet.ReadWorkbook(data, r.match)
	if err != nil {
		return fault.Inputf("%s: %w", r.name, err)
	}
	if len(skipped) > 0 {
		r.warnf("skipped the sheets %s, which have no column called prompt", quoted(skipped))
	}
	book := r.group
	for _, t := range tables {
		if len(tables) > 1 {
			r.group = book + "-" + t.Sheet
		}
		if err := r.addTable(t); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) addTable(t *spreadsheet.Table) error {
	if len(t.Rows) == 0 {
		return nil
	}
	names := t.Rows[max(t.Header, 0)].Cells
	if t.Header < 0 {
		top := t.Rows[:min(len(t.Rows), spreadsheet.HeaderRows)]
		widest := slices.MaxFunc(top, func(a, b spreadsheet.Row) int { return cmp.Compare(a.Filled(), b.Filled()) })
		number, _ := strconv.Atoi(r.column) // zero for a name
		switch names = widest.Cells; {
		case r.column == "" && idColumn(top[0].Cells, -1) >= 0: // a header, but not of prompts
			names = top[0].Cells
		case r.column == "" && !t.Regular(): // lines of text, some with commas
			return r.readHeadless(t, 0, 1)
		case r.column == "" && widest.Filled() == 1:
			return r.readHeadless(t, slices.IndexFunc(names, func(c string) bool { return strings.TrimSpace(c) != "" }), len(names))
		case number >= 1 && number <= len(names):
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

// readHeadless takes every row as a prompt. One word over sentences may be a header of another name, which it tells of.
func (r *reader) readHeadless(t *spreadsheet.Table, prompt, width int) error {
	before := len(r.Prompts)
	if err := r.readColumn(t, prompt, -1, width); err != nil {
		return err
	}
	if read := r.Prompts[before:]; len(read) > 1 && !strings.Contains(read[0].Text, " ") && strings.Contains(read[1].Text, " ") {
		r.warnf("its first row, %.40q, is taken as a prompt; if that is a header, give it to --column", read[0].Text)
	}
	return nil
}

// readColumn takes the prompts, and any ids, from the rows under the header, which has width cells.
func (r *reader) readColumn(t *spreadsheet.Table, prompt, id, width int) error {
	for _, row := range t.Rows[t.Header+1:] {
		cells, err := t.Cells(row, width, prompt == width-1)
		switch {
		case err != nil:
			return fault.Inputf("%s: %w", r.name, err)
		case id < 0:
			r.add(row.Line, "", cells[prompt])
		default:
			r.add(row.Line, cells[id], cells[prompt])
		}
	}
	return nil
}
