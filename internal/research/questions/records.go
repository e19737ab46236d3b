package questions

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"setpiece/internal/base/loosejson"
	"setpiece/internal/base/textfile"
	"setpiece/internal/format/spreadsheet"
)

// A record is one line or row of another program's file. Its keys are folded.
type record map[string]any

// fold makes "Question ID" and "question_id" one key.
func fold(key string) string { return strings.Join(strings.Fields(strings.ToLower(key)), "_") }

func recordOf(object map[string]any) record {
	rec := record{}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		rec[fold(key)] = object[key]
	}
	return rec
}

func (rec record) names() string {
	return fmt.Sprintf("%.200s", strings.Join(slices.Sorted(maps.Keys(rec)), ", "))
}

// text returns the first of some dotted paths that the record has. A list of texts or of objects
// stands for its first element, and null is an empty text.
func (rec record) text(paths ...string) (text string, found bool) {
	for _, path := range paths {
		value, found := rec.at(path)
		switch v := value.(type) {
		case string:
			return v, true
		case bool:
			return Word(v), true
		case json.Number, []any:
			return JSON(v), true
		case nil:
			if found {
				return "", true
			}
		}
	}
	return "", false
}

func (rec record) at(path string) (value any, found bool) {
	value = map[string]any(rec)
	for key := range strings.SplitSeq(path, ".") {
		object, _ := value.(map[string]any)
		if value, found = object[key]; !found {
			return nil, false
		}
		for list, ok := value.([]any); ok && len(list) > 0 && !numeric(list); list, ok = value.([]any) {
			value = list[0]
		}
	}
	return value, true
}

// numeric reports whether a value is a number, or a list that starts with one, such as a point.
func numeric(value any) bool {
	if list, ok := value.([]any); ok {
		return len(list) > 0 && numeric(list[0])
	}
	_, ok := value.(json.Number)
	return ok
}

var startsAsJSON = pattern(`^\s*[[{]`)

func readRecords(data []byte, extension string) ([]record, error) {
	if spreadsheet.IsWorkbook(extension) {
		return workbookRecords(data)
	}
	text, err := textfile.Decode(data)
	if err != nil {
		return nil, err
	}
	if spreadsheet.IsExtension(extension) || !startsAsJSON().MatchString(text) && spreadsheet.StartsWithHeader(text, matchID) {
		t, err := spreadsheet.Read(text, extension, matchID)
		if err != nil {
			return nil, err
		}
		return tableRecords(t)
	}
	objects, err := jsonObjects(standardJSON(text))
	if err != nil {
		return nil, err
	}
	var records []record
	for _, object := range objects {
		records = append(records, recordOf(object))
	}
	if len(records) != 1 {
		return records, nil
	}
	if samples, _ := objects[0]["samples"].([]any); objects[0]["eval"] != nil { // Inspect's log as JSON
		return inspectRecords(samples), nil
	}
	if _, named := records[0].text(slices.Concat(idFields, rowFields, []string{"label"})...); named {
		return records, nil
	}
	records = nil // it is one object from ids to replies
	for _, id := range slices.Sorted(maps.Keys(objects[0])) {
		records = append(records, record{"id": id, "reply": objects[0][id]})
	}
	return records, nil
}

// standardJSON takes the comments and trailing commas out of one value, or of one on each line.
func standardJSON(text string) string {
	var lines strings.Builder
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(loosejson.Clean(strings.TrimPrefix(line, "\ufeff"))) // Joined files keep their marks.
		if lines.Len() == 0 && line != "" && !json.Valid([]byte(line)) {
			return loosejson.Clean(text)
		}
		lines.WriteString(line)
	}
	return lines.String()
}

// jsonObjects reads a list of objects, or one after another.
func jsonObjects(text string) (objects []map[string]any, _ error) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	listed := strings.HasPrefix(strings.TrimSpace(text), "[")
	if listed {
		_, _ = decoder.Token() // the bracket
	}
	for !listed || decoder.More() {
		var object map[string]any
		switch err := decoder.Decode(&object); {
		case err == io.EOF, errors.Is(err, io.ErrUnexpectedEOF) && len(objects) > 0: // a run was stopped as it wrote the last
			return objects, nil
		case err != nil:
			return nil, fmt.Errorf(`reply %d: it is not a JSON object; write each like {"id": "…", "reply": "…"}`, len(objects)+1)
		}
		objects = append(objects, object)
	}
	return objects, nil
}

func matchID(name string) spreadsheet.Match {
	if name = fold(name); slices.Contains(idFields, name) || slices.Contains(rowFields, name) || name == "label" {
		return spreadsheet.Certain
	}
	return spreadsheet.Unrelated
}

func workbookRecords(data []byte) ([]record, error) {
	tables, _, err := spreadsheet.ReadWorkbook(data, matchID)
	if err != nil || len(tables) == 0 {
		return nil, err
	}
	if len(tables) > 1 {
		return nil, fmt.Errorf("the sheets %q and %q could both hold the replies; save each in a file of its own", tables[0].Sheet, tables[1].Sheet)
	}
	return tableRecords(tables[0])
}

func tableRecords(t *spreadsheet.Table) (records []record, _ error) {
	if len(t.Rows) == 0 {
		return nil, nil
	}
	if t.Header < 0 {
		return nil, errors.New(`it has no header with an id; start it with the line "id,reply"`)
	}
	names := t.Rows[t.Header].Cells
	for _, row := range t.Rows[t.Header+1:] {
		cells, err := t.Cells(row, len(names), slices.Contains(replyFields, fold(names[len(names)-1])))
		if err != nil {
			return nil, err
		}
		rec := record{}
		for column, name := range names {
			rec[fold(name)] = cells[column]
		}
		records = append(records, rec)
	}
	return records, nil
}
