package spreadsheet

import (
	"archive/zip"
	"bytes"
	"fmt"
	"strings"
	"testing"
)

// workbook returns one with the given rows, as XML, in its one sheet.
func workbook(rows string) []byte {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, text := range map[string]string{
		"xl/workbook.xml":            `<workbook xmlns:r="r"><sheets><sheet name="S" sheetId="9" r:id="a"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": `<x><Relationship Id="a" Target="/xl/s.xml"/><Relationship Type="x/sharedStrings" Target="t.xml"/></x>`,
		"xl/t.xml":                   `<sst><si><t>猫</t><rPh><t>ネコ</t></rPh></si><si><r><t>a </t></r><r><rPr><b/></rPr><t>red_x000D_&#10;cup</t></r></si></sst>`,
		"xl/s.xml":                   "<worksheet><sheetData>" + rows + "</sheetData></worksheet>",
	} {
		part, _ := archive.Create(name)
		fmt.Fprint(part, text)
	}
	_ = archive.Close()
	return file.Bytes()
}

func TestCellsOfAWorkbook(t *testing.T) {
	for rows, want := range map[string]string{
		`<row r="3"><c r="B3" t="s"><v>0</v></c><c t="s"><v>1</v></c></row>`:                          `[{3 [ 猫 a red` + "\n" + `cup]}]`,
		`<row><c t="inlineStr"><is><r><t>a </t></r><r><t>cat</t></r></is></c><c r="Z1" s="1"/></row>`: `[{1 [a cat]}]`,
		`<row><c><v>0.29999999999999999</v></c><c><v>1E+3</v></c><c t="b"><v>1</v></c></row>`:         `[{1 [0.3 1000 true]}]`,
		`<row><c t="e"><v>#N/A</v></c></row><row><c t="str"><f>A1</f><v>007</v></c></row>`:            `[{2 [007]}]`,
		`<row><c t="s"><v>2</v></c></row>`:                                                            "row 1: a cell's text is missing",
		`<row><c><v>1</v>`:                                                                            "XML syntax error",
		strings.Repeat(`<row><c r="XFD1"><v>1</v></c></row>`, 700):                                    "past the limit",
	} {
		tables, err := sheets(workbook(rows))
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(tables[0].Rows)
		}
		if !strings.Contains(got, want) {
			t.Errorf("%.80s: got %.200q, want %q", rows, got, want)
		}
	}
}
