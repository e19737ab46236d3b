package questions

import (
	"testing"

	"github.com/xuri/excelize/v2"
)

func TestAnswersInAWorkbookOrInCommentedLines(t *testing.T) {
	book := excelize.NewFile()
	for cell, value := range map[string]any{"A2": "Question ID", "B2": "Reply", "A3": "a", "B3": "yes, it is", "A4": "b", "B4": 2.5} {
		_ = book.SetCellValue("Sheet1", cell, value)
	}
	saved, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	for name, data := range map[string][]byte{
		"m.xlsx":  saved.Bytes(),
		"m.jsonl": []byte("# run 1\n{\"id\": \"a\", \"reply\": \"yes, it is\",} // sure\n\ufeff{\"id\": \"b\", \"reply\": 2.5}\n"),
	} {
		a, err := parseAnswers(name, data)
		if r := a.Replies; err != nil || len(r) != 2 || r[0].ID != "a" || r[0].Text != "yes, it is" || r[1].Text != "2.5" {
			t.Errorf("%s: got %+v, %v", name, r, err)
		}
	}
}
