// Package sceneeval measures a room as SceneEval does (Tam et al., 2025), with its thresholds. Where
// that asks a vision model, this goes by the names of the things and the words of the labels.
package sceneeval

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"setpiece/internal/base/fault"
	"setpiece/internal/base/textfile"
	"setpiece/internal/format/spreadsheet"
)

// Labels are what a description asks for.
type Labels struct {
	Counts, Between, WithRoom []Label
}

// A Label asks that so many things, or groups of things, be of a kind or in a relation.
type Label struct {
	Compare  string // eq, lt, gt, le or ge
	Number   int
	Relation string
	Things   []string // their categories, with the anchor first
}

func (l Label) holds(count int) bool {
	return count == l.Number && strings.Contains(l.Compare, "e") || count < l.Number && l.Compare[0] == 'l' || count > l.Number && l.Compare[0] == 'g'
}

// A Key holds the labels of many descriptions.
type Key map[string]Labels

func normal(description string) string {
	return strings.Join(strings.Fields(strings.ToLower(norm.NFKC.String(description))), " ")
}

// For returns the labels of a description.
func (k Key) For(description string) (Labels, bool) {
	labels, ok := k[normal(description)]
	return labels, ok
}

// DescriptionColumn is the column of the labels that has the prompts.
const DescriptionColumn = "description"

var columns = []string{DescriptionColumn, "objcount", "oorel", "oarel"}

// column returns the name in a header's cell, however its words are parted.
func column(cell string) string {
	return strings.NewReplacer(" ", "", "_", "", "-", "").Replace(normal(cell))
}

// ReadKey reads SceneEval's annotations.csv.
func ReadKey(path string) (Key, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	table, err := spreadsheet.Read(text, filepath.Ext(path), func(name string) spreadsheet.Match {
		if slices.Contains(columns, column(name)) {
			return spreadsheet.Certain
		}
		return spreadsheet.Unrelated
	})
	if err != nil {
		return nil, fault.Inputf("%s: %w", path, err)
	}
	var header []string
	if table.Header >= 0 {
		header = table.Rows[table.Header].Cells
	}
	at := make([]int, len(columns))
	for i, name := range columns {
		if at[i] = slices.IndexFunc(header, func(cell string) bool { return column(cell) == name }); at[i] < 0 {
			return nil, fault.Inputf("%s: it lacks one of the columns Description, ObjCount, OORel and OARel; give SceneEval's annotations.csv", path)
		}
	}
	key := Key{}
	for _, row := range table.Rows[table.Header+1:] {
		cells, err := table.Cells(row, len(header), false)
		if err == nil {
			cells = append(cells, make([]string, len(header))...)
			key[normal(cells[at[0]])], err = parseRow(cells[at[1]], cells[at[2]], cells[at[3]])
		}
		if err != nil {
			return nil, fault.Inputf("%s:%d: %w", path, row.Line, err)
		}
	}
	return key, nil
}

func parseRow(counts, between, withRoom string) (l Labels, _ error) {
	var errs [3]error
	l.Counts, errs[0] = parseCell(counts, "eq,1,bed")
	l.Between, errs[1] = parseCell(between, "eq,1,near,0,bed,lamp")
	l.WithRoom, errs[2] = parseCell(withRoom, "eq,1,against,bed,wall")
	return l, errors.Join(errs[:]...)
}

// parseCell reads labels that have the form of an example.
func parseCell(cell, example string) (labels []Label, _ error) {
	const counting, anchored = 3, 6 // fields
	width := strings.Count(example, ",") + 1
	for text := range strings.SplitSeq(cell, ";") {
		fields := strings.Split(strings.ToLower(text), ",")
		for i := range fields {
			fields[i], _, _ = strings.Cut(strings.TrimSpace(fields[i]), ":") // chair:0 is one of several
		}
		if len(fields) == 1 && fields[0] == "" {
			continue
		}
		bad := fmt.Errorf("cannot read the label %.80q; write it like %q", strings.TrimSpace(text), example)
		if len(fields) < width || !slices.Contains([]string{"eq", "lt", "gt", "le", "ge"}, fields[0]) {
			return nil, bad
		}
		number, err := strconv.Atoi(fields[1])
		l := Label{Compare: fields[0], Number: number, Things: fields[2:]}
		if width > counting {
			l.Relation, l.Things = fields[2], fields[3:]
		}
		if width == anchored {
			anchor, notNumber := strconv.Atoi(fields[3])
			if l.Things = fields[4:]; notNumber != nil || anchor < 0 || anchor >= len(l.Things) {
				return nil, bad
			}
			l.Things[0], l.Things[anchor] = l.Things[anchor], l.Things[0]
		}
		if err != nil {
			return nil, bad
		}
		labels = append(labels, l)
	}
	return labels, nil
}
