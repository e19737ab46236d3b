package questions

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"setpiece/internal/base/fault"
)

// maxAnswersBytes bounds a file of answers. Long reasoning and many votes pass the usual limit for text.
const maxAnswersBytes = 1 << 30

// A Reply is one line of an answers file.
type Reply struct {
	Version int    `json:"version"`
	ID      string `json:"id"`
	Model   string `json:"model,omitempty"`
	Vote    int    `json:"vote"`
	Conditions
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
	row   bool   // its ID may be the number of the question's row
	key   string // what the harness took for that row's answer, if it says
	dir   string // the folder of its file, within which Mask lies
}

// Conditions say how a model was asked. The replies of one file share them.
type Conditions struct {
	// NoPictures sends the prompts alone, which shows what a model can guess.
	NoPictures bool `json:"no_pictures,omitempty"`
	// Temperature is the one that the client was given, if any.
	Temperature *float64 `json:"temperature,omitempty"`
}

// name tells a model's runs under different conditions apart.
func (c Conditions) name(model string) string {
	if c.NoPictures {
		model += " no pictures"
	}
	if c.Temperature != nil {
		model += fmt.Sprint(" t", *c.Temperature)
	}
	return model
}

// Answers are the replies of one model.
type Answers struct {
	Name    string
	Replies []Reply

	doubtful bool // its replies are in a field called "answer", which might hold the keys instead
}

// What common harnesses call a question's id and a model's reply, the surest first. A dot leads
// into an object.
var (
	idFields    = []string{"custom_id", "question_id", "doc.id", "id"}
	rowFields   = []string{"doc_id", "index"} // either an id or a row's number, from 0
	replyFields = []string{
		"reply", "response.body.choices.message.content", "choices.message.content", "response", "model_response", "model_output", "model_answer",
		"pred", "prediction", "filtered_resps", "resps", "output", "completion", "generation", "text",
	}
)

// failedRequest matches what VLMEvalKit and lmms-eval write in place of a reply that they did not get.
var failedRequest = pattern(`^(?:Failed to obtain answer|\[LMMS_EVAL_REQUEST_FAILED)`)

// AnswerFile returns where the set keeps the replies of a model, whose name may be like "org/model:8b".
func (s *Set) AnswerFile(model string, c Conditions) string {
	name := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '.' {
			return r
		}
		return '-'
	}, c.name(model))
	return filepath.Join(s.Dir, answersDir, name+".jsonl")
}

// AnswerFiles returns the files of replies that the set keeps. One that is empty, as a server that
// never answered leaves it, is left out.
func (s *Set) AnswerFiles() (files []string) {
	entries, _ := os.ReadDir(filepath.Join(s.Dir, answersDir)) // no folder means no answers
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.Size() > 0 && filepath.Ext(entry.Name()) == ".jsonl" {
			files = append(files, filepath.Join(s.Dir, answersDir, entry.Name()))
		}
	}
	return files
}

// ReadAnswers reads JSON lines, a JSON list, a JSON object from ids to replies, CSV, TSV, an
// Excel workbook or a log of Inspect.
func ReadAnswers(path string) (Answers, error) {
	if filepath.Ext(path) == inspectExtension {
		records, err := inspectArchive(path)
		if err != nil {
			return Answers{}, fault.Inputf("%s: %w", path, err)
		}
		return answersOf(path, records)
	}
	file, err := os.Open(path)
	if err != nil {
		return Answers{}, fault.Inputf("%w; give a file of replies", err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxAnswersBytes+1))
	if err != nil {
		return Answers{}, fault.Inputf("%w; give a file of replies", err)
	}
	if len(data) > maxAnswersBytes {
		return Answers{}, fault.Inputf("%s: it is past the limit of %d GiB for answers; split it by task", path, maxAnswersBytes>>30)
	}
	return parseAnswers(path, data)
}

func parseAnswers(path string, data []byte) (Answers, error) {
	records, err := readRecords(data, filepath.Ext(path))
	if err != nil {
		return Answers{}, fault.Inputf("%s: %w", path, err)
	}
	return answersOf(path, records)
}

