package spreadsheet

import (
	"bytes"
	"encoding/csv"
	"strings"
)

// Text returns a cell that a spreadsheet shows as text, and never runs as a formula.
func Text(cell string) string {
	if start := strings.TrimLeft(cell, " \t\r\n"); start != "" && strings.ContainsRune("=+-@", rune(start[0])) {
		return "'" + cell
	}
	return cell
}

// CSV returns rows as a file, with the byte-order mark by which Excel knows UTF-8.
func CSV(rows [][]string) []byte {
	file := bytes.NewBufferString("\ufeff")
	_ = csv.NewWriter(file).WriteAll(rows) // a buffer takes all
	return file.Bytes()
}
