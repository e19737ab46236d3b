package spreadsheet

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"path"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// The text of a workbook is read here because merely loading excelize would add about half to the
// time of a short command. The tests read what excelize writes.

// The limits of a workbook, which is a zip file of XML parts.
const (
	maxUnzipped = 128 << 20 // bytes
	maxCells    = 10_000_000
)

type (
	xlsxWorkbook struct {
		Sheets []struct {
			Name  string `xml:"name,attr"`
			State string `xml:"state,attr"`
			Part  string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
	}
	xlsxLinks struct {
		Links []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:"Type,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	xlsxSheet struct {
		Rows []struct {
			Number int        `xml:"r,attr"`
			Cells  []xlsxCell `xml:"c"`
		} `xml:"sheetData>row"`
	}
	xlsxCell struct {
		Place  string   `xml:"r,attr"` // such as "B7"; if empty, it follows the cell before
		Type   string   `xml:"t,attr"`
		Value  string   `xml:"v"`
		Inline xlsxText `xml:"is"`
	}
	xlsxText struct {
		Plain string   `xml:"t"`
		Runs  []string `xml:"r>t"` // of a text in several styles
	}
)

// An xlsx is an open workbook, with what is left of its limits.
type xlsx struct {
	files        *zip.Reader
	shared       []string
	bytes, cells int64
}

// sheets returns the visible sheets that hold something.
func sheets(data []byte) (tables []*Table, _ error) {
	files, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	x := &xlsx{files: files, bytes: maxUnzipped, cells: maxCells}
	var book xlsxWorkbook
	var links xlsxLinks
	if err := cmp.Or(x.read("workbook.xml", &book), x.read("_rels/workbook.xml.rels", &links)); err != nil {
		return nil, err
	}
	var shared struct {
		Texts []xlsxText `xml:"si"`
	}
	parts := map[string]string{}
	for _, link := range links.Links {
		if parts[link.ID] = link.Target; path.Base(link.Type) == "sharedStrings" {
			if err := x.read(link.Target, &shared); err != nil {
				return nil, err
			}
		}
	}
	for _, text := range shared.Texts {
		x.shared = append(x.shared, text.String())
	}
	for _, s := range book.Sheets {
		if cmp.Or(s.State, "visible") != "visible" {
			continue
		}
		rows, err := x.rows(parts[s.Part])
		if err != nil {
			return nil, err
		}
		if len(rows) > 0 {
			tables = append(tables, &Table{Sheet: s.Name, Rows: rows})
		}
	}
	return tables, nil
}

// read decodes a part, named as the workbook links to it.
func (x *xlsx) read(name string, into any) error {
	if !path.IsAbs(name) {
		name = path.Join("/xl", name)
	}
	part, err := x.files.Open(name[1:])
	if err != nil {
		return err
	}
	defer part.Close()
	info, err := part.Stat() // archive/zip holds a part to the size that it states.
	if err != nil {
		return err
	}
	if info.Size() < 0 || info.Size() > x.bytes {
		return fmt.Errorf("unzipped, it is past the limit of %d MiB", maxUnzipped>>20)
	}
	x.bytes -= info.Size()
	return xml.NewDecoder(part).Decode(into)
}

// rows returns those of a sheet that are not blank, all of one width.
func (x *xlsx) rows(part string) (rows []Row, _ error) {
	var sheet xlsxSheet
	if err := x.read(part, &sheet); err != nil {
		return nil, err
	}
	line, width := 0, 0
	for _, row := range sheet.Rows {
		line = cmp.Or(row.Number, line+1)
		var cells []string
		column := 0
		for _, cell := range row.Cells {
			column = cmp.Or(columnOf(cell.Place), column+1)
			text, err := x.text(cell)
			if err != nil {
				return nil, fmt.Errorf("row %d: %w", line, err)
			}
			if text != "" {
				cells = widened(cells, column)
				cells[column-1] = text
			}
		}
		if r := (Row{line, cells}); r.Filled() > 0 {
			rows, width = append(rows, r), max(width, len(cells))
		}
		if int64(len(rows)*width) > x.cells {
			return nil, fmt.Errorf("it is past the limit of %d cells", maxCells)
		}
	}
	x.cells -= int64(len(rows) * width)
	for i := range rows {
		rows[i].Cells = widened(rows[i].Cells, width)
	}
	return rows, nil
}

func widened(cells []string, width int) []string {
	return append(cells, make([]string, max(0, width-len(cells)))...)
}

// columnOf returns 28 for "AB7", and 0 for no place.
func columnOf(place string) (column int) {
	const mostLetters = 3
	for _, letter := range place[:min(len(place), mostLetters)] {
		if 'A' <= letter && letter <= 'Z' {
			column = 26*column + int(letter-'A') + 1
		}
	}
	return column
}

func (x *xlsx) text(c xlsxCell) (string, error) {
	switch number, err := strconv.ParseFloat(c.Value, 64); {
	case c.Type == "inlineStr":
		return c.Inline.String(), nil
	case c.Value == "", c.Type == "e": // "#N/A" and the like are no one's text
		return "", nil
	case c.Type == "s":
		if i, err := strconv.Atoi(c.Value); err == nil && 0 <= i && i < len(x.shared) {
			return x.shared[i], nil
		}
		return "", errors.New("a cell's text is missing")
	case c.Type == "b":
		return strconv.FormatBool(number != 0), nil
	case cmp.Or(c.Type, "n") == "n" && err == nil: // Excel saves 0.3 as 0.29999999999999999.
		return strconv.FormatFloat(number, 'f', -1, 64), nil
	}
	return xlsxText{Plain: c.Value}.String(), nil
}

// escape matches a character that XML cannot hold, as a workbook spells it.
var escape = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`) })

func (t xlsxText) String() string {
	text := t.Plain + strings.Join(t.Runs, "")
	return strings.ReplaceAll(escape().ReplaceAllStringFunc(text, func(code string) string {
		n, _ := strconv.ParseUint(code[2:6], 16, 16) // The pattern has checked it.
		return string(rune(n))
	}), "\r\n", "\n")
}