func answersOf(path string, records []record) (Answers, error) {
	a := Answers{Name: strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))}
	if len(records) == 0 {
		return a, fault.Inputf("%s: it has no replies; give JSON lines or CSV with an id and a reply each", path)
	}
	replied := false
	for i, record := range records {
		r, found, err := record.reply()
		if err != nil {
			return a, fault.Inputf("%s: reply %d: %w", path, i+1, err)
		}
		// In a copy of a question's own row, "answer" is surely the key, which would score 100%.
		if _, has := record["answer"]; has && !found && record["truth"] == nil && record["format"] == nil {
			r.Text, found = record.text("answer")
			a.doubtful, r.key = true, ""
		}
		r.dir, replied = filepath.Dir(path), replied || found
		if !failedRequest().MatchString(r.Text) {
			a.Replies = append(a.Replies, r)
		}
	}
	if !replied {
		return a, fault.Inputf(`%s: none of its fields, %s, is known to hold the model's text; call that one "reply"`, path, records[0].names())
	}
	return a, nil
}

// reply also reports whether the record has a field for one. A reply that it lacks is empty.
func (rec record) reply() (r Reply, found bool, _ error) {
	_ = json.Unmarshal([]byte(JSON(rec)), &r) // another harness may give these names other types; the rest is still read
	if r.Version > Version && rec["reply"] != nil {
		return r, false, newer(r.Version)
	}
	id, named := rec.text(idFields...)
	if !named {
		id, r.row = rec.text(rowFields...)
		r.key, _ = rec.text("target", "answer")
		id, r.key = whole(id), whole(r.key)
	}
	r.ID = strings.TrimSpace(id)
	if r.label, _ = rec.text("label"); r.ID == "" && r.label == "" {
		return r, false, errors.New(`it has no id; give each the "id" of its question`)
	}
	r.Text, found = rec.text(replyFields...)
	return r, found || r.Mask != "" || r.Box != nil, nil
}

// whole trims a cell, and gives 3 for 3.0, as pandas writes the numbers of a column that has a gap.
func whole(cell string) string {
	cell = strings.TrimSpace(cell)
	number := strings.TrimSuffix(cell, ".0")
	if _, err := strconv.Atoi(number); err == nil {
		return number
	}
	return cell
}

// question returns the id of the question that r answers. A row's number would fit any set, so it is checked as far as it can be.
func (r Reply) question(s *Set) (string, error) {
	n, err := strconv.Atoi(r.ID)
	switch {
	case !r.row || err != nil:
		return r.ID, nil
	case n < 0 || n >= len(s.Questions):
		return "", fmt.Errorf("this set has no row %d, as its %d rows count from 0", n, len(s.Questions))
	case r.key != "" && r.key != s.Questions[n].Answer:
		return "", fmt.Errorf("its row %d has another key than this set's", n)
	}
	return s.Questions[n].ID, nil
}

func newer(version int) error {
	return fmt.Errorf("version %d is newer than %d, which this Setpiece reads; upgrade Setpiece", version, Version)
}

// maskFile returns the reply's own mask. Answers may come from anyone, so it lies within their folder.
func (r Reply) maskFile() ([]byte, error) {
	name := r.Mask
	if dir, err := filepath.Abs(r.dir); err == nil && filepath.IsAbs(name) {
		name, _ = filepath.Rel(dir, name) // without a way there it is empty, and is not found
	}
	data, err := readWithin(r.dir, name)
	if err != nil {
		return nil, fault.Inputf("mask %s: %w; keep it in or under the folder of the answers", r.Mask, err)
	}
	return data, nil
}

// Recorded returns the set that files of brick-world answers imply, where each record carries its
// own key as a label such as "FWRC". It gives the replies the ids of their questions.
func Recorded(files []Answers) (*Set, error) {
	s := &Set{Tasks: []TaskHead{{Name: "brick", About: "Recorded answers, read by the published rule"}}, recorded: true}
	for f, a := range files {
		for i := range a.Replies {
			r := &a.Replies[i]
			key := strings.Split(strings.NewReplacer(",", "", " ", "").Replace(r.label), "")
			if len(key) == 0 || slices.ContainsFunc(key, func(letter string) bool { return letter < "A" || letter > "Z" }) {
				return nil, fault.Inputf("%s: reply %s has no label of bricks; name the folder of its question set first", a.Name, cmp.Or(r.ID, strconv.Itoa(i+1)))
			}
			r.ID = JSON([]int{f, i})
			s.Questions = append(s.Questions, Question{ID: r.ID, Task: "brick", Format: recordedBricks, Answer: strings.Join(key, ", ")})
		}
	}
	return s, nil
}
