package prompts

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func TestWorkbooks(t *testing.T) {
	type cells = map[string]any
	list := cells{"A1": "My study", "B3": "ID", "C3": "Prompt", "B4": 7, "C4": "a cup, \"a café\"", "C6": "a dog"}
	for name, c := range map[string]struct {
		sheets        []cells // the third is hidden
		want, warning string
	}{
		"under a title": {[]cells{list}, `p/7/a cup, "a café" p//a dog `, ""},
		"no header":     {[]cells{{"B2": "a cat, a dog", "B3": "a pig"}}, "p//a cat, a dog p//a pig ", ""},
		"notes first":   {[]cells{{"A1": "Read me"}, {"A1": "prompt", "A2": "a cat"}, list}, "p//a cat ", `"s0"`},
		"two lists":     {[]cells{{"A1": "text", "A2": "a cat"}, list}, `p-s0//a cat p-s1/7/a cup, "a café" p-s1//a dog `, ""},
	} {
		book, path := excelize.NewFile(), filepath.Join(t.TempDir(), "p.xlsx")
		for i, sheet := range c.sheets {
			title := fmt.Sprint("s", i)
			_, _ = book.NewSheet(title)
			_ = book.SetSheetVisible(title, i != 2)
			for cell, value := range sheet {
				_ = book.SetCellValue(title, cell, value)
			}
		}
		if err := book.SaveAs(path); err != nil {
			t.Fatal(err)
		}
		read, err := Read(path, "")
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		got, warning := "", strings.Join(read.Warnings, "\n")
		for _, p := range read.Prompts {
			got += p.Group + "/" + p.ID + "/" + p.Text + " "
		}
		if got != c.want || !strings.Contains(warning, c.warning) || (warning == "") != (c.warning == "") {
			t.Errorf("%s: got %q and %q, want %q and %q", name, got, warning, c.want, c.warning)
		}
	}
}
