package questions

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"setpiece/internal/fault"
	"setpiece/internal/textfile"
)

// A Reply is one line of an answers file.
type Reply struct {
	Version int    `json:"version"`
	ID      string `json:"id"`
	Model   string `json:"model,omitempty"`
	Vote    int    `json:"vote"`
	// Text is the model's last turn, as it came.
	Text string `json:"reply"`
	// Error says why there is no text, when the model refused or was cut off.
	Error string `json:"error,omitempty"`
	// Turns are the model's earlier turns, each followed by what the tool said to it.
	Turns []string `json:"turns,omitempty"`
	// Mask, a PNG file, or Box, in pixels from left, top, right and bottom, may stand for the text
	// where an object is asked for.
	Mask string    `json:"mask,omitempty"`
	Box  []float64 `json:"box,omitempty"`

	label string // the key, in a file that carries its own
}

// Answers are the replies of one model.
type Answers struct {
	Name    string
	Replies []Reply
}

// ReadAnswers reads JSON lines, a JSON list, a JSON object from ids to replies, CSV or TSV. It
// knows the names that common harnesses give to the id and the reply.
func ReadAnswers(path string) (Answers, error) {
	extension := filepath.Ext(path)
	a := Answers{Name: strings.TrimSuffix(filepath.Base(path), extension)}
	text, err := textfile.Read(path)
	if err != nil {
		return a, err
	}
	var records []map[string]any
	if strings.EqualFold(extension, ".csv") || strings.EqualFold(extension, ".tsv") {
		records, err = tableRecords(text, strings.EqualFold(extension, ".tsv"))
	} else {
		records, err = jsonRecords(text)
	}
	if err != nil {
		return a, fault.Inputf("%s: after %d replies: %w; give JSON lines or CSV with an id and a reply each", path, len(records), err)
	}
	for i, record := range records {
		var r Reply
		_ = json.Unmarshal([]byte(JSON(record)), &r) // another harness may give these names other types; the rest is still read
		if r.Version > Version && record["reply"] != nil {
			return a, fault.Inputf("%s: version %d is newer than %d, which this Setpiece reads; upgrade Setpiece", path, r.Version, Version)
		}
		r.ID, r.label = field(record, "custom_id", "question_id", "doc.id", "id"), field(record, "label")
		r.Text = field(record, "reply", "response.body.choices.message.content", "choices.message.content", "response", "pred", "prediction",
			"filtered_resps", "resps", "output", "completion", "text", "answer")
		if r.ID == "" && r.label == "" {
			return a, fault.Inputf("%s: reply %d has no id; give each the id of its question", path, i+1)
		}
		if r.Mask != "" && !filepath.IsAbs(r.Mask) {
			r.Mask = filepath.Join(filepath.Dir(path), r.Mask)
		}
		a.Replies = append(a.Replies, r)
	}
	return a, nil
}

// field returns as text the first of some dotted paths that a record has. A list of texts or of
// objects stands for its first element, and a null reply is an empty one.
func field(record map[string]any, paths ...string) string {
	for _, path := range paths {
		value, found := any(record), true
		for key := range strings.SplitSeq(path, ".") {
			object, _ := value.(map[string]any)
			if value, found = object[key]; !found {
				break
			}
			for list, ok := value.([]any); ok && len(list) > 0 && !numeric(list); list, ok = value.([]any) {
				value = list[0]
			}
		}
		if !found {
			continue
		}
		switch v := value.(type) {
		case string:
			return v
		case bool:
			return Word(v)
		case json.Number, []any:
			return JSON(v)
		case nil:
			return ""
		}
	}
	return ""
}

func numeric(value any) bool {
	if list, ok := value.([]any); ok {
		return len(list) > 0 && numeric(list[0])
	}
	_, ok := value.(json.Number)
	return ok
}

func jsonRecords(text string) (records []map[string]any, err error) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if strings.HasPrefix(strings.TrimSpace(text), "[") {
		return records, decoder.Decode(&records)
	}
	for {
		var record map[string]any
		// A last line that is cut short was being written when its run was stopped.
		if err := decoder.Decode(&record); errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) && len(records) > 0 {
			break
		} else if err != nil {
			return records, err
		}
		records = append(records, record)
	}
	if len(records) == 1 && field(records[0], "custom_id", "question_id", "doc.id", "id", "label") == "" {
		byID := records[0]
		records = nil
		for _, id := range slices.Sorted(maps.Keys(byID)) {
			records = append(records, map[string]any{"id": id, "reply": byID[id]})
		}
	}
	return records, nil
}

func tableRecords(text string, tabs bool) (records []map[string]any, err error) {
	reader := csv.NewReader(strings.NewReader(text))
	if tabs {
		reader.Comma, reader.LazyQuotes = '\t', true
	}
	rows, err := reader.ReadAll()
	for i := 1; i < len(rows); i++ {
		record := map[string]any{}
		for column, name := range rows[0] {
			record[strings.ToLower(strings.TrimSpace(name))] = rows[i][column]
		}
		records = append(records, record)
	}
	return records, err
}

// Recorded returns the set that files of brick-world answers imply, where each record carries its
// own key as a label such as "FWRC". It gives the replies the ids of their questions.
func Recorded(files []Answers) (*Set, error) {
	s := &Set{Tasks: []TaskHead{{Name: "brick", About: "Recorded answers, read by the published rule"}}}
	for f, a := range files {
		for i := range a.Replies {
			r := &a.Replies[i]
			key := strings.Join(strings.Split(strings.NewReplacer(",", "", " ", "").Replace(r.label), ""), ", ")
			if key == "" || strings.Trim(key, "ABCDEFGHIJKLMNOPQRSTUVWXYZ, ") != "" {
				return nil, fault.Inputf("%s: reply %s has no label of bricks; name the folder of its question set first", a.Name, cmp.Or(r.ID, strconv.Itoa(i+1)))
			}
			r.ID = JSON([]int{f, i})
			s.Questions = append(s.Questions, Question{ID: r.ID, Task: "brick", Format: recordedBricks, Answer: key})
		}
	}
	return s, nil
}
