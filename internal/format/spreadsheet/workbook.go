package spreadsheet

import (
	"fmt"
	"slices"
	"strings"
)

// IsWorkbook reports whether a file's extension, with its dot, is that of an Excel workbook.
func IsWorkbook(extension string) bool {
	return slices.Contains([]string{".xlsx", ".xlsm"}, strings.ToLower(extension))
}

// ReadWorkbook returns the visible sheets that have a header, as match judges its names, or else the
// first that holds anything. It names the others that do. A cell is read without its format, and a
// formula as its last result.
func ReadWorkbook(data []byte, match func(name string) Match) (tables []*Table, skipped []string, _ error) {
	all, err := sheets(data)
	if err != nil {
		return nil, nil, fmt.Errorf("it cannot be read as a workbook (%w); save it as CSV, or as .xlsx with no password", err)
	}
	surest := Unrelated
	for _, t := range all {
		t.findHeader(match)
		surest = max(surest, t.sureness)
	}
	for i, t := range all {
		if t.sureness >= Likely || t.sureness == surest && (surest > Unrelated || i == 0) {
			tables = append(tables, t)
		} else {
			skipped = append(skipped, t.Sheet)
		}
	}
	return tables, skipped, nil
}
